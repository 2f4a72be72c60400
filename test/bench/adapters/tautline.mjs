import { fileURLToPath } from 'node:url';

const ENTRY = new URL('../../../dist/index.js', import.meta.url);
const { World, gridCloth } = await import(ENTRY);

export const shippedFiles = [fileURLToPath(ENTRY)];

const SHAPES = {
  sphere: ([radius]) => ({ type: 'sphere', radius }),
  box: (halfExtents) => ({ type: 'box', size: halfExtents.map((half) => 2 * half) }),
  capsule: ([radius, halfHeight]) => ({ type: 'capsule', radius, length: 2 * halfHeight }),
};

function addBody(world, { shape, dims, rotation, static: isStatic, position, velocity, angularVelocity, mass, friction, restitution }) {
  const motion = isStatic ? { type: 'static' } : { velocity, angularVelocity, mass };
  return world.addBody({ shape: SHAPES[shape](dims), position, quaternion: rotation, friction, restitution, ...motion });
}

function addCloth(world, { spacing, ...cloth }) {
  return gridCloth(world, { ...cloth, across: [spacing * (cloth.columns - 1), 0, 0], down: [0, 0, spacing * (cloth.rows - 1)], shear: false });
}

export function create(scene) {
  const world = new World({ gravity: scene.gravity, fixedDt: scene.dt, ground: scene.ground ?? false, sleep: scene.sleep });
  const bodies = scene.bodies.map((body) => addBody(world, body));
  const particles = scene.particles.map((options) => world.addParticle({ ...options, friction: 0 }));
  for (const { kind, a, b, anchor, axis, limits } of scene.joints) world.addJoint(bodies[a], bodies[b], { type: kind, anchor, axis, limits });
  for (const { a, b } of scene.links) world.addConstraint(particles[a], particles[b]);
  for (const cloth of scene.cloths) addCloth(world, cloth);

  return {
    world,
    step: () => world.step(scene.dt),
    readPositions(out) {
      world.readBodyPositions(out);
      world.readPositions(out.subarray(3 * bodies.length));
    },
    readRotations: (out) => bodies.forEach(({ quaternion }, i) => out.set(quaternion.toArray(), 4 * i)),
    readVelocities: (out) => [...bodies, ...particles].forEach(({ velocity }, i) => out.set(velocity.toArray(), 3 * i)),
    readAngularVelocities: (out) => bodies.forEach(({ angularVelocity }, i) => out.set(angularVelocity.toArray(), 3 * i)),
    raycast: (origin, direction, maxDistance) => world.raycast(origin, direction, { maxDistance })?.distance ?? Infinity,
    dispose: () => world.dispose(),
  };
}
