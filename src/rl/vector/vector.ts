// The caller's side: checks of input, the order of calls, and the joining of the shards' results.
import { type Check, flag, isList, listOf, outOfRange, wrongType } from '../../input/checks';
import { readOptions } from '../../input/options';
import { finite } from '../../input/quantities';
import { attributeName } from '../env/attributes';
import { closedError, notResetError } from '../env/env';
import { seedNumber } from '../env/random';
import { space } from '../env/spaces';
import { emptyBatch, finalOf, gather } from './batch';
import { copyOf } from './host';
import type { EnvPool } from './pool';
import type { Access, Batch, Command, Seeds, Shard, ShardSpec } from './protocol';
import type { VectorEnv, VectorResetOptions, VectorResetResult } from './types';

function seedsFor(count: number): Check<Seeds> {
  return (value, call, field) => {
    if (!isList(value)) {
      const seed = seedNumber(value, call, field);
      return Array.from({ length: count }, (_, i) => seedNumber(seed + BigInt(i), call, `${field} + ${i}`));
    }
    if (value.length !== count) throw outOfRange(call, field, `a number or a list of ${count}`, value);
    return Array.from(value, (seed, i) => (seed === undefined || seed === null ? undefined : seedNumber(seed, call, `${field}[${i}]`)));
  };
}

const bit: Check<boolean> = (value, call, field) => (value === 0 || value === 1 ? value === 1 : flag(value, call, field));

function maskFor(count: number): Check<boolean[]> {
  return (value, call, field) => {
    if (isList(value) && value.length !== count) throw outOfRange(call, field, `a list of ${count}`, value);
    return listOf(bit, count)(value, call, field);
  };
}

function copyActions(actions: unknown, count: number, size: number): Float64Array {
  if (!isList(actions) || actions.length !== count * size) {
    throw (isList(actions) ? outOfRange : wrongType)('step', 'actions', `a flat list of ${count * size}: ${size} for each of ${count} members`, actions);
  }
  const copy = new Float64Array(actions.length);
  for (let i = 0; i < copy.length; i++) {
    const value = actions[i];
    copy[i] = Number.isFinite(value) ? (value as number) : finite(value, 'step', `action[${i % size}] of member ${Math.floor(i / size)}`);
  }
  return copy;
}

export function vectorOf(pool: EnvPool, { count, autoresetMode }: ShardSpec): VectorEnv {
  const { shards, description } = pool;
  // A clone is no longer frozen.
  const [observationSpace, actionSpace] = [description.observationSpace, description.actionSpace].map((clone) => space(clone, 'makeVectorEnv', 'space'));
  const [[observationSize], [actionSize]] = [observationSpace.shape, actionSpace.shape];
  const resetOptions = { seed: seedsFor(count), resetMask: maskFor(count) };
  const [attributeNames, methodNames] = [description.attributeNames, description.methodNames].map((names) => Object.freeze(names));
  let last: Promise<unknown> = Promise.resolve();
  let closing: Promise<void> | undefined;
  let isReset = false;
  /** With no automatic resets: the first member that waits for one, or −1. */
  let firstEnded = -1;

  function enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = last.then(work);
    last = result.catch(() => undefined);
    return result;
  }

  /** Waits for every shard, even if one fails, so that none has a request out afterwards. */
  async function askAll<Value>(ask: (shard: Shard, first: number, end: number) => Value | Promise<Value>): Promise<Value[]> {
    if (pool.death) throw pool.death;
    const outcomes = await Promise.allSettled(shards.map(async ({ shard, first, count: own }) => ask(shard, first, first + own)));
    return outcomes.map((outcome) => {
      if (outcome.status === 'rejected') throw outcome.reason;
      return outcome.value;
    });
  }

  async function run(command: Command, width: number): Promise<Batch> {
    isReset = false;
    const batches = await askAll((shard, first, end) => shard.run(command.slice(first * width, end * width)));
    const all = emptyBatch(count, observationSize);
    batches.forEach((batch, i) => {
      const { first, count: own } = shards[i];
      gather(all, count, batch, first, own);
      if (batch.final) gather(finalOf(all), count, batch.final, first, own);
      all.reward.set(batch.reward, first);
      all.terminated.set(batch.terminated, first);
      all.truncated.set(batch.truncated, first);
    });
    if (autoresetMode === 'disabled') firstEnded = all.terminated.findIndex((isTerminated, i) => isTerminated + all.truncated[i] > 0);
    isReset = true;
    return all;
  }

  async function reset(options?: VectorResetOptions): Promise<VectorResetResult> {
    if (closing) throw closedError('reset');
    const { seed, resetMask } = readOptions(resetOptions, options, 'reset');
    const seeds = Array.from({ length: count }, (_, i) => (resetMask?.[i] ?? true) && seed?.[i]);
    const { observation, info } = await enqueue(() => {
      if (!isReset && seeds.includes(false))
        throw pool.death ?? new Error('reset: resetMask leaves out a member that has no episode. Reset all of them first.');
      return run(seeds, 1);
    });
    return { observation, info };
  }

  async function step(actions: ArrayLike<number>): Promise<Batch> {
    if (closing) throw closedError('step');
    const copy = copyActions(actions, count, actionSize);
    return enqueue(() => {
      if (!isReset) throw pool.death ?? notResetError();
      if (firstEnded >= 0) throw new Error(`step: the episode of member ${firstEnded} has ended, and automatic resets are disabled. Reset it with a mask.`);
      return run(copy, actionSize);
    });
  }

  async function access(requestOf: (first: number, end: number) => Access): Promise<unknown[]> {
    return (await enqueue(() => askAll((shard, first, end) => shard.access(requestOf(first, end))))).flat();
  }

  async function call(name: string, ...args: unknown[]): Promise<unknown[]> {
    if (closing) throw closedError('call');
    const request = { name: attributeName(name, attributeNames, 'call'), args: copyOf(args) };
    return access(() => request);
  }

  async function setAttr(name: string, given: unknown): Promise<void> {
    if (closing) throw closedError('setAttr');
    attributeName(name, attributeNames, 'setAttr');
    const values = copyOf<unknown[]>(Array.isArray(given) ? given : Array.from({ length: count }, () => given));
    if (values.length !== count) throw outOfRange('setAttr', 'values', `one value or an array of ${count}`, given);
    await access((first, end) => ({ name, values: values.slice(first, end) }));
  }

  async function closeShards(): Promise<void> {
    await Promise.all(shards.map(async ({ shard }) => shard.close()));
  }

  const close = (): Promise<void> => (closing ??= enqueue(closeShards));
  const { maxEpisodeSteps, dt } = description;
  return Object.freeze({
    count,
    observationSpace,
    actionSpace,
    maxEpisodeSteps,
    dt,
    autoresetMode,
    attributeNames,
    methodNames,
    reset,
    step,
    call,
    setAttr,
    close,
  });
}
