// Runs deformables through the substeps: as one stage among the other solvers or, where they touch nothing, in a substep loop of their own.
import { laneOf } from '../../math/lanes';
import { add, mul, splat, sub, withoutW } from '../../math/vector';
import { releaseScratch, scratchTop, take } from '../../memory/scratch';
import { itemAt, strideOf } from '../../memory/tables';
import { Quad } from '../../state/cooked';
import { Batch } from '../batch/batch';
import { gather } from '../batch/gather';
import { integrateVelocities } from '../batch/integrate';
import { correctLane, prediction } from '../batch/predictions';
import { recoilPins, weighDownPins } from './carried-pins';
import { Cloth } from './cloth';
import { solveElements } from './elements';
import { iterateDeformable } from './link-batches';
import { followPins, listMovingPins } from './moving-pins';
import { fillQuad, takeQuads } from './quads';
import { solveSelfCollision } from './self-collision';
import { holdToSkin } from './skin';
import { SkinWork } from './skin-quads';
import { applyWind } from './wind';

export function solveDeformables(batch: Batch, first: Cloth | null): void {
  for (let cloth = first; cloth != null; cloth = cloth!.next) {
    if (cloth.drags != 0 && !batch.isProjecting) applyWind(batch, cloth);
    if (cloth.starts != 0 && !batch.isProjecting) solveElements(batch, cloth);
    if (cloth.slots == 0) continue;
    predict(batch, cloth);
    weighDownPins(cloth);
    iterateDeformable(batch, cloth);
    if (!batch.isProjecting) recoilPins(batch, cloth);
    correctVelocities(batch, cloth);
  }
}

/** After all links. */
export function solveSelfCollisions(batch: Batch, first: Cloth | null): void {
  for (let cloth = first; cloth != null; cloth = cloth!.next) if (cloth.selfCollision != 0) solveSelfCollision(batch, cloth);
}

/** After all else that changes the velocities by which a substep moves. */
export function solveSkins(batch: Batch, first: Cloth | null): void {
  for (let cloth = first; cloth != null; cloth = cloth!.next) {
    if (cloth.skin == 0) continue;
    const top = scratchTop();
    const quads = cloth.deformable.quads;
    const offsets = batch.isProjecting || changetype<SkinWork>(cloth.skin).limbs == 0 ? 0 : take(quads * strideOf<Quad>());
    for (let quad = 0; offsets != 0 && quad < quads; quad++) gatherQuad(itemAt<Quad>(offsets, quad), batch.offsets, cloth.slots + 16 * quad, 1);
    predict(batch, cloth);
    holdToSkin(batch, cloth, offsets);
    correctVelocities(batch, cloth);
    releaseScratch(top);
  }
}

// @inline
function predictLane(offsets: usize, velocities: usize, slots: usize, lane: usize, h: f32): v128 {
  return prediction(gather(offsets, slots, lane), gather(velocities, slots, lane), h);
}

function predict(batch: Batch, cloth: Cloth): void {
  const offsets = batch.offsets;
  const velocities = batch.velocities;
  const h = batch.h;
  for (let at = cloth.slots, end = at + 16 * cloth.deformable.quads, quad = cloth.predictions; at < end; at += 16, quad += strideOf<Quad>()) {
    fillQuad(
      changetype<Quad>(quad),
      predictLane(offsets, velocities, at, 0, h),
      predictLane(offsets, velocities, at, 1, h),
      predictLane(offsets, velocities, at, 2, h),
      predictLane(offsets, velocities, at, 3, h),
    );
  }
}

function correctVelocities(batch: Batch, cloth: Cloth): void {
  const offsets = batch.offsets;
  const velocities = batch.velocities;
  const freeVelocities = batch.freeVelocities;
  const h = batch.h;
  const rate = withoutW(splat(1 / h));
  for (let at = cloth.slots, end = at + 16 * cloth.deformable.quads, quad = cloth.predictions; at < end; at += 16, quad += strideOf<Quad>()) {
    const x = changetype<Quad>(quad).x;
    const y = changetype<Quad>(quad).y;
    const z = changetype<Quad>(quad).z;
    correctLane(offsets, velocities, freeVelocities, load<usize>(at), laneOf(x, y, z, 0), h, rate);
    correctLane(offsets, velocities, freeVelocities, load<usize>(at, 4), laneOf(x, y, z, 1), h, rate);
    correctLane(offsets, velocities, freeVelocities, load<usize>(at, 8), laneOf(x, y, z, 2), h, rate);
    correctLane(offsets, velocities, freeVelocities, load<usize>(at, 12), laneOf(x, y, z, 3), h, rate);
  }
}

/** The number of free vertices in the deformables that have nothing but aligned link batches and tethers. */
export function countPlainVertices(first: Cloth | null): usize {
  let count = 0;
  for (let cloth = first; cloth != null; cloth = cloth!.next) if (cloth.starts == 0) count += cloth.deformable.active;
  return count;
}

/** For a batch that holds nothing but those deformables. Each stays in its quads for the whole tick. */
export function runDeformablesAlone(batch: Batch, first: Cloth | null): void {
  integrateVelocities(batch);
  for (let cloth = first; cloth != null; cloth = cloth!.next) {
    const top = scratchTop();
    const quads = cloth.deformable.quads;
    const offsets = takeQuads(quads);
    const externalMoves = takeQuads(quads);
    const pins = scratchTop();
    const pinsEnd = listMovingPins(batch, cloth);
    predict(batch, cloth);
    for (let quad = 0; quad < quads; quad++) {
      gatherQuad(itemAt<Quad>(offsets, quad), batch.offsets, cloth.slots + 16 * quad, 1);
      gatherQuad(itemAt<Quad>(externalMoves, quad), batch.externalDeltaV, cloth.slots + 16 * quad, batch.h);
    }
    for (batch.substep = 1; batch.substep <= batch.substeps; batch.substep++) {
      if (batch.substep > 1) coast(cloth.predictions, offsets, externalMoves, quads, batch.decay);
      followPins(batch, cloth, pins, pinsEnd);
      iterateDeformable(batch, cloth);
      if (cloth.skin != 0) holdToSkin(batch, cloth, offsets);
    }
    for (let quad = 0; quad < quads; quad++) finishQuad(batch, cloth.slots + 16 * quad, itemAt<Quad>(cloth.predictions, quad), itemAt<Quad>(offsets, quad));
    releaseScratch(top);
  }
}

// @inline
function gatherQuad(quad: Quad, array: usize, slots: usize, factor: f32): void {
  const by = splat(factor);
  fillQuad(quad, mul(gather(array, slots, 0), by), mul(gather(array, slots, 1), by), mul(gather(array, slots, 2), by), mul(gather(array, slots, 3), by));
}

/** Position Verlet: the next displacement is the last one, damped, plus what the external forces add. */
function coast(predictions: usize, offsets: usize, externalMoves: usize, quads: i32, decay: f32): void {
  const decays = splat(decay);
  for (let at: usize = 0, end = strideOf<Quad>() * quads; at < end; at += strideOf<Quad>()) {
    coastField(predictions + at, offsets + at, externalMoves + at, 0, decays);
    coastField(predictions + at, offsets + at, externalMoves + at, 16, decays);
    coastField(predictions + at, offsets + at, externalMoves + at, 32, decays);
  }
}

// @inline
function coastField(prediction: usize, offset: usize, externalMove: usize, field: usize, decays: v128): void {
  const reached = v128.load(prediction + field);
  v128.store(prediction + field, add(reached, add(mul(sub(reached, v128.load(offset + field)), decays), v128.load(externalMove + field))));
  v128.store(offset + field, reached);
}

function finishQuad(batch: Batch, slots: usize, reached: Quad, before: Quad): void {
  const rate = splat(batch.rate);
  const x = mul(sub(reached.x, before.x), rate);
  const y = mul(sub(reached.y, before.y), rate);
  const z = mul(sub(reached.z, before.z), rate);
  finishLane(batch, load<usize>(slots), laneOf(reached.x, reached.y, reached.z, 0), laneOf(x, y, z, 0));
  finishLane(batch, load<usize>(slots, 4), laneOf(reached.x, reached.y, reached.z, 1), laneOf(x, y, z, 1));
  finishLane(batch, load<usize>(slots, 8), laneOf(reached.x, reached.y, reached.z, 2), laneOf(x, y, z, 2));
  finishLane(batch, load<usize>(slots, 12), laneOf(reached.x, reached.y, reached.z, 3), laneOf(x, y, z, 3));
}

// @inline
function finishLane(batch: Batch, slot: usize, offset: v128, velocity: v128): void {
  v128.store(batch.offsets + slot, offset);
  v128.store(batch.velocities + slot, velocity);
}
