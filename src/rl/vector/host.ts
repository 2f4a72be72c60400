// All that a vector environment needs of Node or of a browser. No import here is one that a bundler would follow into Node's modules.
import { wrongType } from '../../input/checks';

/** Of Node's `Worker` and `MessagePort`. */
interface NodePort {
  postMessage(message: unknown): void;
  on(event: string, listener: (value: never) => void): void;
}

interface NodeWorker extends NodePort {
  ref(): void;
  unref(): void;
  terminate(): Promise<number>;
}

interface NodeThreads {
  Worker: new (source: string, options: { eval: true }) => NodeWorker;
  parentPort: NodePort | null;
}

declare const process: { versions?: { node?: string }; getBuiltinModule?(name: string): unknown } | undefined;

export interface Listeners {
  message(message: unknown): void;
  death(reason: string, cause?: unknown): void;
}

/** A worker, as its owner sees it. */
export interface Thread {
  send(message: unknown): void;
  /** Whether it keeps Node running. */
  setBusy(isBusy: boolean): void;
  /** Node's returns a promise. */
  end(): unknown;
}

const isNode = (): boolean => typeof process !== 'undefined' && process.versions?.node !== undefined && typeof Worker === 'undefined';

export const importAtRunTime = (specifier: string): Promise<unknown> => import(/* @vite-ignore */ /* webpackIgnore: true */ specifier);

const THREADS = 'node:worker_threads';
// Older releases of Node 20 have no getBuiltinModule.
const nodeThreads = async (): Promise<NodeThreads> => (process?.getBuiltinModule?.(THREADS) ?? (await importAtRunTime(THREADS))) as NodeThreads;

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

function nodeThread(worker: NodeWorker, listeners: Listeners): Thread {
  worker.on('message', (message) => listeners.message(message));
  worker.on('messageerror', (error: Error) => listeners.death(error.message, error));
  worker.on('error', (error: unknown) => listeners.death(String(error), error));
  worker.on('exit', (code: number) => listeners.death(`it exited with code ${code}`));
  return { send: (message) => worker.postMessage(message), setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()), end: () => worker.terminate() };
}

function webThread(worker: Worker, listeners: Listeners): Thread {
  worker.addEventListener('message', ({ data }) => listeners.message(data));
  worker.addEventListener('messageerror', () => listeners.death('its message could not be read'));
  worker.addEventListener('error', (event) => {
    event.preventDefault();
    listeners.death(event.message || 'its script could not be loaded. If your bundler leaves workers out, pass startWorker');
  });
  return { send: (message) => worker.postMessage(message), setBusy: () => undefined, end: () => worker.terminate() };
}

export function threadOf(worker: unknown, listeners: Listeners): Thread {
  if (typeof (worker as Partial<Worker> | undefined)?.terminate !== 'function')
    throw wrongType('makeVectorEnv', 'the result of startWorker', 'a Worker', worker);
  return 'on' in (worker as object) ? nodeThread(worker as NodeWorker, listeners) : webThread(worker as Worker, listeners);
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
