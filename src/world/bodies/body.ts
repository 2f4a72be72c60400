import { copyBlendedPose, POSE_NUMBERS } from '../../bridge/poses';
import { optional } from '../../input/checks';
import type { MixRule } from '../../input/quantities';
import { Quat, type QuatLike } from '../../math/quat';
import { Vec3, type Vec3Like, ZERO } from '../../math/vec3';
import { force as checkForce, point as checkPoint } from '../../math/vectors';
import { Handle } from '../handle';
import type { MixOptions } from '../mixing';
import type { Shape } from '../shapes/types';
import { type BodyContact, readContacts } from './contacts';
import type { BodyEntry, BodyState } from './entry';
import { BODY_OPTIONS, type BodyType, type Locks, unlessLocked } from './options';
import { keepEntries, type PlacedShape, type ShapeOptions, shownShapes } from './shapes';
import type { Fluid, FluidOptions } from './surface';

const renderPose = /* @__PURE__ */ new Float64Array(POSE_NUMBERS);

/** A rigid solid of one or more shapes. Make one with {@link World.addBody}. A write wakes it and what it touches, unless the value is the same. */
export class Body extends Handle {
  readonly #entry: BodyEntry;

  private constructor(entry: unknown) {
    super(entry);
    this.#entry = entry as BodyEntry;
  }

  /** How it moves. Making it static stops it. */
  get type(): BodyType {
    return this.#state.type;
  }

  set type(value: BodyType) {
    this.#set('type', value);
  }

  /** Its shape, or the first of its shapes. Assigning leaves it with that one alone, as for {@link Body.shapes}. */
  get shape(): Shape {
    return this.shapes[0].shape;
  }

  set shape(value: Shape) {
    const shapes = BODY_OPTIONS.shape(value, 'Body', 'shape');
    if (shapes !== this.#state.shapes) this.#entry.change({ shapes });
  }

  /**
   * Its shapes, each with its place in the body. Assigning keeps its joints, what it touches and a mass that was given. A mass from density follows.
   * What is in a sensor stays in it, if the new list has the same entry, or a new sensor with the same name.
   */
  get shapes(): readonly PlacedShape[] {
    return shownShapes(this.#state.shapes);
  }

  set shapes(value: readonly ShapeOptions[]) {
    if (value !== this.shapes) this.#entry.change({ shapes: keepEntries(BODY_OPTIONS.shapes(value, 'Body', 'shapes'), value, this.shapes) });
  }

  /** The origin of its frame at the last tick, in metres. Assigning teleports, and ends a `moveTo`. Its rotation is still blended. */
  get position(): Vec3 {
    return this.#entry.origin;
  }

  set position(value: Vec3Like) {
    const position = BODY_OPTIONS.position(value, 'Body', 'position');
    if (!position.equals(this.position)) this.#entry.teleport({ position });
  }

  /** The rotation of its frame at the last tick. Assigning turns it at once. Its position is still blended, and still follows a `moveTo`. */
  get quaternion(): Quat {
    return this.#entry.quaternion;
  }

  set quaternion(value: QuatLike) {
    const quaternion = BODY_OPTIONS.quaternion(value, 'Body', 'quaternion');
    if (!quaternion.equals(this.quaternion)) this.#entry.teleport({ quaternion });
  }

  /** Where to draw its origin, in metres: between the last two ticks, by {@link World.alpha}. */
  get renderPosition(): Vec3 {
    const pose = this.#renderPose;
    return new Vec3(pose[0], pose[1], pose[2]);
  }

  /** The rotation to draw it with. */
  get renderQuaternion(): Quat {
    const pose = this.#renderPose;
    return new Quat(pose[3], pose[4], pose[5], pose[6]);
  }

  /** Of its centre of mass, in metres per second. A static body ignores writes. */
  get velocity(): Vec3 {
    return this.#entry.velocity;
  }

  set velocity(value: Vec3Like) {
    const velocity = BODY_OPTIONS.velocity(value, 'Body', 'velocity');
    if (!velocity.equals(this.velocity)) this.#entry.setMotion(velocity, this.angularVelocity);
  }

  /** Radians per second, about the world's axes. A static body ignores writes. */
  get angularVelocity(): Vec3 {
    return this.#entry.spin;
  }

  set angularVelocity(value: Vec3Like) {
    const spin = BODY_OPTIONS.angularVelocity(value, 'Body', 'angularVelocity');
    if (!spin.equals(this.angularVelocity)) this.#entry.setMotion(this.velocity, spin);
  }

  /** Kilograms. Assigning scales the inertia of its shapes with it. */
  get mass(): number {
    return this.#entry.isDynamic ? this.#entry.kernel.traits.get(this.#entry.id, 'mass') : this.#massProperties.mass;
  }

  set mass(value: number) {
    const mass = BODY_OPTIONS.mass(value, 'Body', 'mass');
    if (mass !== this.mass) this.#entry.setMass(mass);
  }

  /** Kilograms per cubic metre. If it was given a mass, this is that mass over its volume. */
  get density(): number {
    const { mass, density } = this.#state;
    return mass === undefined ? density : mass / this.#massProperties.volume;
  }

  set density(value: number) {
    const density = BODY_OPTIONS.density(value, 'Body', 'density');
    if (density !== this.density) this.#entry.change({ density, mass: undefined });
  }

  /** In its own frame, in metres. */
  get centerOfMass(): Vec3 {
    return this.#massProperties.centre;
  }

  set centerOfMass(value: Vec3Like) {
    this.#set('centerOfMass', value);
  }

  /** Its moments about its own axes, through its centre of mass, in kg·m²: the diagonal of its tensor. */
  get inertia(): Vec3 {
    return new Vec3(...this.#massProperties.inertia.slice(0, 3));
  }

  set inertia(value: Vec3Like) {
    this.#set('inertia', value);
  }

  /** The entries xy, yz and zx of its inertia tensor, along its own axes, in kg·m². */
  get inertiaProducts(): Vec3 {
    return new Vec3(...this.#massProperties.inertia.slice(3));
  }

  set inertiaProducts(value: Vec3Like) {
    this.#set('inertiaProducts', value);
  }

  /** Per second, on its velocity, beside the world's. */
  get damping(): number {
    return this.#state.damping;
  }

  set damping(value: number) {
    this.#set('damping', value);
  }

  /** Per second, on its angular velocity, beside the world's. */
  get angularDamping(): number {
    return this.#state.angularDamping;
  }

  set angularDamping(value: number) {
    this.#set('angularDamping', value);
  }

  /** What the world's gravity is multiplied by. */
  get gravityScale(): number {
    return this.#state.gravityScale;
  }

  set gravityScale(value: number) {
    this.#set('gravityScale', value);
  }

  /** The axes of the world along which it may not move. */
  get lockTranslation(): Locks {
    return this.#state.lockTranslation;
  }

  set lockTranslation(value: boolean | Locks) {
    this.#set('lockTranslation', value);
  }

  /** The axes of the world about which it may not turn. */
  get lockRotation(): Locks {
    return this.#state.lockRotation;
  }

  set lockRotation(value: boolean | Locks) {
    this.#set('lockRotation', value);
  }

  /** Coulomb's coefficient, for the shapes that have none of their own. */
  get friction(): number {
    return this.#state.friction;
  }

  set friction(value: number) {
    this.#set('friction', value);
  }

  /** From 0 to 1, for the shapes that have none of their own. */
  get restitution(): number {
    return this.#state.restitution;
  }

  set restitution(value: number) {
    this.#set('restitution', value);
  }

  /** The rule for the friction of its pairs, for the shapes that have none of their own. */
  get frictionMix(): MixRule | undefined {
    return this.#state.frictionMix;
  }

  set frictionMix(value: MixRule | undefined) {
    this.#setOptional('frictionMix', value);
  }

  /** The rule for the restitution of its pairs, for the shapes that have none of their own. */
  get restitutionMix(): MixRule | undefined {
    return this.#state.restitutionMix;
  }

  set restitutionMix(value: MixRule | undefined) {
    this.#setOptional('restitutionMix', value);
  }

  /** A ball or a wheel rests on slopes whose tangent is less. It is for the shapes that have none of their own. */
  get rollingResistance(): number {
    return this.#state.rollingResistance;
  }

  set rollingResistance(value: number) {
    this.#set('rollingResistance', value);
  }

  /** The velocity of its surface, in metres per second and in its own frame, for the shapes that have none of their own. */
  get surfaceVelocity(): Vec3 {
    return this.#state.surfaceVelocity;
  }

  set surfaceVelocity(value: Vec3Like) {
    this.#set('surfaceVelocity', value);
  }

  /** The only side from which it is solid, in its own frame, for the shapes that have none of their own. `undefined` is all sides. */
  get oneWay(): Vec3 | undefined {
    return this.#state.oneWay;
  }

  set oneWay(value: Vec3Like | undefined) {
    this.#setOptional('oneWay', value);
  }

  /** The fluid that it is, or `undefined` if it is none. To change it, assign the whole of it. */
  get fluid(): Fluid | undefined {
    return this.#state.fluid;
  }

  set fluid(value: FluidOptions | undefined) {
    this.#setOptional('fluid', value);
  }

  /** The layers that it is on, as 32 bits. */
  get layer(): number {
    return this.#state.layer;
  }

  set layer(value: number) {
    this.#set('layer', value);
  }

  /** The layers that it collides with, as 32 bits. */
  get mask(): number {
    return this.#state.mask;
  }

  set mask(value: number) {
    this.#set('mask', value);
  }

  /** Things with the same group, other than 0, never collide. */
  get group(): number {
    return this.#state.group;
  }

  set group(value: number) {
    this.#set('group', value);
  }

  /** While false, it keeps its state but neither moves nor collides, and its constraints and joints rest. */
  get enabled(): boolean {
    return this.#state.enabled;
  }

  set enabled(value: boolean) {
    this.#set('enabled', value);
  }

  /** Whether it touches nothing, and only fires events for what overlaps it. */
  get sensor(): boolean {
    return this.#state.sensor;
  }

  set sensor(value: boolean) {
    this.#set('sensor', value);
  }

  /** What pressed on it in the last tick: one entry for each pair of shapes and each normal. It holds while it sleeps. Each read makes a new list. */
  get contacts(): BodyContact[] {
    return readContacts(this.#entry);
  }

  /** The sum of what its contacts exert on it, in newtons, as a mean over the last tick. It holds while it sleeps. */
  get contactForce(): Vec3 {
    return this.#load('x');
  }

  /** The same for torque, in newton-metres: about its centre of mass if it is dynamic, and otherwise about its origin. */
  get contactTorque(): Vec3 {
    return this.#load('normalX');
  }

  /** 0xRRGGBB, for viewers. */
  get color(): number | undefined {
    this.#entry.assertAlive();
    return this.#entry.color;
  }

  set color(value: number | undefined) {
    this.#entry.assertAlive();
    this.#entry.color = optional(BODY_OPTIONS.color)(value, 'Body', 'color');
  }

  /** Whether it has settled and is left out of the ticks. A static body always has. */
  get sleeping(): boolean {
    return this.#entry.kernel.call.isSleeping(this.#entry.id) !== 0;
  }

  /** Wakes it, and whatever it touches. */
  wake(): void {
    this.#entry.kernel.call.wake(this.#entry.id);
  }

  /** Pushes with `force` newtons, for the same time as {@link Particle.applyForce}. Default point: its centre of mass. */
  applyForce(force: Vec3Like, worldPoint?: Vec3Like): void {
    const push = checkForce(force, 'applyForce', 'force');
    this.#give('addTorque', this.#momentOf(push, worldPoint, 'applyForce'));
    this.#give('addForce', push);
  }

  /** Twists with `torque` newton-metres about the world's axes, for the same time as a force. */
  applyTorque(torque: Vec3Like): void {
    this.#give('addTorque', checkForce(torque, 'applyTorque', 'torque'));
  }

  /** Changes its motion at once, by `impulse` newton-seconds. Default point: its centre of mass. */
  applyImpulse(impulse: Vec3Like, worldPoint?: Vec3Like): void {
    const push = checkForce(impulse, 'applyImpulse', 'impulse');
    this.#give('addAngularImpulse', this.#momentOf(push, worldPoint, 'applyImpulse'));
    this.#give('addImpulse', unlessLocked(push, this.lockTranslation));
  }

  /** Changes its spin at once, by `impulse` newton-metre-seconds about the world's axes. */
  applyAngularImpulse(impulse: Vec3Like): void {
    this.#give('addAngularImpulse', checkForce(impulse, 'applyAngularImpulse', 'impulse'));
  }

  /** Makes a kinematic body travel to a pose, in the same time as {@link Particle.moveTo}. Default rotation: its present one. */
  moveTo(position: Vec3Like, quaternion?: QuatLike): void {
    const { kernel, id } = this.#entry;
    const { x, y, z } = checkPoint(position, 'moveTo', 'position');
    const rotation = quaternion === undefined ? this.quaternion : BODY_OPTIONS.quaternion(quaternion, 'moveTo', 'quaternion');
    if (this.type !== 'kinematic')
      throw new TypeError("moveTo: the body must be kinematic. Set type = 'kinematic' first, or assign its position to teleport it.");
    if (!this.enabled) return;
    kernel.call.setTarget(id, x, y, z);
    kernel.call.setTargetRotation(id, ...rotation.toArray());
  }

  /** The velocity of the point of it that is at `worldPoint`, in metres per second. */
  velocityAt(worldPoint: Vec3Like): Vec3 {
    // A listener may ask this of a removed body, which has its properties and no node.
    const centre = this.removed ? this.localToWorld(this.#entry.centre) : this.#entry.position;
    return this.velocity.add(this.angularVelocity.cross(checkPoint(worldPoint, 'velocityAt', 'worldPoint').sub(centre)));
  }

  /** Converts a point in the body's frame to the world's, in metres. */
  localToWorld(point: Vec3Like): Vec3 {
    return this.quaternion.rotate(checkPoint(point, 'localToWorld', 'point')).add(this.position);
  }

  /** Converts a point in the world's frame to the body's, in metres. */
  worldToLocal(point: Vec3Like): Vec3 {
    return this.quaternion.inverse().rotate(checkPoint(point, 'worldToLocal', 'point').sub(this.position));
  }

  /** Metres from a point in the world to the nearest of its shapes. It is negative inside one. A custom shape counts only if it has a `distance`. */
  distanceTo(point: Vec3Like): number {
    const { core, kernel, id } = this.#entry;
    const { x, y, z } = checkPoint(point, 'distanceTo', 'point');
    const distance = kernel.call.distanceToBody(id, x, y, z);
    core.customs.rethrow();
    return distance;
  }

  get #state(): BodyState {
    this.#entry.assertAlive();
    return this.#entry.state;
  }

  get #massProperties(): BodyEntry['massProperties'] {
    this.#entry.assertAlive();
    return this.#entry.massProperties;
  }

  get #renderPose(): Float64Array {
    const { kernel, core, id } = this.#entry;
    copyBlendedPose(kernel, id, core.clock, POSE_NUMBERS, renderPose, 0);
    return renderPose;
  }

  #load(field: 'x' | 'normalX'): Vec3 {
    const { kernel, id } = this.#entry;
    kernel.call.measureLoad(id);
    return kernel.casts.hits.getVector(0, field);
  }

  #momentOf(push: Vec3, worldPoint: Vec3Like | undefined, call: string): Vec3 {
    return worldPoint === undefined ? ZERO : checkPoint(worldPoint, call, 'worldPoint').sub(this.#entry.position).cross(push);
  }

  /** Only a dynamic body that is enabled takes it. */
  #give(call: 'addForce' | 'addTorque' | 'addImpulse' | 'addAngularImpulse', { x, y, z }: Pick<Vec3, 'x' | 'y' | 'z'>): void {
    const { kernel, id, isDynamic } = this.#entry;
    if (isDynamic && this.enabled && (x !== 0 || y !== 0 || z !== 0)) kernel.call[call](id, x, y, z);
  }

  /** `undefined` takes the option away. */
  #setOptional(field: keyof MixOptions | 'oneWay' | 'fluid', value: unknown): void {
    if (value !== undefined) this.#set(field, value);
    else if (this[field] !== undefined) this.#entry.change({ [field]: undefined });
  }

  #set(field: Exclude<keyof BodyState, 'shapes' | 'mass' | 'density'>, value: unknown): void {
    const before = this[field];
    const after = BODY_OPTIONS[field](value, 'Body', field);
    if (JSON.stringify(before) !== JSON.stringify(after)) this.#entry.change({ [field]: after });
  }
}
