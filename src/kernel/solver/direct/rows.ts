// A link in the direct solver. With Δ the change of its vector over the substep, it pulls its ends together by
//   stiffness · error · axis  +  sideways · (the part of Δ − drift that is across the axis).
//
// The axis is the direction at the start of the substep, as in SHAKE (Ryckaert, Ciccotti and Berendsen, 1977), which keeps energy. The second term is
// the geometric stiffness λ / length, as ./geometric-stiffness.ts describes it.
import { most64, squaredLength } from '../../math/scalar';
import { scale, sub, vector, xOf, yOf, zOf } from '../../math/vector';
import { Link, linkAt } from '../../state/link';
import { settings } from '../../state/settings';
import { Batch } from '../batch/batch';
import { softnessOf } from '../links/blocks';
import { SMOOTHED_KEPT, smoothVelocity, unresolvedShare } from './geometric-stiffness';
import { Attachment, Group, Row } from './records';

/** A slack link that starts within this share of its length is tried as taut first. */
const NEARLY_TAUT = 1e-4;

// @inline
export function beginRow(batch: Batch, group: Group, row: Row): void {
  const link = linkAt(row.link);
  const h = batch.h as f64;
  const offsetA = batch.offset(row.a.slot);
  const offsetB = batch.offset(row.b.slot);
  row.startX = row.tickX + ((xOf(offsetB) as f64) - xOf(offsetA));
  row.startY = row.tickY + ((yOf(offsetB) as f64) - yOf(offsetA));
  row.startZ = row.tickZ + ((zOf(offsetB) as f64) - zOf(offsetA));
  if (row.a.isAttachment) addArm(row, changetype<Attachment>(row.a).arm, -1);
  if (row.b.isAttachment) addArm(row, changetype<Attachment>(row.b).arm, 1);
  const length = aim(row, row.startX, row.startY, row.startZ);
  if (link.reeled != 0)
    row.restLength = link.restLength - link.reeled * ((settings().timeLeft - (batch.isProjecting ? 0 : h * batch.substep)) / settings().fixedDt);
  const inverseMass = (row.a.inverseMass + row.b.inverseMass) as f64;
  const velocity = sub(row.b.startVelocity, row.a.startVelocity);

  // The goal is rest + keep · stretch + carry · (how much the stretch would grow if it coasted).
  let keep = 0.0;
  let carry = 0.0;
  row.stiffness = group.rigidity;
  row.weight = 1 / most64(row.restLength, length + 1e-9);
  if (link.compliance > 0) {
    // Newmark's method: the spring acts at the start, plus β of the second difference. β = 1/4 keeps energy;
    // a spring too stiff for the substep goes over to β = 1 and no carry, which is backward Euler.
    const unresolved = min(1, (inverseMass * h * h) / link.compliance);
    const beta = 0.25 + 0.75 * unresolved;
    const softness = softnessOf(link, h, beta);
    const springShare = (softness * h * h) / link.compliance;
    keep = 1 - springShare;
    carry = springShare * beta * (1 - unresolved);
    row.stiffness = min(group.rigidity, 1 / softness);
    row.weight *= min(1, inverseMass * row.stiffness);
  }

  if (row.isPoint) {
    row.sideways = row.stiffness;
    row.driftX = (keep - 1) * row.startX + carry * h * xOf(velocity);
    row.driftY = (keep - 1) * row.startY + carry * h * yOf(velocity);
    row.driftZ = (keep - 1) * row.startZ + carry * h * zOf(velocity);
  } else {
    const growth = h * (row.axisX * xOf(velocity) + row.axisY * yOf(velocity) + row.axisZ * zOf(velocity));
    // A damper resists stretching, and reeling does not count as stretching.
    const reeled = batch.isProjecting ? 0.0 : (link.reeled * h) / settings().fixedDt;
    row.goal = row.restLength + keep * (length - row.restLength + reeled) + carry * (growth - reeled);
    const geometric = sidewaysOf(row, length);
    row.sideways = geometric * unresolvedShare(geometric * inverseMass);
    const drift = scale(updateSwing(link, velocity, batch.h), SMOOTHED_KEPT);
    row.driftX = h * xOf(drift);
    row.driftY = h * yOf(drift);
    row.driftZ = h * zOf(drift);
  }
  const isLoose = row.isSlack && row.lambda <= 0 && length < row.restLength * (1 - NEARLY_TAUT);
  row.isTaut = !row.isIdle && !isLoose;
  row.error = lengthNow(row) - row.goal;
}

function addArm(row: Row, arm: v128, sign: f64): void {
  row.startX += sign * xOf(arm);
  row.startY += sign * yOf(arm);
  row.startZ += sign * zOf(arm);
}

// @inline
function updateSwing(link: Link, velocity: v128, h: f32): v128 {
  const swing = smoothVelocity(vector(link.smoothedVelocityX, link.smoothedVelocityY, link.smoothedVelocityZ), velocity, h);
  link.smoothedVelocityX = xOf(swing);
  link.smoothedVelocityY = yOf(swing);
  link.smoothedVelocityZ = zOf(swing);
  return swing;
}

/** Points the axis along a vector, if that has a direction. Returns its length. */
export function aim(row: Row, x: f64, y: f64, z: f64): f64 {
  const length = sqrt(squaredLength(x, y, z));
  if (length > 1e-12) {
    const inverse = 1 / length;
    row.axisX = x * inverse;
    row.axisY = y * inverse;
    row.axisZ = z * inverse;
  }
  return length;
}

// @inline
function sidewaysOf(row: Row, length: f64): f64 {
  return abs(row.lambda) / most64(length, 0.5 * row.restLength);
}

// @inline
function lengthNow(row: Row): f64 {
  const a = row.a;
  const b = row.b;
  return sqrt(squaredLength(row.startX + b.moveX - a.moveX, row.startY + b.moveY - a.moveY, row.startZ + b.moveZ - a.moveZ));
}

/** Relinearises a link at its present direction and tension, for a step of Newton's method. `regularisation` is the least sideways stiffness. */
export function realign(row: Row, regularisation: f64): void {
  if (row.isPoint) return;
  row.driftX = row.b.moveX - row.a.moveX;
  row.driftY = row.b.moveY - row.a.moveY;
  row.driftZ = row.b.moveZ - row.a.moveZ;
  const length = aim(row, row.startX + row.driftX, row.startY + row.driftY, row.startZ + row.driftZ);
  row.sideways = min(most64(sidewaysOf(row, length), regularisation), row.stiffness);
  row.error = length - row.goal;
}

// @inline
export function addStiffness(row: Row): void {
  addBlockOf(row, row.axisX, row.axisY, row.axisZ, row.stiffness, row.sideways);
}

/** Adds the block across·I + (along − across)·axis·axisᵀ between its ends. */
export function addBlockOf(row: Row, x: f64, y: f64, z: f64, along: f64, across: f64): void {
  const extra = along - across;
  inline.always(addBlockBetween(row, extra * x * x + across, extra * y * x, extra * y * y + across, extra * z * x, extra * z * y, extra * z * z + across));
}

export function addBlockBetween(row: Row, xx: f64, yx: f64, yy: f64, zx: f64, zy: f64, zz: f64): void {
  row.a.addBlock(xx, yx, yy, zx, zy, zz);
  row.b.addBlock(xx, yx, yy, zx, zy, zz);
  const matrixBlock = row.matrixBlock;
  if (matrixBlock == null) return;
  matrixBlock.xx -= xx;
  matrixBlock.xy -= yx;
  matrixBlock.xz -= zx;
  matrixBlock.yx -= yx;
  matrixBlock.yy -= yy;
  matrixBlock.yz -= zy;
  matrixBlock.zx -= zx;
  matrixBlock.zy -= zy;
  matrixBlock.zz -= zz;
}

// @inline
export function addForce(row: Row): void {
  const x = row.b.moveX - row.a.moveX - row.driftX;
  const y = row.b.moveY - row.a.moveY - row.driftY;
  const z = row.b.moveZ - row.a.moveZ - row.driftZ;
  const axial = row.isPoint ? 0 : row.stiffness * row.error - row.sideways * (x * row.axisX + y * row.axisY + z * row.axisZ);
  addPull(row, row.sideways * x + axial * row.axisX, row.sideways * y + axial * row.axisY, row.sideways * z + axial * row.axisZ);
}

/** The force is that on `a`. */
// @inline
export function addPull(row: Row, x: f64, y: f64, z: f64): void {
  row.a.addForce(x, y, z);
  row.b.addForce(-x, -y, -z);
}

/** After a solve: finds the λ of a row with no length. */
// @inline
export function measurePoint(row: Row): void {
  const a = row.a;
  const b = row.b;
  const squared = squaredLength(b.moveX - a.moveX - row.driftX, b.moveY - a.moveY - row.driftY, b.moveZ - a.moveZ - row.driftZ);
  row.lambda = row.isTaut ? row.stiffness * sqrt(squared) : 0;
}

/** The same for any other row. It also returns the weighted difference between the true error and the linearised one. */
// @inline
export function measureRow(row: Row): f64 {
  const a = row.a;
  const b = row.b;
  const expected = row.error + row.axisX * (b.stepX - a.stepX) + row.axisY * (b.stepY - a.stepY) + row.axisZ * (b.stepZ - a.stepZ);
  row.error = lengthNow(row) - row.goal;
  row.lambda = row.isTaut ? row.stiffness * expected : 0;
  return row.isTaut ? abs(row.error - expected) * row.weight : 0;
}

/** The greatest rigidity, in multiples of the lightest particle's mass, which f64 would otherwise lose in the sums. */
export const MOST_CONDITION = 1e13;
