import type { Body, Vehicle, VehicleOptions, World } from '../index';
import { addVehicle } from '../world/vehicles/entry';
import { coreOf } from './open';

export { VEHICLE_DEFAULTS, WHEEL_DEFAULTS } from '../world/vehicles/options';

/** As `addVehicle`, for a chassis that may have stopped being dynamic. */
export const addSavedVehicle = (world: World, chassis: Body, options: VehicleOptions): Vehicle => addVehicle(coreOf(world), chassis, options, true);
