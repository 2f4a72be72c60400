// Self-collision of a deformable. Its vertices are kept so far apart that none fits through a triangle, and no two edges can cross (Müller, "Ten
// Minute Physics" 15, 2022). Pairs are listed with a margin, and listed again within a tick whenever motion has used that up.
import { Demand, MOST_MULTIPLIER, reportError } from '../../islands/substeps';
import { least, most } from '../../math/scalar';
import { add, addScaled, dot, lengthOf, mul, scale, splat, sub, withoutW, wOf } from '../../math/vector';
import { releaseScratch, take, takeArray, takeZeroed } from '../../memory/scratch';
import { restBetween } from '../../state/deformable';
import { frictionByRules } from '../../state/mixing';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { Batch } from '../batch/batch';
import { MOST_BIAS_SPEED } from '../batch/tolerances';
import { Cloth } from './cloth';

/** In multiples of `selfDistance`: the margin, and how far apart two vertices must be at rest to make a pair. */
const MARGIN: f32 = 0.3;
const NEIGHBOURS: f32 = 1.15;
/** The overlap that 'auto' allows. */
const ALLOWED_DEPTH: f32 = 0.1;
/** Pairs for each vertex, on average. Only a deformable that is crushed into a point has more. */
const MOST_PAIRS = 24;

@unmanaged
class SelfCollision {
  /** Two vertices each. */
  pairs: usize;
  pairsEnd: usize;
  /** Each vertex's predicted position when the pairs were listed. */
  listedAt: usize;
  /** Where each would end this substep. w: inverse mass. */
  points: usize;
}

export function startSelfCollision(cloth: Cloth): void {
  const selfCollision = changetype<SelfCollision>(takeArray<SelfCollision>(1));
  const count = cloth.deformable.vertices;
  selfCollision.pairs = take(8 * MOST_PAIRS * count);
  selfCollision.listedAt = take(16 * count);
  selfCollision.points = take(16 * count);
  cloth.selfCollision = changetype<usize>(selfCollision);
}

export function solveSelfCollision(batch: Batch, cloth: Cloth): void {
  const selfCollision = changetype<SelfCollision>(cloth.selfCollision);
  const deformable = cloth.deformable;
  const points = selfCollision.points;
  const h = f32x4(batch.h, batch.h, batch.h, 1);
  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    const slot = cloth.slotOf(vertex);
    const point = add(add(cloth.startOf(vertex), batch.offset(slot)), mul(batch.velocity(slot), h));
    const drift = sub(point, v128.load(selfCollision.listedAt + 16 * vertex));
    v128.store(points + 16 * vertex, point);
    low = f32x4.pmin(low, drift);
    high = f32x4.pmax(high, drift);
  }
  if (batch.substep == 1 || lengthOf(sub(high, low)) > MARGIN * deformable.selfDistance) listPairs(cloth, selfCollision);

  const selfDistance = deformable.selfDistance;
  const sqrtFriction = nodeAt(deformable.leader).sqrtFriction;
  const friction = frictionByRules(sqrtFriction, sqrtFriction, traitsAt(deformable.leader).mixRules, 0);
  let deepest: f32 = 0;
  for (let at = selfCollision.pairs, end = selfCollision.pairsEnd; at < end; at += 8) {
    const a = load<i32>(at);
    const b = load<i32>(at, 4);
    const pointA = v128.load(points + 16 * a);
    const pointB = v128.load(points + 16 * b);
    const apart = withoutW(sub(pointA, pointB));
    if (dot(apart, apart) >= selfDistance * selfDistance) continue;
    const distance = lengthOf(apart) + 1e-18;
    const normal = scale(apart, 1 / distance);
    const move = withoutW(mul(sub(batch.velocity(cloth.slotOf(a)), batch.velocity(cloth.slotOf(b))), h));
    const opening = dot(move, normal);
    const depth = least(selfDistance - distance, most(MOST_BIAS_SPEED * batch.h - opening, 0));
    const sliding = addScaled(move, normal, -opening);
    const change = addScaled(scale(normal, depth), sliding, -least((friction * depth) / (lengthOf(sliding) + 1e-18), 1));
    const impulse = scale(change, 1 / (wOf(pointA) + wOf(pointB) + 1e-13));
    deepest = most(deepest, selfDistance - distance + opening);
    v128.store(points + 16 * a, addScaled(pointA, impulse, wOf(pointA)));
    v128.store(points + 16 * b, addScaled(pointB, impulse, -wOf(pointB)));
    batch.addFiniteVelocity(cloth.slotOf(a), scale(impulse, wOf(pointA) / batch.h));
    batch.addFiniteVelocity(cloth.slotOf(b), scale(impulse, -wOf(pointB) / batch.h));
  }
  // The overlap that is left from one substep to the next shrinks with the square of the substep multiplier.
  reportError(traitsAt(deformable.leader), Demand.Load, batch.atBaseRate(deepest / (ALLOWED_DEPTH * selfDistance)), MOST_MULTIPLIER);
  if (deepest * friction > 0) nodeAt(deformable.leader).flags |= NodeFlag.Frictional;
}

/** Cells that are neighbours along x get neighbouring buckets. x is from the leader, so its range is that of the deformable. */
// @inline
function bucketOf(cell: v128, j: i32, k: i32, mask: i32): i32 {
  const row = ((i32x4.extract_lane(cell, 1) + j) * 0x3779b1 + (i32x4.extract_lane(cell, 2) + k) * 0x1bca77) & (mask >> 1);
  return row + min(max(i32x4.extract_lane(cell, 0) + (mask >> 2), 0), mask >> 1) + 1;
}

// @inline
function cellOf(point: v128, reach: f32): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.floor(scale(point, 1 / reach)));
}

/** Lists the nearby pairs by a counting sort into a hashed grid. */
function listPairs(cloth: Cloth, selfCollision: SelfCollision): void {
  const deformable = cloth.deformable;
  const count = deformable.vertices;
  const reach = deformable.selfDistance * (MARGIN + 1);
  const mask = (4 << (31 - clz(count))) - 1;
  // Bucket b starts at entry b, once they are filled. There is an empty one at each end.
  const starts = takeZeroed(4 * (mask + 4));
  // Each point in that order, with its vertex in w.
  const sorted = take(16 * count);
  memory.copy(selfCollision.listedAt, selfCollision.points, 16 * count);
  for (let pass = 0; pass < 2; pass++) {
    for (let vertex = 0; vertex < count; vertex++) {
      const point = v128.load(selfCollision.points + 16 * vertex);
      const start = starts + 4 * bucketOf(cellOf(point, reach), 0, 0, mask);
      if ((nodeAt(deformable.nodeOf(vertex)).flags & (NodeFlag.Particle | NodeFlag.Disabled)) != NodeFlag.Particle) continue;
      store<i32>(start, load<i32>(start) + 1 - 2 * pass);
      if (pass == 1) v128.store(sorted + 16 * load<i32>(start), i32x4.replace_lane(point, 3, vertex));
    }
    for (let at = starts; pass == 0 && at < starts + 4 * (mask + 3); at += 4) store<i32>(at, load<i32>(at) + load<i32>(at, 4), 4);
  }
  let end = selfCollision.pairs;
  const full = end + 8 * MOST_PAIRS * count;
  for (let i = 0; i < load<i32>(starts + 4 * (mask + 2)) && end < full; i++) {
    const point = withoutW(v128.load(sorted + 16 * i));
    const vertex = load<i32>(sorted + 16 * i, 12);
    const cell = cellOf(point, reach);
    for (let row = 0; row < 9; row++) {
      const bucket = bucketOf(cell, (row % 3) - 1, row / 3 - 1, mask);
      for (let j = max(load<i32>(starts + 4 * (bucket - 1)), i + 1), last = load<i32>(starts + 4 * (bucket + 2)); j < last && end < full; j++) {
        const apart = sub(withoutW(v128.load(sorted + 16 * j)), point);
        const other = load<i32>(sorted + 16 * j, 12);
        if (dot(apart, apart) > reach * reach || lengthOf(restBetween(deformable, vertex, other)) < NEIGHBOURS * deformable.selfDistance) continue;
        store<i32>(end, vertex);
        store<i32>(end, other, 4);
        end += 8;
      }
    }
  }
  selfCollision.pairsEnd = end;
  releaseScratch(starts);
}
