// Contacts with a signed distance. Points of one shape are tried against the surface of the other: the corners of a
// built-in shape with the nearest point of each edge and face, and the points of a custom one that lie furthest out.
import { componentOf, cross, perpendicularTo, unitAxis } from '../math/rotation';
import { least, most } from '../math/scalar';
import { add, addScaled, div, greater, lengthOf, lesser, mul, scale, splat, sub, vector, withoutW, withW, wOf, xOf, yOf, zero, zOf } from '../math/vector';
import { firstSolid, Solid } from '../narrowphase/solid';
import { Collider, ShapeType } from '../state/collider';
import { measure } from './field';
import { addTouch, boundOf, question } from './parts';
import { MOST_PLANES, traceSurface } from './trace';

/** A custom shape has its own points tried, unless it is this many times as large as the other. */
const SCENERY: f32 = 4;
/** In bounds: from this far, the nearest point of a shape is the one that lies furthest out. */
const AFAR: f32 = 100;
/** From this share of that, it is the one that lies furthest out nearby. */
const NEARBY: f32 = 0.02;
/** Leaning by this much to four sides finds the corners of a face. What moves by less than `FLAT` of its girth is on a curve. */
const LEAN: f32 = 0.06;
const FLAT: f32 = 0.3;
/** In girths: how finely an edge or a face is searched. */
const FINEST: f32 = 1e-3;

/** Of an edge. */
const MOST_PIECES: f32 = 8;

/** Those near a point, and those near the centre of a custom shape. */
const PLANES = memory.data(16 * MOST_PLANES, 16);
const SIDES = memory.data(16 * MOST_PLANES, 16);

/** One of the two is custom. */
export function touchField(first: Collider, second: Collider): void {
  if (first.type == ShapeType.Skin || second.type == ShapeType.Skin) return;
  const size = least(first.girth, second.girth);
  touchSide(first, second, question().travel, size, true);
  touchSide(second, first, f32x4.neg(question().travel), size, false);
}

// @inline
function isSmall(shape: Collider, other: Collider): bool {
  return shape.type == ShapeType.Custom && other.type != ShapeType.Sphere && boundOf(shape) <= SCENERY * boundOf(other);
}

/** The points of `own`, against the surface of `other`. */
function touchSide(own: Collider, other: Collider, travel: v128, size: f32, isFirst: bool): void {
  const origin = question().origin;
  const centre = origin.to(own);
  if (isSmall(own, other)) {
    for (let side = traceSurface(other, centre, boundOf(own), travel, size, SIDES) - 1; side >= 0; side--) {
      tryUnderside(own, other, withoutW(v128.load(SIDES + 16 * side)), travel, size, isFirst);
    }
  }
  if (own.type > ShapeType.Capsule) return;
  const solid = firstSolid();
  solid.loadCollider(own, origin);
  // Each axis is at its low end, free, or at its high end. One of no length is only in the middle.
  for (let patch = 0; patch < 27; patch++) {
    const ends = vector(((patch % 3) - 1) as f32, (((patch / 3) % 3) - 1) as f32, (patch / 9 - 1) as f32);
    if (v128.any_true(v128.and(ends, f32x4.eq(solid.half, zero())))) continue;
    const room = v128.and(solid.half, f32x4.eq(ends, zero()));
    const free = popcnt(i32x4.bitmask(f32x4.gt(room, zero())));
    // On a face that is far larger than it, the other's own points bear.
    if (free == 3 || (free == 2 && boundOf(own) > SCENERY * boundOf(other))) continue;
    if (free == 0) tryPoint(other, add(centre, solid.times(mul(ends, solid.half))), solid.radius, travel, size, isFirst);
    else searchPatch(other, solid, mul(ends, solid.half), room, free == 1 ? MOST_PIECES : MOST_PIECES / 2, travel, size, isFirst);
  }
}

/** An edge or a face, within ±`room` of `middle` in the frame of its solid. A long one is searched in pieces, since it may lie on several bumps. */
function searchPatch(field: Collider, solid: Solid, middle: v128, room: v128, pieces: f32, travel: v128, size: f32, isFirst: bool): void {
  const counts = greater(lesser(f32x4.ceil(scale(room, 0.5 / solid.girth)), splat(pieces)), splat(1));
  const piece = div(room, counts);
  for (let index: f32 = 0; index < xOf(counts) * yOf(counts) * zOf(counts); index++) {
    const rows = f32x4.floor(div(splat(index), f32x4(1, xOf(counts), xOf(counts) * yOf(counts), 1)));
    const place = sub(rows, mul(f32x4.floor(div(rows, counts)), counts));
    const start = add(sub(middle, room), mul(piece, addScaled(splat(1), place, 2)));
    const local = lowestOf(field, solid, start, scale(piece, 0.6), middle, room, lengthOf(travel), size);
    if (wOf(local) != 0) continue;
    const point = add(solid.centre, solid.times(local));
    const nearest = measure(field, question().origin, point, true);
    // The surface may have a corner here, and no normal. That of the edge or the face is sure.
    const normal = solid.times(v128.and(solid.transposedTimes(nearest), f32x4.eq(room, zero())));
    const gap = wOf(nearest) - solid.radius;
    if (lengthOf(normal) > 0.1 && gap <= lengthOf(travel) + question().margin)
      addPlane(point, solid.radius, withW(scale(normal, 1 / lengthOf(normal)), gap), isFirst);
  }
}

/** The points of a custom shape that lie furthest against `normal`: one on a curve, and up to four on a face. */
function tryUnderside(own: Collider, other: Collider, normal: v128, travel: v128, size: f32, isFirst: bool): void {
  const afar = -AFAR * boundOf(own);
  const guess = project(own, addScaled(question().origin.to(own), normal, afar));
  const lowest = project(own, addScaled(guess, normal, afar));
  // Toward the corners of a box, if it is one.
  let lean = cross(normal, add(add(own.solidU, own.solidV), own.solidW));
  lean = lengthOf(lean) > 0.1 ? scale(lean, LEAN / lengthOf(lean)) : scale(perpendicularTo(normal), LEAN);
  let last = lowest;
  let corners = 0;
  for (let turn = 0; turn < 4; turn++) {
    lean = cross(normal, lean);
    const corner = project(own, addScaled(project(own, addScaled(lowest, add(normal, lean), afar)), normal, afar * NEARBY));
    if (least(lengthOf(sub(corner, lowest)), lengthOf(sub(corner, last))) < FLAT * own.girth) continue;
    tryPoint(other, (last = corner), 0, travel, size, isFirst);
    corners++;
  }
  if (corners < 4) tryPoint(other, lowest, 0, travel, size, isFirst);
}

/** The nearest point of a custom shape. */
function project(shape: Collider, point: v128): v128 {
  for (let step = 0; step < 4; step++) {
    const nearest = measure(shape, question().origin, point, true);
    point = addScaled(point, withoutW(nearest), -wOf(nearest));
    if (abs(wOf(nearest)) < FINEST * boundOf(shape)) break;
  }
  return point;
}

/**
 * A compass search (Hooke and Jeeves, 1961) of a patch.
 * Its w is 1 unless the distance has a dip there, within reach: elsewhere the corners bear.
 */
function lowestOf(field: Collider, solid: Solid, local: v128, step: v128, middle: v128, room: v128, travel: f32, size: f32): v128 {
  const reach = solid.radius + travel + question().margin;
  const low = sub(middle, room);
  const high = add(middle, room);
  let best = valueAt(field, solid, local);
  let rise: f32 = 0;
  // The factor of 2 is for functions that overstate the distance.
  for (; best < (reach + lengthOf(step) * 2) * 2; step = scale(step, 0.5)) {
    if (lengthOf(step) < FINEST * size + lengthOf(room) * 1e-6) {
      const isAtRim = v128.any_true(v128.and(room, v128.or(f32x4.eq(local, low), f32x4.eq(local, high))));
      return withW(local, f32(isAtRim || rise < FINEST * size * 0.01));
    }
    for (let axis = 0; axis < 3; axis++) {
      if (componentOf(room, axis) == 0) continue;
      const move = mul(step, unitAxis(axis));
      const before = greater(sub(local, move), low);
      const after = lesser(add(local, move), high);
      const atBefore = valueAt(field, solid, before);
      const atAfter = valueAt(field, solid, after);
      rise = most(rise, (atBefore + atAfter) * 0.5 - best);
      if (least(atBefore, atAfter) >= best) continue;
      best = least(atBefore, atAfter);
      local = atBefore < atAfter ? before : after;
    }
  }
  return withW(local, 1);
}

function valueAt(field: Collider, solid: Solid, local: v128): f32 {
  return wOf(measure(field, question().origin, add(solid.centre, solid.times(local)), false));
}

function tryPoint(other: Collider, point: v128, radius: f32, travel: v128, size: f32, isFirst: bool): void {
  for (let i = 0, count = traceSurface(other, point, radius, travel, size, PLANES); i < count; i++)
    addPlane(point, radius, v128.load(PLANES + 16 * i), isFirst);
}

function addPlane(point: v128, radius: f32, plane: v128, isFirst: bool): void {
  const normal = withoutW(plane);
  if (isFirst) addTouch(addScaled(point, normal, -radius), normal, wOf(plane));
  else addTouch(addScaled(point, normal, -radius - wOf(plane)), f32x4.neg(normal), wOf(plane));
}
