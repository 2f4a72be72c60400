import { NONE } from '../../bridge/kernel';
import { outOfRange } from '../../input/checks';
import { limits } from '../../input/limits';
import { readOptions, required } from '../../input/options';
import { MOST_FORCE } from '../../input/quantities';
import type { Vec3 } from '../../math/vec3';
import { BodyEntry } from '../bodies/entry';
import type { Core } from '../core';
import { Entry, type SavedEntry } from '../entry';
import { liveEntryOf, makeHandle } from '../handle';
import type { Registry } from '../registry';
import { isLeading, meanOf, spotsOf, writeBuild } from './layout';
import { assertApart, type Build, FORWARD, type GivenWheel, UP, VEHICLE_DEFAULTS, VEHICLE_OPTIONS, WHEEL_DEFAULTS, type WheelState } from './options';
import { Vehicle } from './vehicle';

/** Metres per second squared: what the default torque gives the chassis, and the default brakes would for each unit of grip. */
const [ACCELERATION, DECELERATION] = [4, 25];
/** Metres per second, up to which the default power keeps up the torque. */
const FULL_TORQUE_SPEED = 20;
/** In radii. */
const WIDTH = 0.6;

export interface SavedVehicle extends SavedEntry {
  readonly build: Build;
}

export class VehicleEntry extends Entry<Vehicle> {
  readonly handle: Vehicle = makeHandle(Vehicle, this);

  constructor(
    core: Core,
    readonly chassis: BodyEntry,
    public build: Build,
  ) {
    super(core, core.kernel.call.addVehicle(chassis.id, build.wheels.length));
  }

  get noun(): string {
    return 'Vehicle';
  }

  get registry(): Registry<VehicleEntry> {
    return this.core.vehicles;
  }

  /** The id of the record of a wheel. */
  wheelId(index: number): number {
    const { vehicles, wheels } = this.kernel;
    let id = vehicles.get(this.id, 'firstWheel');
    for (let i = 0; i < index && id !== NONE; i++) id = wheels.get(id, 'next');
    return id;
  }

  rebuild(changes: Partial<Build>): void {
    const { kernel } = this;
    const build = { ...this.build, ...changes };
    this.build = Object.freeze({ ...build, wheels: Object.freeze(build.wheels.map((wheel) => Object.freeze(wheel))) });
    const ids = build.wheels.map((_, i) => this.wheelId(i));
    writeBuild(kernel, this.id, ids, build);
    kernel.call.vehicleChanged(this.id);
  }

  save(): SavedVehicle {
    const { id, name, assembly, build } = this;
    return { id, name, assembly, build };
  }

  override load(saved: SavedVehicle): void {
    super.load(saved);
    this.build = saved.build;
  }

  protected release(): void {
    this.kernel.call.removeVehicle(this.id);
  }
}

/** A role that no wheel mentions goes to the wheels that usually have it. */
function completeWheels(given: readonly GivenWheel[], forward: Vec3, up: Vec3): WheelState[] {
  const positions = given.map(({ position }) => position);
  const inFront = spotsOf({ forward, up }, positions).map(isLeading);
  const [steers, drives, holds] = (['steered', 'driven', 'handbrake'] as const).map((role) => given.every((wheel) => wheel[role] === undefined));
  return given.map(({ spin: _spin, ...wheel }, i) => ({
    ...WHEEL_DEFAULTS,
    width: Math.max(WIDTH * wheel.radius, limits.leastSize),
    steered: steers && inFront[i],
    driven: drives,
    handbrake: holds && !inFront[i],
    ...wheel,
  }));
}

/** A chassis that has a vehicle may stop being dynamic, so one that is loaded need not be. */
export function addVehicle(core: Core, body: unknown, options: unknown, isLoaded = false): Vehicle {
  const { vehicles, wheels: wheelRecords } = core.kernel;
  const chassis = liveEntryOf(core, BodyEntry, body, 'addVehicle', 'chassis', 'a Body');
  const { wheels: listed, forward = FORWARD, up = UP, name, userData, ...given } = readOptions(VEHICLE_OPTIONS, options, 'addVehicle');
  const givenWheels = required(listed, 'addVehicle', 'wheels');
  assertApart(forward, up, 'addVehicle');
  if (!chassis.isDynamic && !isLoaded) throw outOfRange('addVehicle', 'chassis', 'a dynamic body', chassis.state.type);
  if (chassis.vehicle) throw new RangeError('addVehicle: chassis already has a vehicle. Remove that first, or give it all the wheels.');
  core.vehicles.assertRoom('addVehicle');
  core.names.assertFree(name, 'addVehicle');

  const wheels = completeWheels(givenWheels, forward, up);
  const radius = meanOf(wheels.map((wheel) => wheel.radius));
  const torqueFor = (acceleration: number): number => Math.min(chassis.handle.mass * acceleration * radius, MOST_FORCE) || 0;
  const torque = given.torque ?? torqueFor(ACCELERATION);
  const brakeTorque = torqueFor(DECELERATION * Math.max(1, ...wheels.map(({ friction }) => friction)));
  const fields = { ...VEHICLE_DEFAULTS, torque, power: (torque / radius) * FULL_TORQUE_SPEED, brakeTorque, ...given };

  const entry = new VehicleEntry(core, chassis, { forward, up, wheels });
  entry.enlist(name, userData);
  for (const [field, value] of Object.entries(fields)) vehicles.set(entry.id, field as keyof typeof fields, Number(value));
  entry.rebuild({});
  const { speed } = entry.handle;
  givenWheels.forEach(({ radius: own, spin = speed / own }, i) =>
    wheelRecords.set(entry.wheelId(i), 'spin', Math.max(-limits.spin, Math.min(spin, limits.spin))),
  );
  return entry.handle;
}
