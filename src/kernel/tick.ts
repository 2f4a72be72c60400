// One tick, top to bottom.
import { coverBodies } from './broadphase/bodies';
import { coverProxies } from './broadphase/deformables';
import { findPairs } from './broadphase/pairs';
import { coverParticles } from './broadphase/particle-boxes';
import { sortPairsIfScattered } from './broadphase/sort-pairs';
import { handOnFootings, openContacts, tallySupports } from './controllers/characters/contacts';
import { planCharacters } from './controllers/characters/planning';
import { settleCharacters } from './controllers/characters/settling';
import { dealVehicles, prepareVehicles } from './controllers/vehicles/prepare';
import { finishInputs, wakeInputs } from './edit/inputs';
import { carryLoads } from './edit/teleports';
import { splitIntoBatches } from './islands/batches';
import { generateContacts } from './islands/contact-walk';
import { wakeInMovingFluids } from './islands/fluids';
import { beginLaterInterval, mostTimeLeft, pairStrayed, resumeAll } from './islands/intervals';
import { findIslands } from './islands/islands';
import { placeFixed } from './islands/kinematic';
import { predictTravel } from './islands/predict';
import { promoteContacts } from './islands/promotion';
import { meetLimb } from './islands/skins';
import { settlePin, sleepSettled } from './islands/sleep';
import { admitCandidate } from './islands/triangle-contacts';
import { countMembers } from './memory/bitset';
import { lap } from './memory/host';
import { releaseScratch, resetScratch, take, takeArray } from './memory/scratch';
import { strideOf, table, TableId } from './memory/tables';
import { renewChildren } from './narrowphase/custom/children';
import { findTriangleContacts } from './narrowphase/deformables/find';
import { updateMeshPairs } from './narrowphase/meshes/pairs';
import { noteSpins } from './queries/approach';
import { reportContacts, reportOtherPairs } from './queries/touches';
import { findTears } from './solver/cloth/loads';
import { solveInJointSpace } from './solver/joint-space/step';
import { solveBatch } from './solver/substeps';
import { hasCharacters } from './state/character';
import { counts, Lap } from './state/counts';
import { hasDeformables } from './state/deformable';
import { allowManifolds } from './state/manifold';
import { nodeAt, NodeFlag } from './state/node';
import { settings, Watch } from './state/settings';
import { lastVehicle } from './state/vehicle';
import { Contact, Work } from './state/work';

/** An interval has room for this many new manifolds, and a sixteenth of those in use, before it must walk the pairs again. */
const SPARE_MANIFOLDS = 64;

/** Returns the number of links that broke or tore. Their ids are in the Broken table. */
export function tick(): i32 {
  lap(Lap.Start);
  // An error may have ended the last tick early.
  resumeAll();
  table(TableId.Broken).count = counts().colors = counts().substeps = 0;
  settings().tick++;
  carryLoads();
  wakeInputs();
  if (hasCharacters()) planCharacters();
  for (let timeLeft = runInterval(); timeLeft > 0; timeLeft = runInterval()) beginLaterInterval(timeLeft);
  resumeAll();
  if (hasCharacters()) settleCharacters();
  finishInputs();
  if (hasDeformables()) {
    findTears();
    coverProxies();
  }
  coverParticles();
  lap(Lap.Finish);
  return table(TableId.Broken).count;
}

/** Takes the nodes that are awake and not paused toward the end of the tick. Returns the most seconds that any node still has left. */
function runInterval(): f32 {
  resetScratch();
  settings().interval++;
  predictTravel();
  findPairs();
  if (settings().hasCustoms) renewChildren();
  if (settings().hasFluids) wakeInMovingFluids();
  sortPairsIfScattered();
  endPhase(Lap.Pairs);
  if (hasCharacters() && settings().isFirstInterval) handOnFootings();
  const work = collide(0);
  if (hasCharacters()) openContacts();
  if (work.hasBodies) promoteContacts(work);
  endPhase(Lap.Contacts);
  findIslands(work);
  splitIntoBatches(work);
  if (work.vehicles != 0) dealVehicles(work);
  endPhase(Lap.Islands);
  const spins: usize = settings().watched & Watch.Contacts ? noteSpins() : 0;
  for (let batch = work.next; batch != null; batch = batch!.next) if (!(batch.isInJointSpace && solveInJointSpace(batch))) solveBatch(batch);
  if (hasCharacters()) tallySupports();
  const timeLeft = mostTimeLeft(work);
  if (timeLeft == 0) lap(Lap.Solve);
  for (let i = 0; i < work.pinCount; i++) {
    if (!nodeAt(work.pinAt(i)).has(NodeFlag.Anchor)) placeFixed(work.pinAt(i), settings().fixedDt);
  }
  coverBodies(work);
  if (spins != 0) reportContacts(work, spins);
  finishInterval(work, timeLeft == 0);
  return timeLeft;
}

function finishInterval(work: Work, isLast: bool): void {
  for (let i = 0; isLast && i < work.pinCount; i++) settlePin(work.pinAt(i));
  sleepSettled(work);
  // From here on tables may grow, which overwrites the work.
  if (settings().hasSensors) pairStrayed();
  if (settings().watched) reportOtherPairs();
}

/** Later intervals count as part of the solver's time. */
// @inline
function endPhase(phase: Lap): void {
  if (settings().isFirstInterval) lap(phase);
}

/** No table grows once this has returned, so the scratch stack is safe to use. */
function collide(missingManifolds: i32): Work {
  if (settings().hasMeshPairs) updateMeshPairs();
  allowManifolds(missingManifolds + SPARE_MANIFOLDS + (table(TableId.Manifolds).used >> 4));
  resetScratch();
  const work = changetype<Work>(takeArray<Work>(1));
  work.contacts = take((table(TableId.Pairs).count + 1) * strideOf<Contact>());
  work.contactCount = generateContacts(work);
  if (settings().isFirstInterval) counts().contacts = work.contactCount;
  releaseScratch(work.contacts + work.contactCount * strideOf<Contact>());
  const awake = countMembers(TableId.AwakeNodes);
  if (hasDeformables()) findTriangleContacts(work, admitCandidate, meetLimb);
  if (lastVehicle() > 0) prepareVehicles(work);
  if (work.missingManifolds == 0 && countMembers(TableId.AwakeNodes) == awake) return work;
  return collide(work.missingManifolds);
}
