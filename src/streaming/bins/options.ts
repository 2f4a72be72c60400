import { between, callable, type Check, outOfRange, wrongType } from '../../input/checks';
import { readOptions, required } from '../../input/options';
import { distance, size } from '../../input/quantities';
import type { BinIndexOptions, BinStore } from './types';

/** In bins. A focus then wants 65³ of them, each with a record and a call to `list`. */
const MOST_RADIUS = 32;

export const binDistance: Check<number> = (value, call, field) => {
  if (typeof value !== 'number' || !(value > MOST_RADIUS)) return between(0, MOST_RADIUS)(value, call, field);
  throw outOfRange(call, field, `at most ${MOST_RADIUS}`, value, 'It counts bins, not metres. To see further, make size larger.');
};

export const budget: Check<number | 'auto'> = (value, call, field) => {
  if (value === 'auto') return value;
  if (typeof value !== 'number') throw wrongType(call, field, "a number or 'auto'", value);
  return between(1, Infinity)(value, call, field);
};

/** It is kept whole, since it may be an instance of a class, with state of its own. */
const store: Check<object> = (value, call, field) => {
  if (typeof value !== 'object' || value === null) throw wrongType(call, field, 'an object with list, create and save', value);
  for (const method of ['list', 'create', 'save']) callable((value as Record<string, unknown>)[method], call, `${field}.${method}`);
  const { keyOf, idOf } = value as Record<string, unknown>;
  if (keyOf ?? idOf) for (const [method, given] of Object.entries({ keyOf, idOf })) callable(given, call, `${field}.${method}`);
  return value;
};

export type Settings<Id> = Required<BinIndexOptions<Id>>;

export function readSettings<Id>(options: unknown): Settings<Id> {
  const call = 'new BinIndex';
  const given = readOptions({ size, store, hysteresis: binDistance, budget, overhang: distance }, options, call);
  const edge = required(given.size, call, 'size');
  return {
    size: edge,
    store: required(given.store, call, 'store') as BinStore<Id>,
    hysteresis: given.hysteresis ?? 1,
    budget: given.budget ?? 'auto',
    overhang: between(0, edge)(given.overhang ?? 0, call, 'overhang'),
  };
}
