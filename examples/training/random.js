/** Seeded random numbers. They use whole-number arithmetic and sums alone, so every JavaScript engine gives the same. */
export function createRandom(seed) {
  // Chris Doty-Humphrey's small fast chaotic generator, sfc32.
  let [a, b, c, counter] = [0, seed | 0, Math.floor(seed / 2 ** 32), 1];
  function word() {
    const result = (a + b + counter++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + result) | 0;
    return result >>> 0;
  }
  /** Twelve uniform numbers sum to a bell with a variance of 1. */
  function normal() {
    let sum = -6;
    for (let i = 0; i < 12; i++) sum += word() / 2 ** 32;
    return sum;
  }
  // Neighbouring seeds begin alike.
  normal();
  return { word, normal };
}
