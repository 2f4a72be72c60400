import { seededRandom } from '../bench/lib/random.mjs';

/** Returns a function that gives a new list of `length` numbers within ±1. */
export function actionsOf(length, seed = 1) {
  const { between } = seededRandom(seed);
  return () => Array.from({ length }, () => between(-1, 1));
}
