// Takes from cloth and ropes, after the substeps, the motion that only the solver has given them, and the last sway that real fibres would lose to friction.
import { decayOf } from '../../math/functions';
import { most } from '../../math/scalar';
import { addScaled, clampLength, dot, isZero, lengthOf, scale, sub, unitOf, withoutW, withW, wOf, zero } from '../../math/vector';
import { memberAfter } from '../../memory/bitset';
import { NONE, TableId } from '../../memory/tables';
import { Deformable, deformableAt, DeformableFlag } from '../../state/deformable';
import { nodeAt, NodeFlag } from '../../state/node';
import { settings } from '../../state/settings';
import { Batch } from '../batch/batch';

/** Metres per second: a vertex may always be this fast. */
const LEAST_LIMIT: f32 = 1;
/** Once its vertices have differed by less than this many metres a second for this long, it is settling, and is damped at this rate per second. */
const SETTLING_SPEED: f32 = 0.6;
const SETTLING_SECONDS: f32 = 0.4;
const SETTLING_RATE: f32 = 4;

export function calmDeformables(batch: Batch): void {
  for (let id = memberAfter(TableId.AwakeDeformables, NONE); id != NONE; id = memberAfter(TableId.AwakeDeformables, id)) {
    const deformable = deformableAt(id);
    if (deformable.batch != batch.work) continue;
    const isTouching = (batch.islandIn(nodeAt(deformable.leader).slot).flags & NodeFlag.Touching) != 0;
    deformable.slowTime = deformable.spread < SETTLING_SPEED * (settings().timeLeft as f32) ? deformable.slowTime + batch.seconds : 0;
    const isSettling = deformable.slowTime > SETTLING_SECONDS;
    if (deformable.isBounded && isTouching) stopChatter(batch, deformable);
    // What touches nothing and hangs from nothing may be spinning freely.
    if (deformable.isBounded && isSettling && (isTouching || deformable.somePin != NONE)) settleCloth(batch, deformable);
    if (deformable.has(DeformableFlag.Rope) && isSettling && isTouching) settleRope(batch, deformable);
  }
}

/**
 * A vertex that is pinched is thrown to and fro from one substep to the next, and would fly off at that speed once it was free. An even acceleration
 * from rest ends at twice the mean speed. So a vertex that touches something ends no faster than that, or than it began.
 */
function stopChatter(batch: Batch, deformable: Deformable): void {
  let shared = zero();
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    const node = nodeAt(deformable.nodeOf(vertex));
    if (!node.isActive || !node.has(NodeFlag.Touching)) continue;
    const velocity = batch.velocity(node.slot);
    const limit = most(most((lengthOf(batch.offset(node.slot)) * 2) / batch.seconds, lengthOf(node.travel) / (settings().timeLeft as f32)), LEAST_LIMIT);
    if (!(dot(velocity, velocity) > limit * limit)) continue;
    v128.store(batch.velocities + node.slot, withW(clampLength(velocity, limit), wOf(velocity)));
    shared = addScaled(shared, withoutW(sub(velocity, batch.velocity(node.slot))), 1 / node.inverseMass);
  }
  pushWhole(batch, deformable, shared);
}

/** Shares a momentum among all its vertices. */
export function pushWhole(batch: Batch, deformable: Deformable, momentum: v128): void {
  const change = scale(momentum, 1 / deformable.mass);
  for (let vertex = 0; !isZero(momentum) && vertex < deformable.vertices; vertex++) {
    const node = nodeAt(deformable.nodeOf(vertex));
    if (node.isActive) batch.addFiniteVelocity(node.slot, change);
  }
}

/** As the settling damping of PhysX's deformables. It is toward the velocity of a pin or, if there is none, of the centre of mass. */
function settleCloth(batch: Batch, deformable: Deformable): void {
  const target = deformable.somePin != NONE ? batch.velocity(nodeAt(deformable.somePin).slot) : meanVelocityOf(batch, deformable);
  const lost = (1 - decayOf(SETTLING_RATE * batch.seconds)) as f32;
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    const node = nodeAt(deformable.nodeOf(vertex));
    if (node.isActive) batch.addFiniteVelocity(node.slot, scale(withoutW(sub(target, batch.velocity(node.slot))), lost));
  }
}

/** Only its sway is damped, and not its running. The force is that on its lightest particle, so a heavy end swings on. */
function settleRope(batch: Batch, deformable: Deformable): void {
  let lightest: f32 = 0;
  for (let vertex = 0; vertex < deformable.vertices; vertex++) lightest = most(lightest, nodeAt(deformable.nodeOf(vertex)).inverseMass);
  const lost = ((1 - decayOf(SETTLING_RATE * batch.seconds)) as f32) / lightest;
  const frame = meanVelocityOf(batch, deformable);
  for (let segment = 0; segment < deformable.triangles; segment++) {
    const a = nodeAt(deformable.nodeOf(deformable.cellAt(segment).a));
    const b = nodeAt(deformable.nodeOf(deformable.cellAt(segment).b));
    const along = unitOf(a.to(b));
    const velocity = sub(withoutW(batch.velocity(b.slot)), frame);
    if (b.isActive) batch.addFiniteVelocity(b.slot, scale(addScaled(velocity, along, -dot(velocity, along)), -lost * b.inverseMass));
  }
}

function meanVelocityOf(batch: Batch, deformable: Deformable): v128 {
  let mean = zero();
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    const node = nodeAt(deformable.nodeOf(vertex));
    if (node.isActive) mean = addScaled(mean, batch.velocity(node.slot), 1 / (node.inverseMass * deformable.mass));
  }
  return withoutW(mean);
}
