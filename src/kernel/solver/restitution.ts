// Restitution, by Newton's law of impact: Δu = (1 + e)·u, for a closing speed u and a restitution e. Collisions are taken in pairs, before
// the contacts are solved. Within a substep each particle moves in a straight line. A bounce changes that line to the one that leaves the point
// of impact at the right moment, so energy is exact wherever the impact falls, and an impulse runs down a row of balls as in Newton's cradle.
import { laneValue, laneVector, setLaneVector } from '../math/lanes';
import { least, most } from '../math/scalar';
import { add, addScaled, dot, lengthOf, scale, sub, withoutW, wOf } from '../math/vector';
import { Batch } from './batch/batch';
import { LEAST_BOUNCE, RESTING_SECONDS } from './batch/tolerances';
import { ContactBlock } from './contacts/particles/blocks';
import { measureSeparations } from './contacts/particles/solve';
import { bounceManifolds } from './contacts/rigid/restitution';
import { measureManifolds } from './contacts/rigid/solve';
import { ANCHORED, Contacts, ContactSet, inParticleZones, inRigidZones, inZones, MUTUAL, Span, Zone } from './contacts/spans';

/** What has not bounced after this many rounds is stopped by the contacts. */
const MOST_ROUNDS = 8;

export function bounce(contacts: Contacts): void {
  if (!contacts.hasBounce) return;
  let round = 0;
  while (round < MOST_ROUNDS && inZones(contacts, bounceZone)) round++;
  if (round == 0) return;
  inRigidZones(contacts, measureManifolds);
  inParticleZones(contacts, measureSeparations);
}

function bounceZone(contacts: Contacts, zone: Zone): void {
  let count = i32(contacts.rigid != 0 && bounceManifolds(contacts, zone));
  for (let kind = MUTUAL; kind <= ANCHORED; kind++) count += bounceSpan(contacts.batch, contacts.setOf(kind), zone.span(kind));
  if (count > 0) contacts.hasFound = true;
}

function bounceSpan(batch: Batch, set: ContactSet, span: Span): i32 {
  if (!set.hasBounce) return 0;
  let count = 0;
  for (let at = span.begin; at < span.end; at += set.stride) {
    for (let lane = at; lane < at + 16; lane += 4) if (bounceLane(batch, set, lane)) count++;
  }
  return count;
}

// @inline
function bounceLane(batch: Batch, set: ContactSet, lane: usize): bool {
  const restitution = laneValue(lane, offsetof<ContactBlock>('restitution'));
  if (restitution == 0) return false;
  const a = load<usize>(lane, offsetof<ContactBlock>('slotsA'));
  const b = load<usize>(lane, offsetof<ContactBlock>('slotsB'));
  const normal = laneVector(lane, offsetof<ContactBlock>('normalX'));
  const relative = withoutW(sub(v128.load(batch.freeVelocities + a), v128.load(batch.freeVelocities + b)));
  const speed = -dot(relative, normal);
  if (speed <= LEAST_BOUNCE) return false;
  const separation = laneValue(lane, offsetof<ContactBlock>('startSeparation')) + dot(normal, sub(batch.offset(a), batch.offset(b)));
  if (separation >= speed * batch.h) return false;

  // `speed` is that of the middle of the substep. At the impact it differs by the closing acceleration.
  const time = separation > 0 ? separation / speed : (0 as f32);
  const gain = -dot(normal, sub(v128.load(batch.externalDeltaV + a), v128.load(batch.externalDeltaV + b)));
  // Two that rest on each other fall alike, so there the pressing force is taken to be the one on the first.
  const isLoaded = laneValue(lane, offsetof<ContactBlock>('impulse')) > 0;
  const pressing = most(gain, isLoaded ? abs(dot(normal, v128.load(batch.externalDeltaV + a))) : 0) / batch.h;
  if (speed <= LEAST_BOUNCE + pressing * RESTING_SECONDS) return false;
  const normalDeltaV = (restitution + 1) * (speed + gain * (time / batch.h - 0.5));
  let sliding = addScaled(relative, normal, speed);
  if (set.hasConveyors) sliding = sub(sliding, laneVector(lane, offsetof<ContactBlock>('surfaceX')));
  const braking = least(1, (laneValue(lane, offsetof<ContactBlock>('friction')) * normalDeltaV) / (lengthOf(sliding) + 1e-18));
  const impulse = scale(sub(scale(normal, normalDeltaV), scale(sliding, braking)), laneValue(lane, offsetof<ContactBlock>('mass')));
  if (set.isTallied) setLaneVector(lane, offsetof<ContactBlock>('totalX'), add(laneVector(lane, offsetof<ContactBlock>('totalX')), impulse));
  deflect(batch, a, scale(impulse, wOf(batch.velocity(a))), time);
  deflect(batch, b, scale(impulse, -wOf(batch.velocity(b))), time);
  return true;
}

/** Changes a velocity as from `time` into the substep. */
// @inline
function deflect(batch: Batch, slot: usize, change: v128, time: f32): void {
  batch.addVelocity(slot, change);
  v128.store(batch.offsets + slot, addScaled(batch.offset(slot), change, -time));
}
