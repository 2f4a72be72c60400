// The record of a rigid body: its rotation, its inertia and its colliders.
import { highHalves } from '../math/lanes';
import { Matrix } from '../math/rotation';
import { narrowedPairs } from '../math/vector';
import { recordAt, TableId } from '../memory/tables';
import { Node, NodeFlag, traitsAt } from './node';
import { placeAt } from './place';
import { settings } from './settings';

/** The node of the static body, with no shape, that stands for the world itself. It is the first that is made. */
export const WORLD = 1;

/** What a body has beyond its node, which is at its centre of mass. The bridge writes the fields from `x` to `locks`. */
@unmanaged
export class Rigid {
  /** xyz: its rotation from interval `sinceInterval` to interval `interval`, as axis × angle. w: the furthest that this moved any of its points. */
  lastDeltaRotation: v128;
  /** xyz: the displacement of its node in that time. w: the furthest that its rotation moved its surface. */
  lastDeltaPosition: v128;
  /** Metres that its angular velocity may move a point of its surface in this tick. */
  sweep: f32;
  /** Metres: the furthest that a point of its surface moves in a rotation of one radian. */
  reach: f32;
  /** Metres: the radius of its bounding sphere about its centre of mass. */
  boundingRadius: f32;
  firstCollider: i32;
  /** The last two intervals at whose start it was awake. Both are 0 while it is still. */
  interval: u32;
  sinceInterval: u32;
  /** The tick in which `earlierForce` and `earlierTorque` were written. */
  loadTick: u32;
  /** Its record in the Poses table, or NONE. */
  pose: i32;
  // Three matrices, which only the kernel writes.
  inertiaU: v128;
  inertiaV: v128;
  inertiaW: v128;
  inverseInertiaU: v128;
  inverseInertiaV: v128;
  inverseInertiaW: v128;
  worldInverseInertiaU: v128;
  worldInverseInertiaV: v128;
  worldInverseInertiaW: v128;
  /** Its angular velocity, smoothed over a few ticks. Only the direct solver keeps it. */
  smoothedAngularVelocity: v128;
  /** At the start of the tick, and of `interval`. */
  previousRotation: v128;
  intervalRotation: v128;
  /** The part of its mean contact load over the tick that its pairs no longer hold. */
  earlierForce: v128;
  earlierTorque: v128;
  /** Only limbs (./limb.ts) use these: its rotation a tick before `previousRotation`, and how far its node moved in that tick. w: the bits of the tick that wrote them. */
  olderRotation: v128;
  olderShift: v128;
  /** Its rotation. */
  x: f64;
  y: f64;
  z: f64;
  w: f64;
  /** Radians a second, about the world's axes. */
  angularVelocityX: f64;
  angularVelocityY: f64;
  angularVelocityZ: f64;
  /** Its origin, from its node, in its own frame. */
  originX: f64;
  originY: f64;
  originZ: f64;
  damping: f64;
  angularDamping: f64;
  /** One bit for each locked axis of the world: three for translation, and then three for rotation. */
  locks: i32;
  /** Its inertia is the same about every axis, or an axis is locked. Its angular velocity then stays constant as it rotates. */
  hasNoGyroscopicTorque: bool;

  /** In its own frame. */
  @inline
  get inertia(): Matrix {
    return changetype<Matrix>(changetype<usize>(this) + offsetof<Rigid>('inertiaU'));
  }

  @inline
  get inverseInertia(): Matrix {
    return changetype<Matrix>(changetype<usize>(this) + offsetof<Rigid>('inverseInertiaU'));
  }

  /** The change of angular velocity per angular impulse, in the world's frame and with its locks. Zero unless it is dynamic. */
  @inline
  get worldInverseInertia(): Matrix {
    return changetype<Matrix>(changetype<usize>(this) + offsetof<Rigid>('worldInverseInertiaU'));
  }

  @inline
  get rotation(): v128 {
    return narrowedPairs(v128.load(changetype<usize>(this), offsetof<Rigid>('x')), v128.load(changetype<usize>(this), offsetof<Rigid>('z')));
  }

  /** Whether `lastDeltaPosition` and `lastDeltaRotation` are all of its motion since an interval began. */
  @inline
  hasDeltasSince(interval: u32): bool {
    return this.interval == 0 || (this.interval == settings().interval && this.sinceInterval == interval);
  }

  addEarlierLoad(force: v128, torque: v128): void {
    if (this.loadTick != settings().tick) this.earlierForce = this.earlierTorque = f32x4(0, 0, 0, 0);
    this.loadTick = settings().tick;
    this.earlierForce = f32x4.add(this.earlierForce, force);
    this.earlierTorque = f32x4.add(this.earlierTorque, torque);
  }

  @inline
  setRotation(q: v128): void {
    v128.store(changetype<usize>(this), f64x2.promote_low_f32x4(q), offsetof<Rigid>('x'));
    v128.store(changetype<usize>(this), f64x2.promote_low_f32x4(highHalves(q, q)), offsetof<Rigid>('z'));
  }

  @inline
  rememberRotation(): void {
    this.previousRotation = this.rotation;
  }

  @inline
  get angularVelocity(): v128 {
    return placeAt(changetype<usize>(this) + offsetof<Rigid>('angularVelocityX')).narrowed;
  }

  @inline
  setAngularVelocity(value: v128): void {
    placeAt(changetype<usize>(this) + offsetof<Rigid>('angularVelocityX')).widen(value);
  }

  /** For each axis: 1 if it may move along it, and 0 if that is locked. */
  @inline
  get linearFreedom(): v128 {
    return freeAxesOf(this.locks);
  }

  @inline
  get angularFreedom(): v128 {
    return freeAxesOf(this.locks >> 3);
  }
}

// @inline
function freeAxesOf(locks: i32): v128 {
  return v128.and(i32x4.eq(v128.and(i32x4.splat(locks), i32x4(1, 2, 4, 0)), i32x4.splat(0)), f32x4(1, 1, 1, 0));
}

/** The Rigid of a node. For a particle it is record 0, which is all zero. */
// @inline
export function rigidOf(node: i32): Rigid {
  return recordAt<Rigid>(TableId.Rigids, traitsAt(node).rigid);
}

/** The same from a Node record, which saves loading its Traits. */
// @inline
export function rigidOfNode(node: Node): Rigid {
  return recordAt<Rigid>(TableId.Rigids, node.rigid & ((node.flags & NodeFlag.Particle) - 1));
}
