// Finds a joint's axes and its position along each from the poses of its bodies, by a swing-twist decomposition of their relative rotation.
// Also finds the second-order part of their relative motion over a substep.
import { angleOf } from '../../math/functions';
import { compose, cross, inverseOf, multiply, rotate, unitAxis } from '../../math/rotation';
import { least, most, most64 } from '../../math/scalar';
import { add, addScaled, clampLength, dot, lengthOf, scale, sub, vector, withW, wOf, xOf, yOf, zero, zOf } from '../../math/vector';
import { NONE } from '../../memory/tables';
import { localOf } from '../../state/anchor';
import { ABOUT_N, ABOUT_S, ABOUT_T, ALONG_N, ALONG_S, ALONG_T, Joint, jointOf, JointType, LINEAR_AXES } from '../../state/joint';
import { linkAt } from '../../state/link';
import { NodeFlag } from '../../state/node';
import { rigidOf } from '../../state/rigid';
import { LiveLink } from '../../state/work';
import { findDistanceSecondOrder, placeDistance } from './distances';
import { LiveJoint } from './records';
import { placeSequence } from './sequences';

/** Radians, or joint sizes: the cap on a second-order term. A substep cannot follow a larger one, which would feed on itself. */
export const MOST_BEND: f32 = 0.125;

/** In joint sizes: a joint with a larger error counts as open. */
export const OPEN: f32 = 0.02;
/** The cosine of half a swing. Nearer to 180°, the twist would change too fast to follow. */
const LEAST_GEAR: f32 = 0.05;

/** Fills in what stays constant through an interval. The ends of `source` are dynamic bodies, or the anchors of fixed ones. */
export function startJoint(live: LiveJoint, source: LiveLink): void {
  const link = linkAt(source.link);
  const joint = jointOf(link);
  live.source = source;
  live.joint = joint;
  live.rigidA = rigidOf(link.a);
  live.rigidB = rigidOf(link.b);
  live.localA = localOf(source.a, link.pointA);
  live.localB = localOf(source.b, link.pointB);
  live.between = source.a.to(source.b);
  live.size = least(source.a.has(NodeFlag.Dynamic) ? live.rigidA.boundingRadius : 1e9, source.b.has(NodeFlag.Dynamic) ? live.rigidB.boundingRadius : 1e9);
  live.gear = 1;
  live.isSequence = joint.isSequence;
  live.hasDualAxes = joint.type == JointType.General && !live.isSequence;
  live.free = live.isSequence ? (changetype<Joint>(joint.follower).next == NONE ? 3 : 7) : joint.free;
}

/** `moved` is the displacement of `b` so far in this interval, less that of `a`. With `isPoint`, the axes are those of the world, and no angle is measured. */
export function placeJoint(live: LiveJoint, rotationA: v128, rotationB: v128, moved: v128, isPoint: bool): void {
  const joint = live.joint;
  live.armB = rotate(rotationB, live.localB);
  live.armA = add(add(live.between, moved), live.armB);
  const separation = sub(live.armA, rotate(rotationA, live.localA));
  if (isPoint) {
    placeAlong(live, vector(1, 0, 0), vector(0, 1, 0), vector(0, 0, 1), separation);
    // An articulation needs three axes to rotate about, and any will do.
    for (let axis = 0; live.source.isDirect && axis < 3; axis++) placeAbout(live, axis == 0 ? ABOUT_N : axis == 1 ? ABOUT_S : ABOUT_T, unitAxis(axis), 0);
    return;
  }
  if (joint.type == JointType.Distance) {
    placeDistance(live, separation);
    return;
  }
  let frame = multiply(rotationA, joint.frameA);
  const frameB = multiply(rotationB, joint.frameB);
  if (live.isSequence) {
    placeSequence(live, frame, frameB, separation);
    return;
  }

  // Frame B is frame A after a twist about x, and then a swing about an axis across x.
  const q = multiply(inverseOf(frame), frameB);
  const cosine = sqrt<f32>(wOf(q) * wOf(q) + xOf(q) * xOf(q));
  const across = cosine > 1e-6 ? scale(vector(0, wOf(q) * yOf(q) - xOf(q) * zOf(q), wOf(q) * zOf(q) + xOf(q) * yOf(q)), 1 / cosine) : withW(q, 0);
  const sine = lengthOf(across);
  const swing = scale(across, sine < 0.05 ? sine * sine * (1 / (3 as f32)) + 2 : ((2 * angleOf(cosine, sine)) as f32) / sine);
  if (live.hasDualAxes) {
    placeAlong(live, rotate(frame, vector(1, 0, 0)), rotate(frame, vector(0, 1, 0)), rotate(frame, vector(0, 0, 1)), separation);
    placeDualAxes(live, compose(frame, withW(across, cosine + 1)), swing, cosine, sine);
    live.axis(ABOUT_N).position = twistOf(live, q);
    return;
  }
  let side = vector(0, 1, 0);
  if (joint.type == JointType.Ball) {
    // The twist changes with the rotation about the axis halfway between the two frames' x axes. Near the cone limit, s is the axis of the swing.
    frame = compose(frame, withW(across, cosine + 1));
    live.gear = most(cosine, LEAST_GEAR);
    if (lengthOf(swing) > 0.5 * joint.swingLimit + 1e-3) side = scale(across, 1 / sine);
  }
  const n = rotate(frame, vector(1, 0, 0));
  const s = rotate(frame, side);
  const t = cross(n, s);
  placeAlong(live, n, s, t, separation);
  placeAbout(live, ABOUT_N, n, twistOf(live, q));
  placeAbout(live, ABOUT_S, s, dot(swing, side));
  placeAbout(live, ABOUT_T, t, yOf(side) * zOf(swing) - zOf(side) * yOf(swing));
  if (live.isFree(ALONG_N)) live.motion(0).linear = n;
}

/**
 * Places the angular axes so that they measure exactly the rates of the twist τ and of the y and z of the swing's rotation vector, whose length is θ.
 * In the frame `halfway` through the swing, with n its x, r the axis of the swing, u = n × r, and c and s the cosine and the sine of θ/2:
 *   ω = τ̇·(c·n − s·u) + (the swing's rate along r)·r + (its rate across r)·(2·s / θ)·u.
 */
function placeDualAxes(live: LiveJoint, halfway: v128, swing: v128, cosine: f32, sine: f32): void {
  const angle = lengthOf(swing);
  const local = angle > 1e-6 ? scale(swing, 1 / angle) : vector(0, 1, 0);
  const shrinking: f32 = angle > 1e-6 ? (2 * sine) / angle : 1;
  const n = rotate(halfway, vector(1, 0, 0));
  const r = rotate(halfway, local);
  const u = cross(n, r);
  const twistRate = scale(n, 1 / most(cosine, LEAST_GEAR));
  const acrossRate = scale(addScaled(u, twistRate, sine), 1 / shrinking);
  const y = yOf(local);
  const z = zOf(local);
  placeDual(live, ABOUT_N, twistRate, addScaled(scale(n, cosine), u, -sine), 0);
  placeDual(live, ABOUT_S, addScaled(scale(r, y), acrossRate, -z), addScaled(scale(r, y), u, -z * shrinking), yOf(swing));
  placeDual(live, ABOUT_T, addScaled(scale(r, z), acrossRate, y), addScaled(scale(r, z), u, y * shrinking), zOf(swing));
}

function placeDual(live: LiveJoint, index: i32, rate: v128, motion: v128, position: f64): void {
  placeAbout(live, index, rate, position);
  live.axis(index).norm *= lengthOf(rate);
  live.motionAlong(index).set(zero(), motion);
}

/** The twist angle of `q`, the rotation from frame A to frame B, unwrapped to lie nearest its last value. */
export function twistOf(live: LiveJoint, q: v128): f64 {
  const twist = 2 * angleOf(wOf(q), xOf(q));
  const last = live.isFree(ABOUT_N) ? jointOn(live, ABOUT_N).lastPosition : 0;
  return twist + 2 * Math.PI * nearest((last - twist) * (0.5 / Math.PI));
}

function placeAlong(live: LiveJoint, n: v128, s: v128, t: v128, separation: v128): void {
  placeLinear(live, ALONG_N, n, separation);
  placeLinear(live, ALONG_S, s, separation);
  placeLinear(live, ALONG_T, t, separation);
}

// @inline
function placeLinear(live: LiveJoint, index: i32, direction: v128, separation: v128): void {
  const axis = live.axis(index);
  axis.set(direction, zero());
  axis.position = dot(direction, separation);
  axis.norm = 1;
}

// @inline
function placeAbout(live: LiveJoint, index: i32, direction: v128, position: f64): void {
  const axis = live.axis(index);
  axis.set(zero(), direction);
  axis.position = position;
  axis.norm = 1 / live.size;
}

/** The motion of `b` relative to `a` at the anchor. */
// @inline
export function anchorMotionOf(live: LiveJoint, linearA: v128, angularA: v128, linearB: v128, angularB: v128): v128 {
  return sub(add(linearB, cross(angularB, live.armB)), add(linearA, cross(angularA, live.armA)));
}

/** How far a delta rotation takes the end of an arm from its linear estimate, rotation × arm, when `integrateSmallRotation` applies it. */
export function armSecondOrderOf(rotation: v128, arm: v128): v128 {
  const straight = cross(rotation, arm);
  const squared = least(dot(rotation, rotation), 1e4);
  const angleScale = squared * (1 / (12 as f32)) + 1;
  const half = angleScale * angleScale * 0.5;
  return scale(addScaled(scale(cross(rotation, straight), half), straight, squared * (1 / (12 as f32) - half * 0.5)), 1 / (half * squared * 0.5 + 1));
}

/**
 * Finds the joint's second-order terms, except those of its arms (`armSecondOrderOf`). The axes rotate with `a`, and those of a sequence also with the joints
 * before them.
 */
export function findSecondOrder(live: LiveJoint, deltaRotationA: v128, deltaRotationB: v128, slide: v128): void {
  if (live.joint.type == JointType.Distance) {
    findDistanceSecondOrder(live, slide, MOST_BEND);
    return;
  }
  let linear = zero();
  let angular = cross(deltaRotationB, deltaRotationA);
  let carried = zero();
  if (live.hasDualAxes) {
    for (let free = live.free & LINEAR_AXES; free != 0; free &= free - 1) {
      const direction = live.axis(ctz(free)).linear;
      linear = addScaled(linear, cross(direction, deltaRotationA), dot(direction, slide));
    }
    // The swing carries the axis of the twist.
    const relative = sub(deltaRotationB, deltaRotationA);
    angular = addScaled(angular, cross(live.motionAlong(ABOUT_N).angular, relative), dot(live.axis(ABOUT_N).angular, relative));
  }
  for (let index = 0; live.isFree(index) && !live.hasDualAxes; index++) {
    const amount = live.axis(index).times(slide, sub(deltaRotationB, deltaRotationA));
    const rotation = scale(live.motion(index).angular, amount);
    linear = addScaled(linear, cross(live.motion(index).linear, addScaled(add(deltaRotationA, carried), rotation, 0.5)), amount);
    angular = add(angular, cross(rotation, carried));
    carried = add(carried, rotation);
  }
  live.secondOrderLinear = live.free & LINEAR_AXES ? clampLength(linear, MOST_BEND * (live.size + lengthOf(live.armA))) : linear;
  live.secondOrderAngular = clampLength(scale(angular, 0.5), MOST_BEND);
}

/** The worst violation of the joint's locked axes and limits, in joint sizes. */
export function deviationOf(live: LiveJoint, hasSoftLimits: bool): f32 {
  let worst: f32 = 0;
  for (let index = 0; index < 6; index++) {
    const axis = live.axis(index);
    let beyond = abs(axis.position);
    if (live.isFree(index)) {
      if (hasSoftLimits) continue;
      const joint = jointOn(live, index);
      beyond = isSwingAxis(live, index) ? beyond - joint.swingLimit : most64(joint.low - axis.position, axis.position - joint.high);
    }
    if (beyond > 0) worst = most(worst, (beyond as f32) / (axis.norm * live.size));
  }
  return worst;
}

/** The record whose options hold on a free axis. */
// @inline
export function jointOn(live: LiveJoint, index: i32): Joint {
  return live.joint.on(index);
}

/** Whether a free axis is one of the two about which a ball joint swings. */
// @inline
export function isSwingAxis(live: LiveJoint, index: i32): bool {
  return live.joint.type == JointType.Ball && index != ABOUT_N;
}
