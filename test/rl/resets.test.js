// A reset gives the same run every time, whatever came before it.
import { expect, it } from 'vitest';
import { loadMjcf } from '../../src/rl/index';
import { seededRandom } from '../bench/lib/random.mjs';
import { randomModel } from '../mujoco/random-model.js';

function play(robot, seed, actions) {
  const { between } = seededRandom(seed);
  robot.reset();
  for (let action = 0; action < actions; action++) {
    robot.ctrl.set(robot.actuators.map(() => between(-1, 1)));
    robot.step(10);
  }
  return [...robot.qpos, ...robot.qvel];
}

it.each(Array.from({ length: 40 }, (_, seed) => seed))('random model %d runs alike, bit for bit, when it is new and after other runs', (seed) => {
  const robot = loadMjcf(randomModel(seed).xml);
  const first = play(robot, 1, 30);
  for (const actions of [0, 7, 40]) {
    play(robot, 2, actions);
    expect(play(robot, 1, 30)).toEqual(first);
  }
});
