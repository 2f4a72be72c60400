// The plane of a particle's contact, which holds for the whole interval.
import { distanceTo } from '../geometry/distance';
import { Solid } from '../geometry/solid';
import { planeAlong } from '../geometry/sphere-sweep';
import { planeBetween } from '../geometry/spheres';
import { mostOf } from '../math/rotation';
import { least, most } from '../math/scalar';
import { addScaled, dot, isZero, lengthOf, scale, sub, withoutW, withW, wOf, xOf, yOf, zOf } from '../math/vector';
import { threadLocal } from '../memory/parallel';
import { NONE, TableId } from '../memory/tables';
import { Collider, colliderAt, isGeneral, ShapeType } from '../state/collider';
import { firstKey, nextKey } from '../state/edge';
import { Node } from '../state/node';
import { Pair } from '../state/pair';
import { oneWayOf } from '../state/surface';
import { FLUSH, neighbourAt } from './covers';
import { passesOneWay } from './one-way';

// @inline
export function separationFromCollider(node: Node, pair: Pair): f32 {
  return wOf(distanceTo(colliderAt(pair.collider), node.x, node.y, node.z)) - node.radius;
}

/** xyz: the normal, pointing at `a`. w: the separation at the start of the interval. */
// @inline
export function planeOf(pair: Pair, a: Node, b: Node): v128 {
  if (pair.collider != NONE) return planeAgainstCollider(a, pair);
  return planeBetween(a.to(b), withoutW(sub(b.travel, a.travel)), a.radius + b.radius, (pair.a << 16) ^ pair.b);
}

/** Whether a one-way collider lets the particle of a plain pair through. */
export function isParticlePassing(node: Node, pair: Pair): bool {
  if (pair.collider == NONE || isZero(oneWayOf(colliderAt(pair.collider)))) return false;
  const plane = planeAgainstCollider(node, pair);
  return passesOneWay(pair, plane, wOf(plane), pair.isContact);
}

// @inline
function planeAgainstCollider(node: Node, pair: Pair): v128 {
  // The plane must also be clear of the extra distance that a force may carry the particle.
  const travel = scale(node.travel, least(wOf(node.travel) / (lengthOf(node.travel) + 1e-18), 2));
  const shape = colliderAt(pair.collider);
  const plane = planeAlong(shape, node.x, node.y, node.z, node.radius, travel);
  const isInReach = wOf(plane) < most(-dot(plane, travel), 0) + wOf(node.travel) - lengthOf(node.travel);
  const mayBeEdge = shape.type == ShapeType.Box ? mostOf(f32x4.abs(shape.solidAxes.transposedTimes(plane))) < 0.999999 : isGeneral(shape.type);
  return isInReach && mayBeEdge ? overSeam(node, pair, travel, plane) : plane;
}

/** In radii of a particle: it would dip into a gap of this width by less than it grazes. */
const SEAM: f32 = 0.15;
const SHAPE = memory.data(offsetof<Solid>(), 16);

/** In place of a plane through an edge: that of the surface where the particle meets it. This may be a neighbour's, if the edge lies flush with that. */
function overSeam(node: Node, pair: Pair, travel: v128, plane: v128): v128 {
  const shape = colliderAt(pair.collider);
  const slop = FLUSH * node.radius;
  const offset = scale(travel, least(most(wOf(plane), 0) / most(-dot(plane, travel), 1e-30), 1));
  let surface = nearestAt(shape, node, offset);
  const touch = addScaled(offset, withoutW(surface), -wOf(surface));
  for (let key = firstKey(TableId.Pairs, pair.a); key != NONE; key = nextKey(TableId.Pairs, key)) {
    const neighbour = neighbourAt(key, shape);
    if (neighbour == null || neighbour.isMesh || wOf(nearestAt(neighbour, node, touch)) > SEAM * node.radius) continue;
    const nearest = nearestAt(neighbour, node, offset);
    if (wOf(nearest) < wOf(surface)) surface = nearest;
  }
  const solid = changetype<Solid>(threadLocal(SHAPE));
  const height = wOf(surface) - dot(surface, offset);
  solid.loadCollider(shape, node);
  const isFlush = abs(solid.reachAlong(withoutW(surface)) + height) <= slop;
  return isFlush && height - node.radius >= least(wOf(plane), 0) - slop ? withW(surface, height - node.radius) : plane;
}

// @inline
function nearestAt(shape: Collider, node: Node, offset: v128): v128 {
  return distanceTo(shape, node.x + xOf(offset), node.y + yOf(offset), node.z + zOf(offset));
}
