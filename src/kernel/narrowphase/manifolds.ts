// Brings a pair's manifold up to date. It is that of the moment at which the two will meet, so that things
// which only pass each other closely are left alone, and flush boxes make a smooth floor.
import { componentOf, cross } from '../math/rotation';
import { least, most } from '../math/scalar';
import { addScaled, dot, lengthOf, sub, withoutW, withW, wOf, zero } from '../math/vector';
import { colliderAt, sphereOf } from '../state/collider';
import { dropManifold, Manifold, manifoldAt, MOST_POINTS } from '../state/manifold';
import { NONE, table, TableId } from '../state/memory';
import { nodeAt, NodeFlag } from '../state/node';
import { Pair } from '../state/pair';
import { rigidBehind } from '../state/rigid';
import { mixFriction, settings } from '../state/settings';
import { findTouch } from './pairs/table';
import { allowReuse, isStillClear, reuse } from './reuse';
import { firstSolid, lastTouch, secondSolid, Solid, Touch } from './solid';
import { CONTACT_MARGIN } from './spheres';

const MOST_STEPS = 10;
/** In girths: an edge that reaches no deeper than this into the path is grazed, not hit. */
const GRAZE: f32 = 0.02;
/** A pair that closes by less than this share of its travel is sliding, and its normal holds. */
const SLIDING: f32 = 0.02;

/**
 * Returns the least gap that the two are expected to have in this tick, or Infinity if they cannot touch.
 * Their table must not grow here, so it gives NaN if they need a manifold and there is no room.
 * While the work `isShared`, it does so whenever they would gain or lose one.
 */
export function updateManifold(pair: Pair, isShared: bool): f32 {
  const a = nodeAt(pair.a);
  const b = nodeAt(pair.b);
  const rigidA = rigidBehind(a);
  const rigidB = rigidBehind(b);
  const sweep = rigidA.sweep + rigidB.sweep;
  const reach = wOf(a.travel) + wOf(b.travel) + sweep;
  if (pair.manifold == NONE && isStillClear(pair, rigidA, rigidB, reach)) return Infinity;
  const travel = withoutW(sub(a.travel, b.travel));
  let manifold = manifoldAt(pair.manifold);
  const isFresh = pair.manifold != NONE && (manifold.tick == settings().tick || reuse(manifold, rigidA, rigidB, b.to(a), lengthOf(travel) + sweep, reach));
  if (!isFresh && !findManifold(pair, travel, reach, isShared)) return NaN;
  if (pair.manifold == NONE) return Infinity;
  manifold = manifoldAt(pair.manifold);
  manifold.tick = settings().tick;
  return manifold.gap - most(-dot(manifold.normal, travel), 0) - sweep;
}

/** Returns false if it could not. */
function findManifold(pair: Pair, travel: v128, reach: f32, isShared: bool): bool {
  const a = nodeAt(pair.a);
  const own = pair.ownCollider == NONE ? sphereOf(pair.a) : colliderAt(pair.ownCollider);
  const other = colliderAt(pair.collider);
  const first = firstSolid();
  const second = secondSolid();
  const touch = lastTouch();
  touch.bias = 1;
  first.loadCollider(own, a);
  second.loadCollider(other, a);
  const size = least(first.girth, second.girth);
  const range = reach + CONTACT_MARGIN * size;
  findTouch(first, second, touch);
  const isEstablished = v128.any_true(manifoldAt(pair.manifold).pushes);
  const clearance = touch.gap - CONTACT_MARGIN * size;
  const time = touch.gap > range ? (-1 as f32) : isEstablished ? (0 as f32) : advanceToMeeting(first, second, touch, travel, size);
  if (isShared && time < 0 != (pair.manifold == NONE)) return false;
  if (time < 0) {
    dropManifold(pair);
    // A particle does not note how it moved, and a part of a custom shape may be elsewhere in the next tick.
    if (!((a.flags | nodeAt(pair.b).flags) & (NodeFlag.Particle | NodeFlag.Custom))) pair.setClearance(clearance, settings().tick);
    return true;
  }
  if (pair.manifold == NONE) {
    if (!table(TableId.Manifolds).hasRoom) return false;
    pair.setManifold(table(TableId.Manifolds).acquire());
  }
  const manifold = manifoldAt(pair.manifold);
  manifold.size = size;
  manifold.friction = own.isSlick & other.isSlick ? 0 : mixFriction(own.grip, other.grip);
  manifold.restitution = most(own.bounce, other.bounce);
  keepPoints(touch, range + time * dot(touch.normal, travel));
  adopt(manifold, touch, travel, time);
  manifold.time = time;
  manifold.fromB = withW(addScaled(nodeAt(pair.b).to(a), travel, time), manifold.depth);
  allowReuse(manifold, reach);
  return true;
}

/** Moves the first solid along its travel until they touch, by Newton's method. Returns the share of the tick, or −1 for a miss. */
function advanceToMeeting(first: Solid, second: Solid, touch: Touch, travel: v128, size: f32): f32 {
  const start = first.centre;
  const distance = lengthOf(travel);
  const graze = GRAZE * size;
  const startsApart = touch.gap > 0;
  let time: f32 = 0;
  for (let step = 0; step < MOST_STEPS; step++) {
    const closing = -dot(touch.normal, travel);
    if (closing <= SLIDING * distance) return time > 0 && startsApart && touch.gap + time * closing < -graze ? -1 : time;
    if (touch.gap >= closing * most(1 - time, 0) || touch.gap < graze * -0.5) break;
    time += least((touch.gap + graze) / closing, 1 + (graze + graze) / distance);
    first.centre = addScaled(start, travel, time);
    findTouch(first, second, touch);
  }
  return time;
}

/** Drops the points that are out of range, and of more than four keeps the deepest and those that span the most area. */
function keepPoints(touch: Touch, range: f32): void {
  let count = 0;
  for (let i = 0; i < touch.count; i++) {
    const point = touch.pointAt(i);
    if (wOf(point) <= range || wOf(point) == touch.gap) touch.setPoint(count++, point);
    else touch.addFeature(i + 1);
  }
  touch.count = min(count, MOST_POINTS);
  if (count <= MOST_POINTS) return;
  for (let kept = 0; kept < MOST_POINTS; kept++) {
    let best = kept;
    let bestMerit: f32 = -Infinity;
    for (let i = kept; i < count; i++) {
      const merit = meritOf(touch, touch.pointAt(i), kept);
      if (merit <= bestMerit) continue;
      bestMerit = merit;
      best = i;
    }
    touch.addFeature(best);
    const chosen = touch.pointAt(best);
    touch.setPoint(best, touch.pointAt(kept));
    touch.setPoint(kept, chosen);
  }
}

/** First the deepest, then the furthest from it, and then the furthest to each side of those two. */
// @inline
function meritOf(touch: Touch, point: v128, kept: i32): f32 {
  if (kept == 0) return -wOf(point);
  const from = sub(point, touch.pointAt(0));
  if (kept == 1) return dot(from, from);
  const side = dot(cross(sub(touch.pointAt(1), touch.pointAt(0)), from), touch.normal);
  return kept == 2 ? side : -side;
}

/** Takes the points back to the start of the tick. They keep their forces if they lie on the same features. */
function adopt(manifold: Manifold, touch: Touch, travel: v128, time: f32): void {
  const back = withW(travel, dot(touch.normal, travel));
  for (let i = 0; i < touch.count; i++) touch.setPoint(i, addScaled(touch.pointAt(i), back, -time));
  if (manifold.count == 0 || dot(manifold.normal, touch.normal) <= 0.7) {
    manifold.pushes = manifold.drag = zero();
    manifold.setDepth(0);
  } else if (manifold.features != touch.features || manifold.count != touch.count) {
    handOnPushes(manifold, touch);
  }
  for (let i = 0; i < touch.count; i++) manifold.setPoint(i, touch.pointAt(i));
  manifold.count = touch.count;
  manifold.features = touch.features;
  manifold.normal = touch.normal;
  manifold.gap = touch.gap - time * wOf(back);
}

/** Each old force goes to the nearest new point, which holds when corners swap or merge. */
function handOnPushes(manifold: Manifold, touch: Touch): void {
  const pushes = manifold.pushes;
  manifold.pushes = zero();
  for (let old = 0; old < manifold.count; old++) {
    const nearest = nearestPoint(touch, manifold.pointAt(old));
    manifold.setPush(nearest, manifold.pushAt(nearest) + (old == 3 ? wOf(pushes) : componentOf(pushes, old)));
  }
}

// @inline
function nearestPoint(touch: Touch, point: v128): i32 {
  let nearest = 0;
  let best: f32 = Infinity;
  for (let i = 0; i < touch.count; i++) {
    const apart = sub(touch.pointAt(i), point);
    if (dot(apart, apart) >= best) continue;
    best = dot(apart, apart);
    nearest = i;
  }
  return nearest;
}
