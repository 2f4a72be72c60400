// A sheet's facets as they stand in this tick, in a tree of boxes with four branches at each fork. The facets are in an
// order that keeps neighbours together, so fork i of each level simply holds items 4·i to 4·i + 3 of the level below.
import { colliderOf, STRAY_SHARE } from '../broadphase/skins';
import { allX, allY, allZ, splatW } from '../math/lanes';
import { most } from '../math/scalar';
import { add, confined, greater, lengthOf, lesser, scale, splat, sub, withoutW, withW, wOf, xOf, yOf, zero, zOf } from '../math/vector';
import { Vectors, vectorsAt } from '../math/wide';
import { Box } from '../state/box';
import { itemAt, releaseScratch, strideOf, take, takeArray } from '../state/memory';
import { Node, nodeAt } from '../state/node';
import { Place } from '../state/place';
import { Sheet } from '../state/sheet';

/** In sides of a facet. A sheet may be stopped within a tick, but only this much of its travel is allowed for, or all that flies with it would be near all of it. */
const MOST_STOP: f32 = 3;
const MOST_LEVELS = 16;
const FORK_BYTES = 2 * offsetof<Vectors>();
/** Each entry is 16 × a fork + its level. */
const STACK = memory.data(4 * 4 * MOST_LEVELS, 4);

@unmanaged
export class Shell extends Box {
  /** Paths are measured against this travel. */
  frame: v128;
  sheet: Sheet;
  origin: Place;
  /** For each vertex, its position with its radius in w, and then its path. */
  points: usize;
  /** The address of the forks of each level, from the lowest. */
  levels: usize;
  top: i32;
  /** The facets that the last search met. */
  found: usize;
  next: Shell | null;

  @inline
  pointOf(vertex: i32): v128 {
    return v128.load(this.points + 32 * vertex);
  }

  @inline
  pathOf(vertex: i32): v128 {
    return v128.load(this.points + 32 * vertex, 16);
  }

  /** xyz: a node's travel. w: how far it may stray from that, with what its radius lacks of `padding`. */
  pathFor(node: Node, padding: f32): v128 {
    const travel = sub(node.travel, this.frame);
    const swerve = wOf(node.travel) - lengthOf(node.travel);
    return withW(travel, swerve + (lengthOf(travel) + node.radius) * STRAY_SHARE + most(padding - node.radius, 0));
  }

  @inline
  foundAt(index: i32): i32 {
    return load<i32>(this.found + 4 * index);
  }
}

/** The corners of the box round a sphere's path. */
// @inline
export function lowOf(point: v128, path: v128): v128 {
  return sub(add(point, lesser(path, zero())), splatW(add(point, path)));
}

// @inline
export function highOf(point: v128, path: v128): v128 {
  return add(add(point, greater(path, zero())), splatW(add(point, path)));
}

/** The sheet must have a facet. */
export function buildShell(sheet: Sheet): Shell {
  const shell = changetype<Shell>(takeArray<Shell>(1));
  shell.sheet = sheet;
  shell.origin = colliderOf(sheet);
  shell.points = take(32 * sheet.vertices);
  shell.levels = take(4 * MOST_LEVELS);
  shell.found = take(4 * sheet.facets);
  let forks = take(FORK_BYTES * (sheet.facets / 3 + MOST_LEVELS));
  const boxes = take(strideOf<Box>() * (sheet.facets + 4));
  for (let vertex = 0; vertex < sheet.vertices; vertex++) shell.frame = add(shell.frame, nodeAt(sheet.nodeOf(vertex)).travel);
  const mean = scale(withoutW(shell.frame), 1 / (sheet.vertices as f32));
  shell.frame = sub(mean, confined(mean, MOST_STOP * sheet.longest));
  for (let vertex = 0; vertex < sheet.vertices; vertex++) {
    const node = nodeAt(sheet.nodeOf(vertex));
    v128.store(shell.points + 32 * vertex, withW(shell.origin.to(node), node.radius));
    v128.store(shell.points + 32 * vertex, shell.pathFor(node, sheet.padding), 16);
  }
  for (let facet = 0; facet < sheet.facets; facet++) {
    let low = splat(Infinity);
    let high = splat(-Infinity);
    for (let corner = 0; corner < 3; corner++) {
      const vertex = sheet.cellAt(facet).corner(corner);
      low = lesser(low, lowOf(shell.pointOf(vertex), shell.pathOf(vertex)));
      high = greater(high, highOf(shell.pointOf(vertex), shell.pathOf(vertex)));
    }
    itemAt<Box>(boxes, facet).span(low, high);
  }
  for (let count = sheet.facets; ; shell.top++) {
    store<usize>(shell.levels + 4 * shell.top, forks);
    for (let spare = count; spare & 3; spare++) itemAt<Box>(boxes, spare).span(splat(Infinity), splat(-Infinity));
    count = (count + 3) >> 2;
    for (let fork = 0; fork < count; fork++, forks += FORK_BYTES) gatherFork(forks, boxes + 4 * strideOf<Box>() * fork, itemAt<Box>(boxes, fork));
    if (count == 1) break;
  }
  shell.copy(itemAt<Box>(boxes, 0));
  releaseScratch(boxes);
  return shell;
}

function gatherFork(fork: usize, boxes: usize, whole: Box): void {
  for (let side = 0; side < 2; side++) {
    const v0 = v128.load(boxes + 16 * side);
    const v1 = v128.load(boxes + 16 * side, 32);
    const v2 = v128.load(boxes + 16 * side, 64);
    const v3 = v128.load(boxes + 16 * side, 96);
    vectorsAt(fork, side).set(allX(v0, v1, v2, v3), allY(v0, v1, v2, v3), allZ(v0, v1, v2, v3));
    if (side == 0) whole.low = lesser(lesser(v0, v1), lesser(v2, v3));
    else whole.high = greater(greater(v0, v1), greater(v2, v3));
  }
}

// @inline
function meetsAlong(fork: usize, axis: usize, low: v128, high: v128): v128 {
  return v128.and(f32x4.le(v128.load(fork + 16 * axis), high), f32x4.ge(v128.load(fork + 16 * axis, offsetof<Vectors>()), low));
}

/** Returns the number of facets whose boxes overlap this one. */
export function searchShell(shell: Shell, low: v128, high: v128): i32 {
  let count = 0;
  store<i32>(STACK, shell.top);
  for (let top = STACK + 4; top > STACK;) {
    const entry = load<i32>((top -= 4));
    const level = entry & 15;
    const fork = load<usize>(shell.levels + 4 * level) + FORK_BYTES * (entry >> 4);
    const across = v128.and(meetsAlong(fork, 0, splat(xOf(low)), splat(xOf(high))), meetsAlong(fork, 1, splat(yOf(low)), splat(yOf(high))));
    for (let lanes = i32x4.bitmask(v128.and(across, meetsAlong(fork, 2, splat(zOf(low)), splat(zOf(high))))); lanes != 0; lanes &= lanes - 1) {
      const item = 4 * (entry >> 4) + ctz(lanes);
      if (level == 0) store<i32>(shell.found + 4 * count++, item);
      else store<i32>((top += 4) - 4, (item << 4) + level - 1);
    }
  }
  return count;
}
