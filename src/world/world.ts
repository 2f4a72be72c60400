import { copyBlended, copyPositions, copyVelocities } from '../bridge/copy';
import { copyLinkEnds, copyPoses, POSE_NUMBERS } from '../bridge/poses';
import { text } from '../input/checks';
import { readOptions } from '../input/options';
import { nonNegative, share } from '../input/quantities';
import type { Vec3, Vec3Like } from '../math/vec3';
import type { Assembly, AssemblyOptions } from './assemblies/assembly';
import { addAssembly } from './assemblies/entry';
import type { Body } from './bodies/body';
import { addBody } from './bodies/entry';
import { readRenderMatrices } from './bodies/matrices';
import type { BodyOptions } from './bodies/options';
import type { Constraint } from './constraints/constraint';
import { addConstraint, attach } from './constraints/entry';
import { setCollision } from './constraints/exemptions';
import type { ConstraintOptions } from './constraints/options';
import { Core } from './core';
import type { Coupling } from './couplings/coupling';
import { addCoupling } from './couplings/entry';
import type { CouplingOptions, CouplingTermOptions } from './couplings/options';
import type { Collider } from './custom/types';
import { type DebugLines, drawDebugLines } from './debug-lines';
import { INTERNAL } from './internal-key';
import { type Energy, measureEnergy } from './energy';
import type { WorldEvents } from './events/types';
import { explode, type ExplosionOptions } from './explosions';
import { entryOf } from './handle';
import { hashState } from './hash';
import type { JointSpaceOptions } from './joint-space';
import { addJoint } from './joints/entry';
import type { Joint } from './joints/joint';
import type { JointOptions } from './joints/options';
import { type FloatArray, output } from '../input/output';
import { addParticle } from './particles/entry';
import type { ParticleOptions } from './particles/options';
import type { Particle } from './particles/particle';
import { type Grab, grab, type GrabOptions } from './queries/grab';
import type { Hit, OverlapOptions, Penetration, QueryOptions, RayOptions, ShapeCastOptions } from './queries/options';
import { overlap, penetrations, queryPoint, raycast, raycastAll, raycastMany, shapeCast } from './queries/queries';
import type { Character } from './characters/character';
import { addCharacter } from './characters/entry';
import type { CharacterOptions } from './characters/options';
import { addRope } from './ropes/entry';
import type { Rope, RopeOptions } from './ropes/rope';
import type { Shape } from './shapes/types';
import { restore, type Snapshot, takeSnapshot } from './snapshots/snapshot';
import { readStats, type Stats } from './stats';
import { deliverEvents, step, tick } from './stepping';
import { addSurface, addVolume } from './surfaces/adding';
import type { SurfaceOptions, VolumeOptions } from './surfaces/options';
import type { Surface } from './surfaces/surface';
import { threadPool } from './threads';
import { addVehicle } from './vehicles/entry';
import type { VehicleOptions } from './vehicles/options';
import type { Vehicle } from './vehicles/vehicle';
import { type FrictionMix, type Ground, type GroundOptions, WORLD_OPTIONS, type WorldOptions } from './world-options';

/** Anything that a world holds. */
export type Thing = Particle | Constraint | Body | Joint | Coupling | Surface | Rope | Character | Assembly | Vehicle;

/**
 * A simulation. Add things to it, call {@link World.step} each frame, and read positions to draw.
 * Units are metres, kilograms, seconds and radians, and y is up.
 */
export class World {
  readonly #core: Core;

  /** Ready at once. The first world compiles the kernel, which takes a few milliseconds. */
  constructor(options?: WorldOptions) {
    // A tag keeps frameworks such as Vue from wrapping a world in a proxy. As a computed member, it would make
    // webpack keep this class, and the kernel with it, in programs that use neither.
    Object.defineProperty(this, Symbol.toStringTag, { value: 'World' });
    const { threads, ...given } = readOptions({ ...WORLD_OPTIONS, threads: threadPool }, options, 'new World');
    this.#core = new Core(threads);
    Object.defineProperty(this, INTERNAL, { value: this.#core });
    this.#core.settings.change(given);
  }

  /** Metres per second squared. A change wakes everything. */
  get gravity(): Vec3 {
    return this.#live.settings.gravity;
  }

  set gravity(value: Vec3Like) {
    this.#set('gravity', value);
  }

  /** Seconds in a tick. */
  get fixedDt(): number {
    return this.#live.clock.fixedDt;
  }

  set fixedDt(value: number) {
    this.#set('fixedDt', value);
  }

  /** The most ticks in one `step`. Time beyond that is dropped. */
  get maxTicks(): number {
    return this.#live.clock.maxTicks;
  }

  set maxTicks(value: number) {
    this.#set('maxTicks', value);
  }

  /** Substeps in a tick. `'auto'` gives each island what it needs. */
  get substeps(): number | 'auto' {
    return this.#live.settings.substeps;
  }

  set substeps(value: number | 'auto') {
    this.#set('substeps', value);
  }

  /** Passes over the constraints in a substep. */
  get iterations(): number | 'auto' {
    return this.#live.settings.iterations;
  }

  set iterations(value: number | 'auto') {
    this.#set('iterations', value);
  }

  /** Per second: velocity decays as exp(-damping × t). */
  get damping(): number {
    return this.#live.settings.damping;
  }

  set damping(value: number) {
    this.#set('damping', value);
  }

  /** The ground with all its options, or false. To change it, assign the whole of it. */
  get ground(): Ground | false {
    return this.#live.settings.ground;
  }

  set ground(value: boolean | GroundOptions) {
    this.#set('ground', value);
  }

  /** Whether what has settled falls asleep. */
  get sleep(): boolean {
    return this.#live.settings.sleep;
  }

  set sleep(value: boolean) {
    this.#set('sleep', value);
  }

  /** The velocity of the air, in metres per second. It acts only on cloth that has drag, and a change wakes that. */
  get wind(): Vec3 {
    return this.#live.settings.wind;
  }

  set wind(value: Vec3Like) {
    this.#set('wind', value);
  }

  /** How a pair's friction follows from those of its two parts. */
  get frictionMix(): FrictionMix {
    return this.#live.settings.frictionMix;
  }

  set frictionMix(value: FrictionMix) {
    this.#set('frictionMix', value);
  }

  /** The time constant of a robot's contacts and limits, in seconds. 0 is rigid. */
  get contactTime(): number {
    return this.#live.settings.contactTime;
  }

  set contactTime(value: number) {
    this.#set('contactTime', value);
  }

  /** The options with which it simulates robots in joint space, if it was made with any. They are frozen. */
  get jointSpace(): Readonly<JointSpaceOptions> | undefined {
    return this.#live.settings.jointSpace;
  }

  /** Metres per second: a blow that is faster than this fires `'impact'`. */
  get impactSpeed(): number {
    return this.#live.settings.impactSpeed;
  }

  set impactSpeed(value: number) {
    this.#set('impactSpeed', value);
  }

  /** Seconds that the ticks so far have covered. */
  get time(): number {
    return this.#live.clock.time;
  }

  /** The number of ticks so far. */
  get tickCount(): number {
    return this.#live.clock.tickCount;
  }

  /** What the last tick worked on, and the time of each of its phases. Each read makes a new object. */
  get stats(): Stats {
    return readStats(this.#live.kernel);
  }

  /** How far render positions are from the last tick but one (0) to the last (1). It is leftover / fixedDt after `step`, and 1 after `tick`. Write it if you keep your own clock. */
  get alpha(): number {
    return this.#live.clock.alpha;
  }

  set alpha(value: number) {
    this.#live.clock.alpha = share(value, 'World', 'alpha');
  }

  /** In order of creation, until one is removed. A list that you hold never changes: ask again for the new one. */
  get particles(): readonly Particle[] {
    return this.#live.particles.handles;
  }

  /** Its constraints, listed as {@link World.particles} are. */
  get constraints(): readonly Constraint[] {
    return this.#live.constraints.handles;
  }

  /** Its bodies, listed as {@link World.particles} are. */
  get bodies(): readonly Body[] {
    return this.#live.bodies.handles;
  }

  /** Its joints, listed as {@link World.particles} are. */
  get joints(): readonly Joint[] {
    return this.#live.joints.handles;
  }

  /** Its couplings, listed as {@link World.particles} are. */
  get couplings(): readonly Coupling[] {
    return this.#live.couplings.handles;
  }

  /** Its surfaces, listed as {@link World.particles} are. */
  get surfaces(): readonly Surface[] {
    return this.#live.surfaces.handles;
  }

  /** Its ropes, listed as {@link World.particles} are. */
  get ropes(): readonly Rope[] {
    return this.#live.ropes.handles;
  }

  /** Its characters, listed as {@link World.particles} are. Their bodies are among {@link World.bodies}. */
  get characters(): readonly Character[] {
    return this.#live.characters.handles;
  }

  /** Its vehicles, listed as {@link World.particles} are. */
  get vehicles(): readonly Vehicle[] {
    return this.#live.vehicles.handles;
  }

  /** Its assemblies, listed as {@link World.particles} are. */
  get assemblies(): readonly Assembly[] {
    return this.#live.assemblies.handles;
  }

  /** Whether {@link World.dispose} was called. */
  get disposed(): boolean {
    return this.#core.isDisposed;
  }

  /** The size of its WebAssembly memory, in bytes. It grows on demand, and is reused after removals. */
  get memoryBytes(): number {
    return this.#core.kernel.bytes;
  }

  /** Adds a frame of `frameDt` seconds to the accumulator, runs the whole ticks that are due, and returns how many. */
  step(frameDt: number): number {
    if (typeof frameDt !== 'number' || !(frameDt >= 0 && frameDt < Infinity)) nonNegative(frameDt, 'step', 'frameDt');
    return step(this.#core, frameDt);
  }

  /** Runs exactly one tick of `fixedDt`, and leaves the accumulator alone. */
  tick(): void {
    tick(this.#core);
  }

  /** Adds a sphere that does not rotate. */
  addParticle(options: ParticleOptions): Particle {
    return addParticle(this.#core, options);
  }

  /** Keeps two things at a distance. `a` may be `null`, for a point fixed in the world. */
  addConstraint(a: Particle | Body | null, b: Particle | Body, options?: ConstraintOptions): Constraint {
    return addConstraint(this.#core, a, b, options);
  }

  /** Unpins a particle, and holds it where it now is in the frame of a body. The two then pass through each other. */
  attach(particle: Particle, body: Body): Constraint {
    return attach(this.#core, particle, body);
  }

  /** Adds a rigid solid. */
  addBody(options: BodyOptions): Body {
    return addBody(this.#core, options);
  }

  /**
   * Joins two bodies. `a` may be `null`, for the world. Up to three hinges or sliders between the same two act one after
   * another, in the order in which they were added, as if weightless bodies were between them.
   */
  addJoint(a: Body | null, b: Body, options: JointOptions): Joint {
    return addJoint(this.#core, a, b, options);
  }

  /** Acts on Σ ratio × position over some joints. With no options that sum is held as it now is, which makes gears, racks and belts. */
  addCoupling(terms: readonly CouplingTermOptions[], options?: CouplingOptions): Coupling {
    return addCoupling(this.#core, terms, options);
  }

  /** Lays triangles over particles that constraints join, which makes them cloth. */
  addSurface(options: SurfaceOptions): Surface {
    return addSurface(this.#core, options);
  }

  /** Lays tetrahedra of a rubbery solid over particles. Each keeps its volume. It returns their outside. */
  addVolume(options: VolumeOptions): Surface {
    return addVolume(this.#core, options);
  }

  /** Adds a capsule that walks, climbs steps and jumps. */
  addCharacter(options?: CharacterOptions): Character {
    return addCharacter(this.#core, options);
  }

  /** Makes a rope of particles that constraints join in a row. */
  addRope(options: RopeOptions): Rope {
    return addRope(this.#core, options);
  }

  /** Puts a dynamic body on sprung wheels, which steer, drive and brake it. */
  addVehicle(chassis: Body, options: VehicleOptions): Vehicle {
    return addVehicle(this.#core, chassis, options);
  }

  /**
   * Makes one thing of all that `build` adds to the world: the way to write a builder. The assembly takes on the
   * properties of the object that `build` returns, getters too. If `build` throws, what it added is removed.
   */
  // eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- Extra is what a callback returns
  addAssembly<Extra extends object | void = void>(
    options: AssemblyOptions,
    build: (assembly: Assembly) => Extra,
  ): Extra extends object ? Assembly & Extra : Assembly {
    return addAssembly(this.#core, options, build) as Extra extends object ? Assembly & Extra : Assembly;
  }

  /** At once, pushes the dynamic bodies and free particles near a point away from it, each by the area that faces it. Nothing gives shelter. */
  explode(options: ExplosionOptions): void {
    explode(this.#core, options);
  }

  /** Lets one pair pass through each other (`false`), or leaves it to their layers and groups again (`true`). */
  setCollision(a: Particle | Body, b: Particle | Body, collide: boolean): void {
    setCollision(this.#core, a, b, collide);
  }

  /**
   * Gives this world a collider for a pair of shape types: `'sphere'`, `'box'`, `'capsule'`, `'plane'`, `'mesh'`, `'convex'` (any other convex shape), or the `name` of a custom shape.
   * One for two built-in types takes the place of the engine's in the contacts of bodies. `null` takes it away again. It wakes every body.
   */
  setCollider(a: string, b: string, collider: Collider | null): void {
    this.#core.customs.register(a, b, collider);
  }

  /** Removes a thing with its constraints, joints and couplings, or an assembly with all its parts. Removing twice is allowed. */
  remove(thing: Thing): void {
    entryOf(this.#core, thing, 'remove', 'thing', 'a Particle, Constraint, Body, Joint, Coupling, Surface, Rope, Vehicle or Assembly').remove();
    deliverEvents(this.#core);
  }

  /** Removes everything. The options, the clock and the listeners stay. */
  clear(): void {
    if (!this.disposed) this.#core.clear();
    deliverEvents(this.#core);
  }

  /** Removes everything and lets the memory go early. It is never required. The world cannot be used afterwards. */
  dispose(): void {
    this.#core.dispose();
  }

  /** The thing with this name, if there is one. */
  find(name: string): Thing | undefined {
    return this.#live.names.find(text(name, 'find', 'name'))?.handle as Thing | undefined;
  }

  /** x, y and z of each particle at the last tick, in metres. Given `out`, it fills that and allocates nothing. */
  readPositions<Out extends FloatArray = Float32Array<ArrayBuffer>>(out?: Out): Out {
    const { kernel, particles } = this.#core;
    const filled = output(out, 3 * particles.count, 'readPositions');
    copyPositions(kernel, particles, filled);
    return filled;
  }

  /** x, y and z of each particle, blended between the last two ticks by {@link World.alpha}. These are the ones to draw. */
  readRenderPositions<Out extends FloatArray = Float32Array<ArrayBuffer>>(out?: Out): Out {
    const { kernel, particles, clock } = this.#core;
    const filled = output(out, 3 * particles.count, 'readRenderPositions');
    copyBlended(kernel, particles, clock, filled);
    return filled;
  }

  /** x, y and z of each particle's velocity, in metres per second. */
  readVelocities<Out extends FloatArray = Float32Array<ArrayBuffer>>(out?: Out): Out {
    const { kernel, particles } = this.#core;
    const filled = output(out, 3 * particles.count, 'readVelocities');
    copyVelocities(kernel, particles, filled);
    return filled;
  }

  /** Both ends of each constraint, blended: six numbers each, in metres. */
  readConstraintLines<Out extends FloatArray = Float32Array<ArrayBuffer>>(out?: Out): Out {
    const { kernel, constraints, clock } = this.#core;
    const filled = output(out, 6 * constraints.count, 'readConstraintLines');
    copyLinkEnds(kernel, constraints, clock, filled);
    return filled;
  }

  /** Of each body at the last tick: x, y and z of its origin, in metres, and then x, y, z and w of its quaternion. */
  readPoses<Out extends FloatArray = Float32Array<ArrayBuffer>>(out?: Out): Out {
    const { kernel, bodies } = this.#core;
    const filled = output(out, POSE_NUMBERS * bodies.count, 'readPoses');
    copyPoses(kernel, bodies.count, null, POSE_NUMBERS, filled);
    return filled;
  }

  /** The same, blended between the last two ticks by {@link World.alpha}. These are the ones to draw. */
  readRenderPoses<Out extends FloatArray = Float32Array<ArrayBuffer>>(out?: Out): Out {
    const { kernel, bodies, clock } = this.#core;
    const filled = output(out, POSE_NUMBERS * bodies.count, 'readRenderPoses');
    copyPoses(kernel, bodies.count, clock, POSE_NUMBERS, filled);
    return filled;
  }

  /** The render poses of these bodies as 4 × 4 matrices, of 16 numbers each, by columns. It can fill three.js's `instanceMatrix.array`. */
  readRenderMatrices<Out extends FloatArray = Float32Array<ArrayBuffer>>(bodies: readonly Body[], out?: Out): Out {
    return readRenderMatrices(this.#core, bodies, out);
  }

  /** x, y and z of each body's origin at the last tick, in metres, for when rotations are not needed. */
  readBodyPositions<Out extends FloatArray = Float32Array<ArrayBuffer>>(out?: Out): Out {
    const { kernel, bodies } = this.#core;
    const filled = output(out, 3 * bodies.count, 'readBodyPositions');
    copyPoses(kernel, bodies.count, null, 3, filled);
    return filled;
  }

  /** Outlines of the shapes, particles, constraints, joints, couplings and loaded contacts, at their render poses. It makes new arrays, and is meant for debugging. */
  readDebugLines(): DebugLines {
    return drawDebugLines(this, this.#core);
  }

  /** The first thing that a ray meets, or `null`. `direction` may have any length but 0. A ray skips a shape that it starts inside. */
  raycast(origin: Vec3Like, direction: Vec3Like, options?: RayOptions): Hit | null {
    return raycast(this.#core, origin, direction, options);
  }

  /** Everything that a ray meets, nearest first, and each thing once. */
  raycastAll(origin: Vec3Like, direction: Vec3Like, options?: RayOptions): Hit[] {
    return raycastAll(this.#core, origin, direction, options);
  }

  /** Casts many rays, of six numbers each: the origin and the direction. It gives the metres to each first hit, or `Infinity`. */
  raycastMany<Out extends FloatArray = Float32Array<ArrayBuffer>>(rays: ArrayLike<number>, out?: Out, options?: RayOptions): Out {
    return raycastMany(this.#core, rays, out, options);
  }

  /**
   * The first thing that a shape meets as it moves from `origin` in a straight line, or `null`. One that starts well inside
   * something meets it at distance 0. One that rests on something may slide along it, or leave it.
   */
  shapeCast(shape: Shape, origin: Vec3Like, direction: Vec3Like, options?: ShapeCastOptions): Hit | null {
    return shapeCast(this.#core, shape, origin, direction, options);
  }

  /** The particles and bodies that a shape at `position` overlaps. */
  overlap(shape: Shape, position: Vec3Like, options?: OverlapOptions): (Particle | Body)[] {
    return overlap(this.#core, shape, position, options);
  }

  /** How deep a shape at `position` is in each shape that it overlaps, and the way out, deepest first. A mesh may give several, as in a corner. */
  penetrations(shape: Shape, position: Vec3Like, options?: OverlapOptions): Penetration[] {
    return penetrations(this.#core, shape, position, options);
  }

  /** The particles and bodies that hold a point. */
  queryPoint(point: Vec3Like, options?: QueryOptions): (Particle | Body)[] {
    return queryPoint(this.#core, point, options);
  }

  /** Takes hold of the first thing that a ray meets, for dragging with a pointer. It gives `null` unless that is a free particle or a dynamic body. */
  grab(origin: Vec3Like, direction: Vec3Like, options?: GrabOptions): Grab | null {
    return grab(this.#core, origin, direction, options);
  }

  /** The energy of what can move, in joules. */
  energy(): Energy {
    return measureEnergy(this.#core);
  }

  /** Sixteen hex digits that sum up all that decides the world's future, but not its clock. The same calls give the same hash on every machine. */
  hash(): string {
    return hashState(this.#core);
  }

  /** Keeps this moment, for {@link World.restore}. It changes nothing, and a listener may call it. */
  snapshot(): Snapshot {
    return takeSnapshot(this.#core);
  }

  /**
   * Goes back, or forward, to a snapshot of this world, any number of times. The same calls then give the same ticks and events.
   * The handles that were alive then work again, and all others read as removed. Listeners, `userData` and the accumulator stay as they are.
   */
  restore(snapshot: Snapshot): void {
    restore(this.#core, snapshot);
  }

  /**
   * Calls `listener` between ticks, where it may add and remove anything, and returns a function that unsubscribes it.
   * If it throws, the step is finished first, and then throws that error.
   */
  on<Name extends keyof WorldEvents>(event: Name, listener: (event: WorldEvents[Name]) => void): () => void {
    return this.#live.events.on(event, listener);
  }

  get #live(): Core {
    this.#core.assertAlive();
    return this.#core;
  }

  #set(option: keyof typeof WORLD_OPTIONS, value: unknown): void {
    this.#live.settings.change({ [option]: WORLD_OPTIONS[option](value, 'World', option) });
  }
}
