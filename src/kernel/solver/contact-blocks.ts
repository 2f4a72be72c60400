// Lays a batch's contacts out in blocks of four before the substeps, and saves their forces after them.
import { requestForContact } from '../islands/pace';
import { dotLanes } from '../math/lanes';
import { least, most } from '../math/scalar';
import { add, greater, mul, splat, sub, wOf, xOf, yOf, zero, zOf } from '../math/vector';
import { Contact, contactAt } from '../narrowphase/contacts';
import { colliderAt } from '../state/collider';
import { NONE, strideOf, takeArray } from '../state/memory';
import { Node, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { pairAt } from '../state/pair';
import { settings } from '../state/settings';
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
  startGap: v128;
  gap: v128;
  /** 1 / (wa + wb), for the inverse masses w. 0 in an empty lane. */
  mass: v128;
  /** Along the normal, in this substep. */
  impulse: v128;
  friction: v128;
  /** The friction impulse on `a`. A particle is as heavy every way, so it needs no tangent basis. */
  dragX: v128;
  dragY: v128;
  dragZ: v128;
  /** The normal impulse where the direct solver supplies it. Friction needs to know. */
  support: v128;
  pairs: v128;
}

/** Contacts between two free particles, or between a free particle and something fixed. */
@unmanaged
export class ContactSet {
  begin: usize;
  end: usize;
  colouring: Colouring;
  hasBounce: bool;
  /** Some lane has overlap that no load has caused. */
  hasOverlap: bool;
}

@unmanaged
export class Contacts {
  mutual: ContactSet;
  anchored: ContactSet;
  /** Passes that are left in this tick, beyond those of every substep. */
  sparePasses: i32;
}

// @inline
export function laneValue(lane: usize, field: usize): f32 {
  return load<f32>(lane + field);
}

export function prepareContacts(batch: Batch): Contacts {
  const work = batch.work;
  const contacts = changetype<Contacts>(takeArray<Contacts>(1));
  contacts.mutual = startSet(batch);
  contacts.anchored = startSet(batch);
  for (let i = 0; i < work.contactCount; i++) {
    const contact = contactAt(work.contacts, i);
    if (contact.batch != batch.index) continue;
    contact.colour = setOf(contacts, contact).colouring.choose(nodeAt(contact.a).slot, nodeAt(contact.b).slot);
  }
  allocateBlocks(contacts.mutual);
  allocateBlocks(contacts.anchored);
  const blocks = ((contacts.anchored.end - contacts.mutual.begin) / strideOf<ContactBlock>()) as i32;
  if (settings().iterations == 0) contacts.sparePasses = SPARE_BLOCKS / (blocks + 1);
  for (let i = 0; i < work.contactCount; i++) {
    const contact = contactAt(work.contacts, i);
    if (contact.batch == batch.index) fillLane(setOf(contacts, contact), contact);
  }
  splitForces(batch, contacts.mutual);
  splitForces(batch, contacts.anchored);
  return contacts;
}

function startSet(batch: Batch): ContactSet {
  const set = changetype<ContactSet>(takeArray<ContactSet>(1));
  set.colouring = startColouring(batch);
  return set;
}

function allocateBlocks(set: ContactSet): void {
  const count = set.colouring.layOut();
  set.begin = takeArray<ContactBlock>(count);
  set.end = set.begin + count * strideOf<ContactBlock>();
}

// @inline
function setOf(contacts: Contacts, contact: Contact): ContactSet {
  return nodeAt(contact.b).has(NodeFlag.Fixed) ? contacts.anchored : contacts.mutual;
}

// @inline
function fillLane(set: ContactSet, contact: Contact): void {
  const lane = set.colouring.nextLane(contact.colour, set.begin, strideOf<ContactBlock>());
  const a = nodeAt(contact.a);
  const b = nodeAt(contact.b);
  const pair = pairAt(contact.pair);
  const grip = pair.collider == NONE ? b.grip : sqrt<f32>(colliderAt(pair.collider).friction as f32);
  if (restitutionOf(contact.pair) > 0) set.hasBounce = true;
  store<i32>(lane, a.slot, offsetof<ContactBlock>('slotsA'));
  store<i32>(lane, b.slot, offsetof<ContactBlock>('slotsB'));
  store<i32>(lane, contact.pair, offsetof<ContactBlock>('pairs'));
  store<f32>(lane, xOf(contact.plane), offsetof<ContactBlock>('normalX'));
  store<f32>(lane, yOf(contact.plane), offsetof<ContactBlock>('normalY'));
  store<f32>(lane, zOf(contact.plane), offsetof<ContactBlock>('normalZ'));
  store<f32>(lane, wOf(contact.plane), offsetof<ContactBlock>('startGap'));
  store<f32>(lane, roomOf(set, a, b, wOf(contact.plane), pair.depth), offsetof<ContactBlock>('gap'));
  store<f32>(lane, 1 / (a.inverseMass + b.inverseMass), offsetof<ContactBlock>('mass'));
  store<f32>(lane, a.grip * grip, offsetof<ContactBlock>('friction'));
  store<f32>(lane, pair.forceX, offsetof<ContactBlock>('dragX'));
  store<f32>(lane, pair.forceY, offsetof<ContactBlock>('dragY'));
  store<f32>(lane, pair.forceZ, offsetof<ContactBlock>('dragZ'));
}

/** The gap, without the overlap that is left to the contact's spring. */
// @inline
function roomOf(set: ContactSet, a: Node, b: Node, gap: f32, loadedDepth: f32): f32 {
  if (gap + loadedDepth > -STRAY_DEPTH * a.radius || a.has(NodeFlag.Linked) || (b.has(NodeFlag.Linked) && b.isActive)) return most(gap, 0);
  set.hasOverlap = true;
  return gap + loadedDepth;
}

// @inline
export function restitutionOf(id: i32): f32 {
  const pair = pairAt(id);
  const other = pair.collider == NONE ? nodeAt(pair.b).restitution : (colliderAt(pair.collider).restitution as f32);
  return select<f32>(other, nodeAt(pair.a).restitution, other > nodeAt(pair.a).restitution);
}

/** The drag lanes arrive holding the whole force of the last tick. Splits it along the new normal, as impulses. */
function splitForces(batch: Batch, set: ContactSet): void {
  const h = splat(batch.h);
  for (let at = set.begin; at < set.end; at += strideOf<ContactBlock>()) {
    const block = changetype<ContactBlock>(at);
    const normalForce = dotLanes(block.dragX, block.dragY, block.dragZ, block.normalX, block.normalY, block.normalZ);
    const dragTime = v128.and(h, f32x4.gt(block.friction, zero()));
    block.impulse = mul(greater(normalForce, zero()), h);
    block.dragX = mul(sub(block.dragX, mul(normalForce, block.normalX)), dragTime);
    block.dragY = mul(sub(block.dragY, mul(normalForce, block.normalY)), dragTime);
    block.dragZ = mul(sub(block.dragZ, mul(normalForce, block.normalZ)), dragTime);
  }
}

/** Makes it look as if the contacts had just given last tick's impulses, so that the first substep repeats them. */
export function warmStart(batch: Batch, set: ContactSet): void {
  for (let at = set.begin; at < set.end; at += strideOf<ContactBlock>()) {
    const block = changetype<ContactBlock>(at);
    const x = add(mul(block.impulse, block.normalX), block.dragX);
    const y = add(mul(block.impulse, block.normalY), block.dragY);
    const z = add(mul(block.impulse, block.normalZ), block.dragZ);
    scatter(batch.unpushed, at, f32x4.neg(x), f32x4.neg(y), f32x4.neg(z), true);
  }
}

export function saveContacts(batch: Batch, set: ContactSet, isMutual: bool): void {
  const rate = splat(1 / batch.h);
  for (let at = set.begin; at < set.end; at += strideOf<ContactBlock>()) {
    const block = changetype<ContactBlock>(at);
    block.impulse = add(block.impulse, block.support);
    block.dragX = mul(add(mul(block.impulse, block.normalX), block.dragX), rate);
    block.dragY = mul(add(mul(block.impulse, block.normalY), block.dragY), rate);
    block.dragZ = mul(add(mul(block.impulse, block.normalZ), block.dragZ), rate);
    for (let lane = at; lane < at + 16; lane += 4) saveLane(batch, lane, isMutual);
  }
}

// @inline
function saveLane(batch: Batch, lane: usize, isMutual: bool): void {
  const id = load<i32>(lane, offsetof<ContactBlock>('pairs'));
  if (id == NONE) return;
  const pair = pairAt(id);
  pair.setForce(
    laneValue(lane, offsetof<ContactBlock>('dragX')),
    laneValue(lane, offsetof<ContactBlock>('dragY')),
    laneValue(lane, offsetof<ContactBlock>('dragZ')),
  );
  pair.depth = most(-laneValue(lane, offsetof<ContactBlock>('gap')), 0);
  const a = nodeAt(pair.a);
  const impulse = laneValue(lane, offsetof<ContactBlock>('impulse'));
  if (impulse * laneValue(lane, offsetof<ContactBlock>('friction')) > 0) a.flags |= NodeFlag.Gripped;
  if (!isMutual) return;
  // A soft contact sinks by force / (mass·ω²), and ω grows with the pace.
  const b = nodeAt(pair.b);
  const depth = (impulse * batch.h * (a.inverseMass + b.inverseMass)) / (CONTACT_FREQUENCY * CONTACT_FREQUENCY);
  const squaredPace = (batch.pace * batch.pace * depth) / (ALLOWED_DEPTH * least(a.radius, b.radius));
  if (squaredPace > 1) requestForContact(traitsAt(pair.a), sqrt<f32>(squaredPace));
}
