// Reads a function: the number of its parameters, and then each instruction as a word and an operand.
import { expectFunction, expectLocal, expectOperand, expectWord, follow, followWord } from './contexts';
import { beginLocals, declaration, Local, takeLocal } from './locals';
import { readNumber } from './numbers';
import { Role } from './roles';
import { Operand, Word, wordAt } from './words';

/** The code waits here until all its locals are declared. */
const CODE = memory.data(1 << 18, 16);
/** A size in three bytes, and a number of locals in three more. */
const HEADER_BYTES = 6;

/** Returns where it ended. */
export function readFunction(to: usize): usize {
  expectFunction();
  beginLocals(to + HEADER_BYTES, readNumber(Role.Parameters));
  let end = CODE;
  for (;;) {
    expectWord();
    const id = readNumber(Role.Word);
    if (wordAt(id).operand == Operand.Stop) break;
    end = readInstruction(id, end);
  }
  memory.copy(declaration, CODE, end - CODE);
  end += declaration - CODE;
  writePadded(to, end - to - 3);
  writePadded(to + 3, (declaration - to - HEADER_BYTES) >> 1);
  return end;
}

function readInstruction(id: i32, to: usize): usize {
  const word = wordAt(id);
  const kind = word.operand as i32;
  const spelling = changetype<usize>(word) + offsetof<Word>();
  v128.store(to, v128.load(spelling));
  if (word.length > 16) memory.copy(to, spelling, word.length);
  to += word.length;

  let local: Local | null = null;
  let operand = 0;
  if (kind >= Operand.Local) {
    expectLocal(id, kind);
    operand = readNumber(Role.Local);
    local = takeLocal(kind, operand);
    to = writeInteger(to, local.index);
  } else if (kind >= Operand.Small) {
    expectOperand(id, 0, 0);
    operand = readNumber(Role.Small);
    to = writeInteger(to, operand << (kind - Operand.Small));
  } else {
    for (let i = 0; i < kind; i++) {
      expectOperand(id, i, operand);
      const byte = readNumber(Role.Byte);
      store<u8>(to++, byte);
      operand ^= byte << (8 * i);
      if (kind == Operand.Integer && byte < 128) break;
    }
  }
  followWord(id, local);
  follow(id, operand, local);
  return to;
}

/** As a signed integer, which reads the same as an unsigned one. */
function writeInteger(to: usize, value: i32): usize {
  for (; value > 63; value >>= 7) store<u8>(to++, value | 128);
  store<u8>(to, value);
  return to + 1;
}

function writePadded(to: usize, value: usize): void {
  store<u8>(to, value | 128);
  store<u8>(to, (value >> 7) | 128, 1);
  store<u8>(to, value >> 14, 2);
}
