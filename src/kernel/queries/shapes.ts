// A shape that moves in a straight line against a collider, by conservative advancement (Mirtich, 1996):
// it can go as far as the plane that parts the two, and if it does not close on that plane it never hits.
import { least } from '../math/scalar';
import { dot, lengthOf, narrowed, sub } from '../math/vector';
import { findTouch } from '../narrowphase/pairs/table';
import { firstSolid, lastTouch, middleOfNearest, secondSolid } from '../narrowphase/solid';
import { Collider, ShapeType } from '../state/collider';
import { Hit } from '../state/hit';
import { Place } from '../state/place';

const MOST_STEPS = 64;
/** In girths: nearer than this is a touch, and an overlap of less is one that the shape may slide along or leave. */
const TOUCH: f32 = 1e-5;
const SHALLOW: f32 = 0.04;
/** A shape that closes by less than this share of its way is sliding. */
const SLIDING: f32 = 1e-5;

const ORIGIN = memory.data(offsetof<Place>(), 8);

/** The first distance from `start` to `end` along a unit direction at which the two touch, or Infinity. */
export function castShape(moving: Collider, dx: f64, dy: f64, dz: f64, start: f64, end: f64, target: Collider): f64 {
  const first = firstSolid();
  const second = secondSolid();
  const touch = lastTouch();
  const origin = changetype<Place>(ORIGIN);
  first.loadCollider(moving, moving);
  touch.bias = 0;
  for (let step = 0, distance = start; step < MOST_STEPS && distance <= end && distance < Infinity; step++) {
    origin.x = moving.x + distance * dx;
    origin.y = moving.y + distance * dy;
    origin.z = moving.z + distance * dz;
    second.loadCollider(target, origin);
    findTouch(first, second, touch);
    const normal = touch.normal;
    const apart = dot(normal, sub(first.centre, second.centre)) - first.extentAlong(normal) - second.extentAlong(normal) - first.radius - second.radius;
    const gap = target.type == ShapeType.Contact ? touch.gap : apart;
    if (start == end) return gap <= 0 ? start : Infinity;
    const closing = -dot(normal, narrowed(dx, dy, dz));
    const size = least(first.girth, second.girth);
    if (closing <= SLIDING) return gap < -SHALLOW * size ? distance : Infinity;
    const isTouch = gap <= TOUCH * size + lengthOf(second.centre) * 3e-7;
    if (isTouch) return max(start, closing > 0.01 ? distance + gap / closing : distance);
    // Rounding must not take it through something thin.
    distance += (gap / closing) * 0.999999;
  }
  return Infinity;
}

/** After a `castShape` that hit: moves a hit from the centre of the moving shape to the middle of the points that touch. */
export function describeTouch(hit: Hit): void {
  const touch = lastTouch();
  // Where a pair of edges ties with a face, only the face gives the right points.
  touch.bias = 0.1;
  findTouch(firstSolid(), secondSolid(), touch);
  hit.shift(middleOfNearest(touch.points, touch.count, least(firstSolid().girth, secondSolid().girth) * 1e-3));
  hit.setNormal(touch.normal);
}
