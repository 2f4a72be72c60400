import { type BodyOptions, Quat, type Vec3Like, type Vehicle, type World } from 'tautline';

interface Model {
  body: Pick<BodyOptions, 'shapes' | 'mass' | 'centerOfMass' | 'color'>;
  /** Metres: of each wheel, between the two of an axle, from the origin down to a wheel at full droop, and ahead to each axle. */
  radius: number;
  track: number;
  droop: number;
  axles: number[];
}

const box = (size: Vec3Like, position: Vec3Like = [0, 0, 0]) => ({ shape: { type: 'box', size } as const, position });

/** They differ only in size and weight. All else is the default. */
export const MODELS = {
  kart: {
    body: { shapes: [box([0.8, 0.16, 1.8]), box([0.5, 0.45, 0.2], [0, 0.3, -0.4])], mass: 180, centerOfMass: [0, 0, 0], color: 0x4fe0c0 },
    ...{ radius: 0.24, track: 1.15, droop: 0.26, axles: [0.7, -0.7] },
  },
  car: {
    body: { shapes: [box([1.5, 0.5, 3.8]), box([1.35, 0.5, 1.8], [0, 0.5, -0.3])], mass: 1200, centerOfMass: [0, 0, 0], color: 0xff6b6b },
    ...{ radius: 0.4, track: 1.7, droop: 0.45, axles: [1.3, -1.25] },
  },
  truck: {
    body: {
      shapes: [box([1.9, 0.5, 6]), box([2.1, 1.3, 1.5], [0, 0.9, 2.2]), box([2.2, 1.6, 4], [0, 1.05, -0.9])],
      mass: 6000,
      centerOfMass: [0, 0.1, 0],
      color: 0x4aa8ff,
    },
    ...{ radius: 0.55, track: 2.2, droop: 0.7, axles: [2.1, -1, -2.25] },
  },
} satisfies Record<string, Model>;

export type ModelName = keyof typeof MODELS;

/** `x` and `z` are on level ground. */
export function addModel(world: World, name: ModelName, x: number, z: number): Vehicle {
  const { body, radius, track, droop, axles } = MODELS[name];
  const chassis = world.addBody({ ...body, name: 'chassis', position: [x, radius + droop, z] });
  const wheels = axles.flatMap((ahead) => [-track / 2, track / 2].map((aside) => ({ position: [aside, -droop, ahead], radius })));
  return world.addVehicle(chassis, { wheels, topSpeed: 25 });
}

/** Puts a vehicle back on its wheels, where it is. */
export function turnUpright({ chassis }: Vehicle): void {
  const { x, z } = chassis.quaternion.rotate([0, 0, 1]);
  chassis.position = chassis.position.add([0, 1.5, 0]);
  chassis.quaternion = Quat.fromAxisAngle([0, 1, 0], Math.atan2(x, z));
  chassis.velocity = chassis.angularVelocity = [0, 0, 0];
}
