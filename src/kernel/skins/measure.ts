// Finds the nearest points of a dent, given where its ends are from end 1.
import { cross, inverseOf, rotate, turnBy } from '../math/rotation';
import { least, most } from '../math/scalar';
import { add, addScaled, dot, isZero, lengthOf, scale, sub, withoutW, withW, wOf, xOf, yOf, zOf } from '../math/vector';
import { distanceTo } from '../narrowphase/shapes';
import { anyDirection } from '../narrowphase/spheres';
import { nodeAt } from '../state/node';
import { Dent, DentKind } from './dent';

const MOST_STEPS = 8;
const TINY: f32 = 1e-30;

// @inline
function within(share: f32): f32 {
  return least(most(share, 0), 1);
}

/** The share of the way along a segment from the origin that is nearest to a point. */
// @inline
function shareAlong(point: v128, segment: v128): f32 {
  return within(dot(point, segment) / (dot(segment, segment) + TINY));
}

/** `first` is where a body's node is, and `turn` how that has turned in this tick. */
export function measureDent(dent: Dent, first: v128, second: v128, third: v128, turn: v128): void {
  const rotation = isZero(turn) ? f32x4(0, 0, 0, 1) : turnBy(f32x4(0, 0, 0, 1), turn);
  if (dent.kind == DentKind.Shape) {
    meetShape(dent, first, second, rotation);
    return;
  }
  const centre = dent.rigid == null ? dent.centre : rotate(rotation, dent.centre);
  const point = add(first, centre);
  dent.weights = dent.kind == DentKind.Crossing ? weighCrossing(dent, first, second, third) : weighFacet(dent, point, second, third);
  const apart = addScaled(addScaled(scale(point, dent.weight(0)), second, dent.weight(2)), third, dent.weight(3));
  const distance = lengthOf(apart);
  const last = withoutW(dent.plane);
  const isTurned = dot(apart, last) < 0;
  if (distance < dent.thickness * 1e-4) dent.plane = withW(isZero(last) ? anyDirection(dent.base) : last, -dent.thickness);
  // What has been pressed through a facet belongs on the side that it came from.
  else if (isTurned && dent.isInside) dent.plane = withW(scale(apart, -1 / distance), -distance - dent.thickness);
  else if (isTurned && distance < dent.thickness) dent.plane = withW(last, dent.thickness);
  else dent.plane = withW(scale(apart, 1 / distance), distance - dent.thickness);
  dent.arm = withoutW(addScaled(centre, dent.plane, -dent.radius));
}

function weighFacet(dent: Dent, point: v128, u: v128, v: v128): v128 {
  const uu = dot(u, u);
  const uv = dot(u, v);
  const vv = dot(v, v);
  const pu = dot(point, u);
  const pv = dot(point, v);
  const determinant = uu * vv - uv * uv;
  const s = pu * vv - pv * uv;
  const t = pv * uu - pu * uv;
  dent.isInside = determinant > uu * vv * 1e-5 && least(s, t) >= 0 && s + t <= determinant;
  if (dent.isInside) return f32x4(1, (s + t) / determinant - 1, -s / determinant, -t / determinant);
  // The nearest of each side, and the square of its distance less that of the first corner.
  const alongU = within(pu / (uu + TINY));
  const alongV = within(pv / (vv + TINY));
  const far = uu + vv - uv * 2;
  const lead = pv - pu + uu - uv;
  const alongFar = within(lead / (most(far, 0) + TINY));
  const byU = alongU * (alongU * uu - pu * 2);
  const byV = alongV * (alongV * vv - pv * 2);
  const byFar = uu - pu * 2 + alongFar * (alongFar * far - lead * 2);
  if (dent.kind == DentKind.Segment || byU <= least(byV, byFar)) return f32x4(1, alongU - 1, -alongU, 0);
  return byV <= byFar ? f32x4(1, alongV - 1, 0, -alongV) : f32x4(1, 0, alongFar - 1, -alongFar);
}

function weighCrossing(dent: Dent, start: v128, other: v128, end: v128): v128 {
  const own = sub(end, start);
  const across = cross(own, other);
  const isSkew = dot(across, across) > dot(own, own) * dot(other, other) * 1e-5;
  const guess = isSkew ? within(dot(cross(other, start), across) / dot(across, across)) : (0.5 as f32);
  const t = shareAlong(addScaled(start, own, guess), other);
  const s = shareAlong(sub(scale(other, t), start), own);
  dent.isInside = isSkew && least(s, t) > 0 && most(s, t) < 1;
  return f32x4(1 - s, t - 1, -t, s);
}

/** As `distanceTo`, for a point from end 1. */
function planeAt(dent: Dent, point: v128): v128 {
  const base = nodeAt(dent.base);
  return distanceTo(dent.collider, base.x + xOf(point), base.y + yOf(point), base.z + zOf(point));
}

/** Along a segment the distance to a convex shape is convex. So its least lies between a falling and a rising tangent, and each step tries where they cross. */
function meetShape(dent: Dent, first: v128, second: v128, rotation: v128): void {
  // The segment is taken back to where the body began the tick.
  const back = inverseOf(rotation);
  const start = add(sub(dent.first, first), sub(first, rotate(back, first)));
  const segment = rotate(back, second);
  let low: f32 = 0;
  let high: f32 = 1;
  let atLow = planeAt(dent, start);
  let atHigh = planeAt(dent, add(start, segment));
  dent.isInside = dot(atLow, segment) < 0 && dot(atHigh, segment) > 0;
  let share: f32 = f32(wOf(atHigh) < wOf(atLow));
  let plane = share == 0 ? atLow : atHigh;
  for (let step = 0; dent.isInside && step < MOST_STEPS; step++) {
    const fall = dot(atLow, segment);
    const rise = dot(atHigh, segment);
    share = least(most(low + (wOf(atLow) - wOf(atHigh) + rise * (high - low)) / (rise - fall), low), high);
    plane = planeAt(dent, addScaled(start, segment, share));
    if (dot(plane, segment) == 0) break;
    if (dot(plane, segment) < 0) {
      low = share;
      atLow = plane;
    } else {
      high = share;
      atHigh = plane;
    }
  }
  let normal = withoutW(plane);
  // At the true least, the normal is at a right angle to the segment.
  const square = addScaled(normal, segment, -dot(normal, segment) / (dot(segment, segment) + TINY));
  if (dent.isInside && dot(square, square) > 0.01) normal = scale(square, 1 / lengthOf(square));
  normal = rotate(rotation, f32x4.neg(normal));
  dent.weights = f32x4(1, share - 1, -share, 0);
  dent.plane = withW(normal, wOf(plane) - dent.thickness);
  dent.arm = withoutW(sub(addScaled(scale(second, share), normal, wOf(plane)), first));
}
