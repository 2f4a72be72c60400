// Sleeping islands are not stored: waking spreads along links and contacts, which finds the same set.
import { include } from '../state/bitset';
import { farNode, firstKey, nextKey } from '../state/edge';
import { linkAt, LinkFlag } from '../state/link';
import { NONE, table, TableId } from '../state/memory';
import { MOVING_BODY, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { pairAt } from '../state/pair';
import { sheetAt } from '../state/sheet';

/** Wakes anything that can move, and its island. A pinned particle wakes for one tick, with nothing but its sheet. */
export function wake(id: i32): void {
  const node = nodeAt(id);
  traitsAt(id).restTime = 0;
  if (isSleepingSkin(id)) wakeSheet(traitsAt(id).sheet);
  if (node.has(NodeFlag.Awake | NodeFlag.Disabled | NodeFlag.Skin) || !node.has(NodeFlag.Particle | NodeFlag.Pointer | MOVING_BODY)) return;
  spread(rouse(id, NONE));
}

/** A sheet wakes and sleeps as one, even if it is cut in pieces. */
export function wakeSheet(id: i32): void {
  spread(rouseSheet(id, NONE));
  traitsAt(sheetAt(id).leader).restTime = 0;
}

// @inline
function isSleepingSkin(id: i32): bool {
  return nodeAt(id).has(NodeFlag.Skin) && !sheetAt(traitsAt(id).sheet).isAwake;
}

function rouseSheet(id: i32, pending: i32): i32 {
  const sheet = sheetAt(id);
  if (sheet.skin != NONE) {
    traitsAt(sheet.skin).next = pending;
    pending = sheet.skin;
  }
  sheet.isAwake = true;
  include(TableId.AwakeSheets, id);
  for (let place = 0; place < 4 * sheet.quads; place++) {
    const node = sheet.nodeIn(place);
    if (traitsAt(node).sheet == id && nodeAt(node).isAsleep) pending = rouse(node, pending);
  }
  return pending;
}

/** `pending` starts a list of nodes that are awake, and whose neighbours may not be. */
function spread(pending: i32): void {
  while (pending != NONE) {
    const current = pending;
    const spreads = mayWake(current);
    const sheet = traitsAt(current).sheet;
    pending = traitsAt(current).next;
    if (sheet != NONE && !sheetAt(sheet).isAwake) pending = rouseSheet(sheet, pending);
    for (let key = firstKey(TableId.Links, current); key != NONE; key = nextKey(TableId.Links, key)) {
      if (linkAt(key >> 1).has(LinkFlag.Inert)) continue;
      include(TableId.AwakeLinks, key >> 1);
      const other = farNode(TableId.Links, key);
      if (spreads && nodeAt(other).isAsleep) pending = rouse(other, pending);
    }
    for (let key = firstKey(TableId.Pairs, current); key != NONE; key = nextKey(TableId.Pairs, key)) {
      include(TableId.AwakePairs, key >> 1);
      const other = farNode(TableId.Pairs, key);
      if (!spreads || !pairAt(key >> 1).isContact) continue;
      if (nodeAt(other).isAsleep) pending = rouse(other, pending);
      else if (isSleepingSkin(other)) pending = rouseSheet(traitsAt(other).sheet, pending);
    }
  }
}

function rouse(id: i32, pending: i32): i32 {
  nodeAt(id).flags |= NodeFlag.Awake;
  include(TableId.AwakeNodes, id);
  include(TableId.Stirred, id);
  traitsAt(id).restTime = 0;
  traitsAt(id).next = pending;
  return id;
}

/** Wakes the free nodes at the other ends of a node's links. */
export function wakeLinked(id: i32): void {
  for (let key = firstKey(TableId.Links, id); key != NONE; key = nextKey(TableId.Links, key)) {
    if (!linkAt(key >> 1).has(LinkFlag.Inert)) wakeIfFree(farNode(TableId.Links, key));
  }
}

/** Wakes the free nodes that a node has contacts with. */
export function wakeTouched(id: i32): void {
  for (let key = firstKey(TableId.Pairs, id); key != NONE; key = nextKey(TableId.Pairs, key)) {
    if (pairAt(key >> 1).isContact) wakeIfFree(farNode(TableId.Pairs, key));
  }
}

// @inline
function mayWake(id: i32): bool {
  return (nodeAt(id).flags & (NodeFlag.Fixed | NodeFlag.Skin)) != NodeFlag.Fixed;
}

// @inline
export function wakeIfFree(id: i32): void {
  if (mayWake(id)) wake(id);
}

export function wakeAll(): void {
  for (let id = 1; id <= table(TableId.Nodes).count; id++) wakeIfFree(id);
}
