// Descends the tree against itself, to find the leaves that overlap one that has moved. It meets each such pair once,
// and passes over every branch in which nothing has moved. Near the leaves, where no turn of the descent could be predicted,
// it lays a branch out flat and tests a box against four of its leaves at a time.
import { setLaneVector } from '../math/lanes';
import { splat, xOf, yOf, zOf } from '../math/vector';
import { vectorsAt } from '../math/wide';
import { threadLocal } from '../memory/parallel';
import { NONE } from '../memory/tables';
import { Branch, branchAt, rootOfTree } from './tree';

/** Called with two colliders, of which the first has moved. */
type Visitor = (moved: i32, other: i32) => void;

/** The most leaves of a branch that is laid out flat. Each has one bit of a u64. */
export const PACKET = 64;
/** The packet's boxes, four at a time: the least x, y and z, and the greatest. */
const BOXES = memory.data(6 * 4 * PACKET, 16);
/** Lists of Branches: the packet's leaves, the leaves that are tested against it, and the queue of a search. */
const LEAVES = memory.data(4 * PACKET + 4, 4);
const OTHERS = memory.data(4 * PACKET + 4, 4);
const QUEUE = memory.data(8 * PACKET + 8, 4);

/** Visits each pair of overlapping leaves of which one has moved. */
export function searchMoved(visit: Visitor): void {
  if (rootOfTree() != NONE) searchWithin(branchAt(rootOfTree()), visit);
}

export function searchWithin(branch: Branch, visit: Visitor): void {
  // Only the smaller child is recursed into, so the stack stays shallow however unbalanced the tree is.
  while (branch.isMarked && branch.leaves > PACKET) {
    const left = branchAt(branch.left);
    const right = branchAt(branch.right);
    searchBetween(left, right, visit);
    searchWithin(left.leaves < right.leaves ? left : right, visit);
    branch = left.leaves < right.leaves ? right : left;
  }
  if (!branch.isMarked) return;
  const count = listLeaves(branch, branch, threadLocal(LEAVES));
  const moved = layOut(count);
  for (let rest = moved; rest != 0; rest &= rest - 1) {
    // Of two that have moved, the earlier finds the later.
    const leaf = load<Branch>(threadLocal(LEAVES) + 4 * (ctz(rest) as i32));
    visitPacket(leaf, count, ~moved | (rest & (rest - 1)), visit);
  }
}

export function searchBetween(a: Branch, b: Branch, visit: Visitor): void {
  while ((a.isMarked || b.isMarked) && a.overlaps(b.low, b.high)) {
    const larger = a.leaves >= b.leaves ? a : b;
    b = a.leaves >= b.leaves ? b : a;
    if (larger.leaves <= PACKET) {
      const others = listLeaves(b, larger, threadLocal(OTHERS));
      const count = others == 0 ? 0 : listLeaves(larger, b, threadLocal(LEAVES));
      const moved = layOut(count);
      for (let i = 0; i < others && count > 0; i++) {
        const leaf = load<Branch>(threadLocal(OTHERS) + 4 * i);
        if (leaf.isMarked || moved != 0) visitPacket(leaf, count, leaf.isMarked ? u64.MAX_VALUE : moved, visit);
      }
      return;
    }
    const left = branchAt(larger.left);
    const right = branchAt(larger.right);
    searchBetween(left.leaves < right.leaves ? left : right, b, visit);
    a = left.leaves < right.leaves ? right : left;
  }
}

/** Lists the leaves below `top` that could pair with one below `other`. Returns their number. It stores first and then keeps or not, with no branch. */
function listLeaves(top: Branch, other: Branch, list: usize): i32 {
  let count = 0;
  const low = other.low;
  const high = other.high;
  const isMarked = i32(other.isMarked);
  const queue = threadLocal(QUEUE);
  store<Branch>(queue, top);
  // Breadth first, so that one step need not wait for the last.
  for (let first = 0, end = 1; first < end; first++) {
    const branch = load<Branch>(queue + 4 * first);
    const isMet = i32(branch.overlaps(low, high)) & (isMarked | i32(branch.isMarked));
    const isLeaf = i32(branch.left == NONE);
    store<Branch>(list + 4 * count, branch);
    count += isMet & isLeaf;
    store<Branch>(queue + 4 * end, branchAt(branch.left));
    store<Branch>(queue + 4 * end, branchAt(select<i32>(NONE, branch.right, isLeaf)), 4);
    end += 2 * (isMet & ~isLeaf);
  }
  return count;
}

/** Writes the boxes of the listed leaves. Returns a bit for each that has moved. */
function layOut(count: i32): u64 {
  let moved: u64 = 0;
  for (let i = 0; i < count; i++) {
    const leaf = load<Branch>(threadLocal(LEAVES) + 4 * i);
    const lane = threadLocal(BOXES) + 96 * (i >> 2) + 4 * (i & 3);
    setLaneVector(lane, 0, leaf.low);
    setLaneVector(lane, 48, leaf.high);
    moved |= u64(leaf.isMarked) << i;
  }
  return moved;
}

/** Visits those of the packet's leaves that overlap one, and have a bit in `wanted`. */
function visitPacket(leaf: Branch, count: i32, wanted: u64, visit: Visitor): void {
  const low = leaf.low;
  const high = leaf.high;
  let met: u64 = 0;
  for (let i = 0, at = threadLocal(BOXES); i < count; i += 4, at += 96) {
    const lows = vectorsAt(at, 0);
    const highs = vectorsAt(at, 1);
    const alongX = v128.and(f32x4.le(lows.x, splat(xOf(high))), f32x4.ge(highs.x, splat(xOf(low))));
    const alongY = v128.and(f32x4.le(lows.y, splat(yOf(high))), f32x4.ge(highs.y, splat(yOf(low))));
    const alongZ = v128.and(f32x4.le(lows.z, splat(zOf(high))), f32x4.ge(highs.z, splat(zOf(low))));
    met |= (i32x4.bitmask(v128.and(v128.and(alongX, alongY), alongZ)) as u64) << i;
  }
  for (met &= wanted & (u64.MAX_VALUE >> (PACKET - count)); met != 0; met &= met - 1) {
    const other = load<Branch>(threadLocal(LEAVES) + 4 * (ctz(met) as i32));
    if (leaf.isMarked) visit(leaf.collider, other.collider);
    else visit(other.collider, leaf.collider);
  }
}
