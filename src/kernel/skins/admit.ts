// Decides whether a facet and what is near it need a dent in this tick, and lists those that do.
import { collidesWith, particlesCollide } from '../broadphase/filter';
import { braceFacet, LOPSIDED, noteLoad } from '../islands/pace';
import { wake } from '../islands/wake';
import { Work } from '../islands/work';
import { least, most } from '../math/scalar';
import { add, dot, wOf, zero } from '../math/vector';
import { CONTACT_MARGIN } from '../narrowphase/spheres';
import { manifoldAt } from '../state/manifold';
import { NONE, strideOf, table, TableId, take } from '../state/memory';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { Pair } from '../state/pair';
import { mixFriction } from '../state/settings';
import { SheetFlag, sheetAt } from '../state/sheet';
import { Dent, DentKind } from './dent';
import { measureDent } from './measure';
import { Shell } from './shell';

/** The dent that is being tried, and the pair that it is of. */
@unmanaged
export class Trial extends Dent {
  /** Of the first thing. */
  path: v128;
  leastThickness: f32;
  work: Work;
  /** None for a sheet against itself. */
  pair: Pair | null;
}

/** For one vertex or edge. Only a mesh that is crushed or flung is near so many facets. */
export const MOST_DENTS = 64;

/** In thicknesses: what begins a tick deeper than this in a solid is buried. */
const BURIED_DEPTH: f32 = 0.5;

const TRIAL = memory.data(offsetof<Trial>(), 16);

// @inline
export function trial(): Trial {
  return changetype<Trial>(TRIAL);
}

/** Measures the trial as it stands. Either side may be stopped by a third, so its whole travel counts. */
export function isInReach(shell: Shell): bool {
  const dent = trial();
  dent.plane = zero();
  measureDent(dent, dent.first, dent.second, dent.third, zero());
  const shared = dot(dent.plane, shell.frame);
  let closing: f32 = 0;
  for (let end: usize = 1; end < (dent.kind == DentKind.Triangle ? 4 : 3); end++)
    closing = most(closing, dot(dent.plane, nodeAt(dent.end(end) as i32).travel) - shared);
  let own = most(-dot(dent.plane, dent.path), 0);
  if (dent.kind == DentKind.Crossing) own = most(own, shared - dot(dent.plane, nodeAt(dent.end(3) as i32).travel));
  return wOf(dent.plane) < closing + own + wOf(dent.path) + wOf(shell.pathFor(nodeAt(dent.base), 0));
}

/** Lists a copy of the trial, unless its ends pass through each other or one sleeps on. Returns whether it did. */
export function admitTrial(): bool {
  const dent = trial();
  const first = dent.end(0) as i32;
  const base = nodeAt(dent.base);
  const sheet = sheetAt(traitsAt(dent.base).sheet);
  dent.isBuried = sheet.tetBlocks > 0 && wOf(dent.plane) < -BURIED_DEPTH * dent.thickness;
  // What is inside draws the facet in as it leaves. Once that has inverted a tetrahedron, more would turn the solid inside out.
  if (dent.isBuried && sheet.tangledTime > 0) return false;
  let closing: f32 = 0;
  let flags = 0;
  for (let end: usize = 0; end < 4; end++) {
    const id = dent.end(end) as i32;
    const isOfFacet = end > 0 && (end < 3 || dent.kind == DentKind.Triangle);
    if (isOfFacet && (dent.rigid != null ? !collidesWith(id, dent.collider) : !particlesCollide(first, id)) && isBarred(dent, id)) return false;
    closing -= dent.weight(end) * dot(dent.plane, nodeAt(id).travel);
    flags |= nodeAt(id).flags;
  }
  if (flags & NodeFlag.Disabled) return false;
  const isNear = wOf(dent.plane) - most(closing, 0) < CONTACT_MARGIN * dent.thickness;
  const isShoved = nodeAt(first).has(NodeFlag.Awake) && nodeAt(first).has(NodeFlag.Fixed);
  dent.mover = NONE;
  for (let end: usize = 0; end < 4; end++) {
    const id = dent.end(end) as i32;
    if (isNear && flags & NodeFlag.Awake && (nodeAt(id).isAsleep || (isShoved && nodeAt(id).isActive))) wake(id);
    if (nodeAt(id).isAsleep) return false;
    if (nodeAt(id).isActive) dent.mover = id;
  }
  if (dent.mover == NONE) return false;

  const other = nodeAt(first);
  const weight = most(base.inverseMass, nodeAt(dent.end(2) as i32).inverseMass);
  const isHeavy = other.inverseMass * LOPSIDED < weight;
  // Iteration would let a heavy load draw a light rope through whatever it lies on.
  const isFirm = other.has(NodeFlag.Fixed) || (isNear && (other.has(NodeFlag.Linked | NodeFlag.Jointed) || isHeavy));
  dent.isDirect = sheet.has(SheetFlag.Rope) && isFirm && !other.has(NodeFlag.Fabric | NodeFlag.Faceted);
  if (dent.isDirect && other.has(NodeFlag.Dynamic)) other.flags |= NodeFlag.Braced;
  if (isNear) noteLoad(dent.base, other);
  if (isNear && !dent.isDirect) braceFacet(dent.mover, other, weight, closing, dent.thickness, sheet.longest);
  dent.isCaught = isHeavy && sheet.lastRoute != 0 && !sheet.isElastic && !sheet.hasFreePins && !other.has(NodeFlag.Faceted);
  dent.friction = mixFriction(base.grip, dent.rigid != null ? dent.collider.grip : other.grip);
  dent.manifold = null;
  const pair = dent.pair;
  if (pair != null) notePair(dent, pair);

  const copy = changetype<Dent>(take(strideOf<Dent>()));
  memory.copy(changetype<usize>(copy), TRIAL, offsetof<Dent>());
  copy.next = changetype<Dent | null>(dent.work.dents);
  dent.work.dents = changetype<usize>(copy);
  if (dent.rigid != null && other.has(NodeFlag.Awake)) dent.work.hasBodies = true;
  return true;
}

/** Two fixed things never meet, but a pinned corner does not keep the rest of its facet from meeting one. */
// @inline
function isBarred(dent: Dent, id: i32): bool {
  return !(nodeAt(id).flags & nodeAt(dent.end(0) as i32).flags & NodeFlag.Fixed);
}

/** The manifold of a pair with a skin holds its force, one point, and in `features` a vertex to report. */
function notePair(dent: Trial, pair: Pair): void {
  const first = dent.end(0) as i32;
  pair.isContact = true;
  if (nodeAt(first).has(NodeFlag.Faceted) || (dent.rigid == null && !nodeAt(first).has(NodeFlag.Watched))) return;
  if (pair.manifold == NONE) {
    if (!table(TableId.Manifolds).hasRoom) {
      dent.work.missingManifolds++;
      return;
    }
    pair.setManifold(table(TableId.Manifolds).acquire());
    manifoldAt(pair.manifold).gap = Infinity;
  }
  const manifold = manifoldAt(pair.manifold);
  dent.manifold = manifold;
  dent.sign = pair.a == first ? 1 : -1;
  if (wOf(dent.plane) >= manifold.gap) return;
  manifold.gap = wOf(dent.plane);
  manifold.size = least(dent.thickness, nodeAt(dent.base).radius);
  manifold.normal = f32x4.mul(dent.plane, f32x4(dent.sign, dent.sign, dent.sign, 0));
  manifold.count = 1;
  manifold.point0 = add(nodeAt(pair.a).to(nodeAt(first)), dent.arm);
  if (!pair.isReported) manifold.features = dent.weight(2) < dent.weight(1) ? (dent.end(2) as u32) : dent.base;
}
