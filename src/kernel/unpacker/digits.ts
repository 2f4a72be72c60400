// The text. Its digits are the characters from '#' to '~', without the backslash.

const ZERO = 35;
const BACKSLASH = 92;
const RADIX = 91;
/** A number from here on takes two digits. */
const FIRST_PAIR = 82;

/** Operands are kept apart, so that gzip can match code which differs only in those. Coded text takes their place. */
export const enum Stream {
  Words,
  Operands,
}

const CURSORS = memory.data(8, 4);

// @inline
export function openText(words: usize, operands: usize): void {
  store<usize>(CURSORS, words);
  store<usize>(CURSORS, operands, 4);
}

// @inline
export function readDigit(stream: Stream): i32 {
  const at = load<usize>(stream << 2, CURSORS);
  store<usize>(stream << 2, at + 1, CURSORS);
  const code = load<u8>(at) as i32;
  return code - ZERO - i32(code > BACKSLASH);
}

// @inline
export function readPlain(stream: Stream): i32 {
  const first = readDigit(stream);
  return first < FIRST_PAIR ? first : FIRST_PAIR + (first - FIRST_PAIR) * RADIX + readDigit(stream);
}
