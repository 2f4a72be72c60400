import { Group, MeshStandardMaterial, SphereGeometry } from 'three';
import { JOINT_COLOR, jointPath } from '../joint-path.js';
import { createInstances } from './instances.js';
import { createRod, placeRod } from './rods.js';

const material = new MeshStandardMaterial({ roughness: 0.5 });

/** A bead at the pivot of each joint, with rods of `radius` to its bodies. */
export function jointsView(joints, radius) {
  const figures = joints.map((joint) => ({ joint, path: [] }));
  const legs = figures.flatMap((figure) => [0, 1, 2].map((leg) => ({ figure, leg })));
  const beads = createInstances(new SphereGeometry(2.5 * radius, 10, 6), material, figures);
  const rods = createInstances(createRod(), material, legs);
  return {
    object: new Group().add(beads.mesh, rods.mesh),
    update() {
      for (const figure of figures) figure.path = jointPath(figure.joint);
      beads.update(({ path: [, { x, y, z }] }, matrix, color) => {
        matrix.makeTranslation(x, y, z);
        color.setHex(JOINT_COLOR);
      });
      rods.update(({ figure: { path }, leg }, matrix, color) => {
        placeRod(matrix, path[leg], path[leg + 1], radius);
        color.setHex(JOINT_COLOR);
      });
    },
  };
}
