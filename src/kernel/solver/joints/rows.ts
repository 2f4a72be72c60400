// Writes the constraint rows of a joint's axes for one substep, in the form that ./records.ts describes: locks, springs, friction and limits.
// Position error becomes a target speed, −rate · error / h (Baumgarte stabilisation).
import { clamp, least, most } from '../../math/scalar';
import { isZero, lengthOf, sub } from '../../math/vector';
import { ALL_AXES, JointType, MotorMode } from '../../state/joint';
import { MOST_SPEED } from '../../state/limits';
import { Batch } from '../batch/batch';
import { isSoft, keptOf, softGoalOf } from '../batch/softness';
import { DRIFT_CORRECTION_SPEED, MOST_BIAS_SPEED } from '../batch/tolerances';
import { anchorMotionOf, isSwingAxis, jointOn } from './geometry';
import { unresolvedOf } from './inertia';
import { driveMotor } from './motors';
import { Axis, LiveJoint, RowKind } from './records';

/** The share that one substep corrects of a limit's overshoot and, in an iterated joint, of the error of a locked axis. */
export const BIAS_RATE: f32 = 0.2;
/** An impulse that is sure to break a joint, as a multiple of its breaking impulse. */
const BREAKING: f32 = 1.01;

/** The mask of the joint's constraint rows, with four bits for each axis. */
export function rowsOf(live: LiveJoint): i32 {
  let rows = 0;
  for (let index = 0; index < 6; index++) {
    let axisRows = 1 << RowKind.Hold;
    if (live.isFree(index)) {
      const joint = jointOn(live, index);
      const isSwing = isSwingAxis(live, index);
      axisRows =
        (i32(joint.stiffness + joint.damping + joint.armature > 0) << RowKind.Hold) |
        (i32(joint.friction > 0) << RowKind.Friction) |
        (i32(isSwing ? joint.mode == MotorMode.Orientation : joint.mode != MotorMode.Off) << RowKind.Motor) |
        (i32(isSwing ? joint.swingLimit < Math.PI : joint.low > -Infinity || joint.high < Infinity) << RowKind.Limit);
    }
    rows |= axisRows << (4 * index);
  }
  return rows;
}

/** Call it before gravity is applied. */
export function writeRows(batch: Batch, live: LiveJoint): void {
  // An iterated joint transmits no more impulse than it takes to break it.
  const isCapped = live.canBreak && !live.source.isDirect;
  const mostForce = isCapped ? least(BREAKING / live.inverseBreakImpulse - lengthOf(live.totalLinear), live.mostImpulse) : live.mostImpulse;
  const mostTorque = isCapped ? least(BREAKING / live.inverseBreakAngularImpulse - lengthOf(live.totalAngular), live.mostImpulse) : live.mostImpulse;
  for (let locked = ALL_AXES & ~live.free; locked != 0; locked &= locked - 1) {
    const axis = live.axis(ctz(locked));
    writeLockedRow(batch, live, axis, axis.position, isZero(axis.linear) ? mostTorque : mostForce);
  }
  if (!batch.isProjecting && (live.isSequence || live.isCoupled || popcnt(live.rows) + popcnt(live.free) > 6)) findSpeeds(batch, live);
  writeFreeRows(batch, live);
}

// @inline
function biasRateOf(batch: Batch, live: LiveJoint): f32 {
  return (live.source.isDirect ? (1 as f32) : BIAS_RATE) / batch.h;
}

/** In the direct solver, an open joint is closed by projection, which adds no velocity. Until then it closes at creep speed. */
// @inline
function fastestBiasOf(batch: Batch, live: LiveJoint): f32 {
  return batch.isProjecting ? (MOST_SPEED as f32) : live.source.isDirect ? DRIFT_CORRECTION_SPEED : MOST_BIAS_SPEED;
}

// @inline
export function writeLockedRow(batch: Batch, live: LiveJoint, axis: Axis, error: f64, mostImpulse: f32): void {
  const speed = clamp(-(error as f32) * biasRateOf(batch, live), fastestBiasOf(batch, live) * axis.norm);
  axis.hold = f32x4(0, speed, speed, mostImpulse);
}

export function writeFreeRows(batch: Batch, live: LiveJoint): void {
  const h = batch.h;
  const fastest = fastestBiasOf(batch, live);
  const limitBiasRate: f32 = batch.isProjecting ? biasRateOf(batch, live) : BIAS_RATE / h;
  const kept = live.source.isDirect && isSoft(batch) ? keptOf(batch) : -1;
  for (let free = live.free; free != 0; free &= free - 1) {
    const index = ctz(free);
    const rows = (live.rows >> (4 * index)) & 15;
    if (rows == 0) continue;
    const axis = live.axis(index);
    const joint = jointOn(live, index);
    const isSwing = isSwingAxis(live, index);
    const gear: f32 = isSwing ? 1 : live.gear;
    const below = (((isSwing ? -joint.swingLimit : joint.low) - axis.position) as f32) * gear;
    const above = (((isSwing ? joint.swingLimit : joint.high) - axis.position) as f32) * gear;
    // The joint may just reach a limit in this substep. From beyond one it comes back gently.
    let low = below > 0 ? least(below * limitBiasRate, fastest * axis.norm) : below / h;
    let high = above < 0 ? most(above * limitBiasRate, -fastest * axis.norm) : above / h;
    if (kept >= 0) {
      low = (softGoalOf(batch, kept, -below, axis.speed * h) as f32) / h;
      high = (softGoalOf(batch, kept, above, -axis.speed * h) as f32) / -h;
      // In a narrow range, both limits can act at once.
      if (low > high) low = high = (low + high) * 0.5;
    }
    if (rows & (1 << RowKind.Limit)) axis.limit = f32x4(0, low, high, live.mostImpulse);
    if (batch.isProjecting) continue;
    axis.friction = f32x4(0, 0, 0, (joint.friction * h) as f32);
    if (rows & (1 << RowKind.Hold))
      writeSpringRow(live, axis, joint.stiffness, axis.position - (isSwing ? 0 : joint.restPosition), joint.damping, joint.armature, h);
    if (rows & (1 << RowKind.Motor) && joint.mode != MotorMode.Orientation) driveMotor(batch, live, index, low, high);
  }
}

/**
 * Finds the speeds of the free axes. Body velocities give them to first order only, which would let armature add energy, so the direct solver's last
 * speeds are used while they are valid.
 */
function findSpeeds(batch: Batch, live: LiveJoint): void {
  const angularVelocityA = batch.velocity(live.slotA + batch.end);
  const angularVelocityB = batch.velocity(live.slotB + batch.end);
  const slide = anchorMotionOf(live, batch.velocity(live.slotA), angularVelocityA, batch.velocity(live.slotB), angularVelocityB);
  const isKept = live.joint.hasSpeed && live.source.isDirect && live.joint.type != JointType.Ball;
  for (let free = live.free; free != 0; free &= free - 1) {
    const axis = live.axis(ctz(free));
    axis.speed = isKept ? (jointOn(live, ctz(free)).lastSpeed as f32) : axis.times(slide, sub(angularVelocityB, angularVelocityA));
  }
  live.joint.hasSpeed = live.source.isDirect;
}

/**
 * Newmark's method: the spring acts at the start, and a quarter of its stiffness × h² counts as inertia, which keeps energy.
 * A spring too stiff for the substep goes over to backward Euler, which comes to rest. The damper is implicit.
 */
function writeSpringRow(live: LiveJoint, axis: Axis, stiffness: f64, stretch: f64, damping: f64, armature: f64, h: f64): void {
  const spring = stiffness * h * h;
  const unresolved = unresolvedOf(live, axis, stiffness, armature, h);
  const inertia = armature + 0.25 * spring * (1 - unresolved);
  const softness = 1 / (inertia + damping * h + spring * unresolved + 1e-30);
  const speed = ((inertia * axis.speed - stiffness * h * stretch) * softness) as f32;
  axis.hold = f32x4(softness as f32, speed, speed, Infinity);
}
