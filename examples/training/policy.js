// A linear policy, and one episode of it. A policy is plain data: `{ mean, scale, weights }`, with a row of weights for each number of an action.

const filled = (length, value) => Array.from({ length }, () => value);

/** The policy that does nothing. */
export function zeroPolicy({ observationSpace, actionSpace }) {
  const [size] = observationSpace.shape;
  return { mean: filled(size, 0), scale: filled(size, 1), weights: Array.from(actionSpace.low, () => filled(size, 0)) };
}

/** weights × ((observation − mean) × scale), clipped to the space of actions. */
export function act({ mean, scale, weights }, observation, { low, high }) {
  return weights.map((row, i) => {
    let sum = 0;
    for (let j = 0; j < row.length; j++) sum += row[j] * (observation[j] - mean[j]) * scale[j];
    return Math.min(Math.max(sum, low[i]), high[i]);
  });
}

/** Plays an episode for at most `horizon` steps. `total` is its return, `bonus` the part that was for survival, and `sums` and `squares` are of its observations. */
export function rollout(env, { policy, seed, horizon = Infinity }) {
  let now = env.reset({ seed });
  const [sums, squares] = [now.observation.map(() => 0), now.observation.map(() => 0)];
  let [steps, total, bonus] = [0, 0, 0];
  for (; steps < horizon && !now.terminated && !now.truncated; steps++) {
    const { observation } = now;
    for (let j = 0; j < observation.length; j++) {
      sums[j] += observation[j];
      squares[j] += observation[j] * observation[j];
    }
    now = env.step(act(policy, observation, env.actionSpace));
    total += now.reward;
    bonus += now.info.reward_survive ?? 0;
  }
  return { steps, total, bonus, sums, squares, info: now.info };
}
