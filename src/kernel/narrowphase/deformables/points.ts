// A sphere against the triangles of a triangle tree. The sphere is a particle, a vertex, a corner of a body, or the nearest point of a curved shape.
import { supportOf } from '../../geometry/convex/table';
import { DEVIATION_SHARE, highOf, lowOf, searchTriangleTree, TriangleTree } from '../../geometry/triangle-tree';
import { cross } from '../../math/rotation';
import { least, most } from '../../math/scalar';
import { add, dot, lengthOf, scale, sub, unitOf, withoutW, withW, wOf, zero } from '../../math/vector';
import { Collider } from '../../state/collider';
import { Cell } from '../../state/cooked';
import { Deformable, DeformableFlag } from '../../state/deformable';
import { nodeAt, NodeFlag } from '../../state/node';
import { TriangleContact, TriangleContactKind } from '../../state/triangle-contact';
import { candidate, isInReach, MOST_CONTACTS, searchAlongPath } from './candidate';
import { isThreaded, mayBeThreaded } from './threading';

/** For a slow vertex, two triangle contacts whose normals have a cosine above this count as one. */
const ALIKE: f32 = 0.8;

/** Puts a triangle and the point in the candidate. */
function tryTriangle(tree: TriangleTree, cell: Cell, node: i32, point: v128, share: f32): void {
  const contact = candidate();
  const deformable = tree.deformable;
  const corner = tree.pointOf(cell.a);
  contact.ends = i32x4(node, (contact.base = deformable.nodeOf(cell.a)), deformable.nodeOf(cell.b), deformable.nodeOf(cell.c));
  contact.corners = v128.load(changetype<usize>(cell));
  contact.first = withoutW(sub(sub(point, contact.centre), corner));
  contact.second = withoutW(sub(tree.pointOf(cell.b), corner));
  contact.third = withoutW(sub(tree.pointOf(cell.c), corner));
  contact.thickness = most(wOf(point) + wOf(corner) * share, contact.leastThickness);
}

/**
 * `point` is in the tree's frame, with the radius in w. The triangles count with `share` of their thickness.
 * The candidate must already hold the point's `path`, and the fields that a body needs.
 */
export function meetPoint(tree: TriangleTree, node: i32, point: v128, share: f32): void {
  const contact = candidate();
  const deformable = tree.deformable;
  const path = contact.path;
  const isVertex = nodeAt(node).has(NodeFlag.MeshVertex);
  const earlier = contact.work.triangleContacts;
  let count = 0;
  let nearest: f32 = Infinity;
  let entered: Cell | null = null;
  contact.kind = (deformable.has(DeformableFlag.Rope) ? TriangleContactKind.Segment : TriangleContactKind.Triangle) as u8;
  contact.radius = wOf(point);
  const found = searchTriangleTree(tree, lowOf(point, path), highOf(point, path));
  let isTested: bool = !isVertex;
  for (let i = found - 1; i >= 0; i--) {
    const cell = deformable.cellAt(tree.foundAt(i));
    tryTriangle(tree, cell, node, point, share);
    if (!isInReach(tree)) continue;
    if (!isTested && (isTested = mayBeThreaded(tree)) && isThreaded(tree, found, node)) {
      contact.work.triangleContacts = earlier;
      return;
    }
    if (isOneSided(deformable)) {
      const isBehind = dot(contact.plane, cross(contact.second, contact.third)) * deformable.restVolume < 0;
      if (wOf(contact.plane) < nearest) entered = isBehind && contact.isInside ? cell : null;
      nearest = least(nearest, wOf(contact.plane));
      if (isBehind) continue;
    }
    const isSlow = isVertex && lengthOf(sub(path, tree.pathOf(cell.a))) + wOf(path) + wOf(tree.pathOf(cell.a)) < contact.thickness;
    if ((!isSlow || !isShadowed(earlier)) && contact.admit() && isVertex && ++count == MOST_CONTACTS) break;
  }
  if (entered == null) return;
  // The point is inside the solid, and leaves by the nearest triangle.
  tryTriangle(tree, entered, node, point, share);
  isInReach(tree);
  contact.plane = withW(f32x4.neg(contact.plane), -wOf(contact.plane) - contact.thickness * 2);
  contact.admit();
}

/** The same for a point of a collider's core, at `arm` from its centre. */
export function meetCorner(tree: TriangleTree, collider: Collider, arm: v128, share: f32): void {
  candidate().centre = add(nodeAt(collider.body).to(collider), arm);
  meetPoint(tree, collider.body, withW(add(tree.origin.to(collider), arm), wOf(collider.solidHalf)), share);
}

/** A curved shape against the faces of the triangles: for each, the point of the shape that is furthest toward it. */
export function meetCurve(tree: TriangleTree, collider: Collider, share: f32): void {
  const contact = candidate();
  const deformable = tree.deformable;
  const centre = tree.origin.to(collider);
  contact.kind = TriangleContactKind.Triangle as u8;
  contact.radius = 0;
  for (let i = searchAlongPath(tree, collider, centre) - 1; i >= 0; i--) {
    const cell = deformable.cellAt(tree.foundAt(i));
    const corner = tree.pointOf(cell.a);
    const normal = unitOf(cross(sub(tree.pointOf(cell.b), corner), sub(tree.pointOf(cell.c), corner)));
    const height = dot(normal, sub(centre, corner));
    if (isOneSided(deformable) && height * deformable.restVolume < 0) continue;
    const arm = collider.solidAxes.times(supportOf(collider.type, collider.form, collider.solidAxes.transposedTimes(scale(normal, copysign<f32>(1, -height)))));
    contact.centre = add(nodeAt(collider.body).to(collider), arm);
    tryTriangle(tree, cell, collider.body, withoutW(add(centre, arm)), share);
    if (isInReach(tree) && contact.isInside && dot(contact.plane, normal) * height > 0) contact.admit();
  }
}

/** Only a soft solid is one-sided. When a balloon is crushed flat its layers cross, and one-sided triangles would swallow what lies on it. */
// @inline
function isOneSided(deformable: Deformable): bool {
  return deformable.has(DeformableFlag.Closed) && deformable.tetBlocks > 0;
}

/** Whether this point already has a nearer contact that faces the same way as the candidate. Any such contact that is further is removed. */
function isShadowed(earlier: usize): bool {
  const contact = candidate();
  let before: TriangleContact | null = null;
  for (let at = contact.work.triangleContacts; at != earlier; at = changetype<usize>(changetype<TriangleContact>(at).next)) {
    const other = changetype<TriangleContact>(at);
    if (dot(other.plane, contact.plane) < ALIKE) before = other;
    else if (wOf(other.plane) <= wOf(contact.plane)) return true;
    else if (before != null) before.next = other.next;
    else contact.work.triangleContacts = changetype<usize>(other.next);
  }
  return false;
}

/** Every vertex of one triangle tree against the triangles of another. */
export function meetVertices(from: TriangleTree, tree: TriangleTree): void {
  const contact = candidate();
  const shift = tree.origin.to(from.origin);
  contact.rigid = null;
  contact.centre = zero();
  // A path in one frame reaches at most this much further in the other.
  const slack = withW(zero(), lengthOf(sub(from.frame, tree.frame)) * (1 + DEVIATION_SHARE));
  for (let vertex = 0; vertex < from.deformable.vertices; vertex++) {
    const point = add(from.pointOf(vertex), shift);
    const rough = add(from.pathOf(vertex), slack);
    if (!tree.overlaps(lowOf(point, rough), highOf(point, rough))) continue;
    const path = tree.pathFor(nodeAt(from.deformable.nodeOf(vertex)), from.deformable.padding);
    if (!tree.overlaps(lowOf(point, path), highOf(point, path)) || wOf(point) == 0) continue;
    contact.path = path;
    meetPoint(tree, from.deformable.nodeOf(vertex), point, 1);
  }
}
