// Adding, changing, reading and removing couplings. The id of one is that of its Joint record.
import { wakeCoupling } from '../islands/wake';
import { NONE, table, TableId } from '../memory/tables';
import { isSuspended } from '../solver/joints/couplings';
import { measureAhead } from '../solver/joints/measure';
import { couplingOf, firstTermOn, nextTermOn, Term, termAt } from '../state/coupling';
import { ALONG_N, Joint, jointAt, JointType } from '../state/joint';
import { displaceEnds, Link } from '../state/link';
import { nodeAt, NodeFlag } from '../state/node';
import { settings } from '../state/settings';
import { forgetForces, jointChanged, PROJECTED_GAP } from './joints';

/** It makes room for its terms first, so that running out of memory changes nothing. */
export function addCoupling(terms: i32): i32 {
  table(TableId.Terms).reserve(table(TableId.Terms).count + terms + 1);
  const id = table(TableId.Joints).acquire();
  jointAt(id).type = JointType.Coupling;
  jointAt(id).free = 1 << ALONG_N;
  return id;
}

/** Puts a term first in the sum. `joint` is the record of a joint or of an axis. */
export function addTerm(coupling: i32, joint: i32, ratio: f64): void {
  const id = table(TableId.Terms).acquire();
  const term = termAt(id);
  term.ratio = ratio;
  term.coupling = coupling;
  term.joint = joint;
  term.nextSummand = jointAt(coupling).firstSummand;
  jointAt(coupling).firstSummand = id;
  listTerm(id);
  rewire(term);
}

/** The address of the id that leads to a term's place in the list of its joint. */
function placeOf(id: i32): usize {
  let place = changetype<usize>(jointAt(termAt(id).joint)) + offsetof<Joint>('firstTerm');
  while (load<i32>(place) != NONE && load<i32>(place) < id) place = changetype<usize>(termAt(load<i32>(place))) + offsetof<Term>('nextOfJoint');
  return place;
}

function listTerm(id: i32): void {
  const place = placeOf(id);
  termAt(id).nextOfJoint = load<i32>(place);
  store<i32>(place, id);
}

/** Makes the joints' lists of terms in a stored world. */
export function adoptTerms(): void {
  for (let id = table(TableId.Terms).count; id > 0; id--) if (termAt(id).coupling != NONE) listTerm(id);
}

/** Its joint may now need another solver. */
function rewire(term: Term): void {
  nodeAt(term.link.a).flags |= NodeFlag.Rewired;
  nodeAt(term.link.b).flags |= NodeFlag.Rewired;
}

/** After it has got its terms and its options. */
export function startCoupling(id: i32): void {
  couplingChanged(id);
  for (let term = jointAt(id).firstSummand; term != NONE; term = termAt(term).nextSummand) jointChanged(jointAt(termAt(term).joint).link);
}

/** After the bridge has written its fields. With no options it is held where it now is, by equal limits. */
export function couplingChanged(id: i32): void {
  const coupling = jointAt(id);
  const isHeld = !coupling.hasLimits && !coupling.hasEffort;
  if (isHeld && coupling.free != 0) {
    measureTerms(coupling);
    coupling.low = coupling.high = coupling.position;
  } else if (!isHeld && !coupling.hasLimits) {
    coupling.low = -Infinity;
    coupling.high = Infinity;
  }
  coupling.free = isHeld ? 0 : 1 << ALONG_N;
  forgetForces(coupling);
  wakeCoupling(coupling);
  checkCoupling(coupling);
}

/** Leaves its position and its velocity in its record. */
export function measureCoupling(id: i32): void {
  measureTerms(jointAt(id));
}

/** Returns how far it moves at most when each term moves by a radian or by its joint's size. */
function measureTerms(coupling: Joint): f64 {
  let size = 0.0;
  coupling.position = coupling.velocity = 0;
  for (let id = coupling.firstSummand; id != NONE; id = termAt(id).nextSummand) {
    const term = termAt(id);
    const joint = jointAt(term.joint);
    const live = measureAhead(joint.link, 0);
    coupling.position += term.ratio * joint.position;
    coupling.velocity += term.ratio * joint.velocity;
    size += abs(term.ratio) * (joint.isSlider ? min<f64>(live.size, 1) : 1);
  }
  return size;
}

/** If an edit has left it beyond its limits, the next tick projects it back, which adds no velocity. */
function checkCoupling(coupling: Joint): void {
  if (isSuspended(coupling) || (settings().contactTime > 0 && coupling.low != coupling.high)) return;
  const size = measureTerms(coupling);
  if (max(coupling.low - coupling.position, coupling.position - coupling.high) <= PROJECTED_GAP * size) return;
  for (let id = coupling.firstSummand; id != NONE; id = termAt(id).nextSummand) displaceEnds(jointAt(termAt(id).joint).link);
}

export function checkCouplings(link: Link): void {
  for (let id = firstTermOn(link); id != NONE; id = nextTermOn(id)) checkCoupling(couplingOf(id));
}

/** One of the couplings that have a term on the record of a joint or an axis, or NONE. */
export function couplingOn(record: i32): i32 {
  const term = jointAt(record).firstTerm;
  return term == NONE ? NONE : termAt(term).coupling;
}

export function removeCoupling(id: i32): void {
  const first = jointAt(id).firstSummand;
  for (let term = first; term != NONE; term = termAt(term).nextSummand) store<i32>(placeOf(term), termAt(term).nextOfJoint);
  for (let term = first; term != NONE;) {
    const next = termAt(term).nextSummand;
    rewire(termAt(term));
    jointChanged(jointAt(termAt(term).joint).link);
    table(TableId.Terms).release(term);
    term = next;
  }
  table(TableId.Joints).release(id);
}
