// A wheel has no pair with its ground, so what pairs do for waking is done here.
import { NONE } from '../memory/tables';
import { nodeAt, NodeFlag } from '../state/node';
import { settings } from '../state/settings';
import { lastVehicle, Vehicle, vehicleAt, wheelAt } from '../state/vehicle';

/** After a body was changed, or before it is removed: takes every wheel off it and of it off the ground, and calls `wake` for the other side. */
export function releaseWheels(body: i32, wake: (id: i32) => void): void {
  for (let id = 1; id <= lastVehicle(); id++) {
    const vehicle = vehicleAt(id);
    for (let at = vehicle.firstWheel; at != NONE; at = wheelAt(at).next) {
      const ground = wheelAt(at).groundBody;
      if (ground == NONE || (ground != body && vehicle.chassis != body)) continue;
      wheelAt(at).ground = NONE;
      wake(ground == body ? vehicle.chassis : ground);
    }
  }
}

/** Whether a sleeping vehicle stands on something that moves. In a later interval, what is fixed only goes over its path again. */
export function isGroundAwake(vehicle: Vehicle): bool {
  for (let at = vehicle.firstWheel; at != NONE; at = wheelAt(at).next) {
    const ground = nodeAt(wheelAt(at).groundBody);
    if (settings().isFirstInterval ? ground.has(NodeFlag.Awake) : ground.isActive) return true;
  }
  return false;
}
