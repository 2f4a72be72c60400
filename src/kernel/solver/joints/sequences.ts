// Finds the axes of a sequence: two or three hinges or sliders in a row, with no body between them. Their positions are fitted to the poses of the
// two bodies by Newton's method. The free axes are the dual basis of the joints' motions, and the locked axes span the orthogonal complement.
import { cosineOf, sineOf } from '../../math/functions';
import { cross, inverseOf, multiply, rotate, unitAxis } from '../../math/rotation';
import { clamp, most } from '../../math/scalar';
import { add, addScaled, mul, narrowed, scale, sub, vector, withoutW, wOf, zero } from '../../math/vector';
import { Joint } from '../../state/joint';
import { LiveJoint, Wrench } from './records';

const MOST_STEPS = 32;
/** Radians, or joint sizes: a Newton step that is small enough to be the last, and the longest that a hinge takes. */
const LAST_STEP: f32 = 3e-3;
const LONGEST_STEP: f32 = 0.7;
/** The sine of the angle within which axes count as lined up (gimbal lock). */
const LINED_UP: f32 = 1e-3;

/** An orthonormal basis of the six motions, in which rotations are scaled by the joint's size. */
const BASIS = memory.data(6 * offsetof<Wrench>(), 16);

// @inline
function basisAt(index: i32): Wrench {
  return changetype<Wrench>(BASIS + offsetof<Wrench>() * index);
}

/** `separation` is from the anchor of `a` to that of `b`. */
export function placeSequence(live: LiveJoint, frameA: v128, frameB: v128, separation: v128): void {
  let count = 0;
  for (let joint: Joint | null = live.joint; joint != null; joint = joint!.follower) live.axis(count++).position = joint.lastPosition;
  let linearError = zero();
  let angularError = zero();
  for (let step = 0, longest: f32 = 1; step < MOST_STEPS && longest > LAST_STEP; step++) {
    const left = multiply(frameB, inverseOf(follow(live, frameA)));
    angularError = scale(withoutW(left), copysign<f32>(2, wOf(left)));
    linearError = sub(separation, live.fittedAnchor);
    findFreeAxes(live, count);
    longest = 0;
    for (let index = 0; index < count; index++) {
      const axis = live.axis(index);
      const isHinge = v128.any_true(live.motion(index).angular);
      const change = clamp(axis.times(linearError, angularError), isHinge ? LONGEST_STEP : Infinity);
      axis.position += change;
      longest = most(longest, abs(change) / (isHinge ? 1 : live.size));
    }
  }
  for (let index = count; index < 6; index++) {
    const found = completeBasis(index);
    const axis = live.axis(index);
    axis.set(found.linear, scale(found.angular, live.size));
    axis.position = axis.times(linearError, angularError);
    axis.norm = 1;
  }
}

/** Forward kinematics: finds the motion of each joint at its present position. Returns the last frame, and leaves its origin in `fittedAnchor`. */
function follow(live: LiveJoint, frame: v128): v128 {
  let place = zero();
  let index = 0;
  for (let joint: Joint | null = live.joint; joint != null; joint = joint!.follower) {
    const position = live.axis(index).position;
    let step = zero();
    if (index > 0) {
      step = rotate(frame, narrowed(joint.stepX, joint.stepY, joint.stepZ));
      frame = multiply(frame, joint.frameA);
    }
    const direction = rotate(frame, vector(1, 0, 0));
    const isSlider = joint.isSlider;
    if (isSlider) step = addScaled(step, direction, position as f32);
    else frame = multiply(frame, f32x4(sineOf(position / 2) as f32, 0, 0, cosineOf(position / 2) as f32));
    // The linear part of each earlier motion is moved to the new end point.
    for (let before = 0; before < index; before++) live.motion(before).linear = add(live.motion(before).linear, cross(live.motion(before).angular, step));
    live.motion(index++).set(isSlider ? direction : zero(), isSlider ? zero() : direction);
    place = add(place, step);
  }
  live.fittedAnchor = place;
  return frame;
}

/** With the motions S = Q·R by Gram and Schmidt, the axes are the rows of R⁻¹·Qᵀ. */
function findFreeAxes(live: LiveJoint, count: i32): void {
  const size = live.size;
  for (let index = 0; index < count; index++) {
    const motion = live.motion(index);
    const basis = basisAt(index);
    basis.set(motion.linear, scale(motion.angular, size));
    const whole = sqrt<f32>(basis.times(basis.linear, basis.angular));
    const length = orthogonalise(index);
    // What is left of a vector that nearly lines up with the others is mostly rounding.
    const inverseLength: f32 = 1 / most(length < 0.5 * whole ? length * orthogonalise(index) : length, LINED_UP * whole);
    const axis = live.axis(index);
    axis.set(scale(basis.linear, inverseLength), scale(basis.angular, inverseLength * size));
    // The earlier axes must not measure this motion.
    for (let before = 0; before < index; before++) subtract(live.axis(before), axis, live.axis(before).times(motion.linear, motion.angular));
  }
  for (let index = 0; index < count; index++) {
    const axis = live.axis(index);
    axis.norm = sqrt<f32>(axis.times(axis.linear, scale(axis.angular, 1 / (size * size))));
  }
}

function subtract(from: Wrench, other: Wrench, times: f32): void {
  from.set(addScaled(from.linear, other.linear, -times), addScaled(from.angular, other.angular, -times));
}

/** Makes a basis vector orthogonal to those before it, and normalises it. Returns its length before normalising. */
function orthogonalise(index: i32): f32 {
  const basis = basisAt(index);
  for (let before = 0; before < index; before++) subtract(basis, basisAt(before), basisAt(before).times(basis.linear, basis.angular));
  const length = sqrt<f32>(basis.times(basis.linear, basis.angular));
  basis.set(scale(basis.linear, 1 / (length + 1e-18)), scale(basis.angular, 1 / (length + 1e-18)));
  return length;
}

/** Extends the basis with the coordinate axis that the earlier vectors cover least. That axis's projection on each of them is just one of their components. */
function completeBasis(index: i32): Wrench {
  const basis = basisAt(index);
  basis.set(zero(), zero());
  for (let before = 0; before < index; before++) {
    const other = basisAt(before);
    basis.set(add(basis.linear, mul(other.linear, other.linear)), add(basis.angular, mul(other.angular, other.angular)));
  }
  let best = 0;
  for (let choice = 1; choice < 6; choice++) if (partOf(basis, choice) < partOf(basis, best)) best = choice;
  let linear = unitAxis(best);
  let angular = unitAxis(best - 3);
  const inverseLength: f32 = 1 / sqrt<f32>(1 - partOf(basis, best));
  for (let before = 0; before < index; before++) {
    linear = addScaled(linear, basisAt(before).linear, -partOf(basisAt(before), best));
    angular = addScaled(angular, basisAt(before).angular, -partOf(basisAt(before), best));
  }
  basis.set(scale(linear, inverseLength), scale(angular, inverseLength));
  return basis;
}

// @inline
function partOf(wrench: Wrench, index: i32): f32 {
  return load<f32>(changetype<usize>(wrench) + 4 * (index + i32(index > 2)));
}
