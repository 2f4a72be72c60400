import { anything, between, type Check, flag, isList, listOf, oneOf, outOfRange, text, wrongType } from '../../input/checks';
import { limits } from '../../input/limits';
import { type Checked, readOptions } from '../../input/options';
import { breakForce, coordinate, MOST_FORCE } from '../../input/quantities';
import { direction, NO_ROTATION, type Quat, type QuatLike, rotation } from '../../math/quat';
import { type Vec3, type Vec3Like, ZERO } from '../../math/vec3';
import { point } from '../../math/vectors';
import type { HandleOptions } from '../material';
import { jointSoftness, type JointSoftnessOptions, softness, type SoftnessOptions } from '../softness';

/**
 * What a joint leaves free: nothing, all turning, turning about its axis, sliding along it, or the `axes` that you choose.
 * A `'distance'` joint leaves all free. Its position is the metres between its two frames, and its options act on that, as on a slider's.
 */
export type JointType = 'fixed' | 'ball' | 'hinge' | 'slider' | 'generic' | 'distance';

/**
 * The six ways in which frame B can move relative to frame A. The first three are along the axes of frame A. `aboutX` is the twist about the x of frame B,
 * and `aboutY` and `aboutZ` are the parts of the rotation vector by which that x swings away from the x of frame A.
 */
export type AxisName = 'x' | 'y' | 'z' | 'aboutX' | 'aboutY' | 'aboutZ';

/** What a motor's target is: a position, a velocity, or a force or torque. */
export type MotorMode = 'position' | 'velocity' | 'effort';

/** Where a joint holds a body, in that body's frame or the world's. Its x is the joint's axis. */
export interface JointFrameOptions {
  /** Metres. Default: (0, 0, 0). */
  position?: Vec3Like;
  /** Default: no rotation. */
  quaternion?: QuatLike;
}

/** A frame as a joint holds it. It is frozen. */
export interface JointFrame {
  /** Metres. */
  readonly position: Vec3;
  /** It takes x to the joint's axis. */
  readonly quaternion: Quat;
}

/** With e the target less the present value, the effort is p·e + i·∫e + d·ė. A change of target gives no kick through `d`. */
export interface PidGains {
  /** Effort for each unit of error. Default: 0. */
  p?: number;
  /** The same for its integral over seconds. Default: 0. */
  i?: number;
  /** The same for its rate per second. Default: 0. */
  d?: number;
}

/** Each is also a property of the {@link Motor}. Positions are in radians, or in metres for a slider, and efforts in newton-metres, or newtons. */
export interface MotorOptions {
  /** What the target is. Default: `'position'`. */
  mode?: MotorMode;
  /** A position, that per second, or an effort. Default: 0. */
  target?: number;
  /** The most that it exerts. Default: `Infinity`. */
  maxEffort?: number;
  /** For a position or a velocity. Default: none, and then it follows its target as tightly as `maxEffort` allows. */
  pid?: PidGains;
  /** For a ball joint in the mode `'position'`, in the place of `target`: the rotation of frame B relative to frame A. Default: none. */
  orientation?: QuatLike;
}

/** What acts on one position: that of a joint, of an axis of a generic joint, or of a coupling. An effort is a torque for an angle, and a force for a length. */
export interface AxisOptions {
  /** The least and the greatest position, as `[low, high]`. Either may be infinite. Default: none. */
  limits?: readonly number[];
  /** Of a spring: effort for each unit of position. A ball joint's also draws its swing back to 0. Default: 0. */
  stiffness?: number;
  /** The position at which that spring is relaxed. Default: 0. */
  restPosition?: number;
  /** Effort for each unit of velocity. A ball joint has this, friction and armature about each of its three axes. Default: 0. */
  damping?: number;
  /** The effort that it takes to move it. Default: 0. */
  friction?: number;
  /** Inertia of its own, as of a geared motor: kg·m² for an angle, or kilograms for a length. Default: 0. */
  armature?: number;
  /**
   * In a world with `jointSpace`: how its limits give way. A fixed joint that has this, or a ball joint with no other options, is itself soft.
   * Default: none, and then its limits have the defaults of {@link SoftnessOptions}.
   */
  softness?: JointSoftnessOptions;
  /** The same for its friction, which lets it creep. Default: none. */
  frictionSoftness?: SoftnessOptions;
  /** What drives it. Default: none. */
  motor?: MotorOptions;
}

/** What an axis of a generic joint is to be. One with options is free. */
export type AxisSetting = 'locked' | 'free' | AxisOptions;

/** The axes of a generic joint. One that is left out is `'locked'`. */
export type AxesOptions = Partial<Record<AxisName, AxisSetting>>;

/**
 * The options of {@link World.addJoint}. Each is also a property of the {@link Joint}. Its position is in radians, or in
 * metres for a slider, and an effort is in newton-metres, or newtons. A ball joint's position is its twist.
 */
export interface JointOptions extends AxisOptions, HandleOptions {
  /** What it leaves free. */
  type: JointType;
  /** For a generic joint: which axes are free, and what acts on each. Default: all are locked. */
  axes?: AxesOptions;
  /** Its place in the world now, in metres. With `axis`, it gives both frames, so its position starts at 0. Default: the origin of `b`. */
  anchor?: Vec3Like;
  /** Its direction in the world now, of any length but 0. Default: (1, 0, 0). */
  axis?: Vec3Like;
  /** In the place of `anchor` and `axis`: where it holds `a`. Default: where `frameB` now is. */
  frameA?: JointFrameOptions;
  /** Where it holds `b`. Default: where `frameA` now is. */
  frameB?: JointFrameOptions;
  /** For a ball joint: the most that the axis of `b` may lean from that of `a`, in radians. Default: none. */
  swingLimit?: number;
  /** Newtons, as a mean over a tick. Past it the joint is removed and `'break'` fires. Default: `Infinity`. */
  breakForce?: number;
  /** The same for its torque, in newton-metres. Default: `Infinity`. */
  breakTorque?: number;
  /** Whether its two bodies collide with each other. Default: false. */
  collide?: boolean;
}

export type Range = readonly [low: number, high: number];

const gain = between(0, 1e15);
const bound: Check<number> = (value, call, field) => (value === Infinity || value === -Infinity ? value : coordinate(value, call, field));

const range: Check<Range> = (value, call, field) => {
  if (!isList(value) || value.length !== 2) throw wrongType(call, field, 'two numbers, as [low, high]', value);
  const [low, high] = listOf(bound, 2)(value, call, field);
  if (!(low <= high && low < Infinity && high > -Infinity))
    throw new RangeError(`${call}: ${field} must be [low, high], with a position from low to high, got [${low}, ${high}].`);
  return Object.freeze([low, high]);
};

const frame: Check<JointFrame> = (value, call, field) =>
  Object.freeze({ position: ZERO, quaternion: NO_ROTATION, ...readOptions({ position: point, quaternion: rotation }, value, call, field) });

export const MOTOR_MODES = ['position', 'velocity', 'effort'] as const;

export const MOTOR_OPTIONS = {
  mode: oneOf(...MOTOR_MODES),
  target: between(-1e15, 1e15),
  maxEffort: ((value, call, field) => (value === Infinity ? value : between(0, MOST_FORCE)(value, call, field))) as Check<number>,
  pid: ((value, call, field) => Object.freeze({ p: 0, i: 0, d: 0, ...readOptions({ p: gain, i: gain, d: gain }, value, call, field) })) as Check<
    Readonly<Required<PidGains>>
  >,
  orientation: rotation,
};

export interface MotorState {
  mode: MotorMode;
  target: number;
  maxEffort: number;
  pid?: Readonly<Required<PidGains>>;
  orientation?: Quat;
}

const MOST_TARGET = { position: limits.coordinate, velocity: limits.spin, effort: Infinity };

/** `prefix` is what stands before the name of a field. */
export function assertMotorFits({ mode, target, pid, orientation }: MotorState, call: string, prefix: string): void {
  if (orientation && mode !== 'position') throw new TypeError(`${call}: ${prefix}orientation needs the mode 'position', got "${mode}".`);
  if (pid && mode === 'effort')
    throw new TypeError(`${call}: ${prefix}pid needs the mode 'position' or 'velocity', got "effort", which has no error to act on.`);
  if (Math.abs(target) > MOST_TARGET[mode]) throw outOfRange(call, `${prefix}target`, `within ±${MOST_TARGET[mode]} for a ${mode}`, target);
}

const motor: Check<MotorState> = (value, call, field) => {
  const state: MotorState = { mode: 'position', target: 0, maxEffort: Infinity, ...readOptions(MOTOR_OPTIONS, value, call, field) };
  assertMotorFits(state, call, `${field}.`);
  return state;
};

export const onlyBallsOrient = (call: string, field: string): TypeError => new TypeError(`${call}: ${field} needs a joint of the type 'ball'.`);

const axisMotor: Check<MotorState> = (value, call, field) => {
  const state = motor(value, call, field);
  if (state.orientation) throw onlyBallsOrient(call, `${field}.orientation`);
  return state;
};

export const AXIS_OPTIONS = {
  limits: range,
  stiffness: gain,
  restPosition: coordinate,
  damping: gain,
  friction: gain,
  armature: gain,
  softness: jointSoftness,
  frictionSoftness: softness,
  motor: axisMotor,
};

export type AxisState = Checked<typeof AXIS_OPTIONS>;

/** The options that a fixed joint does not have. */
const MOTION_OPTIONS = { ...AXIS_OPTIONS, swingLimit: between(0, Math.PI), motor };

export const AXIS_NAMES = ['x', 'y', 'z', 'aboutX', 'aboutY', 'aboutZ'] as const;

/** `null` is locked. */
export const axisSetting: Check<AxisState | null> = (value, call, field) => {
  if (typeof value === 'object' && value !== null) return readOptions(AXIS_OPTIONS, value, call, field);
  if (value === 'locked' || value === 'free') return value === 'free' ? {} : null;
  throw (typeof value === 'string' ? outOfRange : wrongType)(call, field, "'locked', 'free' or an object of options", value);
};

export type AxesState = Partial<Record<AxisName, AxisState | null>>;

export const LOCKED_AXES: AxesState = { x: null, y: null, z: null, aboutX: null, aboutY: null, aboutZ: null };

const axes: Check<AxesState> = (value, call, field) => readOptions(Object.fromEntries(AXIS_NAMES.map((name) => [name, axisSetting])), value, call, field);

export const JOINT_OPTIONS = {
  type: oneOf('fixed', 'ball', 'hinge', 'slider', 'generic', 'distance'),
  axes,
  anchor: point,
  axis: direction,
  frameA: frame,
  frameB: frame,
  ...MOTION_OPTIONS,
  breakForce,
  breakTorque: breakForce,
  collide: flag,
  name: text,
  userData: anything,
};

/** A value that is the default fits any joint. */
export function assertFits(type: JointType, field: string, value: unknown, call: string): void {
  if (value === undefined || (value === 0 && field !== 'swingLimit')) return;
  const refusal = (advice: string): TypeError => new TypeError(`${call}: a ${type} joint cannot have ${field === 'motor' ? 'a motor' : field}. ${advice}`);
  if (field === 'axes' && type !== 'generic') throw refusal("That needs the type 'generic'.");
  if (field === 'swingLimit' && type !== 'ball') throw refusal("That needs the type 'ball'.");
  if (field in AXIS_OPTIONS && field !== 'softness' && type === 'fixed') throw refusal("That needs the type 'hinge', 'slider' or 'ball'.");
  if (field in AXIS_OPTIONS && type === 'generic') throw refusal('Give that to one of its axes.');
  if (field === 'motor' && (value as MotorState).orientation && type !== 'ball') throw onlyBallsOrient(call, 'motor.orientation');
}
