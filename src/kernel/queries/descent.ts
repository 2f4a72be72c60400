// Walks a tree of boxes along a line, nearer branch first, by the slab test (Kay and Kajiya, 1986).
import { Branch } from '../broadphase/tree';
import { add, div, greater, lesser, mul, splat, sub, xOf } from '../math/vector';
import { itemAt, NONE } from '../state/memory';
import { query } from '../state/query';

export type Visitor = (leaf: i32) => void;

/** The two corners of the box that is cast, and the inverse of its direction. */
const LINE = memory.data(48, 16);
/** Room for what f32 loses of a distance. */
const ROUNDING: f32 = 1.000002;

export function aimAt(origin: v128, direction: v128, extent: v128): void {
  const half = add(mul(extent, splat(ROUNDING)), mul(f32x4.abs(origin), splat(4e-7)));
  v128.store(LINE, add(origin, half));
  v128.store(LINE, sub(origin, half), 16);
  v128.store(LINE, greater(lesser(div(splat(1), direction), splat(1e30)), splat(-1e30)), 32);
}

/** The distance at which the line enters a box, or Infinity if it does not within `reach`. */
// @inline
export function entryInto(low: v128, high: v128, reach: f32): f32 {
  const first = mul(sub(low, v128.load(LINE)), v128.load(LINE, 32));
  const second = mul(sub(high, v128.load(LINE, 16)), v128.load(LINE, 32));
  const near = lesser(first, second);
  const far = greater(first, second);
  const entry = greater(greater(near, f32x4.shuffle(near, near, 1, 1, 1, 1)), greater(f32x4.shuffle(near, near, 2, 2, 2, 2), splat(0)));
  const exit = lesser(lesser(far, f32x4.shuffle(far, far, 1, 1, 1, 1)), lesser(f32x4.shuffle(far, far, 2, 2, 2, 2), splat(reach)));
  return xOf(v128.bitselect(entry, splat(Infinity), f32x4.le(entry, mul(exit, splat(ROUNDING)))));
}

/** `stack` has room for 8 bytes for each leaf. */
export function descend(branches: usize, root: i32, stack: usize, visit: Visitor): void {
  let top = stack;
  let reach = query().reach as f32;
  for (let id = root; id != NONE;) {
    const branch = itemAt<Branch>(branches, id);
    if (branch.left == NONE) {
      visit(branch.right);
      reach = query().reach as f32;
    } else {
      const left = itemAt<Branch>(branches, branch.left);
      const right = itemAt<Branch>(branches, branch.right);
      const toLeft = entryInto(left.low, left.high, reach);
      const toRight = entryInto(right.low, right.high, reach);
      const isLeftFirst = toLeft <= toRight;
      const further = select<f32>(toRight, toLeft, isLeftFirst);
      id = select<i32>(branch.left, branch.right, isLeftFirst);
      store<i32>(top, select<i32>(branch.right, branch.left, isLeftFirst));
      store<f32>(top, further, 4);
      top += usize(further < Infinity) << 3;
      if (select<f32>(toLeft, toRight, isLeftFirst) < Infinity) continue;
    }
    do {
      if (top == stack) return;
      top -= 8;
    } while (load<f32>(top, 4) > reach * ROUNDING);
    id = load<i32>(top);
  }
}
