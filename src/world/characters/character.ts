import { between } from '../../input/checks';
import { limits } from '../../input/limits';
import type { Quat, QuatLike } from '../../math/quat';
import { Vec3, type Vec3Like } from '../../math/vec3';
import type { Body } from '../bodies/body';
import { shapeAt } from '../bodies/entry';
import type { PlacedShape } from '../bodies/shapes';
import { Handle } from '../handle';
import type { CharacterEntry } from './entry';
import { CHARACTER_OPTIONS, type CharacterState } from './options';

/** What a character stands on. */
export interface CharacterGround {
  /** `null` is the world's ground. */
  readonly object: Body | null;
  /** The entry of that body's shapes. */
  readonly shape: PlacedShape | undefined;
  /** Where they touch, in metres. */
  readonly point: Vec3;
  /** That of the surface. On the edge of a step it is that of the tread. */
  readonly normal: Vec3;
  /** That of the surface at that point, with a conveyor's, in metres per second. */
  readonly velocity: Vec3;
}

/** A capsule that walks, climbs steps, jumps and pushes. Make one with {@link World.addCharacter}. */
export class Character extends Handle {
  readonly #entry: CharacterEntry;

  private constructor(entry: unknown) {
    super(entry);
    this.#entry = entry as CharacterEntry;
  }

  /** What rays, sensors, events, ropes and capes see. Its origin is at the feet. Removing either removes both. */
  get body(): Body {
    this.#entry.assertAlive();
    return this.#entry.body.handle;
  }

  /** Metres per second over what it stands on, until it is written again. It keeps that speed on a slope, and its part along `up` is ignored. */
  get walkVelocity(): Vec3 {
    return this.#state.walkVelocity;
  }

  set walkVelocity(value: Vec3Like) {
    const walkVelocity = CHARACTER_OPTIONS.walkVelocity(value, 'Character', 'walkVelocity');
    if (!walkVelocity.equals(this.walkVelocity)) this.#entry.change({ walkVelocity });
  }

  /** Leaves the ground at `speed` metres per second, with the ground's own velocity. In the air it gives false, and nothing happens. */
  jump(speed: number): boolean {
    const { kernel, id, core } = this.#entry;
    const hasJumped = Boolean(kernel.call.jump(id, between(0, limits.speed)(speed, 'jump', 'speed')));
    core.customs.rethrow();
    return hasJumped;
  }

  /** What it stands on, or `null` in the air and on a slope that is too steep. */
  get ground(): CharacterGround | null {
    const { kernel, id, core } = this.#entry;
    const isFound = kernel.call.findGround(id) > 0;
    core.customs.rethrow();
    if (!isFound) return null;
    const { hits } = kernel.casts;
    const shape = shapeAt(core, hits.node(0), hits.collider(0));
    return Object.freeze({ object: core.objectAt(hits.node(0)) as Body | null, shape, point: hits.point(0), normal: hits.normal(0), velocity: hits.point(1) });
  }

  /** In the world, in metres per second, with its walk. Write it for a double jump or a knock-back, which its feet then brake. */
  get velocity(): Vec3 {
    return this.body.velocity;
  }

  set velocity(value: Vec3Like) {
    this.body.velocity = CHARACTER_OPTIONS.walkVelocity(value, 'Character', 'velocity');
  }

  /** Of its feet at the last tick, in metres. Assigning teleports. If that puts it inside something, it comes out in the next tick. */
  get position(): Vec3 {
    return this.body.position;
  }

  set position(value: Vec3Like) {
    this.body.position = CHARACTER_OPTIONS.position(value, 'Character', 'position');
  }

  /** The way that it faces. Its y axis is always `up`, so a rotation that is assigned is stood upright. It turns with what it stands on. */
  get quaternion(): Quat {
    return this.body.quaternion;
  }

  set quaternion(value: QuatLike) {
    const quaternion = CHARACTER_OPTIONS.quaternion(value, 'Character', 'quaternion');
    if (!quaternion.equals(this.quaternion)) this.#entry.face(quaternion);
  }

  /** Where to draw its feet, in metres. */
  get renderPosition(): Vec3 {
    return this.body.renderPosition;
  }

  /** The rotation to draw it with. */
  get renderQuaternion(): Quat {
    return this.body.renderQuaternion;
  }

  /** The direction of its head, of length 1. Assign `undefined` to stand against gravity again. */
  get up(): Vec3 {
    const { gravity } = this.#entry.core.settings;
    return this.#state.up ?? (gravity.length() > 0 ? new Vec3().sub(gravity).normalize() : this.quaternion.rotate([0, 1, 0]));
  }

  set up(value: Vec3Like | undefined) {
    const up = CHARACTER_OPTIONS.up(value, 'Character', 'up');
    if (up ? !this.#state.up?.equals(up) : this.#state.up) this.#entry.change({ up });
  }

  /** Metres. A lower one crouches at once, and a higher one stands up as soon as there is room. */
  get height(): number {
    return this.#state.height;
  }

  set height(value: number) {
    this.#set('height', value);
  }

  /** The height that it has now, in metres. */
  get currentHeight(): number {
    return this.#state.currentHeight;
  }

  /** Of its capsule, in metres. */
  get radius(): number {
    return this.#state.radius;
  }

  set radius(value: number) {
    this.#set('radius', value);
  }

  /** The highest step that it climbs, in metres. */
  get stepHeight(): number {
    return this.#state.stepHeight;
  }

  set stepHeight(value: number) {
    this.#set('stepHeight', value);
  }

  /** The steepest slope that it walks and stands on, in radians. */
  get maxSlope(): number {
    return this.#state.maxSlope;
  }

  set maxSlope(value: number) {
    this.#set('maxSlope', value);
  }

  /** Newtons with which it pushes, and holds its ground against a push. */
  get pushForce(): number {
    return this.#state.pushForce;
  }

  set pushForce(value: number) {
    this.#set('pushForce', value);
  }

  /** Kilograms. */
  get mass(): number {
    return this.body.mass;
  }

  set mass(value: number) {
    this.body.mass = CHARACTER_OPTIONS.mass(value, 'Character', 'mass');
  }

  /** The layers that it is on, as 32 bits. */
  get layer(): number {
    return this.body.layer;
  }

  set layer(value: number) {
    this.body.layer = CHARACTER_OPTIONS.layer(value, 'Character', 'layer');
  }

  /** The layers that it collides with, as 32 bits. */
  get mask(): number {
    return this.body.mask;
  }

  set mask(value: number) {
    this.body.mask = CHARACTER_OPTIONS.mask(value, 'Character', 'mask');
  }

  /** Things of one group, other than 0, pass through each other. */
  get group(): number {
    return this.body.group;
  }

  set group(value: number) {
    this.body.group = CHARACTER_OPTIONS.group(value, 'Character', 'group');
  }

  get #state(): Readonly<CharacterState> {
    this.#entry.assertAlive();
    return this.#entry.state;
  }

  #set(field: 'radius' | 'height' | 'stepHeight' | 'maxSlope' | 'pushForce', value: number): void {
    if (CHARACTER_OPTIONS[field](value, 'Character', field) !== this.#state[field]) this.#entry.change({ [field]: value });
  }
}
