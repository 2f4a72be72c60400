// Sorts a deformable's triangles so that each run of 4, 16, 64… of them lies close together at rest. A tree of boxes over them then needs no pointers.
import { componentOf } from '../../math/rotation';
import { add, greater, lesser, splat, sub, withoutW, xOf, yOf, zOf } from '../../math/vector';
import { resetScratch, take } from '../../memory/scratch';
import { itemAt, NONE } from '../../memory/tables';
import { Cell } from '../../state/cooked';
import { Deformable } from '../../state/deformable';
import { extendCooked } from './storage';

function middleOf(deformable: Deformable, triangle: i32): v128 {
  const cell = deformable.cellAt(triangle);
  const a = withoutW(deformable.restOf(cell.a));
  const b = withoutW(deformable.restOf(cell.b));
  const c = withoutW(deformable.restOf(cell.c));
  return add(lesser(lesser(a, b), c), greater(greater(a, b), c));
}

/**
 * The bridge lays out all of a surface's triangles, with a `d` of 1 in those that are cut. Their places at rest never change, so they are sorted once,
 * and `former`, which is the deformable as it was last cooked, has that order unless its `orderAt` is 0. Those that are whole are then kept, and the
 * tetrahedra follow them.
 */
export function arrangeTriangles(deformable: Deformable, former: Deformable, count: i32, tets: i32): void {
  deformable.orderAt = extendCooked(deformable, 4 * count);
  const order = deformable.cooked + deformable.orderAt;
  resetScratch();
  const cells = take(16 * count);
  memory.copy(cells, changetype<usize>(deformable.cellAt(0)), 16 * count);
  if (former.orderAt != 0) memory.copy(order, former.cooked + former.orderAt, 4 * count);
  else {
    for (let triangle = 0; triangle < count; triangle++) deformable.cellAt(triangle).d = triangle;
    orderTriangles(deformable, 0, count);
    for (let triangle = 0; triangle < count; triangle++) store<i32>(order + 4 * triangle, deformable.cellAt(triangle).d);
  }
  deformable.triangles = 0;
  for (let place = 0; place < count; place++) {
    const cell = itemAt<Cell>(cells, load<i32>(order + 4 * place));
    if (isWhole(deformable, cell)) v128.store(changetype<usize>(deformable.cellAt(deformable.triangles++)), v128.load(changetype<usize>(cell)));
  }
  memory.copy(changetype<usize>(deformable.cellAt(deformable.triangles)), changetype<usize>(deformable.cellAt(count)), 16 * tets);
}

// @inline
function isWhole(deformable: Deformable, cell: Cell): bool {
  if (cell.d != 0 || cell.a == cell.b || cell.b == cell.c || cell.c == cell.a) return false;
  return deformable.nodeOf(cell.a) != NONE && deformable.nodeOf(cell.b) != NONE && deformable.nodeOf(cell.c) != NONE;
}

function orderTriangles(deformable: Deformable, begin: i32, end: i32): void {
  if (end - begin <= 4) return;
  const split = begin + (1 << (31 - clz(end - begin - 1)));
  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let triangle = begin; triangle < end; triangle++) {
    low = lesser(low, middleOf(deformable, triangle));
    high = greater(high, middleOf(deformable, triangle));
  }
  const size = sub(high, low);
  selectAlong(deformable, begin, end - 1, split, xOf(size) >= max(yOf(size), zOf(size)) ? 0 : yOf(size) >= zOf(size) ? 1 : 2);
  orderTriangles(deformable, begin, split);
  orderTriangles(deformable, split, end);
}

/** Hoare's quickselect: afterwards, no triangle before `split` is further along the axis than any after it. */
function selectAlong(deformable: Deformable, first: i32, last: i32, split: i32, axis: i32): void {
  while (first < last) {
    const pivot = componentOf(middleOf(deformable, (first + last) >> 1), axis);
    let i = first;
    let j = last;
    while (i <= j) {
      while (componentOf(middleOf(deformable, i), axis) < pivot) i++;
      while (componentOf(middleOf(deformable, j), axis) > pivot) j--;
      if (i > j) break;
      const cell = v128.load(changetype<usize>(deformable.cellAt(i)));
      v128.store(changetype<usize>(deformable.cellAt(i++)), v128.load(changetype<usize>(deformable.cellAt(j))));
      v128.store(changetype<usize>(deformable.cellAt(j--)), cell);
    }
    if (split > j && split < i) return;
    if (split <= j) last = j;
    else first = i;
  }
}
