// Finds a joint's axes and its position along each from the poses of its bodies, by a swing-twist decomposition of their relative rotation.
// Also finds the second-order part of their relative motion over a substep.
import { angleOf } from '../../math/functions';
import { compose, cross, inverseOf, multiply, rotate, unitAxis } from '../../math/rotation';
import { least, most, most64 } from '../../math/scalar';
import { add, addScaled, clampLength, dot, lengthOf, scale, sub, vector, withW, wOf, xOf, yOf, zero, zOf } from '../../math/vector';
import { NONE } from '../../memory/tables';
import { localOf } from '../../state/anchor';
import { Joint, jointOf, JointType } from '../../state/joint';
import { linkAt } from '../../state/link';
import { NodeFlag } from '../../state/node';
import { rigidOf } from '../../state/rigid';
import { LiveLink } from '../../state/work';
import { ABOUT_N, ABOUT_S, ABOUT_T, ALONG_N, ALONG_S, ALONG_T, LiveJoint } from './records';
import { placeSequence } from './sequences';

/** Radians, or joint sizes: the cap on a second-order term. A substep cannot follow a larger one, which would feed on itself. */
export const MOST_BEND: f32 = 0.125;

/** The free axes of each JointType. */
const FREE = memory.data<u8>([0, 0b100110, 0b100000, 0b000001]);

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
  live.isSequence = joint.next != NONE;
  live.free = live.isSequence ? (changetype<Joint>(joint.follower).next == NONE ? 3 : 7) : load<u8>(FREE + joint.type);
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
  let side = vector(0, 1, 0);
  if (joint.type == JointType.Ball) {
    // The twist changes with the rotation about the axis halfway between the two frames' x axes. Near the cone limit, s is the axis of the swing.
    frame = compose(frame, withW(across, cosine + 1));
    live.gear = most(cosine, 0.05);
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

/** The twist angle of `q`, the rotation from frame A to frame B, unwrapped to lie nearest its last value. */
export function twistOf(live: LiveJoint, q: v128): f64 {
  const twist = 2 * angleOf(wOf(q), xOf(q));
  const last = live.isFree(ABOUT_N) ? live.joint.lastPosition : 0;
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
  let linear = zero();
  let angular = cross(deltaRotationB, deltaRotationA);
  let carried = zero();
  for (let index = 0; live.isFree(index); index++) {
    const amount = live.axis(index).times(slide, sub(deltaRotationB, deltaRotationA));
    const rotation = scale(live.motion(index).angular, amount);
    linear = addScaled(linear, cross(live.motion(index).linear, addScaled(add(deltaRotationA, carried), rotation, 0.5)), amount);
    angular = add(angular, cross(rotation, carried));
    carried = add(carried, rotation);
  }
  live.secondOrderLinear = live.isFree(0) ? clampLength(linear, MOST_BEND * (live.size + lengthOf(live.armA))) : linear;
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

/** The joint whose options hold on a free axis. */
export function jointOn(live: LiveJoint, index: i32): Joint {
  let joint = live.joint;
  for (; index > 0 && joint.next != NONE; index--) joint = changetype<Joint>(joint.follower);
  return joint;
}

/** Whether a free axis is one of the two about which a ball joint swings. */
// @inline
export function isSwingAxis(live: LiveJoint, index: i32): bool {
  return !live.isSequence && index != live.mainAxis;
}
