import { Vec3, type Vehicle, World } from 'tautline';
import { addBridge } from './bridge.ts';
import { BEND, spineAt, terrain } from './terrain.ts';
import { addModel, type ModelName } from './vehicles.ts';

export interface Driver {
  model: ModelName;
  /** It follows the track by itself. */
  tour: boolean;
  /** From −1 to 1: forward and left are positive. */
  pedal: number;
  steer: number;
  handbrake: boolean;
}

/** Full locks a second, so that a key does not jerk the wheels. */
const STEER_RATE = 3;
/** On its tour: metres per second, and the metres ahead at which it aims. */
const [TOUR_SPEED, LOOK_AHEAD] = [9, 7];

/** `driver` is read before every tick, but for its model. */
export function createScene(driver: Driver): World {
  const world = new World();
  world.addBody({ type: 'static', shape: terrain, color: 0x5f9a68 });
  addBridge(world);
  addRamp(world, [-BEND, 0, 8], 1.1);
  addRamp(world, [-BEND - 5.5, 0, 14], 2);
  addCrates(world, -BEND, -14);
  addCrates(world, BEND + 2.6, 14);
  const vehicle = addModel(world, driver.model, BEND, -16);
  world.on('beforeTick', () => drive(vehicle, driver.tour ? tourOf(vehicle) : driver, world.fixedDt));
  return world;
}

function drive(vehicle: Vehicle, { pedal, steer, handbrake }: Pick<Driver, 'pedal' | 'steer' | 'handbrake'>, seconds: number): void {
  // A pedal that opposes the motion brakes first, and then reverses.
  const isBraking = pedal * vehicle.speed < -0.5;
  vehicle.throttle = isBraking ? 0 : pedal;
  vehicle.brake = isBraking ? 0.35 : pedal === 0 && Math.abs(vehicle.speed) < 0.5 ? 1 : 0;
  vehicle.handbrake = Number(handbrake);
  vehicle.steer += Math.max(-STEER_RATE * seconds, Math.min(steer - vehicle.steer, STEER_RATE * seconds));
}

/** It steers for a point of the oval ahead of it. */
function tourOf({ chassis: { position, quaternion }, speed }: Vehicle) {
  const ahead = position.add(quaternion.rotate([0, 0, LOOK_AHEAD]));
  const spine = new Vec3(0, ahead.y, spineAt(ahead.z));
  const { x, z } = quaternion.inverse().rotate(spine.add(ahead.sub(spine).normalize().scale(BEND)).sub(position));
  return { pedal: Number(speed < TOUR_SPEED), steer: Math.max(-1, Math.min(2 * Math.atan2(x, z), 1)), handbrake: false };
}

/** It rises toward −z. */
function addRamp(world: World, position: [number, number, number], height: number): void {
  const vertices = [-2, 2].flatMap((x) => [x, -0.3, 9, x, -0.3, -1, x, height, 0]);
  world.addBody({ type: 'static', shape: { type: 'hull', vertices }, position, color: 0xffb454 });
}

function addCrates(world: World, x: number, z: number): void {
  const [rows, side] = [4, 0.7];
  for (let row = 0; row < rows; row++) {
    for (let i = 0; i < rows - row; i++) {
      const position = [x + 1.05 * side * (i - (rows - row - 1) / 2), side * (row + 0.5), z];
      world.addBody({ shape: { type: 'box', size: [side, side, side] }, position, mass: 12, color: 0xd9a066 });
    }
  }
}
