/** Spreads the bits of an integer (the finaliser of MurmurHash3, by Austin Appleby). */
export function scramble(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return (value ^ (value >>> 16)) >>> 0;
}

export const WORD = 0x100000000;
/** What a Weyl sequence adds each time: 2³² over the golden ratio. */
export const WEYL_STEP = 0x9e3779b9;

/** Numbers from 0 up to 1, from a scrambled Weyl sequence. `seed` is a safe integer. */
export function seededRandom(seed: number): () => number {
  let state = scramble(scramble(Math.floor(seed / WORD) | 0) ^ (seed % WORD));
  return () => scramble((state = (state + WEYL_STEP) | 0)) / WORD;
}
