import { optional } from '../../input/checks';
import type { Quat, QuatLike } from '../../math/quat';
import type { Vec3, Vec3Like } from '../../math/vec3';
import { point as checkPoint } from '../../math/vectors';
import { Handle } from '../handle';
import type { BodyEntry, BodyState } from './entry';
import { BODY_OPTIONS, type BodyType } from './options';
import type { PlacedShape, Shape } from './shapes';

/** A rigid solid of one or more shapes. Make one with {@link World.addBody}. A write wakes what touches it, unless the value is the same. */
export class Body extends Handle {
  readonly #entry: BodyEntry;

  private constructor(entry: unknown) {
    super(entry);
    this.#entry = entry as BodyEntry;
  }

  /** How it moves. */
  get type(): BodyType {
    return this.#state.type;
  }

  /** Its shape, or the first of its shapes. */
  get shape(): Shape {
    return this.shapes[0].shape;
  }

  /** Its shapes, each with its place in the body. */
  get shapes(): readonly PlacedShape[] {
    return this.#state.shapes;
  }

  /** The origin of its frame, in metres. Assigning teleports. */
  get position(): Vec3 {
    return this.#state.position;
  }

  set position(value: Vec3Like) {
    this.#set('position', value);
  }

  /** The rotation of its frame. Assigning teleports. */
  get quaternion(): Quat {
    return this.#state.quaternion;
  }

  set quaternion(value: QuatLike) {
    this.#set('quaternion', value);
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

  /** While false, nothing collides with it, and its constraints rest. */
  get enabled(): boolean {
    return this.#state.enabled;
  }

  set enabled(value: boolean) {
    this.#set('enabled', value);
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

  /** Converts a point in the body's frame to the world's, in metres. */
  localToWorld(point: Vec3Like): Vec3 {
    return this.quaternion.rotate(checkPoint(point, 'localToWorld', 'point')).add(this.position);
  }

  /** Converts a point in the world's frame to the body's, in metres. */
  worldToLocal(point: Vec3Like): Vec3 {
    return this.quaternion.inverse().rotate(checkPoint(point, 'worldToLocal', 'point').sub(this.position));
  }

  /** Metres from a point in the world to the nearest of its shapes. It is negative inside one. */
  distanceTo(point: Vec3Like): number {
    const { kernel, id } = this.#entry;
    const { x, y, z } = checkPoint(point, 'distanceTo', 'point');
    return kernel.call.distanceToBody(id, x, y, z);
  }

  get #state(): BodyState {
    this.#entry.assertAlive();
    return this.#entry.state;
  }

  #set(field: Exclude<keyof BodyState, 'type' | 'shapes'>, value: unknown): void {
    const before = this.#state[field];
    const after = BODY_OPTIONS[field](value, 'Body', field);
    if (JSON.stringify(before) !== JSON.stringify(after)) this.#entry.change({ [field]: after });
  }
}
