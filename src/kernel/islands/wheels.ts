// A wheel has no pair with its ground, so what pairs do for waking is done here.
import { NONE } from '../memory/tables';
import { nodeAt, NodeFlag } from '../state/node';
import { settings } from '../state/settings';
import { lastVehicle, Vehicle, vehicleAt, wheelAt } from '../state/vehicle';

/** After a body was changed, or before it is removed: lifts its own wheels and those that stand on it, and calls `wake` for what they joined it to. */
export function releaseWheels(body: i32, wake: (id: i32) => void): void {
  for (let id = 1; id <= lastVehicle(); id++) {
    const vehicle = vehicleAt(id);
    for (let at = vehicle.firstWheel; at != NONE; at = wheelAt(at).next) {
      const wheel = wheelAt(at);
      if (wheel.ground == NONE || (vehicle.chassis != body && wheel.groundBody(0) != body && wheel.groundBody(1) != body)) continue;
      if (vehicle.chassis != body) wake(vehicle.chassis);
      for (let i = 0; i < 2; i++) if (wheel.groundBody(i) != NONE && wheel.groundBody(i) != body) wake(wheel.groundBody(i));
      wheel.ground = wheel.otherGround = NONE;
    }
  }
}

/** Whether a sleeping vehicle stands on something that moves. In a later interval, what is fixed only goes over its path again. */
export function isGroundAwake(vehicle: Vehicle): bool {
  for (let at = vehicle.firstWheel; at != NONE; at = wheelAt(at).next) {
    for (let i = 0; i < 2; i++) {
      const ground = nodeAt(wheelAt(at).groundBody(i));
      if (settings().isFirstInterval ? ground.has(NodeFlag.Awake) : ground.isActive) return true;
    }
  }
  return false;
}
