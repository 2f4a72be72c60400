// Rigid links, joints and contacts do no work, so a group of only those may not leave a substep with more kinetic energy than it would have had
// without them. A solve that has not converged can break that, as when tonnes crush a small jointed thing. Its displacements are then scaled back,
// which keeps its joints closed to first order.
import { squaredLength } from '../../math/scalar';
import { dot, isZero } from '../../math/vector';
import { Joint } from '../../state/joint';
import { linkAt } from '../../state/link';
import { settings } from '../../state/settings';
import { Batch } from '../batch/batch';
import { DRIFT_CORRECTION_SPEED } from '../batch/tolerances';
import { surfaceVelocityAt } from '../cloth/triangle-contacts';
import { couplingIn } from '../direct/couplings';
import { Group } from '../direct/records';

/** The factor of energy that is put down to the integrator, whose velocities are means over a substep. */
const ALLOWED_GAIN = 1.02;

/** Whether nothing in a group can do work: it has no motor, spring or winch, and nothing fixed that it is held by moves or is a conveyor. */
export function isPassive(batch: Batch, group: Group): bool {
  for (let pin = group.pins; pin != null; pin = pin!.next) if (pin.slot != 0 && pin.slot != batch.end) return false;
  for (let contact = group.contacts; contact != null; contact = contact!.next) if (!isZero(contact.conveyed)) return false;
  for (let edge = group.edgeContacts; edge != null; edge = edge!.nextEdgeContact) if (!isZero(surfaceVelocityAt(edge.source))) return false;
  for (let row = group.rows; row != null; row = row!.next) if (linkAt(row.link).compliance > 0 || linkAt(row.link).reeled != 0) return false;
  for (let block = group.jointBlocks; block != null; block = block!.nextJointBlock) {
    for (let joint: Joint | null = block.joint.joint; joint != null; joint = joint!.follower) {
      if (joint.isActive) return false;
    }
  }
  for (let block = group.couplings; block != null; block = block!.nextJointBlock)
    if (block.joint.joint.isActive || couplingIn(block).givenSpeed != 0) return false;
  return group.jointBlocks == null || settings().contactTime == 0;
}

export function limitEnergy(batch: Batch, group: Group): void {
  // Each sum is 2·h² times an energy.
  let solved = 0.0;
  let free = 0.0;
  for (let vertex = group.first; vertex != null; vertex = vertex!.next) {
    if (vertex.translation != vertex) continue;
    solved += vertex.mass * squaredLength(vertex.moveX, vertex.moveY, vertex.moveZ);
    free += vertex.mass * squaredLength(vertex.freeX, vertex.freeY, vertex.freeZ);
  }
  for (let body = group.bodies; body != null; body = body!.next) {
    solved += dot(body.rotation.move, body.times(body.rotation.move));
    free += dot(body.rotation.free, body.times(body.rotation.free));
  }
  const drift = DRIFT_CORRECTION_SPEED * batch.h;
  if (solved <= ALLOWED_GAIN * free + group.mass * drift * drift) return;
  const kept = sqrt(free / solved);
  for (let vertex = group.first; vertex != null; vertex = vertex!.next) vertex.coast(vertex.move, kept);
}
