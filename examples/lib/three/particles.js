import { speedColor } from 'tautline';
import { MeshStandardMaterial, SphereGeometry } from 'three';
import { createInstances } from './instances.js';

const material = new MeshStandardMaterial({ roughness: 0.35 });

/** Spheres in their own colour, or else in that of their speed. */
export function particlesView(world, particles, maxSpeed) {
  // The more spheres, the smaller they are on screen, and the fewer triangles each needs.
  const segments = particles.length > 3000 ? [9, 6] : [18, 10];
  const instances = createInstances(new SphereGeometry(1, ...segments), material, particles);
  const positions = world.readRenderPositions();
  const velocities = world.readVelocities();

  function describe(particle, matrix, color) {
    const { radius, index } = particle;
    const at = 3 * index;
    matrix.makeScale(radius, radius, radius).setPosition(positions[at], positions[at + 1], positions[at + 2]);
    color.setHex(particle.color ?? speedColor(Math.hypot(velocities[at], velocities[at + 1], velocities[at + 2]), maxSpeed));
  }

  return {
    object: instances.mesh,
    update() {
      world.readRenderPositions(positions);
      world.readVelocities(velocities);
      instances.update(describe);
    },
  };
}
