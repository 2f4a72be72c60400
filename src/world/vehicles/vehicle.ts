import type { Vec3, Vec3Like } from '../../math/vec3';
import type { Body } from '../bodies/body';
import { Handle } from '../handle';
import type { VehicleEntry } from './entry';
import { assertApart, NUMBER_OPTIONS, VEHICLE_OPTIONS } from './options';
import { makeWheel, type Wheel } from './wheel';

type Field = keyof typeof NUMBER_OPTIONS | 'tractionControl' | 'stabilityControl' | 'rollControl';

/** Wheels, an engine and brakes on a body. Get one from {@link World.addVehicle}. A write wakes it, unless the value is the same. */
export class Vehicle extends Handle {
  readonly #entry: VehicleEntry;
  #wheels: readonly Wheel[] | undefined;

  private constructor(entry: unknown) {
    super(entry);
    this.#entry = entry as VehicleEntry;
  }

  /** The body that its wheels carry. Removing that removes the vehicle. While it is not dynamic, the wheels do nothing. */
  get chassis(): Body {
    return this.#live.chassis.handle;
  }

  /** In the order in which they were given. */
  get wheels(): readonly Wheel[] {
    const entry = this.#live;
    return (this.#wheels ??= Object.freeze(entry.build.wheels.map((_, index) => makeWheel(entry, index))));
  }

  /** Metres per second at which its chassis moves forward through the world. It is below 0 in reverse. */
  get speed(): number {
    return this.#entry.kernel.call.vehicleSpeed(this.#entry.id) + 0;
  }

  /** From −1, full reverse, to 1. Like the other controls, it lasts until it is written again. It does not sleep while this is not 0. */
  get throttle(): number {
    return this.#get('throttle');
  }

  set throttle(value: number) {
    this.#set('throttle', NUMBER_OPTIONS.throttle(value, 'Vehicle', 'throttle'));
  }

  /** From −1 to 1. Left is positive. */
  get steer(): number {
    return this.#get('steer');
  }

  set steer(value: number) {
    this.#set('steer', NUMBER_OPTIONS.steer(value, 'Vehicle', 'steer'));
  }

  /** From 0 to 1. It acts on every wheel. */
  get brake(): number {
    return this.#get('brake');
  }

  set brake(value: number) {
    this.#set('brake', NUMBER_OPTIONS.brake(value, 'Vehicle', 'brake'));
  }

  /** From 0 to 1. It acts on the wheels that have one. */
  get handbrake(): number {
    return this.#get('handbrake');
  }

  set handbrake(value: number) {
    this.#set('handbrake', NUMBER_OPTIONS.handbrake(value, 'Vehicle', 'handbrake'));
  }

  /** Newton-metres at the driven wheels, in all. */
  get torque(): number {
    return this.#get('torque');
  }

  set torque(value: number) {
    this.#set('torque', NUMBER_OPTIONS.torque(value, 'Vehicle', 'torque'));
  }

  /** Watts at the driven wheels, in all. */
  get power(): number {
    return this.#get('power');
  }

  set power(value: number) {
    this.#set('power', NUMBER_OPTIONS.power(value, 'Vehicle', 'power'));
  }

  /** Metres per second, beyond which the engine does not drive the wheels. */
  get topSpeed(): number {
    return this.#get('topSpeed');
  }

  set topSpeed(value: number) {
    this.#set('topSpeed', NUMBER_OPTIONS.topSpeed(value, 'Vehicle', 'topSpeed'));
  }

  /** Newton-metres, in all, of the brake and of the handbrake each. */
  get brakeTorque(): number {
    return this.#get('brakeTorque');
  }

  set brakeTorque(value: number) {
    this.#set('brakeTorque', NUMBER_OPTIONS.brakeTorque(value, 'Vehicle', 'brakeTorque'));
  }

  /** Radians at full lock, of a wheel in the middle of the steered axle. */
  get maxSteer(): number {
    return this.#get('maxSteer');
  }

  set maxSteer(value: number) {
    this.#set('maxSteer', NUMBER_OPTIONS.maxSteer(value, 'Vehicle', 'maxSteer'));
  }

  /** The stiffness in roll that each axle's anti-roll bar adds, as a share of what its springs have. */
  get antiRoll(): number {
    return this.#get('antiRoll');
  }

  set antiRoll(value: number) {
    this.#set('antiRoll', NUMBER_OPTIONS.antiRoll(value, 'Vehicle', 'antiRoll'));
  }

  /** Whether the engine holds back a wheel that has lost its grip. */
  get tractionControl(): boolean {
    return this.#get('tractionControl') !== 0;
  }

  set tractionControl(value: boolean) {
    this.#set('tractionControl', Number(VEHICLE_OPTIONS.tractionControl(value, 'Vehicle', 'tractionControl')));
  }

  /** Whether the front tyres give way when the rear ones slide, which ends a spin. The handbrake overrides it. */
  get stabilityControl(): boolean {
    return this.#get('stabilityControl') !== 0;
  }

  set stabilityControl(value: boolean) {
    this.#set('stabilityControl', Number(VEHICLE_OPTIONS.stabilityControl(value, 'Vehicle', 'stabilityControl')));
  }

  /** Whether the tyres' side forces act so high on the chassis that it slides before it tips over. */
  get rollControl(): boolean {
    return this.#get('rollControl') !== 0;
  }

  set rollControl(value: boolean) {
    this.#set('rollControl', Number(VEHICLE_OPTIONS.rollControl(value, 'Vehicle', 'rollControl')));
  }

  /** In the chassis's frame, with length 1. */
  get forward(): Vec3 {
    return this.#live.build.forward;
  }

  set forward(value: Vec3Like) {
    this.#turn(VEHICLE_OPTIONS.forward(value, 'Vehicle', 'forward'), this.up);
  }

  /** In the chassis's frame, with length 1: the direction in which its wheels travel. */
  get up(): Vec3 {
    return this.#live.build.up;
  }

  set up(value: Vec3Like) {
    this.#turn(this.forward, VEHICLE_OPTIONS.up(value, 'Vehicle', 'up'));
  }

  get #live(): VehicleEntry {
    this.#entry.assertAlive();
    return this.#entry;
  }

  #get(field: Field): number {
    return this.#entry.kernel.vehicles.get(this.#entry.id, field);
  }

  #set(field: Field, value: number): void {
    const { kernel, id } = this.#entry;
    if (!kernel.vehicles.set(id, field, value)) return;
    if (field === 'steer' || field === 'maxSteer') kernel.call.vehicleChanged(id);
    else kernel.call.wakeVehicle(id);
  }

  #turn(forward: Vec3, up: Vec3): void {
    assertApart(forward, up, 'Vehicle');
    if (!forward.equals(this.forward) || !up.equals(this.up)) this.#entry.rebuild({ forward, up });
  }
}
