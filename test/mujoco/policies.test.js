import { describe, expect, it } from 'vitest';
import { hasModels, readModel } from './folder.js';
import { loadBoth } from './mujoco.js';
import { returnOn, train } from './policies.js';
import { tableOf } from './table.js';

/** A runner falls in some episodes and not in others, by chance, so a mean needs many. */
const EPISODES = 60;

describe.runIf(hasModels)('a policy that is trained here', () => {
  const addRow = tableOf(`The mean return of a linear policy, over ${EPISODES} episodes`);
  it.each([
    ['hopper', { rounds: 120, actions: 500 }],
    ['half_cheetah', { rounds: 50, actions: 250 }],
  ])('keeps four fifths of its return in MuJoCo, on %s', (model, budget) => {
    const { robot, reference } = loadBoth(readModel(model));
    const [here, there] = [robot, reference].map((side) => returnOn(side, model, robot.qpos.slice(), robot.world.fixedDt));
    const meanOf = (play, policy) => Array.from({ length: EPISODES }, (_, seed) => play(policy, seed, 1000)).reduce((sum, value) => sum + value) / EPISODES;
    const policy = train(robot, here, budget);
    const [idle, ours, theirs] = [meanOf(here, train(robot, here, { rounds: 0 })), meanOf(here, policy), meanOf(there, policy)];
    addRow({ model, untrained: idle, here: ours, 'in MuJoCo': theirs });
    expect(ours).toBeGreaterThan(idle + 500);
    expect(theirs).toBeGreaterThan(0.8 * ours);
  });
});
