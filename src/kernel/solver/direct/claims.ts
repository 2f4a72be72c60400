// Takes contacts over from the iterative solver: those between the direct solver's particles or bodies and fixed things, and those that were promoted.
import { laneValue, laneVector } from '../../math/lanes';
import { addScaled, lengthOf, scale, zero } from '../../math/vector';
import { takeArray } from '../../memory/scratch';
import { itemAt, NONE } from '../../memory/tables';
import { colliderAt } from '../../state/collider';
import { Manifold } from '../../state/manifold';
import { nodeAt, NodeFlag } from '../../state/node';
import { pairAt } from '../../state/pair';
import { settings } from '../../state/settings';
import { contactAt } from '../../state/work';
import { Batch } from '../batch/batch';
import { ContactBlock, handOverParticleLane } from '../contacts/particles/blocks';
import { handOverLane, Point, RigidBlock, RigidSet, SETS, Side } from '../contacts/rigid/blocks';
import { Contacts } from '../contacts/spans';
import { BoundedRow, ContactRow, DirectContact } from './records';
import { Draft, endAt, rotationOf } from './vertices';

/** Drafts the rows. Nothing changes in the lanes until `takeOver`, so a draft may be thrown away. */
export function draftDirectContacts(batch: Batch, contacts: Contacts, draft: Draft): void {
  // The sets are visited in order, so that a body with a promoted contact has its vertex before its contacts with fixed things come.
  for (let index = 0; contacts.rigid != 0 && index < SETS; index++) {
    const set = itemAt<RigidSet>(contacts.rigid, index);
    for (let at = set.begin; at < set.end; at += set.stride) {
      for (let lane = at; lane < at + 16; lane += 4) {
        const a = load<usize>(lane);
        const b = load<usize>(lane, 16);
        const isClaimed =
          index < SETS / 2 ? manifoldIn(lane).promotedInterval == settings().interval : batch.isFree(a) ? draft.has(a) && !batch.isFree(b) : draft.has(b);
        if (isClaimed) draftManifold(batch, draft, changetype<RigidBlock>(lane));
      }
    }
  }
  const work = batch.work;
  for (let i = 0; i < work.contactCount; i++) {
    const contact = contactAt(work.contacts, i);
    const isAnchored = contact.points == 0 && contact.b.has(NodeFlag.Fixed);
    if (isAnchored && draft.has(load<usize>(contact.lane))) draftParticle(batch, draft, contact.lane, pairAt(contact.pair).collider);
  }
}

// @inline
export function manifoldIn(lane: usize): Manifold {
  return load<Manifold>(lane, offsetof<RigidBlock>('manifolds'));
}

function startDirectContact(batch: Batch, lane: usize): DirectContact {
  const direct = changetype<DirectContact>(takeArray<DirectContact>(1));
  // A contact's normal points at its first end, and a row's axis at its second.
  direct.slotA = load<usize>(lane, 16);
  direct.slotB = load<usize>(lane);
  direct.isLinked = (direct.slotA != 0 && direct.slotA < batch.linkedEnd) || (direct.slotB != 0 && direct.slotB < batch.linkedEnd);
  return direct;
}

function draftParticle(batch: Batch, draft: Draft, lane: usize, collider: i32): void {
  // A bouncy particle is taken only once it bears a load, since its lane cannot bounce after that.
  if (laneValue(lane, offsetof<ContactBlock>('restitution')) > 0 && laneValue(lane, offsetof<ContactBlock>('impulse')) == 0) return;
  const direct = startDirectContact(batch, lane);
  const row = draftContactRow(batch, draft, direct, laneVector(lane, offsetof<ContactBlock>('normalX')), zero(), zero());
  if (collider != NONE && !colliderAt(collider).isFlat) direct.obstacle = colliderAt(collider);
  direct.size = nodeAt(batch.nodeIn(direct.slotB)).radius;
  listContactRow(direct, row, lane + offsetof<ContactBlock>('startSeparation'), lane + offsetof<ContactBlock>('support'));
}

function draftManifold(batch: Batch, draft: Draft, lane: RigidBlock): void {
  const at = changetype<usize>(lane);
  const manifold = manifoldIn(at);
  let impulse: f32 = 0;
  for (let i = 0; i < manifold.count; i++) impulse += laneValue(changetype<usize>(lane.point(i)), offsetof<Point>('impulse'));
  const direct = startDirectContact(batch, at);
  const armA = laneVector(changetype<usize>(lane.side(1)), offsetof<Side>('armX'));
  const armB = laneVector(changetype<usize>(lane.side(0)), offsetof<Side>('armX'));
  const s = laneVector(changetype<usize>(lane.axis(1)), 0);
  const t = laneVector(changetype<usize>(lane.axis(2)), 0);
  direct.lane = lane;
  direct.load = impulse * batch.h;
  direct.size = manifold.minExtent;
  direct.spread = laneValue(at, offsetof<RigidBlock>('spread'));
  for (let i = 0; i < manifold.count; i++) {
    const point = changetype<usize>(lane.point(i));
    if (laneValue(point, offsetof<Point>('mass')) == 0) continue;
    const from = addScaled(addScaled(zero(), t, laneValue(point, offsetof<Point>('leverS'))), s, -laneValue(point, offsetof<Point>('leverT')));
    const row = draftContactRow(batch, draft, direct, manifold.normal, addScaled(armA, from, 1), addScaled(armB, from, 1));
    listContactRow(direct, row, point + offsetof<Point>('startSeparation'), point + offsetof<Point>('impulse'));
  }
  if (manifold.friction == 0 || direct.rows == null) return;
  const friction = manifold.count == 1 ? changetype<ContactRow>(direct.rows) : draftContactRow(batch, draft, direct, manifold.normal, armA, armB);
  friction.isSlipping = impulse == 0 || isAtLimit(manifold, impulse / batch.h);
  direct.friction = friction;
  direct.frictionLambda = scale(manifold.frictionForce, -batch.h * batch.h);
  direct.coefficient = manifold.friction;
  direct.conveyed = scale(addScaled(scale(s, laneValue(at, offsetof<RigidBlock>('surfaceS'))), t, laneValue(at, offsetof<RigidBlock>('surfaceT'))), batch.h);
  // A particle may touch a mesh at several points, but has no rotation to resist.
  if (direct.spread == 0 || !(friction.a.isAttachment || friction.b.isAttachment)) return;
  const twist = changetype<BoundedRow>(takeArray<BoundedRow>(1));
  direct.twist = draft.addBound(twist, rotationOf(batch, friction.a), rotationOf(batch, friction.b), manifold.normal);
}

// @inline
function isAtLimit(manifold: Manifold, load: f32): bool {
  return lengthOf(manifold.frictionForce) > manifold.friction * load * 0.97;
}

function draftContactRow(batch: Batch, draft: Draft, direct: DirectContact, normal: v128, armA: v128, armB: v128): ContactRow {
  const row = changetype<ContactRow>(takeArray<ContactRow>(1));
  row.armA = armA;
  row.armB = armB;
  draft.addBound(row, endAt(batch, draft, direct.slotA, armA), endAt(batch, draft, direct.slotB, armB), normal);
  return row;
}

/** `fields` is the address of a lane's `startSeparation`. Both kinds of block have `separation` after it, and then `impulse`. */
function listContactRow(direct: DirectContact, row: ContactRow, fields: usize, published: usize): void {
  if (direct.rows == null) row.contact = direct;
  row.startSeparation = load<f32>(fields);
  row.reportedSeparation = fields + 16;
  row.published = published;
  row.least = -Infinity;
  row.side = i32(load<f32>(fields, 32) == 0);
  row.nextOfContact = direct.rows;
  direct.rows = row;
}

/** Switches off a direct contact's lane in the iterative solver. */
export function takeOver(direct: DirectContact): void {
  const lane = direct.lane;
  if (lane != null) handOverLane(lane, manifoldIn(changetype<usize>(lane)).count);
  else handOverParticleLane(changetype<ContactRow>(direct.rows).published - offsetof<ContactBlock>('support'));
}
