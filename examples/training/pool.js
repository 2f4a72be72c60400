import workerpool from 'workerpool';

/**
 * Plays episodes of one task on threads. `script` is the path or address of worker.js, and `options` are those of `makeEnv`.
 * A message is a whole episode, and a thread takes the next from the queue as soon as it is free, however long the others' are.
 */
export function createPool(script, workers, task, options) {
  const pool = workerpool.pool(script, { maxWorkers: workers, workerOpts: { type: 'module' } });
  return { play: async (episode) => pool.exec('play', [task, options, episode]), close: async () => pool.terminate(true) };
}
