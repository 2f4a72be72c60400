// A coupling in one substep. It is a joint of one axis, whose position is Σ ratio × the position of a joint, and whose Jacobian is the same sum of
// theirs. So it has the same constraint rows as any free axis, or one rigid row if its limits are equal. The row corrects the error of the sum
// itself, and not only its speed, so gears never drift. Coupled joints always go to the direct solver.
import { BASE_RATE, Demand, request } from '../../islands/substeps';
import { least, most } from '../../math/scalar';
import { vector, zero } from '../../math/vector';
import { takeArray, takeZeroed } from '../../memory/scratch';
import { NONE } from '../../memory/tables';
import { couplingOf, firstTermOn, nextTermOn, termAt } from '../../state/coupling';
import { ALONG_N, Joint, jointAt, unloadJoint } from '../../state/joint';
import { displaceEnds, linkAt, LinkFlag } from '../../state/link';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { settings } from '../../state/settings';
import { Batch } from '../batch/batch';
import { isSoft } from '../batch/softness';
import { deviationOf, jointOn, OPEN, placeJoint } from './geometry';
import { inverseMassOf } from './inertia';
import { measureAhead } from './measure';
import { Axis, LIVE_JOINT_BYTES, LiveCoupling, LiveJoint, LiveTerm, RowKind } from './records';
import { rowsOf, writeFreeRows, writeLockedRow } from './rows';
import { axisOfTerm, liveJointOf } from './terms';

/** Radians in a substep. Gears multiply speeds, and a coupling requests the substeps that keep its joints below this. */
const MOST_ROTATION: f32 = 0.5;

// @inline
export function firstCouplingOf(batch: Batch): LiveCoupling | null {
  return changetype<LiveCoupling | null>(batch.couplings);
}

/** Lists the couplings of a batch's joints, once those are loaded. */
export function findCouplings(batch: Batch): void {
  for (let at = batch.joints; at < batch.jointsEnd; at += LIVE_JOINT_BYTES) {
    const live = changetype<LiveJoint>(at);
    if (!live.isCoupled) continue;
    // The motor of an earlier joint may ask for the inertia along its axes.
    placeJoint(live, live.rigidA.rotation, live.rigidB.rotation, zero(), false);
    for (let id = firstTermOn(linkAt(live.source.link)); id != NONE; id = nextTermOn(id)) {
      if (firstLiveTermOf(batch, couplingOf(id)) != id) continue;
      if (isSuspended(couplingOf(id))) unloadJoint(couplingOf(id));
      else listCoupling(batch, couplingOf(id), live);
    }
  }
}

function firstLiveTermOf(batch: Batch, coupling: Joint): i32 {
  let id = coupling.firstSummand;
  while (liveJointOf(batch, termAt(id)) == null) id = termAt(id).nextSummand;
  return id;
}

/** Whether one of its joints has broken, or has a body that is disabled. */
export function isSuspended(coupling: Joint): bool {
  for (let id = coupling.firstSummand; id != NONE; id = termAt(id).nextSummand) {
    const link = termAt(id).link;
    if (link.has(LinkFlag.Broken) || (nodeAt(link.a).flags | nodeAt(link.b).flags) & NodeFlag.Disabled) return true;
  }
  return false;
}

function listCoupling(batch: Batch, record: Joint, first: LiveJoint): void {
  const coupling = changetype<LiveCoupling>(takeArray<LiveCoupling>(1));
  const live = changetype<LiveJoint>(takeZeroed(LIVE_JOINT_BYTES));
  coupling.next = firstCouplingOf(batch);
  batch.couplings = changetype<usize>(coupling);
  coupling.live = live;
  live.coupling = coupling;
  live.joint = record;
  live.source = first.source;
  live.size = first.size;
  live.gear = 1;
  live.free = 1 << ALONG_N;
  live.rows = record.low == record.high ? 1 << RowKind.Hold : rowsOf(live) & 15;
  live.mostImpulse = f32.MAX_VALUE;
  live.axis(ALONG_N).linear = vector(1, 0, 0);
  listTerms(batch, coupling);
}

function listTerms(batch: Batch, coupling: LiveCoupling): void {
  const live = coupling.live;
  let count = 0;
  for (let id = live.joint.firstSummand; id != NONE; id = termAt(id).nextSummand) count++;
  coupling.terms = takeArray<LiveTerm>(count);
  coupling.leastAngularRatio = Infinity;
  for (let id = live.joint.firstSummand; id != NONE; id = termAt(id).nextSummand) {
    const term = termAt(id);
    const measured = jointAt(term.joint);
    const joint = liveJointOf(batch, term);
    if (joint == null) {
      measureAhead(measured.link, settings().timeLeft);
      // No solver counts its whole turns.
      measured.lastPosition = measured.position;
      coupling.givenPosition += term.ratio * measured.position;
      coupling.givenSpeed += term.ratio * measured.velocity;
      continue;
    }
    const listed = coupling.term(coupling.count++);
    listed.ratio = term.ratio;
    listed.joint = joint;
    listed.axis = axisOfTerm(joint, term);
    live.size = least(live.size, joint.size);
    if (!measured.isSlider) coupling.leastAngularRatio = min(coupling.leastAngularRatio, abs(term.ratio));
  }
}

/** Finds its position and its speed, and writes its rows. Its joints must have been placed. */
export function beginCoupling(batch: Batch, coupling: LiveCoupling): void {
  if (releaseIfBroken(coupling)) return;
  const live = coupling.live;
  const axis = live.axis(ALONG_N);
  let speed = givenSpeedOf(batch, coupling);
  let squaredNorm = 0.0;
  let inverseMass = 0.0;
  axis.position = coupling.givenPosition + speed * batch.h * (batch.substep - 1);
  for (let i = 0; i < coupling.count; i++) {
    const term = coupling.term(i);
    const measured = term.joint.axis(term.axis);
    const factor = term.factor;
    axis.position += term.ratio * measured.position;
    speed += factor * measured.speed;
    squaredNorm += factor * factor * measured.norm * measured.norm;
    inverseMass += factor * factor * inverseMassOf(term.joint, measured);
  }
  axis.speed = speed as f32;
  axis.norm = sqrt(squaredNorm) as f32;
  coupling.inverseMass = inverseMass as f32;
  if (live.joint.low == live.joint.high) writeLockedRow(batch, live, axis, axis.position - live.joint.low, live.mostImpulse);
  else writeFreeRows(batch, live);
}

/** No time passes during projection. */
// @inline
export function givenSpeedOf(batch: Batch, coupling: LiveCoupling): f64 {
  return batch.isProjecting ? 0 : coupling.givenSpeed;
}

/** Once one of its joints has broken, it exerts nothing on the others. Returns whether that is so. */
export function releaseIfBroken(coupling: LiveCoupling): bool {
  const live = coupling.live;
  for (let i = 0; i < coupling.count; i++) if (coupling.term(i).joint.isBroken) live.isBroken = true;
  if (live.isBroken) memory.fill(changetype<usize>(live.axis(ALONG_N)), 0, offsetof<Axis>());
  return live.isBroken;
}

/** After the last substep: asks for projection if it is open, and for the substeps that its fastest joint needs. */
export function reviewCoupling(batch: Batch, coupling: LiveCoupling): void {
  const live = coupling.live;
  if (deviationOf(live, isSoft(batch) && live.joint.low != live.joint.high) > OPEN) displaceEnds(live.source.link);
  let fastest: f32 = 0;
  for (let i = 0; i < coupling.count; i++) {
    const term = coupling.term(i);
    if (!jointOn(term.joint, term.axis).isSlider) fastest = most(fastest, abs(term.joint.axis(term.axis).speed));
  }
  const first = coupling.term(0).joint;
  const multiplier = fastest / (MOST_ROTATION * (BASE_RATE as f32));
  if (multiplier > 1) request(traitsAt(batch.nodeIn(batch.isFree(first.slotA) ? first.slotA : first.slotB)), Demand.Link, multiplier);
}
