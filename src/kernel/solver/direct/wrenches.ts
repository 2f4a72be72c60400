// Adds stiffness · j·jᵀ to the sparse matrix, for a Jacobian j that is a sum of joints' axes, each of which may be both a force and a torque.
import { xOf, yOf, zOf } from '../../math/vector';
import { itemAt } from '../../memory/tables';
import { MOST_TERMS } from '../../state/limits';
import { Place } from '../../state/place';
import { Wrench } from '../joints/records';
import { addMatrixBlock } from './attachments';
import { blockBetween } from './order';
import { Attachment, JointBlock, MatrixBlock, Vertex } from './records';

/** One vertex's part of the Jacobian. */
@unmanaged
class JacobianPart extends Place {
  vertex: Vertex;
}

/** Each joint has two bodies, of two vertices each. */
const PARTS = memory.data(4 * 32 * MOST_TERMS, 8);
const BLOCK = memory.data(72, 8);

// @inline
function partAt(index: i32): JacobianPart {
  return itemAt<JacobianPart>(PARTS, index);
}

/** Adds `factor` × an axis of a joint to the Jacobian, which has `count` parts so far. Returns their new count. */
export function listWrenchParts(count: i32, jointBlock: JointBlock, wrench: Wrench, factor: f64): i32 {
  for (let side = 0; side < 2; side++) {
    const end = side ? jointBlock.b : jointBlock.a;
    if (!end.isAttachment) continue;
    const arm = changetype<Attachment>(end).arm;
    const weight = side ? factor : -factor;
    const x = weight * xOf(wrench.linear);
    const y = weight * yOf(wrench.linear);
    const z = weight * zOf(wrench.linear);
    let index = 0;
    while (index < count && partAt(index).vertex != end.translation) index += 2;
    const force = partAt(index);
    const torque = partAt(index + 1);
    if (index == count) {
      force.x = force.y = force.z = torque.x = torque.y = torque.z = 0;
      force.vertex = end.translation;
      torque.vertex = changetype<Attachment>(end).owner.rotation;
      count += 2;
    }
    force.x += x;
    force.y += y;
    force.z += z;
    torque.x += weight * xOf(wrench.angular) + yOf(arm) * z - zOf(arm) * y;
    torque.y += weight * yOf(wrench.angular) + zOf(arm) * x - xOf(arm) * z;
    torque.z += weight * zOf(wrench.angular) + xOf(arm) * y - yOf(arm) * x;
  }
  return count;
}

/** Before the vertices are ordered: makes a matrix block between each two of those that were listed. */
export function connectParts(count: i32): void {
  for (let i = 0; i < count; i++) for (let j = 0; j < i; j++) blockBetween(partAt(i).vertex, partAt(j).vertex);
}

export function addOuterProduct(count: i32, stiffness: f64): void {
  const block = changetype<MatrixBlock>(BLOCK);
  for (let i = 0; i < count; i++) {
    const part = partAt(i);
    for (let j = 0; j <= i; j++) {
      for (let entry: usize = 0; entry < 9; entry++) {
        store<f64>(
          BLOCK + 8 * entry,
          stiffness * load<f64>(changetype<usize>(part) + 8 * (entry / 3)) * load<f64>(changetype<usize>(partAt(j)) + 8 * (entry % 3)),
        );
      }
      if (j == i) part.vertex.addBlock(block.xx, block.yx, block.yy, block.zx, block.zy, block.zz);
      else addMatrixBlock(blockBetween(part.vertex, partAt(j).vertex), part.vertex, block);
    }
  }
}
