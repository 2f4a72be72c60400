// A binary tree of boxes round colliders. A leaf goes where it adds the least surface area, and rotations
// on the way back up keep the area low (Kopta et al., "Fast, Effective BVH Updates for Animated Scenes", 2012).
import { add, dot, greater, lesser, mul, splat, sub, withoutW, withW, wOf } from '../math/vector';
import { NONE, recordAt, table, TableId } from '../memory/tables';
import { Box } from '../state/box';
import { colliderAt } from '../state/collider';
import { nodeAt, NodeFlag } from '../state/node';
import { roots } from '../state/roots';

@unmanaged
export class Branch extends Box {
  parent: i32;
  /** NONE in a leaf. */
  left: i32;
  right: i32;
  /** The number of leaves below, itself included. */
  leaves: i32;

  /** The greatest least half extent of a body below it, or Infinity if one is not dynamic. It is minus the w of `low`, so it rises as the boxes do. */
  @inline
  get thickest(): f32 {
    return -wOf(this.low);
  }

  /** For a leaf, in the place of `right`. */
  @inline
  get collider(): i32 {
    return this.right;
  }

  set collider(id: i32) {
    this.right = id;
  }

  /** Whether some leaf below it has moved. The mark is the w of `high`, so refitting the boxes carries it up the tree. */
  @inline
  get isMarked(): bool {
    return wOf(this.high) > 0;
  }
}

type Visitor = (subject: i32, collider: i32) => void;

// @inline
export function branchAt(id: i32): Branch {
  return recordAt<Branch>(TableId.Branches, id);
}

// @inline
export function rootOfTree(): i32 {
  return roots().tree;
}

/** Half the surface area of the box round two branches. */
// @inline
function unionArea(a: Branch, b: Branch): f32 {
  const size = sub(greater(a.high, b.high), lesser(a.low, b.low));
  return dot(size, f32x4.shuffle(size, size, 1, 2, 0, 3));
}

// @inline
function areaOf(branch: Branch): f32 {
  return unionArea(branch, branch);
}

/** What rounding a box to f32 may have taken off each side. */
// @inline
function rounding(low: v128, high: v128): v128 {
  return mul(greater(f32x4.abs(low), f32x4.abs(high)), splat(4e-7));
}

function enclose(leaf: Branch, low: v128, high: v128, isMarked: bool): void {
  const collider = colliderAt(leaf.collider);
  leaf.low = withW(sub(low, rounding(low, high)), nodeAt(collider.body).has(NodeFlag.Dynamic) ? -nodeAt(collider.body).radius : -Infinity);
  leaf.high = withW(add(high, rounding(low, high)), f32(isMarked));
}

/** Gives a leaf a new box and marks it, without moving it in the tree. That is quick, but slowly degrades the tree. */
export function shiftLeaf(id: i32, low: v128, high: v128, isMarked: bool): void {
  enclose(branchAt(id), low, high, isMarked);
  while ((id = branchAt(id).parent) != NONE) {
    const branch = branchAt(id);
    low = branch.low;
    high = branch.high;
    refit(branch);
    if (!v128.any_true(v128.or(v128.xor(low, branch.low), v128.xor(high, branch.high)))) return;
  }
}

/** Those of a leaf and of all that is above it. */
export function clearMarks(id: i32): void {
  for (let branch = branchAt(id); branch.isMarked; branch = branchAt(branch.parent)) branch.high = withoutW(branch.high);
}

/** Returns the leaf. */
export function insertLeaf(collider: i32, low: v128, high: v128, isMarked: bool): i32 {
  const id = table(TableId.Branches).acquire();
  const leaf = branchAt(id);
  leaf.collider = collider;
  enclose(leaf, low, high, isMarked);
  leaf.leaves = 1;
  if (roots().tree == NONE) {
    roots().tree = id;
    return id;
  }
  const sibling = chooseSibling(leaf);
  const fork = table(TableId.Branches).acquire();
  replaceChild(branchAt(sibling).parent, sibling, fork);
  branchAt(fork).left = sibling;
  branchAt(fork).right = id;
  branchAt(sibling).parent = fork;
  branchAt(id).parent = fork;
  repairUpward(fork);
  return id;
}

export function removeLeaf(id: i32): void {
  const fork = branchAt(id).parent;
  table(TableId.Branches).release(id);
  if (fork == NONE) {
    roots().tree = NONE;
    return;
  }
  const above = branchAt(fork).parent;
  replaceChild(above, fork, otherChild(branchAt(fork), id));
  table(TableId.Branches).release(fork);
  repairUpward(above);
}

function chooseSibling(leaf: Branch): i32 {
  let id = roots().tree;
  while (branchAt(id).left != NONE) {
    const branch = branchAt(id);
    const left = branchAt(branch.left);
    const right = branchAt(branch.right);
    const viaLeft = descentCost(left, leaf);
    const viaRight = descentCost(right, leaf);
    if (areaOf(branch) < min(viaLeft, viaRight)) break;
    // Equal boxes would otherwise form one long chain.
    id = viaLeft < viaRight || (viaLeft == viaRight && left.leaves <= right.leaves) ? branch.left : branch.right;
  }
  return id;
}

/** The least area that putting the leaf below a branch can add. */
// @inline
function descentCost(branch: Branch, leaf: Branch): f32 {
  return branch.left == NONE ? unionArea(branch, leaf) : unionArea(branch, leaf) - areaOf(branch) + areaOf(leaf);
}

// @inline
function otherChild(parent: Branch, child: i32): i32 {
  return parent.left == child ? parent.right : parent.left;
}

function replaceChild(parent: i32, child: i32, replacement: i32): void {
  branchAt(replacement).parent = parent;
  if (parent == NONE) roots().tree = replacement;
  else if (branchAt(parent).left == child) branchAt(parent).left = replacement;
  else branchAt(parent).right = replacement;
}

function refit(branch: Branch): void {
  const left = branchAt(branch.left);
  const right = branchAt(branch.right);
  branch.low = lesser(left.low, right.low);
  branch.high = greater(left.high, right.high);
  branch.leaves = left.leaves + right.leaves;
}

function repairUpward(id: i32): void {
  for (; id != NONE; id = branchAt(id).parent) {
    rotate(id);
    refit(branchAt(id));
  }
}

/** Swaps a child with a grandchild on the other side, where that saves the most area. */
function rotate(id: i32): void {
  const branch = branchAt(id);
  let bestSaving: f32 = 0;
  let rising = NONE;
  for (let choice = 0; choice < 4; choice++) {
    const fork = choice & 2 ? branch.right : branch.left;
    const below = branchAt(fork);
    if (below.left == NONE) continue;
    const staying = choice & 1 ? below.right : below.left;
    const saving = areaOf(below) - unionArea(branchAt(otherChild(branch, fork)), branchAt(staying));
    if (saving <= bestSaving) continue;
    bestSaving = saving;
    rising = otherChild(below, staying);
  }
  if (rising == NONE) return;
  const fork = branchAt(rising).parent;
  const sinking = otherChild(branch, fork);
  replaceChild(id, sinking, rising);
  replaceChild(fork, rising, sinking);
  refit(branchAt(fork));
}

/** Visits the collider of every leaf that overlaps a box. It follows parent links, so it needs no stack. */
export function searchTree(low: v128, high: v128, visit: Visitor, subject: i32): void {
  for (let id = roots().tree; id != NONE;) {
    const branch = branchAt(id);
    const isMet = branch.overlaps(low, high);
    if (isMet && branch.left == NONE) visit(subject, branch.collider);
    id = isMet && branch.left != NONE ? branch.left : branchAfter(id, roots().tree);
  }
}

/** Visits the leaves that overlap one, nearest in the tree first. Each visit returns the least `thickest` that is still wanted. */
export function searchAround(leaf: i32, visit: (subject: i32, collider: i32) => f32, subject: i32): void {
  const box = branchAt(leaf);
  let wanted: f32 = 0;
  for (let below = leaf; branchAt(below).parent != NONE; below = branchAt(below).parent) {
    const top = otherChild(branchAt(branchAt(below).parent), below);
    for (let id = top; id != NONE;) {
      const branch = branchAt(id);
      const isMet = branch.thickest >= wanted && branch.overlaps(box.low, box.high);
      if (isMet && branch.left == NONE) wanted = visit(subject, branch.collider);
      id = isMet && branch.left != NONE ? branch.left : branchAfter(id, top);
    }
  }
}

/** In a walk of all that is below `top`: the next branch that is not below this one, or NONE. */
// @inline
function branchAfter(id: i32, top: i32): i32 {
  while (id != top && branchAt(branchAt(id).parent).right == id) id = branchAt(id).parent;
  return id == top ? NONE : branchAt(branchAt(id).parent).right;
}
