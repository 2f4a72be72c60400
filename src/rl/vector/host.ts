// How the workers of a vector environment start, and reach their owner.
import { messageOf } from '../../input/thrown';
import { isNode, nodeThreads } from '../../workers/host';

/** As a message to a worker would be copied. */
export const copyOf = <Value>(value: Value): Value => structuredClone(value);

export function lostWorkerError(reason: string, cause: unknown): Error {
  const start = "new Worker(new URL('./env-worker.js', import.meta.url), { type: 'module' })";
  return new Error(
    `makeVectorEnv: a worker did not start: ${reason}. If a bundler has left it out, pass startWorker: () => ${start}` +
      `${isNode() ? ", with the Worker of 'node:worker_threads'" : ''}. Build env-worker.js as a second entry point, from ` +
      `"import { serveEnvs } from 'tautline/rl'; serveEnvs();". Or pass workers: 0, which needs no worker.`,
    { cause },
  );
}

async function packageStarter(): Promise<() => object> {
  // Vite and webpack bundle a worker when they see exactly this form.
  if (!isNode()) return () => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  const threads = await nodeThreads();
  // Not in that form, which would also make this an asset to copy.
  const url = import.meta.url;
  // A worker inherits the flags of its process, and under --input-type it cannot start from a file.
  return () => new threads.Worker(`import(${JSON.stringify(new URL('./worker.js', url).href)})`, { eval: true });
}

/** Returns what starts the package's own worker. */
export async function ownStarter(): Promise<() => object> {
  const start = await packageStarter();
  return () => {
    try {
      return start();
    } catch (cause) {
      // A bundle that is no module has no import.meta.url, and one from another origin may not start a worker.
      throw lostWorkerError(messageOf(cause), cause);
    }
  };
}

// A browser has no event for a worker that is terminated or closes itself, but it frees that worker's locks. Only secure pages have them.
const locks = (): LockManager | undefined => (isNode() || typeof navigator === 'undefined' ? undefined : navigator.locks);

/** Takes a lock for the life of this thread, and returns its name. */
export function holdLock(): Promise<string | undefined> {
  const manager = locks();
  if (!manager) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    const name = `tautline ${crypto.randomUUID()}`;
    manager.request(name, () => new Promise(() => resolve(name))).catch(() => resolve(undefined));
  });
}

export function whenFreed(lock: string, listener: () => void): void {
  void locks()?.request(lock, listener);
}

/** In a worker: listens to its owner, and returns what sends to it. */
export async function connectToOwner(listener: (message: unknown) => void): Promise<(message: unknown) => void> {
  const port = isNode() ? (await nodeThreads()).parentPort : undefined;
  if (port === null || (!port && 'document' in self)) throw new Error('serveEnvs: call it in a worker, which startWorker has started.');
  if (port) port.on('message', listener);
  else self.addEventListener('message', (event) => listener((event as MessageEvent).data));
  return (message) => (port ?? self).postMessage(message);
}
