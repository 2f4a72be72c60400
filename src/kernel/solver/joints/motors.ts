// Writes the constraint row of a motor: a constant effort, a target speed or position, or a PID controller with effort = p·e + i·∫e + d·ė.
// The row is implicit, so no gain is too high for the substep.
import { least, most } from '../../math/scalar';
import { Joint, MotorMode } from '../../state/joint';
import { linkAt } from '../../state/link';
import { traitsAt } from '../../state/node';
import { Batch } from '../batch/batch';
import { jointOn } from './geometry';
import { findInertia, inertiaOf, unresolvedOf } from './inertia';
import { Axis, LiveJoint, RowKind } from './records';

/** A speed that is never approached, so that a soft row with this target exerts a constant force. */
const OUT_OF_REACH: f32 = 1e12;
/** Radians a substep: the fastest that a position motor with no gains turns. */
const FASTEST_ROTATION = 0.25;
/** The share of its greatest effort that a position motor plans to brake with. The rest is kept for loads. */
const BRAKING = 0.5;
/** Metres or radians. A motor that is further than this from its target stays awake. */
const ARRIVED = 1e-4;
/** How far within Routh's bound the gains are kept. */
const ROUTH_MARGIN = 1.5;

/** `low` and `high` are the speeds that the limits allow. */
export function driveMotor(batch: Batch, live: LiveJoint, index: i32, low: f32, high: f32): void {
  const joint = jointOn(live, index);
  const axis = live.axis(index);
  const h = batch.h as f64;
  const error = min(max(joint.target, joint.low), joint.high) - axis.position;
  const isServo = joint.mode == MotorMode.Position;
  if (isServo ? isStriving(joint, abs(error)) : joint.target != 0) keepAwake(live, joint);
  if (joint.mode == MotorMode.Effort) {
    const impulse = (min(abs(joint.target), joint.maxEffort) * h) as f32;
    const speed = copysign<f32>(OUT_OF_REACH, joint.target as f32);
    axis.motor = f32x4(OUT_OF_REACH / (impulse + 1e-24), speed, speed, impulse > 0 ? Infinity : 0);
    return;
  }
  if (isServo && batch.substep == 1 && (joint.hasGains ? joint.i > 0 : joint.maxEffort < Infinity)) findInertia(batch, live, index);
  const inertia = inertiaOf(live, index);
  if (joint.hasGains) {
    followGains(joint, axis, joint.target - axis.position, joint.integral, inertia, unresolvedOf(live, axis, joint.p, joint.armature, h), h);
    return;
  }
  const coupling = live.coupling;
  const perRadian = coupling != null ? coupling.leastAngularRatio : joint.isSlider ? Infinity : 1;
  const speed = isServo ? copysign(servoSpeedOf(h, batch.substeps - batch.substep + 1, joint, abs(error), inertia, perRadian), error) : joint.target;
  const allowed = least(most((speed as f32) * live.gear, low), high);
  axis.motor = f32x4(0, allowed, allowed, (joint.maxEffort * h) as f32);
}

/** Whether a position motor has yet to arrive, and will not settle short of its target. */
// @inline
export function isStriving(joint: Joint, distance: f64): bool {
  return distance > ARRIVED && (!joint.hasGains || joint.i > 0);
}

export function keepAwake(live: LiveJoint, joint: Joint): void {
  const link = linkAt(live.source.link);
  if (joint.maxEffort > 0) traitsAt(link.a).sleepTime = traitsAt(link.b).sleepTime = 0;
}

/**
 * A position motor with no gains aims to arrive at the end of the tick, but goes no faster than it can brake from in time.
 * `perRadian` is how far it moves while what it drives turns by a radian.
 */
export function servoSpeedOf(h: f64, substepsLeft: i32, joint: Joint, distance: f64, inertia: f64, perRadian: f64): f64 {
  const braking = ((BRAKING * joint.maxEffort) / inertia) * h;
  let speed = distance / (h * substepsLeft);
  if (joint.maxEffort < Infinity) speed = min(speed, (2 * distance) / h / (sqrt(1 + (2 * distance) / (h * braking + 1e-30)) + 1));
  return min(speed, (FASTEST_ROTATION * perRadian) / h);
}

/**
 * Effort = p·e + i·∫e + d·ė. That equals the effort at zero speed, less `resistance` × the speed at the end of the substep.
 * A position's p is a spring, and is taken as in ./rows.ts: only its `unresolved` share is damped by backward Euler.
 */
export function followGains(joint: Joint, axis: Axis, positionError: f64, integral: f64, inertia: f64, unresolved: f64, h: f64): void {
  const gain = joint.p + joint.i * h;
  let resistance = gain + joint.d / h;
  let effort = integral + gain * joint.target + (joint.d / h) * axis.speed;
  if (joint.mode != MotorMode.Velocity) {
    const stiffness = steadyStiffnessOf(joint, inertia);
    resistance = (stiffness + joint.i * h) * h + max(joint.d, (ROUTH_MARGIN * joint.i * inertia) / (stiffness + 1e-300) - joint.damping);
    const kept = joint.p * h * (1 - unresolved);
    resistance -= 0.75 * kept;
    effort = integral + gain * positionError + 0.25 * kept * axis.speed;
  }
  const speed = min(max(effort / (resistance + 1e-24), -OUT_OF_REACH), OUT_OF_REACH) as f32;
  axis.motor = f32x4(min(1 / (resistance * h), 1e30) as f32, speed, speed, (joint.maxEffort * h) as f32);
}

/**
 * By Routh's criterion, the position oscillates ever wider unless i·inertia < p·d. Unstable gains get the stiffness and damping that they lack, which
 * act against motion only.
 */
function steadyStiffnessOf(joint: Joint, inertia: f64): f64 {
  const isSteady = ROUTH_MARGIN * joint.i * inertia <= joint.p * (joint.d + joint.damping);
  return isSteady ? joint.p : max(joint.p, cubeRootOf(joint.i * joint.i * inertia));
}

/** At the end of a substep: records the motor's effort, and adds to its integral unless it is saturated or held by a limit (anti-windup). */
export function tallyMotor(live: LiveJoint, index: i32, h: f64): void {
  const joint = jointOn(live, index);
  const axis = live.axis(index);
  joint.effort += axis.impulse(RowKind.Motor);
  if (joint.i == 0) return;
  const speed = live.source.isDirect ? joint.lastSpeed : (axis.speed as f64);
  const isServo = joint.mode == MotorMode.Position;
  const growth = isServo ? integralGrowthOf(joint, inertiaOf(live, index), joint.target - axis.position, speed, h) : joint.i * h * (joint.target - speed);
  if (!isSaturated(axis, growth, joint.maxEffort * h)) joint.integral = min(max(joint.integral + growth, -joint.maxEffort), joint.maxEffort);
}

/** What a substep adds to the integral of a position motor. `error` is that at its start. */
export function integralGrowthOf(joint: Joint, inertia: f64, error: f64, speed: f64, h: f64): f64 {
  return joint.i * h * (error - speed * h) - (steadyStiffnessOf(joint, inertia) - joint.p) * h * speed;
}

/** Whether more effort in the direction of `growth` would be of no use. */
export function isSaturated(axis: Axis, growth: f64, mostImpulse: f64): bool {
  return axis.impulse(RowKind.Motor) * copysign(1, growth) >= 0.999 * mostImpulse || axis.impulse(RowKind.Limit) * growth < 0;
}

/** Accurate to 6%. Dividing the bits by 3 divides the exponent and its bias of 1023, so 682 is added back. */
function cubeRootOf(value: f64): f64 {
  return reinterpret<f64>(reinterpret<u64>(value) / 3 + ((682 as u64) << 52));
}
