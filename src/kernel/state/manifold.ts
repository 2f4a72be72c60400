// The record of a contact manifold.
import { NONE, recordAt, table, TableId } from '../memory/tables';
import { nodeAt, NodeFlag } from './node';
import { Pair } from './pair';

export const MOST_POINTS = 4;

/** The contact points of two shapes, at least one of which can rotate. It belongs to a pair, and keeps its forces for warm starting. */
@unmanaged
export class Manifold {
  /** xyz of each: the point, relative to the node of `a`. w: the separation there. */
  point0: v128;
  point1: v128;
  point2: v128;
  point3: v128;
  /** Pointing at `a`. */
  normal: v128;
  /** xyz: from the node of `b` to that of `a`, when they meet. w: its `depth`. */
  fromB: v128;
  // The solver loads these four fields as one v128.
  count: i32;
  /** Metres: the lesser of the two shapes' least half extents. */
  minExtent: f32;
  friction: f32;
  restitution: f32;
  /** The last interval in which it was promoted to the direct solver. */
  promotedInterval: u32;
  /** The least separation of its points. */
  separation: f32;
  /** The time of impact, as a fraction of the interval. */
  time: f32;
  /** Which corners and edges its points lie on, as a hash. */
  features: u32;
  /** Newtons along the normal, for each point. */
  normalForces: v128;
  /** xyz: the friction on `a`, in newtons. w: its torque about the normal. */
  frictionForce: v128;
  /** The force on `a` and the torque about its node, as means over the interval. */
  force: v128;
  torque: v128;
  /** For reuse (see ../narrowphase/reuse.ts): the interval of its last update, and the metres that the bodies may still move. */
  interval: u32;
  reuseDistance: f32;
  range: f32;
  /** Whether each shape touches with a curve. */
  rollsFirst: bool;
  rollsSecond: bool;
  /** While someone listens: its last interval was reported as an impact. */
  wasStruck: bool;
  /** Newton-metres on `a`, from rolling resistance. */
  rollingTorque: v128;

  /** In a pair with a deformable, this overlays `features`: the vertex that events name. */
  @inline
  get reportedVertex(): i32 {
    return this.features;
  }

  set reportedVertex(node: i32) {
    this.features = node;
  }

  /** Metres of overlap that its load accounts for. */
  @inline
  get depth(): f32 {
    return f32x4.extract_lane(this.fromB, 3);
  }

  @inline
  setDepth(metres: f32): void {
    store<f32>(changetype<usize>(this), metres, offsetof<Manifold>('fromB') + 12);
  }

  @inline
  pointAt(index: i32): v128 {
    return v128.load(changetype<usize>(this) + 16 * index);
  }

  @inline
  setPoint(index: i32, point: v128): void {
    v128.store(changetype<usize>(this) + 16 * index, point);
  }

  @inline
  normalForceAt(index: i32): f32 {
    return load<f32>(changetype<usize>(this) + 4 * index, offsetof<Manifold>('normalForces'));
  }

  @inline
  setNormalForce(index: i32, newtons: f32): void {
    store<f32>(changetype<usize>(this) + 4 * index, newtons, offsetof<Manifold>('normalForces'));
  }
}

// @inline
export function manifoldAt(id: i32): Manifold {
  return recordAt<Manifold>(TableId.Manifolds, id);
}

const ALLOWED = memory.data(4, 4);

/**
 * Makes room for this many more. A walk that runs out of them is made again, which changes the last bits of a tick. So it gets just this many,
 * however large the table has grown.
 */
export function allowManifolds(more: i32): void {
  const manifolds = table(TableId.Manifolds);
  store<i32>(ALLOWED, manifolds.used + more);
  manifolds.reserve(manifolds.used + more + 2);
}

// @inline
export function mayAddManifold(): bool {
  return table(TableId.Manifolds).used < load<i32>(ALLOWED);
}

/** In least half extents: an overlap of up to this is left to the contact, whatever caused it. */
export const OVERLAP_SLOP: f32 = 0.01;

/** Whether it has initial overlap, which is overlap that no load has caused. */
// @inline
export function hasInitialOverlap(manifold: Manifold): bool {
  return -manifold.separation > manifold.depth + OVERLAP_SLOP * manifold.minExtent;
}

/** The node that events name for one end of a pair. A deformable's proxy is reported as one of its vertices. */
export function reportedEnd(pair: Pair, end: i32): i32 {
  return nodeAt(end).has(NodeFlag.Proxy) ? manifoldAt(pair.manifold).reportedVertex : end;
}

export function dropManifold(pair: Pair): void {
  if (pair.manifold != NONE) table(TableId.Manifolds).release(pair.manifold);
  pair.setManifold(NONE);
}
