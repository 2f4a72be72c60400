import { optional } from '../../input/checks';
import { Entry } from '../entry';
import { makeHandle } from '../handle';
import type { JointSoftness, JointSoftnessOptions, Softness, SoftnessOptions } from '../softness';
import type { Coordinate } from './coordinate';
import type { JointEntry } from './entry';
import { type Motor, motorOptionsOf } from './motor';
import { AXIS_NAMES, AXIS_OPTIONS, type AxisName, type AxisSetting, axisSetting, type MotorOptions } from './options';

type Amount = 'stiffness' | 'restPosition' | 'damping' | 'friction' | 'armature';

function entryIn(value: unknown): JointEntry {
  const entry = value as JointEntry;
  if (!(value instanceof Entry)) throw new TypeError('Only a joint makes axes. Get them from its axes property.');
  return entry;
}

/**
 * One of the six axes of a joint. Get it from {@link Joint.axes}. Its position is in metres or radians, and an effort is in newtons or newton-metres.
 * A write wakes the joint's bodies, unless the value is the same.
 */
export class JointAxis {
  readonly #entry: JointEntry;
  readonly #name: AxisName;

  /** Only a joint makes one. */
  private constructor(place: unknown) {
    const { entry, name } = (place ?? {}) as { entry?: unknown; name: AxisName };
    this.#entry = entryIn(entry);
    this.#name = name;
  }

  /** Whether the joint holds it at 0. */
  get locked(): boolean {
    return !this.#entry.freeAxes.includes(this.#name) && this.#entry.type !== 'distance';
  }

  /** Of frame B relative to frame A. `aboutX` counts whole turns, and so does a rotation that is the only free one. */
  get position(): number {
    return this.#entry.measureAxis(this.#name, 'position');
  }

  /** The change of its position, per second. */
  get velocity(): number {
    return this.#entry.measureAxis(this.#name, 'velocity');
  }

  /** Its least and greatest position, if it has limits. */
  get limits(): readonly [low: number, high: number] | undefined {
    return this.#entry.coordinateAt(this.#name)?.limits;
  }

  set limits(value: readonly number[] | undefined) {
    this.#writable('limits').setLimits(optional(AXIS_OPTIONS.limits)(value, 'JointAxis', 'limits'));
  }

  /** In a world with `jointSpace`: how its limits give way, if it has a softness of its own. */
  get softness(): JointSoftness | undefined {
    return this.#entry.coordinateAt(this.#name)?.getSoftness('softness');
  }

  set softness(value: JointSoftnessOptions | undefined) {
    this.#writable('softness').setSoftness('softness', optional(AXIS_OPTIONS.softness)(value, 'JointAxis', 'softness'));
  }

  /** The same for its friction. */
  get frictionSoftness(): Softness | undefined {
    return this.#entry.coordinateAt(this.#name)?.getSoftness('frictionSoftness');
  }

  set frictionSoftness(value: SoftnessOptions | undefined) {
    this.#writable('frictionSoftness').setSoftness('frictionSoftness', optional(AXIS_OPTIONS.frictionSoftness)(value, 'JointAxis', 'frictionSoftness'));
  }

  /** Of its spring: effort for each unit of position. */
  get stiffness(): number {
    return this.#get('stiffness');
  }

  set stiffness(value: number) {
    this.#set('stiffness', value);
  }

  /** The position at which its spring is relaxed. */
  get restPosition(): number {
    return this.#get('restPosition');
  }

  set restPosition(value: number) {
    this.#set('restPosition', value);
  }

  /** Effort for each unit of velocity. */
  get damping(): number {
    return this.#get('damping');
  }

  set damping(value: number) {
    this.#set('damping', value);
  }

  /** The effort that it takes to move it. */
  get friction(): number {
    return this.#get('friction');
  }

  set friction(value: number) {
    this.#set('friction', value);
  }

  /** Inertia of its own: kilograms, or kg·m². */
  get armature(): number {
    return this.#get('armature');
  }

  set armature(value: number) {
    this.#set('armature', value);
  }

  /** What drives it, if anything does. Write to it, or assign options or `undefined`. */
  get motor(): Motor | undefined {
    return this.#entry.coordinateAt(this.#name)?.motor;
  }

  set motor(value: MotorOptions | undefined) {
    this.#writable('motor').setMotor(optional(AXIS_OPTIONS.motor)(motorOptionsOf(value), 'JointAxis', 'motor'));
  }

  /** Having one keeps frameworks such as Vue from wrapping an axis in a proxy. */
  get [Symbol.toStringTag](): string {
    return 'JointAxis';
  }

  #get(field: Amount): number {
    const entry = this.#entry;
    // The axes of a ball joint's swing share these with its twist.
    const isShared = entry.type === 'ball' && !this.locked && field !== 'restPosition';
    return (isShared ? entry.coordinate : entry.coordinateAt(this.#name))?.get(field) ?? 0;
  }

  #set(field: Amount, value: unknown): void {
    this.#writable(field).setNumber(field, AXIS_OPTIONS[field](value, 'JointAxis', field));
  }

  #writable(field: string): Coordinate {
    const { type } = this.#entry;
    const coordinate = this.#entry.coordinateAt(this.#name);
    if (coordinate) return coordinate;
    const advice = type === 'generic' ? "It is locked: assign 'free' or options to it." : "That needs the type 'generic'.";
    throw new TypeError(`JointAxis: axes.${this.#name} of this ${type} joint cannot have ${field === 'motor' ? 'a motor' : field}. ${advice}`);
  }
}

/** The six axes of a joint. Get them from {@link Joint.axes}. Those of a generic joint can each be assigned `'locked'`, `'free'` or options. */
export class JointAxes {
  readonly #entry: JointEntry;
  readonly #axes: readonly JointAxis[];

  /** Only a joint makes them. */
  private constructor(entry: unknown) {
    this.#entry = entryIn(entry);
    this.#axes = AXIS_NAMES.map((name) => makeHandle(JointAxis, { entry, name }));
  }

  /** Along the x of frame A, in metres. */
  get x(): JointAxis {
    return this.#axes[0];
  }

  set x(value: AxisSetting) {
    this.#set('x', value);
  }

  /** Along its y. */
  get y(): JointAxis {
    return this.#axes[1];
  }

  set y(value: AxisSetting) {
    this.#set('y', value);
  }

  /** Along its z. */
  get z(): JointAxis {
    return this.#axes[2];
  }

  set z(value: AxisSetting) {
    this.#set('z', value);
  }

  /** The twist, in radians. */
  get aboutX(): JointAxis {
    return this.#axes[3];
  }

  set aboutX(value: AxisSetting) {
    this.#set('aboutX', value);
  }

  /** The swing about the y of frame A, in radians. */
  get aboutY(): JointAxis {
    return this.#axes[4];
  }

  set aboutY(value: AxisSetting) {
    this.#set('aboutY', value);
  }

  /** The swing about its z. */
  get aboutZ(): JointAxis {
    return this.#axes[5];
  }

  set aboutZ(value: AxisSetting) {
    this.#set('aboutZ', value);
  }

  /** Having one keeps frameworks such as Vue from wrapping the axes in a proxy. */
  get [Symbol.toStringTag](): string {
    return 'JointAxes';
  }

  #set(name: AxisName, value: unknown): void {
    this.#entry.setAxes({ [name]: axisSetting(settingOf(value), 'Joint', `axes.${name}`) });
  }
}

/** An axis may be assigned in the place of its setting. */
function settingOf(value: unknown): unknown {
  if (!(value instanceof JointAxis)) return value;
  const { locked, limits, stiffness, restPosition, damping, friction, armature, softness, frictionSoftness, motor } = value;
  return locked ? 'locked' : { limits, stiffness, restPosition, damping, friction, armature, softness, frictionSoftness, motor: motorOptionsOf(motor) };
}

export const axesOptionsOf = (value: unknown): unknown =>
  value instanceof JointAxes ? Object.fromEntries(AXIS_NAMES.map((name) => [name, settingOf(value[name])])) : value;
