// Other people's models, unchanged. They are not part of this project, and are read from the folder that MJCF_SHARED names.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../bench/lib/random.mjs';
import { distance, massErrors, poseErrors, randomControls } from './compare.js';
import { loadBoth, mj } from './mujoco.js';
import { pathErrors } from './paths.js';
import { tableOf } from './table.js';

const SHARED = process.env.MJCF_SHARED ?? fileURLToPath(new URL('../../../shared', import.meta.url));

/** Radians by which a joint is furthest past its range. */
const overshootOf = ({ joints }, qpos) =>
  Math.max(...joints.map(({ range, qposIndex }) => (range ? Math.max(range[0] - qpos[qposIndex], qpos[qposIndex] - range[1]) : 0)));

for (const name of ['dm_control', 'shadow_hand', 'mjcf']) {
  const folder = join(SHARED, name);
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true }).map((path) => path.replaceAll('\\', '/')) : [];
  const files = Object.fromEntries(paths.filter((path) => /\.(xml|obj|stl)$/.test(path)).map((path) => [path, readFileSync(join(folder, path))]));
  const models = paths.filter((path) => /^[^/]*\.xml$/.test(path));

  describe.skipIf(models.length === 0)(`the models of ${name}, in ${folder}`, () => {
    it.each(models.length > 0 ? models : ['none'])("%s loads with MuJoCo's masses, poses and sensors", (model) => {
      const both = loadBoth(files[model].toString(), files);
      for (const [what, error] of Object.entries({ ...massErrors(both), ...poseErrors(both, 3) })) expect(error, what).toBeLessThan(1e-5);
      const { robot, reference } = both;
      robot.reset();
      robot.step(20);
      reference.setState(robot.qpos, robot.qvel);
      expect(robot.sensordata).toHaveLength(reference.model.nsensordata);
      const ofState = robot.sensors.filter((_, i) => reference.model.sensor_needstage[i] !== mj.mjtStage.mjSTAGE_ACC.value);
      for (const { name: sensor, dataIndex, size, data } of ofState)
        expect(distance(data, reference.data.sensordata.slice(dataIndex, dataIndex + size)), sensor).toBeLessThan(1e-4);
    });

    const addRow = tableOf(`${name}: the largest difference of qpos in five runs of 0.3 s, and MuJoCo's from itself at a fifth of the timestep`);
    it.each(models.length > 0 ? models : ['none'])("%s stays within 0.05 of MuJoCo's path, or within twice MuJoCo's difference from itself", (model) => {
      const both = loadBoth(files[model].toString(), files);
      // The hand's file stops MuJoCo's solver after one iteration, which we warn about. Its path is then not that of its own model.
      if (both.robot.warnings.some((warning) => warning.includes('iterations is left out')))
        Object.assign(both.reference.model.opt, { iterations: 100, ls_iterations: 50 });
      const runs = [1, 2, 3, 4, 5].map((seed) => pathErrors(both, seed));
      const [ours, own] = ['ours', 'own'].map((side) => Math.max(...runs.map((run) => run[side])));
      addRow({ model, ours, own });
      expect(ours).toBeLessThan(Math.max(0.05, 2 * own));
    });

    if (!('humanoid_CMU.xml' in files)) return;
    it('humanoid_CMU passes its limits by no more than in MuJoCo', () => {
      const { robot, reference } = loadBoth(files['humanoid_CMU.xml'].toString(), files);
      const random = seededRandom(1);
      const worst = [0, 0];
      for (let action = 0; action < 500; action++) {
        // The motion is chaotic, so MuJoCo starts from our state now and then.
        if (action % 10 === 0) reference.setState(robot.qpos, robot.qvel);
        const controls = randomControls(robot, random);
        [robot, reference].forEach((side, i) => {
          side.ctrl.set(controls);
          for (let tick = 0; tick < 10; tick++) worst[i] = Math.max(worst[i], (side.step(), overshootOf(robot, side.qpos)));
        });
      }
      expect(worst[1]).toBeGreaterThan(0.01);
      expect(worst[0]).toBeLessThan(worst[1] + 1e-4);
    });
  });
}
