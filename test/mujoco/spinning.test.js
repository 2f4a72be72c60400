import { expect, it } from 'vitest';
import { seededRandom } from '../bench/lib/random.mjs';
import { distance } from './compare.js';
import { loadBoth } from './mujoco.js';

it.each([1, 2, 3, 4, 5, 6])('a lone body that tumbles fast under implicitfast follows MuJoCo, with seed %i', (seed) => {
  const { between, inCube } = seededRandom(seed);
  const inertial = `<inertial pos="${inCube(0.1).join(' ')}" mass="1" diaginertia="${between(1.5, 2)} ${between(2.1, 2.5)} ${between(2.6, 3)}"/>`;
  const { robot, reference } = loadBoth(
    `<mujoco><option integrator="implicitfast" timestep=".005"/><worldbody><body><freejoint/>${inertial}</body></worldbody></mujoco>`,
  );
  const speeds = [...inCube(1), ...inCube(80)];
  for (const side of [robot, reference]) {
    side.setState([0, 0, 0, 1, 0, 0, 0], speeds);
    side.step(100);
  }
  expect(distance(robot.qvel, reference.qvel)).toBeLessThan(1e-3);
  expect(distance(robot.qpos, reference.qpos)).toBeLessThan(1e-3);
});
