// The results of many members, in one array for each thing.
import { wrongType } from '../../input/checks';
import type { ResetResult } from '../env/types';
import type { Batch } from './protocol';
import type { VectorResetResult } from './types';

export function emptyBatch(count: number, observationSize: number): Batch {
  const [terminated, truncated] = [new Uint8Array(count), new Uint8Array(count)];
  return { observation: new Float64Array(count * observationSize), reward: new Float64Array(count), terminated, truncated, info: {} };
}

/** The batch's `final`, which is made when it is first needed. */
export const finalOf = (batch: Batch): VectorResetResult => (batch.final ??= { observation: new Float64Array(batch.observation.length).fill(NaN), info: {} });

/** The array for a key, with `width` numbers for each of `count` members. */
function columnOf({ info }: VectorResetResult, key: string, count: number, width: number): Float64Array {
  if (!Object.hasOwn(info, key)) info[key] = new Float64Array(count * width).fill(NaN);
  if (info[key].length !== count * width) throw new RangeError(`info.${key} must have the same length in every member.`);
  return info[key];
}

/** Copies in what `own` members observed and reported, from member `first` of `count` on. */
export function gather(all: VectorResetResult, count: number, { observation, info }: ResetResult | VectorResetResult, first: number, own: number): void {
  all.observation.set(observation, (first * observation.length) / own);
  for (const key in info) {
    const value = info[key] as unknown;
    if (typeof value === 'number' || typeof value === 'boolean') columnOf(all, key, count, 1)[first] = Number(value);
    else if (value instanceof Float64Array) columnOf(all, key, count, value.length / own).set(value, (first * value.length) / own);
    else throw wrongType('makeVectorEnv', `info.${key}`, 'a number', value);
  }
}
