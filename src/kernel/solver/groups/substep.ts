// The direct solver's part in a substep. It runs twice, with the iterated contacts in between: the first run lets those contacts feel what the links
// do, and the second leaves the links exact.
import { Demand, request } from '../../islands/substeps';
import { narrowed, sub, xOf, yOf, zOf } from '../../math/vector';
import { breakLink, linkAt, LinkFlag } from '../../state/link';
import { traitsAt } from '../../state/node';
import { beginArticulation } from '../articulations/assemble';
import { publishArticulation } from '../articulations/pass';
import { Batch } from '../batch/batch';
import { Articulation } from '../direct/articulation-records';
import { beginAttachments, followBodies } from '../direct/attachments';
import { beginBody } from '../direct/bodies';
import { beginDirectContact, publishDirectContact, saveDirectContact, tallyDirectContact } from '../direct/contacts';
import { publishCoupling } from '../direct/couplings';
import { aimSlips, beginEdgeContact, tallyEdgeContact } from '../direct/edge-contacts';
import { armJointBlock, beginJointBlock, publishJointBlock, updateBlockSecondOrder } from '../direct/joints';
import { Group, JointBlock, Row, Vertex } from '../direct/records';
import { beginRow } from '../direct/rows';
import { makeSparse } from '../direct/sparse';
import { breakJoint, breakShareOf, sumImpulses } from '../joints/joints';
import { breakTotalOf, requestSubsteps, totalPerNewton } from '../links/blocks';
import { converge } from './converge';
import { isPassive, limitEnergy } from './passivity';

/** A group that needed Newton's method requests this factor × its present substep multiplier, up to the cap below. */
const STRUGGLE_FACTOR: f32 = 1.3;
const MOST_STRUGGLE_MULTIPLIER: f32 = 4;
/** Bodies × multiplier: the most that is spent on a chain of joints that swings freely. */
const SWING_BUDGET = 24;

export function loadGroups(batch: Batch, groups: Group | null): void {
  for (let group = groups; group != null; group = group!.next) {
    group.isPassive = isPassive(batch, group);
    for (let row = group.rows; row != null; row = row!.next) {
      row.isIdle = false;
      row.lambda = linkAt(row.link).lastTension * batch.h * batch.h;
    }
  }
}

/** Call before gravity is applied. */
export function noteStartVelocities(batch: Batch, groups: Group | null): void {
  for (let group = groups; group != null; group = group!.next) {
    for (let vertex = group.first; vertex != null; vertex = vertex!.next) vertex.startVelocity = batch.velocity(vertex.slot);
    for (let pin = group.pins; pin != null; pin = pin!.next) pin.startVelocity = batch.velocity(pin.slot);
  }
}

export function solveGroups(batch: Batch, groups: Group | null): void {
  for (let group = groups; group != null; group = group!.next) {
    begin(batch, group, false);
    converge(batch, group, false);
    finish(batch, group);
  }
}

/** Corrects for what contacts have done since `solveGroups`, breaks what is overloaded, and adds the substep's λ to each link's total. */
export function correctGroups(batch: Batch, groups: Group | null): void {
  for (let group = groups; group != null; group = group!.next) {
    if (absorbContacts(batch, group)) {
      converge(batch, group, true);
      finish(batch, group);
    }
    while (group.canBreak && breakWeakest(batch, group)) {
      converge(batch, group, false);
      finish(batch, group);
    }
    for (let row = group.rows; row != null; row = row!.next) row.total += row.lambda;
    for (let contact = group.contacts; contact != null; contact = contact!.next) tallyDirectContact(batch, contact);
    for (let edge = group.edgeContacts; edge != null; edge = edge!.nextEdgeContact) tallyEdgeContact(batch, edge);
  }
}

/** Moves displaced particles toward their rest lengths. Springs take no part: their stretch is real energy. */
export function projectGroups(batch: Batch, groups: Group | null): void {
  for (let group = groups; group != null; group = group!.next) {
    for (let row = group.rows; row != null; row = row!.next) row.isIdle = linkAt(row.link).compliance > 0;
    begin(batch, group, true);
    converge(batch, group, false);
    finish(batch, group);
  }
}

function begin(batch: Batch, group: Group, isImplicit: bool): void {
  const h = batch.h as f64;
  for (let vertex = group.first; vertex != null; vertex = vertex!.next) {
    const velocity = batch.velocity(vertex.slot);
    vertex.freeX = h * xOf(velocity);
    vertex.freeY = h * yOf(velocity);
    vertex.freeZ = h * zOf(velocity);
    vertex.coast(vertex.startVelocity, h);
  }
  for (let pin = group.pins; pin != null; pin = pin!.next) pin.coast(batch.velocity(pin.slot), h);
  for (let jointBlock = group.jointBlocks; jointBlock != null; jointBlock = jointBlock!.nextJointBlock) armJointBlock(jointBlock);
  for (let body = group.bodies; body != null; body = body!.next) beginBody(batch, group, body);
  for (let edge = group.edgeContacts; edge != null; edge = edge!.nextEdgeContact) beginEdgeContact(batch, group, edge);
  beginAttachments(batch, group);
  const articulation = group.articulation;
  if (articulation != null && !beginArticulation(batch, group, articulation)) makeSparse(group, true);
  group.isImplicit = isImplicit && group.articulation == null;
  if (group.articulation == null) followBodies(group);
  aimSlips(group);
  for (let jointBlock = group.jointBlocks; jointBlock != null; jointBlock = jointBlock!.nextJointBlock) {
    beginJointBlock(group, jointBlock);
    if (group.articulation == null) updateBlockSecondOrder(jointBlock);
  }
  for (let block = group.couplings; block != null; block = block!.nextJointBlock) beginJointBlock(group, block);
  for (let row = group.rows; row != null; row = row!.next) beginRow(batch, group, row);
  for (let contact = group.contacts; contact != null; contact = contact!.next) beginDirectContact(batch, group, contact);
}

function finish(batch: Batch, group: Group): void {
  const rate = 1 / (batch.h as f64);
  if (group.isPassive && !batch.isProjecting) limitEnergy(batch, group);
  for (let vertex = group.first; vertex != null; vertex = vertex!.next) {
    const velocity = narrowed(vertex.moveX * rate, vertex.moveY * rate, vertex.moveZ * rate);
    batch.addFiniteVelocity(vertex.slot, sub(velocity, batch.velocity(vertex.slot)));
    vertex.writtenVelocity = batch.velocity(vertex.slot);
  }
  if (batch.isProjecting) return;
  for (let contact = group.contacts; contact != null; contact = contact!.next) publishDirectContact(batch, contact);
  for (let jointBlock = group.jointBlocks; jointBlock != null; jointBlock = jointBlock!.nextJointBlock) {
    publishJointBlock(batch, jointBlock);
    if (group.articulation == null) sumImpulses(jointBlock.joint);
  }
  for (let block = group.couplings; block != null; block = block!.nextJointBlock) publishCoupling(batch, group, block);
  if (group.articulation != null) publishArticulation(batch, group, changetype<Articulation>(group.articulation));
}

/** Adds the velocity changes of iterated contacts to the unconstrained displacements. Returns whether there were any. */
function absorbContacts(batch: Batch, group: Group): bool {
  const h = batch.h as f64;
  let hasChanged = false;
  for (let vertex = group.first; vertex != null; vertex = vertex!.next) {
    const change = sub(batch.velocity(vertex.slot), vertex.writtenVelocity);
    if (!v128.any_true(change)) continue;
    hasChanged = true;
    vertex.freeX += h * xOf(change);
    vertex.freeY += h * yOf(change);
    vertex.freeZ += h * zOf(change);
  }
  return hasChanged;
}

/** Breaks the most overloaded link or joint, if any is overloaded. Breaking that one may well relieve the rest. */
function breakWeakest(batch: Batch, group: Group): bool {
  let weakest: Row | null = null;
  let worst = 1.0;
  for (let row = group.rows; row != null; row = row!.next) {
    const overload = abs(row.total + row.lambda) / breakTotalOf(batch, linkAt(row.link));
    if (row.isIdle || !(overload > worst)) continue;
    worst = overload;
    weakest = row;
  }
  for (let jointBlock = group.jointBlocks; jointBlock != null; jointBlock = jointBlock!.nextJointBlock) {
    if (jointBlock.joint.isBroken || breakShareOf(jointBlock.joint) <= worst) continue;
    worst = breakShareOf(jointBlock.joint);
    weakest = jointBlock;
  }
  if (weakest == null) return false;
  if (weakest.isJoint) {
    breakJoint(batch, changetype<JointBlock>(weakest).joint);
    return true;
  }
  breakLink(weakest.link, ((weakest.total + weakest.lambda) / (batch.h * batch.h * (batch.substep as f32))) as f32);
  weakest.isIdle = true;
  weakest.isTaut = false;
  return true;
}

export function saveGroups(batch: Batch, groups: Group | null): void {
  for (let group = groups; group != null; group = group!.next) {
    for (let row = group.rows; row != null; row = row!.next) {
      const link = linkAt(row.link);
      if (link.has(LinkFlag.Broken)) continue;
      link.tension = batch.meanOf(link.tension, (row.total / totalPerNewton(batch)) as f32);
      link.lastTension = (row.lambda / (batch.h * batch.h)) as f32;
      if (link.has(LinkFlag.Dense)) requestSubsteps(batch, link, (row.total as f32) / (batch.substeps as f32));
    }
    for (let contact = group.contacts; contact != null; contact = contact!.next) saveDirectContact(batch, contact);
    const traits = traitsAt(batch.nodeIn(changetype<Vertex>(group.last).translation.slot));
    if (group.contacts == null && group.rows == null && group.pins != null && group.isPassive) request(traits, Demand.Link, swingMultiplierOf(group));
    if (group.neededNewton) request(traits, Demand.Link, min(STRUGGLE_FACTOR * batch.multiplier, MOST_STRUGGLE_MULTIPLIER));
  }
}

/**
 * A short chain of joints that hangs from something fixed whips, and loses energy to its dampers unless the substeps resolve that. The request does not follow the motion,
 * since a rate that rose and fell with each swing would itself take energy.
 */
function swingMultiplierOf(group: Group): f32 {
  let bodies = 0;
  for (let body = group.bodies; body != null; body = body!.next) bodies++;
  return bodies < 2 ? 0 : (min<i32>(2 * bodies, SWING_BUDGET / bodies) as f32);
}
