// Finds this tick's islands with a union-find over `Node.slot`. Fixed nodes do not join them.
import { most } from '../math/scalar';
import { scale } from '../math/vector';
import { contactAt } from '../narrowphase/contacts';
import { Dent } from '../skins/dent';
import { countMembers, exclude, memberAfter } from '../state/bitset';
import { counts } from '../state/counts';
import { pathOffset } from '../state/inputs';
import { jointOf, unloadJoint } from '../state/joint';
import { linkAt, LinkFlag, LinkKind, suspends } from '../state/link';
import { itemAt, NONE, strideOf, TableId, take, takeArray } from '../state/memory';
import { Node, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { settings } from '../state/settings';
import { hasSheets, sheetAt } from '../state/sheet';
import { routeJoints } from './clusters';
import { batchFor, BODY_COST, braceSheet } from './pace';
import { retireSheet } from './sleep';
import { Island, LiveLink, Member, Work } from './work';

export function findIslands(work: Work): void {
  listNodes(work);
  if (hasSheets()) joinSheets();
  if (memberAfter(TableId.AwakeLinks, NONE) != NONE && listLinks(work)) routeJoints(work);
  for (let i = 0; i < work.contactCount; i++) {
    const contact = contactAt(work.contacts, i);
    if (!contact.b.has(NodeFlag.Fixed)) join(contact.a, contact.b);
  }
  for (let dent = changetype<Dent | null>(work.dents); dent != null; dent = dent!.next) {
    for (let end: usize = 0; end < 4; end++) if (nodeAt(dent.end(end) as i32).isActive) join(nodeAt(dent.mover), nodeAt(dent.end(end) as i32));
  }
  gatherIslands(work);
  for (let dent = changetype<Dent | null>(work.dents); dent != null; dent = dent!.next) dent.batch = islandOf(nodeAt(dent.mover)).batch;
  for (let id = memberAfter(TableId.AwakeSheets, NONE); id != NONE; id = memberAfter(TableId.AwakeSheets, id)) {
    sheetAt(id).batch = sheetAt(id).leader == NONE ? -1 : islandOf(nodeAt(sheetAt(id).leader)).batch;
  }
  for (let i = 0; popcnt(work.batches) > 1 && i < work.contactCount; i++) contactAt(work.contacts, i).batch = islandOf(contactAt(work.contacts, i).a).batch;
  for (let i = 0; i < work.linkCount; i++) {
    const live = work.linkAt(i);
    const island = islandOf(live.a.has(NodeFlag.Fixed) ? live.b : live.a);
    live.batch = island.batch;
    if (!live.isDirect) continue;
    const link = linkAt(live.link);
    if (island.flags & NodeFlag.Rewired) link.flags &= ~LinkFlag.Meshed;
    live.isDirect = !link.has(LinkFlag.Meshed) || needsDirect(live);
    if (live.isDirect) work.directBatches |= 1 << island.batch;
  }
}

/** Iteration cannot take a link to a body, or a sequence of joints. */
export function needsDirect(live: LiveLink): bool {
  return live.kind == LinkKind.Joint ? jointOf(linkAt(live.link)).next != NONE : ((live.a.flags | live.b.flags) & NodeFlag.Dynamic) != 0;
}

function listNodes(work: Work): void {
  const awake = countMembers(TableId.AwakeNodes);
  work.members = take(awake * strideOf<Member>());
  work.pins = take((awake + 2 * countMembers(TableId.AwakeLinks)) << 2);
  for (let id = memberAfter(TableId.AwakeNodes, NONE); id != NONE; id = memberAfter(TableId.AwakeNodes, id)) {
    const node = nodeAt(id);
    if (node.has(NodeFlag.Fixed)) {
      store<i32>(work.pins + (work.pinCount++ << 2), id);
    } else {
      work.memberAt(work.memberCount++).node = id;
      node.slot = id;
      if (node.has(NodeFlag.Dynamic)) work.hasBodies = true;
    }
  }
}

function joinSheets(): void {
  for (let id = memberAfter(TableId.AwakeSheets, NONE); id != NONE; id = memberAfter(TableId.AwakeSheets, id)) {
    const sheet = sheetAt(id);
    const nodes = sheet.nodes;
    let leader = i32.MAX_VALUE;
    let active = 0;
    let flags = 0;
    for (let at = nodes, end = at + 16 * sheet.quads; at < end; at += 4) {
      assert(load<i32>(at) == NONE || !nodeAt(load<i32>(at)).isAsleep);
      flags |= nodeAt(load<i32>(at)).flags;
      if (!nodeAt(load<i32>(at)).isActive) continue;
      leader = min(leader, load<i32>(at));
      active++;
    }
    for (let at = nodes, end = at + 16 * sheet.quads; at < end; at += 4) {
      const node = nodeAt(load<i32>(at));
      if (!node.isActive) continue;
      node.slot = leader;
      node.flags |= NodeFlag.Linked;
    }
    sheet.leader = active > 0 ? leader : NONE;
    if (active > 0) braceSheet(sheet);
    sheet.active = active;
    // One that is all pinned still has its skin moved along.
    if (!(flags & NodeFlag.Awake)) retireSheet(id);
  }
}

/** Returns whether any is a joint. */
function listLinks(work: Work): bool {
  let hasJoints: bool = false;
  work.links = take(countMembers(TableId.AwakeLinks) * strideOf<LiveLink>());
  for (let id = memberAfter(TableId.AwakeLinks, NONE); id != NONE; id = memberAfter(TableId.AwakeLinks, id)) {
    const link = linkAt(id);
    const a = nodeAt(link.a);
    const b = nodeAt(link.b);
    const isSuspended = suspends(a, b);
    if (isSuspended) link.tension = link.lastTension = 0;
    if (isSuspended && link.has(LinkFlag.Joint)) unloadJoint(jointOf(link));
    if (isSuspended || link.has(LinkFlag.Woven) || !(a.isActive || b.isActive)) {
      exclude(TableId.AwakeLinks, id);
      continue;
    }
    assert(!a.isAsleep && !b.isAsleep);
    const flags = link.has(LinkFlag.Joint) ? NodeFlag.Linked | NodeFlag.Jointed : NodeFlag.Linked;
    hasJoints = hasJoints || link.has(LinkFlag.Joint);
    a.flags |= a.isActive ? flags : NodeFlag.Linked;
    b.flags |= b.isActive ? flags : NodeFlag.Linked;
    const live = work.linkAt(work.linkCount++);
    live.link = id;
    live.a = a.has(NodeFlag.Fixed) ? pinFor(work, a, link.pointA) : a;
    live.b = b.has(NodeFlag.Fixed) ? pinFor(work, b, link.pointB) : b;
    live.kind = link.kind as u8;
    live.isDirect = (a.flags & b.flags & NodeFlag.Fabric) == 0;
    if (a.isActive && b.isActive) join(a, b);
  }
  return hasJoints;
}

/** The anchor of a kinematic body is a pin that moves. */
function pinFor(work: Work, end: Node, point: i32): Node {
  if (end.has(NodeFlag.Kinematic) && end.has(NodeFlag.Awake)) {
    const dt = settings().fixedDt;
    traitsAt(point).setVelocity(scale(pathOffset(point, dt), (1 / dt) as f32));
    store<i32>(work.pins + (work.pinCount++ << 2), point);
  }
  return nodeAt(point);
}

// @inline
export function rootOf(id: i32): i32 {
  let node = nodeAt(id);
  while (node.slot != id) {
    id = node.slot = nodeAt(node.slot).slot;
    node = nodeAt(id);
  }
  return id;
}

/** The lower id becomes the root, so a parent always comes before its children. */
// @inline
function join(a: Node, b: Node): void {
  if (a.slot == b.slot) return;
  const rootA = rootOf(a.slot);
  const rootB = rootOf(b.slot);
  a.slot = b.slot = nodeAt(max(rootA, rootB)).slot = min(rootA, rootB);
}

/** Between `gatherIslands` and the solver, a node's slot is its island. */
// @inline
function islandOf(node: Node): Island {
  return changetype<Island>(node.slot as usize);
}

function gatherIslands(work: Work): void {
  let count = 0;
  for (let i = 0; i < work.memberCount; i++) {
    const id = work.memberAt(i).node;
    if (nodeAt(id).slot == id) count++;
  }
  counts().awake = work.memberCount;
  counts().islands = count;
  const islands = takeArray<Island>(count);
  count = 0;
  for (let i = 0; i < work.memberCount; i++) {
    const member = work.memberAt(i);
    const node = nodeAt(member.node);
    const traits = traitsAt(member.node);
    const island = node.slot == member.node ? itemAt<Island>(islands, count++) : islandOf(nodeAt(node.slot));
    node.slot = changetype<i32>(island);
    member.island = island;
    island.size += node.has(NodeFlag.Dynamic) ? BODY_COST : 1;
    island.flags |= node.flags;
    island.contactPace = most(island.contactPace, traits.contactPace);
    island.linkPace = most(island.linkPace, traits.linkPace);
    node.flags &= ~(NodeFlag.Displaced | NodeFlag.Rewired);
  }
  for (let i = 0; i < count; i++) {
    const island = itemAt<Island>(islands, i);
    island.batch = batchFor(island) as u8;
    work.batches |= 1 << island.batch;
    if (island.flags & NodeFlag.Braced) work.directBatches |= 1 << island.batch;
  }
}
