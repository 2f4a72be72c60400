import type { Kernel } from './kernel';

/** What the kernel cooks a deformable from. */
export interface DeformableMesh {
  /** The node of each vertex, or NONE. */
  nodes: readonly number[];
  /** x, y and z of each vertex at rest, from any origin near them. */
  rest: ArrayLike<number>;
  /** Three vertices for each triangle. A segment repeats its second. */
  triangles: readonly number[];
  /** For each triangle of a surface: 1 if it is cut. The kernel drops those, and those that have lost a vertex. */
  isCut?: Uint8Array;
  /** Four vertices for each tetrahedron. */
  tets: readonly number[];
}

/** Writes a mesh in the place of a deformable's cooked data. Returns the numbers of its triangles and of its tetrahedra. */
export function layOutDeformable(
  { call, nodes: { heap } }: Kernel,
  deformable: number,
  { nodes, rest, triangles, isCut, tets }: DeformableMesh,
): [number, number] {
  let at = call.layOutDeformable(deformable, nodes.length, triangles.length / 3 + tets.length / 4) >>> 2;
  const { f32, i32 } = heap;
  for (let vertex = 0; vertex < nodes.length; vertex++, at += 4) {
    f32[at] = rest[3 * vertex];
    f32[at + 1] = rest[3 * vertex + 1];
    f32[at + 2] = rest[3 * vertex + 2];
    i32[at + 3] = nodes[vertex];
  }
  for (let triangle = 0; 3 * triangle < triangles.length; triangle++, at += 4) {
    i32[at] = triangles[3 * triangle];
    i32[at + 1] = triangles[3 * triangle + 1];
    i32[at + 2] = triangles[3 * triangle + 2];
    i32[at + 3] = isCut ? isCut[triangle] : 0;
  }
  i32.set(tets, at);
  return [triangles.length / 3, tets.length / 4];
}
