// Marks the sharp edges of a deformable: its border, its ridges at rest, and every segment of a rope. They need edge contacts, since two of them can
// cross with no vertex near a triangle.
import { cross } from '../../math/rotation';
import { dot, lengthOf } from '../../math/vector';
import { takeZeroed } from '../../memory/scratch';
import { Deformable, DeformableFlag, restBetween } from '../../state/deformable';
import { Mesh, nextCorner, NO_CORNER, previousCorner } from './mesh';

/** Two triangles make a ridge if the cosine between their normals is below this. */
const RIDGE: f32 = 0.8;

function normalOf(deformable: Deformable, corner: i32): v128 {
  const cell = deformable.cellAt(corner >> 2);
  return cross(restBetween(deformable, cell.a, cell.b), restBetween(deformable, cell.a, cell.c));
}

/** Takes over the marks of the triangles that were the same in `former`. Returns a flag for each vertex of the others, then and now. */
function keepMarks(deformable: Deformable, former: Deformable): usize {
  const isChanged = takeZeroed(max(deformable.vertices, former.vertices));
  for (let triangle = 0; triangle < max(deformable.triangles, former.triangles); triangle++) {
    const cell = deformable.cellAt(triangle);
    const old = former.cellAt(triangle);
    if (triangle < min(deformable.triangles, former.triangles) && cell.a == old.a && cell.b == old.b && cell.c == old.c) {
      cell.d = old.d;
      continue;
    }
    for (let corner = 0; corner < 3; corner++) {
      if (triangle < deformable.triangles) store<bool>(isChanged + cell.corner(corner), true);
      if (triangle < former.triangles) store<bool>(isChanged + old.corner(corner), true);
    }
  }
  return isChanged;
}

/** `former` is the deformable as it was last cooked, or has no triangles. */
export function markEdges(mesh: Mesh, former: Deformable): void {
  const deformable = mesh.deformable;
  const isChanged = keepMarks(deformable, former);
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    if (!load<bool>(isChanged + vertex)) continue;
    const first = mesh.fanOf(vertex).first;
    // Each neighbour is marked with the corner at which an edge from it ends here.
    for (let corner = first; corner != NO_CORNER; corner = mesh.siblingOf(corner)) mesh.fanOf(mesh.vertexAt(nextCorner(corner))).mark = NO_CORNER;
    for (let corner = first; corner != NO_CORNER; corner = mesh.siblingOf(corner)) mesh.fanOf(mesh.vertexAt(previousCorner(corner))).mark = corner;
    for (let corner = first; corner != NO_CORNER; corner = mesh.siblingOf(corner)) {
      const far = mesh.vertexAt(nextCorner(corner));
      const twin = mesh.fanOf(far).mark;
      let isSharp = deformable.has(DeformableFlag.Rope) ? (corner & 3) == 0 : twin == NO_CORNER;
      if (twin != NO_CORNER && vertex < far && !isSharp) {
        const normal = normalOf(deformable, corner);
        const other = normalOf(deformable, twin);
        isSharp = dot(normal, other) < RIDGE * lengthOf(normal) * lengthOf(other);
      }
      const cell = deformable.cellAt(corner >> 2);
      cell.d = (cell.d & ~(1 << (corner & 3))) | (i32(isSharp) << (corner & 3));
    }
  }
}
