// Marks the sharp edges of a deformable: its border, its ridges at rest, and every segment of a rope. They need edge contacts, since two of them can
// cross with no vertex near a triangle.
import { cross } from '../../math/rotation';
import { dot, lengthOf, withW, wOf } from '../../math/vector';
import { take } from '../../memory/scratch';
import { DeformableFlag, restBetween } from '../../state/deformable';
import { Mesh, nextCorner, NO_CORNER, previousCorner } from './mesh';

/** Two triangles make a ridge if the cosine between their normals is below this. */
const RIDGE: f32 = 0.8;

export function markEdges(mesh: Mesh): void {
  const deformable = mesh.deformable;
  const normals = take(16 * deformable.triangles);
  for (let triangle = 0; triangle < deformable.triangles; triangle++) {
    const cell = deformable.cellAt(triangle);
    const normal = cross(restBetween(deformable, cell.a, cell.b), restBetween(deformable, cell.a, cell.c));
    v128.store(normals + 16 * triangle, withW(normal, lengthOf(normal)));
  }
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    const first = mesh.fanOf(vertex).first;
    // Each neighbour is marked with the corner at which an edge from it ends here.
    for (let corner = first; corner != NO_CORNER; corner = mesh.siblingOf(corner)) mesh.fanOf(mesh.vertexAt(nextCorner(corner))).mark = NO_CORNER;
    for (let corner = first; corner != NO_CORNER; corner = mesh.siblingOf(corner)) mesh.fanOf(mesh.vertexAt(previousCorner(corner))).mark = corner;
    for (let corner = first; corner != NO_CORNER; corner = mesh.siblingOf(corner)) {
      const far = mesh.vertexAt(nextCorner(corner));
      const twin = mesh.fanOf(far).mark;
      let isSharp = deformable.has(DeformableFlag.Rope) ? (corner & 3) == 0 : twin == NO_CORNER;
      if (twin != NO_CORNER && vertex < far && !isSharp) {
        const normal = v128.load(normals + 16 * (corner >> 2));
        const other = v128.load(normals + 16 * (twin >> 2));
        isSharp = dot(normal, other) < RIDGE * wOf(normal) * wOf(other);
      }
      if (isSharp) deformable.cellAt(corner >> 2).d |= 1 << (corner & 3);
    }
  }
}
