// Advances one batch through the tick.
import { FIRST_DISPLACED_BATCH } from '../islands/pace';
import { Work } from '../islands/work';
import { releaseScratch, scratchTop } from '../state/memory';
import { Batch, packBatch, SLOT, unpackBatch } from './batch';
import { bounce } from './bounce';
import { relaxContacts, solveContacts, warmStartZone } from './contacts';
import { correctGroups, noteStartVelocities } from './direct/groups';
import { drivePins, integratePositions, integrateVelocities } from './integrate';
import { warmStartJoints } from './joints/blocks';
import { beginJoints, loadJoints, saveJoints, tallyJoints } from './joints/joints';
import { partOverlaps } from './particles/parting';
import { prepareContacts } from './particles/prepare';
import { saveContacts } from './particles/save';
import { prepareManifolds } from './rigid/prepare';
import { saveManifolds } from './rigid/save';
import { measureManifolds } from './rigid/solve';
import { integrateSpins, integrateTurns, packSpins, unpackSpins } from './rigid/spins';
import { settle } from './particles/settling';
import { sortContacts } from './sorting';
import { Contacts, inParticleZones, inRigidZones, inZones } from './spans';
import { prepareTies, runIfOnlyCloth, saveTies, solveTies, Ties } from './ties';

export function solveBatch(work: Work, index: i32): void {
  const top = scratchTop();
  const batch = packBatch(work, index);
  const contacts = sortContacts(batch);
  prepareContacts(contacts);
  packSpins(batch);
  partOverlaps(batch, contacts);
  if (work.hasBodies) prepareManifolds(contacts);
  if (work.linkCount > 0) loadJoints(batch);
  const hasTies = batch.linkedEnd != SLOT || work.dents != 0 || (work.directBatches & (1 << index)) != 0;
  const ties = hasTies ? prepareTies(batch, contacts) : null;
  if (contacts.mutual.hasOverlap || contacts.anchored.hasOverlap || index >= FIRST_DISPLACED_BATCH) inRigidZones(contacts, measureManifolds);
  inZones(contacts, warmStartZone);

  if (ties == null || !runIfOnlyCloth(batch, contacts, ties)) runSubsteps(batch, contacts, ties);

  inParticleZones(contacts, settle);
  if (ties != null) saveTies(batch, ties);
  saveContacts(contacts);
  inRigidZones(contacts, saveManifolds);
  if (batch.hasJoints) saveJoints(batch);
  unpackBatch(batch);
  unpackSpins(batch);
  releaseScratch(top);
}

function runSubsteps(batch: Batch, contacts: Contacts, ties: Ties | null): void {
  const groups = ties != null ? ties.groups : null;
  for (batch.substep = 1; batch.substep <= batch.substeps; batch.substep++) {
    if (groups != null) noteStartVelocities(batch, groups);
    if (batch.hasJoints) beginJoints(batch);
    drivePins(batch);
    integrateSpins(batch);
    integrateVelocities(batch);
    bounce(contacts);
    if (batch.hasJoints) warmStartJoints(batch);
    if (ties != null) solveTies(batch, ties);
    solveContacts(batch, contacts);
    if (groups != null) correctGroups(batch, groups);
    integratePositions(batch);
    integrateTurns(batch);
    relaxContacts(batch, contacts);
    if (batch.hasJoints) tallyJoints(batch);
  }
}
