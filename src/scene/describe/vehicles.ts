import type { Vehicle, Wheel, WheelOptions } from '../../index';
import { VEHICLE_DEFAULTS, WHEEL_DEFAULTS } from '../../inside';
import type { VehicleData } from '../data';
import { listed, type Saving, trimmed } from './saving';

/** Its roles are always written, since their defaults depend on the other wheels. */
function describeWheel(wheel: Wheel): WheelOptions {
  const { position, radius, width, steered, driven, handbrake, travel, frequency, dampingRatio, friction, rollingResistance, spin } = wheel;
  return trimmed(
    { position: listed(position), radius, width, steered, driven, handbrake, travel, frequency, dampingRatio, friction, rollingResistance, spin },
    WHEEL_DEFAULTS,
  );
}

export function describeVehicle(saving: Saving, vehicle: Vehicle): VehicleData {
  const { torque, power, topSpeed, brakeTorque, maxSteer, antiRoll, tractionControl, stabilityControl, rollControl, throttle, steer, brake, handbrake } =
    vehicle;
  const fields = {
    chassis: saving.member(vehicle.chassis),
    forward: listed(vehicle.forward),
    up: listed(vehicle.up),
    ...{ torque, power, topSpeed, brakeTorque, maxSteer, antiRoll, tractionControl, stabilityControl, rollControl, throttle, steer, brake, handbrake },
    wheels: vehicle.wheels.map(describeWheel),
  };
  return saving.item(vehicle, fields, { ...VEHICLE_DEFAULTS, forward: [0, 0, 1], up: [0, 1, 0] });
}
