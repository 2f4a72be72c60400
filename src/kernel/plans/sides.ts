// The sides of a sheet's triangles, as its links now stand.
import { dot, lengthOf } from '../math/vector';
import { firstKey, nextKey } from '../state/edge';
import { Link, linkAt } from '../state/link';
import { itemAt, NONE, TableId, takeArray } from '../state/memory';
import { Mesh, nextCorner, NO_CORNER, NO_VERTEX, previousCorner, restBetween } from './mesh';

@unmanaged
export class Side {
  /** Metres, or Infinity where nothing holds. */
  length: f32;
  /** Metres per newton. */
  compliance: f32;
  link: i32;
}

/** A tether would take the load off a link that is meant to break under it. Exemptions have a break force of 0. */
// @inline
export function mayTether(link: Link): bool {
  return link.breakForce == Infinity;
}

/** Returns one for each corner. */
export function findSides(mesh: Mesh): usize {
  const sheet = mesh.sheet;
  const sides = takeArray<Side>(4 * sheet.facets);
  for (let vertex = 0; vertex < sheet.vertices; vertex++) {
    markLinks(mesh, vertex, true);
    for (let corner = mesh.fanOf(vertex).first; corner != NO_CORNER; corner = mesh.siblingOf(corner)) {
      const side = itemAt<Side>(sides, previousCorner(corner));
      side.link = mesh.fanOf(mesh.vertexAt(nextCorner(corner))).mark;
      side.length = side.link != NONE && mayTether(linkAt(side.link)) ? (linkAt(side.link).restLength as f32) : Infinity;
      side.compliance = side.link != NONE ? (linkAt(side.link).compliance as f32) : 0;
    }
    markLinks(mesh, vertex, false);
  }
  for (let corner = 0; corner < 4 * sheet.facets; corner++) if ((corner & 3) < 3 && itemAt<Side>(sides, corner).link == NONE) span(mesh, sides, corner);
  return sides;
}

/** Marks each neighbour of a vertex with the link to it. Of two, the stiffer counts. */
function markLinks(mesh: Mesh, vertex: i32, isSet: bool): void {
  for (let key = firstKey(TableId.Links, mesh.sheet.nodeOf(vertex)); key != NONE; key = nextKey(TableId.Links, key)) {
    const far = mesh.across(key);
    if (far == NO_VERTEX) continue;
    const fan = mesh.fanOf(far);
    if (!isSet) fan.mark = NONE;
    else if (fan.mark == NONE || linkAt(key >> 1).compliance < linkAt(fan.mark).compliance) fan.mark = key >> 1;
  }
}

/** A side with no link, such as a grid's diagonal, faces the angle that it faced at rest, between the two that have one. */
function span(mesh: Mesh, sides: usize, corner: i32): void {
  const first = itemAt<Side>(sides, nextCorner(corner));
  const second = itemAt<Side>(sides, previousCorner(corner));
  const u = restBetween(mesh.sheet, mesh.vertexAt(corner), mesh.vertexAt(nextCorner(corner)));
  const v = restBetween(mesh.sheet, mesh.vertexAt(corner), mesh.vertexAt(previousCorner(corner)));
  const twiceCosine = (dot(u, v) * 2) / (lengthOf(u) * lengthOf(v));
  const length = sqrt<f32>(first.length * first.length + second.length * second.length - twiceCosine * first.length * second.length);
  if (!(length < Infinity)) return;
  itemAt<Side>(sides, corner).length = length;
  itemAt<Side>(sides, corner).compliance = first.compliance + second.compliance;
}
