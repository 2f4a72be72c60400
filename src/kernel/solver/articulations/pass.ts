// One solve of an articulation: forces are gathered from the leaves, and displacements spread from the roots, as in the two passes of recursive Newton-Euler.
import { cross } from '../../math/rotation';
import { most } from '../../math/scalar';
import { add, addScaled, dot, lengthOf, narrowed, scale, sub } from '../../math/vector';
import { Batch } from '../batch/batch';
import { Articulation, ArticulationLink } from '../direct/articulation-records';
import { addBoundForce, measureBound } from '../direct/bounds';
import { sumMoves } from '../direct/couplings';
import { Attachment, BoundedRow, Group, SolverBody, Vertex } from '../direct/records';
import { anchorMotionOf, armSecondOrderOf, findSecondOrder } from '../joints/geometry';
import { LiveJoint } from '../joints/records';
import { addCouplingForce } from './couplings';

/** Returns the worst error that is left, in joint sizes. */
export function passArticulation(batch: Batch, group: Group, articulation: Articulation): f64 {
  spread(group, articulation);
  gather(group, articulation);
  for (let block = group.couplings; block != null; block = block!.nextJointBlock) addCouplingForce(batch, articulation, block);
  articulation.substitute();
  for (let index = 0; index < articulation.count; index++) articulation.dof(index).axisRow.move += load<f64>(articulation.steps + 8 * index);
  spread(group, articulation);
  for (let bound = group.bounds; bound != null; bound = changetype<BoundedRow | null>(bound!.next)) measureBound(bound);
  for (let block = group.couplings; block != null; block = block!.nextJointBlock) sumMoves(batch, block);
  let worst: f32 = 0;
  for (let link = articulation.first; link != null; link = link!.next) {
    // A substep cannot follow a rotation of more than a radian. The test also catches NaN.
    if (!(dot(link.deltaRotation, link.deltaRotation) < 1)) return 1;
    const jointBlock = link.jointBlock;
    if (jointBlock != null) worst = most(worst, updateLinkSecondOrder(link, jointBlock.joint));
  }
  return worst;
}

/** Updates a link's second-order terms for the present displacements. Returns how much they changed. */
export function updateLinkSecondOrder(link: ArticulationLink, live: LiveJoint): f32 {
  const a = link.sign > 0 ? link.parent : link;
  const b = link.sign > 0 ? link : link.parent;
  const curl = sub(armSecondOrderOf(b.deltaRotation, live.armB), armSecondOrderOf(a.deltaRotation, live.armA));
  findSecondOrder(live, a.deltaRotation, b.deltaRotation, add(anchorMotionOf(live, a.translation, a.deltaRotation, b.translation, b.deltaRotation), curl));
  const translation = scale(add(live.secondOrderLinear, curl), link.sign);
  const rotation = scale(live.secondOrderAngular, link.sign);
  const change = lengthOf(sub(translation, link.secondOrderTranslation)) / live.size + lengthOf(sub(rotation, link.secondOrderRotation));
  link.secondOrderTranslation = translation;
  link.secondOrderRotation = rotation;
  return change;
}

function spread(group: Group, articulation: Articulation): void {
  for (let link = articulation.first; link != null; link = link!.next) {
    const parent = link.parent;
    let translation = add(add(parent.translation, cross(parent.deltaRotation, link.parentArm)), sub(link.closingTranslation, link.secondOrderTranslation));
    let rotation = add(parent.deltaRotation, sub(link.closingRotation, link.secondOrderRotation));
    for (let index = link.begin; index < link.end; index++) {
      const dof = articulation.dof(index);
      translation = addScaled(translation, dof.linear, dof.axisRow.move as f32);
      rotation = addScaled(rotation, dof.angular, dof.axisRow.move as f32);
    }
    link.translation = sub(translation, cross(rotation, link.arm));
    link.deltaRotation = rotation;
    changetype<SolverBody>(link.body).translation.coast(link.translation, 1);
    changetype<SolverBody>(link.body).rotation.coast(rotation, 1);
  }
  followLinks(group);
}

/** Moves the attachments of contacts with their links. */
export function followLinks(group: Group): void {
  for (let attachment = group.attachments; attachment != null; attachment = attachment!.nextAttachment) {
    const link = changetype<ArticulationLink>(attachment.owner.link);
    if (attachment.row == null) attachment.coast(add(link.translation, cross(link.deltaRotation, attachment.arm)), 1);
  }
}

/** Leaves the unbalanced force along each degree of freedom as the right-hand side, and in each link the load that its joint would have to bear. */
function gather(group: Group, articulation: Articulation): void {
  for (let link = articulation.first; link != null; link = link!.next) {
    const body = changetype<SolverBody>(link.body);
    link.force = scale(sub(body.translation.free, link.translation), body.translation.mass as f32);
    link.torque = add(link.times(sub(body.rotation.free, link.deltaRotation)), link.dampingTorque);
  }
  for (let bound = group.bounds; bound != null; bound = changetype<BoundedRow | null>(bound!.next)) {
    if (bound.isLoose) continue;
    const b = bound.b;
    b.stepX = b.stepY = b.stepZ = 0;
    addBoundForce(bound);
    const force = narrowed(b.stepX, b.stepY, b.stepZ);
    exertOn(b, force);
    exertOn(bound.a, f32x4.neg(force));
  }
  for (let link = articulation.last; link != null; link = link!.previous) {
    const parent = link.parent;
    const force = link.force;
    const torque = sub(link.torque, cross(link.arm, force));
    link.torque = torque;
    for (let index = link.begin; index < link.end; index++) {
      const axisRow = articulation.dof(index).axisRow;
      store<f64>(articulation.steps + 8 * index, axisRow.bias - axisRow.stiffness * axisRow.move + articulation.dof(index).times(force, torque));
    }
    parent.force = add(parent.force, force);
    parent.torque = add(parent.torque, add(torque, cross(link.parentArm, force)));
  }
}

/** `end` is an attachment, a rotation vertex or something fixed. */
function exertOn(end: Vertex, force: v128): void {
  const body = end.translation.body;
  if (body == null) return;
  const link = changetype<ArticulationLink>(body.link);
  if (end.isAttachment) link.force = add(link.force, force);
  link.torque = add(link.torque, end.isAttachment ? cross(changetype<Attachment>(end).arm, force) : force);
}

/** Stores each joint's impulse, which is what balances all the links beyond it. */
export function publishArticulation(batch: Batch, group: Group, articulation: Articulation): void {
  gather(group, articulation);
  for (let link = articulation.first; link != null; link = link!.next) {
    const jointBlock = link.jointBlock;
    if (jointBlock == null) continue;
    jointBlock.lambda = lengthOf(link.force);
    jointBlock.joint.set(scale(link.force, -link.sign / batch.h), scale(link.torque, -link.sign / batch.h));
  }
}
