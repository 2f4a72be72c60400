// Finds the groups that the direct solver takes, from the links themselves, and builds their records.
import { linkAt, LinkFlag } from '../../state/link';
import { releaseScratch, scratchTop, takeArray, takeZeroed } from '../../state/memory';
import { Node, nodeAt, NodeFlag } from '../../state/node';
import { Batch } from '../batch';
import { ContactBlock, Contacts, ContactSet, laneValue } from '../contact-blocks';
import { append, couple, orderGroup } from './order';
import { Group, Row, Support, Vertex } from './records';

/** Rigid is a spring this many times the group's mass: a load sinks a link by this share of one substep's fall. */
const RIGIDITY = 1e5;
/** But no more than this many times its lightest particle, which f64 would lose in the sums. */
const MOST_CONDITION = 1e13;
/** Metres. A shorter link has no direction to speak of. */
const POINT_LENGTH = 1e-6;
/** A gap that no particle closes, to switch a lane's normal impulse off. */
const OUT_OF_REACH: f32 = 1e20;

/** Returns the first group, or null. Links that do not fit are left to iteration. */
export function planGroups(batch: Batch, contacts: Contacts): Group | null {
  if ((batch.work.directBatches & (1 << batch.index)) == 0) return null;
  const top = scratchTop();
  const vertices = takeZeroed(batch.linkedEnd >> 2);
  const groups = collectGroups(batch, vertices);
  let fits = true;
  for (let group = groups; group != null; group = group!.next) {
    group.rigidity = min(RIGIDITY * group.mass, MOST_CONDITION * group.leastMass);
    if (orderGroup(group)) continue;
    thinOut(batch, group);
    fits = false;
  }
  if (!fits) {
    releaseScratch(top);
    return planGroups(batch, contacts);
  }
  if (groups != null) {
    claimContacts(batch, contacts.mutual, vertices, false);
    claimContacts(batch, contacts.anchored, vertices, true);
  }
  for (let group = groups; contacts.rigid != 0 && group != null; group = group!.next) group.isTouched = true;
  return groups;
}

function collectGroups(batch: Batch, vertices: usize): Group | null {
  const work = batch.work;
  let rows: Row | null = null;
  for (let i = 0; i < work.linkCount; i++) {
    const live = work.linkAt(i);
    if (!live.isDirect || live.batch != batch.index) continue;
    const row = makeRow(live.link, vertices);
    row.index = i;
    row.next = rows;
    rows = row;
    if (row.a.mass == 0 || row.b.mass == 0) continue;
    row.coupling = couple(row.a, row.b);
    rootOf(row.a).parent = rootOf(row.b);
  }
  let groups: Group | null = null;
  while (rows != null) {
    const row: Row = rows;
    rows = row.next;
    const root = rootOf(row.a.mass == 0 ? row.b : row.a);
    if (root.group == null) {
      const started = changetype<Group>(takeArray<Group>(1));
      started.leastMass = Infinity;
      started.next = groups;
      groups = started;
      enrol(started, root);
    }
    const group = changetype<Group>(root.group);
    row.next = group.rows;
    group.rows = row;
    if (linkAt(row.link).breakForce < Infinity) group.canBreak = true;
    if (row.isSlack) group.hasSlack = true;
    enrol(group, row.a);
    enrol(group, row.b);
  }
  return groups;
}

function makeRow(id: i32, vertices: usize): Row {
  const link = linkAt(id);
  const a = nodeAt(link.a);
  const b = nodeAt(link.b);
  const row = changetype<Row>(takeArray<Row>(1));
  row.link = id;
  row.a = vertexFor(a, vertices);
  row.b = vertexFor(b, vertices);
  row.tickX = b.x - a.x;
  row.tickY = b.y - a.y;
  row.tickZ = b.z - a.z;
  row.axisY = 1;
  row.restLength = link.restLength;
  row.isPoint = link.restLength < POINT_LENGTH;
  row.isSlack = link.has(LinkFlag.Slack) && !row.isPoint;
  return row;
}

/** `vertices` holds a pointer for each linked slot. A fixed end gets a vertex of its own, with no mass. */
function vertexFor(node: Node, vertices: usize): Vertex {
  const isFixed = node.has(NodeFlag.Fixed);
  const entry = vertices + (node.slot >> 2);
  if (!isFixed && load<usize>(entry) != 0) return load<Vertex>(entry);
  const vertex = changetype<Vertex>(takeArray<Vertex>(1));
  vertex.slot = node.slot;
  vertex.parent = vertex;
  if (isFixed) return vertex;
  vertex.mass = 1 / (node.inverseMass as f64);
  store<Vertex>(entry, vertex);
  return vertex;
}

function rootOf(vertex: Vertex): Vertex {
  while (vertex.parent != vertex) {
    vertex.parent = changetype<Vertex>(vertex.parent).parent;
    vertex = changetype<Vertex>(vertex.parent);
  }
  return vertex;
}

function enrol(group: Group, vertex: Vertex): void {
  if (vertex.group != null) return;
  vertex.group = group;
  if (vertex.mass == 0) {
    vertex.next = group.pins;
    group.pins = vertex;
    return;
  }
  append(group, vertex);
  group.mass += vertex.mass;
  group.leastMass = min(group.leastMass, vertex.mass);
}

/** Hands the dense part of a group to iteration. What is left is a forest: the ropes that hang from it or hold it. */
function thinOut(batch: Batch, group: Group): void {
  for (let row = group.rows; row != null; row = row!.next) {
    row.a.parent = row.a;
    row.b.parent = row.b;
  }
  for (let row = group.rows; row != null; row = row!.next) {
    const isInCore = (row.a.isCore || row.a.mass == 0) && (row.b.isCore || row.b.mass == 0);
    if (!isInCore && rootOf(row.a) != rootOf(row.b)) {
      rootOf(row.a).parent = rootOf(row.b);
      continue;
    }
    linkAt(row.link).flags |= LinkFlag.Meshed;
    batch.work.linkAt(row.index).isDirect = false;
  }
}

/** Notes which groups have contacts, and takes over the normal force of those with fixed things. */
function claimContacts(batch: Batch, set: ContactSet, vertices: usize, isAnchored: bool): void {
  for (let at = set.begin; at < set.end; at += set.stride) {
    for (let lane = at; lane < at + 16; lane += 4) {
      const vertex = touch(batch, vertices, load<usize>(lane, offsetof<ContactBlock>('slotsA')));
      touch(batch, vertices, load<usize>(lane, offsetof<ContactBlock>('slotsB')));
      if (isAnchored && vertex != null) addSupport(vertex, lane);
    }
  }
}

// @inline
function touch(batch: Batch, vertices: usize, slot: usize): Vertex | null {
  const vertex = slot < batch.linkedEnd ? load<Vertex | null>(vertices + (slot >> 2)) : null;
  if (vertex != null) changetype<Group>(vertex.group).isTouched = true;
  return vertex;
}

function addSupport(vertex: Vertex, lane: usize): void {
  const group = changetype<Group>(vertex.group);
  const support = changetype<Support>(takeArray<Support>(1));
  const impulse = laneValue(lane, offsetof<ContactBlock>('impulse'));
  support.vertex = vertex;
  support.lane = lane;
  support.obstacle = load<usize>(lane, offsetof<ContactBlock>('slotsB'));
  support.normalX = laneValue(lane, offsetof<ContactBlock>('normalX'));
  support.normalY = laneValue(lane, offsetof<ContactBlock>('normalY'));
  support.normalZ = laneValue(lane, offsetof<ContactBlock>('normalZ'));
  support.startGap = laneValue(lane, offsetof<ContactBlock>('startGap'));
  support.isPressed = impulse > 0;
  support.next = group.supports;
  group.supports = support;
  store<f32>(lane, impulse, offsetof<ContactBlock>('support'));
  store<f32>(lane, 0, offsetof<ContactBlock>('impulse'));
  store<f32>(lane, Infinity, offsetof<ContactBlock>('limit'));
  store<f32>(lane, OUT_OF_REACH, offsetof<ContactBlock>('gap'));
  store<f32>(lane, OUT_OF_REACH, offsetof<ContactBlock>('startGap'));
}
