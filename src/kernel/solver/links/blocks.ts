// Lays out the links that the direct solver does not take in blocks of four, for XPBD in ./solve.ts, and saves their tensions.
import { ALLOWED_STRAIN, Demand, reportError } from '../../islands/substeps';
import { most } from '../../math/scalar';
import { greater, lengthOf, mul, splat, xOf, yOf, zOf } from '../../math/vector';
import { take, takeArray, takeLines, takeZeroed } from '../../memory/scratch';
import { NONE, strideOf } from '../../memory/tables';
import { deformableAt } from '../../state/deformable';
import { breakLink, COMPRESSION_SHARE, Link, linkAt, LinkFlag, LinkKind } from '../../state/link';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { settings } from '../../state/settings';
import { LiveLink } from '../../state/work';
import { Batch, SLOT } from '../batch/batch';
import { startColouring } from '../batch/colouring';
import { compensateLink, noteStrain } from './compensation';

/** All that rigid links need, in two cache lines. A multiplier λ is a tension × h². */
@unmanaged
export class LinkBlock {
  slotsA: v128;
  slotsB: v128;
  /** From `b` to `a`, at the start of the interval. */
  x: v128;
  y: v128;
  z: v128;
  restLength: v128;
  /** 1 / (wa + wb + softness). 0 in an empty or broken lane. */
  mass: v128;
  /** The sum of λ over the substeps so far. */
  total: v128;
}

/** The extra data of springs and of slack or breakable links. All zeros stands for a rigid link. */
@unmanaged
export class LinkExtras {
  softness: v128;
  /** The share of the stiffness that is the damper's. */
  dampedShare: v128;
  lambda: v128;
  /** All bits set in a slack lane. */
  isSlack: v128;
  /** 1 / the sum of λ at which the link breaks. */
  inverseBreakTotal: v128;
}

@unmanaged
export class LinkSet {
  begin: usize;
  end: usize;
  /** One for each block, unless all are rigid. */
  extras: usize;
  /** Four link ids for each block. */
  ids: usize;
  /** The most general LinkKind among its links. */
  kind: i32;
  /** Where each particle would end the substep. w: inverse mass. */
  predictions: usize;

  /** These two take the address of a block or of a lane, and give the matching address in `extras` or in `ids`. */
  @inline
  extrasOf(lane: usize): usize {
    return this.extras + ((lane - this.begin) / strideOf<LinkBlock>()) * strideOf<LinkExtras>() + (lane & 15);
  }

  @inline
  idOf(lane: usize): usize {
    return this.ids + ((lane - this.begin) / strideOf<LinkBlock>()) * 16 + (lane & 15);
  }
}

/** Spring and damper together, over one substep: the stretch for a unit of λ, 1 / (springShare·h²/compliance + h·damping). */
// @inline
export function softnessOf(link: Link, h: f64, springShare: f64): f64 {
  return link.compliance / (h * (h * springShare + link.damping * link.compliance));
}

// @inline
function isIterated(live: LiveLink): bool {
  return !live.isDirect && live.kind != LinkKind.Joint;
}

export function prepareLinks(batch: Batch): LinkSet {
  const work = batch.work;
  const set = changetype<LinkSet>(takeArray<LinkSet>(1));
  if (batch.linkedEnd == SLOT) return set;
  const colouring = startColouring(batch);
  let kind: i32 = LinkKind.Rigid;
  for (let i = 0; i < work.linkCount; i++) {
    const live = work.linkAt(i);
    if (!isIterated(live)) continue;
    live.colour = colouring.choose(live.a.slot, live.b.slot);
    kind = max<i32>(kind, live.kind);
  }
  const count = colouring.layOut();
  if (count == 0) return set;
  set.kind = kind;
  set.begin = takeLines(count, strideOf<LinkBlock>());
  set.end = set.begin + count * strideOf<LinkBlock>();
  set.ids = takeZeroed(count * 16);
  if (kind != LinkKind.Rigid) set.extras = takeArray<LinkExtras>(count);
  set.predictions = take(batch.end);
  for (let i = 0; i < work.linkCount; i++) {
    const live = work.linkAt(i);
    if (isIterated(live)) fillLane(batch, set, colouring.nextLane(live.colour, set.begin, strideOf<LinkBlock>()), live);
  }
  colouring.pad(set.begin, strideOf<LinkBlock>(), strideOf<LinkBlock>());
  return set;
}

// @inline
function fillLane(batch: Batch, set: LinkSet, lane: usize, live: LiveLink): void {
  const link = linkAt(live.link);
  const a = live.a;
  const b = live.b;
  const between = b.to(a);
  const inverseMass = a.inverseMass + b.inverseMass;
  const softness = set.kind == LinkKind.Rigid ? (0 as f32) : fillExtras(batch, set.extrasOf(lane), link, inverseMass);
  store<i32>(set.idOf(lane), live.link);
  store<i32>(lane, a.slot, offsetof<LinkBlock>('slotsA'));
  store<i32>(lane, b.slot, offsetof<LinkBlock>('slotsB'));
  store<f32>(lane, xOf(between), offsetof<LinkBlock>('x'));
  store<f32>(lane, yOf(between), offsetof<LinkBlock>('y'));
  store<f32>(lane, zOf(between), offsetof<LinkBlock>('z'));
  const compensation = a.flags & b.flags & NodeFlag.Cloth ? compensateLink(link, lengthOf(between)) : (0 as f32);
  store<f32>(lane, (link.restLength as f32) + compensation, offsetof<LinkBlock>('restLength'));
  store<f32>(lane, 1 / (inverseMass + softness), offsetof<LinkBlock>('mass'));
  store<f32>(lane, 0, offsetof<LinkBlock>('total'));
}

/** Returns the softness. */
// @inline
function fillExtras(batch: Batch, lane: usize, link: Link, inverseMass: f32): f32 {
  if (link.has(LinkFlag.Slack)) store<i32>(lane, -1, offsetof<LinkExtras>('isSlack'));
  if (link.breakForce < Infinity) store<f32>(lane, min(1 / breakTotalOf(batch, link), 1e30) as f32, offsetof<LinkExtras>('inverseBreakTotal'));
  if (link.compliance == 0) return 0;
  let softness = min(softnessOf(link, batch.h, 1), 1e30) as f32;
  store<f32>(lane, softness * batch.h * (link.damping as f32), offsetof<LinkExtras>('dampedShare'));
  // In a mesh, one pass adds about (wa + wb) / 2 of softness by itself.
  if (batch.iterations == 1) softness = most(softness - inverseMass * 0.5, softness * 0.01);
  store<f32>(lane, softness, offsetof<LinkExtras>('softness'));
  return softness;
}

/** The sum of λ over a tick, for a steady tension of one newton. */
// @inline
export function totalPerNewton(batch: Batch): f32 {
  return batch.h * batch.h * (batch.substeps as f32);
}

export function saveLinks(batch: Batch, set: LinkSet): void {
  const newtons: f32 = 1 / totalPerNewton(batch);
  const strainScale = splat((ALLOWED_STRAIN * (batch.substeps as f32)) / (batch.multiplier * batch.multiplier));
  for (let at = set.begin; at < set.end; at += strideOf<LinkBlock>()) {
    const block = changetype<LinkBlock>(at);
    // Tests all four lanes at once for a need of more substeps. It may give a false positive, but no false negative.
    const mayRequest =
      v128.any_true(f32x4.gt(greater(block.total, mul(block.total, splat(-1 / COMPRESSION_SHARE))), mul(mul(block.restLength, block.mass), strainScale))) ||
      set.kind == LinkKind.General;
    for (let lane = at; lane < at + 16; lane += 4) {
      const id = load<i32>(set.idOf(lane));
      if (id == NONE) break;
      const link = linkAt(id);
      const total = load<f32>(lane, offsetof<LinkBlock>('total'));
      link.tension = batch.meanOf(link.tension, (link.lastTension = total * newtons));
      if (!mayRequest) continue;
      if (load<f32>(lane, offsetof<LinkBlock>('mass')) == 0) breakLink(id, link.tension);
      else requestSubsteps(batch, link, total / (batch.substeps as f32));
    }
  }
}

/** One pass leaves a link about λ·(wa + wb) too long, and λ shrinks with the square of the substep multiplier. */
export function requestSubsteps(batch: Batch, link: Link, lambda: f32): void {
  const a = nodeAt(link.a);
  const error = most(lambda, -lambda / COMPRESSION_SHARE) * (a.inverseMass + nodeAt(link.b).inverseMass);
  const allowed = ALLOWED_STRAIN * (((link.restLength + link.compliance * abs(link.tension)) as f32) + a.radius);
  if (a.has(NodeFlag.Cloth)) noteStrain(deformableAt(traitsAt(link.a).deformable), (ALLOWED_STRAIN * error) / allowed);
  if (batch.multiplier * batch.multiplier * error > allowed) {
    reportError(traitsAt(a.has(NodeFlag.Fixed) ? link.b : link.a), Demand.Link, batch.atBaseRate(error / allowed));
  }
}

/** The sum of λ over this interval at which a link's mean tension over the tick would pass its break force. */
export function breakTotalOf(batch: Batch, link: Link): f64 {
  return max(link.breakForce * settings().fixedDt - abs(link.tension) * settings().intervalStart, 1e-30) * batch.h;
}
