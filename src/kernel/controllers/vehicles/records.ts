// What an interval keeps of each awake vehicle, on the scratch stack. Impulses and masses here are divided by the chassis's mass,
// so a kart and a truck have numbers of one size.
import { cross } from '../../math/rotation';
import { add, dot, mul, scale, sub, sumOf, zero } from '../../math/vector';
import { Rigid } from '../../state/rigid';
import { Vehicle, Wheel } from '../../state/vehicle';

/** A constraint row between the chassis and a wheel's ground. */
@unmanaged
export class WheelRow {
  direction: v128;
  /** For each of the two: its lever × the direction, and the angular velocity that a unit of impulse gives it. */
  angular: v128;
  response: v128;
  groundAngular: v128;
  groundResponse: v128;
  /** The change of its speed for a unit of impulse. */
  inverseMass: f32;
  impulse: f32;

  /** The levers are from each centre of mass. */
  @inline
  aim(direction: v128, owner: LiveVehicle, lever: v128): void {
    this.direction = direction;
    this.angular = cross(lever, direction);
    this.response = scale(owner.rigid.worldInverseInertia.times(this.angular), owner.mass);
    this.inverseMass = dot(direction, mul(direction, owner.freedom)) + dot(this.angular, this.response) + LEAST_INVERSE_MASS;
  }

  @inline
  addGround(ground: Rigid, mobility: v128, mass: f32, lever: v128): void {
    this.groundAngular = cross(lever, this.direction);
    this.groundResponse = scale(ground.worldInverseInertia.times(this.groundAngular), mass);
    this.inverseMass += dot(this.direction, mul(this.direction, mobility)) + dot(this.groundAngular, this.groundResponse);
  }

  /** From the relative linear motion, and the angular motion of each. It serves velocities and displacements alike. */
  @inline
  along(linear: v128, angular: v128, groundAngular: v128): f32 {
    return sumOf(sub(add(mul(this.direction, linear), mul(this.angular, angular)), mul(this.groundAngular, groundAngular)));
  }
}

/** A row along a locked axis would otherwise divide by zero. */
const LEAST_INVERSE_MASS: f32 = 1e-3;
const ROW_BYTES = (offsetof<WheelRow>() + 15) & ~15;

/** A wheel on one ground. It is followed by its three rows. */
@unmanaged
export class LiveWheel {
  /** The directions of its rolling and side rows, at the start of the interval. */
  heading: v128;
  sideways: v128;
  /** The ground's inverse mass along each axis. */
  mobility: v128;
  /** From the chassis's node to its centre at full compression, and the metres that it is cast from there. */
  top: v128;
  reach: f32;
  wheel: Wheel;
  partner: LiveWheel;
  /** For a wheel that rests between two bodies: its record for the other one. They share its spring and its tread. */
  twin: LiveWheel | null;
  /** The node of its ground, or NONE, and the slot of that. */
  ground: i32;
  groundSlot: usize;
  /** Of the angle between the ground's normal and the strut. */
  cosine: f32;
  /** Metres, at the start of the interval and now. It is below 0 while the wheel is clear of the ground. */
  startCompression: f32;
  compression: f32;
  /** Its share of the chassis's mass, and its spring and damper. */
  share: f32;
  stiffness: f32;
  damping: f32;
  grip: f32;
  /** Metres per second of its belt, along its rolling and side rows. */
  beltRolling: f32;
  beltSide: f32;
  /** Metres per second: that of its tread round its axle, and that of its centre over the ground along its heading and across it. */
  treadSpeed: f32;
  groundSpeed: f32;
  sideSpeed: f32;
  // For one substep. The spring's impulse is `springImpulse` − `springSlope` × the normal speed.
  springImpulse: f32;
  springSlope: f32;
  /** The least normal speed that the bump stop allows. */
  stopSpeed: f32;
  /** The momentum that the tread would have with neither tyre nor brake, and the most impulse of the brake. */
  freeMomentum: f32;
  brakeImpulse: f32;
  /** The tread's speed at the start. */
  rollingSpeed: f32;
  /** Sums over the substeps. */
  normalImpulses: f32;
  rolled: f32;

  @inline
  get normal(): WheelRow {
    return changetype<WheelRow>(changetype<usize>(this) + HEADER_BYTES);
  }

  @inline
  get rolling(): WheelRow {
    return changetype<WheelRow>(changetype<usize>(this) + HEADER_BYTES + ROW_BYTES);
  }

  @inline
  get side(): WheelRow {
    return changetype<WheelRow>(changetype<usize>(this) + HEADER_BYTES + 2 * ROW_BYTES);
  }

  /** With those of its twin. */
  @inline
  get wholeLoad(): f32 {
    const twin = this.twin;
    return twin == null ? this.normal.impulse : this.normal.impulse + twin.normal.impulse;
  }

  @inline
  get twinTraction(): f32 {
    const twin = this.twin;
    return twin == null ? 0 : twin.rolling.impulse;
  }

  /** As one that has found no ground. */
  @inline
  clear(): void {
    this.ground = this.groundSlot = 0;
    this.twin = null;
    this.startCompression = this.compression = -1;
    this.normalImpulses = this.rolled = this.sideSpeed = this.beltRolling = this.beltSide = 0;
    this.normal.impulse = this.rolling.impulse = this.side.impulse = 0;
    this.normal.groundResponse = this.normal.groundAngular = this.rolling.groundAngular = this.side.groundAngular = this.mobility = zero();
  }
}

const HEADER_BYTES = (offsetof<LiveWheel>() + 15) & ~15;
export const WHEEL_BYTES = HEADER_BYTES + 3 * ROW_BYTES;

/** It is followed by its wheels, and then by their twins. */
@unmanaged
export class LiveVehicle {
  /** In the world's frame. */
  forward: v128;
  up: v128;
  /** The chassis's `linearFreedom`. */
  freedom: v128;
  vehicle: Vehicle;
  rigid: Rigid;
  /** The next of its interval, and later of its batch. */
  next: LiveVehicle | null;
  slot: usize;
  wheelCount: i32;
  /** With the twins. */
  recordCount: i32;
  /** Kilograms. */
  mass: f32;
  /** What the inertia of one wheel weighs at its tread. */
  treadMass: f32;
  /** For one substep: the mean `groundSpeed` of its wheels, and the share of their grip that those in front have sideways. */
  groundSpeed: f32;
  leadingSideGrip: f32;

  @inline
  wheelAt(index: i32): LiveWheel {
    return changetype<LiveWheel>(changetype<usize>(this) + VEHICLE_BYTES + WHEEL_BYTES * index);
  }
}

export const VEHICLE_BYTES = (offsetof<LiveVehicle>() + 15) & ~15;
