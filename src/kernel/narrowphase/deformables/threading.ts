// Where a cloth or a rope already passes through a cloth, contacts would hold each side of it on that side, and pull the links between them apart.
// So the vertices there make none, and the two slide through each other until they are free.
import { TriangleTree } from '../../geometry/triangle-tree';
import { cross } from '../../math/rotation';
import { dot, sub, wOf } from '../../math/vector';
import { NONE, TableId } from '../../memory/tables';
import { Cell } from '../../state/cooked';
import { farNode, firstKey, nextKey } from '../../state/edge';
import { nodeAt, traitsAt } from '../../state/node';
import { candidate } from './candidate';

/** A vertex passes through with this share of its links. One beside a lone vertex that has slipped through has fewer, and so draws that back. */
const CROSSING_SHARE: f32 = 0.25;
/** In thicknesses: an overlap that calls for the test. Once that has found a crossing, it is made for all contacts for this many seconds. */
const SUSPECT_DEPTH: f32 = 0.25;
const WATCHED_SECONDS: f32 = 0.25;

/** For the candidate contact. */
// @inline
export function mayBeThreaded(tree: TriangleTree): bool {
  return tree.deformable.isBounded && (tree.deformable.threadedTime > 0 || wOf(candidate().plane) < -SUSPECT_DEPTH * candidate().thickness);
}

/** Whether the links of a vertex pass through the `count` triangles that the last search found. */
export function isThreaded(tree: TriangleTree, count: i32, id: i32): bool {
  const start = tree.origin.to(nodeAt(id));
  let links: f32 = 0;
  let crossings: f32 = 0;
  for (let key = firstKey(TableId.Links, id); key != NONE; key = nextKey(TableId.Links, key)) {
    const far = farNode(TableId.Links, key);
    if (traitsAt(far).deformable != traitsAt(id).deformable) continue;
    const along = nodeAt(id).to(nodeAt(far));
    let i = 0;
    while (i < count && !crosses(tree, tree.deformable.cellAt(tree.foundAt(i)), start, along)) i++;
    links++;
    crossings += f32(i < count);
  }
  if (crossings == 0 || crossings < CROSSING_SHARE * links) return false;
  tree.deformable.threadedTime = WATCHED_SECONDS;
  return true;
}

/** By signed volumes (Möller and Trumbore, 1997). */
function crosses(tree: TriangleTree, cell: Cell, start: v128, along: v128): bool {
  const u = sub(tree.pointOf(cell.b), tree.pointOf(cell.a));
  const v = sub(tree.pointOf(cell.c), tree.pointOf(cell.a));
  const from = sub(start, tree.pointOf(cell.a));
  const normal = cross(u, v);
  const perVolume: f32 = -1 / dot(along, normal);
  const time = dot(from, normal) * perVolume;
  if (!(time >= 0 && time <= 1)) return false;
  const moment = cross(from, along);
  const s = dot(v, moment) * perVolume;
  const t = -dot(u, moment) * perVolume;
  return s >= 0 && t >= 0 && s + t <= 1;
}
