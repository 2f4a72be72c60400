// Turns the pairs that may touch in this tick into contacts. A contact is a plane that holds for the whole tick.
// It exists before the touch does (it is speculative), which is what stops fast particles from tunnelling.
import { isParent } from '../custom/parents';
import { braceForImpact, braceLimbs, LOPSIDED, noteLoad } from '../islands/pace';
import { wake } from '../islands/wake';
import { Work } from '../islands/work';
import { least, most } from '../math/scalar';
import { dot, lengthOf, scale, sub, wOf, withoutW } from '../math/vector';
import { countMembers, exclude, memberAfter } from '../state/bitset';
import { colliderAt } from '../state/collider';
import { firstKey, nextKey } from '../state/edge';
import { isStray, manifoldAt } from '../state/manifold';
import { itemAt, NONE, table, TableId } from '../state/memory';
import { Node, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { Pair, pairAt } from '../state/pair';
import { sheetAt } from '../state/sheet';
import { updateManifold } from './manifolds';
import { distanceTo } from './shapes';
import { closestGap, CONTACT_MARGIN, planeBetween } from './spheres';
import { planeAlong } from './sweep';

@unmanaged
export class Contact {
  pair: i32;
  /** Always free. */
  a: Node;
  b: Node;
  batch: u8;
  colour: u8;
  /** The number of points in its manifold, or 0 if it has none. */
  points: u8;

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

/** The same for a pair with a manifold, which it also brings up to date. */
function admitManifold(work: Work, id: i32, pair: Pair): bool {
  const a = nodeAt(pair.a);
  const b = nodeAt(pair.b);
  if (!((a.flags | b.flags) & NodeFlag.Awake)) {
    exclude(TableId.AwakePairs, id);
    return false;
  }
  const gap = updateManifold(pair);
  work.missingManifolds += i32(isNaN(gap));
  if ((a.isAsleep || b.isAsleep) && gap < CONTACT_MARGIN * manifoldAt(pair.manifold).size) wake(a.isAsleep ? pair.a : pair.b);
  pair.isContact = gap < Infinity && !a.isAsleep && !b.isAsleep;
  return pair.isContact;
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
    if ((pair.isRigid ? updateManifold(pair) : gapToCollider(node, pair)) < CONTACT_MARGIN * node.radius) wake(pair.a);
    if (pair.isRigid) manifoldAt(pair.manifold).wearLeft = 0;
  }
}

/** Writes the contacts of the awake pairs to `work.contacts`, wakes the sleepers that they touch, and returns their number. */
export function generateContacts(work: Work): i32 {
  let count: i32;
  let awake: i32;
  // Waking adds pairs that the walk may have passed already.
  do {
    awake = countMembers(TableId.AwakeNodes);
    count = walkPairs(work);
  } while (countMembers(TableId.AwakeNodes) > awake);
  return count;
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

function walkPairs(work: Work): i32 {
  const contacts = work.contacts;
  let count = 0;
  work.firstSkinPair = NONE;
  for (let id = memberAfter(TableId.AwakePairs, NONE); id != NONE; id = memberAfter(TableId.AwakePairs, id)) {
    const pair = pairAt(id);
    const a = nodeAt(pair.a);
    const b = nodeAt(pair.b);
    if ((a.flags | b.flags) & (NodeFlag.Sensor | NodeFlag.Skin | NodeFlag.Custom) && setAside(work, id, pair)) continue;
    if (pair.isRigid) {
      if (!admitManifold(work, id, pair)) continue;
      const rigid = contactAt(contacts, count++);
      work.hasBodies = true;
      rigid.pair = id;
      rigid.a = a.isActive ? a : b;
      rigid.b = a.isActive ? b : a;
      const manifold = manifoldAt(pair.manifold);
      rigid.points = manifold.count as u8;
      if (a.has(NodeFlag.Fabric)) noteLoad(pair.a, b);
      if (((a.flags | b.flags) & (NodeFlag.Jointed | NodeFlag.Held)) == NodeFlag.Jointed) braceLimbs(pair, manifold);
      if (isStray(manifold)) work.hasOverlap = true;
      else manifold.setDepth(most(-manifold.gap, 0));
      continue;
    }
    if (!(a.isActive && b.isActive) && !admit(id, pair)) continue;
    // Either one may be stopped or turned by a third, so their whole reach counts, not just their approach.
    const radii = a.radius + b.radius;
    const range = wOf(a.travel) + wOf(b.travel) + CONTACT_MARGIN * radii;
    const between = a.to(b);
    const isNear = pair.collider == NONE ? dot(between, between) <= (radii + range) * (radii + range) : gapToCollider(a, pair) <= range;
    if (!isNear) {
      pair.part();
      continue;
    }
    const isLopsided = a.inverseMass > LOPSIDED * b.inverseMass || b.inverseMass > LOPSIDED * a.inverseMass;
    if (isLopsided && b.isActive) braceForImpact(pair);
    const contact = contactAt(contacts, count++);
    pair.isContact = true;
    contact.pair = id;
    contact.a = a;
    contact.b = b;
    contact.points = 0;
  }
  return count;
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
