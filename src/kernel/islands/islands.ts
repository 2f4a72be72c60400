// Finds this interval's islands with a union-find over `Node.parent`. Fixed nodes do not join them.
import { least, most } from '../math/scalar';
import { scale, wOf } from '../math/vector';
import { countMembers, exclude, memberAfter } from '../memory/bitset';
import { take, takeArray } from '../memory/scratch';
import { itemAt, NONE, strideOf, TableId } from '../memory/tables';
import { counts } from '../state/counts';
import { couplingOf, firstTermOn, nextTermOn, termAt, unloadCouplings } from '../state/coupling';
import { deformableAt, hasDeformables } from '../state/deformable';
import { pathOffset } from '../state/input';
import { jointOf, JointType, unloadJoint } from '../state/joint';
import { Link, linkAt, LinkFlag, LinkKind, suspends } from '../state/link';
import { Node, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { rigidOfNode } from '../state/rigid';
import { settings } from '../state/settings';
import { TriangleContact } from '../state/triangle-contact';
import { lastVehicle, vehicleAt, wheelAt } from '../state/vehicle';
import { contactAt, freeEndOf, Island, islandOf, LiveLink, Member, Work } from '../state/work';
import { assignBatches } from './batches';
import { requestForDeformable } from './forecasts';
import { toleranceOf } from './intervals';
import { routeJoints } from './joint-routing';
import { chooseJointSpace } from './joint-space';
import { deactivateDeformable } from './sleep';
import { BODY_COST } from './substeps';

export function findIslands(work: Work): void {
  listNodes(work);
  if (hasDeformables()) joinDeformables();
  if (memberAfter(TableId.AwakeLinks, NONE) != NONE && listLinks(work)) routeJoints(work);
  for (let i = 0; i < work.contactCount; i++) {
    const contact = contactAt(work.contacts, i);
    noteTouch(contact.a, contact.b);
    contact.isAnchored = contact.b.has(NodeFlag.Fixed);
    if (!contact.isAnchored) join(contact.a, contact.b);
  }
  for (let contact = changetype<TriangleContact | null>(work.triangleContacts); contact != null; contact = contact!.next) {
    for (let end: usize = 0; end < 4; end++) {
      noteTouch(nodeAt(contact.mover), nodeAt(contact.node(end)));
      if (nodeAt(contact.node(end)).isActive) join(nodeAt(contact.mover), nodeAt(contact.node(end)));
    }
  }
  if (work.vehicles != 0) joinVehicles();
  gatherIslands(work);
  for (let i = 0; i < work.linkCount; i++) {
    const live = work.linkAt(i);
    if (!live.isDirect) continue;
    const island = islandOf(freeEndOf(live));
    const link = linkAt(live.link);
    if (island.flags & NodeFlag.Rewired) link.flags &= ~LinkFlag.Dense;
    live.isDirect = !link.has(LinkFlag.Dense) || needsDirect(live);
    if (live.isDirect) island.batch.hasDirect = true;
  }
}

// @inline
function noteTouch(free: Node, other: Node): void {
  const isMoved = (other.flags & (NodeFlag.Fixed | NodeFlag.Awake)) == (NodeFlag.Fixed | NodeFlag.Awake);
  free.flags |= isMoved ? NodeFlag.Touching | NodeFlag.Pushed : NodeFlag.Touching;
  other.flags |= NodeFlag.Touching;
}

/** Iteration cannot take a link to a body, one that is being reeled, a coupled joint, or a joint whose axes are not orthonormal. */
export function needsDirect(live: LiveLink): bool {
  const link = linkAt(live.link);
  if (live.kind == LinkKind.Joint) return jointOf(link).type >= JointType.General || link.has(LinkFlag.Coupled);
  return ((live.a.flags | live.b.flags) & NodeFlag.Dynamic) != 0 || link.reeled != 0;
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
      node.parent = id;
      if (node.has(NodeFlag.Dynamic)) work.hasBodies = true;
    }
  }
}

function joinDeformables(): void {
  for (let id = memberAfter(TableId.AwakeDeformables, NONE); id != NONE; id = memberAfter(TableId.AwakeDeformables, id)) {
    const deformable = deformableAt(id);
    const nodes = deformable.nodes;
    let leader = i32.MAX_VALUE;
    let active = 0;
    let flags = 0;
    for (let at = nodes, end = at + 16 * deformable.quads; at < end; at += 4) {
      assert(load<i32>(at) == NONE || !nodeAt(load<i32>(at)).isAsleep);
      flags |= nodeAt(load<i32>(at)).flags;
      if (!nodeAt(load<i32>(at)).isActive) continue;
      leader = min(leader, load<i32>(at));
      active++;
    }
    for (let at = nodes, end = at + 16 * deformable.quads; at < end; at += 4) {
      const node = nodeAt(load<i32>(at));
      if (!node.isActive) continue;
      node.parent = leader;
      node.flags |= NodeFlag.Linked;
    }
    deformable.leader = active > 0 ? leader : NONE;
    if (active > 0) requestForDeformable(deformable);
    deformable.active = active;
    // A deformable whose vertices are all pinned stays awake while any of them moves, so that its proxy follows.
    if (!(flags & NodeFlag.Awake)) deactivateDeformable(id);
  }
}

function joinVehicles(): void {
  for (let id = 1; id <= lastVehicle(); id++) {
    const chassis = nodeAt(vehicleAt(id).chassis);
    for (let wheel = vehicleAt(id).firstWheel; chassis.isActive && wheel != NONE; wheel = wheelAt(wheel).next) {
      for (let i = 0; i < 2; i++) if (nodeAt(wheelAt(wheel).groundBody(i)).isActive) join(chassis, nodeAt(wheelAt(wheel).groundBody(i)));
    }
  }
}

/** Lists the awake links, and joins the islands of their ends. Returns whether any link is a joint. */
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
    if (isSuspended && link.has(LinkFlag.Coupled)) unloadCouplings(link);
    if (isSuspended || link.has(LinkFlag.Batched | LinkFlag.Broken) || !(a.isActive || b.isActive)) {
      // A link that is paused stays in the set.
      if (settings().isFirstInterval) exclude(TableId.AwakeLinks, id);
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
    live.isSolved = false;
    live.kind = link.kind as u8;
    live.isDirect = (a.flags & b.flags & NodeFlag.Cloth) == 0;
    if (a.isActive && b.isActive) join(a, b);
    if (link.has(LinkFlag.Coupled)) joinCoupled(link, a.isActive ? a : b);
  }
  return hasJoints;
}

/** Joins one of a joint's bodies to those of all the joints that it is coupled to. */
function joinCoupled(link: Link, body: Node): void {
  for (let term = firstTermOn(link); term != NONE; term = nextTermOn(term)) {
    for (let id = couplingOf(term).firstSummand; id != NONE; id = termAt(id).nextSummand) {
      const other = termAt(id).link;
      if (nodeAt(other.a).isActive) join(body, nodeAt(other.a));
      if (nodeAt(other.b).isActive) join(body, nodeAt(other.b));
    }
  }
}

/** Returns the node at a link's fixed end. The anchor on an awake kinematic body is listed as a pin that moves. */
function pinFor(work: Work, end: Node, point: i32): Node {
  if (end.has(NodeFlag.Kinematic) && end.has(NodeFlag.Awake)) {
    const dt = settings().timeLeft;
    traitsAt(point).setVelocity(scale(pathOffset(point, dt), (1 / dt) as f32));
    store<i32>(work.pins + (work.pinCount++ << 2), point);
  }
  return nodeAt(point);
}

// @inline
export function rootOf(id: i32): i32 {
  let node = nodeAt(id);
  while (node.parent != id) {
    id = node.parent = nodeAt(node.parent).parent;
    node = nodeAt(id);
  }
  return id;
}

/** The lower id becomes the root, so a parent always comes before its children. */
// @inline
function join(a: Node, b: Node): void {
  if (a.parent == b.parent) return;
  const rootA = rootOf(a.parent);
  const rootB = rootOf(b.parent);
  a.parent = b.parent = nodeAt(max(rootA, rootB)).parent = min(rootA, rootB);
}

// @inline
function setIsland(node: Node, island: Island): void {
  node.slot = changetype<i32>(island);
}

/** Adds the members from `first` on that have one parent to their island, with its sums in registers. Returns the next member. */
// @inline
function gatherRun(work: Work, first: i32, island: Island): i32 {
  const parent = nodeAt(work.memberAt(first).node).parent;
  let mostTravel = island.mostTravel;
  let leastTolerance: f32 = island.size == 0 ? Infinity : island.leastTolerance;
  let size = island.size;
  let mass = island.mass;
  let flags = island.flags;
  let contactMultiplier = island.contactMultiplier;
  let linkMultiplier = island.linkMultiplier;
  let i = first;
  for (; i < work.memberCount && nodeAt(work.memberAt(i).node).parent == parent; i++) {
    const member = work.memberAt(i);
    const node = nodeAt(member.node);
    const traits = traitsAt(member.node);
    const rigid = rigidOfNode(node);
    setIsland(node, (member.island = island));
    mostTravel = most(mostTravel, wOf(node.travel) + rigid.sweep);
    leastTolerance = least(leastTolerance, toleranceOf(node, rigid));
    size += node.has(NodeFlag.Dynamic) ? BODY_COST : 1;
    mass += 1 / node.inverseMass;
    flags |= node.flags;
    contactMultiplier = most(contactMultiplier, traits.contactMultiplier);
    linkMultiplier = most(linkMultiplier, traits.linkMultiplier);
    node.flags &= ~(NodeFlag.Displaced | NodeFlag.Rewired);
  }
  island.mostTravel = mostTravel;
  island.leastTolerance = leastTolerance;
  island.size = size;
  island.mass = mass;
  island.flags = flags;
  island.contactMultiplier = contactMultiplier;
  island.linkMultiplier = linkMultiplier;
  return i;
}

function gatherIslands(work: Work): void {
  let count = 0;
  for (let i = 0; i < work.memberCount; i++) {
    const id = work.memberAt(i).node;
    if (nodeAt(id).parent == id) count++;
  }
  if (settings().isFirstInterval) {
    counts().awake = work.memberCount;
    counts().islands = count;
  }
  const islands = takeArray<Island>(count);
  for (let i = 0, found = 0; i < work.memberCount;) {
    const id = work.memberAt(i).node;
    i = gatherRun(work, i, nodeAt(id).parent == id ? itemAt<Island>(islands, found++) : islandOf(nodeAt(nodeAt(id).parent)));
  }
  if (work.hasBodies) chooseJointSpace(work);
  assignBatches(work, islands, count);
}
