// A sphere against the facets of a shell: a particle, a vertex, or a corner of a body.
import { cross } from '../math/rotation';
import { least, most } from '../math/scalar';
import { add, dot, lengthOf, sub, withoutW, withW, wOf, zero } from '../math/vector';
import { nodeAt, NodeFlag } from '../state/node';
import { Cell } from '../state/plan';
import { SheetFlag } from '../state/sheet';
import { admitTrial, isInReach, MOST_DENTS, trial } from './admit';
import { Dent, DentKind } from './dent';
import { highOf, lowOf, searchShell, Shell } from './shell';

/** The cosine above which two facets stand in the way of a slow vertex as one. */
const ALIKE: f32 = 0.8;

/** Puts a facet and the point in the trial. */
function tryFacet(shell: Shell, cell: Cell, node: i32, point: v128, share: f32): void {
  const dent = trial();
  const sheet = shell.sheet;
  const corner = shell.pointOf(cell.a);
  dent.ends = i32x4(node, (dent.base = sheet.nodeOf(cell.a)), sheet.nodeOf(cell.b), sheet.nodeOf(cell.c));
  dent.first = withoutW(sub(sub(point, dent.centre), corner));
  dent.second = withoutW(sub(shell.pointOf(cell.b), corner));
  dent.third = withoutW(sub(shell.pointOf(cell.c), corner));
  dent.thickness = most(wOf(point) + wOf(corner) * share, dent.leastThickness);
}

/**
 * `point` is in the shell's frame, with the radius in w.
 * The facets count with `share` of their thickness. The trial holds its path and what a body needs.
 */
export function meetPoint(shell: Shell, node: i32, point: v128, share: f32): void {
  const dent = trial();
  const sheet = shell.sheet;
  const path = dent.path;
  const isVertex = nodeAt(node).has(NodeFlag.Faceted);
  // A balloon has no inside to trust: crushed flat, its layers cross, and it would swallow what lies on it.
  const isOneSided = sheet.has(SheetFlag.Closed) && sheet.tetBlocks > 0;
  const earlier = dent.work.dents;
  let count = 0;
  let nearest: f32 = Infinity;
  let entered: Cell | null = null;
  dent.kind = (sheet.has(SheetFlag.Rope) ? DentKind.Segment : DentKind.Triangle) as u8;
  dent.radius = wOf(point);
  for (let i = searchShell(shell, lowOf(point, path), highOf(point, path)) - 1; i >= 0; i--) {
    const cell = sheet.cellAt(shell.foundAt(i));
    tryFacet(shell, cell, node, point, share);
    if (!isInReach(shell)) continue;
    if (isOneSided) {
      const isBehind = dot(dent.plane, cross(dent.second, dent.third)) * sheet.restVolume < 0;
      if (wOf(dent.plane) < nearest) entered = isBehind && dent.isInside ? cell : null;
      nearest = least(nearest, wOf(dent.plane));
      if (isBehind) continue;
    }
    const isSlow = isVertex && lengthOf(sub(path, shell.pathOf(cell.a))) + wOf(path) + wOf(shell.pathOf(cell.a)) < dent.thickness;
    if ((!isSlow || !isShadowed(earlier)) && admitTrial() && isVertex && ++count == MOST_DENTS) break;
  }
  if (entered == null) return;
  // It is inside, and leaves by the nearest facet.
  tryFacet(shell, entered, node, point, share);
  isInReach(shell);
  dent.plane = withW(f32x4.neg(dent.plane), -wOf(dent.plane) - dent.thickness * 2);
  admitTrial();
}

/** Whether this point has a nearer dent that faces the same way. One that is further gives its place up. */
function isShadowed(earlier: usize): bool {
  const dent = trial();
  let before: Dent | null = null;
  for (let at = dent.work.dents; at != earlier; at = changetype<usize>(changetype<Dent>(at).next)) {
    const other = changetype<Dent>(at);
    if (dot(other.plane, dent.plane) < ALIKE) before = other;
    else if (wOf(other.plane) <= wOf(dent.plane)) return true;
    else if (before != null) before.next = other.next;
    else dent.work.dents = changetype<usize>(other.next);
  }
  return false;
}

/** Every vertex of one shell against the facets of another. */
export function meetVertices(from: Shell, shell: Shell): void {
  const dent = trial();
  const shift = shell.origin.to(from.origin);
  dent.rigid = null;
  dent.centre = zero();
  for (let vertex = 0; vertex < from.sheet.vertices; vertex++) {
    const point = add(from.pointOf(vertex), shift);
    const path = shell.pathFor(nodeAt(from.sheet.nodeOf(vertex)), from.sheet.padding);
    if (!shell.overlaps(lowOf(point, path), highOf(point, path)) || wOf(point) == 0) continue;
    dent.path = path;
    meetPoint(shell, from.sheet.nodeOf(vertex), point, 1);
  }
}
