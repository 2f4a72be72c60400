import { makeEnv } from 'tautline/rl';
import { onTestFinished } from 'vitest';
import { MODELS } from './task-models.js';

/** It is closed when the test ends. Gymnasium's tasks get a small model unless they are given one. */
export function open(task, options) {
  const env = makeEnv(task, task in MODELS ? { model: MODELS[task], ...options } : options);
  onTestFinished(() => env.close());
  return env;
}

/** The results of each step of one episode, or of its first `most`. */
export function play(env, seed, policy, most = Infinity) {
  const results = [];
  let last = env.reset({ seed });
  while (!last.terminated && !last.truncated && results.length < most) results.push((last = env.step(policy(last.observation))));
  return results;
}
