// Lays out in blocks of four the links that the direct solver does not take, and saves their tensions.
import { requestForLink } from '../islands/pace';
import { most } from '../math/scalar';
import { xOf, yOf, zOf } from '../math/vector';
import { breakLink, Link, linkAt, LinkFlag } from '../state/link';
import { NONE, strideOf, take, takeArray } from '../state/memory';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { Batch } from './batch';
import { blockOf, startColouring } from './colouring';

/** The stretch beyond its compliance that 'auto' allows a link. */
const ALLOWED_STRAIN: f32 = 0.04;

/** A multiplier λ is a tension × h². */
@unmanaged
export class LinkBlock {
  slotsA: v128;
  slotsB: v128;
  /** From `b` to `a`, at the start of the tick. */
  x: v128;
  y: v128;
  z: v128;
  restLength: v128;
  /** 1 / (wa + wb + softness). 0 in an empty or broken lane. */
  mass: v128;
  /** The sum of λ over the substeps so far. */
  total: v128;
  /** Any bit set: some lane is not simply rigid, and the fields down to `limit` count. */
  isGeneral: v128;
  softness: v128;
  /** The share of the stiffness that is the damper's. */
  dampedShare: v128;
  lambda: v128;
  /** The least λ: 0 for a slack link. */
  floor: v128;
  /** The total at which it breaks. */
  limit: v128;
  links: v128;
}

@unmanaged
export class LinkSet {
  begin: usize;
  end: usize;
  /** Where each particle would end the substep. w: inverse mass. */
  predictions: usize;
}

/** Spring and damper together, over one substep: the λ of a metre of stretch, h²/compliance + h·damping. */
// @inline
export function softnessOf(link: Link, h: f64, springShare: f64): f64 {
  return link.compliance / (h * (h * springShare + link.damping * link.compliance));
}

export function prepareLinks(batch: Batch): LinkSet {
  const work = batch.work;
  const set = changetype<LinkSet>(takeArray<LinkSet>(1));
  if (batch.linkedEnd == 16) return set;
  const colouring = startColouring(batch);
  for (let i = 0; i < work.linkCount; i++) {
    const live = work.linkAt(i);
    if (live.batch != batch.index || live.isDirect) continue;
    const link = linkAt(live.link);
    live.colour = colouring.choose(nodeAt(link.a).slot, nodeAt(link.b).slot);
  }
  const count = colouring.layOut();
  set.begin = takeArray<LinkBlock>(count);
  set.end = set.begin + count * strideOf<LinkBlock>();
  if (count == 0) return set;
  set.predictions = take(batch.end);
  for (let i = 0; i < work.linkCount; i++) {
    const live = work.linkAt(i);
    if (live.batch == batch.index && !live.isDirect) fillLane(batch, colouring.nextLane(live.colour, set.begin, strideOf<LinkBlock>()), live.link);
  }
  return set;
}

// @inline
function fillLane(batch: Batch, lane: usize, id: i32): void {
  const link = linkAt(id);
  const a = nodeAt(link.a);
  const b = nodeAt(link.b);
  const between = b.to(a);
  let softness: f32 = 0;
  if (link.compliance > 0) {
    softness = min(softnessOf(link, batch.h, 1), 1e30) as f32;
    store<f32>(lane, softness * batch.h * (link.damping as f32), offsetof<LinkBlock>('dampedShare'));
    // In a mesh, one pass adds about (wa + wb) / 2 of softness by itself.
    if (batch.iterations == 1) softness = most(softness - (a.inverseMass + b.inverseMass) * 0.5, softness * 0.01);
    store<f32>(lane, softness, offsetof<LinkBlock>('softness'));
  }
  const isSlack = link.has(LinkFlag.Slack);
  if (softness > 0 || isSlack || link.breakForce < Infinity) blockOf<LinkBlock>(lane).isGeneral = i32x4(1, 0, 0, 0);
  store<i32>(lane, a.slot, offsetof<LinkBlock>('slotsA'));
  store<i32>(lane, b.slot, offsetof<LinkBlock>('slotsB'));
  store<i32>(lane, id, offsetof<LinkBlock>('links'));
  store<f32>(lane, xOf(between), offsetof<LinkBlock>('x'));
  store<f32>(lane, yOf(between), offsetof<LinkBlock>('y'));
  store<f32>(lane, zOf(between), offsetof<LinkBlock>('z'));
  store<f32>(lane, link.restLength as f32, offsetof<LinkBlock>('restLength'));
  store<f32>(lane, 1 / (a.inverseMass + b.inverseMass + softness), offsetof<LinkBlock>('mass'));
  store<f32>(lane, isSlack ? 0 : -Infinity, offsetof<LinkBlock>('floor'));
  store<f32>(lane, (link.breakForce as f32) * totalPerNewton(batch), offsetof<LinkBlock>('limit'));
}

/** The sum of λ over a tick, for a steady tension of one newton. */
// @inline
export function totalPerNewton(batch: Batch): f32 {
  return batch.h * batch.h * (batch.substeps as f32);
}

export function saveLinks(batch: Batch, set: LinkSet): void {
  const newtons: f32 = 1 / totalPerNewton(batch);
  for (let at = set.begin; at < set.end; at += strideOf<LinkBlock>()) {
    for (let lane = at; lane < at + 16; lane += 4) {
      const id = load<i32>(lane, offsetof<LinkBlock>('links'));
      if (id == NONE) break;
      const link = linkAt(id);
      const total = load<f32>(lane, offsetof<LinkBlock>('total'));
      link.tension = link.lastTension = total * newtons;
      if (load<f32>(lane, offsetof<LinkBlock>('mass')) == 0) breakLink(id, link.tension);
      else requestPace(batch, link, total / (batch.substeps as f32));
    }
  }
}

/** One pass leaves a link about λ·(wa + wb) too long, and λ shrinks with the square of the pace. */
// @inline
function requestPace(batch: Batch, link: Link, lambda: f32): void {
  const a = nodeAt(link.a);
  const error = lambda * (a.inverseMass + nodeAt(link.b).inverseMass);
  const allowed = ALLOWED_STRAIN * (((link.restLength + link.compliance * link.tension) as f32) + a.radius);
  if (batch.pace * batch.pace * error > allowed) {
    requestForLink(traitsAt(a.has(NodeFlag.Fixed) ? link.b : link.a), batch.pace * sqrt<f32>(error / allowed));
  }
}
