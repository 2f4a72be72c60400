// Keeps the iterated contacts from adding energy. Where a light body stands between heavy ones, each pass hands on only a little of
// an impact, and the warm start winds the impulses up over many substeps, like a spring that would throw the heavy body back.
// So after an impact, all the impulses of an island are scaled by the α ≤ 1 that leaves the least kinetic energy. With Δv what they
// have added to the velocities v, and M the masses, that exact line search is
//   α = 1 − Δvᵀ·M·v / Δvᵀ·M·Δv.
// Contacts that have converged do no work, and keep α = 1.
import { MOST_WATCHED_SIZE } from '../islands/intervals';
import { Matrix, rotateTensor } from '../math/rotation';
import { most } from '../math/scalar';
import { add, addScaled, dot, mul, scale, splat, sub, withoutW, wOf, zero } from '../math/vector';
import { takeZeroed } from '../memory/scratch';
import { itemAt } from '../memory/tables';
import { nodeAt, NodeFlag } from '../state/node';
import { rigidOfNode } from '../state/rigid';
import { Island } from '../state/work';
import { Batch, SLOT } from './batch/batch';
import { ContactBlock } from './contacts/particles/blocks';
import { addToTotal } from './contacts/particles/solve';
import { RigidBlock, RigidSet, SETS, SpatialVector } from './contacts/rigid/blocks';
import { impulseOf } from './contacts/rigid/solve';
import { ANCHORED, Contacts, FIRST_RIGID, inZones, MUTUAL, Zone } from './contacts/spans';

/** A smaller cut is not worth a pass over the contacts. */
const LEAST_CUT: f32 = 0.01;

/** After the relax pass. With no impact it takes only islands of particles, whose contacts under a heavy load no direct solver takes. */
export function unwindContacts(batch: Batch, contacts: Contacts, hasImpact: bool): void {
  for (let slot: usize = SLOT; slot < batch.freeEnd; slot += SLOT) batch.islandIn(slot).contactWork = batch.islandIn(slot).contactNorm = 0;
  if (contacts.inertias == 0 && batch.bodyCount > 0) findInertias(batch, contacts);
  let isAnyCut = false;
  for (let slot: usize = SLOT; slot < batch.freeEnd;) {
    const island = batch.islandIn(slot);
    slot = addTerms(batch, contacts, slot, hasImpact);
    if (keptOf(island) < 1) isAnyCut = true;
  }
  if (!isAnyCut) return;
  for (let slot: usize = SLOT; slot < batch.freeEnd; slot += SLOT) {
    const kept = keptOf(batch.islandIn(slot));
    if (kept == 1) continue;
    scaleChange(batch, slot, kept);
    if (batch.bodyCount > 0) scaleChange(batch, slot + batch.end, kept);
  }
  inZones(contacts, scaleImpulses);
}

// @inline
function changeAt(batch: Batch, slot: usize): v128 {
  return withoutW(sub(batch.velocity(slot), v128.load(batch.freeVelocities + slot)));
}

/** In the world's frame. A particle has none. */
// @inline
function inertiaIn(contacts: Contacts, slot: usize): Matrix {
  return changetype<Matrix>(contacts.inertias + 3 * slot);
}

function findInertias(batch: Batch, contacts: Contacts): void {
  contacts.inertias = takeZeroed(3 * batch.freeEnd);
  for (let slot: usize = SLOT; slot < batch.freeEnd; slot += SLOT) {
    const node = nodeAt(batch.nodeIn(slot));
    if (node.has(NodeFlag.Dynamic) && mayUnwind(batch.islandIn(slot)))
      rotateTensor(rigidOfNode(node).inertia, rigidOfNode(node).rotation, inertiaIn(contacts, slot));
  }
}

/** Adds the terms of a run of slots that belong to one island. Returns the slot after them. */
function addTerms(batch: Batch, contacts: Contacts, slot: usize, hasImpact: bool): usize {
  const island = batch.islandIn(slot);
  const isSkipped = !mayUnwind(island) || !(hasImpact || (island.flags & (NodeFlag.Particle | NodeFlag.Cloth)) == NodeFlag.Particle);
  let work = zero();
  let norm = zero();
  for (; slot < batch.freeEnd && batch.islandIn(slot) == island; slot += SLOT) {
    if (isSkipped) continue;
    const change = changeAt(batch, slot);
    const impulse = scale(change, 1 / wOf(batch.velocity(slot)));
    work = add(work, mul(impulse, batch.velocity(slot)));
    norm = add(norm, mul(impulse, change));
    if (batch.bodyCount == 0) continue;
    const angularChange = changeAt(batch, slot + batch.end);
    const angularImpulse = inertiaIn(contacts, slot).times(angularChange);
    work = add(work, mul(angularImpulse, batch.velocity(slot + batch.end)));
    norm = add(norm, mul(angularImpulse, angularChange));
  }
  island.contactWork += dot(work, splat(1));
  island.contactNorm += dot(norm, splat(1));
  return slot;
}

/** An island that something fixed is pushing gains energy by right. In a very large one, one α would not suit all of its impacts. */
// @inline
function mayUnwind(island: Island): bool {
  return (island.flags & (NodeFlag.Pushed | NodeFlag.Touching)) == NodeFlag.Touching && island.size <= MOST_WATCHED_SIZE;
}

/** α. */
// @inline
function keptOf(island: Island): f32 {
  return island.contactWork > island.contactNorm * LEAST_CUT ? most(1 - island.contactWork / island.contactNorm, 0) : 1;
}

// @inline
function scaleChange(batch: Batch, slot: usize, kept: f32): void {
  v128.store(batch.velocities + slot, addScaled(batch.velocity(slot), changeAt(batch, slot), kept - 1));
}

function keptIn(batch: Batch, lane: usize): f32 {
  const slot = load<usize>(batch.isFree(load<usize>(lane)) ? lane : lane + 16);
  return batch.isFree(slot) ? keptOf(batch.islandIn(slot)) : 1;
}

/** `block` starts with the slots of its first ends, and then those of its second ends. */
function keptInBlock(batch: Batch, block: usize): v128 {
  return f32x4(keptIn(batch, block), keptIn(batch, block + 4), keptIn(batch, block + 8), keptIn(batch, block + 12));
}

/** The relax pass has counted the whole impulse toward the forces that are reported. */
function takeFromTotal(block: RigidBlock, impulse: SpatialVector, share: v128): void {
  for (let field: usize = 0; field < offsetof<SpatialVector>(); field += 16) {
    const total = changetype<usize>(block.total) + field;
    v128.store(total, sub(v128.load(total), mul(v128.load(changetype<usize>(impulse) + field), share)));
  }
}

function scaleImpulses(contacts: Contacts, zone: Zone): void {
  for (let kind = MUTUAL; kind <= ANCHORED; kind++) {
    const set = contacts.setOf(kind);
    for (let at = zone.span(kind).begin; at < zone.span(kind).end; at += set.stride) {
      const block = changetype<ContactBlock>(at);
      const kept = keptInBlock(contacts.batch, at);
      if (set.isTallied) addToTotal(block, mul(block.impulse, sub(kept, splat(1))), sub(kept, splat(1)));
      block.impulse = mul(block.impulse, kept);
      if (!set.isPlain) block.frictionImpulse.setScaled(block.frictionImpulse, kept);
    }
  }
  for (let index = 0; contacts.rigid != 0 && index < SETS; index++) {
    const set = itemAt<RigidSet>(contacts.rigid, index);
    for (let at = zone.span(FIRST_RIGID + index).begin; at < zone.span(FIRST_RIGID + index).end; at += set.stride) {
      const block = changetype<RigidBlock>(at);
      const kept = v128.bitselect(keptInBlock(contacts.batch, at), splat(1), block.isIterated);
      takeFromTotal(block, impulseOf(set, block), sub(splat(1), kept));
      for (let i = 0; i < set.points; i++) block.point(i).impulse = mul(block.point(i).impulse, kept);
      block.frictionImpulseS = mul(block.frictionImpulseS, kept);
      block.frictionImpulseT = mul(block.frictionImpulseT, kept);
      block.twistImpulse = mul(block.twistImpulse, kept);
    }
  }
}
