// Reads a function: the number of its parameters, and then each instruction as a word and an operand.
import { expectFunction, expectLocal, expectOperand, expectWord, follow } from './contexts';
import { beginLocals, declaration, Local, takeLocal } from './locals';
import { Mode, mode, readNumber, Role } from './numbers';
import { Operand, Word, wordAt } from './words';

/** The code waits here until all its locals are declared. */
const CODE = memory.data(1 << 18, 16);
/** A size in three bytes, and a number of locals in three more. */
const HEADER_BYTES = 6;

/** Returns where it ended. */
export function readFunction(to: usize): usize {
  const isModelled = mode != Mode.Plain;
  expectFunction();
  beginLocals(to + HEADER_BYTES, readNumber(Role.Parameters));
  let end = CODE;
  for (;;) {
    if (isModelled) expectWord();
    const id = readNumber(Role.Word);
    const word = wordAt(id);
    const kind = word.operand as i32;
    if (kind == Operand.Stop) break;
    const spelling = changetype<usize>(word) + offsetof<Word>();
    for (let i: usize = 0; i < word.length; i += 16) v128.store(end + i, v128.load(spelling + i));
    end += word.length;

    let local: Local | null = null;
    let operand = 0;
    if (kind >= Operand.Local) {
      if (isModelled) expectLocal(id, kind);
      operand = readNumber(Role.Local);
      local = takeLocal(kind, operand);
      end = writeInteger(end, local.index);
    } else if (kind >= Operand.Small) {
      if (isModelled) expectOperand(id, 0, 0);
      operand = readNumber(Role.Small);
      end = writeInteger(end, operand << (kind - Operand.Small));
    } else {
      for (let i = 0; i < kind; i++) {
        if (isModelled) expectOperand(id, i, operand);
        const byte = readNumber(Role.Byte);
        store<u8>(end++, byte);
        operand ^= byte << (8 * i);
        if (kind == Operand.Integer && byte < 128) break;
      }
    }
    if (isModelled) follow(id, operand, local);
  }
  memory.copy(declaration, CODE, end - CODE);
  end += declaration - CODE;
  writePadded(to, end - to - 3);
  writePadded(to + 3, (declaration - to - HEADER_BYTES) >> 1);
  return end;
}

/** As a signed integer, which reads the same as an unsigned one. */
// @inline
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
