// Finds the particles along a query's line. The grid is no help: it leaves some out, and a line crosses too many cells.
// So the first few queries test them all, and after that a tree is built, which lasts until any particle changes.
import { Branch, refitBranch } from '../broadphase/tree';
import { componentOf } from '../math/rotation';
import { add, greater, lesser, mul, narrowed, splat, sub, xOf, yOf, zOf } from '../math/vector';
import { countMembers, memberAfter } from '../state/bitset';
import { isScratchKept, itemAt, keepScratch, NONE, releaseScratch, resetScratch, scratchTop, strideOf, TableId, takeArray } from '../state/memory';
import { nodeAt, NodeFlag } from '../state/node';
import { query } from '../state/query';
import { descend, entryInto, Visitor } from './descent';

/** A tree costs about as much as testing every particle this many times. */
const PLAIN_QUERIES = 24;

@unmanaged
class Index {
  queries: i32;
  branches: usize;
  root: i32;
  /** The highest id of a branch. */
  count: i32;
  /** Of the scratch stack, above the tree. */
  top: usize;
}

const INDEX = memory.data(offsetof<Index>(), 4);

/** Leaves the scratch stack free above the tree. */
export function prepareParticles(): void {
  const index = changetype<Index>(INDEX);
  if (!isScratchKept()) {
    resetScratch();
    index.queries = 0;
    index.top = scratchTop();
    keepScratch(true);
  }
  releaseScratch(index.top);
  if (index.queries > PLAIN_QUERIES || ++index.queries <= PLAIN_QUERIES) return;
  // Running out of memory must leave no half of a tree.
  index.queries--;
  index.branches = takeArray<Branch>(2 * countMembers(TableId.Particles) + 1);
  index.queries++;
  index.top = scratchTop();
  index.count = 0;
  for (let id = memberAfter(TableId.Particles, NONE); id != NONE; id = memberAfter(TableId.Particles, id)) {
    if (!nodeAt(id).has(NodeFlag.Disabled)) enclose(itemAt<Branch>(index.branches, ++index.count), id);
  }
  index.root = index.count == 0 ? NONE : build(index, 1, index.count + 1);
}

// @inline
function enclose(leaf: Branch, id: i32): void {
  const node = nodeAt(id);
  const centre = narrowed(node.x, node.y, node.z);
  const half = add(splat(node.radius * 1.000001), mul(f32x4.abs(centre), splat(4e-7)));
  leaf.low = sub(centre, half);
  leaf.high = add(centre, half);
  leaf.right = id;
}

/** Of the leaves from `begin` to before `end`, cut at the middle of their longest side. Returns the root. */
function build(index: Index, begin: i32, end: i32): i32 {
  if (end - begin == 1) return begin;
  const branches = index.branches;
  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let i = begin; i < end; i++) {
    low = lesser(low, itemAt<Branch>(branches, i).low);
    high = greater(high, itemAt<Branch>(branches, i).low);
  }
  const size = sub(high, low);
  const axis = xOf(size) >= yOf(size) && xOf(size) >= zOf(size) ? 0 : yOf(size) >= zOf(size) ? 1 : 2;
  const middle = componentOf(add(low, high), axis) * 0.5;
  let cut = begin;
  for (let i = begin; i < end; i++) {
    const leaf = itemAt<Branch>(branches, i);
    if (load<f32>(changetype<usize>(leaf) + 4 * axis) < middle) swap(changetype<usize>(leaf), changetype<usize>(itemAt<Branch>(branches, cut++)));
  }
  if (cut == begin || cut == end) cut = (begin + end) >> 1;
  const id = ++index.count;
  const fork = itemAt<Branch>(branches, id);
  fork.left = build(index, begin, cut);
  fork.right = build(index, cut, end);
  refitBranch(branches, fork);
  return id;
}

// @inline
function swap(a: usize, b: usize): void {
  for (let at: usize = 0; at < strideOf<Branch>(); at += 16) {
    const kept = v128.load(a + at);
    v128.store(a + at, v128.load(b + at));
    v128.store(b + at, kept);
  }
}

export function searchParticles(stack: usize, visit: Visitor): void {
  const index = changetype<Index>(INDEX);
  if (index.queries > PLAIN_QUERIES) {
    descend(index.branches, index.root, stack, visit);
    return;
  }
  const leaf = changetype<Branch>(stack);
  for (let id = memberAfter(TableId.Particles, NONE); id != NONE; id = memberAfter(TableId.Particles, id)) {
    enclose(leaf, id);
    if (entryInto(leaf.low, leaf.high, query().reach as f32) < Infinity && !nodeAt(id).has(NodeFlag.Disabled)) visit(id);
  }
}
