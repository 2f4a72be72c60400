// Decides what becomes of each triangle contact that the narrow phase finds: what it wakes, which solver takes it, and the substeps that it needs.
import { collidesWith, particlesCollide } from '../broadphase/filter';
import { CONTACT_MARGIN } from '../geometry/spheres';
import { least, most } from '../math/scalar';
import { add, dot, wOf } from '../math/vector';
import { take } from '../memory/scratch';
import { NONE, strideOf, table, TableId } from '../memory/tables';
import { CANDIDATE, Candidate, candidate } from '../narrowphase/deformables/candidate';
import { letsThrough } from '../narrowphase/one-way';
import { deformableAt, DeformableFlag } from '../state/deformable';
import { manifoldAt, mayAddManifold } from '../state/manifold';
import { frictionByRules, mixFriction } from '../state/mixing';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { Pair } from '../state/pair';
import { settings } from '../state/settings';
import { TriangleContact, TriangleContactKind } from '../state/triangle-contact';
import { HIGH_MASS_RATIO, noteLoad, requestForTriangleImpact } from './forecasts';
import { wake } from './wake';

/** In thicknesses: what begins a tick deeper than this in a soft solid counts as buried. */
const BURIED_DEPTH: f32 = 0.5;

/** Lists a copy of the candidate contact, unless its ends are filtered out or one of them stays asleep. Returns whether it listed one. */
export function admitCandidate(): bool {
  const contact = candidate();
  const first = contact.node(0);
  const base = nodeAt(contact.base);
  const deformable = deformableAt(traitsAt(contact.base).deformable);
  const isDeep = wOf(contact.plane) < -BURIED_DEPTH * contact.thickness;
  contact.isBuried = deformable.tetBlocks > 0 && isDeep;
  // A buried thing pulls the triangle inward as it leaves. Once that has inverted a tetrahedron, more would turn the solid inside out.
  if (contact.isBuried && deformable.tangledTime > 0) return false;
  if (settings().hasOneWay && contact.rigid != null && letsThrough(contact.collider, f32x4.neg(contact.plane), isDeep)) return false;
  let closing: f32 = 0;
  let flags = 0;
  for (let end: usize = 0; end < 4; end++) {
    const id = contact.node(end);
    const isOfTriangle = end > 0 && (end < 3 || contact.kind == TriangleContactKind.Triangle);
    if (isOfTriangle && (contact.rigid != null ? !collidesWith(id, contact.collider) : !particlesCollide(first, id)) && isBarred(contact, id)) return false;
    closing -= contact.weight(end) * dot(contact.plane, nodeAt(id).travel);
    flags |= nodeAt(id).flags;
  }
  if (flags & NodeFlag.Disabled) return false;
  const isNear = wOf(contact.plane) - most(closing, 0) < CONTACT_MARGIN * contact.thickness;
  const isShoved = nodeAt(first).has(NodeFlag.Awake) && nodeAt(first).has(NodeFlag.Fixed);
  contact.mover = NONE;
  for (let end: usize = 0; end < 4; end++) {
    const id = contact.node(end);
    if (isNear && flags & NodeFlag.Awake && (nodeAt(id).isAsleep || (isShoved && nodeAt(id).isActive))) wake(id);
    if (nodeAt(id).isAsleep) return false;
    if (nodeAt(id).isActive) contact.mover = id;
  }
  if (contact.mover == NONE) return false;

  const other = nodeAt(first);
  const inverseMass = most(base.inverseMass, nodeAt(contact.node(2)).inverseMass);
  const isHeavy = other.inverseMass * HIGH_MASS_RATIO < inverseMass;
  // Iteration would let a heavy load pull a light rope through whatever the rope lies on.
  const isFirm = other.has(NodeFlag.Fixed) || (isNear && (other.has(NodeFlag.Linked | NodeFlag.Jointed) || isHeavy));
  contact.isDirect = deformable.has(DeformableFlag.Rope) && isFirm && !other.has(NodeFlag.Cloth | NodeFlag.MeshVertex);
  if (contact.isDirect && other.has(NodeFlag.Dynamic)) other.flags |= NodeFlag.Promoted;
  if (isNear) noteLoad(contact.base, other);
  if (isNear && !contact.isDirect) requestForTriangleImpact(contact.mover, other, inverseMass, closing, contact.thickness, deformable.longest);
  contact.isCaught = isHeavy && deformable.lastRoute != 0 && !deformable.isElastic && !deformable.hasFreePins && !other.has(NodeFlag.MeshVertex);
  const sqrtFriction = contact.rigid != null ? contact.collider.sqrtFriction : other.sqrtFriction;
  contact.friction = mixFriction(base.sqrtFriction, sqrtFriction);
  if (settings().hasMixRules) {
    const rules = contact.rigid != null ? contact.collider.mixRules : traitsAt(first).mixRules;
    contact.friction = frictionByRules(base.sqrtFriction, sqrtFriction, traitsAt(contact.base).mixRules, rules);
  }
  contact.manifold = null;
  const pair = contact.pair;
  if (pair != null) notePair(contact, pair);

  const copy = changetype<TriangleContact>(take(strideOf<TriangleContact>()));
  memory.copy(changetype<usize>(copy), CANDIDATE, offsetof<TriangleContact>());
  copy.next = changetype<TriangleContact | null>(contact.work.triangleContacts);
  contact.work.triangleContacts = changetype<usize>(copy);
  if (contact.rigid != null && other.has(NodeFlag.Awake)) contact.work.hasBodies = true;
  return true;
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
