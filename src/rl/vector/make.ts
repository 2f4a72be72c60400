import { callable, oneOf, wholeBetween, wrongType } from '../../input/checks';
import { required } from '../../input/options';
import { optionsObject } from '../env/make';
import type { TaskMaker } from '../env/types';
import type { BuiltInName } from '../tasks/built-in';
import type { GymnasiumOptions } from '../tasks/gymnasium/options';
import { poolInThisThread, poolOfWorkers } from './pool';
import type { ShardSpec } from './protocol';
import type { VectorEnv, VectorOptions } from './types';
import { vectorOf } from './vector';

const CALL = 'makeVectorEnv';
const memberCount = wholeBetween(1, 4096);
const workerCount = wholeBetween(0, 256);
const modeName = oneOf('nextStep', 'sameStep', 'disabled');

function sourceOf(task: unknown): ShardSpec['task'] {
  if (typeof task === 'function') return {};
  if (typeof task === 'string' && !/[./]/.test(task)) return { name: task };
  const href = (task as { href?: unknown } | null | undefined)?.href;
  if (typeof href !== 'string') throw wrongType(CALL, 'task', 'a name, a URL or a function', task, 'For a module, pass new URL(path, import.meta.url).');
  return { module: href };
}

/** Makes `count` built-in environments that step together, on `workers` threads. No result depends on how many threads there are. */
export function makeVectorEnv(name: BuiltInName, options: VectorOptions): Promise<VectorEnv>;
/** The same for one of Gymnasium's tasks, on your copy of its model. */
export function makeVectorEnv<Name extends keyof GymnasiumOptions>(name: Name, options: GymnasiumOptions[Name] & VectorOptions): Promise<VectorEnv>;
/**
 * The same for your own task.
 *
 * @param task - The `URL` of a module whose default export makes the task, which each thread imports. Or that function itself, with
 * `workers: 0` or with `startWorker`.
 */
export function makeVectorEnv<TaskOptions extends object = object>(
  task: { readonly href: string } | TaskMaker<TaskOptions>,
  options: TaskOptions & VectorOptions,
): Promise<VectorEnv>;
export async function makeVectorEnv(task: unknown, given: unknown): Promise<VectorEnv> {
  const source = sourceOf(task);
  const { count: givenCount, workers: givenWorkers = 0, autoresetMode: givenMode = 'nextStep', startWorker, ...options } = optionsObject(given, CALL);
  const count = memberCount(required(givenCount, CALL, 'count'), CALL, 'count');
  const workers = Math.min(workerCount(givenWorkers, CALL, 'workers'), count);
  if (startWorker !== undefined) callable(startWorker, CALL, 'startWorker');
  else if (workers > 0 && typeof task === 'function') {
    throw new TypeError(`${CALL}: a function cannot be sent to a worker. Pass the URL of a module that exports it as its default, or startWorker.`);
  }
  const spec = { task: source, options, autoresetMode: modeName(givenMode, CALL, 'autoresetMode'), first: 0, count };
  return vectorOf(await (workers === 0 ? poolInThisThread(spec, task) : poolOfWorkers(spec, workers, startWorker as (() => unknown) | undefined)), spec);
}
