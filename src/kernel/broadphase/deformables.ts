// A deformable is in the tree as one box collider on a body of its own: the deformable proxy.
// So the proxy gets a pair with whatever comes near, and those pairs take part in sleeping and waking as any others do.
import { colliderOf, DEVIATION_SHARE } from '../geometry/triangle-tree';
import { splatW } from '../math/lanes';
import { add, greater, lengthOf, lesser, scale, splat, sub, withoutW, withW, wOf, xOf, yOf, zero, zOf } from '../math/vector';
import { memberAfter } from '../memory/bitset';
import { NONE, table, TableId } from '../memory/tables';
import { Collider } from '../state/collider';
import { Deformable, deformableAt } from '../state/deformable';
import { farNode, firstKey, nextKey } from '../state/edge';
import { limbIn } from '../state/limb';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { pairAt } from '../state/pair';
import { coverBody, refitBody } from './bodies';
import { removeFatSphere } from './grid';
import { forgetPairs, isDeferred, refitParticle } from './pairs';

/** Fits the proxy's collider round the vertices and, if `isSwept`, round where they may go in this interval. */
function enclose(deformable: Deformable, isSwept: bool): void {
  const collider = colliderOf(deformable);
  let low = splat(Infinity);
  let high = splat(-Infinity);
  let back = low;
  let ahead = high;
  let radius = splat(deformable.padding);
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    if (deformable.nodeOf(vertex) == NONE) continue;
    const node = nodeAt(deformable.nodeOf(vertex));
    const position = collider.to(node);
    low = lesser(low, position);
    high = greater(high, position);
    back = lesser(back, node.travel);
    ahead = greater(ahead, node.travel);
    radius = greater(radius, splat(node.radius));
  }
  if (!(wOf(low) == 0)) return;
  if (isSwept) {
    const deviation = scale(add(splatW(ahead), radius), 2 * DEVIATION_SHARE);
    deformable.spread = lengthOf(sub(ahead, back));
    low = sub(add(low, lesser(back, zero())), deviation);
    high = add(add(high, greater(ahead, zero())), deviation);
    // With this travel, the proxy's fat box looks a few ticks ahead.
    nodeAt(deformable.proxy).travel = withW(scale(add(back, ahead), 0.5), lengthOf(add(back, ahead)) * 0.5);
  }
  const centre = scale(add(low, high), 0.5);
  collider.shift(centre);
  resizeProxy(collider, add(add(scale(sub(high, low), 0.5), radius), scale(f32x4.abs(centre), 4e-7)));
}

function resizeProxy(collider: Collider, half: v128): void {
  collider.solidHalf = withoutW(half);
  collider.halfX = xOf(collider.solidHalf);
  collider.halfY = yOf(collider.solidHalf);
  collider.halfZ = zOf(collider.solidHalf);
}

/** Before an interval: refits the proxies of awake deformables, and lists in Stale those that needed a new fat box. */
export function refitProxies(): void {
  for (let id = memberAfter(TableId.AwakeDeformables, NONE); id != NONE; id = memberAfter(TableId.AwakeDeformables, id)) {
    const deformable = deformableAt(id);
    enclose(deformable, true);
    if (refitBody(deformable.proxy)) table(TableId.Stale).push(deformable.proxy);
  }
}

/**
 * Once the proxies have their pairs: lists in Stale the deferred vertices that need new fat spheres.
 * The vertices of a deformable that moves with nothing near it need none, and leave the grid. With only shapes near it, they do not search that.
 */
export function refitVertices(): void {
  for (let id = memberAfter(TableId.AwakeDeformables, NONE); id != NONE; id = memberAfter(TableId.AwakeDeformables, id)) {
    const deformable = deformableAt(id);
    const wasOutOfGrid = deformable.isOutOfGrid;
    const wasSeeking = deformable.seeksParticles;
    const near = whatIsNear(deformable);
    deformable.isOutOfGrid = deformable.leader != NONE && traitsAt(deformable.leader).sleepTime == 0 && near == Near.Nothing;
    deformable.seeksParticles = near == Near.Particles;
    for (let vertex = 0; !(wasOutOfGrid && deformable.isOutOfGrid) && vertex < deformable.vertices; vertex++) {
      const node = deformable.nodeOf(vertex);
      if (!isDeferred(nodeAt(node))) continue;
      if (deformable.seeksParticles && !wasSeeking) removeFatSphere(node);
      if (deformable.isOutOfGrid) forgetPairs(node);
      else refitParticle(node);
    }
  }
}

enum Near {
  Nothing,
  Shapes,
  Particles,
}

/** Other deformables count only if their paths in this interval meet its own. Their proxies stand for their deferred vertices. */
function whatIsNear(deformable: Deformable): Near {
  const collider = colliderOf(deformable);
  let near = Near.Nothing;
  for (let key = firstKey(TableId.Pairs, deformable.proxy); key != NONE; key = nextKey(TableId.Pairs, key)) {
    const id = farNode(TableId.Pairs, key);
    if (isDeferred(nodeAt(id)) || limbIn(deformable, pairAt(key >> 1)) != null) continue;
    if (nodeAt(id).has(NodeFlag.Particle)) return Near.Particles;
    if (!nodeAt(id).has(NodeFlag.Proxy)) {
      near = Near.Shapes;
      continue;
    }
    const other = colliderOf(deformableAt(traitsAt(id).deformable));
    if ((i32x4.bitmask(f32x4.gt(f32x4.abs(collider.to(other)), add(collider.solidHalf, other.solidHalf))) & 7) == 0) return Near.Particles;
  }
  return near;
}

/** Whether a deferred vertex, moved by this much, is still in a box in which its deformable has found nothing. */
export function staysAlone(id: i32, offset: v128): bool {
  const deformable = deformableAt(traitsAt(id).deformable);
  const box = colliderOf(deformable).paired;
  const end = add(nodeAt(id).narrowed, offset);
  const margin = add(splat(nodeAt(id).radius), scale(f32x4.abs(end), 4e-7));
  return deformable.isOutOfGrid && (i32x4.bitmask(v128.and(f32x4.gt(sub(end, margin), box.low), f32x4.lt(add(end, margin), box.high))) & 7) == 7;
}

/** After an interval: fits each proxy to its vertices, so that queries find the deformables. */
export function coverProxies(): void {
  for (let id = memberAfter(TableId.AwakeDeformables, NONE); id != NONE; id = memberAfter(TableId.AwakeDeformables, id)) fitProxy(deformableAt(id));
}

export function fitProxy(deformable: Deformable): void {
  nodeAt(deformable.proxy).radius = deformable.longest;
  enclose(deformable, false);
  coverBody(deformable.proxy);
}

/** After a vertex is teleported: widens its proxy to hold it, so that rays find its triangles before the next tick. */
export function coverVertex(id: i32): void {
  const deformable = deformableAt(traitsAt(id).deformable);
  if (deformable.proxy == NONE) return;
  const collider = colliderOf(deformable);
  resizeProxy(collider, greater(collider.solidHalf, add(scale(f32x4.abs(collider.to(nodeAt(id))), 1.000001), splat(nodeAt(id).radius))));
  coverBody(deformable.proxy);
}
