// Integrates the rotation of bodies, by Euler's equations: I·ω′ = τ − ω × I·ω.
// A body without links keeps the world inverse inertia that it had at the start of the interval, so the solver only sums its delta rotation.
// Its gyroscopic motion is added at the end, in a way that keeps angular momentum and energy. A body with links precesses within the substeps.
import { staysInBoxes } from '../../broadphase/bodies';
import { followPose, updateWorldInverseInertia } from '../../geometry/transforms';
import { decayOf } from '../../math/functions';
import { cayley, cross, integrateRotation, integrateSmallRotation, inverseOf, multiply, normalized, rotate } from '../../math/rotation';
import { clamp, least, most } from '../../math/scalar';
import {
  add,
  addScaled,
  clampLength,
  dot,
  greater,
  isZero,
  lengthOf,
  lesser,
  mul,
  scale,
  splat,
  sub,
  vector,
  withoutW,
  withW,
  xOf,
  yOf,
  zero,
  zOf,
} from '../../math/vector';
import { LEAST_BODIES, parallelFor } from '../../memory/parallel';
import { isCacheFull, prefetch } from '../../memory/prefetch';
import { take, takeZeroed } from '../../memory/scratch';
import { itemAt, strideOf } from '../../memory/tables';
import { anchorAt } from '../../state/anchor';
import { Collider, colliderAt } from '../../state/collider';
import { torqueOn } from '../../state/input';
import { MOST_SPIN } from '../../state/limits';
import { nodeAt, NodeFlag } from '../../state/node';
import { Rigid, rigidOf, rigidOfNode } from '../../state/rigid';
import { settings } from '../../state/settings';
import { Batch, SLOT, slotAt, slotsBefore } from './batch';

/** Radians in one step of free rotation, and in one of the most steps. */
const ROTATION_STEP: f32 = 0.15;
const MOST_STEP: f32 = 0.2;
const MOST_ROTATION_STEPS = 64;
/** Radians in a tick. A body that rotates less keeps nearly the world inverse inertia that it started with. */
const FAST_ROTATION = 0.015;
/** Contacts are no more exact than a coarse rotation is. So in an island that has any, only this share of a rotation counts. */
const RUBBING_SHARE: f32 = 0.1;
/** Relative changes in rotational energy: what is only rounding, what a gain or a loss is cut back to, and what is too much. */
const LEAST_GAIN: f32 = 1e-4;
const KEPT_GAIN: f32 = 0.001;
const MOST_GAIN: f32 = 0.1;
const RUNAWAY_SPIN = (4 * MOST_SPIN) as f32;
const FETCHED_BODIES = 32;

@unmanaged
class BatchBody {
  /** If it has links: its angular velocity at the start of the substep, and what Euler's equations were expected to add. */
  start: v128;
  precession: v128;
  slot: usize;
  /** Set only if it has links. They hold points of the body exactly, so its rotation is updated in every substep. */
  rigid: Rigid | null;
  /** The share of its velocity that its own damping takes in one substep, and the share of its angular velocity that is left. */
  linearDamping: f32;
  decay: f32;
  /** Its precession is found in every substep. That of a slow body with iterated joints is found once, for the whole interval. */
  isFollowed: bool;
}

export function packRotations(batch: Batch): void {
  if (!batch.work.hasBodies) return;
  batch.inverseMasses = takeZeroed(batch.end * 3);
  batch.bodies = take(batch.bodyCount * strideOf<BatchBody>());
  const isAllBodies = batch.bodyCount == slotsBefore(batch.freeEnd);
  for (let slot: usize = SLOT, count = 0; count < batch.bodyCount; slot += SLOT) {
    if (isAllBodies || nodeAt(batch.nodeIn(slot)).has(NodeFlag.Dynamic)) bodyAt(batch, count++).slot = slot;
  }
  parallelFor(slotsBefore(batch.end), LEAST_BODIES, packInverseMasses, batch);
  parallelFor(batch.bodyCount, LEAST_BODIES, packBodies, batch);
  for (let slot = batch.freeEnd; slot < batch.end; slot += SLOT) loadAngularVelocity(batch, slot);
}

// @inline
function bodyAt(batch: Batch, index: i32): BatchBody {
  return itemAt<BatchBody>(batch.bodies, index);
}

function packBodies(batch: Batch, first: i32, end: i32): void {
  for (let i = first; i < end; i++) {
    const body = bodyAt(batch, i);
    const slot = body.slot;
    const id = batch.nodeIn(slot);
    const rigid = rigidOf(id);
    const angularDamping = rigid.angularDamping + settings().damping;
    body.isFollowed = false;
    body.rigid = nodeAt(id).has(NodeFlag.Linked) ? rigid : null;
    body.linearDamping = rigid.damping == 0 ? 0 : ((1 - decayOf(rigid.damping * batch.h)) as f32);
    body.decay = angularDamping == 0 ? 1 : (decayOf(angularDamping * batch.h) as f32);
    v128.store(batch.externalDeltaV + slot, mul(v128.load(batch.externalDeltaV + slot), rigid.linearFreedom));
    v128.store(batch.externalDeltaW + slot, scale(rigid.worldInverseInertia.times(torqueOn(id)), batch.h));
    loadAngularVelocity(batch, slot);
  }
}

function packInverseMasses(batch: Batch, first: i32, end: i32): void {
  for (let i = first; i < end; i++) packInverseMass(batch, slotAt(i));
}

function packInverseMass(batch: Batch, slot: usize): void {
  const node = nodeAt(batch.nodeIn(slot));
  const rigid = rigidOfNode(node);
  const inverseInertia = rigid.worldInverseInertia;
  const at = batch.inverseMasses + slot;
  v128.store(at, withW(scale(node.has(NodeFlag.Particle) ? splat(1) : rigid.linearFreedom, node.inverseMass), rigid.boundingRadius));
  v128.store(at + batch.end, f32x4(xOf(inverseInertia.u), yOf(inverseInertia.v), zOf(inverseInertia.w), node.inverseMass));
  v128.store(at + 2 * batch.end, vector(yOf(inverseInertia.u), zOf(inverseInertia.v), xOf(inverseInertia.w)));
}

export function loadAngularVelocity(batch: Batch, slot: usize): void {
  const id = batch.nodeIn(slot);
  const angularVelocity = rigidOf(nodeAt(id).has(NodeFlag.Anchor) ? anchorAt(id).body : id).angularVelocity;
  v128.store(batch.angularVelocities + slot, angularVelocity);
  v128.store(batch.freeAngularVelocities + slot, angularVelocity);
}

// @inline
export function isRotatingFast(angularVelocity: v128): bool {
  return dot(angularVelocity, angularVelocity) * settings().fixedDt * settings().fixedDt > FAST_ROTATION * FAST_ROTATION;
}

/** Whether a body with links may keep its inertia and its precession for the interval. Its joints must be iterated, and attach it to nothing fixed. */
// @inline
function isCoarse(batch: Batch, slot: usize, angularVelocity: v128): bool {
  if ((nodeAt(batch.nodeIn(slot)).flags & (NodeFlag.Jointed | NodeFlag.Held)) != NodeFlag.Jointed) return false;
  return !isRotatingFast(batch.islandIn(slot).flags & NodeFlag.Touching ? scale(angularVelocity, RUBBING_SHARE) : angularVelocity);
}

/** The angular counterpart of `integrateVelocities`, which must run after this. */
export function integrateAngularVelocities(batch: Batch): void {
  parallelFor(batch.bodyCount, LEAST_BODIES, accelerateBodies, batch);
}

function accelerateBodies(batch: Batch, first: i32, end: i32): void {
  for (let i = first; i < end; i++) {
    const body = bodyAt(batch, i);
    const slot = body.slot;
    const angularVelocity = tamed(v128.load(batch.angularVelocities + slot));
    const rigid = body.rigid;
    let free = addScaled(v128.load(batch.externalDeltaW + slot), angularVelocity, body.decay);
    if (batch.substep == 1) body.isFollowed = rigid != null && !rigid.hasNoGyroscopicTorque && !isCoarse(batch, slot, angularVelocity);
    if (rigid != null && !rigid.hasNoGyroscopicTorque && (body.isFollowed || batch.substep == 1)) {
      body.start = angularVelocity;
      body.precession = precessionOf(rigid, angularVelocity, body.isFollowed ? batch.h : batch.seconds, true);
      free = addScaled(free, body.precession, body.decay);
    }
    v128.store(batch.angularVelocities + slot, add(free, tamed(sub(angularVelocity, v128.load(batch.freeAngularVelocities + slot)))));
    v128.store(batch.freeAngularVelocities + slot, free);
    if (body.linearDamping > 0) batch.addVelocity(slot, withoutW(scale(batch.velocity(slot), -body.linearDamping)));
  }
}

/** A runaway angular velocity must not overflow before the end of the interval, when it is clamped. */
// @inline
function tamed(angularVelocity: v128): v128 {
  return lesser(greater(angularVelocity, splat(-RUNAWAY_SPIN)), splat(RUNAWAY_SPIN));
}

/** What Euler's equations add to an angular velocity in `h` seconds, given its value at the start of that time or else in the middle. */
function precessionOf(rigid: Rigid, angularVelocity: v128, h: f32, isAtStart: bool): v128 {
  const deltaRotation = rotate(inverseOf(rigid.rotation), scale(angularVelocity, h));
  const squared = dot(deltaRotation, deltaRotation);
  if (squared > 1) return zero();
  return scale(rotate(rigid.rotation, sub(midpointOf(rigid, deltaRotation, !isAtStart ? 1 : squared < 0.001 ? 2 : 5), deltaRotation)), 2 / h);
}

export function integrateRotations(batch: Batch): void {
  parallelFor(batch.bodyCount, LEAST_BODIES, rotateBodies, batch);
  for (let slot = batch.freeEnd; batch.work.hasBodies && slot < batch.end; slot += SLOT) {
    v128.store(batch.deltaRotations + slot, scale(v128.load(batch.angularVelocities + slot), batch.h * (batch.substep as f32)));
  }
}

function rotateBodies(batch: Batch, first: i32, end: i32): void {
  for (let i = first; i < end; i++) {
    const body = bodyAt(batch, i);
    const slot = body.slot;
    const rigid = body.rigid;
    const angularVelocity = v128.load(batch.angularVelocities + slot);
    const deltaRotation = scale(angularVelocity, batch.h);
    v128.store(batch.deltaRotations + slot, add(v128.load(batch.deltaRotations + slot), deltaRotation));
    if (rigid == null || isZero(deltaRotation)) continue;
    // Links have changed the angular velocity since its precession was found. Without this correction, a double pendulum gains energy.
    if (body.isFollowed)
      batch.addVelocity(slot + batch.end, sub(precessionOf(rigid, scale(add(body.start, angularVelocity), 0.5), batch.h, false), body.precession));
    rigid.setRotation(integrateSmallRotation(rigid.rotation, clampLength(deltaRotation, 100)));
    if (
      !batch.hasWideJoints ||
      (!batch.isProjecting && (batch.substep == batch.substeps || !isRotatingFast(angularVelocity) || isCoarse(batch, slot, angularVelocity)))
    )
      continue;
    updateWorldInverseInertia(rigid);
    packInverseMass(batch, slot);
  }
}

/** Writes the rotations back to the bodies. Call it after the nodes have moved. */
export function unpackRotations(batch: Batch): void {
  parallelFor(batch.bodyCount, LEAST_BODIES, unpackBodies, batch);
}

function prefetchBodies(batch: Batch, first: i32, end: i32): void {
  for (let i = first; i < end; i++) prefetch(rigidOf(batch.nodeIn(bodyAt(batch, i).slot)), offsetof<Rigid>());
  for (let i = first; i < end; i++) prefetch(colliderAt(rigidOf(batch.nodeIn(bodyAt(batch, i).slot)).firstCollider), offsetof<Collider>());
}

function unpackBodies(batch: Batch, first: i32, end: i32): void {
  for (let i = first, fetched = isCacheFull() ? first : end; i < end; i++) {
    if (i == fetched) prefetchBodies(batch, i, (fetched = min(i + FETCHED_BODIES, end)));
    const slot = bodyAt(batch, i).slot;
    const rigid = rigidOf(batch.nodeIn(slot));
    const deltaRotation = clampLength(v128.load(batch.deltaRotations + slot), (MOST_SPIN * settings().fixedDt) as f32);
    const angularVelocity = clampLength(v128.load(batch.angularVelocities + slot), MOST_SPIN as f32);
    if (bodyAt(batch, i).rigid != null) rigid.setAngularVelocity(angularVelocity);
    else if (rigid.hasNoGyroscopicTorque) rotateSteadily(rigid, deltaRotation, angularVelocity);
    else tumble(rigid, deltaRotation, angularVelocity, batch.seconds);
    followPose(batch.nodeIn(slot));
    if (staysInBoxes(rigid)) nodeAt(batch.nodeIn(slot)).flags |= NodeFlag.Covered;
  }
}

function rotateSteadily(rigid: Rigid, deltaRotation: v128, angularVelocity: v128): void {
  rigid.setAngularVelocity(angularVelocity);
  if (!isZero(deltaRotation)) rigid.setRotation(integrateRotation(rigid.rotation, deltaRotation));
}

/**
 * Euler's equations in the body's frame. In free flight the delta rotation and the angular velocity follow one path, which keeps angular momentum.
 * After a contact they differ, and no angular velocity keeps both momentum and energy. Momentum is kept if that changes the energy little, and else its direction.
 */
function tumble(rigid: Rigid, deltaRotation: v128, angularVelocity: v128, dt: f32): void {
  const angle = most(lengthOf(deltaRotation), lengthOf(angularVelocity) * dt);
  if (angle > MOST_STEP * (MOST_ROTATION_STEPS as f32) || angle == 0) {
    // Too fast to follow, so the body rotates about a fixed axis. Its angular velocity turns with it, which keeps its energy.
    rotateSteadily(rigid, deltaRotation, rotate(integrateRotation(f32x4(0, 0, 0, 1), deltaRotation), angularVelocity));
    return;
  }
  const steps = least(ceil(angle / ROTATION_STEP), MOST_ROTATION_STEPS as f32);
  const rounds = angle < 0.005 ? 2 : 4;
  // Cayley's rotation falls short by a twelfth of the cube of its angle. Longer steps make up for that, and still keep momentum.
  const share = (((angle * angle) / (steps * steps)) * (1 / (12 as f32)) + 1) / steps;
  let q = rigid.rotation;
  let mean = rotate(inverseOf(q), scale(deltaRotation, share));
  let last = rotate(inverseOf(q), scale(angularVelocity, dt * share));
  const momentum = rotate(q, rigid.inertia.times(last));
  const energy = dot(last, rigid.inertia.times(last));
  for (let step = 0; step < (steps as i32); step++) {
    // Both midpoints at once, since each round waits for the one before.
    let middle = mean;
    let other = last;
    for (let round = 0; round < rounds; round++) {
      middle = refined(rigid, mean, middle);
      other = refined(rigid, last, other);
    }
    middle = ifConverged(mean, middle);
    q = inline.always(multiply(q, cayley(middle)));
    mean = sub(add(middle, middle), mean);
    last = sub(scale(ifConverged(last, other), 2), last);
  }
  q = normalized(q);
  const kept = rigid.inverseInertia.times(rotate(inverseOf(q), momentum));
  const gain = dot(kept, rigid.inertia.times(kept)) / energy;
  if (abs(gain - 1) < MOST_GAIN && abs(gain - 1) > LEAST_GAIN) last = scale(kept, sqrt<f32>((clamp(gain - 1, KEPT_GAIN) + 1) / gain));
  rigid.setRotation(q);
  rigid.setAngularVelocity(clampLength(rotate(q, scale(last, 1 / (dt * share))), MOST_SPIN as f32));
}

/** The implicit midpoint rule, which conserves energy and the size of the angular momentum. `start` is an angular velocity × the length of the step. */
function midpointOf(rigid: Rigid, start: v128, rounds: i32): v128 {
  let middle = start;
  for (let round = 0; round < rounds; round++) middle = refined(rigid, start, middle);
  return ifConverged(start, middle);
}

// @inline
function refined(rigid: Rigid, start: v128, middle: v128): v128 {
  return addScaled(start, rigid.inverseInertia.times(cross(rigid.inertia.times(middle), middle)), 0.5);
}

/** Moments that no real body could have may not converge. */
// @inline
function ifConverged(start: v128, middle: v128): v128 {
  return dot(sub(middle, start), sub(middle, start)) <= dot(start, start) ? middle : start;
}
