// Writes the constraint row of a motor: a constant effort, a target speed or position, or a PID controller with effort = p·e + i·∫e + d·ė.
// The row is implicit, so no gain is too high for the substep.
import { cross, inverseOf, rotate } from '../../math/rotation';
import { least, most } from '../../math/scalar';
import { add, dot } from '../../math/vector';
import { threadLocal } from '../../memory/parallel';
import { NONE, TableId } from '../../memory/tables';
import { farNode, firstKey, nextKey } from '../../state/edge';
import { Joint, JointType, MotorMode } from '../../state/joint';
import { linkAt, LinkFlag } from '../../state/link';
import { Node, nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { rigidOf } from '../../state/rigid';
import { Batch } from '../batch/batch';
import { jointOn } from './geometry';
import { Axis, LiveJoint, RowKind, Wrench } from './records';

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
/** The most bodies that are counted in the inertia on each side of a motor. */
const MOST_BODIES = 32;

const BODIES_LEFT = memory.data(4, 4);
const IS_HELD = memory.data(1);

/** `low` and `high` are the speeds that the limits allow. */
export function driveMotor(batch: Batch, live: LiveJoint, index: i32, low: f32, high: f32): void {
  const joint = jointOn(live, index);
  const axis = live.axis(index);
  const h = batch.h as f64;
  const error = min(max(joint.target, joint.low), joint.high) - axis.position;
  const isServo = joint.mode == MotorMode.Position;
  const hasWork = isServo ? abs(error) > ARRIVED && (!joint.hasGains || joint.i > 0) : joint.target != 0;
  if (hasWork && joint.maxEffort > 0) keepAwake(live);
  if (joint.mode == MotorMode.Effort) {
    const impulse = (min(abs(joint.target), joint.maxEffort) * h) as f32;
    const speed = copysign<f32>(OUT_OF_REACH, joint.target as f32);
    axis.motor = f32x4(OUT_OF_REACH / (impulse + 1e-24), speed, speed, impulse > 0 ? Infinity : 0);
    return;
  }
  const needsInertia = isServo && (joint.hasGains ? joint.i > 0 : joint.maxEffort < Infinity);
  if (needsInertia && batch.substep == 1) store<f32>(inertiaSlot(live, index), inertiaAt(live, index));
  const inertia = inertiaOf(live, index);
  if (joint.hasGains) {
    followGains(joint, axis, inertia, h);
    return;
  }
  let speed = joint.target;
  if (isServo) {
    // Aim to arrive at the end of the tick, but no faster than the motor can brake from in time.
    const braking = ((BRAKING * joint.maxEffort) / inertia) * h;
    speed = abs(error) / (h * (batch.substeps - batch.substep + 1));
    if (needsInertia) speed = min(speed, (2 * abs(error)) / h / (sqrt(1 + (2 * abs(error)) / (h * braking + 1e-30)) + 1));
    speed = copysign(joint.type == JointType.Slider ? speed : min(speed, FASTEST_ROTATION / h), error);
  }
  const allowed = least(most((speed as f32) * live.gear, low), high);
  axis.motor = f32x4(0, allowed, allowed, (joint.maxEffort * h) as f32);
}

function keepAwake(live: LiveJoint): void {
  const link = linkAt(live.source.link);
  traitsAt(link.a).sleepTime = traitsAt(link.b).sleepTime = 0;
}

// @inline
function inertiaSlot(live: LiveJoint, index: i32): usize {
  return changetype<usize>(live) + offsetof<LiveJoint>('inertias') + 4 * (index & 3);
}

function inertiaOf(live: LiveJoint, index: i32): f64 {
  return load<f32>(inertiaSlot(live, index)) + jointOn(live, index).armature + 1e-30;
}

/** Effort = p·e + i·∫e + d·ė, with the error e at the end of the substep. That equals the effort at zero speed, less `resistance` × the speed. */
function followGains(joint: Joint, axis: Axis, inertia: f64, h: f64): void {
  const gain = joint.p + joint.i * h;
  let resistance = gain + joint.d / h;
  let effort = joint.integral + gain * joint.target + (joint.d / h) * axis.speed;
  if (joint.mode == MotorMode.Position) {
    const stiffness = steadyStiffnessOf(joint, inertia);
    resistance = (stiffness + joint.i * h) * h + max(joint.d, (ROUTH_MARGIN * joint.i * inertia) / (stiffness + 1e-300) - joint.damping);
    effort = joint.integral + gain * (joint.target - axis.position);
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
  const impulse = axis.impulse(RowKind.Motor);
  joint.effort += impulse;
  if (joint.i == 0) return;
  const speed = (live.source.isDirect ? joint.lastSpeed : axis.speed) as f64;
  let growth = joint.i * h * (joint.target - speed);
  if (joint.mode == MotorMode.Position) {
    growth = joint.i * h * (joint.target - axis.position - speed * h) - (steadyStiffnessOf(joint, inertiaOf(live, index)) - joint.p) * h * speed;
  }
  const isSaturated = impulse * copysign(1, growth) >= 0.999 * joint.maxEffort * h || axis.impulse(RowKind.Limit) * growth < 0;
  if (!isSaturated) joint.integral = min(max(joint.integral + growth, -joint.maxEffort), joint.maxEffort);
}

/** Accurate to 6%. Dividing the bits by 3 divides the exponent and its bias of 1023, so 682 is added back. */
function cubeRootOf(value: f64): f64 {
  return reinterpret<f64>(reinterpret<u64>(value) / 3 + ((682 as u64) << 52));
}

/**
 * The reduced inertia of the bodies on the two sides of a motor, as if the other joints were locked. A side that is joined to something fixed does not move.
 */
function inertiaAt(live: LiveJoint, index: i32): f32 {
  const id = live.source.link;
  const link = linkAt(id);
  const motion: Wrench = live.isSequence ? live.motion(index) : live.axis(index);
  let inverseInertia: f32 = 0;
  let heaviest: f32 = 0;
  for (let side = 0; side < 2; side++) {
    store<i32>(threadLocal(BODIES_LEFT), MOST_BODIES);
    store<bool>(threadLocal(IS_HELD), false);
    const inertia = inertiaBeyond(side ? link.b : link.a, id, nodeAt(link.pointB), motion);
    heaviest = most(heaviest, inertia);
    if (!load<bool>(threadLocal(IS_HELD))) inverseInertia += 1 / inertia;
  }
  return inverseInertia > 0 ? 1 / inverseInertia : heaviest;
}

/** Twice the kinetic energy of a body and of those jointed beyond it, in a rigid motion that is given at `pivot`. */
function inertiaBeyond(body: i32, from: i32, pivot: Node, motion: Wrench): f32 {
  const node = nodeAt(body);
  if (node.has(NodeFlag.Fixed)) {
    store<bool>(threadLocal(IS_HELD), true);
    return 0;
  }
  const rigid = rigidOf(body);
  const local = rotate(inverseOf(rigid.rotation), motion.angular);
  const velocity = add(motion.linear, cross(motion.angular, pivot.to(node)));
  let inertia = dot(local, rigid.inertia.times(local)) + dot(velocity, velocity) / node.inverseMass;
  for (let key = firstKey(TableId.Links, body); key != NONE && load<i32>(threadLocal(BODIES_LEFT)) > 0; key = nextKey(TableId.Links, key)) {
    if (key >> 1 == from || (linkAt(key >> 1).flags & (LinkFlag.Joint | LinkFlag.Inert)) != LinkFlag.Joint) continue;
    store<i32>(threadLocal(BODIES_LEFT), load<i32>(threadLocal(BODIES_LEFT)) - 1);
    inertia += inertiaBeyond(farNode(TableId.Links, key), key >> 1, pivot, motion);
  }
  return inertia;
}
