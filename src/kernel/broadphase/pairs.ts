// Keeps a pair for every two things whose fat spheres overlap. A fat sphere covers a particle's path through the tick
// and a margin round that path. Only a particle that outgrows its fat sphere looks for pairs again.
import { distanceTo } from '../geometry/distance';
import { closestSeparation, CONTACT_MARGIN } from '../geometry/spheres';
import { dot, lengthOf, scale, sub, wOf, xOf, yOf, zOf } from '../math/vector';
import { countMembers, memberAfter } from '../memory/bitset';
import { prefetchTable } from '../memory/prefetch';
import { keepScratch, NONE, table, TableId } from '../memory/tables';
import { colliderAt, ShapeType } from '../state/collider';
import { deformableAt, hasDeformables } from '../state/deformable';
import { farNode, firstKey, nextKey } from '../state/edge';
import { isLimbOf } from '../state/limb';
import { MOVING_BODY, Node, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { pairAt, skipExtras } from '../state/pair';
import { ownerOf } from '../state/parent-pairs';
import { Place } from '../state/place';
import { rigidOf } from '../state/rigid';
import { settings } from '../state/settings';
import { boxReaches, coversBodyPath, dropPairsOf, finishPairsOf, pairMoved, refitBody } from './bodies';
import { searchColliders } from './colliders';
import { refitProxies, refitVertices } from './deformables';
import { collidesWith, filterKeyOf, particlesCollide } from './filter';
import { addFound, listFound } from './found';
import { FatSphere, fatSphereAt, insertFatSphere, removeFatSphere, searchGrid } from './grid';
import { addPair, isPeer, removePair } from './pair-list';

/** The margin of a fat sphere, in radii. A wider margin means fewer searches and more pairs. */
const MARGIN: f32 = 0.1;
/**
 * The most pairs that a particle keeps with others of at least half its radius. A dense pile has about 14.
 * The limit keeps time and memory linear when thousands of particles start at one point.
 */
const MOST_PEERS = 48;
/** A search ends after meeting this many particles that have no room for another pair. */
const MOST_REFUSALS = 16;

/** A particle in a pile has about this many pairs. */
const PAIRS_PER_NODE = 10;

const REFUSALS = memory.data(4, 4);

export function findPairs(): void {
  if (hasDeformables()) refitProxies();
  prefetchTable(TableId.Branches, countMembers(TableId.AwakeNodes));
  for (let id = memberAfter(TableId.AwakeNodes, NONE); id != NONE; id = memberAfter(TableId.AwakeNodes, id)) {
    // What is fixed has bounds for its whole tick already.
    if (nodeAt(id).takeFlag(NodeFlag.Covered) || (!settings().isFirstInterval && nodeAt(id).has(NodeFlag.Fixed))) continue;
    inline.always(refitNode(id));
  }
  renewPairs();
  if (!hasDeformables()) return;
  refitVertices();
  renewPairs();
}

/** Whether a node is a vertex whose deformable decides if it needs pairs. See `refitVertices`. */
// @inline
export function isDeferred(node: Node): bool {
  return (node.flags & (NodeFlag.Deferred | NodeFlag.Fixed | NodeFlag.Disabled)) == NodeFlag.Deferred;
}

/** Lists a particle in Stale if it needs a new fat sphere. */
export function refitParticle(id: i32): void {
  const node = nodeAt(id);
  const sphere = fatSphereAt(id);
  if (coversPath(sphere, node)) return;
  if (traitsAt(id).layer == 0 || traitsAt(id).mask == 0) return;
  removeFatSphere(id);
  fatten(sphere, node, sphere.radius > 0 && isIsolated(id));
  table(TableId.Stale).push(id);
}

/** Whether a particle has no pair, or only one with a collider, such as a floor that it slides on. */
// @inline
function isIsolated(id: i32): bool {
  let key = firstKey(TableId.Pairs, id);
  if (key != NONE && pairAt(key >> 1).collider != NONE) key = nextKey(TableId.Pairs, key);
  return key == NONE;
}

/** Renews the pairs of every node in Stale, and empties that list. */
function renewPairs(): void {
  const stale = table(TableId.Stale);
  prefetchTable(TableId.Pairs, PAIRS_PER_NODE * stale.count);
  prefetchTable(TableId.Buckets, PAIRS_PER_NODE * stale.count);
  prefetchTable(TableId.FatSpheres, PAIRS_PER_NODE * stale.count);
  for (let i = 0; i < stale.count; i++) {
    if (nodeAt(stale.idAt(i)).has(NodeFlag.Particle)) dropDistantPairs(stale.idAt(i));
    else dropPairsOf(stale.idAt(i));
  }
  pairMoved();
  // Each particle enters the grid after its own search, so two that both moved find each other only once.
  for (let i = 0; i < stale.count; i++) {
    const id = stale.idAt(i);
    if (!nodeAt(id).has(NodeFlag.Particle)) {
      finishPairsOf(id);
      continue;
    }
    fatSphereAt(id).filterKey = filterKeyOf(id);
    seekPairs(id);
    insertFatSphere(id);
  }
  stale.count = 0;
}

/** The radius with its contact margin, plus how far the particle may deviate from the straight line of its velocity. */
// @inline
function sweptRadiusOf(node: Node): f32 {
  return node.radius * (1 + CONTACT_MARGIN) + wOf(node.travel) - lengthOf(node.travel);
}

// @inline
function coversPath(sphere: FatSphere, node: Node): bool {
  if (!sphere.isListed || node.has(NodeFlag.Crowded)) return false;
  const room = sphere.radius - sweptRadiusOf(node);
  const start = changetype<Place>(sphere).to(node);
  const end = f32x4.add(start, node.travel);
  const isOversized = room > 4 * (MARGIN * node.radius + wOf(node.travel));
  return room >= 0 && !isOversized && dot(start, start) <= room * room && dot(end, end) <= room * room;
}

// @inline
function fatten(sphere: FatSphere, node: Node, isIsolated: bool): void {
  const distance = lengthOf(node.travel);
  // A slow particle looks several ticks ahead. For a fast one that would catch too many neighbours, if it has any.
  const lead: f32 = distance < 0.02 * node.radius ? 8 : isIsolated || distance < 0.1 * node.radius ? 2 : distance < 0.3 * node.radius ? 1 : 0.5;
  const centre = scale(node.travel, lead);
  sphere.x = node.x + xOf(centre);
  sphere.y = node.y + yOf(centre);
  sphere.z = node.z + zOf(centre);
  sphere.radius = sweptRadiusOf(node) + MARGIN * node.radius + (isIsolated ? lead + 1.5 : lead) * distance;
}

// @inline
function dropDistantPairs(id: i32): void {
  const sphere = fatSphereAt(id);
  const isCrowded = nodeAt(id).has(NodeFlag.Crowded);
  for (let key = skipExtras(firstKey(TableId.Pairs, id)); key != NONE;) {
    const pair = key >> 1;
    const other = farNode(TableId.Pairs, key);
    const collider = pairAt(pair).collider;
    key = skipExtras(nextKey(TableId.Pairs, key));
    const isNear =
      collider != NONE
        ? reaches(sphere, ownerOf(collider))
        : fatSphereAt(other).overlaps(sphere.x, sphere.y, sphere.z, sphere.radius) && (!isCrowded || willTouch(id, other));
    if (!isNear) removePair(pair);
  }
}

// @inline
function reaches(sphere: FatSphere, collider: i32): bool {
  if (nodeAt(colliderAt(collider).body).has(MOVING_BODY)) return boxReaches(colliderAt(collider), sphere);
  return wOf(distanceTo(colliderAt(collider), sphere.x, sphere.y, sphere.z)) <= sphere.radius;
}

/** The stricter test of a crowded particle: do the two come near in this tick, if each keeps its course or is stopped? */
function willTouch(a: i32, b: i32): bool {
  const first = nodeAt(a);
  const second = nodeAt(b);
  const between = first.to(second);
  const reach = (first.radius + second.radius) * (1 + MARGIN);
  return (
    closestSeparation(between, sub(second.travel, first.travel), reach) < 0 ||
    closestSeparation(between, second.travel, reach) < 0 ||
    closestSeparation(between, f32x4.neg(first.travel), reach) < 0
  );
}

// @inline
function seekPairs(id: i32): void {
  const sphere = fatSphereAt(id);
  const node = nodeAt(id);
  markPartners(id, true);
  store<i32>(REFUSALS, 0);
  if (!isDeferred(node) || deformableAt(traitsAt(id).deformable).seeksParticles)
    searchGrid(sphere.x, sphere.y, sphere.z, sphere.radius, sphere.filterKey, meetParticle, id);
  if (!node.has(NodeFlag.Crowded) && load<i32>(REFUSALS) > 0) seekUrgentPairs(id);
  else if (node.has(NodeFlag.Crowded) && load<i32>(REFUSALS) == 0 && sphere.peers < MOST_PEERS / 2 && wOf(node.travel) < node.radius) seekAllPairs(id);
  searchColliders(sphere.x, sphere.y, sphere.z, sphere.radius, meetCollider, id);
  addFound(addWithCollider);
  markPartners(id, false);
}

/** There is no room for every neighbour, so keep only those that will touch. */
function seekUrgentPairs(id: i32): void {
  markPartners(id, false);
  nodeAt(id).flags |= NodeFlag.Crowded;
  dropDistantPairs(id);
  searchAgain(id);
}

/** For a crowded particle whose crowd may have thinned: tries to keep every neighbour again. */
function seekAllPairs(id: i32): void {
  nodeAt(id).flags &= ~NodeFlag.Crowded;
  searchAgain(id);
  if (load<i32>(REFUSALS) > 0) nodeAt(id).flags |= NodeFlag.Crowded;
}

function searchAgain(id: i32): void {
  const sphere = fatSphereAt(id);
  markPartners(id, true);
  store<i32>(REFUSALS, 0);
  searchGrid(sphere.x, sphere.y, sphere.z, sphere.radius, sphere.filterKey, meetParticle, id);
}

// @inline
function markPartners(id: i32, isPaired: bool): void {
  for (let key = firstKey(TableId.Pairs, id); key != NONE; key = nextKey(TableId.Pairs, key)) {
    const collider = pairAt(key >> 1).collider;
    if (collider != NONE) colliderAt(collider).isPaired = isPaired;
    else fatSphereAt(farNode(TableId.Pairs, key)).isPaired = isPaired;
  }
}

function meetParticle(id: i32, found: i32): bool {
  if (fatSphereAt(found).isPaired || !particlesCollide(id, found)) return true;
  const node = nodeAt(id);
  const other = nodeAt(found);
  if (node.has(NodeFlag.Crowded) && !willTouch(id, found)) return true;
  const isFull = isPeer(node, other) && fatSphereAt(id).peers >= MOST_PEERS;
  if (isFull || (isPeer(other, node) && fatSphereAt(found).peers >= MOST_PEERS)) {
    store<i32>(REFUSALS, load<i32>(REFUSALS) + 1);
    // The particle that is full makes room in the next tick.
    if (!isFull) other.flags |= NodeFlag.Crowded;
    return !isFull && load<i32>(REFUSALS) < MOST_REFUSALS;
  }
  fatSphereAt(found).isPaired = true;
  // The solver wants a fixed node second.
  if (node.has(NodeFlag.Fixed)) addPair(found, id, NONE, NONE);
  else addPair(id, found, NONE, NONE);
  return true;
}

function meetCollider(id: i32, found: i32): void {
  const collider = colliderAt(found);
  if (collider.isPaired || (collider.type == ShapeType.Proxy && nodeAt(id).has(NodeFlag.MeshVertex))) return;
  if (nodeAt(id).has(NodeFlag.Cloth) && isLimbOf(deformableAt(traitsAt(id).deformable), collider)) return;
  if (reaches(fatSphereAt(id), found) && collidesWith(id, collider)) listFound(id, found);
}

function addWithCollider(id: i32, collider: i32): void {
  addPair(id, colliderAt(collider).body, NONE, collider);
}

/** Takes a node out of the grid and out of all its pairs. If it is awake, it finds them anew in the next tick. */
export function forgetPairs(id: i32): void {
  keepScratch(false);
  removeFatSphere(id);
  for (let at = rigidOf(id).firstCollider; at != NONE; at = colliderAt(at).nextOfBody) colliderAt(at).paired.empty();
  while (firstKey(TableId.Pairs, id) != NONE) removePair(skipExtras(firstKey(TableId.Pairs, id)) >> 1);
}

/** Pairs a collider that was just placed with the particles that are already near it. */
export function pairCollider(id: i32, boundingRadius: f32): void {
  const collider = colliderAt(id);
  searchGrid(collider.x, collider.y, collider.z, boundingRadius, 0, meetFromCollider, id);
  addFound(addWithCollider);
}

function meetFromCollider(collider: i32, particle: i32): bool {
  meetCollider(particle, collider);
  return true;
}

/** Brings the pairs of one node up to date with its motion bounds. */
export function renewPairsOf(id: i32): void {
  refitNode(id);
  renewPairs();
}

/** Whether `findPairs` has nothing to do for a node. Threads may call this. */
// @inline
export function isPathCovered(id: i32, node: Node): bool {
  if (!node.has(NodeFlag.Particle)) return !node.has(NodeFlag.Crowded) && coversBodyPath(node);
  return isDeferred(node) || coversPath(fatSphereAt(id), node);
}

/** Lists it in Stale if it needs new fat bounds. */
function refitNode(id: i32): void {
  const node = nodeAt(id);
  if (node.has(NodeFlag.Particle)) {
    if (!isDeferred(node)) inline.always(refitParticle(id));
    return;
  }
  if (node.has(NodeFlag.Crowded)) {
    node.flags &= ~NodeFlag.Crowded;
    forgetPairs(id);
  }
  if (refitBody(id)) table(TableId.Stale).push(id);
}
