// Sorts a sheet's facets so that each run of 4, 16, 64… of them lies close together at rest. A tree of boxes over them then needs no pointers.
import { componentOf } from '../math/rotation';
import { add, greater, lesser, splat, sub, withoutW, xOf, yOf, zOf } from '../math/vector';
import { Sheet } from '../state/sheet';

function middleOf(sheet: Sheet, facet: i32): v128 {
  const cell = sheet.cellAt(facet);
  const a = withoutW(sheet.restOf(cell.a));
  const b = withoutW(sheet.restOf(cell.b));
  const c = withoutW(sheet.restOf(cell.c));
  return add(lesser(lesser(a, b), c), greater(greater(a, b), c));
}

export function orderFacets(sheet: Sheet, begin: i32, end: i32): void {
  if (end - begin <= 4) return;
  const split = begin + (1 << (31 - clz(end - begin - 1)));
  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let facet = begin; facet < end; facet++) {
    low = lesser(low, middleOf(sheet, facet));
    high = greater(high, middleOf(sheet, facet));
  }
  const size = sub(high, low);
  selectAlong(sheet, begin, end - 1, split, xOf(size) >= max(yOf(size), zOf(size)) ? 0 : yOf(size) >= zOf(size) ? 1 : 2);
  orderFacets(sheet, begin, split);
  orderFacets(sheet, split, end);
}

/** Hoare's selection: none before `split` is then further along the axis than any after it. */
function selectAlong(sheet: Sheet, first: i32, last: i32, split: i32, axis: i32): void {
  while (first < last) {
    const pivot = componentOf(middleOf(sheet, (first + last) >> 1), axis);
    let i = first;
    let j = last;
    while (i <= j) {
      while (componentOf(middleOf(sheet, i), axis) < pivot) i++;
      while (componentOf(middleOf(sheet, j), axis) > pivot) j--;
      if (i > j) break;
      const cell = v128.load(changetype<usize>(sheet.cellAt(i)));
      v128.store(changetype<usize>(sheet.cellAt(i++)), v128.load(changetype<usize>(sheet.cellAt(j))));
      v128.store(changetype<usize>(sheet.cellAt(j--)), cell);
    }
    if (split > j && split < i) return;
    if (split <= j) last = j;
    else first = i;
  }
}
