// Segments against colliders, and against each other.
import { highOf, lowOf, searchTriangleTree, TriangleTree } from '../../geometry/triangle-tree';
import { splatW } from '../../math/lanes';
import { cross, dots, Matrix } from '../../math/rotation';
import { least, most } from '../../math/scalar';
import { add, dot, greater, lengthOf, lesser, splat, sub, unitOf, vector, withoutW, wOf, xOf, zero } from '../../math/vector';
import { Collider, ShapeType } from '../../state/collider';
import { Cell } from '../../state/cooked';
import { DeformableFlag, restBetween } from '../../state/deformable';
import { nodeAt, NodeFlag } from '../../state/node';
import { TriangleContactKind } from '../../state/triangle-contact';
import { candidate, isInReach, MOST_CONTACTS, searchAlongPath } from './candidate';
import { isThreaded } from './threading';

/** In thicknesses: ropes whose ends are nearer than this are tied to one point. */
const KNOT: f32 = 0.1;

function trySegment(tree: TriangleTree, first: i32, last: i32, a: i32, b: i32): void {
  const contact = candidate();
  contact.ends = i32x4(first, (contact.base = tree.deformable.nodeOf(a)), tree.deformable.nodeOf(b), last);
  contact.corners = i32x4(a, b, b, 0);
  contact.second = withoutW(sub(tree.pointOf(b), tree.pointOf(a)));
}

/** A collider against the sides of the triangles, which count with `share` of their thickness. The candidate must already hold the body's path. */
export function meetSides(tree: TriangleTree, collider: Collider, share: f32): void {
  const contact = candidate();
  const deformable = tree.deformable;
  const centre = tree.origin.to(collider);
  contact.kind = TriangleContactKind.Shape as u8;
  for (let i = searchAlongPath(tree, collider, centre) - 1; i >= 0; i--) {
    const cell = deformable.cellAt(tree.foundAt(i));
    if (collider.type == ShapeType.Box && isOverFace(tree, cell, collider, centre)) continue;
    if (collider.type == ShapeType.Triangle && staysClear(tree, cell, centre, collider.solidAxes, collider.form)) continue;
    for (let corner = 0; corner < (deformable.has(DeformableFlag.Rope) ? 1 : 3); corner++) {
      const a = cell.corner(corner);
      const b = cell.corner((corner + 1) % 3);
      trySegment(tree, collider.body, deformable.nodeOf(b), a, b);
      contact.first = nodeAt(contact.base).to(nodeAt(collider.body));
      contact.thickness = wOf(tree.pointOf(a)) * share;
      if (isInReach(tree)) contact.admit();
    }
  }
}

/** In its longest sides: how far a triangle may sag through a plane, as it does over a gentle crest, and still be left to its vertices. */
const SAG: f32 = 0.1;
/** A cosine. A face of a mesh that is this near to lying along a triangle is no spike that could pierce it. */
const ALONG: f32 = 0.8;

/** Whether a triangle stays on one side of a face of the candidate's body, or that on one side of it. The face's corners are from `centre`. */
export function staysClear(tree: TriangleTree, cell: Cell, centre: v128, face: Matrix, normal: v128): bool {
  const a = sub(tree.pointOf(cell.a), centre);
  const b = sub(tree.pointOf(cell.b), centre);
  const c = sub(tree.pointOf(cell.c), centre);
  const path = candidate().path;
  const pathA = sub(tree.pathOf(cell.a), path);
  // A rope folds over an edge, and has no faces to hold it off. A loose body presses its corners in.
  const sag =
    tree.deformable.has(DeformableFlag.Rope) || nodeAt(candidate().collider.body).has(NodeFlag.Dynamic)
      ? wOf(tree.pointOf(cell.a)) * -0.5
      : SAG * tree.deformable.longest;
  const heights = sub(dots(a, b, c, normal), splat(dot(face.u, normal)));
  if (isOnOneSide(heights, dots(pathA, sub(tree.pathOf(cell.b), path), sub(tree.pathOf(cell.c), path), normal), sag)) return true;
  const own = unitOf(cross(sub(b, a), sub(c, a)));
  return abs(dot(own, normal)) > ALONG && isOnOneSide(sub(face.transposedTimes(own), splat(dot(a, own))), splat(-dot(pathA, own)), sag);
}

// @inline
function isOnOneSide(heights: v128, changes: v128, tolerance: f32): bool {
  const later = add(heights, changes);
  return !(i32x4.bitmask(f32x4.le(lesser(heights, later), splat(-tolerance))) & 7) || !(i32x4.bitmask(f32x4.ge(greater(heights, later), splat(tolerance))) & 7);
}

/** Whether a triangle stays well within the outline of one face of a box. The contacts of its vertices then keep it out of the box. */
function isOverFace(tree: TriangleTree, cell: Cell, box: Collider, centre: v128): bool {
  let reach = zero();
  for (let corner = 0; corner < 3; corner++) {
    const from = sub(tree.pointOf(cell.corner(corner)), centre);
    const path = tree.pathOf(cell.corner(corner));
    const travel = sub(path, candidate().path);
    const local = vector(dot(from, box.solidU), dot(from, box.solidV), dot(from, box.solidW));
    const moved = add(local, vector(dot(travel, box.solidU), dot(travel, box.solidV), dot(travel, box.solidW)));
    reach = greater(reach, add(greater(f32x4.abs(local), f32x4.abs(moved)), splatW(add(path, candidate().path))));
  }
  return popcnt(i32x4.bitmask(f32x4.lt(reach, box.solidHalf)) & 7) >= 2;
}

/** Every sharp edge of one triangle tree against the triangle sides of another, or against the segments of the same rope. */
export function meetEdges(from: TriangleTree, tree: TriangleTree): void {
  const contact = candidate();
  contact.kind = TriangleContactKind.Crossing as u8;
  contact.rigid = null;
  contact.centre = zero();
  for (let triangle = 0; triangle < from.deformable.triangles; triangle++) {
    const cell = from.deformable.cellAt(triangle);
    for (let corners = cell.d; corners != 0; corners &= corners - 1) meetEdge(from, cell.corner(ctz(corners)), cell.corner((ctz(corners) + 1) % 3), tree);
  }
}

function meetEdge(from: TriangleTree, first: i32, last: i32, tree: TriangleTree): void {
  const contact = candidate();
  const deformable = tree.deformable;
  const areRopes = (from.deformable.flags & deformable.flags & DeformableFlag.Rope) != 0;
  const shift = tree.origin.to(from.origin);
  const start = add(from.pointOf(first), shift);
  const end = add(from.pointOf(last), shift);
  const endPath = tree.pathFor(nodeAt(from.deformable.nodeOf(last)), from.deformable.padding);
  contact.path = tree.pathFor(nodeAt(from.deformable.nodeOf(first)), from.deformable.padding);
  const low = lesser(lowOf(start, contact.path), lowOf(end, endPath));
  const high = greater(highOf(start, contact.path), highOf(end, endPath));
  let count = 0;
  contact.radius = wOf(start);
  const found = tree.overlaps(low, high) ? searchTriangleTree(tree, low, high) : 0;
  // The vertices have been met first, and have found any crossing.
  if (deformable.threadedTime > 0 && (isThreaded(tree, found, from.deformable.nodeOf(first)) || isThreaded(tree, found, from.deformable.nodeOf(last)))) return;
  for (let i = found - 1; i >= 0 && count < MOST_CONTACTS; i--) {
    const cell = deformable.cellAt(tree.foundAt(i));
    for (let corner = 0; corner < 3; corner++) {
      const a = cell.corner(corner);
      const b = cell.corner((corner + 1) % 3);
      // A side that two triangles share is tested from only one of them.
      if (deformable.has(DeformableFlag.Rope) ? corner > 0 : a > b && !((cell.d >> corner) & 1)) continue;
      if (!areRopes && !mayCross(tree, a, b, start, end, low, high)) continue;
      trySegment(tree, from.deformable.nodeOf(first), from.deformable.nodeOf(last), a, b);
      contact.first = withoutW(sub(start, tree.pointOf(a)));
      contact.third = withoutW(sub(end, tree.pointOf(a)));
      contact.thickness = most(wOf(start) + wOf(tree.pointOf(a)), contact.leastThickness);
      // Within one rope, each two segments are tested once, and those that nearly touch along the rope at rest are left alone.
      if ((from == tree && xOf(restBetween(deformable, last, a)) < contact.thickness * 1.5) || (areRopes && isKnotted())) continue;
      // Except between ropes, the contacts of vertices with triangles cover everything but two edges that cross in their middles.
      if (!isInReach(tree) || !(areRopes || contact.isInside)) continue;
      // A contact from inside a closed mesh would hold the two together.
      const normal = cross(sub(tree.pointOf(cell.b), tree.pointOf(cell.a)), sub(tree.pointOf(cell.c), tree.pointOf(cell.a)));
      if (!deformable.has(DeformableFlag.Closed) || dot(contact.plane, normal) * copysign<f32>(1, deformable.restVolume) > lengthOf(normal) * -0.5)
        count += i32(contact.admit());
    }
  }
}

/** Whether the path of a side meets a box, and the nearest points of its line and of the edge from `start` to `end` lie within both. */
// @inline
function mayCross(tree: TriangleTree, a: i32, b: i32, start: v128, end: v128, low: v128, high: v128): bool {
  const from = tree.pointOf(a);
  const to = tree.pointOf(b);
  const isBelow = f32x4.lt(greater(highOf(from, tree.pathOf(a)), highOf(to, tree.pathOf(b))), low);
  const isAbove = f32x4.gt(lesser(lowOf(from, tree.pathOf(a)), lowOf(to, tree.pathOf(b))), high);
  if (i32x4.bitmask(v128.or(isBelow, isAbove)) & 7) return false;
  const across = cross(sub(end, start), sub(to, from));
  const lever = cross(sub(start, from), across);
  const shares = f32x4(dot(lever, sub(to, from)), dot(lever, sub(end, start)), 0, 0);
  return (i32x4.bitmask(v128.and(f32x4.gt(shares, zero()), f32x4.lt(shares, splat(dot(across, across))))) & 3) == 3;
}

// @inline
function isKnotted(): bool {
  const contact = candidate();
  const fromFirst = least(lengthOf(contact.first), lengthOf(contact.third));
  return least(fromFirst, least(lengthOf(sub(contact.first, contact.second)), lengthOf(sub(contact.third, contact.second)))) < KNOT * contact.thickness;
}
