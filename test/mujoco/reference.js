// MuJoCo behind the same few names as a Robot.
import loadMujoco from '@mujoco/mujoco';

export const mj = await loadMujoco();

/** Throws if MuJoCo refuses the model. `files` are its includes and assets, by path. `whenDone` is given functions that free it. */
export function openReference(xml, files = {}, whenDone = () => {}) {
  const folder = new mj.MjVFS();
  whenDone(() => folder.delete());
  for (const [path, file] of Object.entries(files)) folder.addBuffer(path, typeof file === 'string' ? new TextEncoder().encode(file) : file);
  const model = mj.MjModel.from_xml_string(xml, folder);
  const data = new mj.MjData(model);
  whenDone(() => [data, model].forEach((handle) => handle.delete()));
  // The arrays are views of a memory that may grow, so each use asks anew.
  return {
    model,
    data,
    get qpos() {
      return data.qpos;
    },
    get qvel() {
      return data.qvel;
    },
    get ctrl() {
      return data.ctrl;
    },
    get sites() {
      return Array.from({ length: model.nsite }, (_, i) => ({ position: { z: data.site_xpos[3 * i + 2] } }));
    },
    setState(qpos, qvel) {
      mj.mj_resetData(model, data);
      data.qpos.set(qpos);
      data.qvel.set(qvel);
      mj.mj_forward(model, data);
    },
    step(count = 1) {
      for (let i = 0; i < count; i++) mj.mj_step(model, data);
    },
  };
}
