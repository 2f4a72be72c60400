// Finds the groups that the direct solver takes, from the links themselves, and builds their records.
import { LiveLink } from '../../islands/work';
import { dot, narrowed } from '../../math/vector';
import { anchorAt } from '../../state/anchor';
import { linkAt, LinkFlag } from '../../state/link';
import { releaseScratch, scratchTop, takeArray, takeZeroed } from '../../state/memory';
import { Node, NodeFlag } from '../../state/node';
import { Batch } from '../batch';
import { Contacts } from '../contact-blocks';
import { claimContacts } from './claims';
import { append, couple, orderGroup } from './order';
import { Coupling, Group, Lever, Row, Tie, Vertex } from './records';
import { addLever, makeLever, makeVertex } from './vertices';

/** Rigid is a spring this many times the group's mass: a load sinks a link by this share of one substep's fall. */
const RIGIDITY = 1e5;
/** But no more than this many times its lightest particle, which f64 would lose in the sums. */
const MOST_CONDITION = 1e13;
/** Metres. A shorter link has no direction to speak of. */
const POINT_LENGTH = 1e-6;

/** Returns the first group, or null. Links that do not fit are left to iteration. */
export function planGroups(batch: Batch, contacts: Contacts): Group | null {
  if ((batch.work.directBatches & (1 << batch.index)) == 0) return null;
  const top = scratchTop();
  const vertices = takeZeroed(batch.linkedEnd >> 2);
  const groups = collectGroups(batch, vertices);
  let fits = true;
  for (let group = groups; group != null; group = group!.next) {
    group.rigidity = min(RIGIDITY * group.mass, MOST_CONDITION * group.leastMass);
    // On an arm that is far longer than the body, f64 would lose its inertia in the same way. So that gets a floor.
    for (let hull = group.hulls; hull != null; hull = hull!.next) hull.turn.mass = max(hull.leastMoment, (group.rigidity * hull.squaredSize) / MOST_CONDITION);
    if (orderGroup(group)) continue;
    thinOut(batch, group);
    fits = false;
  }
  if (!fits) {
    releaseScratch(top);
    return planGroups(batch, contacts);
  }
  if (groups != null) claimContacts(batch, contacts, vertices);
  return groups;
}

function collectGroups(batch: Batch, vertices: usize): Group | null {
  const work = batch.work;
  let rows: Row | null = null;
  for (let i = 0; i < work.linkCount; i++) {
    const live = work.linkAt(i);
    if (!live.isDirect || live.batch != batch.index) continue;
    const row = makeRow(batch, live, vertices);
    row.index = i;
    row.next = rows;
    rows = row;
    if (row.a.shift.mass == 0 || row.b.shift.mass == 0) continue;
    coupleEnds(row);
    rootOf(row.a.shift).parent = rootOf(row.b.shift);
  }
  let groups: Group | null = null;
  while (rows != null) {
    const row: Row = rows;
    rows = row.next;
    const root = rootOf(row.a.shift.mass == 0 ? row.b.shift : row.a.shift);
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
    const tie = row.tie;
    if (tie == null) continue;
    tie.next = group.ties;
    group.ties = tie;
    if (linkAt(row.link).has(LinkFlag.Meshed)) group.isTouched = true;
  }
  return groups;
}

/** A link to a body that is part of a mesh is a group by itself, so that such links are solved in turn. */
function makeRow(batch: Batch, live: LiveLink, vertices: usize): Row {
  const link = linkAt(live.link);
  const a = live.a;
  const b = live.b;
  const row = changetype<Row>(takeArray<Row>(1));
  row.link = live.link;
  row.a = endFor(batch, row, a, link.pointA, link.has(LinkFlag.Meshed) ? 0 : vertices);
  row.b = endFor(batch, row, b, link.pointB, link.has(LinkFlag.Meshed) ? 0 : vertices);
  row.tickX = b.x - a.x;
  row.tickY = b.y - a.y;
  row.tickZ = b.z - a.z;
  row.axisY = 1;
  row.restLength = link.restLength;
  row.isPoint = link.restLength < POINT_LENGTH;
  row.isSlack = link.has(LinkFlag.Slack) && !row.isPoint;
  if (!row.a.isLever && !row.b.isLever) return row;
  const tie = changetype<Tie>(takeArray<Tie>(1));
  tie.row = row;
  tie.betweenX = row.tickX;
  tie.betweenY = row.tickY;
  tie.betweenZ = row.tickZ;
  row.tie = tie;
  return row;
}

/** `vertices` holds a pointer for each linked slot, or is 0. A fixed end gets a vertex of its own. */
function endFor(batch: Batch, row: Row, node: Node, point: i32, vertices: usize): Vertex {
  const isShared = vertices != 0 && !node.has(NodeFlag.Fixed);
  const entry = vertices + (node.slot >> 2);
  const vertex = isShared && load<usize>(entry) != 0 ? load<Vertex>(entry) : makeVertex(batch, node);
  if (isShared) store<Vertex>(entry, vertex);
  const hull = vertex.hull;
  if (hull == null) return vertex;
  const lever = makeLever(hull);
  lever.row = row;
  lever.local = narrowed(anchorAt(point).localX, anchorAt(point).localY, anchorAt(point).localZ);
  hull.squaredSize = max<f64>(hull.squaredSize, dot(lever.local, lever.local));
  return lever;
}

function coupleEnds(row: Row): void {
  const tie = row.tie;
  const a = row.a.shift;
  const b = row.b.shift;
  if (tie == null) {
    row.coupling = couple(a, b);
    return;
  }
  const hullA = a.hull;
  const hullB = b.hull;
  row.coupling = changetype<Coupling>(takeArray<Coupling>(1));
  tie.shifts = couple(a, b);
  if (hullA != null) tie.turnOfA = couple(hullA.turn, b);
  if (hullB != null) tie.turnOfB = couple(a, hullB.turn);
  if (hullA != null && hullB != null) tie.turns = couple(hullA.turn, hullB.turn);
}

function rootOf(vertex: Vertex): Vertex {
  while (vertex.parent != vertex) {
    vertex.parent = changetype<Vertex>(vertex.parent).parent;
    vertex = changetype<Vertex>(vertex.parent);
  }
  return vertex;
}

function enrol(group: Group, end: Vertex): void {
  if (end.isLever) addLever(group, changetype<Lever>(end));
  const vertex = end.shift;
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
  const hull = vertex.hull;
  if (hull == null) return;
  append(group, hull.turn);
  hull.next = group.hulls;
  group.hulls = hull;
}

/** Hands the dense part of a group to iteration. What is left is a forest: the ropes that hang from it or hold it. */
function thinOut(batch: Batch, group: Group): void {
  for (let row = group.rows; row != null; row = row!.next) {
    row.a.shift.parent = row.a.shift;
    row.b.shift.parent = row.b.shift;
  }
  for (let row = group.rows; row != null; row = row!.next) {
    const a = row.a.shift;
    const b = row.b.shift;
    const isInCore = (a.isCore || a.mass == 0) && (b.isCore || b.mass == 0);
    if (!isInCore && rootOf(a) != rootOf(b)) {
      rootOf(a).parent = rootOf(b);
      continue;
    }
    linkAt(row.link).flags |= LinkFlag.Meshed;
    batch.work.linkAt(row.index).isDirect = row.tie != null;
  }
}
