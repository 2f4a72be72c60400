// Adding, changing and removing vehicles.
import { wakeIfFree } from '../islands/wake';
import { releaseWheels } from '../islands/wheels';
import { cosineOf, sineOf } from '../math/functions';
import { rotate } from '../math/rotation';
import { dot } from '../math/vector';
import { NONE, table, TableId } from '../memory/tables';
import { traitsAt } from '../state/node';
import { rigidOf } from '../state/rigid';
import { vehicleAt, wheelAt } from '../state/vehicle';

export function addVehicle(chassis: i32, wheelCount: i32): i32 {
  // First, so that running out of memory leaves nothing half done.
  table(TableId.Wheels).reserve(table(TableId.Wheels).count + wheelCount + 2);
  const id = table(TableId.Vehicles).acquire();
  const vehicle = vehicleAt(id);
  vehicle.chassis = chassis;
  vehicle.wheelCount = wheelCount;
  for (let i = 0, last = NONE; i < wheelCount; i++) {
    const wheel = table(TableId.Wheels).acquire();
    if (last == NONE) vehicle.firstWheel = wheel;
    else wheelAt(last).next = wheel;
    last = wheel;
  }
  return id;
}

/**
 * After the bridge has written to it. It turns the steered wheels so that all axles point at one centre (Ackermann's geometry). With δ the angle of
 * a wheel in the middle of the furthest steered axle, that centre lies wheelbase / tan δ to the left.
 */
export function vehicleChanged(id: i32): void {
  const vehicle = vehicleAt(id);
  const sine = sineOf(vehicle.steer * vehicle.maxSteer);
  const cosine = cosineOf(vehicle.steer * vehicle.maxSteer);
  for (let at = vehicle.firstWheel; at != NONE; at = wheelAt(at).next) {
    const wheel = wheelAt(at);
    const along = vehicle.wheelbase > 0 ? cosine * vehicle.wheelbase - sine * wheel.aside : cosine;
    const across = vehicle.wheelbase > 0 ? sine * wheel.ahead : sine;
    const length = sqrt(along * along + across * across);
    const isTurned = wheel.isSteered != 0 && length > 0;
    wheel.cosine = isTurned ? ((along / length) as f32) : 1;
    wheel.sine = isTurned ? ((across / length) as f32) : 0;
  }
  wakeIfFree(vehicle.chassis);
}

/** After the bridge has written to it, but not to its steering or its wheels. */
export function wakeVehicle(id: i32): void {
  wakeIfFree(vehicleAt(id).chassis);
}

/** Metres per second, along its forward axis. */
export function vehicleSpeed(id: i32): f32 {
  const vehicle = vehicleAt(id);
  return dot(traitsAt(vehicle.chassis).velocity, rotate(rigidOf(vehicle.chassis).rotation, vehicle.forward));
}

export function removeVehicle(id: i32): void {
  const vehicle = vehicleAt(id);
  wakeIfFree(vehicle.chassis);
  releaseWheels(vehicle.chassis, wakeIfFree);
  while (vehicle.firstWheel != NONE) {
    const wheel = vehicle.firstWheel;
    vehicle.firstWheel = wheelAt(wheel).next;
    table(TableId.Wheels).release(wheel);
  }
  table(TableId.Vehicles).release(id);
}
