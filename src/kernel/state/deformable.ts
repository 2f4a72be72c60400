// A deformable is the kernel's side of a surface, a volume or a rope: a mesh over particles, and the cooked data for solving it, which lasts until it is
// edited. ./cooked.ts has the records of that data.
import { sub, withoutW } from '../math/vector';
import { itemAt, NONE, recordAt, table, TableId } from '../memory/tables';
import { Bend, Cell, LinkBatch, LinkBatchCold, Route, Tethers } from './cooked';
import { nodeAt, NodeFlag, traitsAt } from './node';
import { settings } from './settings';
import { Work } from './work';

export enum DeformableFlag {
  /** Its triangles collide. */
  Solid = 1,
  /** Its triangles are segments, and its links are left to the direct solver. */
  Rope = 2,
  /** It resists bending along straight runs of links (threads), and not across the edges between its triangles. */
  Threaded = 4,
  /** Its triangles enclose something, and face out of it. */
  Closed = 8,
  /** It follows the joints of a skeleton. See ./skin.ts. */
  Skinned = 16,
}

/** The bridge writes the fields down to `flags`. */
@unmanaged
export class Deformable {
  /** The inverse of its bending stiffness, or Infinity. */
  bendCompliance: f64;
  drag: f64;
  /** Newtons per metre. */
  tearForce: f64;
  /** The fraction of its rest volume that it keeps, or 0. */
  pressure: f64;
  /** Per second. It damps only the motion that differs from that of a rigid body. */
  damping: f64;
  /** The inverse of the shear modulus of its tetrahedra. With Infinity they keep their volumes and nothing else. */
  shearCompliance: f64;
  flags: i32;
  /** In bytes: the offset of its cooked data in the Cooked table, and then of each section within that data. */
  start: usize;
  cellsAt: usize;
  nodesAt: usize;
  routesAt: usize;
  orderAt: usize;
  linkBatchesAt: usize;
  bendsAt: usize;
  tetsAt: usize;
  vertices: i32;
  triangles: i32;
  quads: i32;
  linkBatches: i32;
  bends: i32;
  tetBlocks: i32;
  /** Those that lead to a pin. */
  routes: i32;
  /** The same at its last cooking, which an edit leaves for the next to start from. Neither changes what cooking makes. */
  formerRoutes: i32;
  isCooked: bool;
  /** The node of its proxy in the broad phase, or NONE until it is first cooked. */
  proxy: i32;
  /** Kilograms. */
  mass: f32;
  /** Metres: its longest edge at rest, and the least radius of its vertices. */
  longest: f32;
  thinnest: f32;
  /** Metres: how far its vertices are kept from each other, and the least radius that it has against other cloth. */
  selfDistance: f32;
  padding: f32;
  /** Six times the volume that its triangles enclose: at rest, and after the last substep. */
  restVolume: f32;
  lastVolume: f32;
  /** Per second squared and pascal, × 6: how fast the stiffest of its tetrahedra responds to a distortion. */
  shearResponse: f32;
  /** Seconds for which some tetrahedron has been inside out. */
  tangledTime: f32;
  /** Seconds for which its vertices have moved nearly as one. */
  slowTime: f32;
  /** Seconds for which it is still searched for links that pass through it. */
  threadedTime: f32;
  /** Seconds: the substep that its material asks for, or 0. */
  leastStep: f32;
  /** Metres: the most by which the travels of its vertices differ in this tick. */
  spread: f32;
  /** The highest substep multiplier that a load has recently requested. */
  loadMultiplier: f32;
  /** Seconds: the length of its last substep. */
  h: f32;
  /** In this tick: the fraction of its links' error that becomes rest-length compensation, since more substeps would remove it at once. */
  compensationRate: f32;
  /** The fraction of its rest-length compensation that is left after a tick, and the seconds for which some may remain. */
  compensationKept: f32;
  compensationTime: f32;
  /** The same for what its links have yielded. */
  yieldTime: f32;
  /** At least one of its tethers has a compliance above 0. */
  isElastic: bool;
  /** It is open cloth, and nothing free but its carriers is tied to it. Its substeps are then bounded. */
  isBounded: bool;
  /** Its tethers end on vertices that are tied to free objects. If those are carriers, they are heavy and attached. */
  hasFreePins: bool;
  hasCarriers: bool;
  /** The loads of its tethers have been passed on to its links (`Link.routed`). */
  isRouted: bool;
  /** In this tick: something heavy is on it. */
  isLoaded: bool;
  /** In this tick: it is bounded, but can neither slide off that load nor be braced against it. */
  needsSubsteps: bool;
  /** Its free vertices are out of the grid. */
  isOutOfGrid: bool;
  /** Some particle may be near it, so its vertices search the grid. */
  seeksParticles: bool;
  /** A member of AwakeDeformables. */
  isAwake: bool;
  /** In this tick: one of its vertices that the solver moves, or NONE, and their number. */
  leader: i32;
  active: i32;
  batch: Work | null;
  triangleTree: usize;
  /** The offset of its Skin, or 0. The bridge writes it before a tick. */
  skin: usize;

  @inline
  has(flags: i32): bool {
    return (this.flags & flags) != 0;
  }

  @inline
  get cooked(): usize {
    return table(TableId.Cooked).base + this.start + COOKED_UNIT;
  }

  /** The rest position of a vertex. The bits of w are the id of its node. */
  @inline
  restOf(vertex: i32): v128 {
    return v128.load(this.cooked + (vertex << 4));
  }

  @inline
  nodeOf(vertex: i32): i32 {
    return load<i32>(this.cooked + (vertex << 4), 12);
  }

  /** Its triangles come first, and then its tetrahedra. */
  @inline
  cellAt(index: i32): Cell {
    return itemAt<Cell>(this.cooked + this.cellsAt, index);
  }

  /** Four node ids for each quad. */
  @inline
  get nodes(): usize {
    return this.cooked + this.nodesAt;
  }

  /** The tethers to each vertex's nearest pin come first, and then those to its second nearest. */
  @inline
  tethersAt(index: i32): Tethers {
    return itemAt<Tethers>(this.nodes + 16 * this.quads, index);
  }

  /** The pin of the vertex that is furthest from its own, or NONE. */
  @inline
  get somePin(): i32 {
    return this.routes > 0 ? this.routeAt(this.routeInOrder(this.routes - 1)).pin : NONE;
  }

  /** `rank` is 0 for the nearer pin and 1 for the further. Only a deformable that has some routes has these records. */
  @inline
  routeOf(vertex: i32, rank: i32): Route {
    return this.routeAt(2 * vertex + rank);
  }

  @inline
  routeAt(index: i32): Route {
    return itemAt<Route>(this.cooked + this.routesAt, index);
  }

  /** After the Routes come their indices, from the shortest to the longest. */
  @inline
  routeInOrder(place: i32): i32 {
    return load<i32>(changetype<usize>(this.routeAt(2 * this.vertices)) + 4 * place);
  }

  /** After those comes, for each vertex, a hash of all that its routes were found from. */
  @inline
  get fingerprints(): usize {
    return changetype<usize>(this.routeAt(2 * this.vertices)) + 8 * this.vertices;
  }

  @inline
  addLoad(route: Route, newtons: f32): void {
    store<f32>(this.cooked + route.loadAt, load<f32>(this.cooked + route.loadAt) + newtons);
  }

  @inline
  linkBatchAt(index: i32): LinkBatch {
    return itemAt<LinkBatch>(this.cooked + this.linkBatchesAt, index);
  }

  @inline
  coldDataAt(index: i32): LinkBatchCold {
    return itemAt<LinkBatchCold>(changetype<usize>(this.linkBatchAt(this.linkBatches)), index);
  }

  @inline
  bendAt(index: i32): Bend {
    return itemAt<Bend>(this.cooked + this.bendsAt, index);
  }

  /** A place is 4 × a quad + a lane. */
  @inline
  nodeIn(place: i32): i32 {
    return load<i32>(this.nodes + 4 * place);
  }

  @inline
  placeOf(vertex: i32): i32 {
    return 4 * (vertex % this.quads) + vertex / this.quads;
  }
}

/** Bytes. The size of each section of cooked data is a multiple of this. */
export const COOKED_UNIT: usize = 64;

// @inline
export function deformableAt(id: i32): Deformable {
  return recordAt<Deformable>(TableId.Deformables, id);
}

/** Whether the world has ever had a deformable. */
// @inline
export function hasDeformables(): bool {
  return table(TableId.Deformables).count > 0;
}

/** Whether a node is a vertex of a surface that has a skin. */
// @inline
export function isSkinned(id: i32): bool {
  return nodeAt(id).has(NodeFlag.Cloth) && deformableAt(traitsAt(id).deformable).has(DeformableFlag.Skinned);
}

export function restBetween(deformable: Deformable, from: i32, to: i32): v128 {
  return sub(withoutW(deformable.restOf(to)), withoutW(deformable.restOf(from)));
}

/** Whether it gives its pairs work in this interval. What is fixed has woken all that it will meet in the first. */
export function isNodeAwake(id: i32): bool {
  const node = nodeAt(id);
  if (!node.has(NodeFlag.Proxy)) return settings().isFirstInterval ? node.has(NodeFlag.Awake) : node.isActive;
  const deformable = deformableAt(traitsAt(id).deformable);
  return deformable.isAwake && (settings().isFirstInterval || deformable.leader != NONE);
}
