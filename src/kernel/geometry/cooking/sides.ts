// The length and compliance of each side of a deformable's triangles, taken from its current links. Those of a triangle are found when one is first asked for.
import { dot, lengthOf } from '../../math/vector';
import { itemAt, NONE } from '../../memory/tables';
import { restBetween } from '../../state/deformable';
import { Mesh, nextCorner, previousCorner, Tie, TIE_BYTES } from './mesh';

@unmanaged
export class Side {
  /** Metres, or Infinity where nothing holds. */
  length: f32;
  /** Metres per newton. */
  compliance: f32;
  link: i32;
  isKnown: bool;
}

/** `sides` is an array with one Side for each corner, which starts as zeros. */
// @inline
export function sideOf(mesh: Mesh, sides: usize, corner: i32): Side {
  if (!itemAt<Side>(sides, corner).isKnown) findSides(mesh, sides, corner & ~3);
  return itemAt<Side>(sides, corner);
}

function findSides(mesh: Mesh, sides: usize, first: i32): void {
  for (let corner = first; corner < first + 3; corner++) {
    const side = itemAt<Side>(sides, corner);
    const tie = tieBetween(mesh, mesh.vertexAt(nextCorner(corner)), mesh.vertexAt(previousCorner(corner)));
    side.link = tie != null ? tie.key >> 1 : NONE;
    side.length = tie != null ? tie.length : Infinity;
    side.compliance = tie != null ? tie.compliance : 0;
    side.isKnown = true;
  }
  for (let corner = first; corner < first + 3; corner++) if (itemAt<Side>(sides, corner).link == NONE) span(mesh, sides, corner);
}

/** Of two, the stiffer counts. It searches the vertex that has fewer, so that one with many does not take quadratic time. */
function tieBetween(mesh: Mesh, a: i32, b: i32): Tie | null {
  const near = mesh.fanOf(a + 1).ties - mesh.fanOf(a).ties < mesh.fanOf(b + 1).ties - mesh.fanOf(b).ties ? a : b;
  let best: Tie | null = null;
  for (let at = mesh.fanOf(near).ties; at < mesh.fanOf(near + 1).ties; at += TIE_BYTES) {
    const tie = changetype<Tie>(at);
    if (tie.far != a + b - near) continue;
    if (best == null || tie.compliance < best.compliance || (tie.compliance == best.compliance && tie.key < best.key)) best = tie;
  }
  return best;
}

/** A side with no link, such as a grid's diagonal, gets its length by the law of cosines, from the two other sides and their angle at rest. */
function span(mesh: Mesh, sides: usize, corner: i32): void {
  const first = itemAt<Side>(sides, nextCorner(corner));
  const second = itemAt<Side>(sides, previousCorner(corner));
  const u = restBetween(mesh.deformable, mesh.vertexAt(corner), mesh.vertexAt(nextCorner(corner)));
  const v = restBetween(mesh.deformable, mesh.vertexAt(corner), mesh.vertexAt(previousCorner(corner)));
  const twiceCosine = (dot(u, v) * 2) / (lengthOf(u) * lengthOf(v));
  const length = sqrt<f32>(first.length * first.length + second.length * second.length - twiceCosine * first.length * second.length);
  if (!(length < Infinity)) return;
  itemAt<Side>(sides, corner).length = length;
  itemAt<Side>(sides, corner).compliance = first.compliance + second.compliance;
}
