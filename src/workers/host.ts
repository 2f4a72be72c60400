// One face for the workers of Node and of a browser. No import here is one that a bundler would follow into Node's modules.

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
  Worker: new (source: string, options: { eval: true; execArgv?: string[] }) => NodeWorker;
  parentPort: NodePort | null;
}

declare const process: { versions?: { node?: string }; getBuiltinModule?(name: string): unknown } | undefined;

export interface Listeners {
  message(message: unknown): void;
  /** `reason` is empty if a browser could not load the script. */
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

export const isNode = (): boolean => typeof process !== 'undefined' && process.versions?.node !== undefined && typeof Worker === 'undefined';

export const importAtRunTime = (specifier: string): Promise<unknown> => import(/* @vite-ignore */ /* webpackIgnore: true */ specifier);

const THREADS = 'node:worker_threads';
// Older releases of Node 20 have no getBuiltinModule.
export const nodeThreads = async (): Promise<NodeThreads> => (process?.getBuiltinModule?.(THREADS) ?? (await importAtRunTime(THREADS))) as NodeThreads;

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
    listeners.death(event.message || '');
  });
  return { send: (message) => worker.postMessage(message), setBusy: () => undefined, end: () => worker.terminate() };
}

export const threadOf = (worker: object, listeners: Listeners): Thread =>
  'on' in worker ? nodeThread(worker as NodeWorker, listeners) : webThread(worker as Worker, listeners);
