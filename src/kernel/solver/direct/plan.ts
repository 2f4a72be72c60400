// Finds the groups that the direct solver takes, from the links themselves, and builds their records.
import { needsDirect } from '../../islands/islands';
import { LiveLink } from '../../islands/work';
import { localOf } from '../../state/anchor';
import { linkAt, LinkFlag, LinkKind } from '../../state/link';
import { releaseScratch, scratchTop, takeArray, takeZeroed } from '../../state/memory';
import { Node } from '../../state/node';
import { Batch } from '../batch';
import { Contacts } from '../spans';
import { LIVE_JOINT_BYTES, LiveJoint } from '../joints/records';
import { draftBeads } from './beads';
import { draftSeats, manifoldIn, takeOver } from './claims';
import { makeSparse } from './couplings';
import { MOST_CONDITION } from './hulls';
import { draftKnuckle } from './knuckles';
import { append } from './order';
import { Bound, Group, Knuckle, Lever, Row, Vertex } from './records';
import { planTree } from './trees/plan';
import { Draft, endAt, rootOf } from './vertices';

/** Rigid is a spring this many times the group's mass: a load sinks a link by this share of one substep's fall. */
const RIGIDITY = 1e5;
/** A group with braced contacts may have this many contacts × substeps, and always a few. */
const SEAT_BUDGET = 256;
const LEAST_SEATS = 6;
/** Metres. A shorter link has no direction to speak of. */
export const POINT_LENGTH = 1e-6;

// @inline
export function rigidityOf(mass: f64, leastMass: f64): f64 {
  return min(RIGIDITY * mass, MOST_CONDITION * leastMass);
}

/** Returns the first group, or null. Links and contacts that do not fit are left to iteration. */
export function planGroups(batch: Batch, contacts: Contacts): Group | null {
  const work = batch.work;
  if ((work.directBatches & (1 << batch.index)) == 0) {
    for (let dent = batch.dents; dent != null; dent = dent!.next) dent.isDirect = false;
    return null;
  }
  const top = scratchTop();
  const draft = changetype<Draft>(takeArray<Draft>(1));
  draft.vertices = takeZeroed(batch.freeEnd >> 2);
  draft.freeEnd = batch.freeEnd;
  for (let i = 0; i < work.linkCount; i++) {
    const live = work.linkAt(i);
    if (live.isDirect && live.batch == batch.index && live.kind != LinkKind.Joint) draftLink(batch, draft, live);
  }
  for (let at = batch.joints; at < batch.jointsEnd; at += LIVE_JOINT_BYTES) {
    if (changetype<LiveJoint>(at).source.isDirect) draftKnuckle(batch, draft, changetype<LiveJoint>(at));
  }
  draft.isSolo = false;
  draftBeads(batch, draft);
  draftSeats(batch, contacts, draft);
  const groups = collectGroups(draft.rows);
  let fits = true;
  for (let group = groups; group != null; group = group!.next) {
    group.rigidity = rigidityOf(group.mass, group.leastMass);
    group.tree = planTree(group);
    if (group.tree != null) continue;
    const isOrdered = makeSparse(group, false);
    group.hasLoop = hasLoop(group);
    const hasUnbraced = (!isOrdered || (group.knuckles == null && isHeap(batch, group))) && unbrace(group, isOrdered);
    if (!isOrdered && !hasUnbraced && !thinOut(group)) iterateJoints(group);
    if (!isOrdered || hasUnbraced) fits = false;
  }
  if (!fits) {
    releaseScratch(top);
    return planGroups(batch, contacts);
  }
  for (let group = groups; group != null; group = group!.next) for (let seat = group.seats; seat != null; seat = seat!.next) takeOver(seat);
  return groups;
}

/** A link to a body that is part of a mesh is a group by itself, so that such links are solved in turn. */
function draftLink(batch: Batch, draft: Draft, live: LiveLink): void {
  const link = linkAt(live.link);
  const row = changetype<Row>(takeArray<Row>(1));
  draft.isSolo = link.has(LinkFlag.Meshed);
  draft.add(row, linkEnd(batch, draft, row, live.a, link.pointA), linkEnd(batch, draft, row, live.b, link.pointB));
  row.live = live;
  row.link = live.link;
  row.tickX = live.b.x - live.a.x;
  row.tickY = live.b.y - live.a.y;
  row.tickZ = live.b.z - live.a.z;
  row.axisY = 1;
  row.restLength = link.restLength;
  row.isPoint = link.restLength < POINT_LENGTH;
  row.isSlack = link.has(LinkFlag.Slack) && !row.isPoint;
}

// @inline
function linkEnd(batch: Batch, draft: Draft, row: Row, node: Node, point: i32): Vertex {
  const end = endAt(batch, draft, node.slot, localOf(node, point));
  if (end.isLever) changetype<Lever>(end).row = row;
  return end;
}

function collectGroups(rows: Row | null): Group | null {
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
    addRow(changetype<Group>(root.group), row);
  }
  return groups;
}

function addRow(group: Group, row: Row): void {
  enrol(group, row.a);
  enrol(group, row.b);
  row.nextOfAll = group.allRows;
  group.allRows = row;
  if (row.isJoint) {
    const knuckle = changetype<Knuckle>(row);
    enrol(group, knuckle.turning.a);
    enrol(group, knuckle.turning.b);
    knuckle.next = group.knuckles;
    group.knuckles = knuckle;
    if (knuckle.joint.canBreak) group.canBreak = true;
    return;
  }
  if (row.isPart) return;
  if (!row.isBounded) {
    row.next = group.rows;
    group.rows = row;
    if (linkAt(row.link).breakForce < Infinity) group.canBreak = true;
    if (row.isSlack) group.hasSlack = true;
    return;
  }
  const bound = changetype<Bound>(row);
  const seat = bound.leads;
  bound.next = group.bounds;
  group.bounds = bound;
  const bead = bound.bead;
  if (bead != null) {
    bead.nextBead = group.beads;
    group.beads = bead;
  }
  if (seat == null) return;
  seat.next = group.seats;
  group.seats = seat;
}

function enrol(group: Group, end: Vertex): void {
  if (end.isLever && end.group == null) {
    end.group = group;
    changetype<Lever>(end).nextLever = group.levers;
    group.levers = changetype<Lever>(end);
  }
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

/** In a heap, which contacts are pressed takes too many solves to find. */
function isHeap(batch: Batch, group: Group): bool {
  let seats = 0;
  let bodies = 0;
  for (let seat = group.seats; seat != null; seat = seat!.next) seats++;
  for (let hull = group.hulls; hull != null; hull = hull!.next) bodies++;
  return seats > min(2 * bodies + 4, max(SEAT_BUDGET / batch.substeps, LEAST_SEATS));
}

/** Hands a group's contacts between two bodies back to iteration and, unless it `isOrdered`, its dents. Returns whether it had any. */
function unbrace(group: Group, isOrdered: bool): bool {
  let hasAny = false;
  for (let bead = group.beads; !isOrdered && bead != null; bead = bead!.nextBead) {
    bead.dent.isDirect = false;
    hasAny = true;
  }
  for (let seat = group.seats; seat != null; seat = seat!.next) {
    if (changetype<Row>(seat.props).coupling == null) continue;
    manifoldIn(changetype<usize>(seat.lane)).bracedTick = 0;
    hasAny = true;
  }
  return hasAny;
}

/** Hands the dense part of a group to iteration. What is left is a forest: the ropes that hang from it or hold it. Returns whether any link went. */
function thinOut(group: Group): bool {
  let hasAny = false;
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
    mesh(row.live);
    hasAny = true;
  }
  return hasAny;
}

function iterateJoints(group: Group): void {
  for (let knuckle = group.knuckles; knuckle != null; knuckle = knuckle!.nextKnuckle) mesh(knuckle.joint.source);
}

function mesh(live: LiveLink): void {
  linkAt(live.link).flags |= LinkFlag.Meshed;
  live.isDirect = needsDirect(live);
}

/** A union-find over its joints, in which all that is fixed is one. */
function hasLoop(group: Group): bool {
  let fixed: Vertex | null = null;
  for (let knuckle = group.knuckles; knuckle != null; knuckle = knuckle!.nextKnuckle) {
    const row = knuckle.turning;
    if (fixed == null && row.coupling == null) fixed = row.a.mass == 0 ? row.a : row.b;
    const a = rootOf(row.a.mass == 0 ? changetype<Vertex>(fixed) : row.a);
    const b = rootOf(row.b.mass == 0 ? changetype<Vertex>(fixed) : row.b);
    if (a == b) return true;
    a.parent = b;
  }
  return false;
}
