// As ../parting.ts, for bodies: overlap that no load has caused is undone by moving them, and gives them no speed.
import { isSelfContact } from '../../islands/clusters';
import { most } from '../../math/scalar';
import { add, dot, lengthOf, mul, scale, sub, withoutW } from '../../math/vector';
import { Contact, contactAt } from '../../narrowphase/contacts';
import { isStray, manifoldAt } from '../../state/manifold';
import { NONE } from '../../state/memory';
import { nodeAt, NodeFlag } from '../../state/node';
import { Pair, pairAt } from '../../state/pair';
import { rigidOf } from '../../state/rigid';
import { settings } from '../../state/settings';
import { Batch } from '../batch';
import { MOST_PUSH_SPEED } from '../contacts';

const PASSES = 4;
/** In girths: the most overlap, beyond what a load has caused, that two parts of one figure push against. Its joints may never let them part. */
const SELF_DEPTH: f32 = 0.002;

/** What has links stays, or they would yank it back. */
// @inline
function mayPart(contact: Contact): bool {
  return pairAt(contact.pair).ownCollider != NONE && !contact.a.has(NodeFlag.Linked) && !(contact.b.has(NodeFlag.Linked) && contact.b.isActive);
}

/** How far the offsets have opened a pair. */
// @inline
function wideningOf(batch: Batch, pair: Pair): f32 {
  return dot(manifoldAt(pair.manifold).normal, sub(batch.offset(nodeAt(pair.a).slot), batch.offset(nodeAt(pair.b).slot)));
}

/** Sets each manifold's `depth` to what its contact is to see, before the parting is counted. Returns whether it moved anything. */
export function partBodies(batch: Batch): bool {
  const work = batch.work;
  let hasOverlap = false;
  for (let i = 0; i < work.contactCount; i++) {
    const contact = contactAt(work.contacts, i);
    if (contact.batch != batch.index || contact.points == 0) continue;
    const manifold = manifoldAt(pairAt(contact.pair).manifold);
    if (!isStray(manifold)) continue;
    if (mayPart(contact)) hasOverlap = true;
    else manifold.setDepth(isSelfContact(contact) ? most(manifold.depth, SELF_DEPTH * manifold.size) : -manifold.gap);
  }
  for (let pass = 0; hasOverlap && pass < PASSES; pass++) {
    for (let i = 0; i < work.contactCount; i++) {
      const contact = contactAt(work.contacts, i);
      if (contact.batch == batch.index && contact.points > 0 && mayPart(contact)) part(batch, pairAt(contact.pair));
    }
  }
  for (let i = 0; hasOverlap && i < work.contactCount; i++) {
    const contact = contactAt(work.contacts, i);
    if (contact.batch != batch.index || contact.points == 0) continue;
    const manifold = manifoldAt(pairAt(contact.pair).manifold);
    manifold.setDepth(manifold.depth + wideningOf(batch, pairAt(contact.pair)));
  }
  return hasOverlap;
}

function part(batch: Batch, pair: Pair): void {
  const manifold = manifoldAt(pair.manifold);
  const excess = -(manifold.gap + manifold.depth + wideningOf(batch, pair));
  if (excess <= 0) return;
  const weightA = scale(mul(manifold.normal, rigidOf(pair.a).slides), nodeAt(pair.a).inverseMass);
  const weightB = scale(mul(manifold.normal, rigidOf(pair.b).slides), nodeAt(pair.b).inverseMass);
  const weight = dot(manifold.normal, weightA) + dot(manifold.normal, weightB);
  if (weight <= (nodeAt(pair.a).inverseMass + nodeAt(pair.b).inverseMass) * 1e-4) return;
  shift(batch, nodeAt(pair.a).slot, scale(weightA, excess / weight));
  shift(batch, nodeAt(pair.b).slot, scale(weightB, -excess / weight));
}

function shift(batch: Batch, slot: usize, by: v128): void {
  const limit = MOST_PUSH_SPEED * (settings().fixedDt as f32);
  const offset = withoutW(add(batch.offset(slot), by));
  v128.store(batch.offsets + slot, lengthOf(offset) > limit ? scale(offset, limit / lengthOf(offset)) : offset);
}
