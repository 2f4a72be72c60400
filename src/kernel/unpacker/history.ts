// The instructions so far, and a guess at the next: the one that came after the last run like the present one.
import { mix } from './nibbles';

const MOST_INSTRUCTIONS = 1 << 19;
const RUN_BITS = 16;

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
  const isSameWord = guess().word == word;
  hits = (hits << 1) | i32(isSameWord && guess().operand == operand);
  before(0).word = word;
  before(0).operand = operand;
  next += PAST_BYTES;
  guessed += PAST_BYTES;
  const run = mix(mix(before(1).hash, before(2).hash), before(3).word);
  const entry = (run >>> (32 - RUN_BITS)) << 2;
  const sequel = load<usize>(entry, SEQUELS);
  store<usize>(entry, next, SEQUELS);
  if (isSameWord || !sequel) return;
  guessed = sequel;
  hits = 0;
}
