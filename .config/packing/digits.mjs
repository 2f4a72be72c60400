// Writes numbers as text. The constants are those of digits.ts and nibbles.ts in src/kernel/unpacker/.

const [ZERO, BACKSLASH, RADIX, FIRST_PAIR] = [35, 92, 91, 82];
const [CODED_RADIX, SHARES, LEAST_STATE] = [64, 1 << 15, 1 << 24];

const textOf = (digits) => Buffer.from(digits.map((digit) => ZERO + digit + Number(ZERO + digit >= BACKSLASH))).toString('latin1');

export function plainText(numbers) {
  const digits = [];
  for (const number of numbers) {
    const far = number - FIRST_PAIR;
    if (far >= (RADIX - FIRST_PAIR) * RADIX) throw new Error('The kernel has too many different instructions to pack, or a function too many locals.');
    if (far < 0) digits.push(number);
    else digits.push(FIRST_PAIR + Math.floor(far / RADIX), far % RADIX);
  }
  return textOf(digits);
}

/** rANS (Duda 2013), which codes backwards. `ranges` has the start and the share of each nibble. */
export function codedText(ranges) {
  const digits = [];
  let state = LEAST_STATE;
  const shed = (limit) => {
    for (; state >= limit; state = Math.floor(state / CODED_RADIX)) digits.push(state % CODED_RADIX);
  };
  for (let at = ranges.length - 2; at >= 0; at -= 2) {
    const [start, share] = [ranges[at], ranges[at + 1]];
    shed((LEAST_STATE / SHARES) * CODED_RADIX * share);
    state = Math.floor(state / share) * SHARES + (state % share) + start;
  }
  shed(1);
  return textOf(digits.reverse());
}
