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
import { Contacts, FIRST_RIGID, inRigidZones, KINDS, Zone } from '../spans';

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
export function partBodies(contacts: Contacts): bool {
  if (!inRigidZones(contacts, findStrays)) return false;
  for (let pass = 0; pass < PASSES; pass++) inRigidZones(contacts, runPass);
  inRigidZones(contacts, countParting);
  return true;
}

function findStrays(contacts: Contacts, zone: Zone): void {
  visitManifolds(contacts, zone, noteStray);
}

function runPass(contacts: Contacts, zone: Zone): void {
  visitManifolds(contacts, zone, partIfFree);
}

function countParting(contacts: Contacts, zone: Zone): void {
  visitManifolds(contacts, zone, deepen);
}

function visitManifolds(contacts: Contacts, zone: Zone, visit: (contacts: Contacts, contact: Contact) => void): void {
  const work = contacts.batch.work;
  for (let kind = FIRST_RIGID; kind < KINDS; kind++) {
    for (let i = zone.span(kind).after(-1); i < work.contactCount; i = zone.span(kind).after(i)) visit(contacts, contactAt(work.contacts, i));
  }
}

function noteStray(contacts: Contacts, contact: Contact): void {
  const manifold = manifoldAt(pairAt(contact.pair).manifold);
  if (!isStray(manifold)) return;
  if (mayPart(contact)) contacts.hasFound = true;
  else manifold.setDepth(isSelfContact(contact) ? most(manifold.depth, SELF_DEPTH * manifold.size) : -manifold.gap);
}

function partIfFree(contacts: Contacts, contact: Contact): void {
  if (mayPart(contact)) part(contacts.batch, pairAt(contact.pair));
}

function deepen(contacts: Contacts, contact: Contact): void {
  const manifold = manifoldAt(pairAt(contact.pair).manifold);
  manifold.setDepth(manifold.depth + wideningOf(contacts.batch, pairAt(contact.pair)));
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
