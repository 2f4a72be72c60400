// A whole run: it searches, checks the policy now and then, and begins anew when it is stuck.
import { Search } from './ars.js';
import { createRandom } from './random.js';
import { deviationOf, meanOf, sumOf } from './statistics.js';

/** A check decides which policy is kept, so the final score has seeds of its own, below this. */
export const FIRST_CHECK_SEED = 1_000_000;
/** More episodes, for a policy that seems to have reached the target. They are played `confirmingBatch` at a time, and each batch must clear it. */
const CONFIRMING_EPISODES = 50;
/** A search whose reward gains less than this share in `patience` steps is stuck. */
const LEAST_GAIN = 0.1;

/** Plays whole episodes, from seeds that count up from `firstSeed`, and sums up the task's own return. */
export async function evaluate(policy, play, count, firstSeed = 0) {
  const episodes = await Promise.all(Array.from({ length: count }, (_, i) => play({ policy, seed: firstSeed + i })));
  const totals = episodes.map(({ total }) => total);
  return { episodes, mean: meanOf(totals), deviation: deviationOf(totals), least: Math.min(...totals), steps: sumOf(episodes.map(({ steps }) => steps)) };
}

/** The mean must be three standard errors above the target, so that other seeds will reach it too. */
function clears({ episodes, mean, deviation, least }, { target, isStrict }) {
  return (isStrict ? least : mean - (3 * deviation) / Math.sqrt(episodes.length)) >= target;
}

/**
 * Yields `{ iteration, steps, restarts, policy, score, isSolved, best }` at the start and after each iteration, until the policy clears the target.
 * Only a checked policy has a `score`. A step of the search can make a policy worse, so `best` is the one to keep: the `policy`, `score` and
 * `steps` of the best check so far, or of the one that clears the target. Nothing runs until the next value is asked for.
 */
export async function* learn(start, play, settings) {
  const { seed, patience, checkEvery, checkEpisodes } = settings;
  const random = createRandom(seed);
  let search = new Search(start, play, random, settings);
  let [steps, restarts] = [0, 0];
  let best;
  let spell = { from: 0, rewards: [], before: -Infinity };

  async function check(count, firstSeed) {
    const score = await evaluate(search.policy, play, count, firstSeed);
    steps += score.steps;
    return score;
  }

  async function confirm() {
    const { confirmingBatch = CONFIRMING_EPISODES } = settings;
    for (let done = 0; done < CONFIRMING_EPISODES; done += confirmingBatch) {
      if (!clears(await check(confirmingBatch, FIRST_CHECK_SEED + checkEpisodes + done), settings)) return false;
    }
    return true;
  }

  for (let iteration = 0; ; iteration++) {
    const score = iteration % checkEvery === 0 ? await check(checkEpisodes, FIRST_CHECK_SEED) : undefined;
    const isSolved = !!score && clears(score, settings) && (await confirm());
    const { policy } = search;
    if (score && (isSolved || !best || score.mean > best.score.mean)) best = { policy, score, steps };
    yield { iteration, steps, restarts, policy, score, isSolved, best };
    if (isSolved) return;

    // A gait that has stopped gaining seldom turns into a better one, but another search finds another gait.
    if (steps - spell.from >= patience) {
      const reward = meanOf(spell.rewards);
      const isStuck = reward - spell.before < LEAST_GAIN * Math.abs(reward);
      if (isStuck) [search, restarts] = [new Search(start, play, random, settings), restarts + 1];
      spell = { from: steps, rewards: [], before: isStuck ? -Infinity : reward };
    }

    const result = await search.improve();
    steps += result.steps;
    spell.rewards.push(result.reward);
  }
}
