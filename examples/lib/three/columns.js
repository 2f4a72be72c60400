import { BoxGeometry, MeshStandardMaterial } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

/** One of a viewer's `customSolids`, for voxels that never change. Each column is `count` blocks of `size` metres, which stand on the cell `i`, `k`. */
export function columnsSolid(columns, size) {
  const boxes = columns.filter(({ count }) => count > 0).map(({ i, k, count }) => new BoxGeometry(1, count, 1).translate(i + 0.5, count / 2, k + 0.5));
  return { geometry: mergeGeometries(boxes).scale(size, size, size), material: new MeshStandardMaterial({ roughness: 0.55 }) };
}
