// What the model predicts each number from. It follows the stack, because what an instruction will take says most about it.
import { before, guess, hits, remember } from './history';
import { countLocals, latestLocal, Local } from './locals';
import { mix, setContexts, setWordContexts } from './nibbles';
import { wordAt } from './words';

@unmanaged
class Value {
  word: i32;
  /** As its word's `result` has it. */
  kind: i32;
  /** A hash of its word, and of the words of what that took. */
  shape: i32;
  /** A hash of the instruction that made it, before any local held it. */
  origin: i32;
  /** The local that it was read from. Otherwise address 0, which is spare. */
  local: Local;
  /** What the local had been used for until then. */
  use: i32;
}

const VALUE_BYTES = 24;
const MOST_VALUES = 16384;
/** Two values that stay empty lie at the bottom. */
const FLOOR = memory.data(VALUE_BYTES * MOST_VALUES, 4) + VALUE_BYTES;

let top = FLOOR;
/** That of the instruction before, or 0. */
let lastLocal: usize = 0;

// @inline
function valueAt(depth: i32): Value {
  return changetype<Value>(top - VALUE_BYTES * depth);
}

// @inline
export function expectFunction(): void {
  top = FLOOR;
  setContexts(0, 0, 0, 0);
  setWordContexts(0, 0, 0, 0);
}

export function expectWord(): void {
  const value = valueAt(0);
  const under = valueAt(1);
  const last = before(1).word;
  const lastTwo = mix(last, before(2).word);
  setContexts(8 * value.kind + under.kind, last, value.origin, mix(guess().word, hits & 3));
  setWordContexts(
    mix(mix(value.use + value.kind, under.use), under.shape),
    mix(lastTwo, before(3).word),
    mix(value.shape, value.local.sequel),
    mix(mix(lastTwo, value.origin), under.origin),
  );
}

export function expectLocal(word: i32, type: i32): void {
  const rank = guess().word == word ? guess().operand : -1;
  setContexts(word, 4 * rank + (hits & 3), min(countLocals(type), 12), mix(mix(word, before(1).word), latestLocal(type).use));
}

/** `known` is the bytes of it that have been read. */
export function expectOperand(word: i32, place: i32, known: i32): void {
  const opcode = wordAt(word).opcode + (place << 8);
  // A store's offset goes with its address, which lies under the value.
  const value = valueAt(i32(wordAt(word).pops > 1));
  const guessed = guess().word == word ? (guess().operand >>> (8 * place)) & 0xff : -1;
  setContexts(mix(mix(word, place), known), mix(opcode, value.origin), mix(opcode, value.use), guessed);
}

/** Notes what only the contexts of words need. It comes before `follow`. */
export function followWord(word: i32, local: Local | null): void {
  if (lastLocal) changetype<Local>(lastLocal).sequel = word;
  lastLocal = changetype<usize>(local);
  const pops = wordAt(word).pops as i32;
  const shape = pops ? mix(word, valueAt(0).word + (pops > 1 ? valueAt(1).word << 10 : 0)) : word;
  const result = changetype<Value>(max(top - VALUE_BYTES * pops, FLOOR) + VALUE_BYTES);
  result.word = word;
  result.kind = wordAt(word).result;
  result.shape = shape;
}

/** Takes in an instruction. With a local, `operand` is its rank. */
export function follow(word: i32, operand: i32, local: Local | null): void {
  const pops = wordAt(word).pops as i32;
  const value = valueAt(0);
  let origin = mix(word, operand);
  if (local) {
    if (pops) {
      local.origin = value.origin;
      local.use = local.sequel = 0;
    }
    origin = local.origin;
  }
  remember(word, operand);
  top = max(top - VALUE_BYTES * pops, FLOOR);
  const result = valueAt(-1);
  if (pops && !local) result.local.use = origin;
  if (!wordAt(word).result) return;
  top += VALUE_BYTES;
  result.origin = origin;
  result.local = changetype<Local>(local);
  result.use = local ? local.use : 0;
}
