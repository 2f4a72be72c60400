// The wheels' part in a batch's substeps. Their last impulses are repeated before links and contacts are solved, and corrected afterwards. So a light
// plank or crate has passed its load on by the time that the wheel sees it, and bears a heavy vehicle as firmly as what holds it does.
import { clamp, least, most } from '../../math/scalar';
import { add, addScaled, dot, mul, scale, sub, xOf, yOf } from '../../math/vector';
import { NONE } from '../../memory/tables';
import { Batch } from '../../solver/batch/batch';
import { MOST_SPEED, MOST_SPIN } from '../../state/limits';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { LiveVehicle, LiveWheel, WheelRow } from './records';
import { beginSuspension, mostWarmImpulse, springImpulseOf, stopImpulseOf } from './suspension';
import { beginAxle, beginTyres, solveTyre, spinFreely } from './tyres';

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
    for (let i = 0; i < live.wheelCount; i++) {
      const own = live.wheelAt(i);
      if (own.ground == NONE) continue;
      if (nodeAt(own.ground).has(NodeFlag.Awake)) own.groundSlot = nodeAt(own.ground).slot;
      own.normal.impulse = own.wheel.normalAcceleration * batch.h;
      own.rolling.impulse = own.wheel.rollingAcceleration * batch.h;
      own.side.impulse = own.wheel.sideAcceleration * batch.h;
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
  for (let i = 0; i < live.wheelCount; i++) {
    const own = live.wheelAt(i);
    // The foot brake is shared as the load is, so that no wheel locks before the others.
    beginAxle(live, own, load > 0 ? most(own.normal.impulse / load, leastShare) : own.share, h);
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
    apply(batch, live, own, own.normal.impulse, own.rolling.impulse, own.side.impulse);
  }
}

/** Brings the compressions up to date. Returns the sum of the normal impulses. */
function measure(batch: Batch, live: LiveVehicle): f32 {
  let load: f32 = 0;
  for (let i = 0; i < live.wheelCount; i++) {
    const own = live.wheelAt(i);
    if (own.ground == NONE) continue;
    const moved = sub(batch.offset(live.slot), batch.offset(own.groundSlot));
    own.compression =
      own.startCompression - own.normal.along(moved, batch.offset(live.slot + batch.end), batch.offset(own.groundSlot + batch.end)) / own.cosine;
    load += own.normal.impulse;
  }
  return load;
}

// @inline
function speedOf(batch: Batch, live: LiveVehicle, own: LiveWheel, row: WheelRow): f32 {
  const relative = sub(batch.velocity(live.slot), batch.velocity(own.groundSlot));
  return row.along(relative, batch.velocity(live.slot + batch.end), batch.velocity(own.groundSlot + batch.end));
}

// @inline
function apply(batch: Batch, live: LiveVehicle, own: LiveWheel, normal: f32, rolling: f32, side: f32): void {
  const impulse = combined(own.normal.direction, own.rolling.direction, own.side.direction, normal, rolling, side);
  batch.addFiniteVelocity(live.slot, mul(impulse, live.freedom));
  batch.addFiniteVelocity(live.slot + batch.end, combined(own.normal.response, own.rolling.response, own.side.response, normal, rolling, side));
  if (!batch.isFree(own.groundSlot)) return;
  batch.addFiniteVelocity(own.groundSlot, f32x4.neg(mul(impulse, own.mobility)));
  batch.addFiniteVelocity(
    own.groundSlot + batch.end,
    combined(own.normal.groundResponse, own.rolling.groundResponse, own.side.groundResponse, -normal, -rolling, -side),
  );
}

// @inline
function combined(a: v128, b: v128, c: v128, ofA: f32, ofB: f32, ofC: f32): v128 {
  return add(add(scale(a, ofA), scale(b, ofB)), scale(c, ofC));
}

export function solveVehicles(batch: Batch): void {
  for (let live = firstOf(batch); live != null; live = live!.next) {
    if (solveWheels(batch, live)) for (let pass = 1; pass < STOP_PASSES; pass++) solveWheels(batch, live);
    for (let i = 0; i < live.wheelCount; i++) {
      const own = live.wheelAt(i);
      own.treadSpeed = bounded(own.treadSpeed, own.wheel.radius * (MOST_SPIN as f32));
      own.rolled += own.treadSpeed * batch.h;
      own.normalImpulses += own.normal.impulse;
    }
  }
}

/** Returns whether a wheel is on its bump stop. */
function solveWheels(batch: Batch, live: LiveVehicle): bool {
  let isStopped = false;
  for (let i = 0; i < live.wheelCount; i++) {
    const own = live.wheelAt(i);
    if (own.ground == NONE) continue;
    const before = own.normal.impulse;
    const free = speedOf(batch, live, own, own.normal) - before * own.normal.inverseMass;
    const spring = springImpulseOf(own, free);
    const stop = stopImpulseOf(own, free);
    if (stop > spring) isStopped = true;
    own.normal.impulse = bounded(most(spring, stop), MOST_SPEED as f32);
    apply(batch, live, own, own.normal.impulse - before, 0, 0);

    const rolling = own.rolling;
    const side = own.side;
    const freeRolling = speedOf(batch, live, own, rolling) - own.beltRolling - rolling.impulse * rolling.inverseMass;
    const freeSide = speedOf(batch, live, own, side) - own.beltSide - side.impulse * side.inverseMass;
    const impulses = solveTyre(live, own, freeRolling, freeSide);
    const ahead = bounded(xOf(impulses), MOST_SPEED as f32);
    const aside = bounded(yOf(impulses), MOST_SPEED as f32);
    apply(batch, live, own, 0, ahead - rolling.impulse, aside - side.impulse);
    rolling.impulse = ahead;
    side.impulse = aside;
    own.groundSpeed = freeRolling + ahead * rolling.inverseMass;
    own.sideSpeed = freeSide + aside * side.inverseMass;
  }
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
    for (let i = 0; i < live.wheelCount; i++) {
      const own = live.wheelAt(i);
      saveWheel(batch, live, own);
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
  wheel.slip = own.normal.impulse > 0 ? bounded(sqrt<f32>(sliding * sliding + squared) / speed, 1) : 0;
  wheel.spin = bounded(own.treadSpeed / wheel.radius, MOST_SPIN as f32);
  wheel.angle += own.rolled / wheel.radius;
  wheel.compression = least(most(0, own.compression), wheel.travel);
  wheel.load = batch.meanOf(wheel.load, (own.normalImpulses * live.mass) / batch.seconds);
  wheel.normalAcceleration = own.normal.impulse * batch.rate;
  wheel.rollingAcceleration = own.rolling.impulse * batch.rate;
  wheel.sideAcceleration = own.side.impulse * batch.rate;
}
