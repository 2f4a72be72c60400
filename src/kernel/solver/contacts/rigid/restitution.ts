// Restitution of manifolds, by Newton's law of impact, as in ../../restitution.ts: before the contacts are solved, and from the moment of impact.
import { dotLanes } from '../../../math/lanes';
import { add, div, greater, lesser, mul, splat, sub, xOf, yOf, zero, zOf } from '../../../math/vector';
import { threadLocal } from '../../../memory/parallel';
import { itemAt } from '../../../memory/tables';
import { settings } from '../../../state/settings';
import { Batch } from '../../batch/batch';
import { LEAST_BOUNCE, RESTING_SECONDS } from '../../batch/tolerances';
import { Contacts, FIRST_RIGID, Zone } from '../spans';
import { RigidBlock, RigidSet, SETS, SpatialVector } from './blocks';
import { findFriction } from './friction';
import { applySpatialImpulse, exert, measure } from './motion';
import { addNormalImpulse, IMPULSE, measureSeparations, MOTION, normalSpeedAt } from './solve';

const BOUNCE_ROUNDS = 8;

/** For each point in a bounce: the speed that it should leave with, and its impulse so far. */
const REBOUNDS = memory.data(4 * 32, 16);

/** Returns whether anything bounced. */
export function bounceManifolds(contacts: Contacts, zone: Zone): bool {
  const batch = contacts.batch;
  let hasBounced = false;
  for (let index = 0; index < SETS; index++) {
    const set = itemAt<RigidSet>(contacts.rigid, index);
    const span = zone.span(FIRST_RIGID + index);
    if (!set.hasBounce) continue;
    for (let at = span.begin; at < span.end; at += set.stride) if (bounceBlock(batch, set, changetype<RigidBlock>(at))) hasBounced = true;
  }
  return hasBounced;
}

function bounceBlock(batch: Batch, set: RigidSet, block: RigidBlock): bool {
  const motion = changetype<SpatialVector>(threadLocal(MOTION));
  const impulse = changetype<SpatialVector>(threadLocal(IMPULSE));
  const h = splat(batch.h);
  measureSeparations(batch, block, set.points);
  measure(block, batch.externalDeltaV, batch.externalDeltaW, motion);
  const gain = f32x4.neg(motion.alongN);
  let load = zero();
  for (let i = 0; i < set.points; i++) load = add(load, block.point(i).impulse);
  // Two that rest on each other fall alike, so there the pressing force is taken to be gravity.
  const gravity = settings().gravity;
  const weight = f32x4.abs(dotLanes(block.axis(0).x, block.axis(0).y, block.axis(0).z, splat(xOf(gravity)), splat(yOf(gravity)), splat(zOf(gravity))));
  const pressing = greater(div(gain, h), v128.and(weight, f32x4.gt(load, zero())));
  const leastSpeed = add(splat(LEAST_BOUNCE), mul(pressing, splat(RESTING_SECONDS)));
  measure(block, batch.freeVelocities, batch.freeAngularVelocities, motion);
  let time = h;
  let isAnyHit = zero();
  for (let i = 0; i < set.points; i++) {
    const point = block.point(i);
    const speed = f32x4.neg(normalSpeedAt(point, motion.alongN, motion.aboutS, motion.aboutT));
    const isFast = v128.and(f32x4.gt(speed, leastSpeed), f32x4.gt(mul(block.restitution, point.mass), zero()));
    const isHit = v128.and(isFast, f32x4.lt(point.separation, mul(speed, h)));
    const delay = v128.bitselect(div(greater(point.separation, zero()), greater(speed, leastSpeed)), h, isHit);
    const change = mul(add(block.restitution, splat(1)), add(speed, mul(gain, sub(div(delay, h), splat(0.5)))));
    v128.store(threadLocal(REBOUNDS) + 32 * i, v128.bitselect(sub(change, speed), splat(-1e18), isHit));
    v128.store(threadLocal(REBOUNDS) + 32 * i, zero(), 16);
    time = lesser(time, delay);
    isAnyHit = v128.or(isAnyHit, isHit);
  }
  if (!v128.any_true(isAnyHit)) return false;

  let lift = motion.alongN;
  let tiltS = motion.aboutS;
  let tiltT = motion.aboutT;
  impulse.alongN = impulse.aboutS = impulse.aboutT = zero();
  for (let visit = 0; visit < BOUNCE_ROUNDS * set.points; visit++) {
    const point = block.point(visit % set.points);
    const rebound = threadLocal(REBOUNDS) + 32 * (visit % set.points);
    const before = v128.load(rebound, 16);
    const change = greater(mul(point.mass, sub(v128.load(rebound), normalSpeedAt(point, lift, tiltS, tiltT))), f32x4.neg(before));
    v128.store(rebound, add(before, change), 16);
    lift = add(lift, mul(change, point.responseN));
    tiltS = add(tiltS, mul(change, point.responseS));
    tiltT = add(tiltT, mul(change, point.responseT));
    addNormalImpulse(impulse, point, change);
  }
  findFriction(block, motion, impulse, mul(block.friction, greater(impulse.alongN, zero())), zero(), zero(), zero(), true);

  // Moving a body back along its new path would open its joints.
  if (batch.hasJoints) time = v128.andnot(time, v128.or(isLinked(batch, block.slotsA), isLinked(batch, block.slotsB)));
  // With friction, Newton's law of impact can add energy, and a wedged body would multiply that. A share f of the impulse adds
  // f·before + f²·(after − before)/2, with the velocities of the moment of impact. It is cut back to where that is 0.
  const before = workOf(impulse, motion);
  measure(block, batch.externalDeltaV, batch.externalDeltaW, motion);
  // A conveyor may do work, so this is reckoned in the frame of its surface.
  const ofSurface = add(mul(impulse.alongS, block.surfaceS), mul(impulse.alongT, block.surfaceT));
  const atImpact = add(sub(before, ofSurface), mul(workOf(impulse, motion), sub(div(time, h), splat(0.5))));
  exert(block, batch.freeVelocities, batch.freeAngularVelocities, impulse);
  measure(block, batch.freeVelocities, batch.freeAngularVelocities, motion);
  const neutral = div(mul(atImpact, splat(-2)), greater(sub(workOf(impulse, motion), before), splat(1e-30)));
  const share = greater(lesser(neutral, splat(1)), zero());
  applySpatialImpulse(block, batch.freeVelocities, batch.freeAngularVelocities, impulse, sub(share, splat(1)));
  applySpatialImpulse(block, batch.velocities, batch.angularVelocities, impulse, share);
  applySpatialImpulse(block, batch.offsets, batch.deltaRotations, impulse, mul(share, f32x4.neg(time)));
  for (let at: usize = 0, total = changetype<usize>(block.total); at < offsetof<SpatialVector>(); at += 16)
    v128.store(total + at, add(v128.load(total + at), mul(v128.load(threadLocal(IMPULSE) + at), share)));
  return true;
}

// @inline
function isLinked(batch: Batch, slots: v128): v128 {
  return i32x4.lt_u(i32x4.sub(slots, i32x4.splat(1)), i32x4.splat((batch.linkedEnd - 1) as i32));
}

function workOf(impulse: SpatialVector, motion: SpatialVector): v128 {
  const pressing = dotLanes(impulse.alongN, impulse.aboutS, impulse.aboutT, motion.alongN, motion.aboutS, motion.aboutT);
  return add(pressing, dotLanes(impulse.alongS, impulse.alongT, impulse.aboutN, motion.alongS, motion.alongT, motion.aboutN));
}
