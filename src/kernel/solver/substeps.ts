// Advances one batch through the tick.
import { FIRST_DISPLACED_BATCH } from '../islands/pace';
import { Work } from '../islands/work';
import { withW, wOf, zero } from '../math/vector';
import { releaseScratch, scratchTop } from '../state/memory';
import { settings } from '../state/settings';
import { Batch, loadVelocity, packBatch, SLOT, unpackBatch } from './batch';
import { bounce } from './bounce';
import { Contacts, prepareContacts, saveContacts, warmStart } from './contact-blocks';
import { measureGaps, relaxContacts, solveContacts } from './contacts';
import { correctGroups, loadGroups, mendGroups, noteStartVelocities, saveGroups, solveGroups } from './direct/groups';
import { planGroups } from './direct/plan';
import { Group } from './direct/records';
import { drivePins, integratePositions, integrateVelocities } from './integrate';
import { LinkSet, prepareLinks, saveLinks } from './link-blocks';
import { projectLinks } from './links';
import { partOverlaps } from './parting';
import { acceptAndPredict, correctVelocities, predict } from './predictions';
import { settle } from './settling';
import { prepareTethers, TetherSet } from './tethers';

const MENDING_ROUNDS = 24;

export function solveBatch(work: Work, index: i32): void {
  const top = scratchTop();
  const batch = packBatch(work, index);
  const contacts = prepareContacts(batch);
  partOverlaps(batch, contacts);
  const groups = planGroups(batch, contacts);
  const links = prepareLinks(batch);
  const tethers = prepareTethers(batch);
  if (index >= FIRST_DISPLACED_BATCH) mend(batch, contacts, groups, links, tethers);
  loadGroups(batch, groups);
  warmStart(batch, contacts.mutual);
  warmStart(batch, contacts.anchored);

  const decay = Math.exp(-settings().damping * batch.h) as f32;
  const isOnlyLinks = links.begin != links.end && groups == null && contacts.blockCount == 0;
  if (isOnlyLinks) runLinkSubsteps(batch, links, tethers, decay);
  else runSubsteps(batch, contacts, groups, links, tethers, decay);

  settle(batch, contacts.mutual);
  saveContacts(batch, contacts);
  saveLinks(batch, links);
  saveGroups(batch, groups);
  unpackBatch(batch);
  releaseScratch(top);
}

function runSubsteps(batch: Batch, contacts: Contacts, groups: Group | null, links: LinkSet, tethers: TetherSet, decay: f32): void {
  for (batch.substep = 1; batch.substep <= batch.substeps; batch.substep++) {
    noteStartVelocities(batch, groups);
    drivePins(batch);
    integrateVelocities(batch, decay);
    bounce(batch, contacts);
    solveLinks(batch, links, tethers, false);
    solveGroups(batch, groups);
    solveContacts(batch, contacts);
    correctGroups(batch, groups);
    integratePositions(batch, SLOT);
    relaxContacts(batch, contacts);
  }
}

/** The same, for cloth that touches nothing. */
function runLinkSubsteps(batch: Batch, links: LinkSet, tethers: TetherSet, decay: f32): void {
  integrateVelocities(batch, decay);
  predict(batch, links.predictions, SLOT, batch.freeEnd);
  for (batch.substep = 1; batch.substep <= batch.substeps; batch.substep++) {
    drivePins(batch);
    predict(batch, links.predictions, batch.freeEnd, batch.end);
    projectLinks(batch, links, tethers, false);
    const isLast = batch.substep == batch.substeps;
    if (isLast) correctVelocities(batch, links.predictions);
    else acceptAndPredict(batch, links.predictions, decay);
    integratePositions(batch, isLast ? SLOT : batch.freeEnd);
  }
}

function solveLinks(batch: Batch, links: LinkSet, tethers: TetherSet, isMending: bool): void {
  if (links.begin == links.end) return;
  predict(batch, links.predictions, SLOT, batch.linkedEnd);
  predict(batch, links.predictions, batch.freeEnd, batch.end);
  projectLinks(batch, links, tethers, isMending);
  correctVelocities(batch, links.predictions);
}

/**
 * After a teleport or a new rest length, puts rigid links right by moving their particles, with no change of velocity.
 * Left to the substeps, a metre of error would become hundreds of metres a second.
 */
function mend(batch: Batch, contacts: Contacts, groups: Group | null, links: LinkSet, tethers: TetherSet): void {
  for (batch.substep = 1; batch.substep <= MENDING_ROUNDS; batch.substep++) {
    for (let slot: usize = SLOT; slot < batch.end; slot += SLOT) v128.store(batch.velocities + slot, withW(zero(), wOf(batch.velocity(slot))));
    noteStartVelocities(batch, groups);
    solveLinks(batch, links, tethers, true);
    mendGroups(batch, groups);
    integratePositions(batch, SLOT);
  }
  for (let slot: usize = SLOT; slot < batch.end; slot += SLOT) loadVelocity(batch, slot);
  measureGaps(batch, contacts.mutual);
  measureGaps(batch, contacts.anchored);
}
