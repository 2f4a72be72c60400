// What a collider's surface does beyond friction and restitution. This is cold data, so read it only if the world's Settings say that any has it.
import { rotate } from '../math/rotation';
import { vector } from '../math/vector';
import { Collider } from './collider';
import { rigidOf } from './rigid';

/** A one-way collider stops only what touches it with a normal whose cosine to its direction is at least this. */
export const ONE_WAY_COSINE: f32 = 0.5;

/** How its surface moves relative to its body, in the world's frame. */
export function surfaceVelocityOf(collider: Collider): v128 {
  return rotate(rigidOf(collider.body).rotation, vector(collider.surfaceX, collider.surfaceY, collider.surfaceZ));
}

/** The side from which it is solid, as a unit vector in the world's frame. It is zero if it is solid from all sides. */
export function oneWayOf(collider: Collider): v128 {
  return rotate(rigidOf(collider.body).rotation, vector(collider.oneWayX, collider.oneWayY, collider.oneWayZ));
}

// @inline
export function isFluid(collider: Collider): bool {
  return collider.fluidDensity > 0;
}
