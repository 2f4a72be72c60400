// The dictionary. A word is the part of an instruction that is spelt the same each time.
import { clearModel } from './nibbles';
import { readBytes } from './numbers';

/** Below `Integer`, an operand is that many bytes. */
export const enum Operand {
  Integer = 17,
  /** There is no instruction: the function ends. */
  Stop,
  /** From here on it is a small number, shifted left by the distance from here. */
  Small,
  /** From here on it is a local, and the operand is its type. */
  Local = 0x7b,
}

/** Its bytes follow it. */
@unmanaged
export class Word {
  operand: u8;
  pops: u8;
  /** The kind of value that it leaves on the stack, or 0. */
  result: u8;
  length: u8;

  @inline
  get opcode(): i32 {
    return load<u8>(changetype<usize>(this), offsetof<Word>());
  }
}

const MOST_WORDS = 1024;
const WORDS = memory.data(4 * MOST_WORDS, 4);

/** Reads the dictionary to where it stays. It comes first of all, so the model starts here. */
export function readWords(to: usize, end: usize): void {
  clearModel();
  readBytes(to, end);
  for (let entry = WORDS; to < end; entry += 4) {
    store<usize>(entry, to);
    to += offsetof<Word>() + changetype<Word>(to).length;
  }
}

// @inline
export function wordAt(rank: i32): Word {
  return load<Word>(rank << 2, WORDS);
}
