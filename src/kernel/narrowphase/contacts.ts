// Turns the pairs that may touch in this tick into contacts. A contact is a plane that holds for the whole tick.
// It exists before the touch does (it is speculative), which is what stops fast particles from tunnelling.
import { isParent } from '../custom/parents';
import { braceForImpact, braceLimbs, LOPSIDED, noteLoad } from '../islands/pace';
import { wake } from '../islands/wake';
import { Work } from '../islands/work';
import { least, most } from '../math/scalar';
import { dot, lengthOf, scale, sub, wOf, withoutW } from '../math/vector';
import { exclude, memberAfter } from '../state/bitset';
import { Collider, colliderAt } from '../state/collider';
import { firstKey, nextKey } from '../state/edge';
import { isStray, Manifold, manifoldAt } from '../state/manifold';
import { itemAt, NONE, strideOf, table, TableId } from '../state/memory';
import { Node, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { Pair, pairAt } from '../state/pair';
import { isCacheFull, prefetch } from '../state/prefetch';
import { sheetAt } from '../state/sheet';
import { updateManifold } from './manifolds';
import { distanceTo } from './shapes';
import { closestGap, CONTACT_MARGIN, planeBetween } from './spheres';
import { planeAlong } from './sweep';

const FETCHED_PAIRS = 64;

/** It is no contact yet, but marks the place of a pair that only one thread may look at. */
export const PUT_OFF: u8 = 255;

@unmanaged
export class Contact {
  pair: i32;
  /** Always free. */
  a: Node;
  b: Node;
  /** Only where there are several. */
  batch: u8;
  colour: u8;
  /** The number of points in its manifold, or 0 if it has none, or PUT_OFF. */
  points: u8;

  @inline
  isIn(work: Work, batch: i32): bool {
    return work.batches == ((1 << batch) as u32) || this.batch == batch;
  }

  /** Its lane of a ContactBlock. Once it has one, that takes the place of `a`. */
  @inline
  get lane(): usize {
    return changetype<usize>(this.a);
  }

  @inline
  setLane(address: usize): void {
    this.a = changetype<Node>(address);
  }

  /** After the solver, in the place of `b`: its impulse along the normal over the tick or, if it had none, minus its gap. */
  @inline
  get outcome(): f32 {
    return load<f32>(changetype<usize>(this), offsetof<Contact>('b'));
  }

  @inline
  setOutcome(impulse: f32, gap: f32): void {
    store<f32>(changetype<usize>(this), impulse > 0 ? impulse : least(-gap, 0), offsetof<Contact>('b'));
  }
}

// @inline
export function contactAt(contacts: usize, index: i32): Contact {
  return itemAt<Contact>(contacts, index);
}

/** For a pair with a fixed or sleeping end: wakes what is about to be touched, and says if the pair is then live. */
function admit(id: i32, pair: Pair): bool {
  const a = nodeAt(pair.a);
  const b = nodeAt(pair.b);
  if (b.has(NodeFlag.Awake)) {
    // A pin that is being moved keeps what it touches awake, however slowly it goes.
    if (isAboutToTouch(pair)) wake(pair.a);
  } else if (!a.isActive) {
    exclude(TableId.AwakePairs, id);
  } else if (b.isAsleep && isAboutToTouch(pair)) {
    wake(pair.b);
  }
  return a.isActive && !b.isAsleep;
}

function isAboutToTouch(pair: Pair): bool {
  const a = nodeAt(pair.a);
  const b = nodeAt(pair.b);
  const radii = a.radius + b.radius;
  return closestGap(a.to(b), sub(b.travel, a.travel), radii) < CONTACT_MARGIN * radii;
}

/** Wakes whatever a static body has been put into. */
export function wakeOverlapped(body: i32): void {
  for (let key = firstKey(TableId.Pairs, body); key != NONE; key = nextKey(TableId.Pairs, key)) {
    const pair = pairAt(key >> 1);
    const node = nodeAt(pair.a);
    // Only a tick can tell what a parent touches.
    if (isParent(pair)) wake(pair.a);
    if (isParent(pair) || (node.flags | nodeAt(body).flags) & (NodeFlag.Sensor | NodeFlag.Skin)) continue;
    table(TableId.Manifolds).reserve(table(TableId.Manifolds).count + 2);
    if ((pair.isRigid ? updateManifold(pair, false) : gapToCollider(node, pair)) < CONTACT_MARGIN * node.radius) wake(pair.a);
    if (pair.isRigid) manifoldAt(pair.manifold).wearLeft = 0;
  }
}

/** Returns whether it is looked at elsewhere: it has a sensor or a skin, or is a parent. */
function setAside(work: Work, id: i32, pair: Pair): bool {
  const flags = nodeAt(pair.a).flags | nodeAt(pair.b).flags;
  const hasChildren = isParent(pair);
  if (!hasChildren && !(flags & (NodeFlag.Sensor | NodeFlag.Skin))) return false;
  const isStirring = isAstir(pair.a) || isAstir(pair.b);
  const hasSkin = (flags & NodeFlag.Skin) != 0;
  if (!isStirring && (pair.isSeen || hasSkin)) exclude(TableId.AwakePairs, id);
  pair.isSeen = true;
  if (!isStirring || !hasSkin || hasChildren) return true;
  pair.setNextWithSkin(work.firstSkinPair);
  work.firstSkinPair = id;
  return true;
}

export function isAstir(id: i32): bool {
  return nodeAt(id).has(NodeFlag.Skin) ? sheetAt(traitsAt(id).sheet).isAwake : nodeAt(id).has(NodeFlag.Awake);
}

/**
 * Writes the contacts of the awake pairs from `first` to before `end`, and returns where they end.
 * While the work `isShared`, it puts off every pair that could change more than itself.
 */
export function walkPairs(work: Work, first: i32, end: i32, contacts: usize, isShared: bool): usize {
  let fetched = end > first + 1 && isCacheFull() && table(TableId.Manifolds).count > FETCHED_PAIRS ? first : end;
  for (let id = memberAfter(TableId.AwakePairs, first - 1); id != NONE && id < end; id = memberAfter(TableId.AwakePairs, id)) {
    if (id >= fetched) prefetchPairs(id, (fetched = min(id + FETCHED_PAIRS, end)));
    const pair = pairAt(id);
    const a = nodeAt(pair.a);
    const b = nodeAt(pair.b);
    const flags = a.flags | b.flags;
    const isOdd = (flags & (NodeFlag.Sensor | NodeFlag.Skin | NodeFlag.Custom)) != 0;
    const contact = changetype<Contact>(contacts);
    contact.pair = id;
    contact.a = a;
    contact.b = b;
    contact.points = PUT_OFF;
    const isWritten =
      (isShared && (isOdd || a.isAsleep || b.isAsleep || !(flags & NodeFlag.Awake))) ||
      (!(isOdd && setAside(work, id, pair)) && (pair.isRigid ? meetBodies(work, contact, pair, isShared) : meetParticles(contact, pair, a, b, isShared)));
    if (isWritten) contacts += strideOf<Contact>();
  }
  return contacts;
}

function prefetchPairs(first: i32, end: i32): void {
  for (let id = first; id != NONE && id < end; id = memberAfter(TableId.AwakePairs, id)) {
    const pair = pairAt(id);
    if (!pair.isRigid) continue;
    prefetch(manifoldAt(pair.manifold), offsetof<Manifold>());
    prefetch(colliderAt(pair.collider), offsetof<Collider>('leaf'));
    prefetch(colliderAt(pair.ownCollider), offsetof<Collider>('leaf'));
  }
}

/** Returns whether it is a contact, or is put off. */
// @inline
function meetParticles(contact: Contact, pair: Pair, a: Node, b: Node, isShared: bool): bool {
  if (!(a.isActive && b.isActive)) {
    if (isShared && (b.has(NodeFlag.Awake) || !a.isActive)) return true;
    if (!admit(contact.pair, pair)) return false;
  }
  // Either one may be stopped or turned by a third, so their whole reach counts, not just their approach.
  const radii = a.radius + b.radius;
  const range = wOf(a.travel) + wOf(b.travel) + CONTACT_MARGIN * radii;
  const between = a.to(b);
  const isNear = pair.collider == NONE ? dot(between, between) <= (radii + range) * (radii + range) : gapToCollider(a, pair) <= range;
  if (!isNear) {
    pair.part();
    return false;
  }
  if ((a.inverseMass > LOPSIDED * b.inverseMass || b.inverseMass > LOPSIDED * a.inverseMass) && b.isActive) {
    if (isShared) return true;
    braceForImpact(pair);
  }
  if (!pair.isContact) pair.isContact = true;
  contact.points = 0;
  return true;
}

/** The same for a rigid pair, whose manifold it brings up to date. */
// @inline
function meetBodies(work: Work, contact: Contact, pair: Pair, isShared: bool): bool {
  const a = contact.a;
  const b = contact.b;
  const flags = a.flags | b.flags;
  if (!(flags & NodeFlag.Awake)) {
    exclude(TableId.AwakePairs, contact.pair);
    return false;
  }
  const gap = updateManifold(pair, isShared);
  if (isShared && (isNaN(gap) || (gap < Infinity && (flags & (NodeFlag.Fabric | NodeFlag.Jointed)) != 0))) return true;
  if (isNaN(gap)) work.missingManifolds++;
  const manifold = manifoldAt(pair.manifold);
  if ((a.isAsleep || b.isAsleep) && gap < CONTACT_MARGIN * manifold.size) wake(a.isAsleep ? pair.a : pair.b);
  const isContact = gap < Infinity && !a.isAsleep && !b.isAsleep;
  // Each of these is written only to change it, since a write takes a cache line from the other threads.
  if (pair.isContact != isContact) pair.isContact = isContact;
  if (!isContact) return false;
  if (!work.hasBodies) work.hasBodies = true;
  if (!isStray(manifold)) manifold.setDepth(most(-manifold.gap, 0));
  else if (!work.hasOverlap) work.hasOverlap = true;
  contact.a = a.isActive ? a : b;
  contact.b = a.isActive ? b : a;
  contact.points = manifold.count as u8;
  if (a.has(NodeFlag.Fabric)) noteLoad(pair.a, b);
  if ((flags & (NodeFlag.Jointed | NodeFlag.Held)) == NodeFlag.Jointed) braceLimbs(pair, manifold);
  return true;
}

// @inline
function gapToCollider(node: Node, pair: Pair): f32 {
  return wOf(distanceTo(colliderAt(pair.collider), node.x, node.y, node.z)) - node.radius;
}

/** xyz: the normal, pointing at `a`. w: the gap at the start of the tick. */
// @inline
export function planeOf(pair: Pair, a: Node, b: Node): v128 {
  if (pair.collider != NONE) return planeAgainstCollider(a, pair);
  return planeBetween(a.to(b), withoutW(sub(b.travel, a.travel)), a.radius + b.radius, (pair.a << 16) ^ pair.b);
}

// @inline
function planeAgainstCollider(node: Node, pair: Pair): v128 {
  // The plane must also be clear of the further way that a force may take it.
  const travel = scale(node.travel, least(wOf(node.travel) / (lengthOf(node.travel) + 1e-18), 2));
  return planeAlong(colliderAt(pair.collider), node.x, node.y, node.z, node.radius, travel);
}
