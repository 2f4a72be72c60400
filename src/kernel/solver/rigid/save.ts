// Saves the forces of a batch's manifolds after the substeps.
import { requestForContact } from '../../islands/pace';
import { laneValue } from '../../math/lanes';
import { add, div, greater, lesser, mul, splat, zero } from '../../math/vector';
import { Vectors, vectorsAt } from '../../math/wide';
import { contactAt } from '../../narrowphase/contacts';
import { Manifold, MOST_POINTS } from '../../state/manifold';
import { itemAt } from '../../state/memory';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { settings } from '../../state/settings';
import { Batch } from '../batch';
import { Contacts, FIRST_RIGID, Zone } from '../spans';
import { own } from '../../state/threads';
import { Point, PUSH, RigidBlock, RigidSet, Screw, SETS } from './blocks';

/** In girths: the depth that 'auto' allows a face, which must be stiff for a tower to stand, and a single point. */
const FACE_DEPTH: f32 = 0.0015;
const POINT_DEPTH: f32 = 0.02;
/** Of the pace that those ask for, for a body with joints. */
const LIMB_SHARE: f32 = 0.3;

/** Room for two vectors, or for the push at each point. */
const SPARE = memory.data(2 * offsetof<Vectors>(), 16);

/** A task for `inZones`. */
export function saveManifolds(contacts: Contacts, zone: Zone): void {
  const work = contacts.batch.work;
  for (let index = 0; index < SETS; index++) {
    const set = itemAt<RigidSet>(contacts.rigid, index);
    const span = zone.span(FIRST_RIGID + index);
    for (let at = span.begin; at < span.end; at += set.stride) saveBlock(contacts.batch, set, changetype<RigidBlock>(at));
    if (settings().watched == 0) continue;
    for (let i = span.after(-1); i < work.contactCount; i = span.after(i)) {
      const contact = contactAt(work.contacts, i);
      const lane = changetype<RigidBlock>(contact.lane);
      contact.setOutcome(laneValue(changetype<usize>(lane.total), offsetof<Screw>('alongN')), laneValue(changetype<usize>(lane.point(0)), offsetof<Point>('gap')));
    }
  }
}

function inWorld(block: RigidBlock, n: v128, s: v128, t: v128, factor: v128): Vectors {
  return vectorsAt(own(SPARE), 0).setScaled(block.axis(0), mul(n, factor)).addScaled(block.axis(1), mul(s, factor)).addScaled(block.axis(2), mul(t, factor));
}

/** Leaves the least gap in the first point. */
function saveBlock(batch: Batch, set: RigidSet, block: RigidBlock): void {
  const manifolds = block.sources;
  const rate = splat(1 / batch.h);
  const perTick = splat((1 / settings().fixedDt) as f32);
  const spare = vectorsAt(own(SPARE), 0);
  const total = block.total;
  let impulse = zero();
  let mass = zero();
  let gap = splat(Infinity);
  for (let i = 0; i < MOST_POINTS; i++) v128.store(own(SPARE) + 16 * i, i < set.points ? mul(block.point(i).impulse, rate) : zero());
  spare.scatter(manifolds, offsetof<Manifold>('pushes'), v128.load(own(SPARE), 48));
  for (let i = 0; i < set.points; i++) {
    impulse = add(impulse, block.point(i).impulse);
    mass = add(mass, block.point(i).mass);
    gap = lesser(gap, block.point(i).gap);
  }
  block.point(0).gap = gap;
  inWorld(block, zero(), block.dragS, block.dragT, rate).scatter(manifolds, offsetof<Manifold>('drag'), mul(block.twist, rate));
  inWorld(block, total.alongN, total.alongS, total.alongT, perTick).scatter(manifolds, offsetof<Manifold>('force'), zero());
  const moment = vectorsAt(own(SPARE), 1).setCross(block.side(0).arm, spare);
  inWorld(block, total.aboutN, total.aboutS, total.aboutT, perTick).addScaled(moment, splat(1)).scatter(manifolds, offsetof<Manifold>('torque'), zero());
  spare.gather(manifolds, offsetof<Manifold>('fromB'));
  spare.scatter(manifolds, offsetof<Manifold>('fromB'), greater(f32x4.neg(gap), zero()));

  spare.gather(manifolds, offsetof<Manifold>('count'));
  const allowed = mul(spare.y, v128.bitselect(splat(FACE_DEPTH), splat(POINT_DEPTH), i32x4.gt_s(spare.x, i32x4.splat(2))));
  const sinking = div(mul(impulse, splat((batch.pace * batch.pace * batch.h * set.leak) / (PUSH * (1 - set.leak)))), mass);
  // The direct solver's seats have no mass, and do not sink.
  spare.x = v128.and(f32x4.sqrt(div(sinking, allowed)), f32x4.gt(mass, zero()));
  for (let loaded = i32x4.bitmask(f32x4.gt(impulse, zero())); loaded != 0; loaded &= loaded - 1) {
    const offset = 4 * ctz(loaded);
    const lane = changetype<usize>(block) + offset;
    const slot = load<usize>(lane);
    const other = load<usize>(lane, 16);
    const free = batch.nodeIn(batch.isFree(slot) ? slot : other);
    if (laneValue(lane, offsetof<RigidBlock>('friction')) > 0) nodeAt(free).flags |= NodeFlag.Gripped;
    const isLimb = nodeAt(free).has(NodeFlag.Jointed) || (batch.isFree(other) && nodeAt(batch.nodeIn(other)).has(NodeFlag.Jointed));
    const pace = load<f32>(own(SPARE) + offset) * (isLimb ? LIMB_SHARE : 1);
    if (pace > 1) requestForContact(traitsAt(free), pace);
  }
}
