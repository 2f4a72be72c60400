import { LinkFlag } from '../../bridge/kernel';
import type { Vec3, Vec3Like } from '../../math/vec3';
import type { Body } from '../bodies/body';
import { Handle } from '../handle';
import type { Particle } from '../particles/particle';
import type { ConstraintEntry } from './entry';
import { CONSTRAINT_OPTIONS } from './options';

type Parameter = 'restLength' | 'compliance' | 'damping' | 'breakForce';

/** Keeps two points at a distance: a rod, a string or a spring. Make one with {@link World.addConstraint}. */
export class Constraint extends Handle {
  readonly #entry: ConstraintEntry;

  private constructor(entry: unknown) {
    super(entry);
    this.#entry = entry as ConstraintEntry;
  }

  /** What its first end holds. `null` is the world. */
  get a(): Particle | Body | null {
    this.#entry.assertAlive();
    return this.#entry.a?.handle ?? null;
  }

  /** What its second end holds. */
  get b(): Particle | Body {
    this.#entry.assertAlive();
    return this.#entry.b.handle;
  }

  /** The distance between its ends at the last tick, in metres. */
  get length(): number {
    return this.#entry.kernel.call.linkLength(this.#entry.id);
  }

  /** length / restLength - 1, or 0 with no rest length. */
  get strain(): number {
    const { restLength } = this;
    return restLength > 0 ? this.length / restLength - 1 : 0;
  }

  /** Its mean force over the last tick, in newtons. Pulling is positive. */
  get tension(): number {
    return this.#entry.kernel.call.wholeTension(this.#entry.id) + 0;
  }

  /**
   * Metres. Steady writes, once a tick or once a frame, reel a rigid constraint in or out, and its load keeps that speed.
   * One change by itself moves the load and gives it no speed.
   */
  get restLength(): number {
    return this.#get('restLength');
  }

  set restLength(value: number) {
    this.#entry.core.winches.aim(this.#entry, CONSTRAINT_OPTIONS.restLength(value, 'Constraint', 'restLength'));
  }

  /** Metres per newton. 0 is rigid. */
  get compliance(): number {
    return this.#get('compliance');
  }

  set compliance(value: number) {
    this.#set('compliance', value);
  }

  /** Newton-seconds per metre, along the constraint. */
  get damping(): number {
    return this.#get('damping');
  }

  set damping(value: number) {
    this.#set('damping', value);
  }

  /** Newtons, pulling or pushing, as a mean over a tick. `Infinity` never breaks. */
  get breakForce(): number {
    return this.#get('breakForce');
  }

  set breakForce(value: number) {
    this.#set('breakForce', value);
  }

  /** Whether it resists stretching only, like string. */
  get slack(): boolean {
    return this.#entry.kernel.links.hasFlag(this.#entry.id, LinkFlag.Slack);
  }

  set slack(value: boolean) {
    const { kernel, id } = this.#entry;
    if (kernel.links.setFlag(id, LinkFlag.Slack, CONSTRAINT_OPTIONS.slack(value, 'Constraint', 'slack'))) this.#entry.changed();
  }

  /** Whether its two ends collide with each other. */
  get collide(): boolean {
    this.#entry.assertAlive();
    return this.#entry.collides;
  }

  set collide(value: boolean) {
    this.#entry.assertAlive();
    this.#entry.setCollides(CONSTRAINT_OPTIONS.collide(value, 'Constraint', 'collide'));
  }

  /** Where it holds `a`, in metres, in that body's frame or the world's. A particle is held at its centre, (0, 0, 0). */
  get anchorA(): Vec3 {
    return this.#entry.anchorAt('a');
  }

  set anchorA(value: Vec3Like) {
    this.#entry.moveAnchor('a', CONSTRAINT_OPTIONS.anchorA(value, 'Constraint', 'anchorA'));
  }

  /** Where it holds `b`, in metres, in that body's frame. A particle is held at its centre, (0, 0, 0). */
  get anchorB(): Vec3 {
    return this.#entry.anchorAt('b');
  }

  set anchorB(value: Vec3Like) {
    this.#entry.moveAnchor('b', CONSTRAINT_OPTIONS.anchorB(value, 'Constraint', 'anchorB'));
  }

  #get(field: Parameter): number {
    return this.#entry.kernel.links.get(this.#entry.id, field);
  }

  #set(field: Parameter, value: unknown): void {
    const { kernel, id } = this.#entry;
    if (kernel.links.set(id, field, CONSTRAINT_OPTIONS[field](value, 'Constraint', field))) this.#entry.changed();
  }
}
