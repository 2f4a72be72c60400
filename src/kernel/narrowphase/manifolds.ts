// Brings a pair's manifold up to date. The manifold is found at the pair's time of impact, so that things
// which only pass each other closely are left alone, and flush boxes make a smooth floor.
import { Collision, firstSolid, lastCollision, secondSolid, Solid } from '../geometry/solid';
import { CONTACT_MARGIN } from '../geometry/spheres';
import { least, most } from '../math/scalar';
import { addScaled, dot, lengthOf, scale, sub, withoutW, withW, wOf } from '../math/vector';
import { NONE, table, TableId } from '../memory/tables';
import { colliderAt, isGeneral, ShapeType } from '../state/collider';
import { dropManifold, Manifold, manifoldAt, mayAddManifold } from '../state/manifold';
import { haveMaterials } from '../state/material';
import { Node, nodeAt, NodeFlag } from '../state/node';
import { firstShapeOf, Pair, PairKind } from '../state/pair';
import { rigidOfNode } from '../state/rigid';
import { settings } from '../state/settings';
import { hideInnerFaces, keepSide, mayHideFaces, widenPatch } from './normals';
import { passesOneWay } from './one-way';
import { cylinderAgainstPlane, isCylinderOnPlane } from './pairs/cylinder-plane';
import { collideSolids } from './pairs/table';
import { adopt, keepPoints, leadOf, moveBack } from './points';
import { allowReuse, isStillClear, reuse } from './reuse';

const MOST_STEPS = 10;
/** In least half extents: an edge that reaches no deeper than this into the path is grazed, not hit. */
const GRAZE: f32 = 0.02;
/** A pair that touches, and closes by less than this share of its travel is sliding, and its normal holds. */
const SLIDING: f32 = 0.02;

/**
 * Returns the least separation that the pair is expected to have in this interval, or Infinity if it cannot touch.
 * The Manifolds table must not grow here, so the result is NaN if the pair needs a manifold and there is no room.
 * It is NaN too for a Mesh pair that ./meshes/ has yet to update.
 * While threads share the work (`isShared`), the result is NaN whenever the pair would gain or lose a manifold.
 */
// @inline
export function updateManifold(pair: Pair, isShared: bool): f32 {
  const a = nodeAt(pair.a);
  const b = nodeAt(pair.b);
  if (pair.hasMesh) {
    if (pair.kind == PairKind.Mesh && pair.meshInterval != settings().interval) return NaN;
    return pair.manifold == NONE ? Infinity : expectedSeparationOf(manifoldAt(pair.manifold), a, b);
  }
  const rigidA = rigidOfNode(a);
  const rigidB = rigidOfNode(b);
  const sweep = rigidA.sweep + rigidB.sweep;
  const reach = wOf(a.travel) + wOf(b.travel) + sweep;
  if (pair.manifold == NONE && isStillClear(pair, rigidA, rigidB, reach)) return Infinity;
  const travel = withoutW(sub(a.travel, b.travel));
  let manifold = manifoldAt(pair.manifold);
  const isFresh =
    pair.manifold != NONE && (manifold.interval == settings().interval || reuse(manifold, rigidA, rigidB, b.to(a), lengthOf(travel) + sweep, reach));
  if (!isFresh && !findManifold(pair, travel, reach, isShared)) return NaN;
  if (pair.manifold == NONE) return Infinity;
  manifold = manifoldAt(pair.manifold);
  manifold.interval = settings().interval;
  return manifold.separation - most(-dot(manifold.normal, travel), 0) - sweep;
}

/** The least separation that its ends are expected to have in this interval. */
// @inline
export function expectedSeparationOf(manifold: Manifold, a: Node, b: Node): f32 {
  return manifold.separation - most(dot(manifold.normal, sub(b.travel, a.travel)), 0) - (rigidOfNode(a).sweep + rigidOfNode(b).sweep);
}

/** Finds a pair's manifold anew. Returns false in the cases where `updateManifold` gives NaN. */
function findManifold(pair: Pair, travel: v128, reach: f32, isShared: bool): bool {
  const a = nodeAt(pair.a);
  const collider = firstShapeOf(pair);
  const other = colliderAt(pair.collider);
  const first = firstSolid();
  const second = secondSolid();
  const collision = lastCollision();
  first.loadCollider(collider, a);
  second.loadCollider(other, a);
  const size = least(first.minExtent, second.minExtent);
  const range = reach + CONTACT_MARGIN * size;
  collision.prepare(1, range);
  if (isGeneral(first.type) || isGeneral(second.type)) {
    collision.hint = withoutW(manifoldAt(pair.manifold).normal);
    collision.lead = leadOf(manifoldAt(pair.manifold));
  }
  const isPlain = haveMaterials(collider, other);
  if (isPlain && isCylinderOnPlane(first, second)) cylinderAgainstPlane(first, second, collision);
  else collideSolids(first, second, collision);
  if (!isPlain && dot(manifoldAt(pair.manifold).normal, collision.normal) < 0) keepSide(pair, first, second, collision);
  const isEstablished = isPlain || v128.any_true(manifoldAt(pair.manifold).normalForces);
  const clearance = collision.separation - CONTACT_MARGIN * size;
  let time: f32 = -1;
  if (collision.separation <= range) time = isEstablished ? 0 : advanceToMeeting(first, second, collision, travel, size);
  if (time >= 0 && !isPlain && (mayHideFaces(first) || mayHideFaces(second)) && !hideInnerFaces(pair, first, second, scale(travel, time), collision)) time = -1;
  if (time >= 0 && settings().hasOneWay && passesOneWay(pair, collision.normal, collision.separation, pair.manifold != NONE)) time = -1;
  if (isShared && time < 0 != (pair.manifold == NONE)) return false;
  if (time < 0) {
    dropManifold(pair);
    // No clearance is cached for a particle, which does not record how it moved, or for a part of a custom shape, which may be elsewhere in the next interval.
    if (!a.has(NodeFlag.Particle) && (collider.owner | other.owner) == NONE) pair.setClearance(clearance, settings().interval);
    return true;
  }
  if (pair.manifold == NONE) {
    if (!mayAddManifold()) return false;
    pair.setManifold(table(TableId.Manifolds).acquire());
  }
  const manifold = manifoldAt(pair.manifold);
  if (!isPlain && first.radius + second.radius > 0 && (first.type == ShapeType.Box) != (second.type == ShapeType.Box))
    widenPatch(pair, first, second, collision);
  if (collision.count > 1) keepPoints(collision, range + time * dot(collision.normal, travel), size);
  if (time > 0) moveBack(collision, scale(travel, time));
  adopt(manifold, collision, collider, other, size);
  manifold.time = time;
  manifold.fromB = withW(addScaled(nodeAt(pair.b).to(a), travel, time), manifold.depth);
  allowReuse(manifold, collider, other, reach);
  return true;
}

/** Moves the first solid along its travel until they touch, by Newton's method. Returns the share of the interval, or −1 for a miss. */
function advanceToMeeting(first: Solid, second: Solid, collision: Collision, travel: v128, size: f32): f32 {
  const start = first.centre;
  const distance = lengthOf(travel);
  const graze = GRAZE * size;
  const startsApart = collision.separation > 0;
  let time: f32 = 0;
  for (let step = 0; step < MOST_STEPS; step++) {
    const closing = -dot(collision.normal, travel);
    if (closing <= (collision.separation > 0 ? 0 : SLIDING * distance))
      return time > 0 && startsApart && collision.separation + time * closing < -graze ? -1 : time;
    if (collision.separation >= closing * most(1 - time, 0) || collision.separation < graze * -0.5) break;
    time += least((collision.separation + graze) / closing, 1 + (graze + graze) / distance);
    first.centre = addScaled(start, travel, time);
    collideSolids(first, second, collision);
  }
  return time;
}
