// Finds the groups that the direct solver takes, from the links themselves, and builds their records.
import { needsDirect } from '../../islands/islands';
import { substepsOf } from '../../islands/substeps';
import { releaseScratch, scratchTop, takeArray, takeZeroed } from '../../memory/scratch';
import { localOf } from '../../state/anchor';
import { JointType } from '../../state/joint';
import { linkAt, LinkFlag, LinkKind } from '../../state/link';
import { Node } from '../../state/node';
import { LiveLink } from '../../state/work';
import { planArticulation } from '../articulations/plan';
import { Batch } from '../batch/batch';
import { Contacts } from '../contacts/spans';
import { draftDirectContacts, manifoldIn, takeOver } from '../direct/claims';
import { couplingIn, draftCouplings, groupCouplings } from '../direct/couplings';
import { draftEdgeContacts } from '../direct/edge-contacts';
import { draftJointBlock } from '../direct/joints';
import { append, forgetMatrixBlocks } from '../direct/order';
import { Attachment, BoundedRow, Group, JointBlock, Row, Vertex } from '../direct/records';
import { MOST_CONDITION } from '../direct/rows';
import { makeSparse } from '../direct/sparse';
import { Draft, endAt, rootOf } from '../direct/vertices';
import { LIVE_JOINT_BYTES, LiveJoint } from '../joints/records';

/** A rigid link is a spring of this many times the group's mass, so a load stretches it by 1 / RIGIDITY of one substep's free fall. */
const RIGIDITY = 1e5;
/** A group with promoted contacts may have this many contacts × substeps, and always the least number below. */
const DIRECT_CONTACT_BUDGET = 256;
/** Metres. A shorter link has no direction to speak of. */
export const POINT_LENGTH = 1e-6;

// @inline
export function rigidityOf(mass: f64, leastMass: f64): f64 {
  return min(RIGIDITY * mass, MOST_CONDITION * leastMass);
}

/** Returns the first group, or null. Links and contacts that do not fit are left to iteration. */
export function planGroups(batch: Batch, contacts: Contacts): Group | null {
  const work = batch.work;
  if (!work.hasDirect) {
    for (let contact = batch.triangleContacts; contact != null; contact = contact!.next) contact.isDirect = false;
    return null;
  }
  forgetMatrixBlocks();
  const top = scratchTop();
  const draft = changetype<Draft>(takeArray<Draft>(1));
  draft.vertices = takeZeroed(batch.freeEnd >> 2);
  draft.freeEnd = batch.freeEnd;
  for (let i = 0; i < work.linkCount; i++) {
    const live = work.linkAt(i);
    if (live.isDirect && !live.isSolved && live.kind != LinkKind.Joint) draftLink(batch, draft, live);
  }
  for (let at = batch.joints; at < batch.jointsEnd; at += LIVE_JOINT_BYTES) {
    if (changetype<LiveJoint>(at).source.isDirect) draftJointBlock(batch, draft, changetype<LiveJoint>(at));
  }
  draft.isSolo = false;
  draftCouplings(batch);
  draftEdgeContacts(batch, draft);
  draftDirectContacts(batch, contacts, draft);
  const groups = collectGroups(draft.rows);
  groupCouplings(batch);
  let fits = true;
  for (let group = groups; group != null; group = group!.next) {
    group.rigidity = rigidityOf(group.mass, group.leastMass);
    group.articulation = planArticulation(group);
    if (group.articulation != null) continue;
    const isOrdered = makeSparse(group, mustFit(group));
    group.hasLoop = hasLoop(group);
    const hasDemoted = (!isOrdered || (group.jointBlocks == null && isHeap(batch, group))) && demote(group, isOrdered);
    if (!isOrdered && !hasDemoted && !thinOut(group)) iterateJoints(group);
    if (!isOrdered || hasDemoted) fits = false;
  }
  if (!fits) {
    releaseScratch(top);
    return planGroups(batch, contacts);
  }
  for (let group = groups; group != null; group = group!.next) for (let contact = group.contacts; contact != null; contact = contact!.next) takeOver(contact);
  return groups;
}

/** A link between a body and a dense mesh is a group by itself, so that such links are solved one after another. */
function draftLink(batch: Batch, draft: Draft, live: LiveLink): void {
  const link = linkAt(live.link);
  const row = changetype<Row>(takeArray<Row>(1));
  draft.isSolo = link.has(LinkFlag.Dense);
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
  if (end.isAttachment) changetype<Attachment>(end).row = row;
  return end;
}

function collectGroups(rows: Row | null): Group | null {
  let groups: Group | null = null;
  while (rows != null) {
    const row: Row = rows;
    rows = row.next;
    const root = rootOf(row.a.translation.mass == 0 ? row.b.translation : row.a.translation);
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
    const jointBlock = changetype<JointBlock>(row);
    enrol(group, jointBlock.angularRow.a);
    enrol(group, jointBlock.angularRow.b);
    jointBlock.next = group.jointBlocks;
    group.jointBlocks = jointBlock;
    if (jointBlock.joint.canBreak) group.canBreak = true;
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
  const bound = changetype<BoundedRow>(row);
  const contact = bound.contact;
  bound.next = group.bounds;
  group.bounds = bound;
  const edge = bound.edgeContact;
  if (edge != null) {
    edge.nextEdgeContact = group.edgeContacts;
    group.edgeContacts = edge;
  }
  if (contact == null) return;
  contact.next = group.contacts;
  group.contacts = contact;
}

function enrol(group: Group, end: Vertex): void {
  if (end.isAttachment && end.group == null) {
    end.group = group;
    changetype<Attachment>(end).nextAttachment = group.attachments;
    group.attachments = changetype<Attachment>(end);
  }
  const vertex = end.translation;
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
  const body = vertex.body;
  if (body == null) return;
  append(group, body.rotation);
  body.next = group.bodies;
  group.bodies = body;
}

/** Whether a group has so many contacts that finding the active ones would take too many solves. */
function isHeap(batch: Batch, group: Group): bool {
  let directContacts = 0;
  let bodies = 0;
  for (let contact = group.contacts; contact != null; contact = contact!.next) directContacts += i32(changetype<Row>(contact.rows).matrixBlock != null);
  for (let body = group.bodies; body != null; body = body!.next) bodies++;
  return directContacts > min(2 * bodies + 4, bodies + DIRECT_CONTACT_BUDGET / substepsOf(batch.multiplier));
}

/** Returns a group's contacts between two bodies to the iterative solver and, unless it `isOrdered`, its edge contacts too. Returns whether it had any. */
function demote(group: Group, isOrdered: bool): bool {
  let hasAny = false;
  for (let edge = group.edgeContacts; !isOrdered && edge != null; edge = edge!.nextEdgeContact) {
    edge.source.isDirect = false;
    hasAny = true;
  }
  for (let contact = group.contacts; contact != null; contact = contact!.next) {
    if (changetype<Row>(contact.rows).matrixBlock == null) continue;
    manifoldIn(changetype<usize>(contact.lane)).promotedInterval = 0;
    hasAny = true;
  }
  return hasAny;
}

/**
 * Hands the dense core of a group to the iterative solver. What is left is a forest: the ropes that hang from the core or hold it. Returns whether
 * any link went.
 */
function thinOut(group: Group): bool {
  let hasAny = false;
  for (let row = group.rows; row != null; row = row!.next) {
    row.a.translation.parent = row.a.translation;
    row.b.translation.parent = row.b.translation;
  }
  for (let row = group.rows; row != null; row = row!.next) {
    const a = row.a.translation;
    const b = row.b.translation;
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

function mustFit(group: Group): bool {
  for (let block = group.couplings; block != null; block = block!.nextJointBlock) if (couplingIn(block).mustFit) return true;
  return false;
}

/** Iteration cannot take couplings, so a group with one is factored however dense it is. */
function iterateJoints(group: Group): void {
  const couplings = group.couplings;
  if (couplings != null) {
    couplingIn(couplings).mustFit = true;
    return;
  }
  for (let jointBlock = group.jointBlocks; jointBlock != null; jointBlock = jointBlock!.nextJointBlock) mesh(jointBlock.joint.source);
}

function mesh(live: LiveLink): void {
  linkAt(live.link).flags |= LinkFlag.Dense;
  live.isDirect = needsDirect(live);
}

/** A union-find over the group's joints, in which all fixed bodies count as one. */
function hasLoop(group: Group): bool {
  let fixed: Vertex | null = null;
  for (let jointBlock = group.jointBlocks; jointBlock != null; jointBlock = jointBlock!.nextJointBlock) {
    if (jointBlock.joint.joint.type == JointType.Distance) continue;
    const row = jointBlock.angularRow;
    if (fixed == null && row.matrixBlock == null) fixed = row.a.mass == 0 ? row.a : row.b;
    const a = rootOf(row.a.mass == 0 ? changetype<Vertex>(fixed) : row.a);
    const b = rootOf(row.b.mass == 0 ? changetype<Vertex>(fixed) : row.b);
    if (a == b) return true;
    a.parent = b;
  }
  return false;
}
