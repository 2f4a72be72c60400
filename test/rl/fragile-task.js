// A task that adds up its actions, and fails on request. As the script of a worker, it serves that task.
import { isMainThread } from 'node:worker_threads';
import { World } from 'tautline';
import { serveEnvs } from 'tautline/rl';

export const [THROW, EXIT] = [-1, -2];

export default function fragile({ gain = 1 }) {
  if (typeof gain !== 'number') throw new TypeError('The gain is no number.');
  const state = [0, 0];
  const attributes = { gain, scaled: (number) => [number * attributes.gain] };
  return {
    attributes,
    world: new World(),
    observationSpace: { shape: [2] },
    actionSpace: { shape: [1] },
    reset: (random) => Object.assign(state, [0, random.uniform()]),
    step([action]) {
      if (action === THROW) throw new Error('It broke.');
      if (action === EXIT) process.exit(3);
      return (state[0] += attributes.gain * action);
    },
    observe: (out) => out.set(state),
  };
}

if (!isMainThread) serveEnvs(fragile);
