// Iterated links work on where each particle would end the substep. These carry that to and from the velocities.
import { add, mul, splat, sub, withoutW, zero } from '../math/vector';
import { Batch, SLOT } from './batch';

/** w: inverse mass. */
// @inline
function prediction(offset: v128, velocity: v128, h: f32): v128 {
  return add(offset, mul(velocity, f32x4(h, h, h, 1)));
}

export function predict(batch: Batch, predictions: usize, begin: usize, end: usize): void {
  const offsets = batch.offsets;
  const velocities = batch.velocities;
  const h = batch.h;
  v128.store(predictions, zero());
  for (let slot = begin; slot < end; slot += SLOT) v128.store(predictions + slot, prediction(v128.load(offsets + slot), v128.load(velocities + slot), h));
}

export function correctVelocities(batch: Batch, predictions: usize): void {
  const offsets = batch.offsets;
  const velocities = batch.velocities;
  const unpushed = batch.unpushed;
  const h = batch.h;
  const rate = withoutW(splat(1 / h));
  for (let slot: usize = SLOT, end = batch.linkedEnd; slot < end; slot += SLOT) {
    const velocity = v128.load(velocities + slot);
    const change = mul(sub(v128.load(predictions + slot), prediction(v128.load(offsets + slot), velocity, h)), rate);
    v128.store(velocities + slot, add(velocity, change));
    v128.store(unpushed + slot, add(v128.load(unpushed + slot), change));
  }
}

/**
 * Where nothing but these links acts, one loop does the work of four: it corrects the velocities and moves
 * the particles, and then applies the next substep's forces and predicts again.
 */
export function acceptAndPredict(batch: Batch, predictions: usize, decay: f32): void {
  const offsets = batch.offsets;
  const velocities = batch.velocities;
  const kicks = batch.kicks;
  const h = batch.h;
  const rate = withoutW(splat(1 / h));
  const decays = f32x4(decay, decay, decay, 1);
  for (let slot: usize = SLOT, end = batch.freeEnd; slot < end; slot += SLOT) {
    const reached = v128.load(predictions + slot);
    const before = v128.load(velocities + slot);
    const corrected = add(before, mul(sub(reached, prediction(v128.load(offsets + slot), before, h)), rate));
    const velocity = add(mul(corrected, decays), v128.load(kicks + slot));
    v128.store(offsets + slot, withoutW(reached));
    v128.store(velocities + slot, velocity);
    v128.store(predictions + slot, prediction(withoutW(reached), velocity, h));
  }
}
