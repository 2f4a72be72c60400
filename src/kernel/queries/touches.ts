// Contact and sensor events: tells the bridge which pairs have begun or ceased to touch. It runs only while someone listens, and changes nothing that a
// tick reads. The reports are Hits on the scratch stack. An amount below 0 means that a touch has ended.
import { distanceTo } from '../geometry/distance';
import { middleOfNearest } from '../geometry/solid';
import { CONTACT_MARGIN } from '../geometry/spheres';
import { least, most, squaredLength } from '../math/scalar';
import { addScaled, dot, isZero, scale, sub, withoutW, withW, wOf, xOf, yOf, zero, zOf } from '../math/vector';
import { memberAfter } from '../memory/bitset';
import { touchesReported } from '../memory/host';
import { resetScratch, scratchTop, takeArray } from '../memory/scratch';
import { NONE, table, TableId } from '../memory/tables';
import { colliderAt } from '../state/collider';
import { isNodeAwake } from '../state/deformable';
import { firstKey, nextKey } from '../state/edge';
import { Hit } from '../state/hit';
import { Manifold, manifoldAt, reportedEnd } from '../state/manifold';
import { MOVING_BODY, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { Pair, pairAt, sensorCodeOf } from '../state/pair';
import { isParent, ownerOf } from '../state/parent-pairs';
import { query } from '../state/query';
import { settings, Watch } from '../state/settings';
import { contactAt, Work } from '../state/work';
import { approachOf, lastPlaneOf, mostApproachOf } from './approach';
import { hasPassedThrough, overlaps } from './sensors';

// @inline
function kindOf(pair: Pair): i32 {
  const flags = nodeAt(pair.a).flags | nodeAt(pair.b).flags;
  if (sensorCodeOf(pair) != 0) return flags & NodeFlag.Proxy || isParent(pair) ? 0 : Watch.Sensors;
  const hasBody = (flags & MOVING_BODY) != 0 || (pair.collider != NONE && !(flags & NodeFlag.Ground));
  return hasBody || flags & NodeFlag.Watched ? Watch.Contacts : 0;
}

function startReports(): void {
  query().hits = scratchTop();
  query().count = 0;
}

/** Reports the contacts that began or ended in the interval that has just run, and its impacts. `spins` is what `noteSpins` gave. */
export function reportContacts(work: Work, spins: usize): void {
  startReports();
  for (let i = 0; i < work.contactCount; i++) {
    const contact = contactAt(work.contacts, i);
    const pair = pairAt(contact.pair);
    // A touch ends only once the two have separated by a margin, so that a resting contact does not flicker.
    const hysteresis = pair.isReported ? CONTACT_MARGIN * sizeOf(pair) : (0 as f32);
    markContact(pair, contact.outcome >= -hysteresis && kindOf(pair) != 0, contact.outcome, spins);
  }
  touchesReported();
}

/** The same for the pairs that made no contact: those of sensors, of deformables, and of what has parted. */
export function reportOtherPairs(): void {
  resetScratch();
  startReports();
  const watched = settings().watched;
  for (let id = memberAfter(TableId.AwakePairs, NONE); id != NONE; id = memberAfter(TableId.AwakePairs, id)) {
    const pair = pairAt(id);
    if (!settings().isFirstInterval && !isNodeAwake(pair.a) && !isNodeAwake(pair.b)) continue;
    if (pair.isContact && (nodeAt(pair.a).flags | nodeAt(pair.b).flags) & NodeFlag.Proxy && watched & Watch.Contacts) markProxy(pair);
    if (pair.isContact) continue;
    const isSensing = (kindOf(pair) & watched) == Watch.Sensors;
    mark(pair, isSensing && (overlaps(pair) || (!pair.isReported && hasPassedThrough(pair))), 0);
  }
  touchesReported();
}

function markProxy(pair: Pair): void {
  const manifold = manifoldAt(pair.manifold);
  const isTouching = isPressed(pair) || (pair.isReported && manifold.separation < CONTACT_MARGIN * manifold.minExtent);
  // Cloth takes many ticks to stop anything, so only the first counts as a blow.
  if (isTouching == pair.isReported) return;
  // The square of a force at the limits overflows an f32.
  const force = sqrt(squaredLength(xOf(manifold.force), yOf(manifold.force), zOf(manifold.force)));
  markContact(pair, isTouching, (force * settings().fixedDt) as f32, 0);
}

/** As `mark`, with the speed of a beginning, and then the pair's impact if it had one. */
function markContact(pair: Pair, isTouching: bool, impulse: f32, spins: usize): void {
  const wasTouching = pair.isReported;
  const hit = mark(pair, isTouching, impulse);
  const mayStrike = impulse > 0 && (settings().watched & Watch.Impacts) != 0;
  const isCalm = !isTouching || (wasTouching && (!mayStrike || mostApproachOf(pair) <= settings().impactSpeed));
  const approach = isCalm ? zero() : approachOf(pair, spins, wasTouching);
  const isImpact = mayStrike && wOf(approach) > settings().impactSpeed;
  if (hit != null) hit.speed = wOf(approach);
  if (settings().watched & Watch.Impacts && pair.isRigid && pair.manifold != NONE) manifoldAt(pair.manifold).wasStruck = isImpact;
  if (isImpact) reportImpact(pair, impulse, approach);
}

function reportImpact(pair: Pair, impulse: f32, approach: v128): void {
  const hit = report(pair, impulse);
  describe(pair, hit);
  hit.speed = wOf(approach);
  hit.isImpact = 1;
  if (!pair.isRigid) return;
  // A slab that slams strikes with its far edge, and not with the one that it stood on.
  const manifold = manifoldAt(pair.manifold);
  const aside = sub(approach, middleOf(manifold));
  hit.shift(addScaled(aside, manifold.normal, -dot(aside, manifold.normal)));
}

/** Starts or stops watching one kind of pair. At the start, it reports those that already touch. */
export function watch(kind: i32, isOn: bool): void {
  settings().watched = isOn ? settings().watched | kind : settings().watched & ~kind;
  resetScratch();
  startReports();
  if (kind == Watch.Impacts) return;
  for (let id = 1; id <= table(TableId.Pairs).count; id++) {
    const pair = pairAt(id);
    if (pair.b == NONE || (kindOf(pair) == Watch.Sensors) != (kind == Watch.Sensors)) continue;
    pair.isReported = false;
    if (isOn && kindOf(pair) != 0) mark(pair, kind == Watch.Sensors ? pair.isSeen && overlaps(pair) : isPressed(pair), 0);
  }
}

/** Reports every contact that bears a load, watched or not. */
export function listContacts(): void {
  resetScratch();
  startReports();
  for (let id = 1; id <= table(TableId.Pairs).count; id++) if (isPressed(pairAt(id))) describe(pairAt(id), report(pairAt(id), 0));
}

/**
 * Reports the contacts that bore a load on a body in the last tick that it was awake. Their normals point at it, and their forces are on it.
 * `byPoint` shares the force of a manifold among its points, as they were last pressed.
 */
export function listContactsOf(body: i32, byPoint: bool): void {
  resetScratch();
  startReports();
  for (let key = firstKey(TableId.Pairs, body); key != NONE; key = nextKey(TableId.Pairs, key)) {
    const pair = pairAt(key >> 1);
    const manifold = manifoldAt(pair.isRigid ? pair.manifold : NONE);
    const force = pair.isRigid ? manifold.force : pair.force;
    if (!pair.isContact || isZero(force)) continue;
    const a = nodeAt(pair.a);
    const normal = pair.isRigid ? manifold.normal : distanceTo(colliderAt(pair.collider), a.x, a.y, a.z);
    const sign: f32 = pair.a == body ? 1 : -1;
    let total: f32 = 0;
    for (let i = 0; byPoint && pair.isRigid && i < manifold.count; i++) total += manifold.normalForceAt(i);
    const isShared = total > 0;
    const count = isShared ? manifold.count : 1;
    for (let i = 0; i < count; i++) {
      const share: f32 = isShared ? (sign * manifold.normalForceAt(i)) / total : sign;
      if (share == 0) continue;
      const hit = report(pair, 0);
      hit.set(a.x, a.y, a.z);
      hit.shift(isShared ? manifold.pointAt(i) : pair.isRigid ? centreOfPressure(manifold) : scale(normal, -a.radius));
      hit.setNormal(scale(normal, sign));
      hit.forceX = share * xOf(force);
      hit.forceY = share * yOf(force);
      hit.forceZ = share * zOf(force);
    }
  }
}

/** The mean of its points, weighted by their forces. After a bounce they have none. */
function centreOfPressure(manifold: Manifold): v128 {
  let sum = zero();
  for (let i = 0; i < manifold.count; i++) sum = addScaled(sum, withW(manifold.pointAt(i), 1), manifold.normalForceAt(i));
  return wOf(sum) > 1e-30 ? scale(sum, 1 / wOf(sum)) : middleOf(manifold);
}

// @inline
function middleOf(manifold: Manifold): v128 {
  return middleOfNearest(changetype<usize>(manifold) + offsetof<Manifold>('point0'), manifold.count, CONTACT_MARGIN * manifold.minExtent);
}

function isPressed(pair: Pair): bool {
  return pair.isContact && v128.any_true(pair.isRigid ? manifoldAt(pair.manifold).normalForces : pair.force);
}

function sizeOf(pair: Pair): f32 {
  return pair.isRigid
    ? manifoldAt(pair.manifold).minExtent
    : pair.collider != NONE
      ? nodeAt(pair.a).radius
      : least(nodeAt(pair.a).radius, nodeAt(pair.b).radius);
}

/** Returns the report, if the touch has begun or ended. */
function mark(pair: Pair, isTouching: bool, impulse: f32): Hit | null {
  if (isTouching == pair.isReported) return null;
  pair.isReported = isTouching;
  const hit = report(pair, isTouching ? impulse : -1);
  if (isTouching && pair.isContact) describe(pair, hit);
  return hit;
}

function report(pair: Pair, amount: f32): Hit {
  const hit = changetype<Hit>(takeArray<Hit>(1));
  query().count++;
  hit.node = reportedEnd(pair, pair.a);
  hit.other = reportedEnd(pair, pair.b);
  hit.collider = ownerOf(pair.firstCollider);
  hit.otherCollider = ownerOf(pair.collider);
  hit.sensor = sensorCodeOf(pair);
  hit.amount = amount;
  return hit;
}

/** Gives a hit the point where the two met in the last tick, and the normal there. */
function describe(pair: Pair, hit: Hit): void {
  const a = nodeAt(pair.a);
  const b = nodeAt(pair.b);
  const approach = withoutW(sub(a.travel, b.travel));
  const path = traitsAt(pair.a).path;
  hit.x = a.x;
  hit.y = a.y;
  hit.z = a.z;
  hit.shift(f32x4.neg(path));
  let normal: v128;
  let arm: v128;
  let time: f32;
  if (pair.isRigid) {
    const manifold = manifoldAt(pair.manifold);
    normal = manifold.normal;
    arm = middleOf(manifold);
    time = manifold.time;
  } else {
    normal = lastPlaneOf(pair);
    arm = scale(normal, -a.radius);
    time = most(wOf(normal), 0) / most(-dot(normal, approach), 1e-30);
  }
  hit.shift(addScaled(arm, a.travel, least(time, 1)));
  hit.setNormal(normal);
}
