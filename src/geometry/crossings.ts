// Where a line crosses the triangles of a mesh.
import { type BoxTree, searchBoxes } from './box-tree';

/**
 * Visits the x of each crossing of the line along x through (y, z), with 1 where it passes from front to back and else -1.
 * A line that meets an edge exactly crosses neither of its triangles.
 */
export function crossingsAlongX(
  vertices: Float64Array,
  corners: ArrayLike<number>,
  tree: BoxTree,
  y: number,
  z: number,
  visit: (x: number, turn: number) => void,
): void {
  const areaOf = (a: number, b: number): number => (vertices[a + 1] - y) * (vertices[b + 2] - z) - (vertices[a + 2] - z) * (vertices[b + 1] - y);
  searchBoxes(tree, [-Infinity, y, z, Infinity, y, z], (triangle) => {
    const [a, b, c] = [3 * corners[3 * triangle], 3 * corners[3 * triangle + 1], 3 * corners[3 * triangle + 2]];
    const [u, v, w] = [areaOf(b, c), areaOf(c, a), areaOf(a, b)];
    if (u * v > 0 && u * w > 0) visit(vertices[a] + (v * (vertices[b] - vertices[a]) + w * (vertices[c] - vertices[a])) / (u + v + w), -Math.sign(u));
  });
}
