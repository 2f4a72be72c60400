// Advances one batch through the tick.
import { FIRST_DISPLACED_BATCH } from '../islands/pace';
import { Work } from '../islands/work';
import { decayOf } from '../math/functions';
import { releaseScratch, scratchTop } from '../state/memory';
import { settings } from '../state/settings';
import { Batch, packBatch, SLOT, unpackBatch } from './batch';
import { bounce } from './bounce';
import { Contacts, prepareContacts, saveContacts, warmStart } from './contact-blocks';
import { relaxContacts, solveContacts } from './contacts';
import { correctGroups, noteStartVelocities } from './direct/groups';
import { drivePins, integratePositions, integrateVelocities } from './integrate';
import { warmStartJoints } from './joints/blocks';
import { beginJoints, loadJoints, saveJoints, tallyJoints } from './joints/joints';
import { partOverlaps } from './parting';
import { prepareManifolds } from './rigid/prepare';
import { saveManifolds } from './rigid/save';
import { measureAllGaps, warmStartManifolds } from './rigid/solve';
import { integrateSpins, integrateTurns, packSpins, unpackSpins } from './rigid/spins';
import { settle } from './settling';
import { prepareTies, runIfOnlyCloth, saveTies, solveTies, Ties } from './ties';

export function solveBatch(work: Work, index: i32): void {
  const top = scratchTop();
  const batch = packBatch(work, index);
  const contacts = prepareContacts(batch);
  packSpins(batch);
  partOverlaps(batch, contacts);
  contacts.rigid = prepareManifolds(batch);
  if (work.linkCount > 0) loadJoints(batch);
  const hasTies = batch.linkedEnd != SLOT || work.dents != 0 || (work.directBatches & (1 << index)) != 0;
  const decay = decayOf(settings().damping * batch.h) as f32;
  const ties = hasTies ? prepareTies(batch, contacts, decay) : null;
  warmStart(batch, contacts.mutual);
  warmStart(batch, contacts.anchored);
  if (contacts.rigid != 0) {
    if (contacts.mutual.hasOverlap || contacts.anchored.hasOverlap || index >= FIRST_DISPLACED_BATCH) measureAllGaps(batch, contacts.rigid);
    warmStartManifolds(batch, contacts.rigid);
  }

  if (ties == null || !runIfOnlyCloth(batch, contacts, ties, decay)) runSubsteps(batch, contacts, ties, decay);

  settle(batch, contacts.mutual);
  if (ties != null) saveTies(batch, ties);
  saveContacts(batch, contacts);
  if (contacts.rigid != 0) saveManifolds(batch, contacts.rigid);
  if (batch.hasJoints) saveJoints(batch);
  unpackBatch(batch);
  unpackSpins(batch);
  releaseScratch(top);
}

function runSubsteps(batch: Batch, contacts: Contacts, ties: Ties | null, decay: f32): void {
  const groups = ties != null ? ties.groups : null;
  for (batch.substep = 1; batch.substep <= batch.substeps; batch.substep++) {
    if (groups != null) noteStartVelocities(batch, groups);
    if (batch.hasJoints) beginJoints(batch);
    drivePins(batch);
    integrateSpins(batch);
    integrateVelocities(batch, decay);
    bounce(batch, contacts);
    if (batch.hasJoints) warmStartJoints(batch);
    if (ties != null) solveTies(batch, ties);
    solveContacts(batch, contacts);
    if (groups != null) correctGroups(batch, groups);
    integratePositions(batch, SLOT);
    integrateTurns(batch);
    relaxContacts(batch, contacts);
    if (batch.hasJoints) tallyJoints(batch);
  }
}
