// Prepares a batch's manifolds for ./solve.ts: lays them out in blocks, and finds their frames, effective masses and warm-start impulses.
import { dotLanes } from '../../../math/lanes';
import { add, div, greater, lesser, mul, splat, sub, zero } from '../../../math/vector';
import { Vectors, vectorsAt } from '../../../math/wide';
import { threadLocal } from '../../../memory/parallel';
import { isCacheFull, prefetchRange } from '../../../memory/prefetch';
import { takeArray, takeZeroed } from '../../../memory/scratch';
import { itemAt, NONE } from '../../../memory/tables';
import { Manifold, manifoldAt, MOST_POINTS } from '../../../state/manifold';
import { nodeAt } from '../../../state/node';
import { pairAt } from '../../../state/pair';
import { contactAt } from '../../../state/work';
import { biasRateOf, FACE_FREQUENCY, impulseScaleOf } from '../../batch/contact-law';
import { OUT_OF_REACH } from '../../batch/tolerances';
import { layOutSet } from '../sorting';
import { Contacts, FIRST_RIGID, inRigidZones, Zone } from '../spans';
import { blockBytesFor, prefetchManifolds, RigidBlock, RigidSet, SETS } from './blocks';
import { depenetrateBodies, noteIfStuck, noteOverlap } from './depenetration';
import { findResponses, responseOf } from './responses';
import { findRiders } from './riding';
import { Bearing, countBearings, noteBearings } from './substep-requests';

/** In least half extents: a point whose separation exceeds the least by more than this has little effect on where friction acts. */
const BEARING_SEPARATION: f32 = 0.02;
/** With more points than this that about touch, a body lies flat. */
const FLAT_POINTS: f32 = 2.5;

/** The points of a block, their centre, and one spare. */
const VECTORS = memory.data((MOST_POINTS + 2) * offsetof<Vectors>(), 16);
const BEARINGS = memory.data(MOST_POINTS * 16, 16);

/** Leaves `contacts.rigid` at 0 if there is no manifold. */
export function prepareManifolds(contacts: Contacts): void {
  const sets = takeArray<RigidSet>(SETS);
  for (let i = 0; i < SETS; i++) {
    const set = itemAt<RigidSet>(sets, i);
    set.points = i & 1 ? MOST_POINTS : 1;
    set.isAnchored = i >= SETS / 2;
    if (layOutSet(contacts, FIRST_RIGID + i, set, blockBytesFor(set.points)) > 0) contacts.rigid = sets;
  }
  contacts.bearings = takeZeroed(contacts.batch.end >> 4);
  const hasOverlap = inRigidZones(contacts, fillZone);
  countBearings(contacts);
  if (contacts.batch.work.hasOverlap) depenetrateBodies(contacts, hasOverlap);
}

/** Fills a zone's blocks. Sets `hasFound` if any has initial overlap to undo. */
function fillZone(contacts: Contacts, zone: Zone): void {
  const work = contacts.batch.work;
  for (let index = 0; index < SETS; index++) {
    const set = itemAt<RigidSet>(contacts.rigid, index);
    const span = zone.span(FIRST_RIGID + index);
    if (isCacheFull()) prefetchRange(span.begin, span.end, set.stride);
    for (let i = span.after(-1); i < work.contactCount; i = span.after(i)) {
      const contact = contactAt(work.contacts, i);
      const pair = pairAt(contact.pair);
      const lane = span.nextLane(contact.colour, span.begin, set.stride);
      store<i32>(lane, nodeAt(pair.a).slot, offsetof<RigidBlock>('slotsA'));
      store<i32>(lane, nodeAt(pair.b).slot, offsetof<RigidBlock>('slotsB'));
      store<Manifold>(lane, manifoldAt(pair.manifold), offsetof<RigidBlock>('manifolds'));
      if (work.hasOverlap) noteIfStuck(contact, manifoldAt(pair.manifold), lane);
      contact.setLane(lane);
    }
    span.pad(span.begin, set.stride, offsetof<RigidBlock>('restitution'));
    for (let at = span.begin, fetched = at; at < span.end; at += set.stride) {
      if (at == fetched) fetched = prefetchManifolds(set, at, span.end);
      fillBlock(contacts, set, changetype<RigidBlock>(at));
    }
    if (set.hasBounce) contacts.hasBounce = true;
  }
}

function fillBlock(contacts: Contacts, set: RigidSet, block: RigidBlock): void {
  const batch = contacts.batch;
  const stuck = block.friction;
  const centre = vectorsAt(threadLocal(VECTORS), MOST_POINTS);
  const other = vectorsAt(threadLocal(VECTORS), MOST_POINTS + 1);
  // An empty lane reads manifold NONE, which has no point.
  block.manifolds = v128.bitselect(i32x4.splat(changetype<i32>(manifoldAt(NONE))), block.manifolds, i32x4.eq(block.manifolds, zero()));
  block.isIterated = i32x4.splat(-1);
  block.surfaceS = block.surfaceT = zero();
  const manifolds = block.sources;
  block.axis(0).gather(manifolds, offsetof<Manifold>('normal'));
  findTangents(block);
  block.restitution = other.gather(manifolds, offsetof<Manifold>('count'));
  block.friction = other.z;
  const isFace = i32x4.gt_s(other.x, i32x4.splat(2));
  const size = other.y;
  block.isFace = set.isAnchored ? zero() : isFace;
  block.biasRate = block.byKind(biasRateOf(FACE_FREQUENCY), biasRateOf(set.frequency));
  block.impulseScale = block.byKind(impulseScaleOf(FACE_FREQUENCY), impulseScaleOf(set.frequency));
  if (!set.hasBounce && v128.any_true(block.restitution)) set.hasBounce = true;
  const nearest = findCentre(set, block, other.x, size);

  block.side(0).arm.setScaled(centre, splat(1));
  const depth = block.side(1).arm.gather(manifolds, offsetof<Manifold>('fromB'));
  block.side(1).arm.addScaled(centre, splat(1));
  const leastInverseMass = mul(findResponses(batch, block, set.points > 1, true), splat(1e-4));
  const twistTorque = other.gather(manifolds, offsetof<Manifold>('frictionForce'));
  fillFriction(block, other, twistTorque, leastInverseMass, splat(batch.h));

  const fourthForce = other.gather(manifolds, offsetof<Manifold>('normalForces'));
  for (let i = 0; i < set.points; i++)
    fillPoint(
      block,
      i,
      mul(i == 3 ? fourthForce : v128.load(changetype<usize>(other) + 16 * i), splat(batch.h)),
      depth,
      leastInverseMass,
      batch.work.hasOverlap,
    );
  findRiders(contacts, block);
  const loaded = i32x4.bitmask(f32x4.gt(add(add(other.x, other.y), add(other.z, fourthForce)), zero()));
  const flat = set.points == 1 ? 0 : i32x4.bitmask(f32x4.gt(v128.load(threadLocal(BEARINGS)), splat(FLAT_POINTS)));
  noteBearings(contacts, block, loaded & ~flat, Bearing.Point);
  if (!set.isAnchored) noteBearings(contacts, block, loaded & flat, Bearing.Face);
  if (batch.work.hasOverlap) noteOverlap(contacts, block, add(nearest, stuck), depth, size);
}

function findTangents(block: RigidBlock): void {
  const n = block.axis(0);
  const s = block.axis(1);
  const isAlongX = f32x4.gt(f32x4.abs(n.x), splat(0.6));
  s.set(v128.and(n.y, isAlongX), v128.bitselect(f32x4.neg(n.x), n.z, isAlongX), v128.andnot(f32x4.neg(n.y), isAlongX));
  s.setScaled(s, div(splat(1), f32x4.sqrt(greater(s.dot(s), splat(1e-6)))));
  block.axis(2).setCross(n, s);
}

/**
 * Finds the centre of the points, weighted toward those that touch first, and leaves the points relative to it. Returns their least separation, and leaves
 * in BEARINGS about how many of them touch.
 */
function findCentre(set: RigidSet, block: RigidBlock, count: v128, size: v128): v128 {
  const centre = vectorsAt(threadLocal(VECTORS), MOST_POINTS);
  let nearest = splat(Infinity);
  for (let i = 0; i < set.points; i++) {
    const point = block.point(i);
    point.separation = vectorsAt(threadLocal(VECTORS), i).gather(block.sources, 16 * i);
    // For now, whether the lane has this point.
    point.mass = i32x4.gt_s(count, i32x4.splat(i));
    nearest = v128.bitselect(lesser(nearest, point.separation), nearest, point.mass);
  }
  let total = zero();
  centre.set(zero(), zero(), zero());
  for (let i = 0; i < set.points; i++) {
    const behind = div(sub(block.point(i).separation, nearest), mul(size, splat(BEARING_SEPARATION)));
    const bearing = v128.and(div(splat(1), add(mul(behind, behind), splat(1))), block.point(i).mass);
    v128.store(threadLocal(BEARINGS) + 16 * i, bearing);
    total = add(total, bearing);
    centre.addScaled(vectorsAt(threadLocal(VECTORS), i), bearing);
  }
  const inverse = div(splat(1), greater(total, splat(1)));
  let spread = zero();
  centre.setScaled(centre, inverse);
  for (let i = 0; i < set.points; i++) {
    const from = vectorsAt(threadLocal(VECTORS), i).addScaled(centre, splat(-1));
    spread = add(spread, mul(f32x4.sqrt(from.dot(from)), v128.load(threadLocal(BEARINGS) + 16 * i)));
  }
  block.spread = mul(spread, inverse);
  v128.store(threadLocal(BEARINGS), total);
  return nearest;
}

/** Overlap beyond `depth` is hidden from the point, and waits for the next interval. If `mayDepenetrate`, ./depenetration.ts hides it afterwards instead. */
function fillPoint(block: RigidBlock, index: i32, impulse: v128, depth: v128, leastInverseMass: v128, mayDepenetrate: bool): void {
  const point = block.point(index);
  const from = vectorsAt(threadLocal(VECTORS), index);
  const s = v128.and(from.dot(block.axis(2)), point.mass);
  const t = v128.and(f32x4.neg(from.dot(block.axis(1))), point.mass);
  const one = splat(1);
  point.leverS = s;
  point.leverT = t;
  point.responseN = dotLanes(one, s, t, responseOf(0, 0), responseOf(0, 1), responseOf(0, 2));
  point.responseS = dotLanes(one, s, t, responseOf(0, 1), responseOf(1, 1), responseOf(1, 2));
  point.responseT = dotLanes(one, s, t, responseOf(0, 2), responseOf(1, 2), responseOf(2, 2));
  const inverseMass = dotLanes(one, s, t, point.responseN, point.responseS, point.responseT);
  // With a long lever arm the sum cancels, and rounding must not make the point seem heavier than it is.
  const rounding = mul(dotLanes(one, mul(s, s), mul(t, t), responseOf(0, 0), responseOf(1, 1), responseOf(2, 2)), splat(1e-5));
  // Locked axes may leave neither body able to move along the normal.
  const isLive = v128.and(point.mass, f32x4.gt(inverseMass, leastInverseMass));
  point.mass = v128.and(div(one, add(inverseMass, rounding)), isLive);
  point.startSeparation = point.separation = v128.bitselect(
    mayDepenetrate ? point.separation : greater(point.separation, f32x4.neg(depth)),
    splat(OUT_OF_REACH),
    isLive,
  );
  point.impulse = v128.and(impulse, isLive);
}

function fillFriction(block: RigidBlock, frictionForce: Vectors, twistTorque: v128, leastInverseMass: v128, h: v128): void {
  // Scaled by their sum, so that the determinant stays in range for any mass.
  const scale = div(splat(1), add(add(responseOf(3, 3), responseOf(4, 4)), greater(leastInverseMass, splat(1e-30))));
  const ss = add(mul(responseOf(3, 3), scale), splat(1e-4));
  const st = mul(responseOf(3, 4), scale);
  const tt = add(mul(responseOf(4, 4), scale), splat(1e-4));
  const inverse = div(scale, sub(mul(ss, tt), mul(st, st)));
  const hasFriction = f32x4.gt(block.friction, zero());
  block.massSS = v128.and(mul(tt, inverse), hasFriction);
  block.massST = v128.and(f32x4.neg(mul(st, inverse)), hasFriction);
  block.massTT = v128.and(mul(ss, inverse), hasFriction);
  block.slipMass = v128.and(div(scale, add(greater(ss, tt), f32x4.abs(st))), hasFriction);
  block.twistMass = v128.and(div(splat(1), responseOf(5, 5)), f32x4.gt(responseOf(5, 5), splat(1e-30)));
  block.twistPerS = responseOf(3, 5);
  block.twistPerT = responseOf(4, 5);
  block.frictionImpulseS = mul(frictionForce.dot(block.axis(1)), h);
  block.frictionImpulseT = mul(frictionForce.dot(block.axis(2)), h);
  block.twistImpulse = v128.and(mul(twistTorque, h), f32x4.gt(block.spread, zero()));
  for (let i = 0; i < 3; i++) block.coupling(i).set(responseOf(0, 3 + i), responseOf(1, 3 + i), responseOf(2, 3 + i));
}
