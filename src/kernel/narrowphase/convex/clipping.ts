// Spreads the contact of two convex solids over their supporting faces: one is clipped to the other, as seen along the normal.
import { Face, FACE_BYTES } from '../../geometry/convex/face';
import { writeFaceOf } from '../../geometry/convex/table';
import { triangleFace } from '../../geometry/convex/triangle';
import { Collision, Solid } from '../../geometry/solid';
import { shareAlong } from '../../math/nearest';
import { componentOf, cross, largestOf, unitAxis } from '../../math/rotation';
import { least, most } from '../../math/scalar';
import { add, addScaled, dot, mul, scale, sub, unitOf, withoutW, wOf, xOf, yOf, zero } from '../../math/vector';
import { threadLocal } from '../../memory/parallel';
import { isGeneral, ShapeType } from '../../state/collider';
import { clip, CLIPPED, POLYGON } from './polygons';

/** A cosine. A normal this near to that of a face is taken as the face's. */
export const SAME_NORMAL: f32 = 0.99995;
/** A cosine. A polygon that is more edge-on than this bounds nothing. */
const EDGE_ON: f32 = 0.1;
/** Two edges with a cosine above this lie along each other. */
const ALONG: f32 = 0.995;
/** In lengths of a side: a corner this far beyond it is not clipped, so that equal faces keep their corners. */
const OVERHANG: f32 = 1e-4;
/** In least half extents: the nearest point is added if the faces give none that is nearly as near. */
const MISSED: f32 = 2e-3;

const FACES = memory.data(3 * FACE_BYTES, 16);

// @inline
export function faceAt(record: i32): Face {
  return changetype<Face>(threadLocal(FACES) + FACE_BYTES * record);
}

/** The supporting face of a solid along a unit direction, in one of three thread-local records. This file uses the first two. */
export function faceOf(solid: Solid, direction: v128, lead: v128, record: i32): Face {
  const face = faceAt(record);
  if (solid.type == ShapeType.Triangle) {
    triangleFace(solid, solid.form, direction, face);
    for (let at = face.corners, end = at + 16 * face.count; at < end; at += 16) v128.store(at, add(v128.load(at), solid.centre));
    return face;
  }
  const local = solid.transposedTimes(direction);
  if (isGeneral(solid.type)) writeFaceOf(solid.type, solid.form, local, solid.transposedTimes(lead), face);
  else writeCoreFace(solid.half, local, face);
  const origin = addScaled(solid.centre, direction, solid.radius);
  face.normal = solid.times(face.normal);
  for (let at = face.corners, end = face.end; at < end; at += 16) v128.store(at, add(solid.times(v128.load(at)), origin));
  return face;
}

/** That of the core of a box, a capsule or a sphere. */
function writeCoreFace(half: v128, direction: v128, face: Face): void {
  if (xOf(half) == 0) {
    face.start(zero());
    face.add(half);
    if (yOf(half) > 0) face.add(f32x4.neg(half));
    return;
  }
  const axis = largestOf(f32x4.abs(direction));
  const sign = copysign<f32>(1, componentOf(direction, axis));
  face.start(scale(unitAxis(axis), sign));
  const middle = mul(face.normal, half);
  const first = mul(unitAxis((axis + 1) % 3), half);
  const second = scale(mul(unitAxis((axis + 2) % 3), half), sign);
  face.add(add(add(middle, first), second));
  face.add(add(sub(middle, first), second));
  face.add(sub(sub(middle, first), second));
  face.add(sub(add(middle, first), second));
}

/** For a collision that `separate` has given one point. Returns whether its normal is that of a face of `a`. */
export function spread(a: Solid, b: Solid, collision: Collision): bool {
  if (a.type == ShapeType.Sphere || b.type == ShapeType.Sphere) return false;
  const nearest = collision.pointAt(0);
  let normal = collision.normal;
  const found = normal;
  let onA = faceOf(a, f32x4.neg(normal), collision.lead, 0);
  let onB = faceOf(b, normal, collision.lead, 1);
  const alongA = -dot(onA.normal, normal);
  const alongB = dot(onB.normal, normal);
  if (most(alongA, alongB) > SAME_NORMAL) {
    // A curved face moves with the normal.
    normal = alongA > alongB ? f32x4.neg(onA.normal) : onB.normal;
    if (alongA > alongB && b.type > ShapeType.Hull) onB = faceOf(b, normal, collision.lead, 1);
    if (alongA <= alongB && a.type > ShapeType.Hull) onA = faceOf(a, f32x4.neg(normal), collision.lead, 0);
  }
  collision.start(normal);
  clipFaceToFace(onA, onB, collision);
  if (collision.count == 0) collision.normal = found;
  if (collision.separation > wOf(nearest) + MISSED * least(least(a.minExtent, b.minExtent), a.bound))
    collision.addPoint(addScaled(nearest, collision.normal, wOf(nearest) * 0.5), wOf(nearest));
  return alongA > SAME_NORMAL;
}

/** Collides two solids along a normal of the caller's choice, which points at `a`. Gives no point if neither face lies over the other. */
export function clipAlong(a: Solid, b: Solid, normal: v128, collision: Collision): void {
  collision.start(normal);
  clipFaceToFace(faceOf(a, f32x4.neg(normal), collision.lead, 0), faceOf(b, normal, collision.lead, 1), collision);
}

/** Adds the corners of a solid's supporting face, over the plane with the collision's normal and this offset. */
export function addFaceOverPlane(a: Solid, offset: f32, collision: Collision): void {
  const face = faceOf(a, f32x4.neg(collision.normal), collision.lead, 0);
  for (let i = 0; i < face.count + face.looseCount; i++) collision.addPoint(face.cornerAt(i), dot(face.cornerAt(i), collision.normal) - offset);
  collision.hasFeatures = false;
}

function clipFaceToFace(onA: Face, onB: Face, collision: Collision): void {
  const normal = collision.normal;
  const alongA = -dot(onA.normal, normal);
  const alongB = dot(onB.normal, normal);
  collision.hasFeatures = false;
  if (most(alongA, alongB) < EDGE_ON) {
    if (onA.count == 2 && onB.count == 2) overlapEdges(onA, onB, collision);
    return;
  }
  if (alongB >= EDGE_ON) for (let i = 0; i < onA.looseCount; i++) addIfOver(onA.cornerAt(onA.count + i), onB, false, collision);
  if (alongA >= EDGE_ON) for (let i = 0; i < onB.looseCount; i++) addIfOver(onB.cornerAt(onB.count + i), onA, true, collision);
  const isOnA = alongA > alongB;
  const reference = isOnA ? onA : onB;
  const incident = isOnA ? onB : onA;
  const outward = isOnA ? f32x4.neg(normal) : normal;
  let polygon = incident.corners;
  let count = incident.count;
  let last = reference.cornerAt(reference.count - 1);
  for (let i = 0; i < reference.count && count > 0; i++) {
    const side = cross(sub(reference.cornerAt(i), last), outward);
    const level = dot(side, last) + OVERHANG * dot(side, side);
    const into = threadLocal(i & 1 ? CLIPPED : POLYGON);
    count = incident.count > 2 ? clip(polygon, count, into, side, level, 0) : clipSegment(polygon, count, into, side, level);
    polygon = into;
    last = reference.cornerAt(i);
  }
  for (let i = 0; i < count; i++) addOver(withoutW(v128.load(polygon + 16 * i)), reference, isOnA, collision);
}

/** Adds a point of one solid, over a polygon of the other. */
// @inline
function addOver(point: v128, polygon: Face, isOnA: bool, collision: Collision): void {
  const separation = dot(sub(point, polygon.cornerAt(0)), polygon.normal) / abs(dot(polygon.normal, collision.normal));
  collision.addPoint(isOnA ? addScaled(point, collision.normal, separation) : point, separation);
}

function addIfOver(point: v128, polygon: Face, isOnA: bool, collision: Collision): void {
  const outward = isOnA ? f32x4.neg(collision.normal) : collision.normal;
  for (let i = 0, last = polygon.cornerAt(polygon.count - 1); i < polygon.count; last = polygon.cornerAt(i++)) {
    if (dot(cross(sub(polygon.cornerAt(i), last), outward), sub(point, last)) > 0) return;
  }
  addOver(point, polygon, isOnA, collision);
}

/** As `clip`, for one point or two. */
function clipSegment(from: usize, count: i32, into: usize, normal: v128, level: f32): i32 {
  const start = v128.load(from);
  const end = v128.load(from + 16 * (count - 1));
  const startHeight = dot(normal, start) - level;
  const endHeight = dot(normal, end) - level;
  const crossing = addScaled(start, sub(end, start), startHeight / (startHeight - endHeight));
  v128.store(into, startHeight > 0 ? crossing : start);
  v128.store(into, endHeight > 0 ? crossing : end, 16);
  return least(startHeight, endHeight) > 0 ? 0 : count;
}

/** Two edges that lie along each other touch at the ends of what they share. Those that cross are left to the nearest point. */
function overlapEdges(onA: Face, onB: Face, collision: Collision): void {
  const other = sub(onB.cornerAt(1), onB.cornerAt(0));
  const along = unitOf(other);
  if (abs(dot(unitOf(sub(onA.cornerAt(1), onA.cornerAt(0))), along)) < ALONG) return;
  let count = clipSegment(onA.corners, 2, threadLocal(POLYGON), along, dot(along, onB.cornerAt(1)));
  if (count > 0) count = clipSegment(threadLocal(POLYGON), 2, threadLocal(CLIPPED), f32x4.neg(along), -dot(along, onB.cornerAt(0)));
  for (let i = 0; i < count; i++) {
    const point = v128.load(threadLocal(CLIPPED) + 16 * i);
    const from = sub(point, onB.cornerAt(0));
    collision.addPoint(point, dot(addScaled(from, other, -shareAlong(from, other)), collision.normal));
  }
}
