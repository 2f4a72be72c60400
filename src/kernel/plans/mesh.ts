// How the facets of a sheet meet, for the time that it is planned. A corner is 4 × a facet + 0, 1 or 2,
// and a side has the number of the corner that it faces.
import { cross } from '../math/rotation';
import { least, most } from '../math/scalar';
import { lengthOf, sub, withoutW } from '../math/vector';
import { farNode, firstKey, nextKey } from '../state/edge';
import { linkAt, LinkFlag } from '../state/link';
import { itemAt, NONE, resetScratch, strideOf, TableId, take, takeArray } from '../state/memory';
import { traitsAt } from '../state/node';
import { Tethers } from '../state/plan';
import { Sheet, SheetFlag, sheetAt } from '../state/sheet';

export const NO_CORNER = -1;
export const NO_VERTEX = -1;

/** In longest sides of a facet. Where two sides cross, an end of one is within 0.71 of an end of the other. */
const FOLD_GAP: f32 = 0.76;
const PADDING: f32 = 0.25;
/** For a coarse mesh, in those × the root of its facets: a fiftieth of its width. */
const MOST_PADDING: f32 = 0.01;

@unmanaged
export class Fan {
  first: i32;
  corners: i32;
  /** A third of that of its triangles, or half the length of its segments. */
  area: f32;
  /** The offset of its lane among the tethers. */
  lane: usize;
  /** For any use within one step. */
  mark: i32;
}

@unmanaged
export class Mesh {
  sheet: Sheet;
  id: i32;
  fans: usize;
  siblings: usize;

  @inline
  fanOf(vertex: i32): Fan {
    return itemAt<Fan>(this.fans, vertex);
  }

  /** The next corner at the same vertex. */
  @inline
  siblingOf(corner: i32): i32 {
    return load<i32>(this.siblings + 4 * corner);
  }

  vertexAt(corner: i32): i32 {
    return this.sheet.cellAt(0).corner(corner);
  }

  /** The vertex at the far end of a link, if that is of this sheet and the link pulls. */
  across(key: i32): i32 {
    const traits = traitsAt(farNode(TableId.Links, key));
    return traits.sheet == this.id && !linkAt(key >> 1).has(LinkFlag.Inert) ? traits.next : NO_VERTEX;
  }
}

// @inline
export function nextCorner(corner: i32): i32 {
  return (corner & 3) == 2 ? corner - 2 : corner + 1;
}

// @inline
export function previousCorner(corner: i32): i32 {
  return (corner & 3) == 0 ? corner + 2 : corner - 1;
}

export function restBetween(sheet: Sheet, from: i32, to: i32): v128 {
  return sub(withoutW(sheet.restOf(to)), withoutW(sheet.restOf(from)));
}

/** It starts the scratch stack afresh, and leaves the number of each vertex in its `next`. */
export function readMesh(id: i32): Mesh {
  const sheet = sheetAt(id);
  const isRope = sheet.has(SheetFlag.Rope);
  resetScratch();
  const mesh = changetype<Mesh>(takeArray<Mesh>(1));
  mesh.sheet = sheet;
  mesh.id = id;
  mesh.fans = takeArray<Fan>(sheet.vertices);
  mesh.siblings = take(16 * sheet.facets);
  for (let vertex = 0; vertex < sheet.vertices; vertex++) {
    mesh.fanOf(vertex).first = NO_CORNER;
    mesh.fanOf(vertex).lane = strideOf<Tethers>() * (vertex % sheet.quads) + 4 * (vertex / sheet.quads);
    traitsAt(sheet.nodeOf(vertex)).next = vertex;
  }
  sheet.longest = 0;
  let sum: f32 = 0;
  for (let facet = 0; facet < sheet.facets; facet++) {
    const cell = sheet.cellAt(facet);
    const side = restBetween(sheet, cell.a, cell.b);
    const area = isRope ? lengthOf(side) / 2 : lengthOf(cross(side, restBetween(sheet, cell.a, cell.c))) / 6;
    let longest: f32 = 0;
    for (let corner = 4 * facet; corner < 4 * facet + 3 - i32(isRope); corner++) {
      const fan = mesh.fanOf(mesh.vertexAt(corner));
      store<i32>(mesh.siblings + 4 * corner, fan.first);
      fan.first = corner;
      fan.corners++;
      fan.area += area;
      longest = most(longest, lengthOf(restBetween(sheet, mesh.vertexAt(corner), mesh.vertexAt(nextCorner(corner)))));
    }
    sheet.longest = most(sheet.longest, longest);
    sum += longest;
  }
  const typical = least(sheet.longest, (sum * 1.5) / ((sheet.facets + 1) as f32));
  sheet.foldGap = most(FOLD_GAP * typical, sheet.thinnest * 2);
  sheet.padding = sheet.has(SheetFlag.Rope | SheetFlag.Closed) ? 0 : typical * least(PADDING, MOST_PADDING * sqrt<f32>(sheet.facets as f32));
  return mesh;
}

/** Gives each link the width of cloth that it stands for. One on the border counts as much as any. */
export function measureWidths(mesh: Mesh): void {
  for (let vertex = 0; vertex < mesh.sheet.vertices; vertex++) {
    for (let key = firstKey(TableId.Links, mesh.sheet.nodeOf(vertex)); key != NONE; key = nextKey(TableId.Links, key)) {
      const far = mesh.across(key);
      if (far <= vertex) continue;
      const fan = mesh.fanOf(vertex);
      const other = mesh.fanOf(far);
      const link = linkAt(key >> 1);
      link.width = ((fan.area + other.area) * 6) / ((fan.corners + other.corners) as f32) / (link.restLength as f32);
    }
  }
}
