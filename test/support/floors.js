// Floors of every kind, each with its top at y = 0, and things to put on them.
import { Voxels } from 'tautline/streaming';
import { box, capsule, sphere } from './shapes.js';

const SQUARE = [-50, 0, -50, 50, 0, -50, 50, 0, 50, -50, 0, -50, 50, 0, 50, -50, 0, 50];

/** Each takes a world and options of a body. */
export const FLOORS = {
  box: (world, options) => world.addBody({ type: 'static', shapes: [{ shape: box(100, 0.2, 100), position: [0, -0.1, 0] }], ...options }),
  'kinematic box': (world, options) => FLOORS.box(world, { type: 'kinematic', ...options }),
  mesh: (world, options) => world.addBody({ type: 'static', shape: { type: 'mesh', vertices: SQUARE }, ...options }),
  'height field': (world, options) =>
    world.addBody({ type: 'static', shape: { type: 'heightfield', heights: new Float32Array(441), columns: 21, rows: 21, size: [100, 100] }, ...options }),
  voxels: (world, options) => world.addBody({ type: 'static', shape: new Voxels({ size: 0.5, solid: (i, j) => j === -1 }), ...options }),
};

/** Each takes a world and options that both kinds have, and makes something that reaches 0.2 m below its position. */
export const THINGS = {
  crate: (world, options) => world.addBody({ shape: box(0.6, 0.4, 0.6), ...options }),
  ball: (world, options) => world.addBody({ shape: sphere(0.2), ...options }),
  barrel: (world, options) => world.addBody({ shape: { type: 'cylinder', radius: 0.3, length: 0.4 }, ...options }),
  figure: (world, options) => world.addBody({ shape: capsule(0.1, 0.2), lockRotation: true, ...options }),
  particle: (world, options) => world.addParticle({ radius: 0.2, ...options }),
};

export const pairsOf = (first, second) => first.flatMap((a) => second.map((b) => [a, b]));
