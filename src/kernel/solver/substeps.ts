// Advances one batch through the interval, in substeps of few iterations (Macklin et al., "Small Steps in Physics Simulation", 2019).
// Each substep integrates velocities, solves constraints and contacts, integrates positions, and relaxes (Catto, "Solver2D", 2024).
import { loadVehicles, saveVehicles, solveVehicles, warmStartVehicles } from '../controllers/vehicles/substeps';
import { capDirectForces } from '../islands/promotion';
import { releaseScratch, scratchTop } from '../memory/scratch';
import { hasDeformables } from '../state/deformable';
import { settings } from '../state/settings';
import { Work } from '../state/work';
import { Batch, packBatch, SLOT, slotsBefore, unpackBatch } from './batch/batch';
import { cutIfNeeded, packBounds } from './batch/bounds';
import { drawOutBuried } from './batch/buried';
import { applyFluids, findImmersions, Immersion } from './batch/fluids';
import { drivePins, integratePositions, integrateVelocities } from './batch/integrate';
import { integrateAngularVelocities, integrateRotations, packRotations, unpackRotations } from './batch/rotation';
import { lendMasses, repayMasses } from './cloth/mass-scaling';
import { solveSkins } from './cloth/substeps';
import { Constraints, prepareConstraints, runIfOnlyCloth, saveConstraints, solveConstraints } from './constraints';
import { relaxContacts, solveContacts, warmStartZone } from './contact-passes';
import { depenetrateParticles } from './contacts/particles/depenetration';
import { prepareContacts } from './contacts/particles/prepare';
import { saveContacts } from './contacts/particles/save';
import { settle } from './contacts/particles/settling';
import { prepareManifolds } from './contacts/rigid/prepare';
import { followRiders } from './contacts/rigid/riding';
import { prepareRollers, Roller, saveRollers, solveRollers, warmStartRollers } from './contacts/rigid/rolling-resistance';
import { keepEarlierLoads, saveManifolds } from './contacts/rigid/save';
import { measureManifolds } from './contacts/rigid/solve';
import { sortContacts } from './contacts/sorting';
import { Contacts, inParticleZones, inRigidZones, inZones } from './contacts/spans';
import { prepareConveyors } from './conveyors';
import { correctGroups, noteStartVelocities } from './groups/substep';
import { beginWideJoints, unloadWideJoints } from './joints/carrying';
import { beginDirectJoints, loadJoints, saveJoints, tallyJoints } from './joints/joints';
import { warmStartJoints } from './joints/solve';
import { unwindContacts } from './line-search';
import { clampMotion } from './motion-clamping';
import { bounce } from './restitution';

export function solveBatch(work: Work): void {
  const top = scratchTop();
  const batch = packBatch(work);
  packBounds(batch);
  if (work.hasBuried) drawOutBuried(batch);
  const loans = hasDeformables() ? lendMasses(batch) : null;
  const contacts = sortContacts(batch);
  prepareContacts(contacts);
  packRotations(batch);
  depenetrateParticles(batch, contacts);
  if (work.hasBodies) prepareManifolds(contacts);
  if (settings().hasConveyors) prepareConveyors(batch);
  const rollers = settings().hasRolling ? prepareRollers(batch) : null;
  if (settings().hasFluids) batch.immersions = changetype<usize>(findImmersions(batch));
  if (work.linkCount > 0) loadJoints(batch);
  const hasConstraints = batch.linkedEnd != SLOT || work.triangleContacts != 0 || work.hasDirect;
  const constraints = hasConstraints ? prepareConstraints(batch, contacts) : null;
  if (contacts.mutual.hasOverlap || contacts.anchored.hasOverlap || work.isDisplaced) inRigidZones(contacts, measureManifolds);
  inZones(contacts, warmStartZone);
  if (work.vehicles != 0) loadVehicles(batch);

  if (constraints == null || !runIfOnlyCloth(batch, contacts, constraints)) runSubsteps(batch, contacts, constraints, rollers);

  inParticleZones(contacts, settle);
  if (loans != null) repayMasses(batch, loans);
  if (constraints != null) saveConstraints(batch, constraints);
  saveContacts(contacts);
  inRigidZones(contacts, saveManifolds);
  saveRollers(batch, rollers);
  if (batch.hasWideJoints) unloadWideJoints(batch);
  if (batch.hasJoints) saveJoints(batch);
  if (work.vehicles != 0) saveVehicles(batch);
  if (work.hasDirect) capDirectForces(work);
  if (batch.isCut) keepEarlierLoads(work);
  clampMotion(batch);
  unpackBatch(batch);
  unpackRotations(batch);
  releaseScratch(top);
}

function runSubsteps(batch: Batch, contacts: Contacts, constraints: Constraints | null, rollers: Roller | null): void {
  const groups = constraints != null ? constraints.groups : null;
  const hasVehicles = batch.work.vehicles != 0;
  for (batch.substep = 1; batch.substep <= batch.substeps; batch.substep++) {
    if (groups != null) noteStartVelocities(batch, groups);
    if (batch.hasJoints) beginDirectJoints(batch);
    if (batch.hasWideJoints) beginWideJoints(batch);
    drivePins(batch);
    if (contacts.hasRiders) inZones(contacts, followRiders);
    applyFluids(batch, changetype<Immersion | null>(batch.immersions));
    integrateAngularVelocities(batch);
    integrateVelocities(batch);
    warmStartRollers(batch, rollers);
    if (hasVehicles) warmStartVehicles(batch);
    bounce(contacts);
    if (batch.hasWideJoints) inZones(contacts, warmStartJoints);
    if (constraints != null) solveConstraints(batch, constraints);
    const hasImpact = solveContacts(batch, contacts);
    if (hasVehicles) solveVehicles(batch);
    if (groups != null) correctGroups(batch, groups);
    if (constraints != null) solveSkins(batch, constraints.cloths);
    integratePositions(batch);
    integrateRotations(batch);
    solveRollers(batch, rollers);
    relaxContacts(batch, contacts);
    if (batch.isWatched && (hasImpact || (batch.multiplier > 1 && batch.bodyCount < slotsBefore(batch.freeEnd)))) unwindContacts(batch, contacts, hasImpact);
    if (batch.hasJoints) tallyJoints(batch);
    if (cutIfNeeded(batch)) return;
  }
}
