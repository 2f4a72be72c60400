// One position with its limits, spring, friction and motor: that of a joint, of an axis of a generic joint, or of a coupling.
// All its state is in the kernel's record.
import { MotorMode } from '../../bridge/kernel';
import type { Quat } from '../../math/quat';
import type { Entry } from '../entry';
import { makeHandle } from '../handle';
import { numbersOf, type JointSoftness, softnessFrom } from '../softness';
import { Motor } from './motor';
import { type AxisState, MOTOR_MODES, type MotorState, type Range } from './options';

/** The options that are one number in the kernel's record, with their defaults. */
export const NUMBERS = {
  swingLimit: Infinity,
  stiffness: 0,
  restPosition: 0,
  damping: 0,
  friction: 0,
  armature: 0,
  breakForce: Infinity,
  breakTorque: Infinity,
};

export type NumberOption = keyof typeof NUMBERS;

export const INTEGRAL_FIELDS = ['integral', 'integralY', 'integralZ'] as const;
const ORIENTATION_FIELDS = ['orientationX', 'orientationY', 'orientationZ', 'orientationW'] as const;

const SOFTNESS_FIELDS = {
  softness: [
    'limitSolref0',
    'limitSolref1',
    'limitSolimp0',
    'limitSolimp1',
    'limitSolimp2',
    'limitSolimp3',
    'limitSolimp4',
    'limitMargin',
    'givenWeight',
    'torqueScale',
  ],
  frictionSoftness: [
    'frictionSolref0',
    'frictionSolref1',
    'frictionSolimp0',
    'frictionSolimp1',
    'frictionSolimp2',
    'frictionSolimp3',
    'frictionSolimp4',
    'frictionMargin',
  ],
} as const;

type SoftnessOption = keyof typeof SOFTNESS_FIELDS;

/** The rest of what its user gave it. */
const MOTION_FIELDS = ['low', 'high', 'hasLimits', 'free', 'mode', 'target', 'maxEffort', 'hasGains', 'p', 'i', 'd'] as const;

export interface CoordinateOwner extends Entry {
  /** The id of its first record. */
  readonly record: number;
  /** After a field of one of its records was written. */
  changed(): void;
}

export class Coordinate {
  #motor: Motor | undefined;

  /** Its record is `steps` after that of its owner. */
  constructor(
    readonly owner: CoordinateOwner,
    private readonly steps: number,
    readonly canOrient = false,
  ) {}

  get record(): number {
    const { joints } = this.owner.core.kernel;
    let { record } = this.owner;
    for (let step = 0; step < this.steps; step++) record = joints.get(record, 'next');
    return record;
  }

  get limits(): Range | undefined {
    return this.get('hasLimits') ? Object.freeze([this.get('low'), this.get('high')]) : undefined;
  }

  /** None while it has no motor. */
  get mode(): MotorState['mode'] | undefined {
    const mode = this.get('mode');
    return mode === MotorMode.Off ? undefined : mode === MotorMode.Orientation ? 'position' : MOTOR_MODES[mode - MotorMode.Position];
  }

  get motor(): Motor | undefined {
    return this.mode && (this.#motor ??= makeHandle(Motor, this));
  }

  /** All the numbers that its user gave it, and its motor's integral. */
  get numbers(): number[] {
    const fields = [...(Object.keys(NUMBERS) as NumberOption[]), ...MOTION_FIELDS, ...ORIENTATION_FIELDS, ...INTEGRAL_FIELDS];
    return [...fields, ...SOFTNESS_FIELDS.softness, ...SOFTNESS_FIELDS.frictionSoftness].map((field) => this.get(field));
  }

  get(field: Parameters<Entry['kernel']['joints']['get']>[1]): number {
    return this.owner.kernel.joints.get(this.record, field) + 0;
  }

  setNumber(field: NumberOption, value: number): void {
    if (this.owner.kernel.joints.set(this.record, field, value)) this.owner.changed();
  }

  setLimits(limits: Range | undefined): void {
    this.owner.assertAlive();
    if (this.writeLimits(limits)) this.owner.changed();
  }

  getSoftness(option: SoftnessOption): JointSoftness | undefined {
    return softnessFrom(SOFTNESS_FIELDS[option].map((field) => this.get(field)));
  }

  setSoftness(option: SoftnessOption, softness: JointSoftness | undefined): void {
    this.owner.assertAlive();
    if (this.writeSoftness(option, softness)) this.owner.changed();
  }

  setMotor(motor: MotorState | undefined): void {
    this.owner.assertAlive();
    if (this.writeMotor(motor)) this.owner.changed();
  }

  /** A new target of the same kind keeps the forces of the last tick. */
  aim({ x, y, z, w }: Quat): void {
    const { record } = this;
    const { joints, call } = this.owner.kernel;
    let hasChanged = joints.set(record, 'orientationX', x);
    hasChanged = joints.set(record, 'orientationY', y) || hasChanged;
    hasChanged = joints.set(record, 'orientationZ', z) || hasChanged;
    if (joints.set(record, 'orientationW', w) || hasChanged) call.wakeJoint(record);
  }

  /** Writes all its options, with the default for each that is missing. Returns whether that changed it. Its owner is not told. */
  write(options: AxisState & Partial<typeof NUMBERS>): boolean {
    const numbers = Object.fromEntries((Object.keys(NUMBERS) as NumberOption[]).map((field) => [field, options[field] ?? NUMBERS[field]]));
    const range = options.limits ? {} : { low: -Infinity, high: Infinity };
    const softnesses = [this.writeSoftness('softness', options.softness), this.writeSoftness('frictionSoftness', options.frictionSoftness)];
    return [...softnesses, this.writeLimits(options.limits), this.writeFields({ ...numbers, ...range }), this.writeMotor(options.motor)].includes(true);
  }

  private writeSoftness(option: SoftnessOption, softness: JointSoftness | undefined): boolean {
    if (!softness && !this.getSoftness(option)) return false;
    const numbers = softness && [...numbersOf(softness), softness.inverseMass, softness.torqueScale];
    return this.writeFields(Object.fromEntries(SOFTNESS_FIELDS[option].map((field, i) => [field, numbers?.[i] ?? 0])));
  }

  /** A coupling that is held has no limits, but keeps its position in their fields. */
  private writeLimits(limits: Range | undefined): boolean {
    if (!limits && !this.get('hasLimits')) return false;
    return this.writeFields({ hasLimits: Number(limits !== undefined), low: limits?.[0] ?? -Infinity, high: limits?.[1] ?? Infinity });
  }

  /** What its integral gain has built up lasts while its mode does. */
  private writeMotor(motor: MotorState | undefined): boolean {
    const { target = 0, maxEffort = 0, pid, orientation } = motor ?? {};
    const mode = !motor ? MotorMode.Off : orientation ? MotorMode.Orientation : MotorMode.Position + MOTOR_MODES.indexOf(motor.mode);
    if (mode !== this.get('mode') || !pid?.i) this.writeFields({ integral: 0, integralY: 0, integralZ: 0 });
    if (!motor) this.writeFields({ effort: 0 });
    const [orientationX, orientationY, orientationZ, orientationW] = orientation?.toArray() ?? [0, 0, 0, 0];
    const gains = { hasGains: Number(pid !== undefined), p: 0, i: 0, d: 0, ...pid };
    return this.writeFields({ mode, target, maxEffort, ...gains, orientationX, orientationY, orientationZ, orientationW });
  }

  private writeFields(fields: Partial<Record<Parameters<Coordinate['get']>[0], number>>): boolean {
    const { record } = this;
    const { joints } = this.owner.kernel;
    return Object.entries(fields).filter(([field, value]) => joints.set(record, field as keyof typeof fields, value)).length > 0;
  }
}
