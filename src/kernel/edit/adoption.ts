// Takes over the tables of a stored world, once the bridge has checked that every id in them leads to a record of the right kind.
// The bridge calls these in the order of this file, and cooks the deformables before the last.
import { isCovered, listCollider } from '../broadphase/colliders';
import { collidersMeet, collidesWith, filterKeyOf } from '../broadphase/filter';
import { fatSphereAt, insertFatSphere } from '../broadphase/grid';
import { countPeers, pairKindOf } from '../broadphase/pair-list';
import { markParticleBox } from '../broadphase/particle-boxes';
import { shiftLeaf } from '../broadphase/tree';
import { extentOf } from '../geometry/bounds';
import { startCooked } from '../geometry/cooking/storage';
import { followPose } from '../geometry/transforms';
import { deactivate, deactivateDeformable } from '../islands/sleep';
import { canWake, wakeAll } from '../islands/wake';
import { add, sub } from '../math/vector';
import { include, memberAfter, reserveBits } from '../memory/bitset';
import { keepScratch, NONE, table, TableId } from '../memory/tables';
import { colliderAt, ShapeType } from '../state/collider';
import { deformableAt } from '../state/deformable';
import { firstKey, nextKey } from '../state/edge';
import { linkAt, LinkFlag, suspends } from '../state/link';
import { MOVING_BODY, nodeAt, NodeFlag, traitsAt, VERTEX_FLAGS } from '../state/node';
import { Pair, pairAt, PairKind } from '../state/pair';
import { ownerOf } from '../state/parent-pairs';
import { settings } from '../state/settings';
import { reserveColliders } from './bodies';
import { adoptTerms } from './couplings';
import { releaseNode, reserveNode } from './nodes';

/** Empties a table, and gives it room for `records` after record 0. Returns its address. */
export function adoptTable(id: TableId, records: i32, count: i32): usize {
  const adopted = table(id);
  if (records > 0) adopted.reserve(records + 2);
  memory.fill(adopted.base, 0, adopted.end - adopted.base);
  adopted.count = count;
  adopted.gaps = 0;
  return adopted.base;
}

export function releaseRecord(id: TableId, record: i32): void {
  if (id == TableId.Nodes) releaseNode(record);
  else table(id).release(record);
}

/** Makes what follows from the records. */
export function adoptRecords(): void {
  reserveNode();
  reserveColliders(0);
  table(TableId.Broken).reserve(table(TableId.Links).count + 1);
  reserveBits(TableId.AwakeDeformables, table(TableId.Deformables).count + 2);
  keepScratch(false);
  for (let id = 1; id <= table(TableId.Nodes).count; id++) if (nodeAt(id).flags != 0) adoptNode(id);
  for (let id = 1; id <= table(TableId.Colliders).count; id++) adoptCollider(id);
  for (let id = 1; id <= table(TableId.Links).count; id++) linkAt(id).flags &= ~LinkFlag.Batched;
  adoptTerms();
  for (let id = 1; id <= table(TableId.Pairs).count; id++) if (pairAt(id).b != NONE && pairAt(id).collider == NONE) countPeers(pairAt(id).a, pairAt(id).b, 1);
  for (let id = 1; id <= table(TableId.Deformables).count; id++) {
    if (deformableAt(id).proxy != NONE) startCooked(id);
    if (deformableAt(id).isAwake) include(TableId.AwakeDeformables, id);
  }
}

function adoptNode(id: i32): void {
  const node = nodeAt(id);
  let hasJoint: bool = false;
  for (let key = firstKey(TableId.Links, id); key != NONE && !hasJoint; key = nextKey(TableId.Links, key)) hasJoint = linkAt(key >> 1).has(LinkFlag.Joint);
  if (!hasJoint) node.flags &= ~NodeFlag.Jointed;
  if (!canWake(node)) node.flags &= ~NodeFlag.Awake;
  if (traitsAt(id).deformable == NONE || !node.has(NodeFlag.Particle)) node.flags &= ~VERTEX_FLAGS;
  if (node.has(NodeFlag.Awake)) include(TableId.AwakeNodes, id);
  // The bridge tells which of these are news.
  include(TableId.SleepChanged, id);
  if (node.has(NodeFlag.Particle)) {
    include(TableId.Particles, id);
    markParticleBox(id);
  } else if (!node.has(NodeFlag.Anchor | NodeFlag.Proxy)) {
    if (node.rigid != NONE) node.rigid = traitsAt(id).rigid;
    followPose(id);
  }
}

function adoptCollider(id: i32): void {
  const collider = colliderAt(id);
  if (collider.owner != NONE || collider.body == NONE || nodeAt(collider.body).has(NodeFlag.Disabled)) return;
  if (collider.type == ShapeType.Plane) listCollider(id);
  else if (!isCovered(collider)) shiftLeaf(collider.leaf, sub(collider.narrowed, extentOf(collider)), add(collider.narrowed, extentOf(collider)), false);
}

/** Puts a particle's fat sphere first in its cell of the grid. */
export function listParticle(id: i32): void {
  fatSphereAt(id).filterKey = filterKeyOf(id);
  insertFatSphere(id);
}

/** Returns a pair that the broad phase could not have made, or NONE. */
export function finishAdoption(): i32 {
  for (let id = 1; id <= table(TableId.Pairs).count; id++) if (pairAt(id).b != NONE && !isPossible(pairAt(id))) return id;
  if (sleepsByIslands()) return NONE;
  for (let id = 1; id <= table(TableId.Nodes).count; id++) if (nodeAt(id).has(NodeFlag.Awake)) deactivate(id);
  for (let id = 1; id <= table(TableId.Deformables).count; id++) deactivateDeformable(id);
  wakeAll();
  return NONE;
}

function isPossible(pair: Pair): bool {
  const a = nodeAt(pair.a);
  const first = colliderAt(ownerOf(pair.firstCollider));
  const second = colliderAt(ownerOf(pair.collider));
  const kind = pairKindOf(pair.a, pair.b, pair.firstCollider, pair.collider);
  if (kind != min<i32>(pair.kind, PairKind.Mesh) || (a.flags | nodeAt(pair.b).flags) & NodeFlag.Disabled) return false;
  if (kind == PairKind.Mesh) settings().hasMeshPairs = true;
  if (pair.collider == NONE) return !a.has(NodeFlag.Fixed);
  if (!a.has(NodeFlag.Particle | MOVING_BODY)) return false;
  return a.has(NodeFlag.Particle) ? collidesWith(pair.a, second) : collidersMeet(first, second);
}

/** Whether all that is linked, or is of one deformable, is awake or asleep together, with the links between them. */
function sleepsByIslands(): bool {
  for (let id = 1; id <= table(TableId.Links).count; id++) {
    const link = linkAt(id);
    const a = nodeAt(link.a);
    const b = nodeAt(link.b);
    if (link.has(LinkFlag.Inert) || suspends(a, b) || !(a.isActive || b.isActive)) continue;
    if (a.isAsleep || b.isAsleep || !(link.has(LinkFlag.Batched) || memberAfter(TableId.AwakeLinks, id - 1) == id)) return false;
  }
  for (let id = 1; id <= table(TableId.Nodes).count; id++) {
    if (!nodeAt(id).has(NodeFlag.Particle) || traitsAt(id).deformable == NONE) continue;
    if (deformableAt(traitsAt(id).deformable).isAwake ? nodeAt(id).isAsleep : nodeAt(id).isActive) return false;
  }
  return true;
}
