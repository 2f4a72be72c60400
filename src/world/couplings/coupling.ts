import { optional } from '../../input/checks';
import { Handle } from '../handle';
import { type Motor, motorOptionsOf } from '../joints/motor';
import type { MotorOptions } from '../joints/options';
import type { JointSoftness, JointSoftnessOptions, Softness, SoftnessOptions } from '../softness';
import type { CouplingEntry } from './entry';
import { COUPLING_OPTIONS, type CouplingTerm } from './options';

/**
 * Ties the positions of joints together, as gears, a rack, a belt or a tendon do. Make one with {@link World.addCoupling}.
 * An effort on it gives each joint that effort times its ratio. A write wakes the bodies of its joints, unless the value is the same.
 */
export class Coupling extends Handle {
  readonly #entry: CouplingEntry;

  private constructor(entry: unknown) {
    super(entry);
    this.#entry = entry as CouplingEntry;
  }

  /** Its joints, each with its ratio. Removing one of them removes the coupling. */
  get terms(): readonly CouplingTerm[] {
    this.#entry.assertAlive();
    return this.#entry.terms;
  }

  /** Σ ratio × position, over its terms. */
  get position(): number {
    return this.#measure('position');
  }

  /** The change of its position, per second. */
  get velocity(): number {
    return this.#measure('velocity');
  }

  /** All that it exerts toward a greater position, as a mean over the last tick. It holds while it sleeps. */
  get effort(): number {
    return this.#entry.coordinate.get('forceX');
  }

  /** Whether it has no limits, spring, damping, friction, armature or motor. It then keeps the position that it had when that became so. */
  get held(): boolean {
    return this.#entry.coordinate.get('free') === 0;
  }

  /** Its least and greatest position, if it has limits. */
  get limits(): readonly [low: number, high: number] | undefined {
    return this.#entry.coordinate.limits;
  }

  set limits(value: readonly number[] | undefined) {
    this.#entry.coordinate.setLimits(optional(COUPLING_OPTIONS.limits)(value, 'Coupling', 'limits'));
  }

  /** In a world with `jointSpace`: how its limits give way, if it has a softness of its own. */
  get softness(): JointSoftness | undefined {
    return this.#entry.coordinate.getSoftness('softness');
  }

  set softness(value: JointSoftnessOptions | undefined) {
    this.#entry.coordinate.setSoftness('softness', optional(COUPLING_OPTIONS.softness)(value, 'Coupling', 'softness'));
  }

  /** The same for its friction. */
  get frictionSoftness(): Softness | undefined {
    return this.#entry.coordinate.getSoftness('frictionSoftness');
  }

  set frictionSoftness(value: SoftnessOptions | undefined) {
    this.#entry.coordinate.setSoftness('frictionSoftness', optional(COUPLING_OPTIONS.frictionSoftness)(value, 'Coupling', 'frictionSoftness'));
  }

  /** Of its spring: effort for each unit of position. */
  get stiffness(): number {
    return this.#entry.coordinate.get('stiffness');
  }

  set stiffness(value: number) {
    this.#set('stiffness', value);
  }

  /** The position at which its spring is relaxed. */
  get restPosition(): number {
    return this.#entry.coordinate.get('restPosition');
  }

  set restPosition(value: number) {
    this.#set('restPosition', value);
  }

  /** Effort for each unit of velocity. */
  get damping(): number {
    return this.#entry.coordinate.get('damping');
  }

  set damping(value: number) {
    this.#set('damping', value);
  }

  /** The effort that it takes to move it. */
  get friction(): number {
    return this.#entry.coordinate.get('friction');
  }

  set friction(value: number) {
    this.#set('friction', value);
  }

  /** Inertia of its own: effort for each unit of acceleration. */
  get armature(): number {
    return this.#entry.coordinate.get('armature');
  }

  set armature(value: number) {
    this.#set('armature', value);
  }

  /** What drives its position, if anything does. Write to it, or assign options or `undefined`. */
  get motor(): Motor | undefined {
    return this.#entry.coordinate.motor;
  }

  set motor(value: MotorOptions | undefined) {
    this.#entry.coordinate.setMotor(optional(COUPLING_OPTIONS.motor)(motorOptionsOf(value), 'Coupling', 'motor'));
  }

  #measure(field: 'position' | 'velocity'): number {
    this.#entry.kernel.call.measureCoupling(this.#entry.id);
    return this.#entry.coordinate.get(field);
  }

  #set(field: 'stiffness' | 'restPosition' | 'damping' | 'friction' | 'armature', value: unknown): void {
    this.#entry.coordinate.setNumber(field, COUPLING_OPTIONS[field](value, 'Coupling', field));
  }
}
