// Finds the joint and the axis that a coupling's term measures, among those of a batch.
import { Term } from '../../state/coupling';
import { jointAt, jointOf } from '../../state/joint';
import { Batch } from '../batch/batch';
import { jointOn } from './geometry';
import { LIVE_JOINT_BYTES, LiveJoint } from './records';

/** Null if the batch does not solve that joint, whose `liveIndex` is then left from another. */
export function liveJointOf(batch: Batch, term: Term): LiveJoint | null {
  const joint = jointOf(term.link);
  if ((joint.liveIndex as usize) >= (batch.jointsEnd - batch.joints) / LIVE_JOINT_BYTES) return null;
  const live = changetype<LiveJoint>(batch.joints + LIVE_JOINT_BYTES * joint.liveIndex);
  return live.joint == joint ? live : null;
}

/** Only free axes have terms. That of a ball joint is its twist. */
export function axisOfTerm(live: LiveJoint, term: Term): i32 {
  let index = 5;
  while (index > 0 && !(live.isFree(index) && jointOn(live, index) == jointAt(term.joint))) index--;
  return index;
}
