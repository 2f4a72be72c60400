// A coupling acts on a sum of terms, each of which is a ratio times the position of a joint. Its own record is a Joint.
import { NONE, recordAt, TableId } from '../memory/tables';
import { Joint, jointAt, jointOf, unloadJoint } from './joint';
import { Link, linkAt } from './link';

@unmanaged
export class Term {
  ratio: f64;
  /** The records of its coupling, and of the joint or the axis that it measures. */
  coupling: i32;
  joint: i32;
  nextSummand: i32;
  nextOfJoint: i32;

  @inline
  get link(): Link {
    return linkAt(jointAt(this.joint).link);
  }
}

// @inline
export function termAt(id: i32): Term {
  return recordAt<Term>(TableId.Terms, id);
}

/** For walking the terms on all the joints or axes that a link stands for. NONE ends the walk. */
export function firstTermOn(link: Link): i32 {
  return firstTermFrom(jointOf(link));
}

export function nextTermOn(id: i32): i32 {
  const term = termAt(id);
  return term.nextOfJoint != NONE ? term.nextOfJoint : firstTermFrom(jointAt(term.joint).follower);
}

function firstTermFrom(joint: Joint | null): i32 {
  for (; joint != null; joint = joint!.follower) if (joint.firstTerm != NONE) return joint.firstTerm;
  return NONE;
}

// @inline
export function couplingOf(term: i32): Joint {
  return jointAt(termAt(term).coupling);
}

/** Clears the forces of the couplings on a joint whose bodies cannot move. */
export function unloadCouplings(link: Link): void {
  for (let id = firstTermOn(link); id != NONE; id = nextTermOn(id)) unloadJoint(couplingOf(id));
}
