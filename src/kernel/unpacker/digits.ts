// The text. Its digits are the characters from '#' to '~', without the backslash.

const ZERO = 35;
const BACKSLASH = 92;
const RADIX = 91;
/** A number from here on takes two digits. */
const FIRST_PAIR = 82;

let cursor: usize = 0;

// @inline
export function openText(text: usize): void {
  cursor = text;
}

// @inline
export function readDigit(): i32 {
  const code = load<u8>(cursor++) as i32;
  return code - ZERO - i32(code > BACKSLASH);
}

// @inline
export function readPlain(): i32 {
  const first = readDigit();
  return first < FIRST_PAIR ? first : FIRST_PAIR + (first - FIRST_PAIR) * RADIX + readDigit();
}
