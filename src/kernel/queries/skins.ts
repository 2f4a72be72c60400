// A ray against the triangles of a sheet (Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection", 1997).
import { cross } from '../math/rotation';
import { dot, lengthOf, narrowed, scale } from '../math/vector';
import { Hit } from '../state/hit';
import { NONE } from '../state/memory';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { probe, query } from '../state/query';
import { SheetFlag, sheetAt } from '../state/sheet';

const NEAREST = memory.data(offsetof<Hit>(), 8);

/** The nearest hit, with the corner that is nearest to it as its node. Its distance is Infinity if there is none. */
export function castAtSkin(id: i32): Hit {
  const asked = query();
  const sheet = sheetAt(id);
  const hit = changetype<Hit>(NEAREST);
  const direction = narrowed(asked.directionX, asked.directionY, asked.directionZ);
  hit.amount = Infinity;
  hit.node = NONE;
  for (let facet = 0; facet < sheet.facets && sheet.has(SheetFlag.Solid); facet++) {
    const cell = sheet.cellAt(facet);
    const a = sheet.nodeOf(cell.a);
    const b = sheet.nodeOf(cell.b);
    const c = sheet.nodeOf(cell.c);
    const side = nodeAt(a).to(nodeAt(b));
    const other = nodeAt(a).to(nodeAt(c));
    const normal = cross(side, other);
    const from = nodeAt(a).to(probe());
    const swept = cross(from, direction);
    const facing = -dot(normal, direction);
    const u = dot(other, swept) / facing;
    const v = -dot(side, swept) / facing;
    const distance = dot(from, normal) / facing;
    if (!(min(u, v) >= -1e-5 && u + v <= 1.00001 && distance > 0 && distance < hit.amount)) continue;
    const node = max(u, v) < 1 - u - v ? a : u > v ? b : c;
    // A vertex may have been removed since the sheet was planned.
    if (traitsAt(a).sheet != id || traitsAt(b).sheet != id || traitsAt(c).sheet != id || nodeAt(node).has(NodeFlag.Disabled)) continue;
    hit.amount = distance;
    hit.node = node;
    hit.setNormal(scale(normal, copysign<f32>(1, facing) / lengthOf(normal)));
  }
  return hit;
}
