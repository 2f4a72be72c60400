import type { Kernel } from './kernel';

/** What the kernel cooks a deformable from. */
export interface DeformableMesh {
  /** The node of each vertex, or NONE. */
  nodes: readonly number[];
  /** x, y and z of each vertex at rest, from any origin near them. */
  rest: ArrayLike<number>;
  /** Three vertices for each triangle. A segment repeats its second. */
  triangles: readonly number[];
  /** Four vertices for each tetrahedron. */
  tets: readonly number[];
}

/** Writes a mesh in the place of a deformable's cooked data. Returns the numbers of its triangles and of its tetrahedra. */
export function layOutDeformable({ call, nodes: { heap } }: Kernel, deformable: number, { nodes, rest, triangles, tets }: DeformableMesh): [number, number] {
  let at = call.layOutDeformable(deformable, nodes.length, triangles.length / 3 + tets.length / 4) >>> 2;
  const { f32, i32 } = heap;
  nodes.forEach((node, vertex) => {
    for (let axis = 0; axis < 3; axis++) f32[at++] = rest[3 * vertex + axis];
    i32[at++] = node;
  });
  for (let corner = 0; corner < triangles.length; corner++, at += corner % 3 === 0 ? 2 : 1) i32[at] = triangles[corner];
  i32.set(tets, at);
  return [triangles.length / 3, tets.length / 4];
}
