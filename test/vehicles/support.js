// Vehicles of three sizes, with nothing tuned.
import { Quat, Vec3, World } from 'tautline';

export const G = 9.81;
/** Metres, at the default frequency. */
export const SAG = G / (2 * Math.PI * 1.5) ** 2;

/** `height` is that of the chassis's centre above the ground, at rest. */
export const KINDS = {
  kart: { mass: 150, size: [0.8, 0.15, 1.6], radius: 0.14, track: 1.1, axles: [0.55, -0.55], height: 0.33 },
  car: { mass: 1200, size: [1.7, 0.6, 4.2], radius: 0.35, track: 1.6, axles: [1.3, -1.3], height: 0.75 },
  truck: { mass: 12000, size: [2.4, 1.6, 8], radius: 0.55, track: 2.1, axles: [3, -1.6, -2.9], height: 1.6 },
};

export const yaw = (angle) => Quat.fromAxisAngle([0, 1, 0], angle);

/** At rest on its springs. `at` is the point of the ground under it, and `wheel(x, z)` gives more options of each wheel. */
export function addCar(world, { kind = 'car', at = [0, 0, 0], quaternion = new Quat(), speed = 0, body, wheel, ...options } = {}) {
  const { mass, size, radius, track, axles, height } = KINDS[kind];
  const position = Vec3.from(at).add(quaternion.rotate([0, height, 0]));
  const chassis = world.addBody({ shape: { type: 'box', size }, mass, position, quaternion, velocity: quaternion.rotate([0, 0, speed]), ...body });
  const wheels = axles.flatMap((z) => [track / 2, -track / 2].map((x) => ({ position: [x, radius - height - SAG, z], radius, ...wheel?.(x, z) })));
  return world.addVehicle(chassis, { wheels, ...options });
}

export function run(world, seconds, afterTick) {
  for (let tick = Math.round(seconds / world.fixedDt); tick > 0; tick--) {
    world.tick();
    afterTick?.();
  }
}

/** Flat ground of 200 × 200 m, with its top at 0, as options of a body. */
export const FLOORS = {
  plane: { shape: { type: 'plane' } },
  box: { shape: { type: 'box', size: [200, 2, 200] }, position: [0, -1, 0] },
  mesh: { shape: { type: 'mesh', vertices: [-100, 0, -100, 100, 0, -100, 100, 0, 100, -100, 0, 100], indices: [0, 1, 2, 0, 3, 2] } },
  field: { shape: { type: 'heightfield', heights: new Float32Array(201 * 201), columns: 201, rows: 201, size: [200, 200] } },
  cylinder: { shape: { type: 'cylinder', radius: 100, length: 2 }, position: [0, -1, 0] },
};

export function onFloor(floor, options, tilt = new Quat()) {
  const world = new World(options);
  world.addBody({ type: 'static', ...FLOORS[floor], position: tilt.rotate(FLOORS[floor].position ?? [0, 0, 0]), quaternion: tilt });
  return world;
}

export const uprightness = ({ chassis }) => chassis.quaternion.rotate([0, 1, 0]).y;
export const loadOf = ({ wheels }) => wheels.reduce((sum, { load }) => sum + load, 0);

/** Radians between where it points and where it goes. */
export function sideslipOf({ chassis }) {
  const { x, z } = chassis.quaternion.inverse().rotate(chassis.velocity);
  return Math.abs(Math.atan2(x, z));
}

export const cross = (...lists) => lists.reduce((rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])), [[]]);
