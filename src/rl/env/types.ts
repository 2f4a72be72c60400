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

/** What a task reports beside its reward, by name. Only Humanoid has arrays in it. */
export type Info = Record<string, number> & {
  /** Of each of Humanoid's tendons, which add up joint angles in radians. */
  tendon_length?: Float64Array;
  /** How fast each of those changes, per second. */
  tendon_velocity?: Float64Array;
};

/** The options of {@link Env.reset}. */
export interface ResetOptions {
  /** A whole number from 0. Default: the random numbers go on from the last episode. They begin as with seed 0. */
  seed?: number;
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
  /** The same object in every episode. A reset undoes whatever you have changed in it. */
  readonly world: World;
  /** The robot of a task on an MJCF model, with the loader's `warnings`. */
  readonly robot: Robot | undefined;
  /** Begins an episode. The same seed gives the same one bit for bit, whatever went before. */
  reset(options?: ResetOptions): ResetResult;
  /** Acts for one step. An action of the wrong length, or with a number that is not finite, throws and changes nothing. */
  step(action: ArrayLike<number>): StepResult;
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
  /** For {@link Env.robot}. */
  robot?: Robot;
  /** Of what `observe` writes. */
  observationSpace: SpaceOptions;
  /** Of what `step` takes. Actions beyond its bounds are passed on as they are. */
  actionSpace: SpaceOptions;
  /** The step at which an episode is truncated. Default: `Infinity`. */
  maxEpisodeSteps?: number;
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
