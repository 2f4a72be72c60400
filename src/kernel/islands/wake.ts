// Sleeping islands are not stored: waking spreads along links and contacts, which finds the same set.
import { include } from '../memory/bitset';
import { NONE, table, TableId } from '../memory/tables';
import { couplingOf, firstTermOn, nextTermOn, termAt } from '../state/coupling';
import { deformableAt } from '../state/deformable';
import { farNode, firstKey, nextKey } from '../state/edge';
import { Joint } from '../state/joint';
import { Link, linkAt, LinkFlag } from '../state/link';
import { MOVING_BODY, Node, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { pairAt } from '../state/pair';
import { releaseWheels } from './wheels';

/** Wakes a node that can move, and its island. A pinned particle wakes for one tick, and wakes nothing but its deformable. */
export function wake(id: i32): void {
  const node = nodeAt(id);
  traitsAt(id).sleepTime = 0;
  if (isSleepingProxy(id)) wakeDeformable(traitsAt(id).deformable);
  if (!node.has(NodeFlag.Awake) && canWake(node)) spread(rouse(id, NONE));
}

// @inline
export function canWake(node: Node): bool {
  return node.has(NodeFlag.Particle | NodeFlag.Pointer | MOVING_BODY) && !node.has(NodeFlag.Disabled | NodeFlag.Proxy);
}

/** A deformable wakes and sleeps as one, even if it is cut in pieces. */
export function wakeDeformable(id: i32): void {
  spread(rouseDeformable(id, NONE));
  traitsAt(deformableAt(id).leader).sleepTime = 0;
}

// @inline
function isSleepingProxy(id: i32): bool {
  return nodeAt(id).has(NodeFlag.Proxy) && !deformableAt(traitsAt(id).deformable).isAwake;
}

function rouseDeformable(id: i32, pending: i32): i32 {
  const deformable = deformableAt(id);
  if (deformable.proxy != NONE) {
    traitsAt(deformable.proxy).nextToWake = pending;
    pending = deformable.proxy;
  }
  deformable.isAwake = true;
  include(TableId.AwakeDeformables, id);
  for (let place = 0; place < 4 * deformable.quads; place++) {
    const node = deformable.nodeIn(place);
    if (traitsAt(node).deformable == id && nodeAt(node).isAsleep) pending = rouse(node, pending);
  }
  return pending;
}

/** `pending` starts a list of nodes that are awake, and whose neighbours may not be. */
function spread(pending: i32): void {
  while (pending != NONE) {
    const current = pending;
    const spreads = mayWake(current);
    const deformable = traitsAt(current).deformable;
    pending = traitsAt(current).nextToWake;
    if (deformable != NONE && !deformableAt(deformable).isAwake) pending = rouseDeformable(deformable, pending);
    for (let key = firstKey(TableId.Links, current); key != NONE; key = nextKey(TableId.Links, key)) {
      if (linkAt(key >> 1).has(LinkFlag.Inert)) continue;
      include(TableId.AwakeLinks, key >> 1);
      const other = farNode(TableId.Links, key);
      if (spreads && nodeAt(other).isAsleep) pending = rouse(other, pending);
      if (spreads && linkAt(key >> 1).has(LinkFlag.Coupled)) pending = rouseCoupled(linkAt(key >> 1), pending);
    }
    for (let key = firstKey(TableId.Pairs, current); key != NONE; key = nextKey(TableId.Pairs, key)) {
      include(TableId.AwakePairs, key >> 1);
      const other = farNode(TableId.Pairs, key);
      if (!spreads || !pairAt(key >> 1).isContact) continue;
      if (nodeAt(other).isAsleep) pending = rouse(other, pending);
      else if (isSleepingProxy(other)) pending = rouseDeformable(traitsAt(other).deformable, pending);
    }
  }
}

/** Rouses the bodies of all the joints that a joint is coupled to. */
function rouseCoupled(link: Link, pending: i32): i32 {
  for (let term = firstTermOn(link); term != NONE; term = nextTermOn(term)) {
    for (let id = couplingOf(term).firstSummand; id != NONE; id = termAt(id).nextSummand) {
      const other = termAt(id).link;
      if (nodeAt(other.a).isAsleep) pending = rouse(other.a, pending);
      if (nodeAt(other.b).isAsleep) pending = rouse(other.b, pending);
    }
  }
  return pending;
}

function rouse(id: i32, pending: i32): i32 {
  nodeAt(id).flags |= NodeFlag.Awake;
  include(TableId.AwakeNodes, id);
  include(TableId.SleepChanged, id);
  traitsAt(id).sleepTime = 0;
  traitsAt(id).nextToWake = pending;
  return id;
}

/** Wakes the free nodes at the other ends of a node's links, and those that its joints are coupled to. */
export function wakeLinked(id: i32): void {
  for (let key = firstKey(TableId.Links, id); key != NONE; key = nextKey(TableId.Links, key)) {
    if (!linkAt(key >> 1).has(LinkFlag.Inert)) wakeIfFree(farNode(TableId.Links, key));
    if (!linkAt(key >> 1).has(LinkFlag.Coupled)) continue;
    for (let term = firstTermOn(linkAt(key >> 1)); term != NONE; term = nextTermOn(term)) wakeCoupling(couplingOf(term));
  }
}

/** Wakes the free bodies of its joints. */
export function wakeCoupling(coupling: Joint): void {
  for (let id = coupling.firstSummand; id != NONE; id = termAt(id).nextSummand) {
    wakeIfFree(termAt(id).link.a);
    wakeIfFree(termAt(id).link.b);
  }
}

/** Wakes the free nodes that a node has contacts with, or meets through a wheel. */
export function wakeTouched(id: i32): void {
  if (!nodeAt(id).has(NodeFlag.Particle)) releaseWheels(id, wakeIfFree);
  for (let key = firstKey(TableId.Pairs, id); key != NONE; key = nextKey(TableId.Pairs, key)) {
    if (pairAt(key >> 1).isContact) wakeIfFree(farNode(TableId.Pairs, key));
  }
}

// @inline
function mayWake(id: i32): bool {
  return (nodeAt(id).flags & (NodeFlag.Fixed | NodeFlag.Proxy)) != NodeFlag.Fixed;
}

// @inline
export function wakeIfFree(id: i32): void {
  if (mayWake(id)) wake(id);
}

export function wakeAll(): void {
  for (let id = 1; id <= table(TableId.Nodes).count; id++) wakeIfFree(id);
}
