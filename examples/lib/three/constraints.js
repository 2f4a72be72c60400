import { tensionColor } from 'tautline';
import { CylinderGeometry, MeshStandardMaterial, Quaternion, Vector3 } from 'three';
import { createInstances } from './instances.js';

const UP = new Vector3(0, 1, 0);
const material = new MeshStandardMaterial({ roughness: 0.5 });
const [start, span, scale] = [new Vector3(), new Vector3(), new Vector3()];
const turn = new Quaternion();

/**
 * Rods in the colour of their strain or, in a solid rope, as thick as its particles and in their colour.
 * WebGL's lines are one pixel wide, and cast no useful shadow.
 */
export function constraintsView(world, constraints, radius) {
  const rod = new CylinderGeometry(1, 1, 1, 8, 1, true).translate(0, 0.5, 0);
  const instances = createInstances(rod, material, constraints);
  const lines = world.readConstraintLines();
  const solid = new Set(world.ropes.flatMap((rope) => (rope.solid ? rope.particles : [])));

  function describe({ index, strain, a, b }, matrix, color) {
    const look = solid.has(a) && solid.has(b) ? b : { radius };
    start.fromArray(lines, 6 * index);
    span.fromArray(lines, 6 * index + 3).sub(start);
    scale.set(look.radius, span.length(), look.radius);
    matrix.compose(start, turn.setFromUnitVectors(UP, span.normalize()), scale);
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
