// Lays a batch's contacts out in blocks of four before the substeps, and saves their forces after them.
import { requestForContact } from '../islands/pace';
import { laneValue, laneVector, setLaneVector } from '../math/lanes';
import { least, most } from '../math/scalar';
import { add, addScaled, dot, lengthOf, mul, scale, sub, wOf, zero } from '../math/vector';
import { Contact, contactAt, planeOf } from '../narrowphase/contacts';
import { addJolt } from '../queries/loads';
import { colliderAt } from '../state/collider';
import { NONE, takeArray } from '../state/memory';
import { Node, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { Pair, pairAt } from '../state/pair';
import { mixFriction, settings } from '../state/settings';
import { Batch } from './batch';
import { BlockSet } from './colouring';
import { scatter } from './gather';
import { ANCHORED, Contacts, inParticleZones, layOutSet, MUTUAL, Span, Zone } from './spans';

/** In radii: the depth that 'auto' allows a loaded contact. */
const ALLOWED_DEPTH: f32 = 0.03;
/** In radii: an overlap of up to this is left to the contact, whatever caused it. */
const STRAY_DEPTH: f32 = 0.01;
/** What 'auto' may spend on impacts in a tick, in passes over one block. */
const SPARE_BLOCKS = 16384;
/** A contact's natural frequency, in radians a substep: a quarter of a cycle, the most that stays steady. */
export const CONTACT_FREQUENCY: f32 = 1.5707964;

@unmanaged
export class ContactBlock {
  slotsA: v128;
  slotsB: v128;
  /** Pointing at `a`. */
  normalX: v128;
  normalY: v128;
  normalZ: v128;
  /** 1 / (wa + wb), for the inverse masses w. 0 in an empty lane. */
  mass: v128;
  startGap: v128;
  gap: v128;
  /** Along the normal, in this substep. */
  impulse: v128;
  // The blocks of a plain set end here.
  friction: v128;
  /** The friction impulse on `a`. A particle is as heavy every way, so it needs no tangent basis. */
  dragX: v128;
  dragY: v128;
  dragZ: v128;
  /** The normal impulse where the direct solver supplies it. Friction needs to know. */
  support: v128;
  restitution: v128;
  /** The largest impulse along the normal, and the largest of friction. */
  limit: v128;
  // And those of a set that is not tallied end here.
  /** The impulse on `a` so far in this tick. */
  totalX: v128;
  totalY: v128;
  totalZ: v128;
}

/** Contacts between two free particles, or between a free particle and something fixed. */
@unmanaged
export class ContactSet extends BlockSet {
  /** It has no friction, no bounce, no cloth and nothing fixed. */
  isPlain: bool;
  /** Something may ask what it has exerted over the tick. */
  isTallied: bool;
  /** Some lane has overlap that no load has caused. */
  hasOverlap: bool;
}

export function prepareContacts(contacts: Contacts): void {
  const work = contacts.batch.work;
  contacts.mutual = changetype<ContactSet>(takeArray<ContactSet>(1));
  contacts.anchored = changetype<ContactSet>(takeArray<ContactSet>(1));
  contacts.mutual.isTallied = contacts.isWatched;
  contacts.mutual.isPlain = !contacts.isRich && !contacts.isWatched;
  contacts.anchored.isTallied = true;
  const blocks = allocateBlocks(contacts, MUTUAL) + allocateBlocks(contacts, ANCHORED);
  if (settings().iterations == 0) contacts.sparePasses = SPARE_BLOCKS / (blocks + (work.hasBodies ? work.contactCount + work.linkCount : 0) + 1);
  inParticleZones(contacts, fillZone);
}

// @inline
export function setOf(contacts: Contacts, kind: i32): ContactSet {
  return kind == MUTUAL ? contacts.mutual : contacts.anchored;
}

function allocateBlocks(contacts: Contacts, kind: i32): i32 {
  const set = setOf(contacts, kind);
  return layOutSet(contacts, kind, set, set.isPlain ? offsetof<ContactBlock>('friction') : set.isTallied ? offsetof<ContactBlock>() : offsetof<ContactBlock>('totalX'));
}

function fillZone(contacts: Contacts, zone: Zone): void {
  const list = contacts.batch.work.contacts;
  const count = contacts.batch.work.contactCount;
  const h = contacts.batch.h;
  for (let kind = MUTUAL; kind <= ANCHORED; kind++) {
    const set = setOf(contacts, kind);
    const span = zone.span(kind);
    for (let i = span.after(-1); i < count; i = span.after(i)) fillLane(set, span, contactAt(list, i), h);
    span.pad(span.begin, set.stride);
    if (set.hasBounce) contacts.hasBounce = true;
  }
}

/** The first guess is the last tick's force, split along the new normal. */
// @inline
function fillLane(set: ContactSet, span: Span, contact: Contact, h: f32): void {
  const lane = span.nextLane(contact.colour, span.begin, set.stride);
  const a = contact.a;
  const b = contact.b;
  const pair = pairAt(contact.pair);
  const plane = planeOf(pair, a, b);
  const normalForce = dot(pair.force, plane);
  contact.setLane(lane);
  store<i32>(lane, a.slot, offsetof<ContactBlock>('slotsA'));
  store<i32>(lane, b.slot, offsetof<ContactBlock>('slotsB'));
  setLaneVector(lane, offsetof<ContactBlock>('normalX'), plane);
  store<f32>(lane, wOf(plane), offsetof<ContactBlock>('startGap'));
  store<f32>(lane, roomOf(set, a, b, wOf(plane), pair.depth), offsetof<ContactBlock>('gap'));
  store<f32>(lane, 1 / (a.inverseMass + b.inverseMass), offsetof<ContactBlock>('mass'));
  store<f32>(lane, most(normalForce, 0) * h, offsetof<ContactBlock>('impulse'));
  if (set.isPlain) return;

  const isParticle = pair.collider == NONE;
  const friction = mixFriction(a.grip, isParticle ? b.grip : colliderAt(pair.collider).grip);
  const restitution = most(a.restitution, isParticle ? b.restitution : colliderAt(pair.collider).bounce);
  if (restitution > 0 && !set.hasBounce) set.hasBounce = true;
  store<f32>(lane, friction, offsetof<ContactBlock>('friction'));
  store<f32>(lane, restitution, offsetof<ContactBlock>('restitution'));
  store<f32>(lane, 0, offsetof<ContactBlock>('support'));
  if (set.isTallied) setLaneVector(lane, offsetof<ContactBlock>('totalX'), zero());
  const limit = limitOf(a, b, h);
  store<f32>(lane, limit, offsetof<ContactBlock>('limit'));
  if ((a.flags | b.flags) & NodeFlag.Fabric) {
    // Fewer substeps than in the last tick make the same force a larger impulse.
    h = least(h, limit / (lengthOf(pair.force) + 1e-30));
    store<f32>(lane, most(normalForce, 0) * h, offsetof<ContactBlock>('impulse'));
  }
  setLaneVector(lane, offsetof<ContactBlock>('dragX'), scale(addScaled(pair.force, plane, -normalForce), friction > 0 ? h : 0));
}

/**
 * Links may hold a particle where a plane forbids it, and the warm start would then grow until it flung the whole mesh.
 * So a linked particle gets enough to stop it, and to move it by its radius in a substep, and no more.
 */
// @inline
function limitOf(a: Node, b: Node, h: f32): f32 {
  if (b.isActive ? !((a.flags | b.flags) & NodeFlag.Fabric) : !a.has(NodeFlag.Linked)) return Infinity;
  return (
    ((b.isActive ? least(a.radius, b.radius) : a.radius) / h + ((wOf(a.travel) + wOf(b.travel)) * 2) / (settings().fixedDt as f32)) /
    (a.inverseMass + b.inverseMass)
  );
}

/** The gap, without the overlap that is left to the contact's spring. */
// @inline
function roomOf(set: ContactSet, a: Node, b: Node, gap: f32, loadedDepth: f32): f32 {
  if (gap + loadedDepth > -STRAY_DEPTH * a.radius || a.has(NodeFlag.Linked) || (b.has(NodeFlag.Linked) && b.isActive)) return most(gap, 0);
  if (!set.hasOverlap) set.hasOverlap = true;
  return gap + loadedDepth;
}

/** Makes it look as if the contacts had just given last tick's impulses, so that the first substep repeats them. */
export function warmStart(batch: Batch, set: ContactSet, span: Span): void {
  for (let at = span.begin; at < span.end; at += set.stride) {
    const block = changetype<ContactBlock>(at);
    let x = mul(block.impulse, block.normalX);
    let y = mul(block.impulse, block.normalY);
    let z = mul(block.impulse, block.normalZ);
    if (!set.isPlain) {
      x = add(x, block.dragX);
      y = add(y, block.dragY);
      z = add(z, block.dragZ);
    }
    scatter(batch.unpushed, at, f32x4.neg(x), f32x4.neg(y), f32x4.neg(z), true);
  }
}

/** After each substep. */
export function tally(set: ContactSet, span: Span): void {
  for (let at = span.begin; set.isTallied && at < span.end; at += set.stride) {
    const block = changetype<ContactBlock>(at);
    const impulse = add(block.impulse, block.support);
    block.totalX = add(block.totalX, add(mul(impulse, block.normalX), block.dragX));
    block.totalY = add(block.totalY, add(mul(impulse, block.normalY), block.dragY));
    block.totalZ = add(block.totalZ, add(mul(impulse, block.normalZ), block.dragZ));
  }
}

export function saveContacts(contacts: Contacts): void {
  const work = contacts.batch.work;
  inParticleZones(contacts, saveZone);
  // Many zones add to one static body.
  for (let number = contacts.batch.zones.leaves; number <= contacts.zoneCount; number++) {
    const span = contacts.zone(number).span(ANCHORED);
    for (let i = span.after(-1); i < work.contactCount; i = span.after(i)) saveJolt(contactAt(work.contacts, i));
  }
}

function saveZone(contacts: Contacts, zone: Zone): void {
  const batch = contacts.batch;
  const list = batch.work.contacts;
  const count = batch.work.contactCount;
  const rate: f32 = 1 / batch.h;
  for (let kind = MUTUAL; kind <= ANCHORED; kind++) {
    const span = zone.span(kind);
    for (let i = span.after(-1); i < count; i = span.after(i)) saveLane(batch, setOf(contacts, kind), kind == MUTUAL, contactAt(list, i), rate);
  }
}

// @inline
function saveLane(batch: Batch, set: ContactSet, isMutual: bool, contact: Contact, rate: f32): void {
  const lane = contact.lane;
  const pair = pairAt(contact.pair);
  const impulse = laneValue(lane, offsetof<ContactBlock>('impulse')) + (set.isPlain ? (0 as f32) : laneValue(lane, offsetof<ContactBlock>('support')));
  let total = scale(laneVector(lane, offsetof<ContactBlock>('normalX')), impulse);
  if (!set.isPlain) {
    total = add(total, laneVector(lane, offsetof<ContactBlock>('dragX')));
    if (impulse * laneValue(lane, offsetof<ContactBlock>('friction')) > 0) nodeAt(pair.a).flags |= NodeFlag.Gripped;
  }
  pair.setForce(scale(total, rate));
  pair.depth = most(-laneValue(lane, offsetof<ContactBlock>('gap')), 0);
  if (isMutual) requestPace(batch, pair, contact.b, impulse / laneValue(lane, offsetof<ContactBlock>('mass')));
  if (!set.isTallied) return;
  const pressing = dot(laneVector(lane, offsetof<ContactBlock>('totalX')), laneVector(lane, offsetof<ContactBlock>('normalX')));
  contact.setOutcome(pressing, laneValue(lane, offsetof<ContactBlock>('gap')));
}

function saveJolt(contact: Contact): void {
  const pair = pairAt(contact.pair);
  if (pair.collider == NONE || nodeAt(pair.b).has(NodeFlag.Ground)) return;
  addJolt(pair.b, nodeAt(pair.a), sub(scale(laneVector(contact.lane, offsetof<ContactBlock>('totalX')), (1 / settings().fixedDt) as f32), pair.force));
}

/** A soft contact sinks by force / (mass·ω²), and ω grows with the pace. `speed` is its impulse over its mass. */
// @inline
function requestPace(batch: Batch, pair: Pair, b: Node, speed: f32): void {
  const sinking = (batch.pace * batch.pace * speed * batch.h) / (CONTACT_FREQUENCY * CONTACT_FREQUENCY);
  if (sinking <= ALLOWED_DEPTH * batch.leastRadius) return;
  const allowed = ALLOWED_DEPTH * least(nodeAt(pair.a).radius, b.radius);
  if (sinking > allowed) requestForContact(traitsAt(pair.a), sqrt<f32>(sinking / allowed));
}
