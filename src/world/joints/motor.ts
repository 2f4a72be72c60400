import { MotorMode as KernelMode } from '../../bridge/kernel';
import { optional } from '../../input/checks';
import { limits } from '../../input/limits';
import type { Quat, QuatLike } from '../../math/quat';
import { Entry } from '../entry';
import type { Coordinate } from './coordinate';
import { assertMotorFits, MOTOR_OPTIONS, type MotorMode, type MotorState, onlyBallsOrient, type PidGains } from './options';

/** What drives a joint, an axis or a coupling. Get it from their `motor`. A write wakes the bodies that it acts on, unless the value is the same. */
export class Motor {
  readonly #coordinate: Coordinate;

  /** Only a joint makes one. */
  private constructor(coordinate: unknown) {
    this.#coordinate = coordinate as Coordinate;
    if (!((coordinate as Partial<Coordinate> | undefined)?.owner instanceof Entry))
      throw new TypeError('Only a joint makes a motor. Assign options to its motor property.');
  }

  /** What the target is. */
  get mode(): MotorMode {
    return this.#driven.mode as MotorMode;
  }

  set mode(value: MotorMode) {
    this.#change({ mode: MOTOR_OPTIONS.mode(value, 'Motor', 'mode') });
  }

  /** A position in radians or metres, that per second, or an effort. A position beyond a limit is held at that limit. */
  get target(): number {
    return this.#driven.get('target');
  }

  set target(value: number) {
    const { owner, record } = this.#driven;
    // The full check would box a number, and this runs for every motor in every frame.
    if (typeof value !== 'number' || !(Math.abs(value) <= limits.spin))
      assertMotorFits({ ...stateOf(this), target: MOTOR_OPTIONS.target(value, 'Motor', 'target') }, 'Motor', '');
    owner.kernel.call.setMotorTarget(record, value);
  }

  /**
   * For a ball joint in the mode `'position'`: the rotation of frame B relative to frame A that it drives toward, about all three axes.
   * While it has one, `target` is not used. One beyond the joint's limits is held at those limits.
   */
  get orientation(): Quat | undefined {
    return this.#orients ? this.#coordinate.owner.kernel.joints.getQuat(this.#coordinate.record, 'orientationX') : undefined;
  }

  set orientation(value: QuatLike | undefined) {
    const orientation = value === undefined ? undefined : MOTOR_OPTIONS.orientation(value, 'Motor', 'orientation');
    if (orientation && !this.#driven.canOrient) throw onlyBallsOrient('Motor', 'orientation');
    if (orientation && this.#orients) this.#coordinate.aim(orientation);
    else this.#change({ orientation });
  }

  /** The most that it exerts, in newton-metres or newtons. */
  get maxEffort(): number {
    return this.#driven.get('maxEffort');
  }

  set maxEffort(value: number) {
    const { owner, record } = this.#driven;
    if (owner.kernel.joints.set(record, 'maxEffort', MOTOR_OPTIONS.maxEffort(value, 'Motor', 'maxEffort'))) owner.kernel.call.wakeJoint(record);
  }

  /** Its gains, if it has any. To change one, assign them all. */
  get pid(): Readonly<Required<PidGains>> | undefined {
    const driven = this.#driven;
    return driven.get('hasGains') ? Object.freeze({ p: driven.get('p'), i: driven.get('i'), d: driven.get('d') }) : undefined;
  }

  set pid(value: PidGains | undefined) {
    this.#change({ pid: optional(MOTOR_OPTIONS.pid)(value, 'Motor', 'pid') });
  }

  /** What it exerted, in newton-metres or newtons, as a mean over the last tick. With an `orientation`, it is the length of its torque. */
  get effort(): number {
    return this.#driven.get('effort');
  }

  /** Having one keeps frameworks such as Vue from wrapping a motor in a proxy. */
  get [Symbol.toStringTag](): string {
    return 'Motor';
  }

  get #driven(): Coordinate {
    if (!this.#coordinate.mode) throw new Error('This motor was taken off its joint, and cannot be used.');
    return this.#coordinate;
  }

  get #orients(): boolean {
    return this.#driven.get('mode') === KernelMode.Orientation;
  }

  #change(changes: Partial<MotorState>): void {
    const state = { ...stateOf(this), ...changes };
    assertMotorFits(state, 'Motor', '');
    this.#coordinate.setMotor(state);
  }
}

const stateOf = ({ mode, target, maxEffort, pid, orientation }: Motor): MotorState => ({ mode, target, maxEffort, pid, orientation });

/** A motor may be assigned in the place of options. */
export const motorOptionsOf = (value: unknown): unknown => (value instanceof Motor ? stateOf(value) : value);
