// What the model predicts each number from. It follows the stack, because what an instruction will take says most about it.
import { before, guess, hits, remember } from './history';
import { countLocals, latestLocal, Local } from './locals';
import { mix, setContexts } from './nibbles';
import { MOST_WORDS, wordAt } from './words';

@unmanaged
class Value {
  word: i32;
  /** A hash of the instruction that made it, before any local held it. */
  origin: i32;
  /** The local that it was read from. Otherwise address 0, which is spare. */
  local: Local;
  /** What the local had been used for until then. */
  use: i32;
}

const VALUE_BYTES = 16;
const MOST_VALUES = 16384;
/** Two values that stay empty lie at the bottom. */
const FLOOR = memory.data(VALUE_BYTES * MOST_VALUES, 4) + VALUE_BYTES;
/** By word, its last operand. */
const OPERANDS = memory.data(4 * MOST_WORDS, 4);

let top = FLOOR;
let lastRank = 0;

// @inline
function valueAt(depth: i32): Value {
  return changetype<Value>(top - VALUE_BYTES * depth);
}

export function expectFunction(): void {
  top = FLOOR;
  setContexts(0, 0, 0, 0, 0, 0, 0);
}

export function expectWord(): void {
  const value = valueAt(0);
  const last = before(1).word;
  const lastTwo = mix(last, before(2).word);
  setContexts(
    valueAt(1).word,
    mix(lastTwo, before(3).word),
    mix(last, value.use),
    mix(guess().word, hits & 3),
    value.origin,
    mix(last, value.word),
    mix(value.origin, valueAt(1).origin),
  );
}

export function expectLocal(word: i32, type: i32): void {
  const first = latestLocal(type, 0);
  const last = mix(word, before(1).word);
  setContexts(
    mix(mix(last, before(2).word), before(3).word),
    guess().word == word ? guess().operand : -1,
    mix(word, lastRank),
    mix(mix(word, first.lastWord), latestLocal(type, 1).lastWord),
    mix(last, first.origin),
    min(countLocals(type), 12),
    mix(word, first.use),
  );
}

/** `known` is the bytes of it that have been read. */
export function expectOperand(word: i32, place: i32, known: i32): void {
  const own = mix(mix(word, place), known);
  // A store's offset goes with its address, which lies under the value.
  const value = valueAt(i32(wordAt(word).pops > 1));
  setContexts(
    own,
    mix(own, value.origin),
    mix(own, value.use),
    mix(place, guess().word == word ? (guess().operand >>> (8 * place)) & 0xff : -1),
    mix(own, load<i32>(word << 2, OPERANDS)),
    mix(own, before(1).word),
    mix(mix(own, before(1).hash), before(2).hash),
  );
}

/** Takes in an instruction. With a local, `operand` is its rank. */
export function follow(word: i32, operand: i32, local: Local | null): void {
  const pops = wordAt(word).pops as i32;
  let origin = mix(word, operand);
  if (local) {
    if (pops) {
      local.origin = valueAt(0).origin;
      local.use = 0;
    }
    local.lastWord = word;
    origin = local.origin;
    lastRank = operand;
  }
  store<i32>(word << 2, operand, OPERANDS);
  remember(word, operand);
  top = max(top - VALUE_BYTES * pops, FLOOR);
  const result = valueAt(-1);
  if (pops && !local) result.local.use = origin;
  if (!wordAt(word).pushes) return;
  top += VALUE_BYTES;
  result.word = word + 1;
  result.origin = origin;
  result.local = changetype<Local>(local);
  result.use = local ? local.use : 0;
}
