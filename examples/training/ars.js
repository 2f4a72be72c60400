// Augmented Random Search, version V2-t. Mania, Guy and Recht, "Simple random search provides a competitive approach to reinforcement learning" (2018).
import { deviationOf, meanOf, sumOf } from './statistics.js';

/** Seeds below this are kept for scoring. */
export const FIRST_TRAINING_SEED = 2_000_000;
/** An observed number that varies less than this is constant but for rounding, and is ignored. */
const LEAST_VARIANCE = 1e-8;

/** weights + factor × direction */
const moved = (weights, direction, factor) => weights.map((row, i) => row.map((weight, j) => weight + factor * direction[i][j]));

/** One search from `policy`. `play` takes the options of `rollout`, and returns its result or a promise of it. tasks.js describes the settings. */
export class Search {
  #count = 0;

  constructor(policy, play, random, settings) {
    Object.assign(this, { policy, play, random, settings, sums: policy.mean.map(() => 0), squares: policy.mean.map(() => 0) });
  }

  /** Replaces `policy` with a better one. Returns the steps that this took, and the mean reward of its episodes. */
  async improve() {
    const { directions, top, stepSize } = this.settings;
    // All trials get the same start, so that they are ranked by their directions and not by their luck.
    const seed = FIRST_TRAINING_SEED + this.random.word();
    const trials = await Promise.all(Array.from({ length: directions }, () => this.#tryDirection(seed)));
    const best = trials.toSorted((a, b) => Math.max(...b.rewards) - Math.max(...a.rewards)).slice(0, top);

    // M ← M + α / (b σ) Σ (r₊ − r₋) δ, over the b best directions δ, where σ is the deviation of their 2b rewards.
    const deviation = deviationOf(best.flatMap(({ rewards }) => rewards));
    const rate = deviation > 0 ? stepSize / (top * deviation) : 0;
    const weights = best.reduce((sum, { direction, rewards: [plus, minus] }) => moved(sum, direction, rate * (plus - minus)), this.policy.weights);

    const episodes = trials.flatMap((trial) => trial.episodes);
    this.policy = { ...this.#normalize(episodes), weights };
    return { steps: sumOf(episodes.map(({ steps }) => steps)), reward: meanOf(trials.flatMap(({ rewards }) => rewards)) };
  }

  /** It draws all its random numbers before it waits, so the order in which episodes end changes nothing. */
  async #tryDirection(seed) {
    const { policy, play, random } = this;
    const { noise, horizon, dropsBonus } = this.settings;
    const direction = policy.weights.map((row) => row.map(random.normal));
    const signs = [noise, -noise].map((factor) => play({ policy: { ...policy, weights: moved(policy.weights, direction, factor) }, seed, horizon }));
    const episodes = await Promise.all(signs);
    return { direction, episodes, rewards: episodes.map(({ total, bonus }) => (dropsBonus ? total - bonus : total)) };
  }

  /** The `mean` and `scale` that give all observations so far a mean of 0 and a variance of 1. */
  #normalize(episodes) {
    for (const { steps, sums, squares } of episodes) {
      this.#count += steps;
      this.sums = this.sums.map((sum, j) => sum + sums[j]);
      this.squares = this.squares.map((sum, j) => sum + squares[j]);
    }
    const mean = this.sums.map((sum) => sum / this.#count);
    const variances = this.squares.map((sum, j) => sum / this.#count - mean[j] * mean[j]);
    return { mean, scale: variances.map((variance) => (variance < LEAST_VARIANCE ? 0 : 1 / Math.sqrt(variance))) };
  }
}
