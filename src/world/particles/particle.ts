import { blendNode } from '../../bridge/copy';
import { NodeFlag } from '../../bridge/kernel';
import { optional } from '../../input/checks';
import { type MixRule, mixRule } from '../../input/quantities';
import { Vec3, type Vec3Like } from '../../math/vec3';
import { force as forceVector, point } from '../../math/vectors';
import { Handle } from '../handle';
import { type MixOptions, readMixRules, writeMixRules } from '../mixing';
import type { ParticleEntry } from './entry';
import { PARTICLE_OPTIONS } from './options';

type Trait = 'radius' | 'mass' | 'friction' | 'restitution' | 'gravityScale' | 'layer' | 'mask' | 'group';

const blended = new Float64Array(3);

/** A sphere that does not rotate. Make one with {@link World.addParticle}. A write wakes it, unless the value is the same. */
export class Particle extends Handle {
  readonly #entry: ParticleEntry;

  private constructor(entry: unknown) {
    super(entry);
    this.#entry = entry as ParticleEntry;
  }

  /** Of its centre at the last tick, in metres. Assigning teleports: velocity is kept, and nothing is blended across the jump. */
  get position(): Vec3 {
    return this.#entry.position;
  }

  set position(value: Vec3Like) {
    const { kernel, id } = this.#entry;
    const position = point(value, 'Particle', 'position');
    if (!position.equals(this.position)) kernel.call.teleport(id, position.x, position.y, position.z);
  }

  /** Where it was one tick ago, in metres. */
  get previousPosition(): Vec3 {
    return this.#entry.kernel.traits.getVector(this.#entry.id, 'previousX');
  }

  /** Where to draw it, in metres: between the last two ticks, by {@link World.alpha}. */
  get renderPosition(): Vec3 {
    const { kernel, id, core } = this.#entry;
    blendNode(kernel, id, core.clock, blended, 0);
    return new Vec3(blended[0], blended[1], blended[2]);
  }

  /** Metres per second. A pinned particle reads the speed at which `moveTo` moved it, and ignores writes. */
  get velocity(): Vec3 {
    return this.#entry.kernel.traits.getVector(this.#entry.id, 'velocityX');
  }

  set velocity(value: Vec3Like) {
    const { kernel, id } = this.#entry;
    const velocity = PARTICLE_OPTIONS.velocity(value, 'Particle', 'velocity');
    if (!velocity.equals(this.velocity)) kernel.call.setVelocity(id, velocity.x, velocity.y, velocity.z);
  }

  /** Metres. */
  get radius(): number {
    return this.#get('radius');
  }

  set radius(value: number) {
    if (!this.#set('radius', value)) return;
    this.#shapeChanged();
    this.#entry.deformable?.markStale();
  }

  /** Kilograms. A pinned particle keeps its mass for when it is let go. */
  get mass(): number {
    return this.#get('mass');
  }

  set mass(value: number) {
    if (!this.#set('mass', value)) return;
    this.#materialChanged();
    this.#entry.markDeformablesStale();
  }

  /** Coulomb's coefficient. A `frictionMix` gives that of a pair. */
  get friction(): number {
    return this.#get('friction');
  }

  set friction(value: number) {
    if (this.#set('friction', value)) this.#materialChanged();
  }

  /** From 0 to 1. A pair takes the larger, unless a `restitutionMix` says otherwise. */
  get restitution(): number {
    return this.#get('restitution');
  }

  set restitution(value: number) {
    if (this.#set('restitution', value)) this.#materialChanged();
  }

  /** The rule for the friction of its pairs, if it has one. */
  get frictionMix(): MixRule | undefined {
    return readMixRules(this.#entry.kernel, this.#entry.id).frictionMix;
  }

  set frictionMix(value: MixRule | undefined) {
    this.#setMix('frictionMix', value);
  }

  /** The rule for the restitution of its pairs, if it has one. */
  get restitutionMix(): MixRule | undefined {
    return readMixRules(this.#entry.kernel, this.#entry.id).restitutionMix;
  }

  set restitutionMix(value: MixRule | undefined) {
    this.#setMix('restitutionMix', value);
  }

  /** What the world's gravity is multiplied by. */
  get gravityScale(): number {
    return this.#get('gravityScale');
  }

  set gravityScale(value: number) {
    if (this.#set('gravityScale', value)) this.#materialChanged();
  }

  /** The layers that it is on, as 32 bits. */
  get layer(): number {
    return this.#get('layer');
  }

  set layer(value: number) {
    if (this.#set('layer', value)) this.#shapeChanged();
  }

  /** The layers that it collides with, as 32 bits. */
  get mask(): number {
    return this.#get('mask');
  }

  set mask(value: number) {
    if (this.#set('mask', value)) this.#shapeChanged();
  }

  /** Things with the same group, other than 0, never collide. */
  get group(): number {
    return this.#get('group');
  }

  set group(value: number) {
    if (this.#set('group', value)) this.#shapeChanged();
  }

  /** Nothing can push a pinned particle. Pinning stops it. */
  get pinned(): boolean {
    return this.#entry.isPinned;
  }

  set pinned(value: boolean) {
    this.#entry.setMode(PARTICLE_OPTIONS.pinned(value, 'Particle', 'pinned'), this.enabled);
  }

  /** While false, it keeps its state but neither moves nor collides, and its constraints rest. */
  get enabled(): boolean {
    return this.#entry.isEnabled;
  }

  set enabled(value: boolean) {
    this.#entry.setMode(this.pinned, PARTICLE_OPTIONS.enabled(value, 'Particle', 'enabled'));
  }

  /** Whether its contacts with other particles and with the ground fire events. */
  get contactEvents(): boolean {
    return this.#entry.kernel.nodes.hasFlag(this.#entry.id, NodeFlag.Watched);
  }

  set contactEvents(value: boolean) {
    this.#entry.kernel.nodes.setFlag(this.#entry.id, NodeFlag.Watched, PARTICLE_OPTIONS.contactEvents(value, 'Particle', 'contactEvents'));
  }

  /** 0xRRGGBB, for viewers. */
  get color(): number | undefined {
    this.#entry.assertAlive();
    return this.#entry.color;
  }

  set color(value: number | undefined) {
    this.#entry.assertAlive();
    this.#entry.color = optional(PARTICLE_OPTIONS.color)(value, 'Particle', 'color');
  }

  /** Whether it has settled and is left out of the ticks. A pinned particle sleeps while all that hangs from it does. */
  get sleeping(): boolean {
    return this.#entry.kernel.call.isSleeping(this.#entry.id) !== 0;
  }

  /** Wakes it, and whatever it is linked to or touches. */
  wake(): void {
    const { kernel, id } = this.#entry;
    kernel.call.wake(id);
    kernel.call.wakeLinked(id);
  }

  /** Changes its velocity at once by `impulse` / mass. In newton-seconds. A pinned or disabled particle ignores it. */
  applyImpulse(impulse: Vec3Like): void {
    const { kernel, id } = this.#entry;
    const { x, y, z } = forceVector(impulse, 'applyImpulse', 'impulse');
    if (this.#feels(x, y, z)) kernel.call.addImpulse(id, x, y, z);
  }

  /**
   * Pushes with `force` newtons for the time that the next {@link World.step} accepts, so the frame rate does not matter.
   * In a listener, or before {@link World.tick}, it spans the next tick. Forces add up. A pinned or disabled particle ignores them.
   */
  applyForce(force: Vec3Like): void {
    const { kernel, id } = this.#entry;
    const { x, y, z } = forceVector(force, 'applyForce', 'force');
    if (this.#feels(x, y, z)) kernel.call.addForce(id, x, y, z);
  }

  /**
   * Makes a pinned particle travel to `position`, in metres, pulling what is attached and pushing what is in the way.
   * It arrives at the end of the time that a force would span.
   */
  moveTo(position: Vec3Like): void {
    const { kernel, id } = this.#entry;
    const { x, y, z } = point(position, 'moveTo', 'position');
    if (!this.pinned) throw new TypeError('moveTo: the particle must be pinned. Set pinned = true first, or assign its position to teleport it.');
    if (this.enabled) kernel.call.setTarget(id, x, y, z);
  }

  #feels(x: number, y: number, z: number): boolean {
    return (x !== 0 || y !== 0 || z !== 0) && this.enabled && !this.pinned;
  }

  #get(trait: Trait): number {
    return this.#entry.kernel.traits.get(this.#entry.id, trait);
  }

  #set(trait: Trait, value: unknown): boolean {
    return this.#entry.kernel.traits.set(this.#entry.id, trait, PARTICLE_OPTIONS[trait](value, 'Particle', trait));
  }

  #setMix(field: keyof MixOptions, value: unknown): void {
    const { kernel, id } = this.#entry;
    const rules = { ...readMixRules(kernel, id), [field]: optional(mixRule)(value, 'Particle', field) };
    if (writeMixRules(kernel, 'traits', id, rules)) this.#materialChanged();
  }

  #materialChanged(): void {
    this.#entry.kernel.call.materialChanged(this.#entry.id);
  }

  #shapeChanged(): void {
    this.#entry.kernel.call.shapeChanged(this.#entry.id);
  }
}
