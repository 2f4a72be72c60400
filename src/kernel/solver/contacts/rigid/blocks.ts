// The record of four manifolds, one in each SIMD lane. Each has a frame at its centre: the normal n, and the tangents s and t with s × t = n.
// The solver sees only the relative motion there, as six numbers. Three of them (along n, and about s and t) give the
// normal speed of every point, and the other three (along s and t, and about n) are what friction works against.
import { setLaneVector } from '../../../math/lanes';
import { splat, zero } from '../../../math/vector';
import { Vectors, vectorsAt } from '../../../math/wide';
import { isCacheFull, prefetch } from '../../../memory/prefetch';
import { Manifold } from '../../../state/manifold';
import { BlockSet } from '../../batch/colouring';
import { CONTACT_FREQUENCY, RIGID_FREQUENCY } from '../../batch/contact-law';

/** A spatial vector (a motion or an impulse), in the frames of a block. */
@unmanaged
export class SpatialVector {
  alongN: v128;
  aboutS: v128;
  aboutT: v128;
  alongS: v128;
  alongT: v128;
  aboutN: v128;
}

/** One body of a manifold. */
@unmanaged
export class Side {
  /** From its node to the manifold's centre. */
  armX: v128;
  armY: v128;
  armZ: v128;
  /** Its inverse mass along each axis of the world. */
  inverseMassX: v128;
  inverseMassY: v128;
  inverseMassZ: v128;
  /** Its inverse inertia, which is symmetric. */
  xx: v128;
  yy: v128;
  zz: v128;
  xy: v128;
  yz: v128;
  zx: v128;

  @inline
  get arm(): Vectors {
    return vectorsAt(changetype<usize>(this), 0);
  }

  @inline
  get inverseMass(): Vectors {
    return vectorsAt(changetype<usize>(this), 1);
  }
}

@unmanaged
export class Point {
  /** The torques about s and t of a unit normal impulse at this point. */
  leverS: v128;
  leverT: v128;
  /** What that impulse does to the relative motion along n, and about s and t. */
  responseN: v128;
  responseS: v128;
  responseT: v128;
  /** 0 in an empty lane. */
  mass: v128;
  startSeparation: v128;
  separation: v128;
  impulse: v128;
}

/** In memory it is followed by its total impulse, its two Sides, its frame and its coupling as three Vectors each, and its Points. */
@unmanaged
export class RigidBlock {
  slotsA: v128;
  slotsB: v128;
  /** The address of each lane's manifold. */
  manifolds: v128;
  friction: v128;
  restitution: v128;
  /** All bits set where faces of two free bodies meet. */
  isFace: v128;
  /** Those of ../../batch/contact-law.ts. */
  biasRate: v128;
  impulseScale: v128;
  /** The mean distance of its points from the centre: the lever arm of twist friction. */
  spread: v128;
  /** The effective mass for sliding, as a symmetric 2×2 matrix, and that for twisting. */
  massSS: v128;
  massST: v128;
  massTT: v128;
  twistMass: v128;
  /** The twist that a unit of friction along each tangent causes. */
  twistPerS: v128;
  twistPerT: v128;
  /** No more than the least mass for sliding in any direction. */
  slipMass: v128;
  frictionImpulseS: v128;
  frictionImpulseT: v128;
  twistImpulse: v128;
  /** All bits set in each lane that the direct solver has not taken. The others only bounce here, and hold that solver's impulses. */
  isIterated: v128;
  /** 1 where `a` rides on `b`, −1 where `b` rides on `a`, and else 0. See ./riding.ts. */
  rider: v128;
  /** The sliding along s and t that friction aims for, which is not 0 on a conveyor. See ../../conveyors.ts. */
  surfaceS: v128;
  surfaceT: v128;

  /** For each lane, the value for a face or for a point. */
  @inline
  byKind(face: f32, point: f32): v128 {
    return v128.bitselect(splat(face), splat(point), this.isFace);
  }

  /** Where `manifolds` is, for gathering from them. */
  @inline
  get sources(): usize {
    return changetype<usize>(this) + offsetof<RigidBlock>('manifolds');
  }

  @inline
  manifold(lane: i32): Manifold {
    return load<Manifold>(this.sources + 4 * lane);
  }

  /** The impulse on `a` so far in this interval. */
  @inline
  get total(): SpatialVector {
    return changetype<SpatialVector>(changetype<usize>(this) + offsetof<RigidBlock>());
  }

  @inline
  side(index: i32): Side {
    return changetype<Side>(changetype<usize>(this) + offsetof<RigidBlock>() + offsetof<SpatialVector>() + offsetof<Side>() * index);
  }

  /** n, s or t. */
  @inline
  axis(index: i32): Vectors {
    return changetype<Vectors>(changetype<usize>(this.side(2)) + offsetof<Vectors>() * index);
  }

  /** What a normal impulse and angular impulses about s and t (x, y and z) do to sliding along s or t, or to twisting. */
  @inline
  coupling(index: i32): Vectors {
    return this.axis(3 + index);
  }

  @inline
  point(index: i32): Point {
    return changetype<Point>(changetype<usize>(this.axis(6)) + offsetof<Point>() * index);
  }
}

// @inline
export function blockBytesFor(points: i32): usize {
  return changetype<usize>(changetype<RigidBlock>(0).point(points));
}

/** Manifolds have one point or several. The two sets between free bodies come first, so that those with fixed or jointed bodies are solved last. */
export const SETS = 4;

/** Manifolds of one kind. */
@unmanaged
export class RigidSet extends BlockSet {
  /** The number of Points in each block. */
  points: i32;
  isAnchored: bool;

  /** That of its contacts, other than faces of two free bodies. */
  @inline
  get frequency(): f32 {
    return this.isAnchored ? RIGID_FREQUENCY : CONTACT_FREQUENCY;
  }
}

const FETCHED_BLOCKS: usize = 8;

/** Prefetches the manifolds of the next few blocks from `at`. Returns where those blocks end. */
export function prefetchManifolds(set: RigidSet, at: usize, end: usize): usize {
  if (!isCacheFull()) return end;
  for (end = min(end, at + FETCHED_BLOCKS * set.stride); at < end; at += set.stride) {
    for (let lane = 0; lane < 4; lane++) prefetch(changetype<RigidBlock>(at).manifold(lane), offsetof<Manifold>());
  }
  return end;
}

/** Leaves a lane to the direct solver. `lane` is the address of its block, plus 4 bytes for each lane before it. */
export function handOverLane(lane: RigidBlock, points: i32): void {
  const at = changetype<usize>(lane);
  for (let i = 0; i < points; i++) store<f32>(changetype<usize>(lane.point(i)), 0, offsetof<Point>('impulse'));
  store<i32>(at, 0, offsetof<RigidBlock>('isIterated'));
  store<f32>(at, 0, offsetof<RigidBlock>('rider'));
  setLaneVector(at, offsetof<RigidBlock>('frictionImpulseS'), zero());
}
