// Gives a group the off-diagonal blocks of its sparse matrix, and its order of elimination.
import { takeArray } from '../../memory/scratch';
import { connectCoupling } from './couplings';
import { blockBetween, orderGroup } from './order';
import { MatrixBlock, Group, JointBlock, OffDiagonalBlocks, Row } from './records';

/** Returns false if the group is too dense. With `mustFit`, any density is accepted. */
export function makeSparse(group: Group, mustFit: bool): bool {
  group.articulation = null;
  for (let body = group.bodies; body != null; body = body!.next) body.matrixBlock = blockBetween(body.translation, body.rotation);
  for (let row = group.allRows; row != null; row = row!.nextOfAll) {
    if (row.a.translation.mass != 0 && row.b.translation.mass != 0)
      row.matrixBlock = row.a.isAttachment || row.b.isAttachment ? addOffDiagonals(group, row) : blockBetween(row.a, row.b);
  }
  for (let block = group.couplings; block != null; block = block!.nextJointBlock) connectCoupling(block);
  return orderGroup(group, mustFit);
}

/** Returns a matrix block for the row alone. */
function addOffDiagonals(group: Group, row: Row): MatrixBlock {
  const blocks = changetype<OffDiagonalBlocks>(takeArray<OffDiagonalBlocks>(1));
  const a = row.a.translation;
  const b = row.b.translation;
  const bodyA = a.body;
  const bodyB = b.body;
  blocks.row = row;
  blocks.next = group.offDiagonals;
  group.offDiagonals = blocks;
  blocks.translations = blockBetween(a, b);
  if (bodyA != null) blocks.rotationOfA = blockBetween(bodyA.rotation, b);
  if (bodyB != null) blocks.rotationOfB = blockBetween(a, bodyB.rotation);
  if (bodyA != null && bodyB != null) blocks.rotations = blockBetween(bodyA.rotation, bodyB.rotation);
  if (row.isJoint) changetype<JointBlock>(row).angularRow.matrixBlock = blocks.rotations;
  return changetype<MatrixBlock>(takeArray<MatrixBlock>(1));
}
