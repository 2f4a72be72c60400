// A coupling in the direct solver. It is a JointBlock of one axis, whose displacement is the sum of those of its terms, and whose force acts along
// each of their axes. In the sparse matrix it joins all the bodies of its joints to each other.
import { addScaled, xOf, yOf, zOf } from '../../math/vector';
import { ALONG_N } from '../../state/joint';
import { Batch } from '../batch/batch';
import { firstCouplingOf, givenSpeedOf, releaseIfBroken } from '../joints/couplings';
import { sumImpulses } from '../joints/joints';
import { LiveCoupling, LiveTerm } from '../joints/records';
import { makeJointBlock, moveAlong, publishJointBlock, sumPieces } from './joints';
import { AxisRow, Group, JointBlock, Vertex } from './records';
import { addPull } from './rows';
import { rootOf } from './vertices';
import { addOuterProduct, connectParts, listWrenchParts } from './wrenches';

// @inline
export function couplingIn(block: JointBlock): LiveCoupling {
  return changetype<LiveCoupling>(block.joint.coupling);
}

// @inline
export function blockOf(term: LiveTerm): JointBlock {
  return changetype<JointBlock>(term.joint.block);
}

function freeVertexOf(term: LiveTerm): Vertex {
  return (blockOf(term).a.isAttachment ? blockOf(term).a : blockOf(term).b).translation;
}

/** Call it once the joints are drafted, so that those of a coupling come into one group. */
export function draftCouplings(batch: Batch): void {
  for (let coupling = firstCouplingOf(batch); coupling != null; coupling = coupling!.next) {
    for (let i = 1; i < coupling.count; i++) rootOf(freeVertexOf(coupling.term(i))).parent = rootOf(freeVertexOf(coupling.term(0)));
  }
}

/** Call it once the groups are collected. */
export function groupCouplings(batch: Batch): void {
  for (let coupling = firstCouplingOf(batch); coupling != null; coupling = coupling!.next) {
    const group = changetype<Group>(freeVertexOf(coupling.term(0)).group);
    const block = makeJointBlock(coupling.live);
    block.next = group.couplings;
    group.couplings = block;
  }
}

function listParts(coupling: LiveCoupling): i32 {
  let count = 0;
  for (let i = 0; i < coupling.count; i++) {
    const term = coupling.term(i);
    count = listWrenchParts(count, blockOf(term), term.joint.axis(term.axis), term.factor);
  }
  return count;
}

export function connectCoupling(block: JointBlock): void {
  connectParts(listParts(couplingIn(block)));
}

export function addCouplingStiffness(batch: Batch, block: JointBlock): void {
  releaseIfBroken(couplingIn(block));
  const stiffness = sumPieces(batch, block, ALONG_N).stiffness;
  if (stiffness != 0) addOuterProduct(listParts(couplingIn(block)), stiffness);
}

/** Finds its displacement from those in the AxisRows of its terms. Returns its own AxisRow. */
export function sumMoves(batch: Batch, block: JointBlock): AxisRow {
  const coupling = couplingIn(block);
  const axisRow = block.axisRow(ALONG_N);
  axisRow.move = givenSpeedOf(batch, coupling) * batch.h;
  for (let i = 0; i < coupling.count; i++) axisRow.move += coupling.term(i).factor * blockOf(coupling.term(i)).axisRow(coupling.term(i).axis).move;
  return axisRow;
}

/** As `measureJointBlock`. */
export function measureCouplingBlock(batch: Batch, block: JointBlock, exerts: bool): void {
  const coupling = couplingIn(block);
  for (let i = 0; i < coupling.count; i++) {
    const term = coupling.term(i);
    blockOf(term).axisRow(term.axis).move = moveAlong(blockOf(term), term.joint.axis(term.axis));
  }
  const axisRow = sumMoves(batch, block);
  for (let i = 0; exerts && i < coupling.count; i++) {
    const term = coupling.term(i);
    const axis = term.joint.axis(term.axis);
    const pull = term.factor * (axisRow.stiffness * axisRow.move - axisRow.bias);
    addPull(blockOf(term), pull * xOf(axis.linear), pull * yOf(axis.linear), pull * zOf(axis.linear));
    addPull(blockOf(term).angularRow, pull * xOf(axis.angular), pull * yOf(axis.angular), pull * zOf(axis.angular));
  }
}

/** Stores its impulse, and adds that to the loads of its joints. An articulation finds those from its links, so they include it already. */
export function publishCoupling(batch: Batch, group: Group, block: JointBlock): void {
  const coupling = couplingIn(block);
  publishJointBlock(batch, block);
  sumImpulses(coupling.live);
  for (let i = 0; group.articulation == null && i < coupling.count; i++) {
    const live = coupling.term(i).joint;
    const axis = live.axis(coupling.term(i).axis);
    const impulse = (coupling.term(i).factor * xOf(coupling.live.linear)) as f32;
    live.set(addScaled(live.linear, axis.linear, impulse), addScaled(live.angular, axis.angular, impulse));
  }
}
