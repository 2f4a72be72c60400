// The part of a batch's tick that is for what holds things together: links, joints, sheets and their dents.
import { FIRST_DISPLACED_BATCH } from '../islands/pace';
import { lengthOf, withW, wOf, zero } from '../math/vector';
import { takeArray } from '../state/memory';
import { Batch, loadVelocity, SLOT } from './batch';
import { landCords, runCords } from './cords/find';
import { claimDents, saveDents, solveDents } from './dents';
import { loadGroups, mendGroups, noteStartVelocities, saveGroups, solveGroups } from './direct/groups';
import { planGroups } from './direct/plan';
import { Group } from './direct/records';
import { integratePositions } from './integrate';
import { prepareJointBlocks } from './joints/blocks';
import { beginJoints } from './joints/joints';
import { LinkSet, prepareLinks, saveLinks } from './link-blocks';
import { projectLinks } from './links';
import { measureGaps } from './particles/solve';
import { correctVelocities, predict } from './predictions';
import { integrateTurns, loadSpin } from './rigid/spins';
import { Cloth } from './sheets/cloth';
import { prepareSheets, saveSheets, weighStrands } from './sheets/prepare';
import { countPlainVertices, keepFoldsApart, runSheetsAlone, solveSheets } from './sheets/substeps';
import { recoilPins } from './sheets/tethers';
import { Contacts, inParticleZones } from './spans';

const MENDING_ROUNDS = 24;
/** In radii, or radians: a round that moves nothing by this much is the last. */
const MENDED: f32 = 1e-4;

@unmanaged
export class Ties {
  groups: Group | null;
  cloths: Cloth | null;
  links: LinkSet;
  cords: usize;
}

export function prepareTies(batch: Batch, contacts: Contacts): Ties {
  const ties = changetype<Ties>(takeArray<Ties>(1));
  claimDents(batch);
  ties.cloths = prepareSheets(batch);
  if (batch.index < FIRST_DISPLACED_BATCH && batch.work.directBatches & (1 << batch.index)) ties.cords = runCords(batch, ties.cloths);
  ties.groups = planGroups(batch, contacts);
  prepareJointBlocks(batch);
  ties.links = prepareLinks(batch);
  if (batch.index >= FIRST_DISPLACED_BATCH) mend(batch, contacts, ties);
  weighStrands(batch, ties.cloths);
  loadGroups(batch, ties.groups);
  return ties;
}

/** Runs all the substeps of a batch that holds only plain cloth, which touches nothing. Returns whether it is one. */
export function runIfOnlyCloth(batch: Batch, contacts: Contacts, ties: Ties): bool {
  const isUntouched = !contacts.hasParticles && contacts.rigid == 0 && batch.dents == null;
  const isOnlyCloth = isUntouched && ties.links.begin == ties.links.end && ties.groups == null && SLOT * (countPlainVertices(ties.cloths) + 1) == batch.freeEnd;
  if (isOnlyCloth) runSheetsAlone(batch, ties.cloths);
  return isOnlyCloth;
}

export function solveTies(batch: Batch, ties: Ties): void {
  solveSheets(batch, ties.cloths);
  solveLinks(batch, ties.links);
  recoilPins(batch, ties.cloths);
  solveGroups(batch, ties.groups);
  keepFoldsApart(batch, ties.cloths);
  solveDents(batch);
}

export function saveTies(batch: Batch, ties: Ties): void {
  if (ties.cords != 0) landCords(batch, ties.cords);
  saveGroups(batch, ties.groups);
  saveDents(batch);
  saveLinks(batch, ties.links);
  saveSheets(batch, ties.cloths);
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
function mend(batch: Batch, contacts: Contacts, ties: Ties): void {
  const end = batch.work.hasBodies ? batch.end * 2 : batch.end;
  batch.isMending = true;
  weighStrands(batch, ties.cloths);
  for (batch.substep = 1; batch.substep <= MENDING_ROUNDS; batch.substep++) {
    for (let slot: usize = SLOT; slot < end; slot += SLOT) v128.store(batch.velocities + slot, withW(zero(), wOf(batch.velocity(slot))));
    noteStartVelocities(batch, ties.groups);
    beginJoints(batch);
    solveSheets(batch, ties.cloths);
    solveLinks(batch, ties.links);
    recoilPins(batch, ties.cloths);
    mendGroups(batch, ties.groups);
    integratePositions(batch);
    integrateTurns(batch);
    if (isMended(batch, end)) break;
  }
  batch.isMending = false;
  for (let slot: usize = SLOT; slot < batch.end; slot += SLOT) {
    loadVelocity(batch, slot);
    if (batch.work.hasBodies) loadSpin(batch, slot);
  }
  inParticleZones(contacts, measureGaps);
}

function isMended(batch: Batch, end: usize): bool {
  for (let slot: usize = SLOT; slot < end; slot += SLOT) {
    if (lengthOf(batch.velocity(slot)) * batch.h > (slot < batch.end ? MENDED * batch.leastRadius : MENDED)) return false;
  }
  return true;
}
