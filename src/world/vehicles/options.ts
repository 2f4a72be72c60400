import { anything, between, type Check, flag, listOf, outOfRange, text } from '../../input/checks';
import { limits } from '../../input/limits';
import { readOptions, required } from '../../input/options';
import { friction, MOST_FORCE, share, size } from '../../input/quantities';
import { direction } from '../../math/quat';
import { Vec3, type Vec3Like } from '../../math/vec3';
import { anyVector, point } from '../../math/vectors';
import type { HandleOptions } from '../material';

/** One wheel of a vehicle. */
export interface WheelOptions {
  /** Its centre at full droop, in metres, in the chassis's frame. */
  position: Vec3Like;
  /** Metres. */
  radius: number;
  /** Metres. Default: 0.6 × its radius. */
  width?: number;
  /** Whether `steer` turns it. Default: false, but if no wheel says, those in the front half. */
  steered?: boolean;
  /** Whether the engine turns it. Default: false, but if no wheel says, all of them. */
  driven?: boolean;
  /** Whether the handbrake acts on it. Default: false, but if no wheel says, those in the rear half. */
  handbrake?: boolean;
  /** Metres from full droop up to its bump stop. Default: 0.3. */
  travel?: number;
  /** Hertz, at which its share of the chassis bounces on its spring. At rest it sags by g / (2π × frequency)². Default: 1.5. */
  frequency?: number;
  /** Of that bounce. 1 is critical. Default: 0.5. */
  dampingRatio?: number;
  /** Its grip on ground of the default friction, 0.5. Other ground scales it in proportion. Default: 1. */
  friction?: number;
  /** The share of its load that slows it when the throttle is off. Default: 0.01. */
  rollingResistance?: number;
  /** Radians a second. Rolling forward is positive. Default: that which suits the chassis's velocity. */
  spin?: number;
}

/** The options of {@link World.addVehicle}. */
export interface VehicleOptions extends HandleOptions {
  /** From 1 to 256 of them. */
  wheels: readonly WheelOptions[];
  /** In the chassis's frame. Default: +z. */
  forward?: Vec3Like;
  /** In the chassis's frame: the direction in which its wheels travel. Default: +y. */
  up?: Vec3Like;
  /** Newton-metres at the driven wheels, in all. Default: what gives the chassis 4 m/s². */
  torque?: number;
  /** Watts at the driven wheels, in all. Default: what keeps up the whole torque as far as 20 m/s. */
  power?: number;
  /** Metres per second, beyond which the engine does not drive the wheels. Default: `Infinity`. */
  topSpeed?: number;
  /** Newton-metres, in all, of the brake and of the handbrake each. Default: enough to lock the wheels on ground whose friction is 1. */
  brakeTorque?: number;
  /** Radians at full lock, of a wheel in the middle of the steered axle. Default: 0.6. */
  maxSteer?: number;
  /** The stiffness in roll that each axle's anti-roll bar adds, as a share of what its springs have. Default: 1. */
  antiRoll?: number;
  /** Whether the engine holds back a wheel that has lost its grip. Default: true. */
  tractionControl?: boolean;
  /** Whether the front tyres give way when the rear ones slide, which ends a spin. The handbrake overrides it. Default: true. */
  stabilityControl?: boolean;
  /** Whether the tyres' side forces act so high on the chassis that it slides before it tips over. Default: true. */
  rollControl?: boolean;
  /** From −1, full reverse, to 1. Default: 0. */
  throttle?: number;
  /** From −1 to 1. Left is positive. Default: 0. */
  steer?: number;
  /** From 0 to 1. Default: 0. */
  brake?: number;
  /** From 0 to 1. Default: 0. */
  handbrake?: number;
}

export type WheelState = Readonly<Required<Omit<WheelOptions, 'position' | 'spin'>> & { position: Vec3 }>;

/** What its wheels are laid out from. It is frozen, and replaced as a whole. */
export interface Build {
  readonly forward: Vec3;
  readonly up: Vec3;
  readonly wheels: readonly WheelState[];
}

const MOST_WHEELS = 256;
/** The sine of the least angle between forward and up. */
const LEAST_SINE = 0.01;

/** One that has length 1 keeps its bits, so that reading and writing back changes nothing. */
const axis: Check<Vec3> = (value, call, field) => {
  const vector = anyVector(value, call, field);
  return Math.abs(vector.lengthSquared() - 1) < 1e-14 ? vector : direction(vector, call, field);
};

export const WHEEL_OPTIONS = {
  position: point,
  radius: size,
  width: size,
  steered: flag,
  driven: flag,
  handbrake: flag,
  travel: between(0, limits.coordinate),
  frequency: between(0.01, 100),
  dampingRatio: between(0, 100),
  friction,
  rollingResistance: share,
  spin: between(-limits.spin, limits.spin),
};

export const WHEEL_DEFAULTS = { travel: 0.3, frequency: 1.5, dampingRatio: 0.5, friction: 1, rollingResistance: 0.01 };

const signedShare = between(-1, 1);

/** The options that are one number in the kernel's record. */
export const NUMBER_OPTIONS = {
  torque: between(0, MOST_FORCE),
  power: between(0, Infinity),
  topSpeed: between(0, Infinity),
  brakeTorque: between(0, MOST_FORCE),
  maxSteer: between(0, Math.PI / 2),
  antiRoll: between(0, 100),
  throttle: signedShare,
  steer: signedShare,
  brake: share,
  handbrake: share,
};

export const VEHICLE_DEFAULTS = {
  topSpeed: Infinity,
  maxSteer: 0.6,
  antiRoll: 1,
  tractionControl: true,
  stabilityControl: true,
  rollControl: true,
  throttle: 0,
  steer: 0,
  brake: 0,
  handbrake: 0,
};

const wheel = (value: unknown, call: string, field: string) => {
  const given = readOptions(WHEEL_OPTIONS, value ?? null, call, field);
  return { ...given, position: required(given.position, call, `${field}.position`), radius: required(given.radius, call, `${field}.radius`) };
};

export type GivenWheel = ReturnType<typeof wheel>;

const wheels: Check<GivenWheel[]> = (value, call, field) => {
  const list = listOf(wheel, MOST_WHEELS)(value, call, field);
  if (list.length === 0) throw outOfRange(call, field, 'a list of at least one wheel', value);
  return list;
};

export const VEHICLE_OPTIONS = {
  wheels,
  forward: axis,
  up: axis,
  ...NUMBER_OPTIONS,
  tractionControl: flag,
  stabilityControl: flag,
  rollControl: flag,
  name: text,
  userData: anything,
};

export function assertApart(forward: Vec3, up: Vec3, call: string): void {
  if (up.cross(forward).length() >= LEAST_SINE) return;
  throw new RangeError(`${call}: forward must not lie along up, got (${forward.toArray().join(', ')}) and (${up.toArray().join(', ')}).`);
}

export const FORWARD = /* @__PURE__ */ new Vec3(0, 0, 1);
export const UP = /* @__PURE__ */ new Vec3(0, 1, 0);
