// A joint in the direct solver. Each of its constraint rows is piecewise linear, and is on one piece at a time. Together, the rows of an axis then
// exert `bias − stiffness × its displacement`. Between solves, each may switch to the next piece, as in an active-set method.
import { cross } from '../../math/rotation';
import { clamp, least64, most64, squaredLength } from '../../math/scalar';
import { add, dot, isZero, lengthOf, sub, wOf, xOf, yOf, zOf } from '../../math/vector';
import { takeArray, takeZeroed } from '../../memory/scratch';
import { strideOf } from '../../memory/tables';
import { ALL_AXES, JointType } from '../../state/joint';
import { linkAt, LinkFlag } from '../../state/link';
import { Batch } from '../batch/batch';
import { DRIFT_CORRECTION_SPEED } from '../batch/tolerances';
import { armSecondOrderOf, findSecondOrder, jointOn } from '../joints/geometry';
import { inverseMassOf } from '../joints/inertia';
import { Axis, LiveJoint, PIECEWISE_ROWS, RowKind } from '../joints/records';
import { Attachment, AxisRow, Group, JointBlock, Row, Vertex } from './records';
import { addBlockOf, addPull } from './rows';
import { Draft, endAt, rotationOf } from './vertices';
import { addOuterProduct, listWrenchParts } from './wrenches';

/** How much stiffer a limit is than the other rows, so that a motor cannot push through it. */
const LIMIT_STIFFNESS = 10.0;
/**
 * The stiffness of joint friction, in multiples of the mass of a group with contacts. Limits and friction far stiffer than the contacts would make it jitter.
 */
const CONTACT_GROUP_STIFFNESS = 10.0;
/** A share of the rigidity. Joints in a loop are redundant, and if they were stiffer the rounding of their poses would show as loads. */
const LOOP_STIFFNESS = 1e-3;
/** Newton-seconds. It keeps the square of a load within the range of an f32. */
const MOST_IMPULSE: f32 = 1e16;
/** Metres or radians. Rounding must not switch a row back and forth for ever. */
const SLOP = 1e-9;

// @inline
export function makeJointBlock(live: LiveJoint): JointBlock {
  live.block = takeZeroed(strideOf<JointBlock>() + strideOf<AxisRow>() * 6);
  changetype<JointBlock>(live.block).joint = live;
  return changetype<JointBlock>(live.block);
}

export function draftJointBlock(batch: Batch, draft: Draft, live: LiveJoint): void {
  const jointBlock = makeJointBlock(live);
  const angularRow = changetype<Row>(takeArray<Row>(1));
  draft.isSolo = linkAt(live.source.link).has(LinkFlag.Dense) && !live.isCoupled;
  draft.add(jointBlock, endAt(batch, draft, live.slotA, live.localA), endAt(batch, draft, live.slotB, live.localB));
  if (jointBlock.a.isAttachment) changetype<Attachment>(jointBlock.a).row = jointBlock;
  if (jointBlock.b.isAttachment) changetype<Attachment>(jointBlock.b).row = jointBlock;
  jointBlock.isJoint = true;
  jointBlock.angularRow = angularRow;
  jointBlock.lambda = lengthOf(live.linear) * batch.h;
  angularRow.a = rotationOf(batch, jointBlock.a);
  angularRow.b = rotationOf(batch, jointBlock.b);
}

/** Sets the arms of the joint's ends. Call before `beginBody` and `beginAttachments`. */
export function armJointBlock(jointBlock: JointBlock): void {
  const live = jointBlock.joint;
  armEnd(jointBlock.a, jointBlock.angularRow.a, live.armA);
  armEnd(jointBlock.b, jointBlock.angularRow.b, live.armB);
}

function armEnd(end: Vertex, rotation: Vertex, arm: v128): void {
  if (end.isAttachment) {
    const attachment = changetype<Attachment>(end);
    attachment.arm = arm;
    attachment.owner.squaredSize = most64(attachment.owner.squaredSize, dot(arm, arm));
    return;
  }
  const swing = add(cross(rotation.move, arm), armSecondOrderOf(rotation.move, arm));
  end.moveX += xOf(swing);
  end.moveY += yOf(swing);
  end.moveZ += zOf(swing);
}

/** Each row starts on the piece that the last substep suggests. */
export function beginJointBlock(group: Group, jointBlock: JointBlock): void {
  const live = jointBlock.joint;
  findRowStiffnesses(group, jointBlock);
  jointBlock.piecewiseRows = 0;
  for (let rows = live.rows & PIECEWISE_ROWS; rows != 0; rows &= rows - 1) {
    const axis = live.axis(ctz(rows) >> 2);
    const kind = ctz(rows) & 3;
    const row = axis.row(kind);
    jointBlock.setSide(ctz(rows), 0);
    if (wOf(row) == 0 || (kind == RowKind.Motor && wOf(row) == Infinity)) continue;
    jointBlock.piecewiseRows |= rows & -rows;
    const impulse = axis.impulse(kind);
    const heading = axis.speed - (impulse == 0 ? (0 as f32) : copysign<f32>(DRIFT_CORRECTION_SPEED * axis.norm, impulse));
    let side = i32(heading > zOf(row)) - i32(heading < yOf(row));
    if (kind != RowKind.Limit) {
      const wanted = impulse + (yOf(row) - axis.speed) / (inverseMassOf(live, axis) + xOf(row) + 1e-20);
      side = i32(wanted < -0.999 * wOf(row)) - i32(wanted > 0.999 * wOf(row));
    }
    jointBlock.setSide(ctz(rows), side);
    if (kind != RowKind.Friction) continue;
    // Warm start: the friction spring starts as stretched as it was left, or the joint would creep.
    const stretch = (impulse / load<f64>(jointBlock.stiffnessAt(ctz(rows)))) as f32;
    axis.friction = f32x4(0, stretch, stretch, wOf(row));
  }
}

/** Updates the joint's second-order terms for the present displacements. Returns how much they changed, in joint sizes. */
export function updateBlockSecondOrder(jointBlock: JointBlock): f64 {
  const live = jointBlock.joint;
  const linear = live.secondOrderLinear;
  const angular = live.secondOrderAngular;
  findSecondOrder(live, jointBlock.angularRow.a.move, jointBlock.angularRow.b.move, sub(jointBlock.b.move, jointBlock.a.move));
  return live.joint.type == JointType.Ball ? 0 : lengthOf(sub(live.secondOrderLinear, linear)) / live.size + lengthOf(sub(live.secondOrderAngular, angular));
}

/** Finds the stiffness of each row's stiff piece. An articulation needs none for its locked axes. */
export function findRowStiffnesses(group: Group, jointBlock: JointBlock): void {
  const live = jointBlock.joint;
  jointBlock.rows = 0;
  for (let axes = group.articulation != null || live.coupling != null ? live.free : ALL_AXES; axes != 0; axes &= axes - 1) {
    const index = ctz(axes);
    const axis = live.axis(index);
    const perNorm = 1 / ((axis.norm * axis.norm) as f64);
    const rigid = group.rigidity * perNorm * (group.hasLoop && !live.isFree(index) ? LOOP_STIFFNESS : 1);
    const axisRow = jointBlock.axisRow(index);
    jointBlock.rows |= live.rows & (15 << (4 * index));
    axisRow.hold = least64(1 / (xOf(axis.hold) as f64), rigid);
    if (!live.isFree(index)) continue;
    axisRow.motor = least64(1 / (xOf(axis.motor) as f64), rigid);
    axisRow.friction = group.contacts == null ? rigid : least64(rigid, CONTACT_GROUP_STIFFNESS * (group.mass * perNorm + jointOn(live, index).armature));
    axisRow.limit = axisRow.friction * LIMIT_STIFFNESS;
  }
}

/** Adds the piece that a row is on. A limit is stiff outside its range, and any other row inside its force bounds. */
// @inline
function addPiece(batch: Batch, jointBlock: JointBlock, index: i32, sum: AxisRow): void {
  const kind = index & 3;
  const row = jointBlock.joint.axis(index >> 2).row(kind);
  const side = jointBlock.side(index);
  if (wOf(row) > 0 && (kind == RowKind.Limit) == (side != 0)) {
    const stiffness = load<f64>(jointBlock.stiffnessAt(index));
    sum.stiffness += stiffness;
    sum.bias += batch.h * stiffness * (side > 0 ? zOf(row) : yOf(row));
  } else if (side != 0) sum.bias -= batch.h * (side as f64) * wOf(row);
}

/** Returns the AxisRow of an axis, holding the sum of its constraint rows. */
export function sumPieces(batch: Batch, jointBlock: JointBlock, index: i32): AxisRow {
  const axisRow = jointBlock.axisRow(index);
  axisRow.stiffness = axisRow.bias = 0;
  for (let rows = jointBlock.rows & (15 << (4 * index)); rows != 0; rows &= rows - 1) addPiece(batch, jointBlock, ctz(rows), axisRow);
  return axisRow;
}

export function addJointBlockStiffness(batch: Batch, jointBlock: JointBlock): void {
  for (let index = 0; index < 6; index++) {
    const axisRow = sumPieces(batch, jointBlock, index);
    const axis = jointBlock.joint.axis(index);
    if (axisRow.stiffness == 0) continue;
    const isTorque = isZero(axis.linear);
    const direction = isTorque ? axis.angular : axis.linear;
    if (isTorque || isZero(axis.angular))
      addBlockOf(isTorque ? jointBlock.angularRow : jointBlock, xOf(direction), yOf(direction), zOf(direction), axisRow.stiffness, 0);
    else addOuterProduct(listWrenchParts(0, jointBlock, axis, 1), axisRow.stiffness);
  }
}

// @inline
function partOf(row: Row, direction: v128, bend: v128): f64 {
  const a = row.a;
  const b = row.b;
  return xOf(direction) * (b.moveX - a.moveX + xOf(bend)) + yOf(direction) * (b.moveY - a.moveY + yOf(bend)) + zOf(direction) * (b.moveZ - a.moveZ + zOf(bend));
}

/** The joint's displacement along one of its axes over the substep. */
// @inline
export function moveAlong(jointBlock: JointBlock, axis: Axis): f64 {
  const live = jointBlock.joint;
  return (
    (isZero(axis.linear) ? 0 : partOf(jointBlock, axis.linear, live.secondOrderLinear)) +
    (isZero(axis.angular) ? 0 : partOf(jointBlock.angularRow, axis.angular, live.secondOrderAngular))
  );
}

/** Finds the displacement along each axis. With `exerts`, also adds the forces to the joint's ends. */
export function measureJointBlock(jointBlock: JointBlock, exerts: bool): void {
  const live = jointBlock.joint;
  let x = 0.0;
  let y = 0.0;
  let z = 0.0;
  for (let index = 0; index < 6; index++) {
    if (((live.rows >> (4 * index)) & 15) == 0) continue;
    const axisRow = jointBlock.axisRow(index);
    const linear = live.axis(index).linear;
    const angular = live.axis(index).angular;
    const isAngular = !isZero(angular);
    axisRow.move = moveAlong(jointBlock, live.axis(index));
    const pull = axisRow.stiffness * axisRow.move - axisRow.bias;
    x += pull * xOf(linear);
    y += pull * yOf(linear);
    z += pull * zOf(linear);
    if (exerts && isAngular) addPull(jointBlock.angularRow, pull * xOf(angular), pull * yOf(angular), pull * zOf(angular));
  }
  if (exerts) addPull(jointBlock, x, y, z);
  else jointBlock.lambda = sqrt(squaredLength(x, y, z));
}

/** Updates the active set. Without `mayYield`, a row only switches to a piece that can add no energy and no effort. Returns whether any switched. */
export function reviewJointBlock(batch: Batch, jointBlock: JointBlock, mayYield: bool): bool {
  const live = jointBlock.joint;
  let hasChanged = false;
  for (let rows = jointBlock.piecewiseRows; rows != 0; rows &= rows - 1) {
    const index = ctz(rows);
    const kind = index & 3;
    const axis = live.axis(index >> 2);
    const row = axis.row(kind);
    const side = jointBlock.side(index);
    const move = jointBlock.axisRow(index >> 2).move;
    const elasticRange = kind == RowKind.Limit ? 0 : wOf(row) / load<f64>(jointBlock.stiffnessAt(index));
    const above = move - batch.h * (zOf(row) + elasticRange);
    const below = batch.h * (yOf(row) - elasticRange) - move;
    const next = side == 0 ? i32(above > 0) - i32(below > 0) : (side > 0 ? above : below) < -SLOP ? 0 : side;
    if (!mayYield && kind == RowKind.Limit && next == 0 && (side > 0 ? zOf(row) : yOf(row)) * (side as f32) > 0) {
      // The limit can no longer be released, so it must not pull the joint toward itself.
      axis.limit = f32x4(0, side < 0 ? 0 : yOf(row), side > 0 ? 0 : zOf(row), Infinity);
      hasChanged = true;
    }
    if (next == side || (!mayYield && (kind == RowKind.Friction) != (next == 0))) continue;
    jointBlock.setSide(index, next);
    hasChanged = true;
  }
  return hasChanged;
}

const PIECE = memory.data(offsetof<AxisRow>('move'), 8);

/** Stores the impulse of each row in the joint. */
export function publishJointBlock(batch: Batch, jointBlock: JointBlock): void {
  const live = jointBlock.joint;
  const piece = changetype<AxisRow>(PIECE);
  for (let rows = jointBlock.rows; rows != 0; rows &= rows - 1) {
    piece.stiffness = piece.bias = 0;
    addPiece(batch, jointBlock, ctz(rows), piece);
    const impulse = (piece.bias - piece.stiffness * jointBlock.axisRow(ctz(rows) >> 2).move) / batch.h;
    live.axis(ctz(rows) >> 2).setImpulse(ctz(rows) & 3, clamp(impulse as f32, MOST_IMPULSE));
  }
  for (let free = live.free; free != 0; free &= free - 1) jointOn(live, ctz(free)).lastSpeed = (jointBlock.axisRow(ctz(free)).move / batch.h) as f32;
}
