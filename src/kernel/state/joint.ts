// A joint is a link between two anchors, with a record of its own. Hinges and sliders in a row between the same
// two bodies make a sequence: the link of the first stands for all, and the links of the others are inert.
// A generic joint is followed by six more records, one with the options of each axis. A coupling has the record of a joint with no link and one axis.
import { NONE, recordAt, TableId } from '../memory/tables';
import { Link } from './link';
import { Softness } from './material';

/** The axes of a lone joint are in the order of a SpatialVector, with n along its own axis. In a sequence the free ones come first. */
export const ALONG_N = 0;
export const ABOUT_S = 1;
export const ABOUT_T = 2;
export const ALONG_S = 3;
export const ALONG_T = 4;
export const ABOUT_N = 5;
export const ALL_AXES = 63;
export const ANGULAR_AXES = 0b100110;
export const LINEAR_AXES = 0b011001;

/** It follows from which axes are free. The axes of the first four are orthonormal, which the iterative solver needs. */
export enum JointType {
  Fixed,
  Ball,
  Hinge,
  Slider,
  General,
  Coupling,
  /** It has a slider's `free`, and its position is the distance between its anchors. */
  Distance,
}

export enum MotorMode {
  Off,
  Position,
  Velocity,
  Effort,
  /** It drives all three axes of a ball joint. */
  Orientation,
}

/** The x axis of each joint frame is the joint's axis. The bridge writes the fields from `frameAX` to `next`, and from `hasLimits` on. */
@unmanaged
export class Joint {
  /** For each axis of a LiveJoint: the forces of its four constraint rows in the last substep. */
  forces0: v128;
  forces1: v128;
  forces2: v128;
  forces3: v128;
  forces4: v128;
  forces5: v128;
  /** The force on `b` in the last substep. */
  lastForce: v128;
  /**
   * The rotations of its frames in their bodies. In a sequence, the first joint holds frame B of the last, and each later joint holds its
   * frame A relative to that of the joint before.
   */
  frameAX: f32;
  frameAY: f32;
  frameAZ: f32;
  frameAW: f32;
  frameBX: f32;
  frameBY: f32;
  frameBZ: f32;
  frameBW: f32;
  /** For a later joint of a sequence: the position of its frame in that of the joint before. */
  stepX: f64;
  stepY: f64;
  stepZ: f64;
  low: f64;
  high: f64;
  swingLimit: f64;
  stiffness: f64;
  restPosition: f64;
  damping: f64;
  friction: f64;
  armature: f64;
  breakForce: f64;
  breakTorque: f64;
  target: f64;
  maxEffort: f64;
  p: f64;
  i: f64;
  d: f64;
  /** The part of its motor's effort that the integral gain has built up. */
  integral: f64;
  hasGains: i32;
  mode: i32;
  /** One bit for each free axis. That of an axis of a generic joint is a slider's, a hinge's or 0, and that of a coupling is 0 while it is held. */
  free: i32;
  /** Four bits for each axis: how many steps along `next` the record with its options is. */
  axisSteps: i32;
  next: i32;
  type: i32;
  /** A recent value of its position, from which whole revolutions are counted. */
  lastPosition: f64;
  /** Means over the last tick: the force on `b`, the torque about its anchor, and the motor's effort. */
  forceX: f64;
  forceY: f64;
  forceZ: f64;
  torqueX: f64;
  torqueY: f64;
  torqueZ: f64;
  effort: f64;
  /** What `measureJoint` found. They mean nothing until it is called again. */
  position: f64;
  velocity: f64;
  swing: f64;
  /** Seconds for which the iterative solver has failed to close it. */
  openTime: f32;
  /** Seconds for which it stays with the direct solver. */
  directTime: f32;
  /** Its speed over the last substep. It is valid if `hasSpeed` is set on the first joint of its sequence. */
  lastSpeed: f64;
  hasSpeed: bool;
  /** The direct solver took it in its last interval. */
  wasDirect: bool;
  /** In this tick: its bodies have no other joint. */
  isAlone: bool;
  /** The link that stands for it. */
  link: i32;
  /** The list of the terms that measure it, by rising id. */
  firstTerm: i32;
  /** For a coupling: the list of the terms that it sums. */
  firstSummand: i32;
  /** For a coupled joint: its place among the LiveJoints of the batch that last had it. */
  liveIndex: i32;
  /** Its user gave it limits, which may be infinite. */
  hasLimits: i32;
  isGeneric: i32;
  /** What an orientation motor aims at: frame B relative to frame A. */
  orientationX: f64;
  orientationY: f64;
  orientationZ: f64;
  orientationW: f64;
  /** With `integral` as its x: the torque that such a motor's integral gain has built up, in the frame of `a`. */
  integralY: f64;
  integralZ: f64;
  /** Two Softness records: of its limits or its locked axes, and of its friction. */
  limitSolref0: f64;
  limitSolref1: f64;
  limitSolimp0: f64;
  limitSolimp1: f64;
  limitSolimp2: f64;
  limitSolimp3: f64;
  limitSolimp4: f64;
  limitMargin: f64;
  frictionSolref0: f64;
  frictionSolref1: f64;
  frictionSolimp0: f64;
  frictionSolimp1: f64;
  frictionSolimp2: f64;
  frictionSolimp3: f64;
  frictionSolimp4: f64;
  frictionMargin: f64;
  /** Options of its softness, or 0: what stands for its `weight`, and the metres that a radian of a fixed joint's error counts as. */
  givenWeight: f64;
  torqueScale: f64;
  /** See ./seal.ts, and ../solver/joint-space/weights.ts. */
  seal: f64;
  weight: f32;
  /** How hard its limits pushed in the last substep in joint space. */
  limitEffort: f32;

  @inline
  get softness(): Softness {
    return changetype<Softness>(changetype<usize>(this) + offsetof<Joint>('limitSolref0'));
  }

  @inline
  get frictionSoftness(): Softness {
    return changetype<Softness>(changetype<usize>(this) + offsetof<Joint>('frictionSolref0'));
  }

  @inline
  get frameA(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Joint>('frameAX'));
  }

  @inline
  get frameB(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Joint>('frameBX'));
  }

  @inline
  get follower(): Joint | null {
    return this.next == NONE ? null : jointAt(this.next);
  }

  @inline
  get isSequence(): bool {
    return this.next != NONE && !this.isGeneric;
  }

  /** Whether its position is a length. */
  @inline
  get isSlider(): bool {
    return this.free == 1 << ALONG_N;
  }

  /** Whether it can store energy, or do work. */
  @inline
  get isActive(): bool {
    return this.mode != MotorMode.Off || this.stiffness + this.armature > 0;
  }

  /** Whether anything but limits resists or drives its motion. */
  @inline
  get hasEffort(): bool {
    return this.isActive || this.damping + this.friction > 0;
  }

  /** The record whose options hold on a free axis. */
  @inline
  on(index: i32): Joint {
    let joint = changetype<Joint>(this);
    for (let steps = (this.axisSteps >> (4 * index)) & 15; steps > 0; steps--) joint = jointAt(joint.next);
    return joint;
  }
}

// @inline
export function jointAt(id: i32): Joint {
  return recordAt<Joint>(TableId.Joints, id);
}

// @inline
export function jointOf(link: Link): Joint {
  return jointAt(link.joint);
}

/** Whether nothing acts along an axis. */
export function isPlain(axis: Joint): bool {
  return !axis.hasEffort && !axis.hasLimits && axis.firstTerm == NONE;
}

/** Clears the forces of a joint or a sequence, which exerts none while its bodies cannot move. */
export function unloadJoint(first: Joint): void {
  memory.fill(changetype<usize>(first), 0, offsetof<Joint>('frameAX'));
  first.hasSpeed = false;
  for (let joint: Joint | null = first; joint != null; joint = joint!.follower) joint.limitEffort = 0;
  for (let joint: Joint | null = first; joint != null; joint = joint!.follower) memory.fill(changetype<usize>(joint) + offsetof<Joint>('forceX'), 0, 56);
}
