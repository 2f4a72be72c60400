// MuJoCo behind the same few names as a Robot, and one model loaded into both.
import loadMujoco from '@mujoco/mujoco';
import { onTestFinished } from 'vitest';
import { loadMjcf } from '../../dist/rl/index.js';

export const mj = await loadMujoco();

/** Throws if MuJoCo refuses the model. `files` are those that it includes, by path. It is freed when the test ends. */
export function loadReference(xml, files = {}) {
  const folder = new mj.MjVFS();
  onTestFinished(() => folder.delete());
  for (const [path, text] of Object.entries(files)) folder.addBuffer(path, new TextEncoder().encode(text));
  const model = mj.MjModel.from_xml_string(xml, folder);
  const data = new mj.MjData(model);
  onTestFinished(() => [data, model].forEach((handle) => handle.delete()));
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

export function loadBoth(xml, files = {}) {
  const reference = loadReference(xml, files);
  const robot = loadMjcf(xml, { readFile: (path) => files[path] });
  onTestFinished(() => robot.world.dispose());
  return { robot, reference };
}

/** A later `<option>` overrides an earlier one. */
export const withOption = (xml, option) => xml.replace('</mujoco>', `${option}</mujoco>`);

export const UNCONSTRAINED = '<option timestep="0.0005"><flag contact="disable" limit="disable"/></option>';
