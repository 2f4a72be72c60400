// Sets an articulation up for a substep: its Jacobians J and its joint-space mass matrix Σ Jᵀ·M·J.
// Then assembles its system matrix for the present active set of its joint rows and contacts.
import { cross, unitAxis } from '../../math/rotation';
import { add, addScaled, dot, scale, sub, vector, xOf, yOf, zero, zOf } from '../../math/vector';
import { clearBytes } from '../../memory/scratch';
import { ALL_AXES } from '../../state/joint';
import { Batch } from '../batch/batch';
import { Articulation, ArticulationLink, PAIR_BYTES } from '../direct/articulation-records';
import { addBoundStiffness } from '../direct/bounds';
import { sumPieces } from '../direct/joints';
import { Attachment, BoundedRow, Group, JointBlock, SolverBody, Vertex } from '../direct/records';
import { addCouplingProduct } from './couplings';
import { addCarried, addProduct, columnOf } from './matrix';
import { followLinks, updateLinkSecondOrder } from './pass';

/** Near gimbal lock, a sequence's degrees of freedom become nearly dependent. This is the most that an axis's norm × its motion's norm may be, squared. */
const MOST_SKEW: f32 = 400;

/** Call after `beginBody` and `beginAttachments`. Returns false if a joint is too near gimbal lock for reduced coordinates. */
export function beginArticulation(batch: Batch, group: Group, articulation: Articulation): bool {
  memory.fill(articulation.masses, 0, articulation.matrix - articulation.masses);
  for (let link = articulation.first; link != null; link = link!.next) {
    const body = changetype<SolverBody>(link.body);
    link.u = body.u;
    link.v = body.v;
    link.w = body.w;
    link.translation = body.translation.move;
    link.deltaRotation = body.rotation.move;
    link.dampingTorque = zero();
    const jointBlock = link.jointBlock;
    if (jointBlock == null) beginRoot(articulation, link);
    else if (!beginBranch(batch, articulation, link, jointBlock)) return false;
    findJacobian(articulation, link);
  }
  for (let attachment = group.attachments; attachment != null; attachment = attachment!.nextAttachment) if (attachment.sideways != 0) addDamper(attachment);
  for (let link = articulation.first; link != null; link = link!.next) {
    const block = changetype<SolverBody>(link.body).translation;
    block.setBlock(block.mass, 0, block.mass, 0, 0, block.mass);
    addProduct(articulation, articulation.masses, link.jacobian, link.end, block);
    block.setBlock(xOf(link.u), yOf(link.u), yOf(link.v), zOf(link.u), zOf(link.v), zOf(link.w));
    addProduct(articulation, articulation.masses, link.jacobian + PAIR_BYTES / 2, link.end, block);
  }
  followLinks(group);
  return true;
}

function beginRoot(articulation: Articulation, link: ArticulationLink): void {
  for (let axis = 0; axis < 6; axis++) {
    const dof = articulation.dof(link.begin + axis);
    dof.set(unitAxis(axis), unitAxis(axis - 3));
    dof.axisRow.move = dof.times(link.translation, link.deltaRotation);
  }
}

function beginBranch(batch: Batch, articulation: Articulation, link: ArticulationLink, jointBlock: JointBlock): bool {
  const live = jointBlock.joint;
  const parent = link.parent;
  const sign = link.sign;
  const squaredSize = live.size * live.size;
  link.arm = sign > 0 ? live.armB : live.armA;
  link.parentArm = sign > 0 ? live.armA : live.armB;
  if (parent.body == null) {
    const slot = sign > 0 ? live.slotA : live.slotB;
    parent.translation = scale(batch.velocity(slot), batch.h);
    parent.deltaRotation = scale(batch.velocity(slot + batch.end), batch.h);
  }
  updateLinkSecondOrder(link, live);
  let translation = zero();
  let rotation = zero();
  for (let locked = ALL_AXES & ~live.free; locked != 0; locked &= locked - 1) {
    // The locked axes are orthogonal once rotations are scaled by the joint's size, as in ../joints/sequences.ts.
    const axis = live.axis(ctz(locked));
    const move = sign * batch.h * yOf(axis.hold);
    translation = addScaled(translation, axis.linear, move);
    rotation = live.isSequence ? addScaled(rotation, axis.angular, move / squaredSize) : addScaled(rotation, live.motionAlong(ctz(locked)).angular, move);
  }
  link.closingTranslation = translation;
  link.closingRotation = rotation;
  translation = add(
    sub(add(link.translation, cross(link.deltaRotation, link.arm)), add(parent.translation, cross(parent.deltaRotation, link.parentArm))),
    link.secondOrderTranslation,
  );
  rotation = add(sub(link.deltaRotation, parent.deltaRotation), link.secondOrderRotation);
  for (let index = link.begin, free = live.free; free != 0; index++, free &= free - 1) {
    const axis = live.axis(ctz(free));
    const motion = live.motionAlong(ctz(free));
    if (axis.norm * axis.norm * motion.times(motion.linear, scale(motion.angular, squaredSize)) > MOST_SKEW) return false;
    articulation.dof(index).set(scale(motion.linear, sign), scale(motion.angular, sign));
    articulation.dof(index).axisRow.move = sign * axis.times(translation, rotation);
  }
  return true;
}

function findJacobian(articulation: Articulation, link: ArticulationLink): void {
  clear(link.jacobian, link.end);
  addCarried(link.jacobian, link.parent.jacobian, link.parent.end, sub(link.parentArm, link.arm), 1);
  for (let index = link.begin; index < link.end; index++) {
    const dof = articulation.dof(index);
    storeColumn(columnOf(link.jacobian, index), sub(dof.linear, cross(dof.angular, link.arm)));
    storeColumn(columnOf(link.jacobian, index) + PAIR_BYTES / 2, dof.angular);
  }
}

function clear(jacobian: usize, end: i32): void {
  clearBytes(jacobian, PAIR_BYTES * ((end + 1) >> 1));
}

function storeColumn(at: usize, value: v128): void {
  store<f64>(at, xOf(value));
  store<f64>(at, yOf(value), 16);
  store<f64>(at, zOf(value), 32);
}

/** Adds the geometric stiffness of a joint's arm, which resists rotation across the arm. */
function addDamper(attachment: Attachment): void {
  const link = changetype<ArticulationLink>(attachment.owner.link);
  const arm = attachment.arm;
  const weighted = scale(arm, attachment.sideways as f32);
  const along = dot(arm, weighted);
  link.u = addScaled(add(link.u, vector(along, 0, 0)), weighted, -xOf(arm));
  link.v = addScaled(add(link.v, vector(0, along, 0)), weighted, -yOf(arm));
  link.w = addScaled(add(link.w, vector(0, 0, along)), weighted, -zOf(arm));
  link.dampingTorque = add(link.dampingTorque, cross(weighted, cross(sub(attachment.drift, attachment.owner.rotation.free), arm)));
}

export function assembleArticulation(batch: Batch, group: Group, articulation: Articulation): void {
  articulation.resetMatrix();
  for (let link = articulation.first; link != null; link = link!.next) {
    const jointBlock = link.jointBlock;
    for (let index = link.begin, free = jointBlock == null ? 0 : jointBlock.joint.free; free != 0; index++, free &= free - 1) {
      const diagonal = articulation.matrix + (articulation.stride + 8) * index;
      store<f64>(diagonal, load<f64>(diagonal) + sumPieces(batch, changetype<JointBlock>(jointBlock), ctz(free)).stiffness);
    }
  }
  for (let block = group.couplings; block != null; block = block!.nextJointBlock) addCouplingProduct(batch, articulation, block);
  for (let bound = group.bounds; bound != null; bound = changetype<BoundedRow | null>(bound!.next)) {
    const block = bound.b;
    if (bound.isLoose) continue;
    block.setBlock(0, 0, 0, 0, 0, 0);
    addBoundStiffness(bound);
    clear(articulation.spare, articulation.count);
    const end = max(addEnd(articulation, bound.a, -1), addEnd(articulation, bound.b, 1));
    addProduct(
      articulation,
      articulation.matrix,
      bound.a.isAttachment || bound.b.isAttachment ? articulation.spare : articulation.spare + PAIR_BYTES / 2,
      end,
      block,
    );
  }
  articulation.factor();
}

/** Adds the Jacobian of one end of a contact. Returns the index past the last degree of freedom that moves it. */
function addEnd(articulation: Articulation, end: Vertex, sign: f64): i32 {
  const body = end.translation.body;
  if (body == null) return 0;
  const link = changetype<ArticulationLink>(body.link);
  addCarried(articulation.spare, link.jacobian, link.end, end.isAttachment ? changetype<Attachment>(end).arm : zero(), sign);
  return link.end;
}
