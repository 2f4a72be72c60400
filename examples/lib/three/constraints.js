import { tensionColor } from 'tautline';
import { MeshStandardMaterial, Vector3 } from 'three';
import { createInstances } from './instances.js';
import { createRod, placeRod } from './rods.js';

const material = new MeshStandardMaterial({ roughness: 0.5 });
const [start, end] = [new Vector3(), new Vector3()];

/**
 * Rods in the colour of their strain or, in a solid rope, as thick as its particles and in their colour.
 * WebGL's lines are one pixel wide, and cast no useful shadow.
 */
export function constraintsView(world, constraints, radius) {
  const instances = createInstances(createRod(), material, constraints);
  const lines = world.readConstraintLines();
  const solid = new Set(world.ropes.flatMap((rope) => (rope.solid ? rope.particles : [])));

  function describe({ index, strain, a, b }, matrix, color) {
    const look = solid.has(a) && solid.has(b) ? b : { radius };
    placeRod(matrix, start.fromArray(lines, 6 * index), end.fromArray(lines, 6 * index + 3), look.radius);
    color.setHex(look.color ?? tensionColor(strain));
  }

  return {
    object: instances.mesh,
    update() {
      world.readConstraintLines(lines);
      instances.update(describe);
    },
  };
}
