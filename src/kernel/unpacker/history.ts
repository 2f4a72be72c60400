// The instructions so far, and a guess at the next: the one that came after the last run like the present one.
import { mix } from './nibbles';

const MOST_INSTRUCTIONS = 1 << 19;
const RUN_BITS = 15;

@unmanaged
export class Past {
  word: i32;
  /** The rank of its local, or its bytes folded into four. */
  operand: i32;

  @inline
  get hash(): i32 {
    return mix(this.word, this.operand);
  }
}

const PAST_BYTES = 8;
const HISTORY = memory.data(PAST_BYTES * MOST_INSTRUCTIONS, 8);
/** By the hash of a run, what came after it. */
const SEQUELS = memory.data(4 << RUN_BITS, 4);

let next = HISTORY + 4 * PAST_BYTES;
let guessed = HISTORY;
/** A hash of the last instruction, and the word before it. */
let run = 0;
/** A bit for each of the last guesses: whether it was right. */
export let hits = 0;

// @inline
export function before(steps: i32): Past {
  return changetype<Past>(next - steps * PAST_BYTES);
}

// @inline
export function guess(): Past {
  return changetype<Past>(guessed);
}

// @inline
export function remember(word: i32, operand: i32): void {
  const past = before(0);
  const expected = guess();
  const isSameWord = expected.word == word;
  hits = (hits << 1) | (i32(isSameWord) & i32(expected.operand == operand));
  past.word = word;
  past.operand = operand;
  const hash = mix(word, operand);
  const entry = (((hash + run) * 0x2c1b3c6d) >>> (32 - RUN_BITS)) << 2;
  run = rotl(hash, 13) + before(1).word * 0x61c88647;
  next += PAST_BYTES;
  const sequel = load<usize>(entry, SEQUELS);
  store<usize>(entry, next, SEQUELS);
  guessed += PAST_BYTES;
  if (isSameWord || !sequel) return;
  guessed = sequel;
  hits = 0;
}
