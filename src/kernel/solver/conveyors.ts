// A surface velocity changes only what friction aims for: the two surfaces stick when (va + sa) − (vb + sb) has no part across the normal, with
// s the velocity of each surface over its body. So each contact gets the part of sb − sa that lies in its plane, as the sliding that it allows.
import { laneValue, laneVector, setLaneVector } from '../math/lanes';
import { addScaled, dot, isZero, sub } from '../math/vector';
import { colliderAt } from '../state/collider';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { Pair, pairAt } from '../state/pair';
import { surfaceVelocityOf } from '../state/surface';
import { contactAt } from '../state/work';
import { Batch } from './batch/batch';
import { ContactBlock } from './contacts/particles/blocks';
import { RigidBlock } from './contacts/rigid/blocks';

/** After the contacts have their lanes. */
export function prepareConveyors(batch: Batch): void {
  for (let i = 0; i < batch.work.contactCount; i++) {
    const contact = contactAt(batch.work.contacts, i);
    const pair = pairAt(contact.pair);
    const velocity = sub(surfaceVelocityOf(colliderAt(pair.collider)), surfaceVelocityOf(colliderAt(pair.firstCollider)));
    if (isZero(velocity)) continue;
    if (pair.isRigid ? driveManifold(contact.lane, velocity) : driveParticle(contact.lane, velocity)) noteDriven(batch, pair);
  }
}

// These two return whether the contact has friction.

function driveManifold(lane: usize, velocity: v128): bool {
  const block = changetype<RigidBlock>(lane);
  store<f32>(lane, dot(velocity, laneVector(changetype<usize>(block.axis(1)), 0)), offsetof<RigidBlock>('surfaceS'));
  store<f32>(lane, dot(velocity, laneVector(changetype<usize>(block.axis(2)), 0)), offsetof<RigidBlock>('surfaceT'));
  return laneValue(lane, offsetof<RigidBlock>('friction')) > 0;
}

function driveParticle(lane: usize, velocity: v128): bool {
  const normal = laneVector(lane, offsetof<ContactBlock>('normalX'));
  setLaneVector(lane, offsetof<ContactBlock>('surfaceX'), addScaled(velocity, normal, -dot(velocity, normal)));
  return laneValue(lane, offsetof<ContactBlock>('friction')) > 0;
}

/** Like a pin that is being moved, a conveyor does work on what it touches, and keeps that awake however slowly it runs. */
function noteDriven(batch: Batch, pair: Pair): void {
  const id = nodeAt(pair.a).isActive ? pair.a : pair.b;
  batch.islandIn(nodeAt(id).slot).flags |= NodeFlag.Pushed;
  traitsAt(id).sleepTime = 0;
}
