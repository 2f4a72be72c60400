// Links by iteration, four at a time, on predicted positions.
// XPBD (Macklin, Müller and Chentanez, 2016, eq. 18): Δλ = (C − α̃λ) / (wa + wb + α̃), where C is the stretch,
// w the inverse masses and α̃ the softness. A damper pulls toward the stretch that the substep began with.
import { allX, allY, allZ, dotLanes } from '../math/lanes';
import { add, div, greater, mul, splat, sub, withoutW, zero } from '../math/vector';
import { strideOf } from '../state/memory';
import { Batch, SLOT } from './batch';
import { difference, scatter } from './gather';
import { LinkBlock, LinkSet } from './link-blocks';
import { solveTethers, TetherSet } from './tethers';

/** `isMending`: only rigid links act, and nothing breaks. */
export function solveLinks(batch: Batch, set: LinkSet, tethers: TetherSet, isMending: bool): void {
  if (set.begin == set.end) return;
  v128.store(set.predictions, zero());
  predict(batch, set.predictions, SLOT, batch.linkedEnd);
  predict(batch, set.predictions, batch.freeEnd, batch.end);
  for (let pass = 0; pass < batch.iterations; pass++) {
    solveTethers(set.predictions, tethers);
    runPass(batch, set, pass == 0, isMending);
  }
  correctVelocities(batch, set.predictions);
}

// @inline
function prediction(offsets: usize, velocities: usize, slot: usize, h: f32): v128 {
  return add(v128.load(offsets + slot), mul(v128.load(velocities + slot), f32x4(h, h, h, 1)));
}

function predict(batch: Batch, predictions: usize, begin: usize, end: usize): void {
  const offsets = batch.offsets;
  const velocities = batch.velocities;
  const h = batch.h;
  for (let slot = begin; slot < end; slot += SLOT) v128.store(predictions + slot, prediction(offsets, velocities, slot, h));
}

function correctVelocities(batch: Batch, predictions: usize): void {
  const offsets = batch.offsets;
  const velocities = batch.velocities;
  const unpushed = batch.unpushed;
  const h = batch.h;
  const rate = withoutW(splat(1 / h));
  for (let slot: usize = SLOT, end = batch.linkedEnd; slot < end; slot += SLOT) {
    const change = mul(sub(v128.load(predictions + slot), prediction(offsets, velocities, slot, h)), rate);
    v128.store(velocities + slot, add(v128.load(velocities + slot), change));
    v128.store(unpushed + slot, add(v128.load(unpushed + slot), change));
  }
}

function runPass(batch: Batch, set: LinkSet, isFirst: bool, isMending: bool): void {
  const predictions = set.predictions;
  for (let at = set.begin, end = set.end; at < end; at += strideOf<LinkBlock>()) {
    const block = changetype<LinkBlock>(at);
    const d0 = difference(predictions, at, 0);
    const d1 = difference(predictions, at, 1);
    const d2 = difference(predictions, at, 2);
    const d3 = difference(predictions, at, 3);
    const x = add(block.x, allX(d0, d1, d2, d3));
    const y = add(block.y, allY(d0, d1, d2, d3));
    const z = add(block.z, allZ(d0, d1, d2, d3));
    const length = f32x4.sqrt(dotLanes(x, y, z, x, y, z));
    const stretch = sub(length, block.restLength);
    let change = mul(stretch, block.mass);
    if (isMending) change = v128.and(greater(change, block.floor), f32x4.eq(block.softness, zero()));
    else if (v128.any_true(block.isGeneral)) change = generalChange(batch, block, stretch, isFirst);
    else block.total = add(block.total, change);
    const factor = div(change, sub(splat(-1e-12), length));
    scatter(predictions, at, mul(x, factor), mul(y, factor), mul(z, factor), true);
  }
}

// @inline
function generalChange(batch: Batch, block: LinkBlock, stretch: v128, isFirst: bool): v128 {
  if (v128.any_true(block.dampedShare)) stretch = sub(stretch, mul(block.dampedShare, greater(startStretch(batch.offsets, block), block.floor)));
  const before = isFirst ? zero() : block.lambda;
  const wanted = greater(add(before, mul(sub(stretch, mul(block.softness, before)), block.mass)), block.floor);
  block.total = add(block.total, sub(wanted, before));
  // A link that breaks lets go at once, so that it does not first stop what broke it.
  const isBroken = v128.and(f32x4.gt(f32x4.abs(block.total), block.limit), f32x4.gt(block.mass, zero()));
  if (v128.any_true(isBroken)) {
    block.mass = v128.andnot(block.mass, isBroken);
    // It reports its mean force over the time that it held.
    block.total = v128.bitselect(mul(block.total, splat((batch.substeps as f32) / (batch.substep as f32))), block.total, isBroken);
  }
  block.lambda = v128.andnot(wanted, isBroken);
  return sub(block.lambda, before);
}

// @inline
function startStretch(offsets: usize, block: LinkBlock): v128 {
  const slots = changetype<usize>(block);
  const d0 = difference(offsets, slots, 0);
  const d1 = difference(offsets, slots, 1);
  const d2 = difference(offsets, slots, 2);
  const d3 = difference(offsets, slots, 3);
  const x = add(block.x, allX(d0, d1, d2, d3));
  const y = add(block.y, allY(d0, d1, d2, d3));
  const z = add(block.z, allZ(d0, d1, d2, d3));
  return sub(f32x4.sqrt(dotLanes(x, y, z, x, y, z)), block.restLength);
}
