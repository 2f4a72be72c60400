// Prepares, solves and saves a batch's constraints other than iterated contacts: links, joints, deformables and their triangle contacts.
// It sets the order of their solvers within a substep, and projects displaced links before the first one.
import { lengthOf, withW, wOf, zero } from '../math/vector';
import { takeArray } from '../memory/scratch';
import { Batch, loadVelocity, SLOT } from './batch/batch';
import { integratePositions } from './batch/integrate';
import { correctVelocities, predict } from './batch/predictions';
import { integrateRotations, loadAngularVelocity } from './batch/rotation';
import { runChains, saveChains } from './chains/find';
import { calmDeformables } from './cloth/calming';
import { Cloth } from './cloth/cloth';
import { findBatchMasses, prepareDeformables, saveDeformables } from './cloth/prepare';
import { countPlainVertices, runDeformablesAlone, solveDeformables, solveSelfCollisions, solveSkins } from './cloth/substeps';
import { applyTetherImpulses } from './cloth/tethers';
import { prepareTriangleContacts, saveTriangleContacts, solveTriangleContacts } from './cloth/triangle-contacts';
import { measureSeparations } from './contacts/particles/solve';
import { Contacts, inParticleZones } from './contacts/spans';
import { Group } from './direct/records';
import { planGroups } from './groups/plan';
import { loadGroups, noteStartVelocities, projectGroups, saveGroups, solveGroups } from './groups/substep';
import { prepareWideJoints } from './joints/blocks';
import { beginDirectJoints } from './joints/joints';
import { LinkSet, prepareLinks, saveLinks } from './links/blocks';
import { iterateLinks } from './links/solve';

const PROJECTION_ROUNDS = 24;
/** In radii, or radians: a round that moves nothing by this much is the last. */
const PROJECTED: f32 = 1e-4;

@unmanaged
export class Constraints {
  groups: Group | null;
  cloths: Cloth | null;
  links: LinkSet;
  chains: usize;
}

export function prepareConstraints(batch: Batch, contacts: Contacts): Constraints {
  const constraints = changetype<Constraints>(takeArray<Constraints>(1));
  prepareTriangleContacts(batch);
  constraints.cloths = prepareDeformables(batch);
  if (!batch.work.isDisplaced && batch.work.hasDirect) constraints.chains = runChains(batch, constraints.cloths);
  constraints.groups = planGroups(batch, contacts);
  prepareWideJoints(batch, contacts);
  constraints.links = prepareLinks(batch);
  if (batch.work.isDisplaced) project(batch, contacts, constraints);
  findBatchMasses(batch, constraints.cloths);
  loadGroups(batch, constraints.groups);
  return constraints;
}

/** Runs all the substeps of a batch that holds only plain cloth, which touches nothing. Returns whether it is one. */
export function runIfOnlyCloth(batch: Batch, contacts: Contacts, constraints: Constraints): bool {
  const isUntouched = !contacts.hasParticles && contacts.rigid == 0 && batch.triangleContacts == null && batch.immersions == 0;
  const isOnlyCloth =
    isUntouched &&
    constraints.links.begin == constraints.links.end &&
    constraints.groups == null &&
    SLOT * (countPlainVertices(constraints.cloths) + 1) == batch.freeEnd;
  if (isOnlyCloth) runDeformablesAlone(batch, constraints.cloths);
  return isOnlyCloth;
}

export function solveConstraints(batch: Batch, constraints: Constraints): void {
  solveDeformables(batch, constraints.cloths);
  solveLinks(batch, constraints.links);
  applyTetherImpulses(batch, constraints.cloths);
  solveGroups(batch, constraints.groups);
  solveSelfCollisions(batch, constraints.cloths);
  solveTriangleContacts(batch);
}

export function saveConstraints(batch: Batch, constraints: Constraints): void {
  if (constraints.chains != 0) saveChains(batch, constraints.chains);
  saveGroups(batch, constraints.groups);
  saveLinks(batch, constraints.links);
  saveDeformables(batch, constraints.cloths);
  saveTriangleContacts(batch);
  calmDeformables(batch);
}

function solveLinks(batch: Batch, links: LinkSet): void {
  if (links.begin == links.end) return;
  predict(batch, links.predictions, SLOT, batch.linkedEnd);
  predict(batch, links.predictions, batch.freeEnd, batch.end);
  iterateLinks(batch, links);
  correctVelocities(batch, links.predictions);
}

/**
 * After a teleport or a new rest length, projects rigid links to their right lengths by moving their ends, with no change of velocity.
 * Left to the substeps, a metre of error would become hundreds of metres a second.
 */
function project(batch: Batch, contacts: Contacts, constraints: Constraints): void {
  const end = batch.work.hasBodies ? batch.end * 2 : batch.end;
  batch.isProjecting = true;
  findBatchMasses(batch, constraints.cloths);
  for (batch.substep = 1; batch.substep <= PROJECTION_ROUNDS; batch.substep++) {
    for (let slot: usize = SLOT; slot < end; slot += SLOT) v128.store(batch.velocities + slot, withW(zero(), wOf(batch.velocity(slot))));
    noteStartVelocities(batch, constraints.groups);
    beginDirectJoints(batch);
    solveDeformables(batch, constraints.cloths);
    solveLinks(batch, constraints.links);
    projectGroups(batch, constraints.groups);
    solveSkins(batch, constraints.cloths);
    integratePositions(batch);
    integrateRotations(batch);
    if (isProjected(batch, end)) break;
  }
  batch.isProjecting = false;
  for (let slot: usize = SLOT; slot < batch.end; slot += SLOT) {
    loadVelocity(batch, slot);
    if (batch.work.hasBodies) loadAngularVelocity(batch, slot);
  }
  inParticleZones(contacts, measureSeparations);
}

function isProjected(batch: Batch, end: usize): bool {
  for (let slot: usize = SLOT; slot < end; slot += SLOT) {
    if (lengthOf(batch.velocity(slot)) * batch.h > (slot < batch.end ? PROJECTED * batch.leastRadius : PROJECTED)) return false;
  }
  return true;
}
