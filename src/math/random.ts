/** Spreads the bits of an integer (the finaliser of MurmurHash3, by Austin Appleby). */
export function scramble(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return (value ^ (value >>> 16)) >>> 0;
}

const WORD = 0x100000000;

/** Numbers from 0 up to 1, from a scrambled Weyl sequence. `seed` is a safe integer. */
export function seededRandom(seed: number): () => number {
  let state = scramble(scramble(Math.floor(seed / WORD) | 0) ^ (seed % WORD));
  return () => scramble((state = (state + 0x9e3779b9) | 0)) / WORD;
}
