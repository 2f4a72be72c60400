// Pairs for bodies. Each collider that can move has a fat box in the tree, which covers its path through the interval.
// Two colliders have a pair exactly if their fat boxes overlap, so only a collider that outgrows its box can gain or lose a pair.
import { extentOf } from '../geometry/bounds';
import { CONTACT_MARGIN } from '../geometry/spheres';
import { most } from '../math/scalar';
import { add, greater, lengthOf, lesser, narrowed, scale, splat, sub, sumOf, withoutW, wOf, xOf, yOf, zero, zOf } from '../math/vector';
import { threadLocal } from '../memory/parallel';
import { addTo, NONE, table, TableId } from '../memory/tables';
import { Box } from '../state/box';
import { Collider, colliderAt, ShapeType } from '../state/collider';
import { deformableAt } from '../state/deformable';
import { firstKey, nextKey } from '../state/edge';
import { MOVING_BODY, Node, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { pairAt, skipExtras } from '../state/pair';
import { ownerOf } from '../state/parent-pairs';
import { Rigid, rigidOf, rigidOfNode } from '../state/rigid';
import { settings } from '../state/settings';
import { Work } from '../state/work';
import { searchPlanes } from './colliders';
import { collidersMeet, collidesWith, filterKeyWithin } from './filter';
import { addFound, listFound } from './found';
import { FatSphere, fatSphereAt, searchGrid } from './grid';
import { addPair, removePair } from './pair-list';
import { searchMovedTogether } from './shared-search';
import { branchAt, clearMarks, insertLeaf, removeLeaf, searchAround, searchTree, shiftLeaf } from './tree';
import { searchMoved } from './tree-pairs';

/** The margin of a fat box, in least half extents. A wider margin means fewer searches and more pairs. */
const MARGIN: f32 = 0.15;
/** A new box looks this far ahead, and two ticks at least. */
const LEAD_SECONDS: f32 = 0.033;
/** In half perimeters of its box: how far a leaf may be shifted in place before it is reinserted in the tree. */
const MOST_DRIFT: f32 = 0.4;

/** Returns whether any of its colliders needed a new box. */
export function refitBody(body: i32): bool {
  let hasMoved = false;
  for (let id = rigidOf(body).firstCollider; id != NONE; id = colliderAt(id).nextOfBody) if (refit(id)) hasMoved = true;
  return hasMoved;
}

/** Whether none of its colliders needs one. Threads may call this. */
// @inline
export function coversBodyPath(node: Node): bool {
  for (let id = rigidOfNode(node).firstCollider; id != NONE; id = colliderAt(id).nextOfBody) if (!isFit(colliderAt(id), node)) return false;
  return true;
}

const PATH = memory.data(offsetof<Box>(), 16);

// @inline
function leadTicks(): f32 {
  return most(LEAD_SECONDS / (settings().fixedDt as f32), 2);
}

/** Whether a collider's fat box holds its path, and is not far too large. Leaves the box round that path in PATH. */
// @inline
function isFit(collider: Collider, node: Node): bool {
  const travel = withoutW(node.travel);
  const deviation = wOf(node.travel) - lengthOf(travel) + rigidOfNode(node).sweep + CONTACT_MARGIN * node.radius;
  const centre = collider.narrowed;
  const extent = add(extentOf(collider), splat(deviation));
  const low = add(sub(centre, extent), lesser(travel, zero()));
  const high = add(add(centre, extent), greater(travel, zero()));
  const box = collider.paired;
  changetype<Box>(threadLocal(PATH)).span(low, high);
  const mostSpare: f32 = 12 * MARGIN * node.radius + 6 * leadTicks() * wOf(node.travel) + 1e-5 * lengthOf(centre);
  return box.holds(low, high) && sumOf(sub(sub(box.high, box.low), sub(high, low))) <= mostSpare;
}

// @inline
function refit(id: i32): bool {
  const collider = colliderAt(id);
  const node = nodeAt(collider.body);
  if (isFit(collider, node)) return false;
  const low = changetype<Box>(threadLocal(PATH)).low;
  const high = changetype<Box>(threadLocal(PATH)).high;
  const travel = withoutW(node.travel);
  const ticks = leadTicks();
  const margin = splat(MARGIN * node.radius + (ticks - 2) * 0.5 * rigidOf(collider.body).sweep);
  const lead = scale(travel, ticks);
  const fatLow = add(sub(low, margin), lesser(lead, zero()));
  const fatHigh = add(add(high, margin), greater(lead, zero()));
  collider.drift += lengthOf(sub(add(fatLow, fatHigh), add(branchAt(collider.leaf).low, branchAt(collider.leaf).high))) * 0.5;
  collider.isUnpaired = collider.paired.isEmpty && node.has(NodeFlag.Dynamic);
  if (collider.drift < MOST_DRIFT * 0.5 * sumOf(sub(sub(high, low), f32x4.abs(travel)))) {
    shiftLeaf(collider.leaf, fatLow, fatHigh, !collider.isUnpaired);
  } else {
    removeLeaf(collider.leaf);
    collider.leaf = insertLeaf(id, fatLow, fatHigh, !collider.isUnpaired);
    collider.drift = 0;
  }
  collider.hasMoved = true;
  return true;
}

/** After an interval: if an impact has carried a collider out of its fat box, grows its leaf to hold it, so that queries find it. */
export function coverBodies(work: Work): void {
  for (let i = 0; work.hasBodies && i < work.memberCount; i++) {
    if (!nodeAt(work.memberAt(i).node).takeFlag(NodeFlag.Covered)) coverBody(work.memberAt(i).node);
  }
  for (let i = 0; i < work.pinCount; i++) coverBody(work.pinAt(i));
}

// @inline
function staysInBox(collider: Collider): bool {
  const extent = extentOf(collider);
  return collider.paired.holds(sub(collider.narrowed, extent), add(collider.narrowed, extent));
}

/** Whether `coverBody` would do nothing. Threads may call this. */
// @inline
export function staysInBoxes(rigid: Rigid): bool {
  for (let id = rigid.firstCollider; id != NONE; id = colliderAt(id).nextOfBody) if (!staysInBox(colliderAt(id))) return false;
  return true;
}

export function coverBody(body: i32): void {
  for (let id = rigidOf(body).firstCollider; id != NONE; id = colliderAt(id).nextOfBody) {
    const collider = colliderAt(id);
    if (staysInBox(collider)) continue;
    const leaf = branchAt(collider.leaf);
    const grownLow = lesser(sub(collider.narrowed, extentOf(collider)), leaf.low);
    const grownHigh = greater(add(collider.narrowed, extentOf(collider)), leaf.high);
    removeLeaf(collider.leaf);
    collider.leaf = insertLeaf(id, grownLow, grownHigh, false);
  }
}

// For the bodies that were refitted, call in this order: `dropPairsOf` for each, `pairMoved` once, and `finishPairsOf` for each.

/** The fat box that decides a collider's pairs: its new one if it has moved. */
// @inline
function boxOf(collider: Collider): Box {
  return collider.hasMoved ? branchAt(collider.leaf) : collider.paired;
}

export function dropPairsOf(body: i32): void {
  for (let key = skipExtras(firstKey(TableId.Pairs, body)); key != NONE;) {
    const id = key >> 1;
    const pair = pairAt(id);
    const first = ownerOf(pair.ownCollider);
    const second = colliderAt(ownerOf(pair.collider));
    key = skipExtras(nextKey(TableId.Pairs, key));
    if (!(first == NONE ? boxReaches(second, fatSphereAt(pair.a)) : meets(boxOf(colliderAt(first)), second, boxOf(second)))) removePair(id);
  }
}

export function pairMoved(): void {
  if (!searchMovedTogether(isNewPair, listMoved)) searchMoved(meetMoved);
  addFound(addColliders);
}

export function finishPairsOf(body: i32): void {
  for (let id = rigidOf(body).firstCollider; id != NONE; id = colliderAt(id).nextOfBody) {
    const collider = colliderAt(id);
    if (!collider.hasMoved) continue;
    const leaf = branchAt(collider.leaf);
    const half = scale(sub(leaf.high, leaf.low), 0.5);
    const middle = add(leaf.low, half);
    clearMarks(collider.leaf);
    if (collider.isUnpaired) pairAfresh(id);
    searchPlanes(meetCollider, id);
    addFound(addColliders);
    searchGrid(
      xOf(middle),
      yOf(middle),
      zOf(middle),
      lengthOf(half),
      collider.type == ShapeType.Proxy ? filterKeyWithin(deformableAt(traitsAt(body).deformable)) : 0,
      meetParticle,
      id,
    );
    collider.paired.copy(leaf);
    collider.hasMoved = false;
  }
}

/** Whether the leaf of a collider overlaps a fat sphere. */
export function boxReaches(collider: Collider, proxy: FatSphere): bool {
  const leaf = branchAt(collider.leaf);
  const centre = narrowed(proxy.x, proxy.y, proxy.z);
  const apart = sub(centre, lesser(greater(centre, leaf.low), leaf.high));
  return lengthOf(apart) <= proxy.radius + 2e-7 * lengthOf(centre);
}

/** Whether `box` overlaps the collider `other`, whose box is `otherBox`. A plane has no box, and is tested as a half space. */
// @inline
function meets(box: Box, other: Collider, otherBox: Box): bool {
  return other.type != ShapeType.Plane ? box.overlaps(otherBox.low, otherBox.high) : reachesPlane(box, other);
}

function reachesPlane(box: Box, other: Collider): bool {
  const lowest = v128.bitselect(box.low, box.high, f32x4.gt(other.solidV, zero()));
  return ((xOf(lowest) as f64) - other.x) * other.vx + ((yOf(lowest) as f64) - other.y) * other.vy + ((zOf(lowest) as f64) - other.z) * other.vz <= 0;
}

/** Whether the moved collider `id` needs a pair with `found`, because their boxes overlap now and did not before. */
function isNewPair(id: i32, found: i32): bool {
  const collider = colliderAt(id);
  const other = colliderAt(found);
  return !other.isUnpaired && meets(boxOf(collider), other, boxOf(other)) && !meets(collider.paired, other, other.paired) && mayPair(collider, other);
}

// @inline
function mayPair(collider: Collider, other: Collider): bool {
  return other.body != collider.body && collidersMeet(collider, other);
}

function addColliders(id: i32, found: i32): void {
  addPair(colliderAt(id).body, colliderAt(found).body, id, found);
}

/** Of two that have moved, either may find the other. */
function listMoved(id: i32, found: i32): void {
  if (colliderAt(found).hasMoved && found < id) listFound(found, id);
  else listFound(id, found);
}

function meetMoved(id: i32, found: i32): void {
  if (inline.always(isNewPair(id, found))) listMoved(id, found);
}

function meetCollider(id: i32, found: i32): void {
  if (isNewPair(id, found)) listFound(id, found);
}

function meetParticle(id: i32, particle: i32): bool {
  const collider = colliderAt(id);
  if (!boxReaches(collider, fatSphereAt(particle)) || !collidesWith(particle, collider)) return true;
  for (let key = firstKey(TableId.Pairs, particle); key != NONE; key = nextKey(TableId.Pairs, key)) if (pairAt(key >> 1).collider == id) return true;
  addPair(particle, collider.body, NONE, id);
  return true;
}

/** Pairs a static collider that was just placed with the moving ones that are already near it. */
export function pairWithBodies(id: i32): void {
  const collider = colliderAt(id);
  const box = collider.paired;
  if (collider.type == ShapeType.Plane) box.span(splat(-Infinity), splat(Infinity));
  else box.copy(branchAt(collider.leaf));
  searchTree(box.low, box.high, meetFromStatic, id);
  addFound(addColliders);
}

function meetFromStatic(id: i32, found: i32): void {
  const other = colliderAt(found);
  if (nodeAt(other.body).has(MOVING_BODY) && meets(other.paired, colliderAt(id), colliderAt(id).paired) && mayPair(other, colliderAt(id))) listFound(found, id);
}

/** A body that lies deep inside this many others is crowded, as when many are made at one point. */
const MOST_COINCIDENT = 6;
/** The sum of two least half extents, × this, is the distance of centres below which two shapes lie deep inside each other. */
const COINCIDENT: f32 = 0.75;
const COINCIDENT_COUNT = memory.data(4, 4);

/**
 * Finds the pairs of a collider that has none. Once it proves crowded it takes no more with bodies of its own size, which keeps time and
 * memory linear. It then searches again in every interval, until the crowd has thinned.
 */
function pairAfresh(id: i32): void {
  store<i32>(COINCIDENT_COUNT, 0);
  searchAround(colliderAt(id).leaf, meetAfresh, id);
  colliderAt(id).isUnpaired = false;
  if (load<i32>(COINCIDENT_COUNT) >= MOST_COINCIDENT) nodeAt(colliderAt(id).body).flags |= NodeFlag.Crowded;
}

function meetAfresh(id: i32, found: i32): f32 {
  meetCollider(id, found);
  return countCoincident(id, found);
}

function countCoincident(id: i32, found: i32): f32 {
  const collider = colliderAt(id);
  const other = colliderAt(found);
  const isDeep =
    nodeAt(other.body).has(NodeFlag.Dynamic) && !other.isMesh && lengthOf(collider.to(other)) < COINCIDENT * (collider.minExtent + other.minExtent);
  if (isDeep && other.minExtent * 2 >= collider.minExtent && mayPair(collider, other)) addTo(COINCIDENT_COUNT, 1);
  return load<i32>(COINCIDENT_COUNT) < MOST_COINCIDENT ? 0 : nodeAt(collider.body).radius * 2;
}

/** Whether some body will prove crowded in the next tick. Only then does the shape of the tree decide which pairs there are. */
export function isAnyCrowded(): bool {
  for (let id = 1; id <= table(TableId.Colliders).count; id++) {
    const collider = colliderAt(id);
    const node = nodeAt(collider.body);
    if (collider.leaf == NONE || !node.has(NodeFlag.Dynamic) || !(collider.paired.isEmpty || node.has(NodeFlag.Crowded))) continue;
    store<i32>(COINCIDENT_COUNT, 0);
    searchAround(collider.leaf, countCoincident, id);
    if (load<i32>(COINCIDENT_COUNT) >= MOST_COINCIDENT) return true;
  }
  return false;
}
