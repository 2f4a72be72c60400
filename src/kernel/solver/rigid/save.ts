// Saves the forces of a batch's manifolds after the substeps.
import { BODY_COST, requestForContact } from '../../islands/pace';
import { Island } from '../../islands/work';
import { laneValue } from '../../math/lanes';
import { least, most } from '../../math/scalar';
import { add, div, greater, lesser, mul, splat, sub, zero } from '../../math/vector';
import { Vectors, vectorsAt } from '../../math/wide';
import { contactAt } from '../../narrowphase/contacts';
import { Manifold, MOST_POINTS } from '../../state/manifold';
import { itemAt } from '../../state/memory';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { settings } from '../../state/settings';
import { Contacts, FIRST_RIGID, Zone } from '../spans';
import { own } from '../../state/threads';
import { Point, prefetchManifolds, PUSH, RigidBlock, RigidSet, Screw, SETS } from './blocks';

// In girths: the depths that 'auto' allows.
/** Bodies that bear on each other with nothing but faces are a stack, and must be stiff for a tower to stand. */
const STACK_DEPTH: f32 = 0.0015;
const LOOSE_DEPTH: f32 = 0.02;
/** The deepest of many contacts is far deeper than the rest, and lies where nobody sees it. So an island is allowed more, from this many bodies up to so many times. */
const HEAP_BODIES: f32 = 64;
const MOST_LENIENCE: f32 = 6;
/** In such an island something is struck in every tick. That is over before more substeps could help, so a request rises by only this much at a time. */
const HEAP_RISE: f32 = 0.2;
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
    for (let at = span.begin, fetched = at; at < span.end; at += set.stride) {
      if (at == fetched) fetched = prefetchManifolds(set, at, span.end);
      saveBlock(contacts, set, changetype<RigidBlock>(at));
    }
    if (settings().watched == 0) continue;
    for (let i = span.after(-1); i < work.contactCount; i = span.after(i)) {
      const contact = contactAt(work.contacts, i);
      const lane = changetype<RigidBlock>(contact.lane);
      contact.setOutcome(
        laneValue(changetype<usize>(lane.total), offsetof<Screw>('alongN')),
        laneValue(changetype<usize>(lane.point(0)), offsetof<Point>('gap')),
      );
    }
  }
}

function inWorld(block: RigidBlock, n: v128, s: v128, t: v128, factor: v128): Vectors {
  return vectorsAt(own(SPARE), 0).setScaled(block.axis(0), mul(n, factor)).addScaled(block.axis(1), mul(s, factor)).addScaled(block.axis(2), mul(t, factor));
}

/** Leaves the least gap in the first point. */
function saveBlock(contacts: Contacts, set: RigidSet, block: RigidBlock): void {
  const batch = contacts.batch;
  const manifolds = block.sources;
  const rate = splat(1 / batch.h);
  const perTick = splat((1 / settings().fixedDt) as f32);
  const spare = vectorsAt(own(SPARE), 0);
  const total = block.total;
  let impulse = zero();
  let mass = zero();
  let gap = splat(Infinity);
  let pressed = zero();
  for (let i = 0; i < MOST_POINTS; i++) v128.store(own(SPARE) + 16 * i, i < set.points ? mul(block.point(i).impulse, rate) : zero());
  spare.scatter(manifolds, offsetof<Manifold>('pushes'), v128.load(own(SPARE), 48));
  for (let i = 0; i < set.points; i++) {
    impulse = add(impulse, block.point(i).impulse);
    pressed = i32x4.sub(pressed, f32x4.gt(block.point(i).impulse, zero()));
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

  requestPaces(contacts, set, block, impulse, mass, gap, pressed);
}

/** A contact sinks by its load over its mass, and by less with the square of the pace. */
// @inline
function requestPaces(contacts: Contacts, set: RigidSet, block: RigidBlock, impulse: v128, mass: v128, gap: v128, pressed: v128): void {
  const batch = contacts.batch;
  const spare = vectorsAt(own(SPARE), 0);
  spare.gather(block.sources, offsetof<Manifold>('count'));
  const perGirth = div(splat(batch.pace * batch.pace), spare.y);
  // The direct solver's seats have no mass, and do not sink.
  const sinking = v128.and(div(mul(mul(impulse, block.leak), splat(batch.h / PUSH)), mul(mass, sub(splat(1), block.leak))), f32x4.gt(mass, zero()));
  spare.x = pressed;
  // An impact has a great impulse too, and does not sink.
  spare.y = mul(lesser(sinking, f32x4.neg(gap)), perGirth);
  for (let loaded = i32x4.bitmask(f32x4.gt(impulse, zero())); loaded != 0; loaded &= loaded - 1) {
    const offset = 4 * ctz(loaded);
    const lane = changetype<usize>(block) + offset;
    const slot = load<usize>(lane);
    const other = load<usize>(lane, 16);
    const free = batch.nodeIn(batch.isFree(slot) ? slot : other);
    if (laneValue(lane, offsetof<RigidBlock>('friction')) > 0) nodeAt(free).flags |= NodeFlag.Gripped;
    const isPropped = load<bool>(contacts.props + (slot >> 4)) || load<bool>(contacts.props + (other >> 4));
    const isStacked = !set.isAnchored && load<i32>(own(SPARE) + offset) > 2 && !isPropped;
    const bodies = (load<Island>(batch.islands + ((batch.isFree(slot) ? slot : other) >> 2)).size / BODY_COST) as f32;
    const squared = load<f32>(own(SPARE) + offset, 16) / (isStacked ? STACK_DEPTH : LOOSE_DEPTH * least(most(bodies / HEAP_BODIES, 1), MOST_LENIENCE));
    if (squared <= 1) continue;
    const isLimb = nodeAt(free).has(NodeFlag.Jointed) || (batch.isFree(other) && nodeAt(batch.nodeIn(other)).has(NodeFlag.Jointed));
    const pace = sqrt<f32>(squared) * (isLimb ? LIMB_SHARE : 1);
    const earned: f32 = bodies > HEAP_BODIES ? traitsAt(free).contactPace + HEAP_RISE : Infinity;
    if (pace > 1) requestForContact(traitsAt(free), least(pace, earned));
  }
}
