// A function's locals are numbered as they first appear, and named by how lately one of that type was used
// (move-to-front: Bentley, Sleator, Tarjan and Wei 1986). So code that differs only in its locals repeats.
import { readNumber } from './numbers';
import { Role } from './roles';

/** The ranks that come before those of the list. The index of a parameter follows its rank. */
const NEW = 0;
const FIRST_KNOWN = 2;

/** All but the index is for the model. */
@unmanaged
export class Local {
  index: i32;
  /** A hash of the instruction that made its value. */
  origin: i32;
  /** A hash of the instruction that last took that value. */
  use: i32;
  /** The word that came after the last one that named it. */
  sequel: i32;
}

const MOST_LOCALS = 1024;
const LOCALS = memory.data(16 * MOST_LOCALS, 4);
/** For each type, the number of its locals and then their records, with the latest last. */
const LIST_BYTES = 4 * MOST_LOCALS;
const LISTS = memory.data(8 * LIST_BYTES, 4);

let nextIndex = 0;
/** Where the next local is declared. */
export let declaration: usize = 0;

// @inline
export function beginLocals(to: usize, parameters: i32): void {
  for (let type = 0; type < 8; type++) store<i32>(listOf(type), 0);
  declaration = to;
  nextIndex = parameters;
}

// @inline
function listOf(type: i32): usize {
  return LISTS + (type & 7) * LIST_BYTES;
}

// @inline
export function countLocals(type: i32): i32 {
  return load<i32>(listOf(type));
}

/** Of an empty list it is spare memory near address 0. */
// @inline
export function latestLocal(type: i32): Local {
  return load<Local>(listOf(type) + 4 * countLocals(type));
}

export function takeLocal(type: i32, rank: i32): Local {
  const list = listOf(type);
  let top = list + 4 * countLocals(type);
  let local: Local;
  if (rank < FIRST_KNOWN) {
    const index = rank == NEW ? nextIndex++ : readNumber(Role.Local);
    if (rank == NEW) {
      store<u16>(declaration, 1 | (type << 8));
      declaration += 2;
    }
    local = changetype<Local>(LOCALS + 16 * index);
    local.index = local.origin = index;
    local.use = local.sequel = 0;
    store<i32>(list, countLocals(type) + 1);
    top += 4;
  } else {
    let at = top - 4 * (rank - FIRST_KNOWN);
    local = load<Local>(at);
    for (; at < top; at += 4) store<i32>(at, load<i32>(at, 4));
  }
  store<Local>(top, local);
  return local;
}
