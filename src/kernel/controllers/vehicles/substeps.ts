// The wheels' part in a batch's substeps. Their last impulses are repeated before links and contacts are solved, and corrected afterwards. So a light
// plank or crate has passed its load on by the time that the wheel sees it, and bears a heavy vehicle as firmly as what holds it does.
import { clamp, least, most } from '../../math/scalar';
import { add, addScaled, dot, mul, scale, sub, vector, weighted, xOf, yOf, zero, zOf } from '../../math/vector';
import { NONE } from '../../memory/tables';
import { Batch } from '../../solver/batch/batch';
import { MOST_SPEED, MOST_SPIN } from '../../state/limits';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { LiveVehicle, LiveWheel } from './records';
import { beginSuspension, mostWarmImpulse, springImpulseOf, stopImpulseOf } from './suspension';
import { beginAxle, beginTyres, shareAxle, solveTyre, spinFreely } from './tyres';

/** Springs and tyres are soft, and need one pass. Bump stops are rigid, and share a blow only over several. */
const STOP_PASSES = 6;
/** The share of the foot brake that a wheel gets with no load, as a part of an even share. */
const LEAST_BRAKE_SHARE: f32 = 0.1;
/** Metres per second. Below it, slip is reported as a share of this. */
const SLOW: f32 = 1;

// @inline
function firstOf(batch: Batch): LiveVehicle | null {
  return changetype<LiveVehicle | null>(batch.work.vehicles);
}

export function loadVehicles(batch: Batch): void {
  for (let live = firstOf(batch); live != null; live = live!.next) {
    live.slot = nodeAt(live.vehicle.chassis).slot;
    for (let i = 0; i < live.recordCount; i++) {
      const own = live.wheelAt(i);
      if (own.ground == NONE) continue;
      if (nodeAt(own.ground).has(NodeFlag.Awake)) own.groundSlot = nodeAt(own.ground).slot;
      const impulses = scale(i < live.wheelCount ? own.wheel.accelerations : own.wheel.otherAccelerations, batch.h);
      own.normal.impulse = most(xOf(impulses), 0);
      own.rolling.impulse = yOf(impulses);
      own.side.impulse = zOf(impulses);
    }
  }
}

export function warmStartVehicles(batch: Batch): void {
  for (let live = firstOf(batch); live != null; live = live!.next) warmStart(batch, live);
}

function warmStart(batch: Batch, live: LiveVehicle): void {
  const h = batch.h;
  const load = measure(batch, live);
  beginTyres(live);
  // The chassis's rotation by the middle of this substep.
  const turned = addScaled(batch.offset(live.slot + batch.end), batch.velocity(live.slot + batch.end), h * 0.5);
  const leastShare = LEAST_BRAKE_SHARE / (live.wheelCount as f32);
  let linear = zero();
  let angular = zero();
  for (let i = 0; i < live.recordCount; i++) {
    const own = live.wheelAt(i);
    // The foot brake is shared as the load is, so that no wheel locks before the others.
    if (i < live.wheelCount) beginAxle(live, own, load > 0 ? most(own.wholeLoad / load, leastShare) : own.share, h);
    else shareAxle(own, changetype<LiveWheel>(own.twin));
    if (own.ground == NONE) {
      spinFreely(live, own);
      continue;
    }
    beginSuspension(own, live.vehicle.antiRoll as f32, h);
    // Tyres that kept their directions for the interval would drag in a bend, and creep on a turntable.
    const yaw = clamp(dot(turned, own.normal.direction), 0.5);
    own.rolling.direction = addScaled(own.heading, own.sideways, yaw);
    own.side.direction = addScaled(own.sideways, own.heading, -yaw);
    const kept = least(1, mostWarmImpulse(own, h) / (own.normal.impulse + 1e-30));
    own.normal.impulse *= kept;
    own.rolling.impulse *= kept;
    own.side.impulse *= kept;
    const impulses = impulsesOf(own);
    linear = add(linear, linearOf(own, impulses));
    angular = add(angular, angularOf(own, impulses));
    pushGround(batch, own, impulses);
  }
  batch.addFiniteVelocity(live.slot, mul(linear, live.freedom));
  batch.addFiniteVelocity(live.slot + batch.end, angular);
}

/** Brings the compressions up to date. Returns the sum of the normal impulses. */
function measure(batch: Batch, live: LiveVehicle): f32 {
  let load: f32 = 0;
  for (let i = 0; i < live.recordCount; i++) {
    const own = live.wheelAt(i);
    if (own.ground == NONE) continue;
    const moved = sub(batch.offset(live.slot), batch.offset(own.groundSlot));
    own.compression =
      own.startCompression - own.normal.along(moved, batch.offset(live.slot + batch.end), batch.offset(own.groundSlot + batch.end)) / own.cosine;
    load += own.normal.impulse;
  }
  return load;
}

// Impulses come as a vector of the normal, the rolling and the side one.

// @inline
function impulsesOf(own: LiveWheel): v128 {
  return vector(own.normal.impulse, own.rolling.impulse, own.side.impulse);
}

// @inline
function linearOf(own: LiveWheel, impulses: v128): v128 {
  return weighted(own.normal.direction, own.rolling.direction, own.side.direction, impulses);
}

// @inline
function angularOf(own: LiveWheel, impulses: v128): v128 {
  return weighted(own.normal.response, own.rolling.response, own.side.response, impulses);
}

// @inline
function pushGround(batch: Batch, own: LiveWheel, impulses: v128): void {
  if (!batch.isFree(own.groundSlot)) return;
  const opposite = f32x4.neg(impulses);
  batch.addFiniteVelocity(own.groundSlot, mul(linearOf(own, opposite), own.mobility));
  batch.addFiniteVelocity(own.groundSlot + batch.end, weighted(own.normal.groundResponse, own.rolling.groundResponse, own.side.groundResponse, opposite));
}

export function solveVehicles(batch: Batch): void {
  for (let live = firstOf(batch); live != null; live = live!.next) {
    if (solveWheels(batch, live)) for (let pass = 1; pass < STOP_PASSES; pass++) solveWheels(batch, live);
    for (let i = 0; i < live.wheelCount; i++) {
      const own = live.wheelAt(i);
      own.treadSpeed = bounded(own.treadSpeed, own.wheel.radius * (MOST_SPIN as f32));
      own.rolled += own.treadSpeed * batch.h;
      own.normalImpulses += own.wholeLoad;
    }
  }
}

/** Returns whether a wheel is on its bump stop. */
function solveWheels(batch: Batch, live: LiveVehicle): bool {
  let isStopped = false;
  let linear = batch.velocity(live.slot);
  let angular = batch.velocity(live.slot + batch.end);
  for (let i = 0; i < live.recordCount; i++) {
    const own = live.wheelAt(i);
    if (own.ground == NONE) continue;
    const normal = own.normal;
    const rolling = own.rolling;
    const side = own.side;
    const before = impulsesOf(own);
    const relative = sub(linear, batch.velocity(own.groundSlot));
    const groundAngular = batch.velocity(own.groundSlot + batch.end);
    const free = normal.along(relative, angular, groundAngular) - normal.impulse * normal.inverseMass;
    const spring = springImpulseOf(own, free);
    const stop = stopImpulseOf(own, free);
    if (stop > spring) isStopped = true;
    normal.impulse = bounded(most(spring, stop), MOST_SPEED as f32);

    const pressed = normal.impulse - xOf(before);
    const turned = addScaled(angular, normal.response, pressed);
    const groundTurned = addScaled(groundAngular, normal.groundResponse, -pressed);
    const freeRolling = rolling.along(relative, turned, groundTurned) - own.beltRolling - rolling.impulse * rolling.inverseMass;
    const freeSide = side.along(relative, turned, groundTurned) - own.beltSide - side.impulse * side.inverseMass;
    const friction = solveTyre(live, own, freeRolling, freeSide);
    rolling.impulse = bounded(xOf(friction), MOST_SPEED as f32);
    side.impulse = bounded(yOf(friction), MOST_SPEED as f32);
    own.groundSpeed = freeRolling + rolling.impulse * rolling.inverseMass;
    own.sideSpeed = freeSide + side.impulse * side.inverseMass;
    if (i >= live.wheelCount) changetype<LiveWheel>(own.twin).treadSpeed = own.treadSpeed;

    const change = sub(impulsesOf(own), before);
    linear = add(linear, mul(linearOf(own, change), live.freedom));
    angular = add(angular, angularOf(own, change));
    pushGround(batch, own, change);
  }
  batch.addFiniteVelocity(live.slot, sub(linear, batch.velocity(live.slot)));
  batch.addFiniteVelocity(live.slot + batch.end, sub(angular, batch.velocity(live.slot + batch.end)));
  return isStopped;
}

/** Masses and sizes at their limits may overflow. NaN becomes 0. */
// @inline
function bounded(value: f32, bound: f32): f32 {
  return abs(value) <= bound ? value : isNaN(value) ? 0 : copysign<f32>(bound, value);
}

export function saveVehicles(batch: Batch): void {
  for (let live = firstOf(batch); live != null; live = live!.next) {
    const chassis = live.vehicle.chassis;
    // Tyres stop a slow vehicle, as friction does.
    if (measure(batch, live) > 0) nodeAt(chassis).flags |= NodeFlag.Frictional;
    let isDriven = live.vehicle.throttle != 0;
    for (let i = 0; i < live.recordCount; i++) {
      const own = live.wheelAt(i);
      if (i < live.wheelCount) saveWheel(batch, live, own);
      if (own.groundSlot >= batch.freeEnd || own.beltRolling != 0 || own.beltSide != 0) isDriven = true;
    }
    if (isDriven) traitsAt(chassis).sleepTime = 0;
  }
}

// @inline
function saveWheel(batch: Batch, live: LiveVehicle, own: LiveWheel): void {
  const wheel = own.wheel;
  const sliding = own.groundSpeed - own.treadSpeed;
  const squared = own.sideSpeed * own.sideSpeed;
  const speed = most(most(sqrt<f32>(own.groundSpeed * own.groundSpeed + squared), abs(own.treadSpeed)), SLOW);
  wheel.slip = own.wholeLoad > 0 ? bounded(sqrt<f32>(sliding * sliding + squared) / speed, 1) : 0;
  wheel.spin = bounded(own.treadSpeed / wheel.radius, MOST_SPIN as f32);
  wheel.angle += own.rolled / wheel.radius;
  wheel.compression = least(most(0, own.compression), wheel.travel);
  wheel.load = batch.meanOf(wheel.load, (own.normalImpulses * live.mass) / batch.seconds);
  const twin = own.twin;
  wheel.accelerations = scale(impulsesOf(own), batch.rate);
  wheel.otherAccelerations = twin == null ? zero() : scale(impulsesOf(twin), batch.rate);
}
