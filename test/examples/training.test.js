import { makeEnv } from 'tautline/rl';
import { describe, expect, it, onTestFinished } from 'vitest';
import { FIRST_TRAINING_SEED, Search } from '../../examples/training/ars.js';
import { evaluate, FIRST_CHECK_SEED, learn } from '../../examples/training/learn.js';
import { act, rollout, zeroPolicy } from '../../examples/training/policy.js';
import saved from '../../examples/training/quadruped.json';
import { createRandom } from '../../examples/training/random.js';
import { deviationOf, meanOf } from '../../examples/training/statistics.js';
import { settingsOf } from '../../examples/training/tasks.js';

function open(task) {
  const env = makeEnv(task);
  onTestFinished(() => env.close());
  return { start: zeroPolicy(env), play: (episode) => rollout(env, episode) };
}

async function statesOf(run, count) {
  const states = [];
  for await (const state of run) if (states.push(state) === count) break;
  return states;
}

const ONE_WEIGHT = { mean: [0], scale: [1], weights: [[0]] };
const weightOf = ({ weights }) => weights[0][0];
/** An episode of two steps, which observes 1 and 5. */
const episodeOf = (total, bonus = 0) => ({ steps: 2, total, bonus, sums: [6], squares: [26] });

describe('a step of the search', () => {
  const settings = { directions: 3, top: 2, stepSize: 0.5, noise: 0.1 };
  function searchOf(play, more) {
    const directions = [1, 3, -4];
    return new Search(ONE_WEIGHT, play, { word: () => 0, normal: () => directions.shift() }, { ...settings, ...more });
  }
  // For a reward equal to the weight, the best directions are 3 and −4, whose rewards are ±0.3 and ∓0.4.
  const STEP = (0.5 / (2 * Math.sqrt((0.3 ** 2 + 0.4 ** 2) / 2))) * (0.6 * 3 + 0.8 * 4);

  it("follows the paper's rule, and normalizes by what it has observed", async () => {
    const search = searchOf(({ policy }) => episodeOf(weightOf(policy)));
    await search.improve();
    expect(weightOf(search.policy)).toBeCloseTo(STEP, 12);
    expect(search.policy).toMatchObject({ mean: [3], scale: [1 / 2] });
  });

  it.each([
    [true, STEP],
    [false, -STEP],
  ])('with dropsBonus %s, weighs a bonus that pulls the other way', async (dropsBonus, step) => {
    const search = searchOf(({ policy }) => episodeOf(-weightOf(policy), -2 * weightOf(policy)), { dropsBonus });
    await search.improve();
    expect(weightOf(search.policy)).toBeCloseTo(step, 12);
  });

  it('stays where all rewards are equal, and ignores a number that never varies', async () => {
    const search = searchOf(() => ({ ...episodeOf(7), squares: [18] }));
    await search.improve();
    expect(search.policy).toEqual({ mean: [3], scale: [0], weights: [[0]] });
  });

  it('draws directions with a mean of 0 and a deviation of 1', () => {
    const numbers = Array.from({ length: 10_000 }, createRandom(1).normal);
    // Four standard errors.
    expect(Math.abs(meanOf(numbers))).toBeLessThan(0.04);
    expect(Math.abs(deviationOf(numbers) - 1)).toBeLessThan(0.03);
  });
});

describe('a run', () => {
  it('learns CartPole, on seeds that its score does not use', async () => {
    const { start, play } = open('CartPole');
    const seeds = [];
    const noting = (episode) => (seeds.push(episode), play(episode));
    const last = (await statesOf(learn(start, noting, settingsOf('CartPole')), 200)).at(-1);
    expect(last.isSolved).toBe(true);
    expect((await evaluate(start, play, 10)).mean).toBeLessThan(100);
    // Gymnasium's mark for its own CartPole.
    expect((await evaluate(last.policy, play, 10)).mean).toBeGreaterThan(475);
    for (const { seed, horizon } of seeds) expect(seed).toBeGreaterThanOrEqual(horizon ? FIRST_TRAINING_SEED : FIRST_CHECK_SEED);
  });

  it('depends on its seed, and not on the order in which episodes end', async () => {
    const { start, play } = open('CartPole');
    const waiting = [];
    const lastFirst = (episode) =>
      new Promise((resolve) => {
        waiting.push(() => resolve(play(episode)));
        setImmediate(() => waiting.pop()());
      });
    const run = (player, seed) => statesOf(learn(start, player, { ...settingsOf('CartPole'), seed }), 3);
    expect(await run(lastFirst, 1)).toEqual(await run(play, 1));
    expect(await run(play, 2)).not.toEqual(await run(play, 1));
  });

  it.each([
    ['begins anew once the reward has stopped gaining', (weight) => Math.min(weight, 0.1), true],
    ['goes on while it gains', (weight) => Math.exp(10 * weight), false],
  ])('%s', async (_name, rewardOf, isRestarted) => {
    const states = await statesOf(
      learn(ONE_WEIGHT, ({ policy }) => episodeOf(rewardOf(weightOf(policy))), { ...settingsOf('Reach'), patience: 200 }),
      40,
    );
    expect(states.at(-1).restarts > 0).toBe(isRestarted);
  });

  it('keeps the best policy that it has checked, while the search gets worse', async () => {
    // Training gains by a larger weight for ever, and a check only up to 0.1.
    const play = ({ policy, horizon }) => episodeOf(horizon ? weightOf(policy) : -Math.abs(weightOf(policy) - 0.1));
    const states = await statesOf(learn(ONE_WEIGHT, play, { ...settingsOf('Reach'), checkEvery: 1 }), 30);
    const { best, score } = states.at(-1);
    expect(best.score.mean).toBe(Math.max(...states.map((state) => state.score.mean)));
    expect(score.mean).toBeLessThan(best.score.mean - 0.1);
    expect(weightOf(best.policy)).toBeCloseTo(0.1, 1);
  });

  it('does not stop at a check that other seeds do not bear out', async () => {
    const settings = { ...settingsOf('Reach'), target: 1 };
    const play = ({ seed }) => episodeOf(seed < FIRST_CHECK_SEED + settings.checkEpisodes ? 2 : 0);
    const [first] = await statesOf(learn(ONE_WEIGHT, play, settings), 1);
    expect([first.score.mean, first.isSolved]).toEqual([2, false]);
  });
});

describe('a policy', () => {
  it('normalizes, multiplies and clips', () => {
    const policy = {
      mean: [1, 2],
      scale: [2, 0.5],
      weights: [
        [1, -1],
        [10, 0],
        [-10, 0],
      ],
    };
    expect(act(policy, [2, 5], { low: [-1, -1, -2], high: [1, 3, 1] })).toEqual([2 - 1.5, 3, -2]);
  });

  it('of the gallery walks 10 m from each of several starts', async () => {
    const { episodes } = await evaluate(saved.policy, open(saved.task).play, 5);
    for (const { info } of episodes) expect(info.distance).toBeGreaterThan(10);
  });
});
