import type { World } from '../../index';
import type { Robot } from '../robot/types';

/** Gymnasium's `Box`, of one dimension. */
export interface Space {
  /** How many numbers it has. */
  readonly shape: readonly [size: number];
  /** The least of each, which may be `-Infinity`. */
  readonly low: Float64Array;
  /** The greatest of each, which may be `Infinity`. */
  readonly high: Float64Array;
}

/** How a {@link Task} describes a {@link Space}. */
export interface SpaceOptions {
  /** How many numbers it has, from 1 to 1,000,000: `[size]`. */
  shape: readonly number[];
  /** One bound for all, or one for each. Default: `-Infinity`. */
  low?: number | ArrayLike<number>;
  /** The same. Default: `Infinity`. */
  high?: number | ArrayLike<number>;
}

/** What a task reports beside its reward, by name. Only the humanoids have arrays in it. */
export type Info = Record<string, number> & {
  /** Of each of Humanoid's tendons, which add up joint angles in radians. */
  tendon_length?: Float64Array;
  /** How fast each of those changes, per second. */
  tendon_velocity?: Float64Array;
};

/** The options of {@link Env.reset}. */
export interface ResetOptions {
  /** A whole number from 0 to 2⁶⁴ − 1, as a bigint from 2⁵³ on. Default: the random numbers go on from the last episode. They begin as with seed 0. */
  seed?: number | bigint;
}

/** How an episode begins. */
export interface ResetResult {
  /** A new array. */
  observation: Float64Array;
  /** A new object. */
  info: Info;
}

/** What came of an action. */
export interface StepResult extends ResetResult {
  /** For this step alone. */
  reward: number;
  /** Whether the task has ended, as by a fall. */
  terminated: boolean;
  /** Whether the time is up. Both can be true. */
  truncated: boolean;
}

/** An environment with Gymnasium's semantics. */
export interface Env {
  /** Of an observation. */
  readonly observationSpace: Space;
  /** Of an action. */
  readonly actionSpace: Space;
  /** The step at which an episode is truncated, or `Infinity`. */
  readonly maxEpisodeSteps: number;
  /** Seconds in a step. */
  readonly dt: number;
  /** The same object in every episode. A reset undoes whatever you have changed in it. */
  readonly world: World;
  /** The robot of a task on an MJCF model, with the loader's `warnings`. */
  readonly robot: Robot | undefined;
  /** What `call` and `setAttr` can name: the keys of the task's `attributes`, and `nextSeed`, the seed whose random numbers are those still to come. */
  readonly attributeNames: readonly string[];
  /** Those of them that are methods. */
  readonly methodNames: readonly string[];
  /** Begins an episode. The same seed gives the same one bit for bit, whatever went before. */
  reset(options?: ResetOptions): ResetResult;
  /** Acts for one step. An action of the wrong length, or with a number that is not finite, throws and changes nothing. */
  step(action: ArrayLike<number>): StepResult;
  /** The value of an attribute, or its result if it is a method. */
  call(name: string, ...args: unknown[]): unknown;
  /** Sets an attribute. One that cannot be set throws. */
  setAttr(name: string, value: unknown): void;
  /** Disposes of its world. It can be called again. */
  close(): void;
}

/** Seeded random numbers, which are the same in every JavaScript engine. */
export interface Random {
  /** From `low` up to `high`. Defaults: 0 and 1. */
  uniform(low?: number, high?: number): number;
  /** With mean 0 and standard deviation 1. */
  normal(): number;
}

/** A problem to learn, on any world. The environment adds the seeds, the checks of input and the time limit. */
export interface Task {
  /** Each reset restores it to what it was when the task was made. */
  world: World;
  /** For {@link Env.robot}. Each reset restores its arrays too. */
  robot?: Robot;
  /** Of what `observe` writes. */
  observationSpace: SpaceOptions;
  /** Of what `step` takes. Actions beyond its bounds are passed on as they are. */
  actionSpace: SpaceOptions;
  /** The step at which an episode is truncated. Default: `Infinity`. */
  maxEpisodeSteps?: number;
  /** Seconds in a step. Default: the world's `fixedDt`, which is right for one tick a step. */
  dt?: number;
  /** A plain object of values and methods, which `call` and `setAttr` reach by name, across threads and from Python too. A reset leaves it alone. Default: none. */
  attributes?: object;
  /** Varies the restored world, and resets any state that the task keeps itself. It may keep `random` for its steps, and write to `info`. */
  reset?(random: Random, info: Info): void;
  /** Applies the action, ticks the world, and returns the reward. It may write to `info`. The next step reuses `action`. */
  step(action: Float64Array, info: Info): number;
  /** Fills in the observation, which begins as zeros. */
  observe(observation: Float64Array): void;
  /** Whether the last step ended the episode. Default: never. */
  isTerminated?(): boolean;
}

/** Makes a task in a new world. It gets the options of `makeEnv`, without `maxEpisodeSteps`. */
export type TaskMaker<Options = never> = (options: Options) => Task;

/** What every environment accepts. */
export interface EnvOptions {
  /** The step at which an episode is truncated, or `Infinity`. Default: the task's. */
  maxEpisodeSteps?: number;
}
