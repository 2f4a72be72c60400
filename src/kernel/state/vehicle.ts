// The records of a vehicle and of its wheels. A wheel is no body: it is cast from the chassis, and has only a compression and a spin.
import { NONE, recordAt, table, TableId } from '../memory/tables';
import { colliderAt } from './collider';
import { Place, placeAt } from './place';

/** The bridge writes all but `chassis` and `firstWheel`. */
@unmanaged
export class Vehicle {
  // In the chassis's frame, with length 1 and at a right angle.
  forwardX: f64;
  forwardY: f64;
  forwardZ: f64;
  upX: f64;
  upY: f64;
  upZ: f64;
  throttle: f64;
  steer: f64;
  brake: f64;
  handbrake: f64;
  torque: f64;
  power: f64;
  topSpeed: f64;
  brakeTorque: f64;
  maxSteer: f64;
  antiRoll: f64;
  /** Metres from the line on which it turns to the furthest steered wheel, and from its middle to its outermost wheel. */
  wheelbase: f64;
  halfTrack: f64;
  tractionControl: i32;
  stabilityControl: i32;
  rollControl: i32;
  wheelCount: i32;
  chassis: i32;
  firstWheel: i32;

  @inline
  get forward(): v128 {
    return placeAt(changetype<usize>(this) + offsetof<Vehicle>('forwardX')).narrowed;
  }

  @inline
  get up(): v128 {
    return placeAt(changetype<usize>(this) + offsetof<Vehicle>('upX')).narrowed;
  }
}

/** It begins with its centre at full droop, in the chassis's frame. The bridge writes the fields down to `isLeading`, and `spin`. */
@unmanaged
export class Wheel extends Place {
  /** Its share of the chassis's weight is `share`, plus the dot product of this and the centre of mass. */
  shareX: f64;
  shareY: f64;
  shareZ: f64;
  share: f64;
  radius: f32;
  width: f32;
  travel: f32;
  frequency: f32;
  dampingRatio: f32;
  friction: f32;
  rollingResistance: f32;
  /** Its shares of the engine and of the handbrake. */
  driveShare: f32;
  handbrakeShare: f32;
  /** Metres ahead of the line on which the vehicle turns, and to the left of its middle. */
  ahead: f32;
  aside: f32;
  /** The place among its vehicle's wheels of the one at the other end of its anti-roll bar, or its own. */
  partner: i32;
  isSteered: i32;
  /** It is in the front half. */
  isLeading: i32;
  /** Of the angle by which it is steered. */
  cosine: f32;
  sine: f32;
  next: i32;
  /** The collider that it stands on or is about to, or NONE. */
  ground: i32;
  /** That of another body, if it rests between two. */
  otherGround: i32;
  normalX: f64;
  normalY: f64;
  normalZ: f64;
  /** Radians a second. */
  spin: f64;
  /** Radians that it has rolled, and metres above full droop. Both are kept from one tick ago too. */
  angle: f32;
  previousAngle: f32;
  compression: f32;
  previousCompression: f32;
  /** Newtons, as a mean over the last tick. */
  load: f32;
  slip: f32;
  /** For warm starting: the last normal, rolling and side forces from each ground, over the chassis's mass. */
  accelerations: v128;
  otherAccelerations: v128;

  @inline
  get shareGradient(): v128 {
    return placeAt(changetype<usize>(this) + offsetof<Wheel>('shareX')).narrowed;
  }

  @inline
  get normal(): Place {
    return placeAt(changetype<usize>(this) + offsetof<Wheel>('normalX'));
  }

  /** The node of its first or its second ground, or NONE. */
  @inline
  groundBody(index: i32): i32 {
    const collider = index == 0 ? this.ground : this.otherGround;
    return collider == NONE ? NONE : colliderAt(collider).body;
  }
}

// @inline
export function vehicleAt(id: i32): Vehicle {
  return recordAt<Vehicle>(TableId.Vehicles, id);
}

// @inline
export function wheelAt(id: i32): Wheel {
  return recordAt<Wheel>(TableId.Wheels, id);
}

/** The highest id of a vehicle, or 0 if there is none. A gap has no chassis and no wheels. */
// @inline
export function lastVehicle(): i32 {
  return table(TableId.Vehicles).count;
}
