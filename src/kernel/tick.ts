// One tick, top to bottom.
import { coverBodies } from './broadphase/bodies';
import { findPairs } from './broadphase/pairs';
import { coverSkins } from './broadphase/skins';
import { tidyPairs } from './broadphase/tidy';
import { renewChildren } from './custom/children';
import { reportTouches } from './events/touches';
import { lap } from './host';
import { braceContacts, forgetBracedForces } from './islands/bracing';
import { findIslands } from './islands/islands';
import { sleepSettled } from './islands/sleep';
import { Work } from './islands/work';
import { Contact } from './narrowphase/contacts';
import { guardPaths } from './narrowphase/guard';
import { generateContacts } from './narrowphase/walk';
import { findDents } from './skins/dents';
import { findTears } from './solver/sheets/loads';
import { solveBatch } from './solver/substeps';
import { countMembers } from './state/bitset';
import { counts, Lap } from './state/counts';
import { finishInputs, wakeInputs } from './state/inputs';
import { releaseScratch, resetScratch, strideOf, table, TableId, take, takeArray } from './state/memory';
import { predictTravel } from './state/motion';
import { settings } from './state/settings';
import { hasSheets } from './state/sheet';

/** Returns the number of links that broke or tore. Their ids are in the Broken table. */
export function tick(): i32 {
  lap(Lap.Start);
  resetScratch();
  table(TableId.Broken).count = counts().colors = counts().substeps = 0;
  settings().tick++;
  wakeInputs();
  predictTravel();
  findPairs();
  if (settings().hasCustoms) renewChildren();
  tidyPairs();
  lap(Lap.Pairs);
  const work = collide();
  if (work.hasBodies) braceContacts(work);
  lap(Lap.Contacts);
  findIslands(work);
  lap(Lap.Islands);
  for (let batches = work.batches; batches != 0; batches &= batches - 1) solveBatch(work, ctz(batches));
  if (work.hasBodies && work.directBatches != 0) forgetBracedForces(work);
  lap(Lap.Solve);
  finishInputs();
  guardPaths();
  if (hasSheets()) {
    findTears();
    coverSkins();
  }
  sleepSettled(work);
  coverBodies(work);
  if (settings().watched) reportTouches(work);
  lap(Lap.Finish);
  return table(TableId.Broken).count;
}

/** No table grows once this has returned, so the scratch stack is safe to use. */
function collide(): Work {
  resetScratch();
  const work = changetype<Work>(takeArray<Work>(1));
  work.contacts = take((table(TableId.Pairs).count + 1) * strideOf<Contact>());
  counts().contacts = work.contactCount = generateContacts(work);
  releaseScratch(work.contacts + work.contactCount * strideOf<Contact>());
  const awake = countMembers(TableId.AwakeNodes);
  if (hasSheets()) findDents(work);
  if (work.missingManifolds == 0 && countMembers(TableId.AwakeNodes) == awake) return work;
  table(TableId.Manifolds).reserve(table(TableId.Manifolds).count + work.missingManifolds + 2);
  return collide();
}
