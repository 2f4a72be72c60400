import { learn } from './learn.js';
import { createPool } from './pool.js';
import { settingsOf } from './tasks.js';
import workerAddress from './worker.js?worker&url';

/** One core is left to the page. An iteration has no work for more than eight. */
export const WORKERS = Math.min(Math.max((navigator.hardwareConcurrency ?? 2) - 1, 1), 8);

/** Small and frequent checks make a livelier curve, and it goes on until it is stopped. */
const SETTINGS = { ...settingsOf('Quadruped'), checkEvery: 3, checkEpisodes: 2, target: Infinity, patience: Infinity };

/** A run from scratch that can be paused. It calls `onState` with each value of `learn`, and `onError` if a worker fails. */
export function startSession(start, seed, { onState, onError }) {
  const pool = createPool(workerAddress, WORKERS, 'Quadruped');
  let isClosed = false;
  /** While it is paused: a promise, and what resolves it. */
  let pause, resume;

  async function run() {
    for await (const state of learn(start, pool.play, { ...SETTINGS, seed })) {
      while (pause) await pause;
      if (isClosed) return;
      onState(state);
    }
  }
  // Closing rejects the episodes that are under way.
  run().catch((error) => isClosed || onError(error));

  return {
    get isPaused() {
      return pause !== undefined;
    },
    togglePause() {
      resume?.();
      pause = pause ? undefined : new Promise((resolve) => (resume = resolve));
    },
    close() {
      isClosed = true;
      pool.close();
    },
  };
}
