import { MotorMode as KernelMode } from '../../bridge/kernel';
import { optional } from '../../input/checks';
import { Entry } from '../entry';
import type { JointEntry } from './entry';
import { assertMotorFits, MOTOR_MODES, MOTOR_OPTIONS, type MotorMode, type MotorState, type PidGains } from './options';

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
    return MOTOR_MODES[this.#get('mode') - KernelMode.Position];
  }

  set mode(value: MotorMode) {
    this.#change({ mode: MOTOR_OPTIONS.mode(value, 'Motor', 'mode') });
  }

  /** A position in radians or metres, that per second, or an effort. A position beyond a limit is held at that limit. */
  get target(): number {
    return this.#get('target');
  }

  set target(value: number) {
    const { kernel, record, id } = this.#entry;
    assertMotorFits(this.mode, MOTOR_OPTIONS.target(value, 'Motor', 'target'), false, 'Motor', '');
    if (kernel.joints.set(record, 'target', value + 0)) kernel.call.wakeEnds(id);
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
    this.#get('mode');
    return this.#entry.pid;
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

  #get(field: 'mode' | 'target' | 'maxEffort' | 'effort'): number {
    const { kernel, record } = this.#entry;
    if (kernel.joints.get(record, 'mode') === KernelMode.Off) throw new Error('This motor was taken off its joint, and cannot be used.');
    return kernel.joints.get(record, field);
  }

  #change(changes: Partial<MotorState>): void {
    const { mode, target, maxEffort, pid } = this;
    const state = { mode, target, maxEffort, pid, ...changes };
    assertMotorFits(state.mode, state.target, state.pid !== undefined, 'Motor', '');
    if (this.#entry.setMotor(state)) this.#entry.changed();
  }
}
