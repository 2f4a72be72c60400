// The order of pairs decides the last bits of a tick, but the shape of the tree depends on all that ever came and went. So what a search of the
// tree finds is listed, and added in the order of its ids.
import { table, TableId } from '../memory/tables';

/** Visits one of the pairs. */
type Adder = (first: i32, second: i32) => void;

export function listFound(first: i32, second: i32): void {
  const found = table(TableId.Found);
  found.reserve(found.count + 1);
  store<u64>(found.base + 8 * found.count++, ((first as u64) << 32) | (second as u32));
}

/** Empties the list. */
// @inline
export function addFound(addOne: Adder): void {
  if (table(TableId.Found).count > 0) addInOrder(addOne);
}

function addInOrder(addOne: Adder): void {
  const found = table(TableId.Found);
  sortKeys(found.base, found.count);
  // Adding may move the table.
  for (let i = 0; i < found.count; i++) addOne(load<i32>(found.base + 8 * i, 4), load<i32>(found.base + 8 * i));
  found.count = 0;
}

/** Shell's sort, with Knuth's gaps. */
function sortKeys(keys: usize, count: i32): void {
  let gap = 1;
  while (3 * gap + 1 < count) gap = 3 * gap + 1;
  for (; gap > 0; gap /= 3) {
    for (let i = gap; i < count; i++) {
      const key = load<u64>(keys + 8 * i);
      let j = i;
      for (; j >= gap && load<u64>(keys + 8 * (j - gap)) > key; j -= gap) store<u64>(keys + 8 * j, load<u64>(keys + 8 * (j - gap)));
      store<u64>(keys + 8 * j, key);
    }
  }
}
