// The cooked data of all deformables lies end to end in one table, each block after a header. A new block goes last, and the table is compacted when
// half of it is unused.
import { NONE, table, TableId } from '../../memory/tables';
import { COOKED_UNIT, Deformable, deformableAt } from '../../state/deformable';
import { roots } from '../../state/roots';

@unmanaged
class Header {
  /** NONE once the block is out of use. */
  deformable: i32;
  bytes: usize;
}

// @inline
function headerAt(start: usize): Header {
  return changetype<Header>(table(TableId.Cooked).base + start);
}

/** Gives an empty block to a deformable that has no cooked data. What has been dropped can still be read until `compactCooked`. */
export function startCooked(id: i32): void {
  const storage = table(TableId.Cooked);
  storage.reserve(storage.count + 1);
  const start = (deformableAt(id).start = COOKED_UNIT * storage.count++);
  headerAt(start).deformable = id;
  headerAt(start).bytes = COOKED_UNIT;
}

/** Makes room for more bytes. Returns whether the table had to grow, which overwrites the scratch stack. */
export function reserveCooked(bytes: usize): bool {
  const storage = table(TableId.Cooked);
  const capacity = storage.capacity;
  storage.reserve(storage.count + unitsOf(bytes));
  return storage.capacity > capacity;
}

/** Adds zeroed bytes to a deformable's cooked data, which must be the last block. Returns their offset in that data. */
export function extendCooked(deformable: Deformable, bytes: usize): usize {
  const storage = table(TableId.Cooked);
  const begin = headerAt(deformable.start).bytes - COOKED_UNIT;
  reserveCooked(bytes);
  memory.fill(deformable.cooked + begin, 0, COOKED_UNIT * unitsOf(bytes));
  storage.count += unitsOf(bytes);
  headerAt(deformable.start).bytes += COOKED_UNIT * unitsOf(bytes);
  return begin;
}

// @inline
function unitsOf(bytes: usize): i32 {
  return ((bytes + COOKED_UNIT - 1) / COOKED_UNIT) as i32;
}

export function dropCooked(deformable: Deformable): void {
  headerAt(deformable.start).deformable = NONE;
  roots().unusedCooked += headerAt(deformable.start).bytes;
}

export function compactCooked(): void {
  const storage = table(TableId.Cooked);
  if (roots().unusedCooked * 2 <= COOKED_UNIT * storage.count) return;
  let kept: usize = 0;
  for (let start: usize = 0; start < COOKED_UNIT * storage.count;) {
    const id = headerAt(start).deformable;
    const bytes = headerAt(start).bytes;
    if (id != NONE) {
      memory.copy(storage.base + kept, storage.base + start, bytes);
      deformableAt(id).start = kept;
      kept += bytes;
    }
    start += bytes;
  }
  storage.count = (kept / COOKED_UNIT) as i32;
  roots().unusedCooked = 0;
}
