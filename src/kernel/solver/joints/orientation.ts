// The motor that drives all three axes of a ball joint toward an orientation. Its error is the rotation vector from frame B to the target, so it
// takes the shortest way and has no singularity. Each axis has a motor row as ./motors.ts writes it, for its component of that error.
import { angleOf, cosineOf, sineOf } from '../../math/functions';
import { inverseOf, multiply, rotate } from '../../math/rotation';
import { least, most, squaredLength } from '../../math/scalar';
import { addScaled, clampLength, dot, lengthOf, narrowed, scale, withoutW, withW, wOf, xOf, yOf, zero, zOf } from '../../math/vector';
import { ABOUT_N, Joint } from '../../state/joint';
import { Batch } from '../batch/batch';
import { findInertia, inertiaOf, unresolvedOf } from './inertia';
import { followGains, integralGrowthOf, isSaturated, isStriving, keepAwake, servoSpeedOf } from './motors';
import { LiveJoint, RowKind } from './records';

/** Radians. A target whose twist is further off is approached by stages, or the shortest way there could lead into a limit. */
const LONGEST_TWIST = 2.5;
/** Newton-metres. It keeps the integral within the range of an f32. */
const MOST_INTEGRAL = 1e29;

/** The index of the axis for one of a vector's three components. */
// @inline
function axisFor(part: i32): i32 {
  return part == 0 ? ABOUT_N : part;
}

/** Call it after the joint's other rows are written. The rotations are those of its bodies. */
export function driveOrientation(batch: Batch, live: LiveJoint, rotationA: v128, rotationB: v128): void {
  const joint = live.joint;
  const h = batch.h as f64;
  const target = multiply(multiply(rotationA, joint.frameA), targetOf(joint, live.axis(ABOUT_N).position));
  const error = rotationVectorOf(multiply(target, inverseOf(multiply(rotationB, joint.frameB))));
  const distance = lengthOf(error) as f64;
  live.orientationError = error;
  if (isStriving(joint, distance)) keepAwake(live, joint);
  let squaredMoment = 0.0;
  for (let part = 0; part < 3; part++) {
    if (batch.substep == 1 && (joint.i > 0 || joint.maxEffort < Infinity)) findInertia(batch, live, axisFor(part));
    const moment = inertiaOf(live, axisFor(part)) * dot(live.axis(axisFor(part)).angular, error);
    squaredMoment += moment * moment;
  }
  const rate =
    distance > 0 && !joint.hasGains
      ? servoSpeedOf(batch.h, batch.substeps - batch.substep + 1, joint, distance, sqrt(squaredMoment) / distance, 1) / distance
      : 0;
  const integral = rotate(rotationA, integralOf(joint));
  for (let part = 0; part < 3; part++) {
    const index = axisFor(part);
    const axis = live.axis(index);
    if (joint.hasGains) {
      followGains(
        joint,
        axis,
        dot(axis.angular, error),
        dot(axis.angular, integral),
        inertiaOf(live, index),
        unresolvedOf(live, axis, joint.p, joint.armature, h),
        h,
      );
      continue;
    }
    let speed = (rate * dot(axis.angular, error)) as f32;
    if ((live.rows >> (4 * index + RowKind.Limit)) & 1) speed = least(most(speed, yOf(axis.limit)), zOf(axis.limit));
    axis.motor = f32x4(0, speed, speed, Infinity);
  }
  if (joint.maxEffort < Infinity) shareEffort(live, joint.maxEffort * h);
}

// @inline
function integralOf(joint: Joint): v128 {
  return narrowed(joint.integral, joint.integralY, joint.integralZ);
}

/** Axis × angle, the shorter way round. */
function rotationVectorOf(q: v128): v128 {
  const sine = lengthOf(q);
  return sine == 0 ? zero() : scale(withoutW(q), copysign<f32>(((2 * angleOf(abs(wOf(q)), sine)) as f32) / sine, wOf(q)));
}

/** The motor's orientation, with its swing and its twist brought within the joint's limits. `present` is the twist that the joint has. */
function targetOf(joint: Joint, present: f64): v128 {
  const given = f32x4(joint.orientationX as f32, joint.orientationY as f32, joint.orientationZ as f32, joint.orientationW as f32);
  const hasTwistLimits = joint.low > -Infinity || joint.high < Infinity;
  if (!hasTwistLimits && joint.swingLimit >= Math.PI) return given;
  let twist = 2 * angleOf(wOf(given), xOf(given));
  const swing = clampLength(rotationVectorOf(multiply(given, twistBy(-twist))), joint.swingLimit as f32);
  if (hasTwistLimits) {
    const near = joint.high - joint.low > 2 * Math.PI ? min(max(present, joint.low + Math.PI), joint.high - Math.PI) : 0.5 * (joint.low + joint.high);
    twist += 2 * Math.PI * nearest((near - twist) * (0.5 / Math.PI));
    twist = min(max(min(max(twist, joint.low), joint.high), present - LONGEST_TWIST), present + LONGEST_TWIST);
  }
  const angle = lengthOf(swing) as f64;
  return multiply(withW(scale(swing, (sineOf(angle / 2) / (angle + 1e-30)) as f32), cosineOf(angle / 2) as f32), twistBy(twist));
}

function twistBy(angle: f64): v128 {
  return f32x4(sineOf(angle / 2) as f32, 0, 0, cosineOf(angle / 2) as f32);
}

/**
 * The bound is on the length of the torque, but each row has a bound of its own. So the three get a box whose corners lie on that sphere, and
 * which reaches toward the impulse that the rows are expected to ask for.
 */
function shareEffort(live: LiveJoint, mostImpulse: f64): void {
  const x = wantedImpulseOf(live, axisFor(0));
  const y = wantedImpulseOf(live, axisFor(1));
  const z = wantedImpulseOf(live, axisFor(2));
  const squared = squaredLength(x, y, z);
  const allowed = mostImpulse * mostImpulse;
  for (let part = 0; part < 3; part++) {
    const wanted = part == 0 ? x : part == 1 ? y : z;
    const axis = live.axis(axisFor(part));
    axis.motor = withW(axis.motor, sqrt(squared > allowed ? (wanted * wanted * allowed) / squared : wanted * wanted + (allowed - squared) / 3) as f32);
  }
}

/** The last substep's impulse stands for the load, and the rest changes the speed. */
function wantedImpulseOf(live: LiveJoint, index: i32): f64 {
  const axis = live.axis(index);
  const inverseInertia = 1 / inertiaOf(live, index);
  return (inverseInertia * axis.impulse(RowKind.Motor) + yOf(axis.motor) - axis.speed) / (inverseInertia + xOf(axis.motor));
}

/** At the end of a substep, as `tallyMotor`. The effort is the length of the torque. */
export function tallyOrientation(live: LiveJoint, h: f64): void {
  const joint = live.joint;
  let impulse = zero();
  let growth = zero();
  for (let part = 0; part < 3; part++) {
    const axis = live.axis(axisFor(part));
    impulse = addScaled(impulse, axis.angular, axis.impulse(RowKind.Motor));
    if (joint.i == 0) continue;
    const more = integralGrowthOf(live.joint, inertiaOf(live, axisFor(part)), dot(axis.angular, live.orientationError), axis.speed, h);
    if (!isSaturated(axis, more, wOf(axis.motor))) growth = addScaled(growth, axis.angular, more as f32);
  }
  joint.effort += sqrt(squaredLength(xOf(impulse), yOf(impulse), zOf(impulse)));
  if (joint.i == 0) return;
  growth = rotate(inverseOf(live.rigidA.rotation), growth);
  const x = joint.integral + xOf(growth);
  const y = joint.integralY + yOf(growth);
  const z = joint.integralZ + zOf(growth);
  const kept = min(min(joint.maxEffort, MOST_INTEGRAL) / (sqrt(squaredLength(x, y, z)) + 1e-300), 1);
  joint.integral = kept * x;
  joint.integralY = kept * y;
  joint.integralZ = kept * z;
}
