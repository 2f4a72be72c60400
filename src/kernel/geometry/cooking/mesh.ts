// The adjacency of a deformable's triangles and links, which lasts while it is being cooked. A corner is 4 × a triangle + 0, 1 or 2, and a side has the number of
// the corner that it faces.
import { cross } from '../../math/rotation';
import { least, most } from '../../math/scalar';
import { lengthOf } from '../../math/vector';
import { resetScratch, scratchTop, take, takeArray } from '../../memory/scratch';
import { itemAt, NONE, TableId } from '../../memory/tables';
import { Deformable, deformableAt, DeformableFlag, restBetween } from '../../state/deformable';
import { farNode, firstKey, nextKey } from '../../state/edge';
import { linkAt, LinkFlag, suspends } from '../../state/link';
import { nodeAt, traitsAt } from '../../state/node';

export const NO_CORNER = -1;
export const NO_VERTEX = -1;

/** The self-collision distance, in longest sides of a triangle. Where two sides cross, an end of one is within 0.71 of an end of the other. */
const SELF_DISTANCE: f32 = 0.76;
const PADDING: f32 = 0.25;
/** Limits the padding of a coarse mesh to a fiftieth of its width. In longest sides × the square root of the number of triangles. */
const MOST_PADDING: f32 = 0.01;

@unmanaged
class Fan {
  first: i32;
  corners: i32;
  /** A third of the area of the vertex's triangles, or half the length of its segments. */
  area: f32;
  /** Where its Ties begin. They end where those of the next vertex begin. */
  ties: usize;
  /** A temporary, which each stage of cooking uses in its own way. */
  mark: i32;
}

/** A link at a vertex that is not Inert. Its records are read once, since they are large and scattered. */
@unmanaged
export class Tie {
  key: i32;
  /** NO_VERTEX if it leaves the deformable. */
  far: i32;
  /** Metres, or Infinity if it may bear no tether. A tether would take the load off a link that is meant to break under it. */
  length: f32;
  compliance: f32;
  isBatchable: bool;
}

export const TIE_BYTES: usize = 32;

@unmanaged
export class Mesh {
  deformable: Deformable;
  id: i32;
  fans: usize;
  siblings: usize;
  /** The number of links between its vertices, and whether any leaves them. */
  links: i32;
  isTied: bool;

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
    return this.deformable.cellAt(0).corner(corner);
  }

  /** The vertex at the far end of a link, if it belongs to this deformable and the link is not Inert. Otherwise NO_VERTEX. */
  across(key: i32): i32 {
    const traits = traitsAt(farNode(TableId.Links, key));
    return traits.deformable == this.id && !linkAt(key >> 1).has(LinkFlag.Inert) ? traits.vertex : NO_VERTEX;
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

/** Builds the adjacency. It resets the scratch stack, and leaves the index of each vertex in `Traits.vertex`. */
export function readMesh(id: i32): Mesh {
  const deformable = deformableAt(id);
  const isRope = deformable.has(DeformableFlag.Rope);
  resetScratch();
  const mesh = changetype<Mesh>(takeArray<Mesh>(1));
  mesh.deformable = deformable;
  mesh.id = id;
  mesh.fans = takeArray<Fan>(deformable.vertices + 1);
  mesh.siblings = take(16 * deformable.triangles);
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    mesh.fanOf(vertex).first = NO_CORNER;
    traitsAt(deformable.nodeOf(vertex)).vertex = vertex;
  }
  readTies(mesh);
  deformable.longest = 0;
  let sum: f32 = 0;
  for (let triangle = 0; triangle < deformable.triangles; triangle++) {
    const cell = deformable.cellAt(triangle);
    const side = restBetween(deformable, cell.a, cell.b);
    const area = isRope ? lengthOf(side) / 2 : lengthOf(cross(side, restBetween(deformable, cell.a, cell.c))) / 6;
    let longest: f32 = 0;
    for (let corner = 4 * triangle; corner < 4 * triangle + 3 - i32(isRope); corner++) {
      const fan = mesh.fanOf(mesh.vertexAt(corner));
      store<i32>(mesh.siblings + 4 * corner, fan.first);
      fan.first = corner;
      fan.corners++;
      fan.area += area;
      longest = most(longest, lengthOf(restBetween(deformable, mesh.vertexAt(corner), mesh.vertexAt(nextCorner(corner)))));
    }
    deformable.longest = most(deformable.longest, longest);
    sum += longest;
  }
  const typical = least(deformable.longest, (sum * 1.5) / ((deformable.triangles + 1) as f32));
  deformable.selfDistance = most(SELF_DISTANCE * typical, deformable.thinnest * 2);
  deformable.padding = deformable.has(DeformableFlag.Rope | DeformableFlag.Closed)
    ? 0
    : typical * least(PADDING, MOST_PADDING * sqrt<f32>(deformable.triangles as f32));
  return mesh;
}

function readTies(mesh: Mesh): void {
  const deformable = mesh.deformable;
  let ends = 0;
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    mesh.fanOf(vertex).ties = scratchTop();
    for (let key = firstKey(TableId.Links, deformable.nodeOf(vertex)); key != NONE; key = nextKey(TableId.Links, key)) {
      const link = linkAt(key >> 1);
      if (link.has(LinkFlag.Inert)) continue;
      const tie = changetype<Tie>(take(TIE_BYTES));
      tie.key = key;
      tie.far = mesh.across(key);
      tie.length = link.breakForce == Infinity ? (link.restLength as f32) : Infinity;
      tie.compliance = link.compliance as f32;
      tie.isBatchable = tie.far != NO_VERTEX && link.breakForce == Infinity && link.damping * link.compliance == 0 && !suspends(nodeAt(link.a), nodeAt(link.b));
      if (tie.far == NO_VERTEX) mesh.isTied = true;
      else ends++;
    }
  }
  mesh.fanOf(deformable.vertices).ties = scratchTop();
  mesh.links = ends >> 1;
}

/** Gives each link the width of cloth that it stands for. One on the border counts as much as any. */
export function measureWidths(mesh: Mesh): void {
  for (let vertex = 0; vertex < mesh.deformable.vertices; vertex++) {
    const fan = mesh.fanOf(vertex);
    for (let at = fan.ties; at < mesh.fanOf(vertex + 1).ties; at += TIE_BYTES) {
      const tie = changetype<Tie>(at);
      if (tie.far <= vertex) continue;
      const other = mesh.fanOf(tie.far);
      const link = linkAt(tie.key >> 1);
      link.width = ((fan.area + other.area) * 6) / ((fan.corners + other.corners) as f32) / (link.restLength as f32);
    }
  }
}
