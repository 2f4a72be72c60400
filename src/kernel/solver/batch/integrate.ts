// Integrates the linear motion of a batch, by Verlet in its leapfrog form (semi-implicit Euler): v += a·h, then x += v·h.
import { add, greater, lesser, mul, scale, sub, withoutW, withW } from '../../math/vector';
import { LEAST_SLOTS, parallelFor } from '../../memory/parallel';
import { isSkinned } from '../../state/deformable';
import { pathOffset } from '../../state/input';
import { MOST_SPEED } from '../../state/limits';
import { Batch, SLOT, slotAt, slotsBefore } from './batch';

const RUNAWAY_SPEED = (4 * MOST_SPEED) as f32;

/**
 * Applies gravity, forces and damping, and warm starts the contacts. Their normals hold for the interval, so repeating
 * their last impulses is the same as repeating what they did to each velocity, and needs no pass over them.
 */
export function integrateVelocities(batch: Batch): void {
  parallelFor(slotsBefore(batch.freeEnd), LEAST_SLOTS, accelerateSlots, batch);
}

function accelerateSlots(batch: Batch, first: i32, last: i32): void {
  const velocities = batch.velocities;
  const freeVelocities = batch.freeVelocities;
  const externalDeltaV = batch.externalDeltaV;
  const decays = withW(f32x4.splat(batch.decay), 1);
  // A runaway velocity must not overflow before the end of the interval, when it is clamped.
  const most = f32x4(RUNAWAY_SPEED, RUNAWAY_SPEED, RUNAWAY_SPEED, Infinity);
  const least = f32x4.neg(most);
  for (let slot = slotAt(first), end = slotAt(last); slot < end; slot += SLOT) {
    const velocity = lesser(greater(v128.load(velocities + slot), least), most);
    const contactDeltaV = lesser(greater(sub(velocity, v128.load(freeVelocities + slot)), least), most);
    const free = add(mul(velocity, decays), v128.load(externalDeltaV + slot));
    v128.store(freeVelocities + slot, free);
    v128.store(velocities + slot, add(free, contactDeltaV));
  }
}

/** Gives each moving pin the velocity that takes it to where its path is at the end of this substep. */
export function drivePins(batch: Batch): void {
  const time = (batch.substep as f32) * batch.h;
  for (let slot = batch.freeEnd; slot < batch.end; slot += SLOT) {
    // A skin takes its pins along a straight line.
    if (batch.substep > 1 && isSkinned(batch.nodeIn(slot))) continue;
    const velocity = scale(sub(pathOffset(batch.nodeIn(slot), time), batch.offset(slot)), batch.rate);
    v128.store(batch.velocities + slot, velocity);
    v128.store(batch.freeVelocities + slot, velocity);
  }
}

export function integratePositions(batch: Batch): void {
  parallelFor(slotsBefore(batch.end), LEAST_SLOTS, moveSlots, batch);
}

function moveSlots(batch: Batch, first: i32, last: i32): void {
  const velocities = batch.velocities;
  const offsets = batch.offsets;
  const h = withoutW(f32x4.splat(batch.h));
  for (let slot = slotAt(first), end = slotAt(last); slot < end; slot += SLOT) {
    v128.store(offsets + slot, add(v128.load(offsets + slot), mul(v128.load(velocities + slot), h)));
  }
}
