// Spheres and capsules against each other and against planes. Each is a segment, perhaps of no length, grown by a radius.
import { Collision, Solid } from '../../geometry/solid';
import { cross, perpendicularTo } from '../../math/rotation';
import { clamp, least, most } from '../../math/scalar';
import { add, addScaled, dot, lengthOf, scale, sub, yOf } from '../../math/vector';

/** Two axes with a cosine above this lie along each other, and touch at two points. */
export const PARALLEL: f32 = 0.999;

/** Where along the first of two segments they are nearest (Ericson, "Real-Time Collision Detection", 5.1.9). The axes have length 1. */
export function nearestAlong(between: v128, axisA: v128, halfA: f32, axisB: v128, halfB: f32): f32 {
  const cosine = dot(axisA, axisB);
  const alongA = dot(between, axisA);
  const alongB = dot(between, axisB);
  const across = cross(axisA, axisB);
  const squaredSine = dot(across, across);
  const first = squaredSine > 1e-10 ? clamp(dot(cross(between, axisB), across) / squaredSine, halfA) : (0 as f32);
  return clamp(alongA + cosine * clamp(cosine * first - alongB, halfB), halfA);
}

// @inline
export function nearestOn(round: Solid, point: v128): v128 {
  return addScaled(round.centre, round.v, clamp(dot(sub(point, round.centre), round.v), yOf(round.half)));
}

export function roundAgainstRound(a: Solid, b: Solid, collision: Collision): void {
  const halfA = yOf(a.half);
  const between = sub(b.centre, a.centre);
  const onA = halfA == 0 ? a.centre : addScaled(a.centre, a.v, nearestAlong(between, a.v, halfA, b.v, yOf(b.half)));
  const apart = sub(onA, nearestOn(b, onA));
  const distance = lengthOf(apart);
  const radii = a.radius + b.radius;
  collision.start(distance > 1e-5 * radii ? scale(apart, 1 / distance) : crossingNormal(a, b));

  const cosine = abs(dot(a.v, b.v));
  const from = most(-halfA, dot(between, a.v) - cosine * yOf(b.half));
  const to = least(halfA, dot(between, a.v) + cosine * yOf(b.half));
  if (cosine > PARALLEL && to - from > 0.01 * radii) {
    addCorePoint(a, b, addScaled(a.centre, a.v, from), collision);
    addCorePoint(a, b, addScaled(a.centre, a.v, to), collision);
    if (collision.separation < distance - radii * 0.9999) return;
    // They cross at a small angle, so the nearest point lies between those two.
  }
  collision.addPoint(addScaled(onA, collision.normal, -a.radius), distance - a.radius - b.radius);
}

/** The normal for two segments that intersect. */
function crossingNormal(a: Solid, b: Solid): v128 {
  const across = cross(a.v, b.v);
  return lengthOf(across) > 1e-3 ? scale(across, 1 / lengthOf(across)) : perpendicularTo(a.v);
}

// @inline
function addCorePoint(a: Solid, b: Solid, onA: v128, collision: Collision): void {
  collision.addPoint(addScaled(onA, collision.normal, -a.radius), lengthOf(sub(onA, nearestOn(b, onA))) - a.radius - b.radius);
}

export function roundAgainstPlane(a: Solid, plane: Solid, collision: Collision): void {
  const lowest = addScaled(a.centre, plane.v, -a.radius);
  collision.start(plane.v);
  addOverPlane(add(lowest, a.halfAxis), plane, collision);
  if (yOf(a.half) > 0) addOverPlane(sub(lowest, a.halfAxis), plane, collision);
}

// @inline
export function addOverPlane(point: v128, plane: Solid, collision: Collision): void {
  collision.addPoint(point, dot(sub(point, plane.centre), plane.v));
}
