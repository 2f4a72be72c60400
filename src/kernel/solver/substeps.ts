// Advances one batch through the tick.
import { FIRST_DISPLACED_BATCH } from '../islands/pace';
import { Work } from '../islands/work';
import { decayOf } from '../math/functions';
import { withW, wOf, zero } from '../math/vector';
import { releaseScratch, scratchTop } from '../state/memory';
import { settings } from '../state/settings';
import { Batch, loadVelocity, packBatch, SLOT, unpackBatch } from './batch';
import { bounce } from './bounce';
import { Contacts, prepareContacts, saveContacts, warmStart } from './contact-blocks';
import { measureGaps, relaxContacts, solveContacts } from './contacts';
import { claimDents, saveDents, solveDents } from './dents';
import { correctGroups, loadGroups, mendGroups, noteStartVelocities, saveGroups, solveGroups } from './direct/groups';
import { planGroups } from './direct/plan';
import { Group } from './direct/records';
import { drivePins, integratePositions, integrateVelocities } from './integrate';
import { prepareJointBlocks, warmStartJoints } from './joints/blocks';
import { beginJoints, loadJoints, saveJoints, tallyJoints } from './joints/joints';
import { LinkSet, prepareLinks, saveLinks } from './link-blocks';
import { projectLinks } from './links';
import { partOverlaps } from './parting';
import { correctVelocities, predict } from './predictions';
import { prepareManifolds } from './rigid/prepare';
import { saveManifolds } from './rigid/save';
import { measureAllGaps, warmStartManifolds } from './rigid/solve';
import { integrateSpins, integrateTurns, loadSpin, packSpins, unpackSpins } from './rigid/spins';
import { settle } from './settling';
import { Cloth } from './sheets/cloth';
import { prepareSheets, saveSheets, weighStrands } from './sheets/prepare';
import { countPlainVertices, keepFoldsApart, runSheetsAlone, solveSheets } from './sheets/substeps';
import { recoilPins } from './sheets/tethers';

const MENDING_ROUNDS = 24;

export function solveBatch(work: Work, index: i32): void {
  const top = scratchTop();
  const batch = packBatch(work, index);
  const contacts = prepareContacts(batch);
  packSpins(batch);
  partOverlaps(batch, contacts);
  contacts.rigid = prepareManifolds(batch);
  loadJoints(batch);
  claimDents(batch);
  const groups = planGroups(batch, contacts);
  prepareJointBlocks(batch);
  const cloths = prepareSheets(batch);
  const links = prepareLinks(batch);
  if (index >= FIRST_DISPLACED_BATCH) mend(batch, contacts, groups, links, cloths);
  weighStrands(batch, cloths);
  loadGroups(batch, groups);
  warmStart(batch, contacts.mutual);
  warmStart(batch, contacts.anchored);
  if (contacts.rigid != 0) {
    if (contacts.mutual.hasOverlap || contacts.anchored.hasOverlap || index >= FIRST_DISPLACED_BATCH) measureAllGaps(batch, contacts.rigid);
    warmStartManifolds(batch, contacts.rigid);
  }

  const decay = decayOf(settings().damping * batch.h) as f32;
  const isUntouched = contacts.blockCount == 0 && contacts.rigid == 0 && batch.dents == null;
  const isOnlyCloth = isUntouched && links.begin == links.end && groups == null && SLOT * (countPlainVertices(cloths) + 1) == batch.freeEnd;
  if (isOnlyCloth) runSheetsAlone(batch, cloths, decay);
  else runSubsteps(batch, contacts, groups, links, cloths, decay);

  settle(batch, contacts.mutual);
  saveGroups(batch, groups);
  saveContacts(batch, contacts);
  if (contacts.rigid != 0) saveManifolds(batch, contacts.rigid);
  saveDents(batch);
  saveLinks(batch, links);
  saveJoints(batch);
  saveSheets(batch, cloths);
  unpackBatch(batch);
  unpackSpins(batch);
  releaseScratch(top);
}

function runSubsteps(batch: Batch, contacts: Contacts, groups: Group | null, links: LinkSet, cloths: Cloth | null, decay: f32): void {
  for (batch.substep = 1; batch.substep <= batch.substeps; batch.substep++) {
    noteStartVelocities(batch, groups);
    beginJoints(batch);
    drivePins(batch);
    integrateSpins(batch);
    integrateVelocities(batch, decay);
    bounce(batch, contacts);
    warmStartJoints(batch);
    solveSheets(batch, cloths);
    solveLinks(batch, links);
    recoilPins(batch, cloths);
    solveGroups(batch, groups);
    keepFoldsApart(batch, cloths);
    solveDents(batch);
    solveContacts(batch, contacts);
    correctGroups(batch, groups);
    integratePositions(batch, SLOT);
    integrateTurns(batch);
    relaxContacts(batch, contacts);
    tallyJoints(batch);
  }
}

function solveLinks(batch: Batch, links: LinkSet): void {
  if (links.begin == links.end) return;
  predict(batch, links.predictions, SLOT, batch.linkedEnd);
  predict(batch, links.predictions, batch.freeEnd, batch.end);
  projectLinks(batch, links);
  correctVelocities(batch, links.predictions);
}

/**
 * After a teleport or a new rest length, puts rigid links right by moving their ends, with no change of velocity.
 * Left to the substeps, a metre of error would become hundreds of metres a second.
 */
function mend(batch: Batch, contacts: Contacts, groups: Group | null, links: LinkSet, cloths: Cloth | null): void {
  const end = batch.work.hasBodies ? batch.end * 2 : batch.end;
  batch.isMending = true;
  weighStrands(batch, cloths);
  for (batch.substep = 1; batch.substep <= MENDING_ROUNDS; batch.substep++) {
    for (let slot: usize = SLOT; slot < end; slot += SLOT) v128.store(batch.velocities + slot, withW(zero(), wOf(batch.velocity(slot))));
    noteStartVelocities(batch, groups);
    beginJoints(batch);
    solveSheets(batch, cloths);
    solveLinks(batch, links);
    recoilPins(batch, cloths);
    mendGroups(batch, groups);
    integratePositions(batch, SLOT);
    integrateTurns(batch);
  }
  batch.isMending = false;
  for (let slot: usize = SLOT; slot < batch.end; slot += SLOT) {
    loadVelocity(batch, slot);
    if (batch.work.hasBodies) loadSpin(batch, slot);
  }
  measureGaps(batch, contacts.mutual);
  measureGaps(batch, contacts.anchored);
}
