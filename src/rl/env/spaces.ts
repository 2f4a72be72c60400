import { between, type Check, listOf, outOfRange, wholeBetween } from '../../input/checks';
import { readOptions, required } from '../../input/options';
import type { Space } from './types';

const MOST_NUMBERS = 1e6;

export const bound = between(-Infinity, Infinity);
const bounds: Check<number | number[]> = (value, call, field) => (typeof value === 'number' ? bound : listOf(bound, MOST_NUMBERS))(value, call, field);
const SPACE_OPTIONS = { shape: listOf(wholeBetween(1, MOST_NUMBERS), 1), low: bounds, high: bounds };

export const space: Check<Space> = (value, call, field) => {
  const given = readOptions(SPACE_OPTIONS, value, call, field);
  const size = required(given.shape?.at(0), call, `${field}.shape[0]`);
  const spread = (side: 'low' | 'high', otherwise: number): Float64Array => {
    const numbers = given[side] ?? otherwise;
    if (typeof numbers === 'number') return new Float64Array(size).fill(numbers);
    if (numbers.length !== size) throw outOfRange(call, `${field}.${side}`, `a number or a list of ${size}`, numbers);
    return Float64Array.from(numbers);
  };
  const [low, high] = [spread('low', -Infinity), spread('high', Infinity)];
  const crossed = low.findIndex((least, i) => least > high[i]);
  if (crossed >= 0) throw outOfRange(call, `${field}.low[${crossed}]`, `at most its high of ${high[crossed]}`, low[crossed]);
  return Object.freeze({ shape: Object.freeze([size] as const), low, high });
};
