// Pairs for bodies that move. Each of their colliders has a fat box in the tree, which covers its path through the tick,
// and only one that outgrows its box looks for pairs again.
import { Work } from '../islands/work';
import { add, dot, greater, lengthOf, lesser, narrowed, scale, splat, sub, withoutW, wOf, xOf, yOf, zero, zOf } from '../math/vector';
import { CONTACT_MARGIN } from '../narrowphase/spheres';
import { Collider, colliderAt, ShapeType } from '../state/collider';
import { firstKey, nextKey } from '../state/edge';
import { manifoldAt } from '../state/manifold';
import { NONE, TableId } from '../state/memory';
import { MOVING_BODY, nodeAt } from '../state/node';
import { Pair, pairAt } from '../state/pair';
import { rigidOf } from '../state/rigid';
import { extentOf, listCollider, searchPlanes, unlistCollider } from './colliders';
import { collidersMeet, collidesWith } from './filter';
import { Proxy, proxyAt, searchGrid } from './grid';
import { addPair, removePair } from './pair-list';
import { branchAt, insertLeaf, removeLeaf, searchTree } from './tree';

/** In girths. A thicker skin means fewer searches and more pairs. */
const SKIN: f32 = 0.15;

export function updateBodyPairs(body: i32): void {
  for (let id = rigidOf(body).firstCollider; id != NONE; id = colliderAt(id).nextOfBody) if (refit(id)) seekPairs(id);
}

/** After a tick: a collider that was struck out of its box gets one that holds it, so that queries find it. */
export function coverBodies(work: Work): void {
  for (let i = 0; work.hasBodies && i < work.memberCount; i++) coverBody(work.memberAt(i).node);
  for (let i = 0; i < work.pinCount; i++) coverBody(work.pinAt(i));
}

function coverBody(body: i32): void {
  for (let id = rigidOf(body).firstCollider; id != NONE; id = colliderAt(id).nextOfBody) {
    const collider = colliderAt(id);
    const centre = narrowed(collider.x, collider.y, collider.z);
    const extent = extentOf(collider);
    if (branchAt(collider.leaf).holds(sub(centre, extent), add(centre, extent))) continue;
    unlistCollider(id);
    listCollider(id);
  }
}

/** Returns whether it needed a new box. */
function refit(id: i32): bool {
  const collider = colliderAt(id);
  const node = nodeAt(collider.body);
  const travel = withoutW(node.travel);
  const stray = wOf(node.travel) - lengthOf(travel) + rigidOf(collider.body).sweep + CONTACT_MARGIN * node.radius;
  const centre = narrowed(collider.x, collider.y, collider.z);
  const extent = add(extentOf(collider), splat(stray));
  const low = add(sub(centre, extent), lesser(travel, zero()));
  const high = add(add(centre, extent), greater(travel, zero()));
  const skin = splat(SKIN * node.radius);
  const leaf = branchAt(collider.leaf);
  const isBaggy = dot(sub(sub(leaf.high, leaf.low), sub(high, low)), splat(1)) > 12 * (SKIN * node.radius + wOf(node.travel)) + 1e-5 * lengthOf(centre);
  if (leaf.holds(low, high) && !isBaggy && !collider.isStale) return false;
  removeLeaf(collider.leaf);
  collider.isStale = false;
  const lead = scale(travel, 2);
  collider.leaf = insertLeaf(id, add(sub(low, skin), lesser(lead, zero())), add(add(high, skin), greater(lead, zero())));
  return true;
}

/** Of the two colliders of a pair, the one that is not `own`: NONE for a particle, and −1 if neither is `own`. */
// @inline
function partnerOf(pair: Pair, own: i32): i32 {
  if (!pair.hasManifold) return -1;
  const first = manifoldAt(pair.manifold).collider;
  return pair.collider == own ? first : first == own ? pair.collider : -1;
}

function seekPairs(id: i32): void {
  const collider = colliderAt(id);
  const leaf = branchAt(collider.leaf);
  for (let key = firstKey(TableId.Pairs, collider.body); key != NONE;) {
    const pair = key >> 1;
    const partner = partnerOf(pairAt(pair), id);
    key = nextKey(TableId.Pairs, key);
    if (partner >= 0 && !(partner == NONE ? boxReaches(collider, proxyAt(pairAt(pair).a)) : boxMeets(collider, colliderAt(partner)))) removePair(pair);
  }
  markPartners(id, true);
  searchPlanes(meetCollider, id);
  searchTree(leaf.low, leaf.high, meetCollider, id);
  const half = scale(sub(leaf.high, leaf.low), 0.5);
  const middle = add(leaf.low, half);
  searchGrid(xOf(middle), yOf(middle), zOf(middle), lengthOf(half), 0, meetParticle, id);
  markPartners(id, false);
}

function markPartners(id: i32, isPaired: bool): void {
  for (let key = firstKey(TableId.Pairs, colliderAt(id).body); key != NONE; key = nextKey(TableId.Pairs, key)) {
    const partner = partnerOf(pairAt(key >> 1), id);
    if (partner == NONE) proxyAt(pairAt(key >> 1).a).isPaired = isPaired;
    else if (partner > 0) colliderAt(partner).isPaired = isPaired;
  }
}

/** Whether the fat box of a collider overlaps a fat sphere. */
export function boxReaches(collider: Collider, proxy: Proxy): bool {
  const leaf = branchAt(collider.leaf);
  const centre = narrowed(proxy.x, proxy.y, proxy.z);
  const apart = sub(centre, lesser(greater(centre, leaf.low), leaf.high));
  return lengthOf(apart) <= proxy.radius + 2e-7 * lengthOf(centre);
}

function boxMeets(collider: Collider, other: Collider): bool {
  const leaf = branchAt(collider.leaf);
  if (other.type != ShapeType.Plane) {
    const box = branchAt(other.leaf);
    return (i32x4.bitmask(v128.or(f32x4.gt(leaf.low, box.high), f32x4.lt(leaf.high, box.low))) & 7) == 0;
  }
  const lowest = v128.bitselect(leaf.low, leaf.high, f32x4.gt(narrowed(other.vx, other.vy, other.vz), zero()));
  return ((xOf(lowest) as f64) - other.x) * other.vx + ((yOf(lowest) as f64) - other.y) * other.vy + ((zOf(lowest) as f64) - other.z) * other.vz <= 0;
}

function meetCollider(id: i32, found: i32): void {
  const own = colliderAt(id);
  const other = colliderAt(found);
  if (!other.isPaired && other.body != own.body && boxMeets(own, other) && collidersMeet(own, other)) addPair(own.body, other.body, id, found);
}

function meetParticle(id: i32, particle: i32): bool {
  const collider = colliderAt(id);
  if (!proxyAt(particle).isPaired && boxReaches(collider, proxyAt(particle)) && collidesWith(particle, collider)) addPair(particle, collider.body, NONE, id);
  return true;
}

/** Pairs a static collider that was just placed with the moving ones that are already near it. */
export function pairWithBodies(id: i32): void {
  const collider = colliderAt(id);
  const isPlane = collider.type == ShapeType.Plane;
  searchTree(isPlane ? splat(-Infinity) : branchAt(collider.leaf).low, isPlane ? splat(Infinity) : branchAt(collider.leaf).high, meetFromStatic, id);
}

function meetFromStatic(id: i32, found: i32): void {
  if (nodeAt(colliderAt(found).body).has(MOVING_BODY)) meetCollider(found, id);
}
