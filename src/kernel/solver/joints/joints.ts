// Loads, updates, breaks and saves the joints of a batch through a tick. Their impulses come from ./blocks.ts or from the direct solver.
import { Demand, reportError } from '../../islands/substeps';
import { integrateRotation, inverseOf, multiply } from '../../math/rotation';
import { most } from '../../math/scalar';
import { add, addScaled, dot, lengthOf, narrowed, scale, sub, zero } from '../../math/vector';
import { takeLines, takeZeroed } from '../../memory/scratch';
import { ABOUT_N, ALL_AXES, ALONG_N, ALONG_S, ALONG_T, Joint, JointType, LINEAR_AXES, MotorMode } from '../../state/joint';
import { MOST_SPEED } from '../../state/limits';
import { breakLink, displaceEnds, linkAt, LinkFlag, LinkKind } from '../../state/link';
import { traitsAt } from '../../state/node';
import { Place, placeAt } from '../../state/place';
import { Rigid } from '../../state/rigid';
import { settings } from '../../state/settings';
import { Batch } from '../batch/batch';
import { isSoft } from '../batch/softness';
import { beginCoupling, findCouplings, firstCouplingOf, reviewCoupling } from './couplings';
import { deviationOf, isSwingAxis, jointOn, OPEN, placeJoint, startJoint, twistOf } from './geometry';
import { tallyMotor } from './motors';
import { driveOrientation, tallyOrientation } from './orientation';
import { LIVE_JOINT_BYTES, LiveJoint, MOTOR_ROWS, RowKind } from './records';
import { rowsOf, writeRows } from './rows';

/** The constraint rows of a ball joint that only holds its anchors together. */
const POINT_ROWS = (1 << (4 * ALONG_N)) | (1 << (4 * ALONG_S)) | (1 << (4 * ALONG_T));
/** How far 'auto' lets an iterated joint open or pass a limit, in joint sizes, and the highest substep multiplier that it requests for that. */
const ALLOWED_DEVIATION: f32 = 0.018;
const MOST_MULTIPLIER: f32 = 2.5;
/** Seconds for which an iterated joint may stay open before it is promoted to the direct solver, and for which it then stays there. */
const PATIENCE: f32 = 0.1;
const DIRECT_SECONDS: f32 = 2;

export function loadJoints(batch: Batch): void {
  const work = batch.work;
  batch.joints = batch.jointsEnd = takeLines(0, 0);
  for (let i = 0; i < work.linkCount; i++) batch.jointsEnd += LIVE_JOINT_BYTES * usize(work.linkAt(i).kind == LinkKind.Joint);
  takeZeroed(batch.jointsEnd - batch.joints);
  let hasCouplings = false;
  for (let i = 0, at = batch.joints; i < work.linkCount; i++) {
    const source = work.linkAt(i);
    if (source.kind != LinkKind.Joint) continue;
    const live = changetype<LiveJoint>(at);
    startJoint(live, source);
    if (linkAt(source.link).has(LinkFlag.Coupled)) {
      hasCouplings = live.isCoupled = true;
      live.joint.liveIndex = ((at - batch.joints) / LIVE_JOINT_BYTES) as i32;
    }
    at += LIVE_JOINT_BYTES;
    live.slotA = source.a.slot;
    live.slotB = source.b.slot;
    live.rows = rowsOf(live);
    live.isPoint = live.rows == POINT_ROWS && live.joint.type == JointType.Ball && !live.isCoupled;
    live.mostImpulse = (MOST_SPEED as f32) / (source.a.inverseMass + source.b.inverseMass);
    loadForces(batch, live);
    if (live.canBreak) batch.hasBreakable = true;
  }
  if (hasCouplings) findCouplings(batch);
  for (let coupling = firstCouplingOf(batch); coupling != null; coupling = coupling!.next) loadForces(batch, coupling.live);
}

// @inline
function loadForces(batch: Batch, live: LiveJoint): void {
  // Iteration could not take back an impulse that only the direct solver balanced, so after a change of solver it starts cold.
  const h: f32 = live.joint.wasDirect && !live.source.isDirect ? 0 : batch.h;
  live.linear = scale(live.joint.lastForce, h);
  live.totalLinear = scale(narrowed(live.joint.forceX, live.joint.forceY, live.joint.forceZ), settings().intervalStart as f32);
  live.totalAngular = scale(narrowed(live.joint.torqueX, live.joint.torqueY, live.joint.torqueZ), settings().intervalStart as f32);
  for (let index = 0; index < 6; index++) live.axis(index).impulses = scale(v128.load(changetype<usize>(live.joint) + 16 * index), h);
  for (let joint: Joint | null = live.joint; joint != null; joint = joint!.follower) {
    live.inverseBreakImpulse = most(live.inverseBreakImpulse, (1 / (joint.breakForce * settings().fixedDt)) as f32);
    live.inverseBreakAngularImpulse = most(live.inverseBreakAngularImpulse, (1 / (joint.breakTorque * settings().fixedDt)) as f32);
    // Until it is saved, this is an impulse.
    joint.effort *= settings().intervalStart;
  }
}

/** At the start of a substep, before gravity is applied. */
export function beginDirectJoints(batch: Batch): void {
  for (let at = batch.joints; batch.work.hasDirect && at < batch.jointsEnd; at += LIVE_JOINT_BYTES) {
    if (changetype<LiveJoint>(at).source.isDirect) beginJoint(batch, changetype<LiveJoint>(at));
  }
  for (let coupling = firstCouplingOf(batch); coupling != null; coupling = coupling!.next) beginCoupling(batch, coupling);
}

/** Places a joint, and writes its rows. */
export function beginJoint(batch: Batch, live: LiveJoint): void {
  if (live.isBroken) return;
  const isPoint = live.isPoint;
  const moved = sub(batch.offset(live.slotB), batch.offset(live.slotA));
  const rotationA = rotationOf(batch, live.rigidA, live.slotA);
  const rotationB = rotationOf(batch, live.rigidB, live.slotB);
  placeJoint(live, rotationA, rotationB, moved, isPoint);
  // The twist is needed only to count whole revolutions.
  if (isPoint && batch.substep == 1)
    jointOn(live, ABOUT_N).lastPosition = twistOf(live, multiply(inverseOf(multiply(rotationA, live.joint.frameA)), multiply(rotationB, live.joint.frameB)));
  writeRows(batch, live);
  if (live.joint.mode == MotorMode.Orientation && !batch.isProjecting) driveOrientation(batch, live, rotationA, rotationB);
  // The axes have rotated since the last substep, so the warm start projects the last impulse onto the new axes.
  for (let held = live.free & LINEAR_AXES ? 0 : LINEAR_AXES; held != 0; held &= held - 1) {
    live.axis(ctz(held)).setImpulse(RowKind.Hold, dot(live.axis(ctz(held)).linear, live.linear));
  }
  for (let free = isPoint ? 0 : live.free; free != 0; free &= free - 1) {
    const axis = live.axis(ctz(free));
    if (!isSwingAxis(live, ctz(free))) jointOn(live, ctz(free)).lastPosition = axis.position + axis.speed * batch.h;
  }
}

/** The rotation of a dynamic body with links is integrated in every substep, and that of a kinematic body only when the tick is over. */
// @inline
function rotationOf(batch: Batch, rigid: Rigid, slot: usize): v128 {
  return slot < batch.freeEnd ? rigid.rotation : integrateRotation(rigid.rotation, batch.offset(slot + batch.end));
}

/** Sums the impulses of its axes. */
export function sumImpulses(live: LiveJoint): void {
  let linear = zero();
  let angular = zero();
  for (let axes = live.isPoint ? ALL_AXES & ~live.free : ALL_AXES; axes != 0; axes &= axes - 1) {
    const axis = live.axis(ctz(axes));
    const impulse = axis.totalImpulse;
    linear = addScaled(linear, axis.linear, impulse);
    angular = addScaled(angular, axis.angular, impulse);
  }
  live.set(linear, angular);
}

/** The joint's impulse so far in this tick, with this substep's, as a share of the impulse that breaks it. */
export function breakShareOf(live: LiveJoint): f32 {
  return most(
    lengthOf(add(live.totalLinear, live.linear)) * live.inverseBreakImpulse,
    lengthOf(add(live.totalAngular, live.angular)) * live.inverseBreakAngularImpulse,
  );
}

/** The joint's record is left with its mean load so far in this tick. */
export function breakJoint(batch: Batch, live: LiveJoint): void {
  saveLoad(
    live,
    add(live.totalLinear, live.linear),
    add(live.totalAngular, live.angular),
    (settings().intervalStart as f32) + batch.h * (batch.substep as f32),
  );
  breakLink(live.source.link, 0);
  live.isBroken = true;
  for (let joint: Joint | null = live.joint; joint != null; joint = joint!.follower) joint.effort /= settings().fixedDt;
  memory.fill(changetype<usize>(live.axis(0)), 0, changetype<usize>(live.axis(6)) - changetype<usize>(live.axis(0)));
}

/** At the end of a substep, on one thread: takes the joints that no block has tallied. */
export function tallyJoints(batch: Batch): void {
  for (let at = batch.joints; (batch.work.hasDirect || batch.hasBreakable) && at < batch.jointsEnd; at += LIVE_JOINT_BYTES) {
    const live = changetype<LiveJoint>(at);
    if (!live.isBroken && (live.source.isDirect || live.canBreak)) tallyJoint(batch, live);
  }
  for (let coupling = firstCouplingOf(batch); coupling != null; coupling = coupling!.next) tallyJoint(batch, coupling.live);
}

export function tallyJoint(batch: Batch, live: LiveJoint): void {
  if (!live.source.isDirect) sumImpulses(live);
  if (live.canBreak && breakShareOf(live) > 1) breakJoint(batch, live);
  live.totalLinear = add(live.totalLinear, live.linear);
  live.totalAngular = add(live.totalAngular, live.angular);
  if (live.joint.mode == MotorMode.Orientation) tallyOrientation(live, batch.h);
  else for (let motors = live.rows & MOTOR_ROWS; motors != 0; motors &= motors - 1) tallyMotor(live, ctz(motors) >> 2, batch.h);
}

function saveLoad(live: LiveJoint, linear: v128, angular: v128, seconds: f32): void {
  const force = changetype<usize>(live.joint) + offsetof<Joint>('forceX');
  placeAt(force).widen(scale(linear, 1 / seconds));
  placeAt(force + offsetof<Place>()).widen(scale(angular, 1 / seconds));
}

// @inline
function saveForces(batch: Batch, live: LiveJoint): void {
  const joint = live.joint;
  const elapsed = (settings().intervalStart as f32) + batch.seconds;
  saveLoad(live, live.totalLinear, live.totalAngular, elapsed);
  for (let part: Joint | null = joint; part != null; part = part!.follower) part.effort /= elapsed;
  joint.wasDirect = live.source.isDirect;
  joint.seal = 0;
  joint.lastForce = scale(live.linear, batch.rate);
  for (let index = 0; index < 6; index++) v128.store(changetype<usize>(joint) + 16 * index, scale(live.axis(index).impulses, batch.rate));
}

export function saveJoints(batch: Batch): void {
  const dt = batch.seconds;
  for (let at = batch.joints; at < batch.jointsEnd; at += LIVE_JOINT_BYTES) {
    const live = changetype<LiveJoint>(at);
    const joint = live.joint;
    if (live.isBroken) continue;
    saveForces(batch, live);
    const deviation = deviationOf(live, live.source.isDirect && isSoft(batch));
    const traits = traitsAt(batch.nodeIn(batch.isFree(live.slotA) ? live.slotA : live.slotB));
    if (!live.source.isDirect) reportError(traits, Demand.Link, batch.atBaseRate(deviation / ALLOWED_DEVIATION), MOST_MULTIPLIER);
    else if (deviation > OPEN) displaceEnds(live.source.link);
    joint.openTime = joint.directTime == 0 && deviation > OPEN && !live.source.isDirect ? joint.openTime + dt : 0;
    joint.directTime = joint.openTime > PATIENCE ? DIRECT_SECONDS : max<f32>(joint.directTime - dt, 0);
  }
  for (let coupling = firstCouplingOf(batch); coupling != null; coupling = coupling!.next) {
    saveForces(batch, coupling.live);
    reviewCoupling(batch, coupling);
  }
}
