import { fileURLToPath } from 'node:url';
import { particle, unitBox } from '../lib/scene.mjs';
import { Unsupported } from '../lib/unsupported.mjs';

const ENTRY = new URL('../../../dist/index.js', import.meta.url);
const { World, gridCloth } = await import(ENTRY);

export const shippedFiles = [fileURLToPath(ENTRY)];

// It has no dynamic bodies, so it starts up on a particle and a static box.
export const startupScene = { particles: [particle(0.5, [0, 1.5, 0])], bodies: [unitBox([0, 0.5, 0], { static: true })] };

const SHAPES = {
  sphere: ([radius]) => ({ type: 'sphere', radius }),
  box: (halfExtents) => ({ type: 'box', size: halfExtents.map((half) => 2 * half) }),
  capsule: ([radius, halfHeight]) => ({ type: 'capsule', radius, length: 2 * halfHeight }),
};

function addBody(world, { shape, dims, position, rotation, friction, restitution, static: isStatic }) {
  if (!isStatic) throw new Unsupported('no dynamic bodies');
  return world.addBody({ type: 'static', shape: SHAPES[shape](dims), position, quaternion: rotation, friction, restitution });
}

function addCloth(world, { spacing, ...cloth }) {
  return gridCloth(world, { ...cloth, across: [spacing * (cloth.columns - 1), 0, 0], down: [0, 0, spacing * (cloth.rows - 1)], shear: false });
}

export function create(scene) {
  const world = new World({ gravity: scene.gravity, fixedDt: scene.dt, ground: scene.ground ?? false, sleep: scene.sleep });
  const bodies = scene.bodies.map((body) => addBody(world, body));
  const particles = scene.particles.map((options) => world.addParticle({ ...options, friction: 0 }));
  for (const { a, b } of scene.links) world.addConstraint(particles[a], particles[b]);
  for (const cloth of scene.cloths) addCloth(world, cloth);

  return {
    world,
    step: () => world.step(scene.dt),
    readPositions(out) {
      bodies.forEach((body, i) => out.set(body.position.toArray(), 3 * i));
      world.readPositions(out.subarray(3 * bodies.length));
    },
    readVelocities: (out) => particles.forEach(({ velocity }, i) => out.set(velocity.toArray(), 3 * (bodies.length + i))),
    dispose: () => world.dispose(),
  };
}
