import { type Check, outOfRange, wholeBetween } from '../../input/checks';
import { scramble, WEYL_STEP, WORD } from '../../math/random';
import { cosine } from '../../math/trig';
import type { Random } from './types';

const safeSeed = wholeBetween(0, Number.MAX_SAFE_INTEGER);

/** A number past 2⁵³ has lost its last digits, so such a seed must be a bigint. */
export const seedNumber: Check<bigint> = (value, call, field) => {
  const wanted = 'a whole number from 0 to 2⁶⁴ − 1';
  if (typeof value === 'number' && value > Number.MAX_SAFE_INTEGER) throw outOfRange(call, field, `${wanted}, and a bigint from 2⁵³ on`, value);
  if (typeof value !== 'bigint') return BigInt(safeSeed(value, call, field));
  if (BigInt.asUintN(64, value) !== value) throw outOfRange(call, field, wanted, value);
  return value;
};

/** The inverse of `scramble`: its shifts undone, and the inverses of its factors modulo 2³². */
function unscramble(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x7ed1b41d);
  value = Math.imul(value ^ (value >>> 13) ^ (value >>> 26), 0xa5cb9243);
  return value ^ (value >>> 16);
}

/** The upper word of 2⁵³. */
const FIRST_LARGE = 0x200000;

/** Of a number above 0 and up to 1. ln x = 2 artanh((x − 1) / (x + 1)), whose series is exact by 12 terms once x is within √2 of 1. */
function logarithm(x: number): number {
  let doublings = 0;
  for (; x < Math.SQRT1_2; x *= 2) doublings++;
  const ratio = (x - 1) / (x + 1);
  let sum = 0;
  for (let n = 23; n > 0; n -= 2) sum = 1 / n + sum * ratio * ratio;
  return 2 * ratio * sum - doublings * Math.LN2;
}

/** A scrambled Weyl sequence, which is that of `seededRandom` for a seed below 2⁵³. It stays the same object through every seed, so a task can keep it. */
export class SeededRandom implements Random {
  /** The upper word of the seed. */
  private high = 0;
  private state = 0;

  /** The seed whose numbers are those still to come. */
  get seed(): bigint {
    return (BigInt(this.high) << 32n) | BigInt((unscramble(this.state) ^ scramble(this.high)) >>> 0);
  }

  set seed(seed: bigint) {
    this.high = Number(seed >> 32n);
    this.state = scramble(scramble(this.high) ^ Number(BigInt.asIntN(32, seed)));
  }

  private next(): number {
    const word = scramble((this.state = (this.state + WEYL_STEP) | 0));
    // The state has only 32 bits. Mixing the upper word in again gives each large seed numbers of its own.
    return (this.high < FIRST_LARGE ? word : scramble(word ^ this.high)) / WORD;
  }

  readonly uniform = (low = 0, high = 1): number => low + (high - low) * this.next();

  // Box and Muller, 1958.
  readonly normal = (): number => Math.sqrt(-2 * logarithm(1 - this.next())) * cosine(2 * Math.PI * this.next());
}
