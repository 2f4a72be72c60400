// Attachments: points of a body that rows treat as particles. One moves by translation + rotation × arm, and passes the forces and matrix blocks that
// its rows give it on to the two vertices of its body.
import { cross, rotate } from '../../math/rotation';
import { most64, squaredLength } from '../../math/scalar';
import { add, dot, narrowed, scale, sub, xOf, yOf, zOf } from '../../math/vector';
import { Batch } from '../batch/batch';
import { SMOOTHED_KEPT, unresolvedShare } from './geometric-stiffness';
import { Attachment, MatrixBlock, Group, OffDiagonalBlocks, Vertex } from './records';

/** In extents of its body: a force on a shorter arm than this hardly rotates the body. */
const SHORT_ARM: f32 = 0.01;

/** Two 3×3 blocks. */
const WORK = memory.data(2 * 72, 8);

/** At the start of a substep. */
export function beginAttachments(batch: Batch, group: Group): void {
  for (let attachment = group.attachments; attachment != null; attachment = attachment!.nextAttachment) {
    const body = attachment.owner;
    const row = attachment.row;
    if (row == null) continue;
    const arm = row.isJoint ? attachment.arm : rotate(body.rigid.rotation, attachment.local);
    const inverseInertia = body.rigid.worldInverseInertia;
    const squared = dot(arm, arm);
    // The sum of the body's two inverse moments of inertia across the arm, × arm².
    const angularInverseMass = most64(inverseInertia.trace * squared - dot(arm, inverseInertia.times(arm)), 0);
    attachment.startArm = attachment.arm = arm;
    attachment.startVelocity = add(body.translation.startVelocity, cross(body.rotation.startVelocity, arm));
    attachment.inverseMass = body.translation.inverseMass + (angularInverseMass as f32);
    attachment.sideways = squared > 1e-20 ? abs(row.lambda) / sqrt<f32>(squared) : 0;
    attachment.drift = scale(body.rigid.smoothedAngularVelocity, SMOOTHED_KEPT * batch.h);
    body.geometric += attachment.sideways * angularInverseMass;
    body.arms += i32(squared > SHORT_ARM * SHORT_ARM * body.rigid.boundingRadius * body.rigid.boundingRadius);
  }
  for (let attachment = group.attachments; attachment != null; attachment = attachment!.nextAttachment) {
    // A body that hangs from one joint cannot rotate without swinging, so its mass counts too.
    const row = attachment.row;
    if (row == null || !row.isJoint || attachment.owner.arms != 1 || dot(attachment.arm, attachment.arm) < attachment.owner.squaredSize * 0.25) continue;
    attachment.owner.geometric = min(attachment.owner.geometric, attachment.sideways * (row.a.translation.inverseMass + row.b.translation.inverseMass));
  }
  for (let attachment = group.attachments; attachment != null; attachment = attachment!.nextAttachment)
    attachment.sideways *= unresolvedShare(attachment.owner.geometric);
}

/** Moves each attachment to where its body has taken it. Returns the largest such correction, in arm lengths. */
export function followBodies(group: Group): f64 {
  let worst = 0.0;
  for (let attachment = group.attachments; attachment != null; attachment = attachment!.nextAttachment) {
    const translation = attachment.owner.translation;
    const rotation = attachment.owner.rotation;
    const armX = xOf(attachment.startArm) as f64;
    const armY = yOf(attachment.startArm) as f64;
    const armZ = zOf(attachment.startArm) as f64;
    // The Cayley rotation that the body's integrator will apply. A contact's attachment moves linearly, as its contact plane does.
    const squared = attachment.row == null ? 0 : squaredLength(rotation.moveX, rotation.moveY, rotation.moveZ);
    const angleScale = 1 + squared / 12;
    const first = angleScale / (1 + 0.25 * angleScale * angleScale * squared);
    const second = attachment.row == null ? 0 : 0.5 * angleScale * first;
    const x = rotation.moveY * armZ - rotation.moveZ * armY;
    const y = rotation.moveZ * armX - rotation.moveX * armZ;
    const z = rotation.moveX * armY - rotation.moveY * armX;
    const moveX = translation.moveX + first * x + second * (rotation.moveY * z - rotation.moveZ * y);
    const moveY = translation.moveY + first * y + second * (rotation.moveZ * x - rotation.moveX * z);
    const moveZ = translation.moveZ + first * z + second * (rotation.moveX * y - rotation.moveY * x);
    worst = most64(
      worst,
      squaredLength(moveX - attachment.moveX, moveY - attachment.moveY, moveZ - attachment.moveZ) / (squaredLength(armX, armY, armZ) + 1e-12),
    );
    attachment.moveX = moveX;
    attachment.moveY = moveY;
    attachment.moveZ = moveZ;
  }
  return sqrt(worst);
}

/** Relinearises an attachment for a step of Newton's method, as `realign` does a link. */
export function realignAttachment(attachment: Attachment, regularisation: f64): void {
  const row = attachment.row;
  if (row == null) return;
  const translation = attachment.owner.translation;
  const rotation = attachment.owner.rotation;
  attachment.arm = add(
    attachment.startArm,
    narrowed(attachment.moveX - translation.moveX, attachment.moveY - translation.moveY, attachment.moveZ - translation.moveZ),
  );
  const geometric = abs(row.lambda) / (sqrt<f32>(dot(attachment.arm, attachment.arm)) + 1e-10);
  attachment.sideways = geometric + regularisation;
  // The regularisation resists the whole rotation, as a damper would. Resisting only the next step would keep a wild rotation, which would fling the load.
  attachment.drift = scale(rotation.move, (geometric / (attachment.sideways + 1e-300)) as f32);
}

export function passForceOn(attachment: Attachment): void {
  const rotation = attachment.owner.rotation;
  const slip = cross(sub(rotation.move, attachment.drift), attachment.arm);
  const x = attachment.stepX - attachment.sideways * xOf(slip);
  const y = attachment.stepY - attachment.sideways * yOf(slip);
  const z = attachment.stepZ - attachment.sideways * zOf(slip);
  const arm = attachment.arm;
  attachment.owner.translation.addForce(attachment.stepX, attachment.stepY, attachment.stepZ);
  rotation.addForce(yOf(arm) * z - zOf(arm) * y, zOf(arm) * x - xOf(arm) * z, xOf(arm) * y - yOf(arm) * x);
}

/** After a solve: applies the step that the linearised system predicts for the attachment. */
export function takeStep(attachment: Attachment): void {
  const translation = attachment.owner.translation;
  const rotation = attachment.owner.rotation;
  const arm = attachment.arm;
  attachment.moveX += attachment.stepX = translation.stepX + rotation.stepY * zOf(arm) - rotation.stepZ * yOf(arm);
  attachment.moveY += attachment.stepY = translation.stepY + rotation.stepZ * xOf(arm) - rotation.stepX * zOf(arm);
  attachment.moveZ += attachment.stepZ = translation.stepZ + rotation.stepX * yOf(arm) - rotation.stepY * xOf(arm);
}

// With R the matrix of arm × …, a block K between two points becomes K, R·K, K·Rᵀ and R·K·Rᵀ between their bodies' vertices.

export function passBlockOn(attachment: Attachment): void {
  const block = changetype<MatrixBlock>(WORK);
  const crossed = changetype<MatrixBlock>(WORK + 72);
  const body = attachment.owner;
  body.translation.addBlock(attachment.xx, attachment.yx, attachment.yy, attachment.zx, attachment.zy, attachment.zz);
  block.xx = attachment.xx;
  block.yy = attachment.yy;
  block.zz = attachment.zz;
  block.xy = block.yx = attachment.yx;
  block.xz = block.zx = attachment.zx;
  block.yz = block.zy = attachment.zy;
  addMatrixBlock(body.matrixBlock, body.translation, crossBlock(block, attachment.arm, crossed));
  block.xx += attachment.sideways;
  block.yy += attachment.sideways;
  block.zz += attachment.sideways;
  crossBlock(crossBlock(block, attachment.arm, crossed), attachment.arm, block);
  body.rotation.addBlock(block.xx, block.yx, block.yy, block.zx, block.zy, block.zz);
}

export function passMatrixBlockOn(blocks: OffDiagonalBlocks): void {
  const block = changetype<MatrixBlock>(blocks.row.matrixBlock);
  const crossed = changetype<MatrixBlock>(WORK);
  const a = blocks.row.a;
  const b = blocks.row.b;
  addMatrixBlock(blocks.translations, a.translation, block);
  if (a.isAttachment) addMatrixBlock(blocks.rotationOfA, b.translation, crossBlock(block, changetype<Attachment>(a).arm, crossed));
  if (a.isAttachment && b.isAttachment)
    addMatrixBlock(
      blocks.rotations,
      changetype<Attachment>(a).owner.rotation,
      crossBlock(crossed, changetype<Attachment>(b).arm, changetype<MatrixBlock>(WORK + 72)),
    );
  if (b.isAttachment) addMatrixBlock(blocks.rotationOfB, a.translation, crossBlock(block, changetype<Attachment>(b).arm, crossed));
  memory.fill(changetype<usize>(block), 0, 72);
}

/** Writes (R·block)ᵀ. */
function crossBlock(block: MatrixBlock, arm: v128, into: MatrixBlock): MatrixBlock {
  const armX = xOf(arm) as f64;
  const armY = yOf(arm) as f64;
  const armZ = zOf(arm) as f64;
  for (let column = changetype<usize>(block), row = changetype<usize>(into), end = row + 72; row < end; column += 8, row += 24) {
    const x = load<f64>(column);
    const y = load<f64>(column, 24);
    const z = load<f64>(column, 48);
    store<f64>(row, armY * z - armZ * y);
    store<f64>(row, armZ * x - armX * z, 8);
    store<f64>(row, armX * y - armY * x, 16);
  }
  return into;
}

/** The rows of `block` are those of `vertex`. */
export function addMatrixBlock(matrixBlock: MatrixBlock, vertex: Vertex, block: MatrixBlock): void {
  const along: usize = matrixBlock.a == vertex ? 8 : 24;
  for (let from = changetype<usize>(block), to = changetype<usize>(matrixBlock), end = from + 72; from < end; from += 24, to += 32 - along) {
    store<f64>(to, load<f64>(to) + load<f64>(from));
    store<f64>(to + along, load<f64>(to + along) + load<f64>(from, 8));
    store<f64>(to + 2 * along, load<f64>(to + 2 * along) + load<f64>(from, 16));
  }
}
