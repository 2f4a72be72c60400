// A joint in one substep, as both the iterative and the direct solver see it. It has six axes, each of which measures one component of the motion of
// `b` relative to `a` at the anchor of `b`. Each axis has up to four constraint rows, all of the same form:
//   impulse = (the nearest speed from `low` to `high` − the speed) / softness, within ±`most`.
// A locked axis has one row, which is rigid. A free axis may have a spring, friction, a motor and limits.
import { add, mul, sumOf, wOf } from '../../math/vector';
import { itemAt } from '../../memory/tables';
import { ABOUT_N, ALONG_N, ANGULAR_AXES, Joint } from '../../state/joint';
import { Rigid } from '../../state/rigid';
import { LiveLink } from '../../state/work';

export enum RowKind {
  /** On a free axis: spring, damper and armature together. */
  Hold,
  Friction,
  Motor,
  Limit,
}

/** Masks over the rows of all six axes: the motor rows, and the rows that are piecewise linear (friction, motors and limits). */
export const MOTOR_ROWS = 0x444444;
export const PIECEWISE_ROWS = 0xeeeeee;

/** A force with a torque, or a linear with an angular velocity. */
@unmanaged
export class Wrench {
  linear: v128;
  angular: v128;

  @inline
  set(linear: v128, angular: v128): void {
    this.linear = linear;
    this.angular = angular;
  }

  @inline
  times(linear: v128, angular: v128): f32 {
    return sumOf(add(mul(this.linear, linear), mul(this.angular, angular)));
  }
}

/** The inherited Wrench is the axis's Jacobian: what a unit impulse along the axis exerts on `b`, and what the axis measures of a motion. */
@unmanaged
export class Axis extends Wrench {
  /** The impulses of its four rows in this substep. */
  impulses: v128;
  /** Metres or radians. A locked axis should be at 0. */
  position: f64;
  /** The axis's units per metre. A radian counts as a length of the joint's size. */
  norm: f32;
  /** Its speed in the last substep. */
  speed: f32;
  /** The four rows. Each holds softness, low, high and most. */
  hold: v128;
  friction: v128;
  motor: v128;
  limit: v128;

  @inline
  row(kind: i32): v128 {
    return v128.load(changetype<usize>(this) + 16 * kind, offsetof<Axis>('hold'));
  }

  @inline
  impulse(kind: i32): f32 {
    return load<f32>(changetype<usize>(this) + 4 * kind, offsetof<Axis>('impulses'));
  }

  @inline
  setImpulse(kind: i32, value: f32): void {
    store<f32>(changetype<usize>(this) + 4 * kind, value, offsetof<Axis>('impulses'));
  }

  @inline
  get totalImpulse(): f32 {
    return sumOf(this.impulses) + wOf(this.impulses);
  }
}

/** The inherited Wrench is the impulse on `b` in this substep. In memory, the record is followed by its six Axes and by three Wrenches for `motion`. */
@unmanaged
export class LiveJoint extends Wrench {
  /** From the nodes of its ends to the anchor of `b`. */
  armA: v128;
  armB: v128;
  /** Its anchors in the frames of their bodies. A fixed end has its node at its anchor, and 0 here. */
  localA: v128;
  localB: v128;
  /** From one node to the other, at the start of the interval. */
  between: v128;
  /** The "bend", or second-order term: the part of the relative motion in this substep that is not linear in the velocities. */
  secondOrderLinear: v128;
  secondOrderAngular: v128;
  /** For a sequence: where its joints put the anchor of `b`, from that of `a`. */
  fittedAnchor: v128;
  /** The impulse so far in this tick. */
  totalLinear: v128;
  totalAngular: v128;
  /** For an orientation motor: the rotation vector from frame B to its target. */
  orientationError: v128;
  /** For each of the six axes, if it has a motor: an upper bound on the mass or inertia that the motor moves. */
  inertias: v128;
  lastInertias: u64;
  /** The shares of its break force and break torque that a unit impulse uses up in a tick. */
  inverseBreakImpulse: f32;
  inverseBreakAngularImpulse: f32;
  /** A cap that keeps iteration finite where rounding has spoilt it. */
  mostImpulse: f32;
  /** Metres: the extent of its smaller body. */
  size: f32;
  /** How far a ball joint rotates about its n for a radian of twist. It is 1 for other joints. */
  gear: f32;
  slotA: usize;
  slotB: usize;
  rigidA: Rigid;
  rigidB: Rigid;
  joint: Joint;
  source: LiveLink;
  /** One bit for each axis. */
  free: i32;
  /** Four bits for each axis, one for each RowKind that the axis has. */
  rows: i32;
  /** Set if it is the one axis of a coupling. It then has no ends, and its `source` is that of one of the coupling's joints. */
  coupling: LiveCoupling | null;
  /** The address of its JointBlock, if the direct solver has it. */
  block: usize;
  isSequence: bool;
  /** It is a General joint, and no sequence. Its angular axes are the dual basis of its three rotations' motions. */
  hasDualAxes: bool;
  /** It is a ball joint that only holds its anchors together, so no angle is needed. */
  isPoint: bool;
  isCoupled: bool;
  isBroken: bool;

  @inline
  axis(index: i32): Axis {
    return changetype<Axis>(changetype<usize>(this) + AXES_START + offsetof<Axis>() * index);
  }

  /** For a slider, a joint of a sequence or a dual axis: the motion of a unit of its position. */
  @inline
  motion(index: i32): Wrench {
    return changetype<Wrench>(changetype<usize>(this.axis(6)) + offsetof<Wrench>() * index);
  }

  /** The motion that changes the position along one axis by a unit, and leaves the others as they are. */
  @inline
  motionAlong(index: i32): Wrench {
    if (this.isSequence) return this.motion(index);
    return this.hasDualAxes && ((ANGULAR_AXES >> index) & 1) != 0 ? this.motion(index % ABOUT_N) : changetype<Wrench>(this.axis(index));
  }

  @inline
  isFree(index: i32): bool {
    return ((this.free >> index) & 1) != 0;
  }

  @inline
  get canBreak(): bool {
    return this.inverseBreakImpulse + this.inverseBreakAngularImpulse > 0;
  }

  /** The axis that has the position of its first joint. */
  @inline
  get mainAxis(): i32 {
    return this.free & 1 ? ALONG_N : ABOUT_N;
  }
}

/** A term of a coupling, on a joint that is being solved. */
@unmanaged
export class LiveTerm {
  ratio: f64;
  joint: LiveJoint;
  axis: i32;
  /** Its place among the degrees of freedom, if its group is an articulation. */
  dof: i32;

  /** How far the coupling moves for a unit of motion along the axis. */
  @inline
  get factor(): f64 {
    return this.ratio / this.joint.gear;
  }
}

@unmanaged
export class LiveCoupling {
  /** The sum of its other terms, whose joints have no dynamic body: at the start of the interval, and its change per second. */
  givenPosition: f64;
  givenSpeed: f64;
  /** The least magnitude of the ratio of a term that is an angle. */
  leastAngularRatio: f64;
  inverseMass: f32;
  live: LiveJoint;
  terms: usize;
  count: i32;
  next: LiveCoupling | null;
  /** Its group is too dense for the direct solver, which must take it all the same. */
  mustFit: bool;

  @inline
  term(index: i32): LiveTerm {
    return itemAt<LiveTerm>(this.terms, index);
  }
}

export const AXES_START: usize = (offsetof<LiveJoint>() + 63) & ~63;
export const LIVE_JOINT_BYTES: usize = AXES_START + offsetof<Axis>() * 6 + 128;
