// Adds and removes pairs.
import { acquireMember, exclude, include } from '../memory/bitset';
import { NONE, table, TableId } from '../memory/tables';
import { Collider, colliderAt, ShapeType } from '../state/collider';
import { connect, disconnect } from '../state/edge';
import { dropManifold, reportedEnd } from '../state/manifold';
import { MOVING_BODY, Node, nodeAt } from '../state/node';
import { Pair, pairAt, PairKind, sensorCodeOf } from '../state/pair';
import { isReplaced } from '../state/parent-pairs';
import { settings } from '../state/settings';
import { fatSphereAt } from './grid';
import { countNewPair } from './sort-pairs';

/** Whether a pair with `other` counts toward the limit of `node`. A huge sphere may carry any number of small ones. */
// @inline
export function isPeer(node: Node, other: Node): bool {
  return other.radius * 2 >= node.radius;
}

// @inline
export function countPeers(a: i32, b: i32, change: i32): void {
  if (isPeer(nodeAt(a), nodeAt(b))) fatSphereAt(a).peers += change;
  if (isPeer(nodeAt(b), nodeAt(a))) fatSphereAt(b).peers += change;
}

/** A particle has no collider: pass NONE for it. */
export function addPair(a: i32, b: i32, colliderA: i32, colliderB: i32): void {
  if (colliderB == NONE) countPeers(a, b, 1);
  const pair = pairAt(connectPair(a, b, colliderB));
  const kind = pairKindOf(a, b, colliderA, colliderB);
  if (kind != PairKind.Plain) pair.makeRigid(kind, colliderA);
  if (kind == PairKind.Mesh) settings().hasMeshPairs = true;
}

// @inline
export function pairKindOf(a: i32, b: i32, colliderA: i32, colliderB: i32): PairKind {
  if (colliderB != NONE && isMeshPair(colliderAt(colliderA), colliderAt(colliderB))) return PairKind.Mesh;
  return (nodeAt(a).flags | nodeAt(b).flags) & MOVING_BODY ? PairKind.Rigid : PairKind.Plain;
}

// @inline
function isMeshPair(first: Collider, second: Collider): bool {
  const other = first.isMesh ? second : first;
  return (
    (first.isMesh || second.isMesh) &&
    (first.sensor | second.sensor) == 0 &&
    (other.type < ShapeType.Proxy || other.type > ShapeType.Contact) &&
    !isReplaced(first, second)
  );
}

// @inline
function connectPair(a: i32, b: i32, colliderB: i32): i32 {
  const id = acquireMember(TableId.Pairs, TableId.AwakePairs);
  connect(TableId.Pairs, id, a, b);
  countNewPair();
  pairAt(id).collider = colliderB;
  include(TableId.AwakePairs, id);
  return id;
}

/** Adds an Extra pair to a Mesh pair, and returns it. */
export function addExtra(main: i32): i32 {
  const id = connectPair(pairAt(main).a, pairAt(main).b, pairAt(main).collider);
  pairAt(id).makeRigid(PairKind.Extra, pairAt(main).ownCollider);
  pairAt(id).setNextExtra(pairAt(main).nextExtra);
  pairAt(main).setNextExtra(id);
  return id;
}

/** Removes the Extra pair that follows this one. */
export function removeExtra(before: Pair): void {
  const id = before.nextExtra;
  before.setNextExtra(pairAt(id).nextExtra);
  removePair(id);
}

function releasePart(pair: Pair): void {
  const id = colliderAt(pair.collider).owner != NONE ? pair.collider : pair.firstCollider;
  if (colliderAt(id).owner != NONE) table(TableId.Colliders).release(id);
}

/** A Mesh pair takes its Extra pairs with it. */
export function removePair(id: i32): void {
  const pair = pairAt(id);
  while (pair.kind == PairKind.Mesh && pair.nextExtra != NONE) removeExtra(pair);
  if (pair.isReported) {
    const endedTouches = table(TableId.EndedTouches);
    endedTouches.reserve(endedTouches.count + 3);
    endedTouches.push(reportedEnd(pair, pair.a));
    endedTouches.push(reportedEnd(pair, pair.b));
    endedTouches.push(sensorCodeOf(pair));
  }
  if (pair.collider == NONE) countPeers(pair.a, pair.b, -1);
  else if (settings().hasCustoms && pair.kind != PairKind.Extra) releasePart(pair);
  if (pair.isRigid) dropManifold(pair);
  disconnect(TableId.Pairs, id);
  exclude(TableId.AwakePairs, id);
  table(TableId.Pairs).release(id);
}
