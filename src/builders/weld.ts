// Finds the vertices of a mesh that are at one place, as along the seams of a model.
import { pointOf } from '../math/triangles';

/** Of the mesh's extent. It is some ten times the rounding of a 32-bit float. */
const TOLERANCE = 1e-6;
/** In tolerances. In a wide cell, few vertices are near enough to a wall to have to look behind it. */
const CELL = 61;

/** For each vertex that a triangle uses, the first of those at its place. The rest of the list is empty. */
export function weld(positions: number[], indices: number[]): { firsts: number[]; extent: number } {
  const used = [...new Set(indices)].sort((a, b) => a - b);
  const origin = pointOf(positions, used[0]);
  const extent = used.reduce((most, vertex) => Math.max(most, pointOf(positions, vertex).distanceTo(origin)), 0);
  const tolerance = TOLERANCE * extent + Number.MIN_VALUE;
  const cells = new Map<string, number[]>();
  const firsts: number[] = [];
  for (const vertex of used) {
    const point = pointOf(positions, vertex);
    const [xs, ys, zs] = point
      .sub(origin)
      .toArray()
      .map((coordinate) => [...new Set([0, -1, 1].map((side) => Math.round((coordinate / tolerance + side) / CELL)))]);
    const keys = xs.flatMap((x) => ys.flatMap((y) => zs.map((z) => `${x} ${y} ${z}`)));
    firsts[vertex] = keys.flatMap((key) => cells.get(key) ?? []).find((other) => pointOf(positions, other).distanceTo(point) <= tolerance) ?? vertex;
    if (firsts[vertex] === vertex) cells.set(keys[0], [...(cells.get(keys[0]) ?? []), vertex]);
  }
  return { firsts, extent };
}
