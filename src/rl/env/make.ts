import { describe, wrongType } from '../../input/checks';
import { nearest, readOptions } from '../../input/options';
import { BUILT_IN, type BuiltInName } from '../tasks/built-in';
import { GYMNASIUM } from '../tasks/gymnasium';
import type { GymnasiumOptions } from '../tasks/gymnasium/options';
import { envOf, stepLimit } from './env';
import type { Env, EnvOptions, TaskMaker } from './types';

export type Options = Record<string, unknown>;

export function optionsObject(options: unknown, call: string): Options {
  if (options === undefined) return {};
  if (typeof options !== 'object' || options === null || Array.isArray(options) || ArrayBuffer.isView(options))
    throw wrongType(call, 'options', 'an object', options);
  return options as Options;
}

function makerOf(task: unknown): TaskMaker<Options> {
  if (typeof task === 'function') return task as TaskMaker<Options>;
  if (typeof task !== 'string') throw wrongType('makeEnv', 'task', 'a name, or a function that makes a task', task);
  if (Object.hasOwn(GYMNASIUM, task)) return GYMNASIUM[task as keyof GymnasiumOptions];
  if (Object.hasOwn(BUILT_IN, task)) {
    return (options) => {
      readOptions({ maxEpisodeSteps: stepLimit }, options, 'makeEnv');
      return BUILT_IN[task as BuiltInName]();
    };
  }
  const names = Object.keys({ ...BUILT_IN, ...GYMNASIUM });
  throw new RangeError(`makeEnv: unknown task ${describe(task)}. Did you mean "${nearest(task, names)}"? The tasks are ${names.join(', ')}.`);
}

export function makeAnyEnv(task: unknown, options: unknown): Env {
  const make = makerOf(task);
  const { maxEpisodeSteps, ...rest } = optionsObject(options, 'makeEnv');
  const limit = maxEpisodeSteps === undefined ? undefined : stepLimit(maxEpisodeSteps, 'makeEnv', 'maxEpisodeSteps');
  return envOf(make(rest), limit);
}

/** Makes one of the built-in environments. Call `reset` before `step`. */
export function makeEnv(name: BuiltInName, options?: EnvOptions): Env;
/**
 * Makes one of Gymnasium's tasks, on your copy of its model.
 *
 * @throws {@link MjcfError} if the model cannot be loaded, and a `RangeError` if it does not fit the task.
 */
export function makeEnv<Name extends keyof GymnasiumOptions>(name: Name, options: GymnasiumOptions[Name]): Env;
/** Makes an environment of your own task. */
export function makeEnv<TaskOptions extends object = object>(makeTask: TaskMaker<TaskOptions>, options?: TaskOptions & EnvOptions): Env;
export function makeEnv(task: unknown, options?: unknown): Env {
  return makeAnyEnv(task, options);
}
