// Finds a surface's tethers from its constraints and pins, and hands them to the kernel.
import { type Kernel, NodeFlag, NONE } from '../../bridge/kernel';
import { Geodesics, type Sides } from './geodesics';
import { type Mesh, nextCorner, previousCorner } from './mesh';

/** `nodes` holds the node of each vertex, or NONE. */
export function tether(kernel: Kernel, sheet: number, mesh: Mesh, nodes: Int32Array): void {
  const sides = { lengths: new Float64Array(mesh.corners.length).fill(Infinity), compliances: new Float64Array(mesh.corners.length) };
  const routes = new Geodesics(mesh, sides);
  const vertexOf = new Map<number, number>();
  nodes.forEach((node, vertex) => {
    if (node === NONE || kernel.nodes.hasFlag(node, NodeFlag.Disabled)) return;
    vertexOf.set(node, vertex);
    if (kernel.nodes.hasFlag(node, NodeFlag.Fixed)) routes.pin(vertex, node);
  });
  for (const [node, vertex] of vertexOf) {
    for (const link of kernel.linksOf(node)) {
      // A tether would take the load off a link that is meant to break under it. Exemptions have a break force of 0.
      if (kernel.links.get(link, 'breakForce') < Infinity) continue;
      const far = kernel.across(link, node);
      const farVertex = vertexOf.get(far);
      const length = kernel.links.get(link, 'restLength');
      const compliance = kernel.links.get(link, 'compliance');
      if (farVertex === undefined) {
        if (kernel.nodes.hasFlag(far, NodeFlag.Fixed) && !kernel.nodes.hasFlag(far, NodeFlag.Disabled))
          routes.offer(vertex, kernel.pointAcross(link, node), length, compliance);
      } else if (vertex < farVertex) {
        mesh.visitSides(vertex, farVertex, (side) => holdSide(sides, side, length, compliance));
      }
    }
  }
  spanOpenSides(mesh, sides);
  routes.spread();
  nodes.forEach((node, vertex) => writeTethers(kernel, sheet, node, routes, vertex));
}

/** Of two constraints along one side, the stiffer counts. */
function holdSide(sides: Sides, side: number, length: number, compliance: number): void {
  if (sides.lengths[side] < Infinity && sides.compliances[side] <= compliance) return;
  sides.lengths[side] = length;
  sides.compliances[side] = compliance;
}

/** A side that never had a constraint, such as a grid's diagonal, faces the angle that it faced at rest, between the two that have one. */
function spanOpenSides(mesh: Mesh, { lengths, compliances }: Sides): void {
  for (let side = 0; side < lengths.length; side++) {
    const next = nextCorner(side);
    const previous = previousCorner(side);
    if (lengths[side] < Infinity || mesh.isCut[side]) continue;
    const rest = mesh.lengths;
    const twiceCosine = (rest[next] * rest[next] + rest[previous] * rest[previous] - rest[side] * rest[side]) / (rest[next] * rest[previous]);
    const length = Math.sqrt(lengths[next] * lengths[next] + lengths[previous] * lengths[previous] - twiceCosine * lengths[next] * lengths[previous]);
    if (!(length < Infinity)) continue;
    lengths[side] = length;
    compliances[side] = compliances[next] + compliances[previous];
  }
}

function writeTethers({ call, nodes }: Kernel, sheet: number, node: number, routes: Geodesics, vertex: number): void {
  const nearer = routes.lengths[2 * vertex] <= routes.lengths[2 * vertex + 1] ? 2 * vertex : 2 * vertex + 1;
  const isFree = node !== NONE && !nodes.hasFlag(node, NodeFlag.Fixed);
  for (let rank = 0; rank < 2; rank++) {
    const route = nearer ^ rank;
    call.setTether(sheet, vertex, rank, isFree ? routes.pins[route] : NONE, routes.lengths[route], routes.compliances[route]);
  }
}
