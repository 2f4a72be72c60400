// Solves one group for one substep: mass · (displacement − unconstrained displacement) = the sum of the λ of its links, joints and contacts.
//
// The matrix is factored once, and a few passes on the true lengths remove what the linearisation missed. Slack links and contacts switch on and off
// between passes, as in an active-set method. Where that does not converge, as when a rope snaps taut, the solver falls back to Newton's method on
// backward Euler, which loses some energy and holds the lengths.
import { most64 } from '../../math/scalar';
import { MOST_COORDINATE } from '../../state/limits';
import { assembleArticulation } from '../articulations/assemble';
import { passArticulation } from '../articulations/pass';
import { Batch } from '../batch/batch';
import { isSoft } from '../batch/softness';
import { followBodies, passBlockOn, passMatrixBlockOn, passForceOn, realignAttachment, takeStep } from '../direct/attachments';
import { addInertia, addInertialTorque, restrain } from '../direct/bodies';
import { addBoundForce, addBoundStiffness, measureBound, reviewBound } from '../direct/bounds';
import { factor, substitute } from '../direct/cholesky';
import { reviewCone } from '../direct/cones';
import { reviewDirectContact } from '../direct/contacts';
import { addCouplingStiffness, measureCouplingBlock } from '../direct/couplings';
import { followEdgeContacts, passEdgeContactBlocks, passEdgeContactForces } from '../direct/edge-contacts';
import { addJointBlockStiffness, findRowStiffnesses, measureJointBlock, reviewJointBlock, updateBlockSecondOrder } from '../direct/joints';
import { BoundedRow, ContactRow, Group } from '../direct/records';
import { addForce, addStiffness, measurePoint, measureRow, realign } from '../direct/rows';
import { makeSparse } from '../direct/sparse';

/** As shares of a link's length: an error that needs no further pass, and the most that is accepted. */
export const SETTLED = 2e-5;
export const ACCEPTED = 3e-4;
export const MOST_PASSES = 3;
/** An articulation gets more passes, since they cost far less than falling back to Newton's method. */
const ARTICULATION_PASSES = 8;
/** After this many solves no row is released any more, so that the active set settles. */
const RELEASING_ROUNDS = 12;
/** The same for a group with joints and contacts. Its contacts are soft, so the remaining error can wait for the next substep. */
const JOINTED_ROUNDS = 3;
const UNREGULARISED_ROUNDS = 10;
const MOST_ROUNDS = 32;

/** `isFactored` says that the factors of the last solve are still valid. */
export function converge(batch: Batch, group: Group, isFactored: bool): void {
  let passes = 0;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    // A rope that buckles has many solutions, and Newton's method may jump between them. A growing regularisation shortens its steps until that ends.
    const regularisation = round < UNREGULARISED_ROUNDS ? 0 : group.leastMass * (((1 as u64) << (2 * (round - UNREGULARISED_ROUNDS))) as f64);
    if (group.isImplicit) {
      for (let row = group.rows; row != null; row = row!.next) realign(row, regularisation);
      for (let attachment = group.attachments; attachment != null; attachment = attachment!.nextAttachment) realignAttachment(attachment, regularisation);
    }
    const articulation = group.articulation;
    if (group.isImplicit || !isFactored) {
      if (articulation != null) assembleArticulation(batch, group, articulation);
      else assemble(batch, group);
    }
    const error = articulation != null ? passArticulation(batch, group, articulation) : runPass(batch, group);
    if (articulation != null && !(error < 1)) {
      goImplicit(batch, group);
      continue;
    }
    isFactored = !updateActiveSet(batch, group, round);
    if (isFactored && error < (group.isImplicit ? ACCEPTED : SETTLED)) return;
    if (
      group.isImplicit ||
      (isFactored ? ++passes < (articulation != null ? ARTICULATION_PASSES : MOST_PASSES) && error < 1 : articulation != null || error < 10 * ACCEPTED)
    )
      continue;
    if (isFactored && error < ACCEPTED) return;
    goImplicit(batch, group);
  }
}

function goImplicit(batch: Batch, group: Group): void {
  if (group.articulation != null) {
    makeSparse(group, true);
    for (let jointBlock = group.jointBlocks; jointBlock != null; jointBlock = jointBlock!.nextJointBlock) findRowStiffnesses(group, jointBlock);
  }
  group.isImplicit = group.neededNewton = true;
  for (let vertex = group.first; vertex != null; vertex = vertex!.next) vertex.coast(vertex.startVelocity, batch.h);
  followBodies(group);
}

function assemble(batch: Batch, group: Group): void {
  for (let vertex = group.first; vertex != null; vertex = vertex!.next) {
    vertex.xx = vertex.yy = vertex.zz = vertex.mass;
    vertex.yx = vertex.zx = vertex.zy = 0;
    for (let c = vertex.column; c != null; c = c!.nextInColumn) c.xx = c.xy = c.xz = c.yx = c.yy = c.yz = c.zx = c.zy = c.zz = 0;
  }
  for (let attachment = group.attachments; attachment != null; attachment = attachment!.nextAttachment)
    attachment.xx = attachment.yy = attachment.zz = attachment.yx = attachment.zx = attachment.zy = 0;
  for (let row = group.rows; row != null; row = row!.next) if (row.isTaut) addStiffness(row);
  for (let bound = group.bounds; bound != null; bound = changetype<BoundedRow | null>(bound!.next)) addBoundStiffness(bound);
  passEdgeContactBlocks(group);
  for (let jointBlock = group.jointBlocks; jointBlock != null; jointBlock = jointBlock!.nextJointBlock) addJointBlockStiffness(batch, jointBlock);
  for (let block = group.couplings; block != null; block = block!.nextJointBlock) addCouplingStiffness(batch, block);
  for (let body = group.bodies; body != null; body = body!.next) addInertia(body);
  for (let attachment = group.attachments; attachment != null; attachment = attachment!.nextAttachment) passBlockOn(attachment);
  for (let blocks = group.offDiagonals; blocks != null; blocks = blocks!.next) passMatrixBlockOn(blocks);
  factor(group);
}

/** Returns the worst error that is left. */
function runPass(batch: Batch, group: Group): f64 {
  for (let vertex = group.first; vertex != null; vertex = vertex!.next) {
    vertex.stepX = vertex.mass * (vertex.freeX - vertex.moveX);
    vertex.stepY = vertex.mass * (vertex.freeY - vertex.moveY);
    vertex.stepZ = vertex.mass * (vertex.freeZ - vertex.moveZ);
  }
  for (let attachment = group.attachments; attachment != null; attachment = attachment!.nextAttachment)
    attachment.stepX = attachment.stepY = attachment.stepZ = 0;
  followEdgeContacts(group);
  for (let row = group.rows; row != null; row = row!.next) if (row.isTaut) addForce(row);
  for (let bound = group.bounds; bound != null; bound = changetype<BoundedRow | null>(bound!.next)) addBoundForce(bound);
  passEdgeContactForces(group);
  for (let jointBlock = group.jointBlocks; jointBlock != null; jointBlock = jointBlock!.nextJointBlock) measureJointBlock(jointBlock, true);
  for (let block = group.couplings; block != null; block = block!.nextJointBlock) measureCouplingBlock(batch, block, true);
  for (let body = group.bodies; body != null; body = body!.next) addInertialTorque(body);
  for (let attachment = group.attachments; attachment != null; attachment = attachment!.nextAttachment) passForceOn(attachment);
  substitute(group);
  stopRunaway(group);
  for (let pin = group.pins; pin != null; pin = pin!.next) pin.stepX = pin.stepY = pin.stepZ = 0;
  // Forces are read from the linearised displacements, and errors from the true ones.
  for (let attachment = group.attachments; attachment != null; attachment = attachment!.nextAttachment) takeStep(attachment);
  followEdgeContacts(group);
  for (let row = group.rows; row != null; row = row!.next) if (row.isPoint) measurePoint(row);
  for (let bound = group.bounds; bound != null; bound = changetype<BoundedRow | null>(bound!.next)) measureBound(bound);
  for (let jointBlock = group.jointBlocks; jointBlock != null; jointBlock = jointBlock!.nextJointBlock) measureJointBlock(jointBlock, false);
  for (let block = group.couplings; block != null; block = block!.nextJointBlock) measureCouplingBlock(batch, block, false);
  for (let body = group.bodies; body != null; body = body!.next) restrain(body);
  let worst = followBodies(group);
  for (let row = group.rows; row != null; row = row!.next) if (!row.isPoint) worst = most64(worst, measureRow(row));
  for (let jointBlock = group.jointBlocks; jointBlock != null; jointBlock = jointBlock!.nextJointBlock)
    worst = most64(worst, updateBlockSecondOrder(jointBlock));
  return worst;
}

/** Links and joints whose arms are millions of times their bodies can be too much for f64. The group then stops where it is. */
function stopRunaway(group: Group): void {
  let sum = 0.0;
  for (let vertex = group.first; vertex != null; vertex = vertex!.next) sum += abs(vertex.moveX) + abs(vertex.moveY) + abs(vertex.moveZ);
  if (sum < MOST_COORDINATE) return;
  for (let vertex = group.first; vertex != null; vertex = vertex!.next)
    vertex.moveX = vertex.moveY = vertex.moveZ = vertex.stepX = vertex.stepY = vertex.stepZ = 0;
}

/** Updates the active set. Returns whether any slack link, bounded row or joint row switched. */
function updateActiveSet(batch: Batch, group: Group, round: i32): bool {
  const isJointed = group.jointBlocks != null;
  const mayRelease = round < (group.contacts != null && isJointed ? JOINTED_ROUNDS : RELEASING_ROUNDS);
  // A soft contact that could not be released would hold on to a body that its slip has lifted off.
  const maySeparate = mayRelease || (isJointed && isSoft(batch) && round < 2 * JOINTED_ROUNDS);
  let hasChanged = false;
  for (let bound = group.bounds; bound != null; bound = changetype<BoundedRow | null>(bound!.next)) {
    if (bound.cone > 0 ? reviewCone(changetype<ContactRow>(bound), maySeparate) : reviewBound(bound, maySeparate)) hasChanged = true;
  }
  for (let jointBlock = group.jointBlocks; jointBlock != null; jointBlock = jointBlock!.nextJointBlock)
    if (reviewJointBlock(batch, jointBlock, mayRelease)) hasChanged = true;
  for (let block = group.couplings; block != null; block = block!.nextJointBlock) if (reviewJointBlock(batch, block, mayRelease)) hasChanged = true;
  // Friction takes its normal force only from a solve in which the right points were active.
  const isSound = (isJointed || !hasChanged) && mayRelease;
  for (let contact = group.contacts; contact != null; contact = contact!.next)
    if (reviewDirectContact(batch, contact, isSound, mayRelease, isJointed)) hasChanged = true;
  for (let edge = group.edgeContacts; edge != null; edge = edge!.nextEdgeContact)
    if (reviewDirectContact(batch, edge.contact, isSound, mayRelease, isJointed)) hasChanged = true;
  if (!group.hasSlack) return hasChanged;
  // A link that is pulled too long pulls the next one taut, and so on. Taking up at once all the slack
  // that the excess could cover saves a solve for each link.
  let excess = 0.0;
  for (let row = group.rows; row != null; row = row!.next) {
    if (!row.isTaut && !row.isIdle && row.error > SETTLED * row.restLength) excess = most64(excess, row.error);
  }
  for (let row = group.rows; row != null; row = row!.next) {
    if (!row.isSlack || row.isIdle) continue;
    const isTaut = row.isTaut ? row.lambda >= 0 || !mayRelease || excess > 0 : excess > 0 && row.error > -0.25 * excess;
    if (isTaut != row.isTaut) hasChanged = true;
    row.isTaut = isTaut;
  }
  return hasChanged;
}
