// Takes from bounded cloth, after the substeps, the motion that only the solver has given it, and the last sway that real fabric would lose to friction.
import { decayOf } from '../../math/functions';
import { most } from '../../math/scalar';
import { addScaled, clampLength, dot, lengthOf, scale, sub, withoutW, withW, wOf } from '../../math/vector';
import { NONE } from '../../memory/tables';
import { Deformable } from '../../state/deformable';
import { nodeAt, NodeFlag } from '../../state/node';
import { settings } from '../../state/settings';
import { Batch } from '../batch/batch';

/** Metres per second: a vertex may always be this fast. */
const LEAST_LIMIT: f32 = 1;
/** Cloth whose vertices differ by less than this many metres a second is settling, and is damped at this rate per second. */
const SETTLING_SPEED: f32 = 0.6;
const SETTLING_RATE: f32 = 4;

export function calm(batch: Batch, deformable: Deformable): void {
  if (batch.islandIn(nodeAt(deformable.leader).slot).flags & NodeFlag.Touching) stopChatter(batch, deformable);
  if (deformable.spread < SETTLING_SPEED * (settings().timeLeft as f32)) settleCloth(batch, deformable);
}

/**
 * A vertex that is pinched is thrown to and fro from one substep to the next, and would fly off at that speed once it was free. An even acceleration
 * from rest ends at twice the mean speed. So a vertex that touches something ends no faster than that, or than it began.
 */
function stopChatter(batch: Batch, deformable: Deformable): void {
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    const node = nodeAt(deformable.nodeOf(vertex));
    if (!node.isActive || !node.has(NodeFlag.Touching)) continue;
    const velocity = batch.velocity(node.slot);
    const limit = most(most((lengthOf(batch.offset(node.slot)) * 2) / batch.seconds, lengthOf(node.travel) / (settings().timeLeft as f32)), LEAST_LIMIT);
    if (dot(velocity, velocity) > limit * limit) v128.store(batch.velocities + node.slot, withW(clampLength(velocity, limit), wOf(velocity)));
  }
}

/** As the settling damping of PhysX's deformables. It is toward the velocity of a pin or, if there is none, of the centre of mass. */
function settleCloth(batch: Batch, deformable: Deformable): void {
  let target = batch.velocity(nodeAt(deformable.somePin).slot);
  if (deformable.somePin == NONE) {
    // What touches nothing may be spinning freely.
    if (!(batch.islandIn(nodeAt(deformable.leader).slot).flags & NodeFlag.Touching)) return;
    for (let vertex = 0; vertex < deformable.vertices; vertex++) {
      const node = nodeAt(deformable.nodeOf(vertex));
      if (node.isActive) target = addScaled(target, batch.velocity(node.slot), 1 / (node.inverseMass * deformable.mass));
    }
  }
  const lost = (1 - decayOf(SETTLING_RATE * batch.seconds)) as f32;
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    const node = nodeAt(deformable.nodeOf(vertex));
    if (node.isActive) batch.addFiniteVelocity(node.slot, scale(withoutW(sub(target, batch.velocity(node.slot))), lost));
  }
}
