// GJK nears a curve slowly. But the last normal of a pair tells which part of a cylinder it touched, and two of those parts are simpler shapes:
// a cap is a plane, and the side is a capsule's.
import { Collision, Solid } from '../../geometry/solid';
import { cross } from '../../math/rotation';
import { most } from '../../math/scalar';
import { addScaled, dot, lengthOf, scale, sub, vector, xOf, yOf, zOf } from '../../math/vector';
import { threadLocal } from '../../memory/parallel';
import { ShapeType } from '../../state/collider';

/** Cosines between a normal and the axis: the hints for which a cap or the side is tried, and the most for a result that is on the side. */
const NEAR_CAP: f32 = 0.98;
const NEAR_SIDE: f32 = 0.15;
const ON_SIDE: f32 = 1e-3;

const CAPSULES = memory.data(2 * offsetof<Solid>(), 16);

/** If the hint is near a cap of one solid, and the other's lowest point is over that cap, gives the collision that point. `sign` is 1 if the cap's solid is second. */
export function meetCap(round: Solid, other: Solid, sign: f32, mostDepth: f32, collision: Collision): bool {
  const along = dot(collision.hint, round.v) * sign;
  if (abs(along) < NEAR_CAP) return false;
  const outward = scale(round.v, copysign<f32>(1, along));
  const lowest = addScaled(other.support(f32x4.neg(outward)), outward, -other.radius);
  const from = sub(lowest, round.centre);
  const separation = dot(from, outward) - yOf(round.form);
  // Nearer to the rim than it is deep, the point may have come in through the side.
  if (separation < -mostDepth || lengthOf(cross(from, outward)) + most(-separation, 0) * 2 > (along > 0 ? zOf(round.form) : xOf(round.form))) return false;
  collision.start((collision.hint = scale(outward, sign)));
  collision.addPoint(sign > 0 ? lowest : addScaled(lowest, outward, -separation), separation);
  return true;
}

/** For a cylinder whose side the hint is near: the capsule with that side, in one of two records. Any other solid is returned as it is. */
// @inline
export function asCapsule(solid: Solid, hint: v128, record: i32): Solid {
  if (solid.type != ShapeType.Frustum || xOf(solid.form) != zOf(solid.form) || abs(dot(hint, solid.v)) > NEAR_SIDE) return solid;
  const capsule = changetype<Solid>(threadLocal(CAPSULES) + offsetof<Solid>() * record);
  capsule.copy(solid);
  capsule.type = ShapeType.Capsule;
  capsule.half = vector(0, yOf(solid.form), 0);
  capsule.radius = xOf(solid.form);
  return capsule;
}

/** Whether a normal that was found for the result of `asCapsule` also holds for its solid. */
// @inline
export function holdsFor(solid: Solid, capsule: Solid, normal: v128): bool {
  return capsule == solid || abs(dot(normal, solid.v)) < ON_SIDE;
}
