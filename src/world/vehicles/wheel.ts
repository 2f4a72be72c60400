import { type Kernel, NONE } from '../../bridge/kernel';
import { Quat } from '../../math/quat';
import { angleOf } from '../../math/trig';
import { Vec3, type Vec3Like } from '../../math/vec3';
import type { Body } from '../bodies/body';
import { shapeAt } from '../bodies/entry';
import type { PlacedShape } from '../bodies/shapes';
import { Entry } from '../entry';
import type { VehicleEntry } from './entry';
import { leftOf } from './layout';
import { WHEEL_OPTIONS, type WheelState } from './options';

type Field = Parameters<Kernel['wheels']['get']>[1];

/** What a wheel stands on. */
export interface WheelGround {
  /** `null` is the world's ground. */
  readonly object: Body | null;
  /** The entry of that body's `shapes`. */
  readonly shape: PlacedShape | undefined;
  /** Where the middle of the tread touches it, in metres. */
  readonly point: Vec3;
  /** Out of its surface, with length 1. */
  readonly normal: Vec3;
}

/** One wheel. Get it from {@link Vehicle.wheels}. A write wakes its vehicle, unless the value is the same. */
export class Wheel {
  readonly #entry: VehicleEntry;
  readonly #index: number;

  /** Only a vehicle makes one. */
  private constructor(entry: unknown, index: number) {
    this.#entry = entry as VehicleEntry;
    this.#index = index;
    if (!(entry instanceof Entry)) throw new TypeError('Only a vehicle makes a wheel. List it in the wheels of world.addVehicle.');
  }

  /** Where to draw its centre, in metres. */
  get renderPosition(): Vec3 {
    const { renderPosition, renderQuaternion } = this.#live.chassis.handle;
    return renderQuaternion.rotate(this.#centreAt(this.#blend('previousCompression', 'compression'))).add(renderPosition);
  }

  /** The rotation to draw it with. It is that of the chassis for a wheel that has neither steered nor rolled, so model the wheel in the chassis's axes. */
  get renderQuaternion(): Quat {
    const { chassis, build } = this.#live;
    const rolled = Quat.fromAxisAngle(leftOf(build), this.#blend('previousAngle', 'angle'));
    return chassis.handle.renderQuaternion.multiply(this.#steering).multiply(rolled);
  }

  /** What it bore on in the last tick, or `null` in the air. */
  get ground(): WheelGround | null {
    const { core, kernel, chassis, build } = this.#live;
    const collider = this.#get('ground');
    if (collider === NONE || !(this.load > 0 || this.compression > 0)) return null;
    const node = kernel.colliders.get(collider, 'body');
    const normal = kernel.wheels.getVector(this.#id, 'normalX');
    const { position, quaternion } = chassis.pose;
    const axle = quaternion.multiply(this.#steering).rotate(leftOf(build));
    const spoke = normal.sub(axle.scale(normal.dot(axle))).normalize();
    const point = quaternion.rotate(this.#centreAt(this.compression)).add(position).sub(spoke.scale(this.radius));
    return { object: core.objectAt(node) as Body | null, shape: shapeAt(core, node, collider), point, normal };
  }

  /** Newtons with which it pressed on the ground, as a mean over the last tick. */
  get load(): number {
    return this.#get('load');
  }

  /** How fast its tread slides over the ground, as a share of its speed: 0 when it rolls, about 0.07 at the limit of its grip, and 1 when it is locked. */
  get slip(): number {
    return this.#get('slip');
  }

  /** Metres above full droop, from 0 to its travel. */
  get compression(): number {
    return this.#get('compression');
  }

  /** Radians by which it is steered. Left is positive. */
  get steerAngle(): number {
    return angleOf(this.#get('cosine'), this.#get('sine')) + 0;
  }

  /** Radians a second. Rolling forward is positive. */
  get spin(): number {
    return this.#get('spin');
  }

  set spin(value: number) {
    const { kernel, id } = this.#entry;
    if (kernel.wheels.set(this.#id, 'spin', WHEEL_OPTIONS.spin(value, 'Wheel', 'spin'))) kernel.call.wakeVehicle(id);
  }

  /** Its centre at full droop, in metres, in the chassis's frame. */
  get position(): Vec3 {
    return this.#state.position;
  }

  set position(value: Vec3Like) {
    this.#set('position', value);
  }

  /** Metres. */
  get radius(): number {
    return this.#state.radius;
  }

  set radius(value: number) {
    this.#set('radius', value);
  }

  /** Metres. */
  get width(): number {
    return this.#state.width;
  }

  set width(value: number) {
    this.#set('width', value);
  }

  /** Whether `steer` turns it. */
  get steered(): boolean {
    return this.#state.steered;
  }

  set steered(value: boolean) {
    this.#set('steered', value);
  }

  /** Whether the engine turns it. */
  get driven(): boolean {
    return this.#state.driven;
  }

  set driven(value: boolean) {
    this.#set('driven', value);
  }

  /** Whether the handbrake acts on it. */
  get handbrake(): boolean {
    return this.#state.handbrake;
  }

  set handbrake(value: boolean) {
    this.#set('handbrake', value);
  }

  /** Metres from full droop up to its bump stop. */
  get travel(): number {
    return this.#state.travel;
  }

  set travel(value: number) {
    this.#set('travel', value);
  }

  /** Hertz, at which its share of the chassis bounces on its spring. */
  get frequency(): number {
    return this.#state.frequency;
  }

  set frequency(value: number) {
    this.#set('frequency', value);
  }

  /** Of that bounce. 1 is critical. */
  get dampingRatio(): number {
    return this.#state.dampingRatio;
  }

  set dampingRatio(value: number) {
    this.#set('dampingRatio', value);
  }

  /** Its grip on ground of the default friction. Other ground scales it. */
  get friction(): number {
    return this.#state.friction;
  }

  set friction(value: number) {
    this.#set('friction', value);
  }

  /** The share of its load that slows it when the throttle is off. */
  get rollingResistance(): number {
    return this.#state.rollingResistance;
  }

  set rollingResistance(value: number) {
    this.#set('rollingResistance', value);
  }

  /** Having one keeps frameworks such as Vue from wrapping a wheel in a proxy. */
  get [Symbol.toStringTag](): string {
    return 'Wheel';
  }

  get #live(): VehicleEntry {
    this.#entry.assertAlive();
    return this.#entry;
  }

  get #id(): number {
    return this.#entry.wheelId(this.#index);
  }

  get #state(): WheelState {
    return this.#live.build.wheels[this.#index];
  }

  get #steering(): Quat {
    return Quat.fromAxisAngle(this.#live.build.up, this.steerAngle);
  }

  #centreAt(compression: number): Vec3 {
    return this.position.add(this.#live.build.up.scale(compression));
  }

  #get(field: Field): number {
    return this.#entry.kernel.wheels.get(this.#id, field) + 0;
  }

  #blend(before: Field, now: Field): number {
    return this.#get(now) - (1 - this.#entry.core.clock.alpha) * (this.#get(now) - this.#get(before));
  }

  #set(field: keyof WheelState, value: unknown): void {
    const state = this.#state;
    const checked = WHEEL_OPTIONS[field](value, 'Wheel', field);
    if (checked instanceof Vec3 ? checked.equals(state.position) : checked === state[field]) return;
    this.#entry.rebuild({ wheels: this.#entry.build.wheels.map((wheel, i) => (i === this.#index ? { ...state, [field]: checked } : wheel)) });
  }
}

export const makeWheel = (entry: VehicleEntry, index: number): Wheel => new (Wheel as unknown as new (...given: unknown[]) => Wheel)(entry, index);
