// Reads the numbers that the kernel is spelt in, through the model.
import { openText, readPlain } from './digits';
import { beginNibbles, codeNibble, mix, rangesEnd, setContexts, setWordContexts, UNKNOWN } from './nibbles';
import { Role } from './roles';

const SHORT = 10;

/**
 * Starts on a text, and keeps what was learnt. The text is coded if `ranges` is 0. The packer gives plain text instead, and
 * the model lists at `ranges` how each nibble is to be coded. So there is one model, and both sides agree to the bit.
 */
export function begin(text: usize, ranges: usize): void {
  openText(text);
  beginNibbles(ranges);
}

/** A byte is two nibbles. Otherwise a first nibble from 10 to 13 is followed by one more, 14 by two, and 15 by three. */
export function readNumber(role: Role): i32 {
  const known = rangesEnd() ? readPlain() : UNKNOWN;
  const isByte = role == Role.Byte || role == Role.Data;
  const far = known - SHORT;
  const first = codeNibble(role, 0, isByte ? known >> 4 : far < 0 ? known : SHORT + min(far >> 4, 4) + i32(far >= 64 + 256));
  if (!isByte && first < SHORT) return first;
  const base = isByte ? first << 4 : SHORT + (min(first - SHORT, 4) << 4);
  let rest = 0;
  for (let left = isByte ? 1 : max(first - 12, 1); left > 0; left--) {
    const nibble = known == UNKNOWN ? UNKNOWN : ((known - base) >> (4 * left - 4)) & 15;
    rest = (rest << 4) | codeNibble(role, (rest << 6) + (left << 4) + first, nibble);
  }
  return base + rest;
}

/** What is not code is predicted from the bytes before it. */
export function readBytes(to: usize, end: usize): void {
  for (let last = 0; to < end; to++) {
    setContexts(0, last & 0xff, last & 0xffff, last << 8);
    setWordContexts(mix(last, 0), 0, 0, 0);
    last = (last << 8) | readNumber(Role.Data);
    store<u8>(to, last);
  }
}
