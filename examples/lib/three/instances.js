import { Color, InstancedMesh, Matrix4 } from 'three';

const matrix = new Matrix4();
const color = new Color();

/** One copy of a geometry for each of `items`, all in one draw call. */
export function createInstances(geometry, material, items) {
  const mesh = new InstancedMesh(geometry, material, items.length);
  // Its bounds are computed only once, and would not follow the copies.
  mesh.frustumCulled = false;
  mesh.visible = items.length > 0;
  return {
    mesh,
    /** `describe(item, matrix, color)` writes the place and the colour of one copy. */
    update(describe) {
      items.forEach((item, i) => {
        describe(item, matrix, color);
        mesh.setMatrixAt(i, matrix);
        mesh.setColorAt(i, color);
      });
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    },
  };
}
