import type { Vec3 } from '../../math/vec3';
import type { Body } from '../bodies/body';
import type { PlacedShape } from '../bodies/shapes';
import type { Constraint } from '../constraints/constraint';
import type { Joint } from '../joints/joint';
import type { Particle } from '../particles/particle';
import type { Surface } from '../surfaces/surface';

/** A constraint has given way. */
export interface ConstraintBreakEvent {
  /** It is already removed. A listener reads it as it was when it broke. */
  readonly constraint: Constraint;
  /** There is none. */
  readonly joint?: undefined;
  /** What its first end held. `null` is the world. */
  readonly a: Particle | Body | null;
  /** What its second end held. */
  readonly b: Particle | Body;
  /** Midway between its ends, in metres. */
  readonly point: Vec3;
  /** The force that broke it, in newtons. */
  readonly force: number;
}

/** A joint has given way. If it was in a sequence, so have the others. */
export interface JointBreakEvent {
  /** It is already removed. A listener reads it as it was when it broke. */
  readonly joint: Joint;
  /** There is none. */
  readonly constraint?: undefined;
  /** Its first body. `null` is the world. */
  readonly a: Body | null;
  /** Its second body. */
  readonly b: Body;
  /** Its anchor on `b`, in metres. */
  readonly point: Vec3;
  /** The force on it, in newtons, as a mean from the start of that tick until it broke. */
  readonly force: number;
  /** The same for torque, in newton-metres. */
  readonly torque: number;
}

/** What gave way: it has either a `constraint` or a `joint`. */
export type BreakEvent = ConstraintBreakEvent | JointBreakEvent;

/** Cloth has torn. Its `indices`, its `uvs` and the number of its vertices have changed. */
export interface TearEvent {
  /** What a builder returned or, for a surface of your own, the surface. */
  readonly cloth: Pick<Surface, 'indices' | 'uvs' | 'particles' | 'readVertices' | 'readNormals' | 'name' | 'userData'>;
  /** The surface that tore. */
  readonly surface: Surface;
}

/** Two things that touch, or have ceased to. */
export interface ContactEvent {
  /** One of them. */
  readonly a: Particle | Body;
  /** The other. `null` is the ground. */
  readonly b: Particle | Body | null;
}

/** Two things have begun to touch. */
export interface ContactBeginEvent extends ContactEvent {
  /** If `a` is a body: the entry of its `shapes` that touched first. */
  readonly shapeA: PlacedShape | undefined;
  /** The same for `b`. */
  readonly shapeB: PlacedShape | undefined;
  /** Where they met, in metres. */
  readonly point: Vec3;
  /** From `b` toward `a`, with length 1. */
  readonly normal: Vec3;
  /** How hard they met: the push along the normal over that tick, in newton-seconds. */
  readonly impulse: number;
  /** How fast they met: the speed of approach along the normal, in metres per second. */
  readonly speed: number;
}

/** Two things have struck each other. The shapes, point, normal and speed are those of their fastest blow in the tick, and the impulse is that of all. */
export type ImpactEvent = ContactBeginEvent;

/** Something has entered or left a sensor. */
export interface SensorEvent {
  /** The body that is a sensor, or has one among its shapes. Each such shape has its own events. */
  readonly sensor: Body;
  /** The entry of its `shapes` that was entered. */
  readonly sensorShape: PlacedShape;
  /** What overlaps it, or did. */
  readonly other: Particle | Body;
  /** If that is a body: the entry of its `shapes` that entered first. */
  readonly otherShape: PlacedShape | undefined;
}

/** Something has fallen asleep or woken. */
export interface SleepEvent {
  /** A free particle or a dynamic body. */
  readonly object: Particle | Body;
}

/** The events of a world, and what each passes to its listeners. */
export interface WorldEvents {
  /** A tick of this many seconds is about to run. */
  beforeTick: number;
  /** A tick of this many seconds has run. */
  afterTick: number;
  /** A constraint or joint passed its `breakForce`, or a joint its `breakTorque`. It fires once, before `afterTick`. */
  break: BreakEvent;
  /** Cloth passed its `tearForce`. It fires once for each cloth in a tick, before `afterTick`. */
  tear: TearEvent;
  /** Two things have begun to touch: a pair with a body in it, or with a particle whose `contactEvents` is true. */
  contactBegin: ContactBeginEvent;
  /** They have parted, or one was removed. Falling asleep ends no contact. */
  contactEnd: ContactEvent;
  /** A blow between such a pair was faster than the world's `impactSpeed`, whether or not they already touched. It fires once for a pair in a tick. */
  impact: ImpactEvent;
  /** Something has begun to overlap a sensor, or has passed through it. */
  sensorEnter: SensorEvent;
  /** It has left, or one of the two was removed. */
  sensorExit: SensorEvent;
  /** Something has fallen asleep. */
  sleep: SleepEvent;
  /** Something that slept has woken. */
  wake: SleepEvent;
}
