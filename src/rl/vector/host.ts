// How the workers of a vector environment start, and reach their owner.
import { isNode, nodeThreads } from '../../workers/host';

/** Returns what starts the package's own worker. */
export async function ownStarter(): Promise<() => object> {
  // Vite and webpack bundle a worker when they see exactly this form.
  if (!isNode()) return () => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  const threads = await nodeThreads();
  // Not in that form, which would also make this an asset to copy.
  const url = import.meta.url;
  // A worker inherits the flags of its process, and under --input-type it cannot start from a file.
  return () => new threads.Worker(`import(${JSON.stringify(new URL('./worker.js', url).href)})`, { eval: true });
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
