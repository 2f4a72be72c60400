// Marks the sharp edges of a sheet: its border, its ridges at rest, and every segment of a rope. Two of those can cross with no vertex near a facet.
import { cross } from '../math/rotation';
import { dot, lengthOf } from '../math/vector';
import { Sheet, SheetFlag } from '../state/sheet';
import { Mesh, nextCorner, NO_CORNER, previousCorner, restBetween } from './mesh';

/** The cosine between two facets below which they make a ridge. */
const RIDGE: f32 = 0.8;

function normalOf(sheet: Sheet, corner: i32): v128 {
  const cell = sheet.cellAt(corner >> 2);
  return cross(restBetween(sheet, cell.a, cell.b), restBetween(sheet, cell.a, cell.c));
}

export function markEdges(mesh: Mesh): void {
  const sheet = mesh.sheet;
  for (let vertex = 0; vertex < sheet.vertices; vertex++) {
    const first = mesh.fanOf(vertex).first;
    // Each neighbour is marked with the corner at which an edge from it ends here.
    for (let corner = first; corner != NO_CORNER; corner = mesh.siblingOf(corner)) mesh.fanOf(mesh.vertexAt(nextCorner(corner))).mark = NO_CORNER;
    for (let corner = first; corner != NO_CORNER; corner = mesh.siblingOf(corner)) mesh.fanOf(mesh.vertexAt(previousCorner(corner))).mark = corner;
    for (let corner = first; corner != NO_CORNER; corner = mesh.siblingOf(corner)) {
      const far = mesh.vertexAt(nextCorner(corner));
      const twin = mesh.fanOf(far).mark;
      let isSharp = sheet.has(SheetFlag.Rope) ? (corner & 3) == 0 : twin == NO_CORNER;
      if (twin != NO_CORNER && vertex < far && !isSharp) {
        const own = normalOf(sheet, corner);
        const other = normalOf(sheet, twin);
        isSharp = dot(own, other) < RIDGE * lengthOf(own) * lengthOf(other);
      }
      if (isSharp) sheet.cellAt(corner >> 2).d |= 1 << (corner & 3);
    }
  }
}
