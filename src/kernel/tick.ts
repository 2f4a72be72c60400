// One tick, top to bottom.
import { coverBodies } from './broadphase/bodies';
import { findPairs } from './broadphase/pairs';
import { tidyPairs } from './broadphase/tidy';
import { reportTouches } from './events/touches';
import { braceContacts, forgetBracedForces } from './islands/bracing';
import { findIslands } from './islands/islands';
import { sleepSettled } from './islands/sleep';
import { Work } from './islands/work';
import { Contact, generateContacts } from './narrowphase/contacts';
import { guardPaths } from './narrowphase/guard';
import { solveBatch } from './solver/substeps';
import { finishInputs, wakeInputs } from './state/inputs';
import { releaseScratch, resetScratch, strideOf, table, TableId, take, takeArray } from './state/memory';
import { predictTravel } from './state/motion';
import { settings } from './state/settings';

/** Returns the number of links that broke. Their ids are in the Broken table. */
export function tick(): i32 {
  table(TableId.Broken).count = 0;
  settings().tick++;
  wakeInputs();
  predictTravel();
  findPairs();
  tidyPairs();
  const work = collide();
  if (work.hasBodies) braceContacts(work);
  findIslands(work);
  for (let batches = work.batches; batches != 0; batches &= batches - 1) solveBatch(work, ctz(batches));
  if (work.hasBodies && work.directBatches != 0) forgetBracedForces(work);
  finishInputs();
  guardPaths();
  sleepSettled(work);
  coverBodies(work);
  if (settings().watched) reportTouches(work);
  return table(TableId.Broken).count;
}

/** No table grows once this has returned, so the scratch stack is safe to use. */
function collide(): Work {
  resetScratch();
  const work = changetype<Work>(takeArray<Work>(1));
  work.contacts = take((table(TableId.Pairs).count + 1) * strideOf<Contact>());
  work.contactCount = generateContacts(work);
  if (work.missingManifolds > 0) {
    table(TableId.Manifolds).reserve(table(TableId.Manifolds).count + work.missingManifolds + 2);
    return collide();
  }
  releaseScratch(work.contacts + work.contactCount * strideOf<Contact>());
  return work;
}
