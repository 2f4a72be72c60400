import type { EnvOptions, Space } from '../env/types';

/**
 * When a member whose episode has ended is reset, as Gymnasium's `AutoresetMode`: by the next step, which ignores its action; at the
 * end of the same step; or only by `reset`.
 */
export type AutoresetMode = 'nextStep' | 'sameStep' | 'disabled';

/** The options of `makeVectorEnv`. Any other option goes to the task, as in `makeEnv`. */
export interface VectorOptions extends EnvOptions {
  /** How many environments, from 1 to 4,096. */
  count: number;
  /** How many threads to start, from 0 to 256, though never more than `count`. With 0 it runs in the caller's. Default: 0. */
  workers?: number;
  /** Default: `'nextStep'`. */
  autoresetMode?: AutoresetMode;
  /** Starts a browser's or Node's `Worker` on a module of yours that calls {@link serveEnvs}. Default: the package's own worker. */
  startWorker?: () => object;
}

/** The options of {@link VectorEnv.reset}. */
export interface VectorResetOptions {
  /** Member i gets `seed + i`, or its own from a list. Default, and for a `null` in a list: its random numbers go on. They begin as with seed i. */
  seed?: number | bigint | ArrayLike<number | bigint | null | undefined>;
  /** True or 1 for each member to reset. The others keep their episodes, and give their last observations. Default: all. */
  resetMask?: ArrayLike<boolean | number>;
}

/** How the members' episodes begin. Every array is new. */
export interface VectorResetResult {
  /** The observation of each member in turn. */
  observation: Float64Array;
  /** For each key, the number or the array of each member in turn. A member that did not report it has `NaN`. */
  info: Record<string, Float64Array>;
}

/** What came of the members' actions. */
export interface VectorStepResult extends VectorResetResult {
  /** One for each member. */
  reward: Float64Array;
  /** 1 for a member whose task has ended, and otherwise 0. */
  terminated: Uint8Array;
  /** 1 for a member whose time is up, and otherwise 0. */
  truncated: Uint8Array;
  /** With `'sameStep'`, if an episode has ended: what its last step observed and reported. The other members have `NaN`. */
  final?: VectorResetResult;
}

/** Environments of one task that step together. Calls that overlap run in the order in which they were made. */
export interface VectorEnv {
  /** How many members it has. */
  readonly count: number;
  /** Of one member's observation. */
  readonly observationSpace: Space;
  /** Of one member's action. */
  readonly actionSpace: Space;
  /** The step at which an episode is truncated, or `Infinity`. */
  readonly maxEpisodeSteps: number;
  /** Seconds in a step. */
  readonly dt: number;
  /** As it was made. */
  readonly autoresetMode: AutoresetMode;
  /** Those of one member. */
  readonly attributeNames: readonly string[];
  /** Those of them that are methods. */
  readonly methodNames: readonly string[];
  /** Begins an episode in every member, or in those of `resetMask`. */
  reset(options?: VectorResetOptions): Promise<VectorResetResult>;
  /**
   * Takes the action of each member in turn, and copies them at once. By default, a member whose episode ended on the last step
   * is reset instead, with a reward of 0. A wrong length or a number that is not finite rejects, and steps no member.
   */
  step(actions: ArrayLike<number>): Promise<VectorStepResult>;
  /** For each member, the value of an attribute, or the result if it is a method. Arguments and results are copied, by `structuredClone`. */
  call(name: string, ...args: unknown[]): Promise<unknown[]>;
  /** Sets an attribute to one value, or to each member's own from an array, in which `undefined` leaves a member alone. */
  setAttr(name: string, values: unknown): Promise<void>;
  /** Ends its workers and frees its worlds, after the calls before it. It can be called again. */
  close(): Promise<void>;
}
