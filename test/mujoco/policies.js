// Linear policies for Gymnasium's planar runners, trained by augmented random search (Mania, Guy and Recht, "Simple random search provides a
// competitive approach to reinforcement learning", 2018). They run on a robot and on MuJoCo alike.
import { seededRandom } from '../bench/lib/random.mjs';
import { normal, RULES } from './episodes.js';

const REWARDS = { hopper: { alive: 1, effort: 0.001, fastest: 10 }, half_cheetah: { alive: 0, effort: 0.1, fastest: Infinity } };
const [DIRECTIONS, KEPT, NOISE, RATE] = [8, 4, 0.03, 0.02];

/** Returns a function that gives the return of an episode, by the rules of the v5 task. It calls any `watch` with each observation. */
export function returnOn(side, name, rest, timestep) {
  const { skip, noise, isNormal, isHealthy = () => true } = RULES[name];
  const { alive, effort, fastest } = REWARDS[name];
  const size = 2 * rest.length - 1;
  const seen = new Float64Array(size);
  return ({ weights, means, deviations }, seed, actions, { bonus = alive, watch } = {}) => {
    const random = seededRandom(seed);
    side.setState(
      rest.map((number) => number + random.between(-noise, noise)),
      rest.map(() => noise * (isNormal ? normal(random) : random.between(-1, 1))),
    );
    let total = 0;
    for (let action = 0; action < actions && isHealthy(side); action++) {
      const { qpos, qvel, ctrl } = side;
      const [before] = qpos;
      for (let i = 0; i < size; i++) seen[i] = i < qpos.length - 1 ? qpos[i + 1] : Math.max(-fastest, Math.min(qvel[i + 1 - qpos.length], fastest));
      watch?.(seen);
      for (let row = 0; row < ctrl.length; row++) {
        let sum = 0;
        for (let i = 0; i < size; i++) sum += (weights[row * size + i] * (seen[i] - means[i])) / deviations[i];
        ctrl[row] = Math.max(-1, Math.min(sum, 1));
        total -= effort * ctrl[row] ** 2;
      }
      side.step(skip);
      total += (side.qpos[0] - before) / (skip * timestep) + bonus;
    }
    return total;
  };
}

export function train(robot, play, { rounds, actions, seed = 0 }) {
  const random = seededRandom(seed);
  const size = 2 * robot.qpos.length - 1;
  const policy = { weights: new Float64Array(size * robot.ctrl.length), means: new Float64Array(size), deviations: new Float64Array(size).fill(1) };
  const [sums, squares] = [new Float64Array(size), new Float64Array(size)];
  let [count, episode] = [0, 1000];
  function watch(seen) {
    count++;
    for (let i = 0; i < size; i++) [sums[i], squares[i]] = [sums[i] + seen[i], squares[i] + seen[i] ** 2];
  }
  for (let round = 0; round < rounds; round++) {
    const trials = Array.from({ length: DIRECTIONS }, () => {
      const direction = policy.weights.map(() => normal(random));
      const moved = (sign) => ({ ...policy, weights: policy.weights.map((weight, i) => weight + sign * NOISE * direction[i]) });
      // With the reward for staying alive, it would learn to stand still.
      return { direction, returns: [1, -1].map((sign) => play(moved(sign), episode++, actions, { bonus: 0, watch })) };
    });
    const best = trials.sort((a, b) => Math.max(...b.returns) - Math.max(...a.returns)).slice(0, KEPT);
    const returns = best.flatMap((trial) => trial.returns);
    const mean = returns.reduce((sum, value) => sum + value) / returns.length;
    const spread = Math.hypot(...returns.map((value) => value - mean)) / Math.sqrt(returns.length);
    for (const { direction, returns: both } of best)
      direction.forEach((part, i) => (policy.weights[i] += (RATE * (both[0] - both[1]) * part) / (KEPT * spread)));
    policy.means = sums.map((sum) => sum / count);
    policy.deviations = squares.map((square, i) => Math.sqrt(Math.max(square / count - policy.means[i] ** 2, 1e-8)));
  }
  return policy;
}
