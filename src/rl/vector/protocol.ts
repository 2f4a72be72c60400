// What passes between a vector environment and its shards: runs of members, each of which is in one thread.
import type { Env } from '../env/types';
import type { AutoresetMode, VectorStepResult } from './types';

export interface ShardSpec {
  /** Neither, for the task that the worker was started with. */
  task: { name?: string; module?: string };
  options: Record<string, unknown>;
  /** What `readFile` gave the caller's thread, since a function cannot be sent. */
  files?: Map<string, string | Uint8Array>;
  autoresetMode: AutoresetMode;
  /** The index of its first member. */
  first: number;
  count: number;
}

export type Description = Pick<Env, 'observationSpace' | 'actionSpace' | 'maxEpisodeSteps' | 'dt' | 'attributeNames' | 'methodNames'>;

/** For each member: its seed, `undefined` to go on with its random numbers, or false to leave it in its episode. */
export type Seeds = (bigint | undefined | false)[];

/** A bare array is a step's actions: that message must be the cheapest. */
export type Command = Seeds | Float64Array;

/** To read or call an attribute, or to set it to a value for each member. */
export type Access = { name: string; args: unknown[] } | { name: string; values: unknown[] };

export type Batch = VectorStepResult;

/** A worker's first message, which says that it listens. While it lives it holds the Web Lock of this name, if there are any. */
export interface Handshake {
  lock: string | undefined;
}

export type Reply<Value> = { value: Value } | { error: Error };

export interface Shard {
  /** The next call may write over the batch. */
  run(command: Command): Batch | Promise<Batch>;
  access(request: Access): unknown[] | Promise<unknown[]>;
  close(): void | Promise<void>;
}
