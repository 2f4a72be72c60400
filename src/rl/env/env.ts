// What makes an environment of a task: seeds, checks of input, fresh results and the time limit.
import { between, callable, type Check, wholeBetween, wrongType } from '../../input/checks';
import { readOptions } from '../../input/options';
import { assertNumbers } from '../numbers';
import { attributesOf } from './attributes';
import { SeededRandom, seedNumber } from './random';
import { restorerOf } from './robot-state';
import { bound, space } from './spaces';
import type { Env, Info, ResetOptions, ResetResult, StepResult, Task } from './types';

export const stepLimit: Check<number> = (value, call, field) => (value === Infinity ? value : wholeBetween(1, 1e15)(value, call, field));

const duration = between(Number.MIN_VALUE, Number.MAX_VALUE);
const RESET_OPTIONS = { seed: seedNumber };

export const closedError = (call: string): Error => new Error(`${call}: this environment is closed.`);
export const notResetError = (): Error => new Error('step: call reset first, to begin an episode.');

/** It takes over the task's world, and disposes of it if the task is refused. */
export function envOf(task: Task, limit: number | undefined): Env {
  const given = task as Partial<Task> | null | undefined;
  if (given instanceof Promise) throw wrongType('makeEnv', 'the task', 'an object', task, 'The function that makes it cannot be async.');
  if (typeof given?.world?.snapshot !== 'function') throw wrongType('makeEnv', 'task.world', 'a World', given?.world);
  try {
    return run(task, limit);
  } catch (error) {
    task.world.dispose();
    throw error;
  }
}

function run(task: Task, limit: number | undefined): Env {
  const methods: Partial<Record<keyof Task, unknown>> = task;
  for (const name of ['step', 'observe'] as const) callable(methods[name], 'makeEnv', `task.${name}`);
  for (const name of ['reset', 'isTerminated'] as const) if (methods[name] !== undefined) callable(methods[name], 'makeEnv', `task.${name}`);
  const { world, robot } = task;
  const dt = duration(task.dt ?? world.fixedDt, 'makeEnv', 'task.dt');
  const observationSpace = space(task.observationSpace, 'makeEnv', 'task.observationSpace');
  const actionSpace = space(task.actionSpace, 'makeEnv', 'task.actionSpace');
  const maxEpisodeSteps = limit ?? stepLimit(task.maxEpisodeSteps ?? Infinity, 'makeEnv', 'task.maxEpisodeSteps');
  const [observationSize, ownAction] = [observationSpace.shape[0], new Float64Array(actionSpace.shape[0])];
  // Placing the bodies again would not do, since contacts and joints start each tick from the forces of the last.
  const start = world.snapshot();
  const restoreRobot = robot && restorerOf(robot);
  const random = new SeededRandom();
  const attributes = attributesOf(task.attributes ?? {}, {
    get nextSeed(): bigint {
      return random.seed;
    },
    set nextSeed(seed: unknown) {
      random.seed = seedNumber(seed, 'setAttr', 'nextSeed');
    },
  });
  let steps = 0;
  let isReset = false;

  function observe(): Float64Array {
    const observation = new Float64Array(observationSize);
    task.observe(observation);
    return observation;
  }

  function reset(options?: ResetOptions): ResetResult {
    if (world.disposed) throw closedError('reset');
    const { seed } = readOptions(RESET_OPTIONS, options, 'reset');
    if (seed !== undefined) random.seed = seed;
    isReset = false;
    world.restore(start);
    restoreRobot?.();
    const info: Info = {};
    task.reset?.(random, info);
    steps = 0;
    isReset = true;
    return { observation: observe(), info };
  }

  function step(action: ArrayLike<number>): StepResult {
    if (world.disposed) throw closedError('step');
    if (!isReset) throw notResetError();
    assertNumbers(action, ownAction.length, 'step', 'action');
    ownAction.set(action);
    const info: Info = {};
    const reward = task.step(ownAction, info);
    steps++;
    if (!Number.isFinite(reward)) bound(reward, 'step', "the task's reward");
    return { observation: observe(), reward, terminated: task.isTerminated?.() ?? false, truncated: steps >= maxEpisodeSteps, info };
  }

  return Object.freeze({ observationSpace, actionSpace, maxEpisodeSteps, dt, world, robot, ...attributes, reset, step, close: () => world.dispose() });
}
