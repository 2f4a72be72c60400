import { wholeBetween } from '../../input/checks';
import { seededRandom } from '../../math/random';
import { cosine } from '../../math/trig';
import type { Random } from './types';

export const seedNumber = wholeBetween(0, Number.MAX_SAFE_INTEGER);

/** Of a number above 0 and up to 1. ln x = 2 artanh((x − 1) / (x + 1)), whose series is exact by 12 terms once x is within √2 of 1. */
function logarithm(x: number): number {
  let doublings = 0;
  for (; x < Math.SQRT1_2; x *= 2) doublings++;
  const ratio = (x - 1) / (x + 1);
  let sum = 0;
  for (let n = 23; n > 0; n -= 2) sum = 1 / n + sum * ratio * ratio;
  return 2 * ratio * sum - doublings * Math.LN2;
}

/** It stays the same object through every seed, so a task can keep it. */
export class SeededRandom implements Random {
  private next = seededRandom(0);

  seed(seed: number): void {
    this.next = seededRandom(seed);
  }

  readonly uniform = (low = 0, high = 1): number => low + (high - low) * this.next();

  // Box and Muller, 1958.
  readonly normal = (): number => Math.sqrt(-2 * logarithm(1 - this.next())) * cosine(2 * Math.PI * this.next());
}
