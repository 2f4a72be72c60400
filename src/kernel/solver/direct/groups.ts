// The direct solver's part in a substep. Contacts with other particles are solved between its two turns:
// the first lets them feel what the links do, and the second leaves the links exact.
import { requestForLink } from '../../islands/pace';
import { narrowed, sub, xOf, yOf, zOf } from '../../math/vector';
import { breakLink, linkAt, LinkFlag } from '../../state/link';
import { traitsAt } from '../../state/node';
import { Batch } from '../batch';
import { breakJoint, sumImpulses, wearOf } from '../joints/joints';
import { requestPace, totalPerNewton } from '../link-blocks';
import { aimSlips, beginBead, tallyBead } from './beads';
import { converge } from './converge';
import { makeSparse } from './couplings';
import { beginHull } from './hulls';
import { armKnuckle, beginKnuckle, bendKnuckle, publishKnuckle } from './knuckles';
import { beginLevers, followHulls } from './levers';
import { Group, Knuckle, Row, Vertex } from './records';
import { beginRow } from './rows';
import { beginSeat, publishSeat, saveSeat, tallySeat } from './seats';
import { beginTree } from './trees/assemble';
import { publishTree } from './trees/pass';
import { Tree } from './trees/records';

/** A group that needed Newton's method asks for this much more than the pace that it had. */
const STRUGGLE_FACTOR: f32 = 1.3;
const MOST_STRUGGLE_PACE: f32 = 4;

export function loadGroups(batch: Batch, groups: Group | null): void {
  for (let group = groups; group != null; group = group!.next) {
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

/** Corrects for what contacts have done since `solveGroups`, and closes the substep's account of each link. */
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
    for (let seat = group.seats; seat != null; seat = seat!.next) tallySeat(batch, seat);
    for (let bead = group.beads; bead != null; bead = bead!.nextBead) tallyBead(batch, bead);
  }
}

/** Moves displaced particles toward their rest lengths. Springs take no part: their stretch is real energy. */
export function mendGroups(batch: Batch, groups: Group | null): void {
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
  for (let knuckle = group.knuckles; knuckle != null; knuckle = knuckle!.nextKnuckle) armKnuckle(knuckle);
  for (let hull = group.hulls; hull != null; hull = hull!.next) beginHull(batch, group, hull);
  for (let bead = group.beads; bead != null; bead = bead!.nextBead) beginBead(batch, group, bead);
  beginLevers(batch, group);
  const tree = group.tree;
  if (tree != null && !beginTree(batch, group, tree)) makeSparse(group, true);
  group.isImplicit = isImplicit && group.tree == null;
  if (group.tree == null) followHulls(group);
  aimSlips(group);
  for (let knuckle = group.knuckles; knuckle != null; knuckle = knuckle!.nextKnuckle) {
    beginKnuckle(group, knuckle);
    if (group.tree == null) bendKnuckle(knuckle);
  }
  for (let row = group.rows; row != null; row = row!.next) beginRow(batch, group, row);
  for (let seat = group.seats; seat != null; seat = seat!.next) beginSeat(batch, group, seat);
}

function finish(batch: Batch, group: Group): void {
  const rate = 1 / (batch.h as f64);
  for (let vertex = group.first; vertex != null; vertex = vertex!.next) {
    const velocity = narrowed(vertex.moveX * rate, vertex.moveY * rate, vertex.moveZ * rate);
    batch.addSoundVelocity(vertex.slot, sub(velocity, batch.velocity(vertex.slot)));
    vertex.writtenVelocity = batch.velocity(vertex.slot);
  }
  if (batch.isMending) return;
  for (let seat = group.seats; seat != null; seat = seat!.next) publishSeat(batch, seat);
  for (let knuckle = group.knuckles; knuckle != null; knuckle = knuckle!.nextKnuckle) {
    publishKnuckle(batch, knuckle);
    if (group.tree == null) sumImpulses(knuckle.joint);
  }
  if (group.tree != null) publishTree(batch, group, changetype<Tree>(group.tree));
}

/** Returns whether there was anything to absorb. */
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

/** Breaks the most overloaded link or joint, if any is. That one giving way may well spare the rest. */
function breakWeakest(batch: Batch, group: Group): bool {
  let weakest: Row | null = null;
  let worst = 1.0;
  for (let row = group.rows; row != null; row = row!.next) {
    const overload = abs(row.total + row.lambda) / (linkAt(row.link).breakForce * totalPerNewton(batch));
    if (row.isIdle || !(overload > worst)) continue;
    worst = overload;
    weakest = row;
  }
  for (let knuckle = group.knuckles; knuckle != null; knuckle = knuckle!.nextKnuckle) {
    if (knuckle.joint.isBroken || wearOf(knuckle.joint) <= worst) continue;
    worst = wearOf(knuckle.joint);
    weakest = knuckle;
  }
  if (weakest == null) return false;
  if (weakest.isJoint) {
    breakJoint(batch, changetype<Knuckle>(weakest).joint);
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
      link.tension = (row.total / totalPerNewton(batch)) as f32;
      link.lastTension = (row.lambda / (batch.h * batch.h)) as f32;
      if (link.has(LinkFlag.Meshed)) requestPace(batch, link, (row.total as f32) / (batch.substeps as f32));
    }
    for (let seat = group.seats; seat != null; seat = seat!.next) saveSeat(batch, seat);
    if (!group.hasStruggled) continue;
    const traits = traitsAt(batch.nodeIn(changetype<Vertex>(group.last).slot));
    requestForLink(traits, min(STRUGGLE_FACTOR * batch.pace, MOST_STRUGGLE_PACE));
  }
}
