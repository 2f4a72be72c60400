// Lays a batch's contacts out in blocks of four before the substeps, and saves their forces after them.
import { requestForContact } from '../islands/pace';
import { laneValue, laneVector, setLaneVector } from '../math/lanes';
import { least, most } from '../math/scalar';
import { add, addScaled, dot, lengthOf, mul, scale, sub, wOf, zero } from '../math/vector';
import { Contact, contactAt, planeOf } from '../narrowphase/contacts';
import { addJolt } from '../queries/loads';
import { colliderAt } from '../state/collider';
import { NONE, takeArray, takeLines } from '../state/memory';
import { Node, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { Pair, pairAt } from '../state/pair';
import { mixFriction, settings } from '../state/settings';
import { Batch } from './batch';
import { Colouring, startColouring } from './colouring';
import { scatter } from './gather';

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
export class ContactSet {
  begin: usize;
  end: usize;
  stride: usize;
  count: i32;
  colouring: Colouring;
  /** It has no friction, no bounce, no cloth and nothing fixed. */
  isPlain: bool;
  /** Something may ask what it has exerted over the tick. */
  isTallied: bool;
  hasBounce: bool;
  /** Some lane has overlap that no load has caused. */
  hasOverlap: bool;
}

@unmanaged
export class Contacts {
  mutual: ContactSet;
  anchored: ContactSet;
  /** The sets of manifolds, or 0. */
  rigid: usize;
  /** Passes that are left in this tick, beyond those of every substep. */
  sparePasses: i32;

  @inline
  get blockCount(): i32 {
    return this.mutual.count + this.anchored.count;
  }
}

export function prepareContacts(batch: Batch): Contacts {
  const work = batch.work;
  const contacts = changetype<Contacts>(takeArray<Contacts>(1));
  contacts.mutual = startSet(batch);
  contacts.anchored = startSet(batch);
  let isPlain = true;
  let flags = 0;
  for (let i = 0; i < work.contactCount; i++) {
    const contact = contactAt(work.contacts, i);
    if (contact.batch != batch.index || contact.points > 0) continue;
    const a = contact.a;
    const b = contact.b;
    contact.colour = setOf(contacts, contact).colouring.choose(a.slot, b.slot);
    flags |= a.flags | b.flags;
    if (!b.has(NodeFlag.Fixed) && (mixFriction(a.grip, b.grip) + a.restitution + b.restitution > 0 || (a.flags | b.flags) & NodeFlag.Fabric)) isPlain = false;
  }
  contacts.mutual.isTallied = (flags & NodeFlag.Watched) != 0;
  contacts.anchored.isTallied = true;
  allocateBlocks(contacts.mutual, isPlain && !contacts.mutual.isTallied);
  allocateBlocks(contacts.anchored, false);
  const cost = contacts.blockCount + (work.hasBodies ? work.contactCount + work.linkCount : 0);
  if (settings().iterations == 0) contacts.sparePasses = SPARE_BLOCKS / (cost + 1);
  for (let i = 0; i < work.contactCount; i++) {
    const contact = contactAt(work.contacts, i);
    if (contact.batch == batch.index && contact.points == 0) fillLane(setOf(contacts, contact), contact, batch.h);
  }
  contacts.mutual.colouring.pad(contacts.mutual.begin, contacts.mutual.stride);
  contacts.anchored.colouring.pad(contacts.anchored.begin, contacts.anchored.stride);
  return contacts;
}

function startSet(batch: Batch): ContactSet {
  const set = changetype<ContactSet>(takeArray<ContactSet>(1));
  set.colouring = startColouring(batch);
  return set;
}

function allocateBlocks(set: ContactSet, isPlain: bool): void {
  set.isPlain = isPlain;
  set.stride = isPlain ? offsetof<ContactBlock>('friction') : set.isTallied ? offsetof<ContactBlock>() : offsetof<ContactBlock>('totalX');
  set.count = set.colouring.layOut();
  set.begin = takeLines(set.count, set.stride);
  set.end = set.begin + set.count * set.stride;
}

// @inline
function setOf(contacts: Contacts, contact: Contact): ContactSet {
  return contact.b.has(NodeFlag.Fixed) ? contacts.anchored : contacts.mutual;
}

/** The first guess is the last tick's force, split along the new normal. */
// @inline
function fillLane(set: ContactSet, contact: Contact, h: f32): void {
  const lane = set.colouring.nextLane(contact.colour, set.begin, set.stride);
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
  if (restitution > 0) set.hasBounce = true;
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
  set.hasOverlap = true;
  return gap + loadedDepth;
}

/** Makes it look as if the contacts had just given last tick's impulses, so that the first substep repeats them. */
export function warmStart(batch: Batch, set: ContactSet): void {
  for (let at = set.begin; at < set.end; at += set.stride) {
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
export function tally(set: ContactSet): void {
  for (let at = set.begin; set.isTallied && at < set.end; at += set.stride) {
    const block = changetype<ContactBlock>(at);
    const impulse = add(block.impulse, block.support);
    block.totalX = add(block.totalX, add(mul(impulse, block.normalX), block.dragX));
    block.totalY = add(block.totalY, add(mul(impulse, block.normalY), block.dragY));
    block.totalZ = add(block.totalZ, add(mul(impulse, block.normalZ), block.dragZ));
  }
}

export function saveContacts(batch: Batch, contacts: Contacts): void {
  const work = batch.work;
  const rate: f32 = 1 / batch.h;
  for (let i = 0; i < work.contactCount; i++) {
    const contact = contactAt(work.contacts, i);
    if (contact.batch == batch.index && contact.points == 0) saveLane(batch, contacts, contact, rate);
  }
}

// @inline
function saveLane(batch: Batch, contacts: Contacts, contact: Contact, rate: f32): void {
  const lane = contact.lane;
  const isMutual = lane < contacts.mutual.end;
  const set = isMutual ? contacts.mutual : contacts.anchored;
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
  if (set.isTallied) saveTally(contact, pair);
}

function saveTally(contact: Contact, pair: Pair): void {
  const lane = contact.lane;
  const total = laneVector(lane, offsetof<ContactBlock>('totalX'));
  if (pair.collider != NONE && !contact.b.has(NodeFlag.Ground)) addJolt(pair.b, nodeAt(pair.a), sub(scale(total, (1 / settings().fixedDt) as f32), pair.force));
  contact.setOutcome(dot(total, laneVector(lane, offsetof<ContactBlock>('normalX'))), laneValue(lane, offsetof<ContactBlock>('gap')));
}

/** A soft contact sinks by force / (mass·ω²), and ω grows with the pace. `speed` is its impulse over its mass. */
// @inline
function requestPace(batch: Batch, pair: Pair, b: Node, speed: f32): void {
  const sinking = (batch.pace * batch.pace * speed * batch.h) / (CONTACT_FREQUENCY * CONTACT_FREQUENCY);
  if (sinking <= ALLOWED_DEPTH * batch.leastRadius) return;
  const allowed = ALLOWED_DEPTH * least(nodeAt(pair.a).radius, b.radius);
  if (sinking > allowed) requestForContact(traitsAt(pair.a), sqrt<f32>(sinking / allowed));
}
