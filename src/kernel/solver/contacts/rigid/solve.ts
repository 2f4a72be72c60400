// Solves manifolds in the substeps. Each point is a soft contact (Catto, "Solver2D", 2024), with the equation in ../particles/solve.ts.
import { add, greater, lesser, mul, splat, sub, zero } from '../../../math/vector';
import { threadLocal } from '../../../memory/parallel';
import { itemAt } from '../../../memory/tables';
import { MOST_POINTS } from '../../../state/manifold';
import { Batch } from '../../batch/batch';
import { IMPACT_SPEED, MOST_BIAS_SPEED } from '../../batch/tolerances';
import { Contacts, FIRST_RIGID, Span, Zone } from '../spans';
import { blockBytesFor, Point, RigidBlock, RigidSet, SETS, SpatialVector } from './blocks';
import { findFriction, staleLanes } from './friction';
import { applySpatialImpulse, exertParts, measureParts, Parts } from './motion';

export const MOTION = memory.data(offsetof<SpatialVector>(), 16);
export const IMPULSE = memory.data(offsetof<SpatialVector>(), 16);

/** Makes it look as if the manifolds had just given last interval's impulses, so that the first substep repeats them. */
export function warmStartManifolds(contacts: Contacts, zone: Zone): void {
  const batch = contacts.batch;
  for (let index = 0; index < SETS; index++) {
    const set = itemAt<RigidSet>(contacts.rigid, index);
    const span = zone.span(FIRST_RIGID + index);
    for (let at = span.begin; at < span.end; at += set.stride) {
      const block = changetype<RigidBlock>(at);
      for (let field: usize = 0; field < offsetof<SpatialVector>(); field += 16) v128.store(changetype<usize>(block.total) + field, zero());
      if (isLoaded(block, set.points)) applySpatialImpulse(block, batch.freeVelocities, batch.freeAngularVelocities, impulseOf(set, block), splat(-1));
    }
  }
}

/** Whether any lane has an impulse. */
// @inline
function isLoaded(block: RigidBlock, points: i32): bool {
  let sum = add(block.point(0).impulse, add(f32x4.abs(block.frictionImpulseS), f32x4.abs(block.frictionImpulseT)));
  if (points > 1) sum = add(add(add(sum, f32x4.abs(block.twistImpulse)), block.point(1).impulse), add(block.point(2).impulse, block.point(3).impulse));
  return v128.any_true(f32x4.ne(sum, zero()));
}

/** Whether no point of any lane touches. */
// @inline
function isApart(block: RigidBlock, points: i32): bool {
  let nearest = block.point(0).separation;
  if (points > 1) nearest = lesser(lesser(nearest, block.point(1).separation), lesser(block.point(2).separation, block.point(3).separation));
  return i32x4.all_true(f32x4.gt(nearest, zero()));
}

/** The same after `h` seconds of a motion. */
// @inline
function staysApart(block: RigidBlock, points: i32, motion: SpatialVector, h: v128): bool {
  let nearest = splat(Infinity);
  for (let i = 0; i < points; i++) {
    const speed = points > 1 ? normalSpeedAt(block.point(i), motion.alongN, motion.aboutS, motion.aboutT) : motion.alongN;
    nearest = lesser(nearest, add(block.point(i).separation, mul(speed, h)));
  }
  return i32x4.all_true(f32x4.gt(nearest, zero()));
}

// @inline
export function addNormalImpulse(impulse: SpatialVector, point: Point, normalImpulse: v128): void {
  impulse.alongN = add(impulse.alongN, normalImpulse);
  impulse.aboutS = add(impulse.aboutS, mul(normalImpulse, point.leverS));
  impulse.aboutT = add(impulse.aboutT, mul(normalImpulse, point.leverT));
}

// @inline
export function normalSpeedAt(point: Point, lift: v128, tiltS: v128, tiltT: v128): v128 {
  return add(lift, add(mul(tiltS, point.leverS), mul(tiltT, point.leverT)));
}

/** One pass. Returns whether it met an impact. Each kind of pass is compiled by itself, since this is where most ticks spend most time. */
export function solveManifolds(contacts: Contacts, zone: Zone, isRelaxing: bool): bool {
  const batch = contacts.batch;
  let hasImpact = false;
  for (let index = 0; index < SETS; index++) {
    const set = itemAt<RigidSet>(contacts.rigid, index);
    const span = zone.span(FIRST_RIGID + index);
    if (span.begin == span.end) continue;
    if (isRelaxing) {
      if (set.points == 1) relaxPoints(batch, span);
      else relaxPatches(batch, span);
    } else if (set.points == 1 ? solvePoints(batch, span) : solvePatches(batch, span)) hasImpact = true;
  }
  return hasImpact;
}

function solvePoints(batch: Batch, span: Span): bool {
  return solveSpan(batch, span, 1, false);
}

function solvePatches(batch: Batch, span: Span): bool {
  return solveSpan(batch, span, MOST_POINTS, false);
}

function relaxPoints(batch: Batch, span: Span): void {
  solveSpan(batch, span, 1, true);
}

function relaxPatches(batch: Batch, span: Span): void {
  solveSpan(batch, span, MOST_POINTS, true);
}

// @inline
function solveSpan(batch: Batch, span: Span, points: i32, isRelaxing: bool): bool {
  let impacts = 0;
  for (let at = span.begin; at < span.end; at += blockBytesFor(points)) {
    if (isRelaxing) inline.always(measureSeparations(batch, changetype<RigidBlock>(at), points));
    impacts |= solveBlock(batch, changetype<RigidBlock>(at), points, isRelaxing);
  }
  return impacts != 0;
}

export function measureSeparations(batch: Batch, block: RigidBlock, points: i32): void {
  const moved = changetype<SpatialVector>(threadLocal(MOTION));
  if (points == 1) {
    measureParts(block, batch.offsets, batch.deltaRotations, moved, Parts.Normal);
    block.point(0).separation = add(block.point(0).startSeparation, moved.alongN);
    return;
  }
  measureParts(block, batch.offsets, batch.deltaRotations, moved, Parts.All);
  for (let i = 0; i < MOST_POINTS; i++)
    block.point(i).separation = add(block.point(i).startSeparation, normalSpeedAt(block.point(i), moved.alongN, moved.aboutS, moved.aboutT));
}

/**
 * The change of a point's impulse λ at the normal speed v: max(−(1 − k)·m·(v + bias) − k·λ, −λ), where k is the impulse scale. Each point of a block
 * waits for the one before, so v comes in last. The relax pass has no k, and gives no new impulse across a gap.
 */
// @inline
function changeOf(batch: Batch, block: RigidBlock, point: Point, speed: v128, isRelaxing: bool): v128 {
  const impulse = point.impulse;
  const separationRate = mul(point.separation, splat(batch.rate));
  if (isRelaxing) {
    const mass = v128.and(point.mass, v128.and(block.isIterated, v128.or(f32x4.gt(impulse, zero()), f32x4.le(separationRate, zero()))));
    return sub(zero(), lesser(mul(mass, add(speed, greater(separationRate, zero()))), impulse));
  }
  const bias = greater(separationRate, greater(mul(lesser(separationRate, zero()), block.biasRate), splat(-MOST_BIAS_SPEED)));
  const impulseScale = v128.and(block.impulseScale, f32x4.lt(separationRate, zero()));
  const mass = v128.and(sub(point.mass, mul(point.mass, impulseScale)), block.isIterated);
  const atRest = sub(zero(), add(mul(mass, bias), mul(impulse, v128.and(impulseScale, block.isIterated))));
  return greater(sub(atRest, mul(mass, speed)), sub(zero(), impulse));
}

/** Returns a bit for each lane that met an impact. */
// @inline
function solveBlock(batch: Batch, block: RigidBlock, points: i32, isRelaxing: bool): i32 {
  const motion = changetype<SpatialVector>(threadLocal(MOTION));
  const impulse = changetype<SpatialVector>(threadLocal(IMPULSE));
  const hasTorque = points > 1;
  const isIdle = !isLoaded(block, points);
  if (isRelaxing && isIdle && isApart(block, points)) return 0;
  measureParts(block, batch.velocities, batch.angularVelocities, motion, hasTorque ? Parts.All : Parts.Linear);
  if (!isRelaxing && isIdle && isApart(block, points) && staysApart(block, points, motion, splat(batch.h))) return 0;
  let load: v128;
  let excess: v128;
  if (hasTorque) {
    let lift = motion.alongN;
    let tiltS = motion.aboutS;
    let tiltT = motion.aboutT;
    load = excess = impulse.alongN = impulse.aboutS = impulse.aboutT = zero();
    // The corner that goes first takes too much, and tilts the face. So every other substep starts at the opposite one, and the relax pass goes backward.
    const order = (isRelaxing ? 3 : 0) ^ ((batch.substep & 1) << 1);
    for (let i = 0; i < MOST_POINTS; i++) {
      const point = block.point(i ^ order);
      const change = changeOf(batch, block, point, normalSpeedAt(point, lift, tiltS, tiltT), isRelaxing);
      lift = add(lift, mul(change, point.responseN));
      tiltS = add(tiltS, mul(change, point.responseS));
      tiltT = add(tiltT, mul(change, point.responseT));
      load = add(load, (point.impulse = add(point.impulse, change)));
      addNormalImpulse(impulse, point, change);
      if (isRelaxing) addNormalImpulse(block.total, point, point.impulse);
      else excess = greater(excess, excessOf(point, change));
    }
  } else {
    const point = block.point(0);
    const change = (impulse.alongN = changeOf(batch, block, point, motion.alongN, isRelaxing));
    load = point.impulse = add(point.impulse, change);
    excess = excessOf(point, change);
    if (isRelaxing) block.total.alongN = add(block.total.alongN, load);
  }
  // Friction is warm started like the rest, and corrected only in the relax pass: twice a substep makes a stack shiver.
  // But a new contact has nothing to start from, and would slide for a substep.
  const limit = mul(block.friction, load);
  const frictionImpulse = greater(f32x4.abs(block.frictionImpulseS), f32x4.abs(block.frictionImpulseT));
  const isStale = staleLanes(block, frictionImpulse, limit);
  const isDue = isRelaxing
    ? block.isIterated
    : v128.and(block.isIterated, v128.or(isStale, v128.and(f32x4.gt(limit, zero()), f32x4.eq(frictionImpulse, zero()))));
  let impacts = i32x4.bitmask(f32x4.gt(excess, zero()));
  if (isRelaxing || v128.any_true(isDue)) {
    impacts |= i32x4.bitmask(isStale);
    findFriction(block, motion, impulse, limit, block.frictionImpulseS, block.frictionImpulseT, block.twistImpulse, hasTorque);
    block.frictionImpulseS = add(block.frictionImpulseS, (impulse.alongS = v128.and(impulse.alongS, isDue)));
    block.frictionImpulseT = add(block.frictionImpulseT, (impulse.alongT = v128.and(impulse.alongT, isDue)));
    if (hasTorque) block.twistImpulse = add(block.twistImpulse, (impulse.aboutN = v128.and(impulse.aboutN, isDue)));
  } else if (hasTorque) {
    impulse.alongS = impulse.alongT = impulse.aboutN = zero();
  } else {
    exertParts(block, batch.velocities, batch.angularVelocities, impulse, Parts.Normal);
    return impacts;
  }
  if (isRelaxing) {
    block.total.alongS = add(block.total.alongS, block.frictionImpulseS);
    block.total.alongT = add(block.total.alongT, block.frictionImpulseT);
    if (hasTorque) block.total.aboutN = add(block.total.aboutN, block.twistImpulse);
  }
  exertParts(block, batch.velocities, batch.angularVelocities, impulse, hasTorque ? Parts.All : Parts.Linear);
  return impacts;
}

/** Above 0 where a change of impulse is an impact. */
// @inline
function excessOf(point: Point, change: v128): v128 {
  return sub(f32x4.abs(change), mul(point.mass, splat(IMPACT_SPEED)));
}

/** A task for `inZones`, after something other than a substep has moved the bodies. */
export function measureManifolds(contacts: Contacts, zone: Zone): void {
  const batch = contacts.batch;
  for (let index = 0; index < SETS; index++) {
    const set = itemAt<RigidSet>(contacts.rigid, index);
    const span = zone.span(FIRST_RIGID + index);
    for (let at = span.begin; at < span.end; at += set.stride) measureSeparations(batch, changetype<RigidBlock>(at), set.points);
  }
}

/** What a block has exerted in this substep. It lasts until the next call. */
export function impulseOf(set: RigidSet, block: RigidBlock): SpatialVector {
  const impulse = changetype<SpatialVector>(threadLocal(IMPULSE));
  impulse.alongN = impulse.aboutS = impulse.aboutT = zero();
  for (let i = 0; i < set.points; i++) addNormalImpulse(impulse, block.point(i), block.point(i).impulse);
  impulse.alongS = block.frictionImpulseS;
  impulse.alongT = block.frictionImpulseT;
  impulse.aboutN = block.twistImpulse;
  return impulse;
}
