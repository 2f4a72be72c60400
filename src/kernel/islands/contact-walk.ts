// Walks the awake pairs, on one thread or on several. Either way the contacts come out in the order of their pairs.
import { countMembers } from '../memory/bitset';
import { countThreads } from '../memory/host';
import { parallelFor } from '../memory/parallel';
import { take } from '../memory/scratch';
import { itemAt, NONE, strideOf, table, TableId } from '../memory/tables';
import { counts } from '../state/counts';
import { nodeAt } from '../state/node';
import { pairAt } from '../state/pair';
import { Contact, POSTPONED, Work } from '../state/work';
import { walkPairs } from './contacts';

const LEAST_SHARED_PAIRS = 1024;
const CHUNKS = 32;

/** Writes the contacts to `work.contacts`, wakes the sleepers that they touch, and returns their number. */
export function generateContacts(work: Work): i32 {
  let end: usize;
  let awake: i32;
  // Waking adds pairs that the walk may have passed already.
  do {
    awake = countMembers(TableId.AwakeNodes);
    work.firstProxyPair = NONE;
    counts().pairs = countMembers(TableId.AwakePairs);
    end = counts().pairs >= LEAST_SHARED_PAIRS && countThreads() > 1 ? walkTogether(work) : walkPairs(work, 1, i32.MAX_VALUE, work.contacts, false);
  } while (countMembers(TableId.AwakeNodes) > awake);
  if (work.hasBodies) putIdleLast(work.contacts, end);
  return ((end - work.contacts) / strideOf<Contact>()) as i32;
}

/** Idle contacts then share blocks, which the solver can mostly pass over. Both kinds keep their order. */
function putIdleLast(contacts: usize, end: usize): void {
  const idle = take(end - contacts + strideOf<Contact>());
  let idleEnd = idle;
  for (let at = contacts; at < end; at += strideOf<Contact>()) {
    const step = strideOf<Contact>() * usize(changetype<Contact>(at).isIdle);
    v128.store(idleEnd, v128.load(at));
    v128.store(contacts, v128.load(at));
    idleEnd += step;
    contacts += strideOf<Contact>() - step;
  }
  memory.copy(contacts, idle, idleEnd - idle);
}

// @inline
function firstOf(chunk: i32): i32 {
  return 1 + (table(TableId.Pairs).count / CHUNKS + 1) * chunk;
}

/** Where a chunk writes its contacts. There is room for one from each of its pairs. */
// @inline
function startOf(work: Work, chunk: i32): usize {
  return changetype<usize>(itemAt<Contact>(work.contacts, firstOf(chunk) - 1));
}

function walkChunks(work: Work, chunk: i32, end: i32): void {
  for (; chunk < end; chunk++) store<usize>(work.chunkEnds + 4 * chunk, walkPairs(work, firstOf(chunk), firstOf(chunk + 1), startOf(work, chunk), true));
}

/** Walks the chunks in parallel. One thread then compacts their contacts, and handles the pairs that were put off. */
function walkTogether(work: Work): usize {
  work.chunkEnds = take(4 * CHUNKS);
  parallelFor(CHUNKS, 1, walkChunks, work);
  let end = work.contacts;
  for (let chunk = 0; chunk < CHUNKS; chunk++) {
    for (let at = startOf(work, chunk); at < load<usize>(work.chunkEnds + 4 * chunk); at += strideOf<Contact>()) {
      if (changetype<Contact>(at).points != POSTPONED) {
        v128.store(end, v128.load(at));
        end += strideOf<Contact>();
        continue;
      }
      const id = changetype<Contact>(at).pair;
      const flags = flagsOf(id);
      end = walkPairs(work, id, id + 1, end, false);
      // Something woke, and with it pairs that the threads did not see.
      if (flagsOf(id) != flags) return walkPairs(work, id + 1, i32.MAX_VALUE, end, false);
    }
  }
  return end;
}

// @inline
function flagsOf(pair: i32): i32 {
  return nodeAt(pairAt(pair).a).flags + nodeAt(pairAt(pair).b).flags;
}
