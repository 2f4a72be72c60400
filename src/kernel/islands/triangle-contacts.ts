// Decides what becomes of each triangle contact that the narrow phase finds: what it wakes, which solver takes it, and the substeps that it needs.
import { collidesWith, particlesCollide } from '../broadphase/filter';
import { NO_VERTEX } from '../geometry/cooking/mesh';
import { CONTACT_MARGIN } from '../geometry/spheres';
import { least, most } from '../math/scalar';
import { add, dot, wOf, zero } from '../math/vector';
import { take } from '../memory/scratch';
import { NONE, strideOf, table, TableId } from '../memory/tables';
import { CANDIDATE, Candidate, candidate } from '../narrowphase/deformables/candidate';
import { letsThrough } from '../narrowphase/one-way';
import { Deformable, deformableAt, DeformableFlag } from '../state/deformable';
import { manifoldAt, mayAddManifold } from '../state/manifold';
import { frictionByRules, mixFriction } from '../state/mixing';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { Pair } from '../state/pair';
import { settings } from '../state/settings';
import { TriangleContact, TriangleContactKind } from '../state/triangle-contact';
import { hasInside, isBuriedIn, SUSPECT_DEPTH } from './buried';
import { HIGH_MASS_RATIO, noteLoad, requestForTriangleImpact } from './forecasts';
import { isCatching, isSnagged } from './snags';
import { Demand } from './substeps';
import { backingOf, isAmongPins, isRound, mainCornerOf } from './supports';
import { wake } from './wake';

/** In thicknesses: what begins a tick deeper than this in a soft solid counts as buried. */
const SUNK_DEPTH: f32 = 0.5;

/** In the same: between two that pass through each other somewhere, a contact that is deeper than this lets go. */
const THREADED_DEPTH: f32 = 0.1;

/** Lists a copy of the candidate contact, unless its ends are filtered out or one of them stays asleep. Returns whether it listed one. */
export function admitCandidate(): bool {
  const contact = candidate();
  const deformable = deformableAt(traitsAt(contact.base).deformable);
  if (letsPass(contact, deformable) || isFiltered(contact)) return false;
  let closing: f32 = 0;
  for (let end: usize = 0; end < 4; end++) closing -= contact.weight(end) * dot(contact.plane, nodeAt(contact.node(end)).travel);
  const isNear = wOf(contact.plane) - most(closing, 0) < CONTACT_MARGIN * contact.thickness;
  if (!findMover(contact, isNear)) return false;
  route(contact, deformable, isNear, closing);
  contact.friction = isThreaded(contact, deformable) ? 0 : frictionIn(contact);
  contact.manifold = null;
  const pair = contact.pair;
  if (pair != null) notePair(contact, pair);
  const copy = changetype<TriangleContact>(take(strideOf<TriangleContact>()));
  memory.copy(changetype<usize>(copy), CANDIDATE, offsetof<TriangleContact>());
  copy.next = changetype<TriangleContact | null>(contact.work.triangleContacts);
  contact.work.triangleContacts = changetype<usize>(copy);
  if (contact.rigid != null && nodeAt(contact.node(0)).has(NodeFlag.Awake)) contact.work.hasBodies = true;
  return true;
}

// @inline
function isDeep(contact: Candidate): bool {
  return wOf(contact.plane) < -SUNK_DEPTH * contact.thickness;
}

/** Whether it is between two deformables of which one has links through a cloth. */
// @inline
function isThreaded(contact: Candidate, deformable: Deformable): bool {
  return nodeAt(contact.node(0)).has(NodeFlag.MeshVertex) && deformable.threadedTime + deformableAt(traitsAt(contact.node(0)).deformable).threadedTime > 0;
}

/** Whether the two are in each other in a way that a contact would make worse. */
// @inline
function letsPass(contact: Candidate, deformable: Deformable): bool {
  if (isCatching(deformable, nodeAt(contact.node(0)))) return isOneWayPass(contact);
  // A buried thing pulls the triangle inward as it leaves. Once that has inverted a tetrahedron, more would turn the solid inside out.
  if (deformable.tetBlocks > 0 ? deformable.tangledTime > 0 && isDeep(contact) : contact.rigid != null && isInSolid(contact)) return true;
  // Round a crossing, a coarse cloth overlaps more of a fine one than the vertices that pass through it.
  if (wOf(contact.plane) < -THREADED_DEPTH * contact.thickness && isThreaded(contact, deformable)) return true;
  if (isSnagged(contact.base) || isSnagged(contact.node(2)) || isSnagged(contact.node(3))) return true;
  return isOneWayPass(contact);
}

// @inline
function isOneWayPass(contact: Candidate): bool {
  return settings().hasOneWay && contact.rigid != null && letsThrough(contact.collider, f32x4.neg(contact.plane), isDeep(contact));
}

// @inline
function isFiltered(contact: Candidate): bool {
  const first = contact.node(0);
  for (let end: usize = 0; end < 4; end++) {
    const id = contact.node(end);
    const isOfTriangle = end > 0 && (end < 3 || contact.kind == TriangleContactKind.Triangle);
    if (nodeAt(id).has(NodeFlag.Disabled)) return true;
    if (isOfTriangle && (contact.rigid != null ? !collidesWith(id, contact.collider) : !particlesCollide(first, id)) && isBarred(contact, id)) return true;
  }
  return false;
}

/** Wakes its ends if they are near. Returns whether none is asleep, and one can move. */
// @inline
function findMover(contact: Candidate, isNear: bool): bool {
  const first = nodeAt(contact.node(0));
  const isShoved = first.has(NodeFlag.Awake) && first.has(NodeFlag.Fixed);
  let flags = 0;
  for (let end: usize = 0; end < 4; end++) flags |= nodeAt(contact.node(end)).flags;
  contact.mover = NONE;
  for (let end: usize = 0; end < 4; end++) {
    const id = contact.node(end);
    if (isNear && flags & NodeFlag.Awake && (nodeAt(id).isAsleep || (isShoved && nodeAt(id).isActive))) wake(id);
    if (nodeAt(id).isAsleep) return false;
    if (nodeAt(id).isActive) contact.mover = id;
  }
  return contact.mover != NONE;
}

/** Chooses how it is solved, and requests its substeps. `closing` is the distance that it closes in the interval. */
// @inline
function route(contact: Candidate, deformable: Deformable, isNear: bool, closing: f32): void {
  const other = nodeAt(contact.node(0));
  const inverseMass = most(nodeAt(contact.base).inverseMass, nodeAt(contact.node(2)).inverseMass);
  const isHeavy = other.inverseMass * HIGH_MASS_RATIO < inverseMass;
  // Iteration would let a heavy load pull a light rope through whatever the rope lies on.
  const isFirm = other.has(NodeFlag.Fixed) || (isNear && (other.has(NodeFlag.Linked | NodeFlag.Jointed) || isHeavy));
  contact.isDirect = deformable.has(DeformableFlag.Rope) && isFirm && !other.has(NodeFlag.Cloth | NodeFlag.MeshVertex);
  if (contact.isDirect && other.has(NodeFlag.Dynamic)) other.flags |= NodeFlag.Promoted;
  const isLoad = deformable.isBounded && isHeavy && other.isActive && !other.has(NodeFlag.MeshVertex);
  const isHeld = isLoad && isAmongPins(contact, deformable);
  // Cloth that can slide off a load has only its own inertia to oppose it. What is held by firm pins is braced, and the rest needs substeps.
  const isBraced = isHeld && !deformable.isElastic && !deformable.hasFreePins;
  // So does a blow that draws a thread out, or it would pass through.
  const isOverrun = isLoad && !isBraced && (isHeld || (isCatching(deformable, other) && isSnagged(contact.base)));
  const needsSubsteps = !deformable.isBounded || isOverrun;
  contact.isGentle = (deformable.tetBlocks > 0 && isDeep(contact)) || (deformable.isBounded && !isHeld && !isCatching(deformable, other));
  contact.backing = isLoad && isRound(contact) ? backingOf(contact, deformable) : zero();
  contact.braced = isBraced ? mainCornerOf(contact) : NO_VERTEX;
  if (isNear && (needsSubsteps || isBraced)) noteLoad(contact.base, other);
  if (isNear && isOverrun) deformable.needsSubsteps = true;
  if (isNear && !contact.isDirect)
    requestForTriangleImpact(needsSubsteps ? Demand.Load : Demand.Link, contact.mover, other, inverseMass, closing, contact.thickness, deformable.longest);
  contact.isCaught = isHeavy && deformable.routes > 0 && !deformable.isElastic && !deformable.hasFreePins && !other.has(NodeFlag.MeshVertex);
}

// @inline
function frictionIn(contact: Candidate): f32 {
  const own = nodeAt(contact.base).sqrtFriction;
  const other = contact.rigid != null ? contact.collider.sqrtFriction : nodeAt(contact.node(0)).sqrtFriction;
  if (!settings().hasMixRules) return mixFriction(own, other);
  return frictionByRules(own, other, traitsAt(contact.base).mixRules, contact.rigid != null ? contact.collider.mixRules : traitsAt(contact.node(0)).mixRules);
}

/** Whether the triangle or the segment is buried in the body, as ./buried.ts has it for a vertex. */
function isInSolid(contact: Candidate): bool {
  if (wOf(contact.plane) >= -SUSPECT_DEPTH * nodeAt(contact.base).radius) return false;
  // An edge can cut through a corner with both its ends outside.
  if (contact.kind == TriangleContactKind.Shape && wOf(contact.plane) < -nodeAt(contact.base).radius && hasInside(contact.collider)) return true;
  for (let end: usize = 1; end < 4; end++) if (isBuriedIn(contact.node(end), contact.collider)) return true;
  return false;
}

/** Two fixed things never collide, but a pinned corner does not keep the rest of its triangle from colliding with a fixed thing. */
// @inline
function isBarred(contact: TriangleContact, id: i32): bool {
  return !(nodeAt(id).flags & nodeAt(contact.node(0)).flags & NodeFlag.Fixed);
}

/** The manifold of a pair with a deformable proxy holds the pair's force, one point, and a vertex to report. */
function notePair(contact: Candidate, pair: Pair): void {
  const first = contact.node(0);
  pair.isContact = true;
  if (nodeAt(first).has(NodeFlag.MeshVertex) || (contact.rigid == null && !nodeAt(first).has(NodeFlag.Watched))) return;
  if (pair.manifold == NONE) {
    if (!mayAddManifold()) {
      contact.work.missingManifolds++;
      return;
    }
    pair.setManifold(table(TableId.Manifolds).acquire());
    manifoldAt(pair.manifold).separation = Infinity;
  }
  const manifold = manifoldAt(pair.manifold);
  contact.manifold = manifold;
  contact.sign = pair.a == first ? 1 : -1;
  if (wOf(contact.plane) >= manifold.separation) return;
  manifold.separation = wOf(contact.plane);
  manifold.minExtent = least(contact.thickness, nodeAt(contact.base).radius);
  manifold.normal = f32x4.mul(contact.plane, f32x4(contact.sign, contact.sign, contact.sign, 0));
  manifold.count = 1;
  manifold.point0 = add(nodeAt(pair.a).to(nodeAt(first)), contact.arm);
  if (!pair.isReported) manifold.reportedVertex = contact.weight(2) < contact.weight(1) ? contact.node(2) : contact.base;
}
