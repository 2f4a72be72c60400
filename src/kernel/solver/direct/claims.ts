// Takes contacts over from the iterated solver: those of its particles and bodies with fixed things, and those that are braced.
import { laneValue, laneVector } from '../../math/lanes';
import { addScaled, lengthOf, scale, zero } from '../../math/vector';
import { contactAt } from '../../narrowphase/contacts';
import { colliderAt } from '../../state/collider';
import { Manifold } from '../../state/manifold';
import { itemAt, NONE, takeArray } from '../../state/memory';
import { nodeAt, NodeFlag } from '../../state/node';
import { pairAt } from '../../state/pair';
import { settings } from '../../state/settings';
import { Batch } from '../batch';
import { ContactBlock } from '../particles/blocks';
import { OUT_OF_REACH, Point, RigidBlock, RigidSet, SETS, Side } from '../rigid/blocks';
import { Contacts } from '../spans';
import { Bound, Prop, Seat } from './records';
import { Draft, endAt, turnOf } from './vertices';

/** Drafts the rows. Nothing changes in the lanes until `takeOver`, so a draft may be thrown away. */
export function draftSeats(batch: Batch, contacts: Contacts, draft: Draft): void {
  // In the order of the sets, so that a body which is braced has its vertex when its contacts with fixed things come.
  for (let index = 0; contacts.rigid != 0 && index < SETS; index++) {
    const set = itemAt<RigidSet>(contacts.rigid, index);
    for (let at = set.begin; at < set.end; at += set.stride) {
      for (let lane = at; lane < at + 16; lane += 4) {
        const a = load<usize>(lane);
        const b = load<usize>(lane, 16);
        const isClaimed = index < SETS / 2 ? manifoldIn(lane).bracedTick == settings().tick : batch.isFree(a) ? draft.has(a) && !batch.isFree(b) : draft.has(b);
        if (isClaimed) draftManifold(batch, draft, changetype<RigidBlock>(lane));
      }
    }
  }
  const work = batch.work;
  for (let i = 0; i < work.contactCount; i++) {
    const contact = contactAt(work.contacts, i);
    const isAnchored = contact.isIn(work, batch.index) && contact.points == 0 && contact.b.has(NodeFlag.Fixed);
    if (isAnchored && draft.has(load<usize>(contact.lane))) draftParticle(batch, draft, contact.lane, pairAt(contact.pair).collider);
  }
}

// @inline
export function manifoldIn(lane: usize): Manifold {
  return load<Manifold>(lane, offsetof<RigidBlock>('manifolds'));
}

/** A seat does not bounce, so it waits until the contact bears a load. */
function startSeat(batch: Batch, lane: usize, restitution: f32, impulse: f32): Seat | null {
  if (restitution > 0 && impulse == 0) return null;
  const seat = changetype<Seat>(takeArray<Seat>(1));
  // A contact's normal points at its first end, and a row's axis at its second.
  seat.slotA = load<usize>(lane, 16);
  seat.slotB = load<usize>(lane);
  seat.isLinked = (seat.slotA != 0 && seat.slotA < batch.linkedEnd) || (seat.slotB != 0 && seat.slotB < batch.linkedEnd);
  return seat;
}

function draftParticle(batch: Batch, draft: Draft, lane: usize, collider: i32): void {
  const seat = startSeat(batch, lane, laneValue(lane, offsetof<ContactBlock>('restitution')), laneValue(lane, offsetof<ContactBlock>('impulse')));
  if (seat == null) return;
  const prop = draftProp(batch, draft, seat, laneVector(lane, offsetof<ContactBlock>('normalX')), zero(), zero());
  if (collider != NONE && !colliderAt(collider).isFlat) seat.obstacle = colliderAt(collider);
  seat.size = nodeAt(batch.nodeIn(seat.slotB)).radius;
  listProp(seat, prop, lane + offsetof<ContactBlock>('startGap'), lane + offsetof<ContactBlock>('support'));
}

function draftManifold(batch: Batch, draft: Draft, lane: RigidBlock): void {
  const at = changetype<usize>(lane);
  const manifold = manifoldIn(at);
  let impulse: f32 = 0;
  for (let i = 0; i < manifold.count; i++) impulse += laneValue(changetype<usize>(lane.point(i)), offsetof<Point>('impulse'));
  const seat = startSeat(batch, at, manifold.restitution, impulse);
  if (seat == null) return;
  const armA = laneVector(changetype<usize>(lane.side(1)), offsetof<Side>('armX'));
  const armB = laneVector(changetype<usize>(lane.side(0)), offsetof<Side>('armX'));
  const s = laneVector(changetype<usize>(lane.axis(1)), 0);
  const t = laneVector(changetype<usize>(lane.axis(2)), 0);
  seat.lane = lane;
  seat.load = impulse * batch.h;
  seat.size = manifold.size;
  seat.spread = laneValue(at, offsetof<RigidBlock>('spread'));
  for (let i = 0; i < manifold.count; i++) {
    const point = changetype<usize>(lane.point(i));
    if (laneValue(point, offsetof<Point>('mass')) == 0) continue;
    const from = addScaled(addScaled(zero(), t, laneValue(point, offsetof<Point>('leverS'))), s, -laneValue(point, offsetof<Point>('leverT')));
    const prop = draftProp(batch, draft, seat, manifold.normal, addScaled(armA, from, 1), addScaled(armB, from, 1));
    listProp(seat, prop, point + offsetof<Point>('startGap'), point + offsetof<Point>('impulse'));
  }
  if (manifold.friction == 0 || seat.props == null) return;
  const friction = manifold.count == 1 ? changetype<Prop>(seat.props) : draftProp(batch, draft, seat, manifold.normal, armA, armB);
  friction.isSlipping = impulse == 0 || isAtLimit(manifold, impulse / batch.h);
  seat.friction = friction;
  seat.drag = scale(manifold.drag, -batch.h * batch.h);
  seat.coefficient = manifold.friction;
  if (seat.spread == 0) return;
  const twist = changetype<Bound>(takeArray<Bound>(1));
  seat.twist = draft.addBound(twist, turnOf(batch, friction.a), turnOf(batch, friction.b), manifold.normal);
}

// @inline
function isAtLimit(manifold: Manifold, load: f32): bool {
  return lengthOf(manifold.drag) > manifold.friction * load * 0.97;
}

function draftProp(batch: Batch, draft: Draft, seat: Seat, normal: v128, armA: v128, armB: v128): Prop {
  const prop = changetype<Prop>(takeArray<Prop>(1));
  prop.armA = armA;
  prop.armB = armB;
  draft.addBound(prop, endAt(batch, draft, seat.slotA, armA), endAt(batch, draft, seat.slotB, armB), normal);
  return prop;
}

/** `fields` is the address of a lane's `startGap`. Both kinds of block have `gap` after it, and then `impulse`. */
function listProp(seat: Seat, prop: Prop, fields: usize, published: usize): void {
  if (seat.props == null) prop.leads = seat;
  prop.startGap = load<f32>(fields);
  prop.reportedGap = fields + 16;
  prop.published = published;
  prop.least = -Infinity;
  prop.side = i32(load<f32>(fields, 32) == 0);
  prop.nextOfSeat = seat.props;
  seat.props = prop;
}

/** Switches a seat's lane off. With no mass, it keeps the impulses that it is given, and exerts none. */
export function takeOver(seat: Seat): void {
  const lane = changetype<usize>(seat.lane);
  for (let prop = seat.props; prop != null; prop = prop!.nextOfSeat) {
    const gap = prop.reportedGap;
    const impulse = load<f32>(gap, 16);
    store<f32>(gap - 16, OUT_OF_REACH);
    store<f32>(gap, OUT_OF_REACH);
    store<f32>(gap, 0, 16);
    if (lane != 0) {
      store<f32>(gap - 32, 0);
    } else {
      store<f32>(prop.published, impulse);
      store<f32>(prop.published + offsetof<ContactBlock>('limit') - offsetof<ContactBlock>('support'), Infinity);
    }
  }
  if (seat.friction == null) return;
  for (let field = offsetof<RigidBlock>('massSS'); field <= offsetof<RigidBlock>('twist'); field += 16) store<f32>(lane + field, 0);
}
