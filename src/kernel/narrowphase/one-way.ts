// A one-way collider makes a contact only with what is on its solid side. What is on its way through overlaps it deeply, and so makes none until
// it is clear. A contact that exists stays however deep a load presses it, so a pair needs no state beyond that.
import { dot, isZero } from '../math/vector';
import { Collider, colliderAt } from '../state/collider';
import { nodeAt } from '../state/node';
import { Pair } from '../state/pair';
import { ONE_WAY_COSINE, oneWayOf } from '../state/surface';

/** In least half extents of the visitor: with less overlap than this it is clear, and is lifted the rest of the way. */
export const CLEAR_DEPTH: f32 = 0.1;

/** Whether a collider lets a visitor through. `normal` points at the visitor. */
export function letsThrough(collider: Collider, normal: v128, isInside: bool): bool {
  const side = oneWayOf(collider);
  return !isZero(side) && (isInside || dot(side, normal) < ONE_WAY_COSINE);
}

/** Whether either shape of a pair lets the other through. `normal` points at its first. */
export function passesOneWay(pair: Pair, normal: v128, separation: f32, wasContact: bool): bool {
  const depth: f32 = wasContact ? 0 : -separation;
  return (
    letsThrough(colliderAt(pair.collider), normal, isDeep(depth, pair.a, pair.b)) ||
    letsThrough(colliderAt(pair.firstCollider), f32x4.neg(normal), isDeep(depth, pair.b, pair.a))
  );
}

/** A static body has no radius, so the other sets the scale. */
// @inline
function isDeep(depth: f32, visitor: i32, other: i32): bool {
  return depth > CLEAR_DEPTH * nodeAt(nodeAt(visitor).radius > 0 ? visitor : other).radius;
}
