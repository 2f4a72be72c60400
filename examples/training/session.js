import { learn } from './learn.js';
import { createPool } from './pool.js';
import { settingsOf } from './tasks.js';
import workerAddress from './worker.js?worker&url';

/** One core is left to the page. An iteration has no work for more than eight. */
export const WORKERS = Math.min(Math.max((navigator.hardwareConcurrency ?? 2) - 1, 1), 8);

/** Small and frequent checks make a livelier curve. More of them pass by luck, so their confirmation stops at its first bad batch. */
const SETTINGS = { ...settingsOf('Quadruped'), checkEvery: 3, checkEpisodes: 3, confirmingBatch: 5 };
/** It gives up after these. */
const MOST_STEPS = 2_000_000;

/**
 * A run from scratch that can be paused, and that ends at the task's target. It calls `onState` with each value of `learn`, `onEnd` with the
 * last, and `onError` if a worker fails.
 */
export function startSession(start, seed, { onState, onEnd, onError }) {
  const pool = createPool(workerAddress, WORKERS, 'Quadruped');
  let isClosed = false;
  /** While it is paused: a promise, and what resolves it. */
  let pause, resume;

  async function run() {
    for await (const state of learn(start, pool.play, { ...SETTINGS, seed })) {
      while (pause) await pause;
      if (isClosed) return;
      onState(state);
      if (state.isSolved || state.steps >= MOST_STEPS) return onEnd(state);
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
