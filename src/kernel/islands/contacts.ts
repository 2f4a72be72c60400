// Turns the pairs that may touch in this interval into contacts. A contact is a plane that holds for the whole interval.
// It exists before the touch does (it is speculative), which is what stops fast particles from tunnelling.
import { closestSeparation, CONTACT_MARGIN } from '../geometry/spheres';
import { most } from '../math/scalar';
import { dot, sub, wOf, zero } from '../math/vector';
import { exclude, memberAfter } from '../memory/bitset';
import { isCacheFull, prefetch } from '../memory/prefetch';
import { NONE, strideOf, table, TableId } from '../memory/tables';
import { updateManifold } from '../narrowphase/manifolds';
import { isParticlePassing, separationFromCollider } from '../narrowphase/particles';
import { Collider, colliderAt, ShapeType } from '../state/collider';
import { Deformable, deformableAt, isNodeAwake } from '../state/deformable';
import { dropManifold, hasInitialOverlap, Manifold, manifoldAt } from '../state/manifold';
import { Node, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { Pair, pairAt, sensorCodeOf } from '../state/pair';
import { isParent } from '../state/parent-pairs';
import { settings } from '../state/settings';
import { Contact, POSTPONED, Work } from '../state/work';
import { isBuried } from './buried';
import { HIGH_MASS_RATIO, noteLoad, requestForImpact, requestForJointedImpact } from './forecasts';
import { slipsPast } from './snags';
import { wake } from './wake';

const FETCHED_PAIRS = 64;

/** For a pair with a fixed or sleeping end: wakes what is about to be touched, and returns whether the pair can then make a contact. */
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
  return closestSeparation(a.to(b), sub(b.travel, a.travel), radii) < CONTACT_MARGIN * radii;
}

/** Returns whether a pair is handled elsewhere: it has a sensor or a deformable proxy, or is a parent pair. Lists the awake pairs that have a proxy. */
function setAside(work: Work, id: i32, pair: Pair): bool {
  const flags = nodeAt(pair.a).flags | nodeAt(pair.b).flags;
  const hasChildren = isParent(pair);
  if (!hasChildren && !(flags & NodeFlag.Proxy) && sensorCodeOf(pair) == 0) return false;
  const isAwake = isNodeAwake(pair.a) || isNodeAwake(pair.b);
  const hasProxy = (flags & NodeFlag.Proxy) != 0;
  if (!isAwake && (pair.isSeen || hasProxy)) exclude(TableId.AwakePairs, id);
  pair.isSeen = true;
  if (!isAwake || !hasProxy || hasChildren) return true;
  pair.setNextWithProxy(work.firstProxyPair);
  work.firstProxyPair = id;
  return true;
}

/**
 * Writes the contacts of the awake pairs from `first` to before `end`, and returns where they end.
 * While threads share the walk (`isShared`), it puts off every pair that could change state other than its own.
 */
export function walkPairs(work: Work, first: i32, end: i32, contacts: usize, isShared: bool): usize {
  const isLater = !settings().isFirstInterval;
  let fetched = end > first + 1 && isCacheFull() && table(TableId.Manifolds).count > FETCHED_PAIRS ? first : end;
  for (let id = memberAfter(TableId.AwakePairs, first - 1); id != NONE && id < end; id = memberAfter(TableId.AwakePairs, id)) {
    if (id >= fetched) prefetchPairs(id, (fetched = min(id + FETCHED_PAIRS, end)));
    const pair = pairAt(id);
    const a = nodeAt(pair.a);
    const b = nodeAt(pair.b);
    const flags = a.flags | b.flags;
    // A pair that is paused stays in the set.
    if (isLater && !isNodeAwake(pair.a) && !isNodeAwake(pair.b)) continue;
    const isSpecial = (flags & (NodeFlag.Sensor | NodeFlag.Proxy | NodeFlag.Custom)) != 0;
    const contact = changetype<Contact>(contacts);
    contact.pair = id;
    contact.a = a;
    contact.b = b;
    contact.points = POSTPONED;
    contact.isIdle = false;
    const isWritten =
      (isShared && (isSpecial || a.isAsleep || b.isAsleep || !(flags & NodeFlag.Awake))) ||
      (!(isSpecial && setAside(work, id, pair)) &&
        (pair.isRigid ? meetBodies(work, contact, pair, isShared) : meetParticles(work, contact, pair, a, b, isShared)));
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

/** Returns whether the pair makes a contact, or is put off. */
// @inline
function meetParticles(work: Work, contact: Contact, pair: Pair, a: Node, b: Node, isShared: bool): bool {
  if (!(a.isActive && b.isActive)) {
    if (isShared && (b.has(NodeFlag.Awake) || !a.isActive)) return true;
    if (!admit(contact.pair, pair)) return false;
  }
  // A third thing may stop or deflect either particle, so their whole travel counts, not just their approach.
  const radii = a.radius + b.radius;
  const range = wOf(a.travel) + wOf(b.travel) + CONTACT_MARGIN * radii;
  const between = a.to(b);
  const separation: f32 = pair.collider == NONE ? 0 : separationFromCollider(a, pair);
  const isNear = pair.collider == NONE ? dot(between, between) <= (radii + range) * (radii + range) : separation <= range;
  const isInside = isBuried(pair, a, separation);
  if (isInside) work.hasBuried = true;
  if (!isNear || isInside || slipsPast(pair, a) || (settings().hasOneWay && isParticlePassing(a, pair))) {
    pair.clearContact();
    return false;
  }
  if ((a.inverseMass > HIGH_MASS_RATIO * b.inverseMass || b.inverseMass > HIGH_MASS_RATIO * a.inverseMass) && b.isActive) {
    if (isShared) return true;
    if (isBoundedVertex(a.inverseMass > b.inverseMass ? pair.a : pair.b)) {
      pair.clearContact();
      return false;
    }
    requestForImpact(pair);
  }
  if (!pair.isContact) pair.isContact = true;
  contact.points = 0;
  return true;
}

/** A heavy particle, or a loose sphere or capsule, meets the whole thickness of its triangles. Contacts with such a vertex would only repeat those. */
// @inline
function isBoundedVertex(id: i32): bool {
  return nodeAt(id).has(NodeFlag.MeshVertex) && deformableAt(traitsAt(id).deformable).isBounded;
}

// @inline
function isLeftToTriangles(pair: Pair, a: Node, b: Node): bool {
  if (!a.has(NodeFlag.MeshVertex) || !b.has(NodeFlag.Dynamic)) return false;
  const type = colliderAt(pair.collider).type;
  return (type == ShapeType.Sphere || type == ShapeType.Capsule) && isBoundedVertex(pair.a);
}

/** Bounded cloth with no pin, such as a rug, only lies under a weight. */
// @inline
function mayBearLoad(deformable: Deformable): bool {
  return !deformable.isBounded || deformable.routes > 0;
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
  if (isLeftToTriangles(pair, a, b)) {
    if (isShared) return true;
    if (isBuried(pair, a, separationFromCollider(a, pair))) work.hasBuried = true;
    dropManifold(pair);
    return (pair.isContact = false);
  }
  const separation = updateManifold(pair, isShared);
  if (isShared && (isNaN(separation) || (separation < Infinity && (flags & (NodeFlag.Cloth | NodeFlag.Jointed)) != 0))) return true;
  if (isNaN(separation)) work.missingManifolds++;
  const manifold = manifoldAt(pair.manifold);
  if ((a.isAsleep || b.isAsleep) && separation < CONTACT_MARGIN * manifold.minExtent) wake(a.isAsleep ? pair.a : pair.b);
  const isInside = separation < Infinity && isBuried(pair, a, manifold.separation);
  if (isInside) work.hasBuried = true;
  const isPassing = isInside || (separation < Infinity && slipsPast(pair, a));
  if (isPassing) manifold.normalForces = manifold.frictionForce = manifold.force = manifold.torque = zero();
  const isContact = separation < Infinity && !isPassing && !a.isAsleep && !b.isAsleep;
  // Each of these is written only to change it, since a write takes a cache line from the other threads.
  if (pair.isContact != isContact) pair.isContact = isContact;
  if (!isContact) return false;
  if (!work.hasBodies) work.hasBodies = true;
  if (!hasInitialOverlap(manifold)) manifold.setDepth(most(-manifold.separation, 0));
  else if (!work.hasOverlap) work.hasOverlap = true;
  contact.a = a.isActive ? a : b;
  contact.b = a.isActive ? b : a;
  contact.points = manifold.count as u8;
  contact.isIdle = (i32(!v128.any_true(manifold.normalForces)) & i32(manifold.separation > most(dot(manifold.normal, sub(b.travel, a.travel)), 0))) != 0;
  if (a.has(NodeFlag.Cloth) && mayBearLoad(deformableAt(traitsAt(pair.a).deformable))) noteLoad(pair.a, b);
  if ((flags & (NodeFlag.Jointed | NodeFlag.Held)) == NodeFlag.Jointed) requestForJointedImpact(pair, manifold);
  return true;
}
