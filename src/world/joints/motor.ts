import { optional } from '../../input/checks';
import { limits } from '../../input/limits';
import { Entry } from '../entry';
import type { JointEntry } from './entry';
import { assertMotorFits, MOTOR_OPTIONS, type MotorMode, type MotorState, type PidGains } from './options';

/** What drives a joint. Get it from {@link Joint.motor}. A write wakes the joint's bodies, unless the value is the same. */
export class Motor {
  readonly #entry: JointEntry;

  /** Only a joint makes one. */
  private constructor(entry: unknown) {
    this.#entry = entry as JointEntry;
    if (!(entry instanceof Entry)) throw new TypeError('Only a joint makes a motor. Assign options to its motor property.');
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
    return this.#get('target');
  }

  set target(value: number) {
    const { mode } = this;
    // The full check would box a number, and this runs for every motor in every frame.
    if (typeof value !== 'number' || !(Math.abs(value) <= limits.spin))
      assertMotorFits(mode, MOTOR_OPTIONS.target(value, 'Motor', 'target'), false, 'Motor', '');
    this.#entry.kernel.call.setMotorTarget(this.#entry.id, value);
  }

  /** The most that it exerts, in newton-metres or newtons. */
  get maxEffort(): number {
    return this.#get('maxEffort');
  }

  set maxEffort(value: number) {
    const { kernel, record, id } = this.#entry;
    const maxEffort = MOTOR_OPTIONS.maxEffort(value, 'Motor', 'maxEffort');
    if (maxEffort !== this.maxEffort && kernel.joints.set(record, 'maxEffort', maxEffort)) kernel.call.wakeEnds(id);
  }

  /** Its gains, if it has any. To change one, assign them all. */
  get pid(): Readonly<Required<PidGains>> | undefined {
    return this.#driven.pid;
  }

  set pid(value: PidGains | undefined) {
    this.#change({ pid: optional(MOTOR_OPTIONS.pid)(value, 'Motor', 'pid') });
  }

  /** What it exerted, in newton-metres or newtons, as a mean over the last tick. */
  get effort(): number {
    return this.#get('effort') + 0;
  }

  /** Having one keeps frameworks such as Vue from wrapping a motor in a proxy. */
  get [Symbol.toStringTag](): string {
    return 'Motor';
  }

  get #driven(): JointEntry {
    this.#entry.assertAlive();
    if (!this.#entry.mode) throw new Error('This motor was taken off its joint, and cannot be used.');
    return this.#entry;
  }

  #get(field: 'target' | 'maxEffort' | 'effort'): number {
    return this.#driven.kernel.joints.get(this.#entry.record, field);
  }

  #change(changes: Partial<MotorState>): void {
    const { mode, target, maxEffort, pid } = this;
    const state = { mode, target, maxEffort, pid, ...changes };
    assertMotorFits(state.mode, state.target, state.pid !== undefined, 'Motor', '');
    if (this.#entry.setMotor(state)) this.#entry.changed();
  }
}
