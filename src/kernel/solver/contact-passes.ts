// Solves all of a batch's contacts and iterated joints in a substep, by sequential impulses (projected Gauss–Seidel):
// warm start, passes with bias, and a relax pass without it (Catto, "Solver2D", 2024).
import { Batch } from './batch/batch';
import { runPass, tally, warmStart } from './contacts/particles/solve';
import { solveManifolds, warmStartManifolds } from './contacts/rigid/solve';
import { ANCHORED, Contacts, inZones, MUTUAL, Zone } from './contacts/spans';
import { followWideJoints } from './joints/carrying';
import { relaxJoints, solveJoints } from './joints/solve';

const MOST_PASSES = 48;

/**
 * An impact that one pass leaves unfinished would be wound up by the warm start, like a spring, and bounce back.
 * So 'auto' goes on while the passes still change much, as far as the batch's budget allows.
 */
export function solveContacts(batch: Batch, contacts: Contacts): bool {
  for (let pass = 1; ; pass++) {
    const isChanging = inZones(contacts, solveZone);
    if (pass < batch.iterations) continue;
    contacts.sparePasses -= i32(isChanging);
    if (isChanging && contacts.sparePasses >= 0 && pass < MOST_PASSES) continue;
    // Joints come last: an unfinished impact had better leave a contact overlapping than a joint open.
    if (isChanging && batch.hasWideJoints) inZones(contacts, solveJoints);
    return isChanging || pass > batch.iterations;
  }
}

function solveZone(contacts: Contacts, zone: Zone): void {
  if (contacts.batch.hasWideJoints) solveJoints(contacts, zone);
  let isChanging = runPass(contacts.batch, contacts.mutual, zone.span(MUTUAL), true, false);
  if (contacts.rigid != 0 && solveManifolds(contacts, zone, false)) isChanging = true;
  runPass(contacts.batch, contacts.anchored, zone.span(ANCHORED), false, false);
  if (isChanging) contacts.hasFound = true;
}

/** Runs after the nodes have moved, so it also measures the separations for the next substep. */
export function relaxContacts(batch: Batch, contacts: Contacts): void {
  if (batch.hasWideJoints) followWideJoints(batch);
  inZones(contacts, relaxZone);
}

function relaxZone(contacts: Contacts, zone: Zone): void {
  if (contacts.batch.hasWideJoints) relaxJoints(contacts.batch, zone);
  runPass(contacts.batch, contacts.mutual, zone.span(MUTUAL), true, true);
  if (contacts.rigid != 0) solveManifolds(contacts, zone, true);
  runPass(contacts.batch, contacts.anchored, zone.span(ANCHORED), false, true);
  for (let kind = MUTUAL; kind <= ANCHORED; kind++) tally(contacts.setOf(kind), zone.span(kind));
}

/** A task for `inZones`, before the first substep. */
export function warmStartZone(contacts: Contacts, zone: Zone): void {
  for (let kind = MUTUAL; kind <= ANCHORED; kind++) warmStart(contacts.batch, contacts.setOf(kind), zone.span(kind));
  if (contacts.rigid != 0) warmStartManifolds(contacts, zone);
}
