// Other people's models, unchanged. They are not part of this project, and are read from the folder that MJCF_SHARED names.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { distance, massErrors, poseErrors } from './compare.js';
import { loadBoth, mj } from './mujoco.js';

const SHARED = process.env.MJCF_SHARED ?? fileURLToPath(new URL('../../../shared', import.meta.url));

for (const name of ['dm_control', 'shadow_hand']) {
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
  });
}
