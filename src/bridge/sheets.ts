import type { Kernel } from './kernel';

/** What the kernel plans a sheet from. */
export interface SheetMesh {
  /** The node of each vertex, or NONE. */
  nodes: readonly number[];
  /** x, y and z of each vertex at rest, from any origin near them. */
  rest: ArrayLike<number>;
  /** Three vertices for each facet. A segment repeats its second. */
  facets: readonly number[];
  /** Four vertices for each tetrahedron. */
  tets: readonly number[];
}

export function planSheet({ call, nodes: { heap } }: Kernel, sheet: number, { nodes, rest, facets, tets }: SheetMesh): void {
  let at = call.layOutSheet(sheet, nodes.length, facets.length / 3 + tets.length / 4) >>> 2;
  const { f32, i32 } = heap;
  nodes.forEach((node, vertex) => {
    for (let axis = 0; axis < 3; axis++) f32[at++] = rest[3 * vertex + axis];
    i32[at++] = node;
  });
  for (let corner = 0; corner < facets.length; corner++, at += corner % 3 === 0 ? 2 : 1) i32[at] = facets[corner];
  i32.set(tets, at);
  call.planSheet(sheet, facets.length / 3, tets.length / 4);
}
