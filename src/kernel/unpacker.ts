// A module of its own, which reads the kernel from the text that .config/pack-kernel.mjs writes.
// In JavaScript this would run before the JIT could help, and take a third of the time to start.

/** The digits are the characters from '(' to '~'. */
const ZERO = 40;
const RADIX = 87;

/**
 * The dictionary is at `words`, as bytes. The text runs from `code` to `end`, and its locals start at `local`. Digits
 * from `firstPage` on start a pair. It writes from `end` on, and lists the addresses of the words from 0 on.
 */
export function unpack(words: usize, code: usize, local: usize, end: usize, firstPage: usize): void {
  for (let entry: usize = 0; words < code; entry += 4) {
    store<usize>(entry, words);
    words += max<usize>(load<u8>(words), 1) + 1;
  }
  for (let to = end, last = local; code < last;) {
    let word = (load<u8>(code++) as usize) - ZERO;
    if (word >= firstPage) word = firstPage + (word - firstPage) * RADIX + load<u8>(code++) - ZERO;
    let from = load<usize>(word << 2);
    let length = load<u8>(from) as i32;
    store<u8>(to++, load<u8>(++from));
    if (length == 0) store<u8>(to++, load<u8>(local++) - ZERO);
    for (; length > 1; length--) store<u8>(to++, load<u8>(++from));
  }
}
