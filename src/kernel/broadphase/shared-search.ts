// Divides the search of ./tree-pairs.ts among threads. Each part lists the pairs that it finds, and one thread then collects them.
import { countThreads } from '../memory/host';
import { parallelFor, threadLocal } from '../memory/parallel';
import { resetScratch, take, takeArray } from '../memory/scratch';
import { itemAt, NONE, table, TableId } from '../memory/tables';
import { Branch, branchAt, rootOfTree } from './tree';
import { PACKET, searchBetween, searchWithin } from './tree-pairs';

const LEAST_MOVED = 128;
/** The tree is divided until a part has at most this share of its leaves. */
const PARTS = 16;
/** A tree that needs more is too unbalanced to divide. */
const MOST_PARTS = 256;
const PAIRS_PER_LEAF = 2;

/** The search within one branch, or between two. */
@unmanaged
class Part {
  first: Branch;
  second: Branch | null;
  /** Two collider ids for each pair. `end` passes `limit` if there was no room for all. */
  pairs: usize;
  end: usize;
  limit: usize;
}

@unmanaged
class Search {
  parts: usize;
  count: i32;
  isWanted: (moved: i32, other: i32) => bool;
}

const SEARCH = memory.data(offsetof<Search>(), 4);
/** A copy of the Part that this thread is running. Parts that lie side by side would share cache lines. */
const RUNNING = memory.data(offsetof<Part>(), 4);

/** Returns false, and collects nothing, if one thread is to search instead. It overwrites the scratch stack. */
export function searchMovedTogether(isWanted: (moved: i32, other: i32) => bool, collect: (moved: i32, other: i32) => void): bool {
  if (table(TableId.Stale).count < LEAST_MOVED || rootOfTree() == NONE || countThreads() == 1) return false;
  const search = changetype<Search>(SEARCH);
  const root = branchAt(rootOfTree());
  resetScratch();
  search.parts = takeArray<Part>(MOST_PARTS);
  search.count = 0;
  search.isWanted = isWanted;
  if (!listParts(search, root, max(root.leaves / PARTS, PACKET))) return false;
  parallelFor(search.count, 1, runParts, search);
  let found = 0;
  for (let i = 0; i < search.count; i++) {
    const part = itemAt<Part>(search.parts, i);
    if (part.end > part.limit) return false;
    found += ((part.end - part.pairs) >> 3) as i32;
  }
  if (found > table(TableId.Found).capacity) {
    // Growing overwrites the lists.
    table(TableId.Found).reserve(2 * found);
    return false;
  }
  for (let i = 0; i < search.count; i++) {
    const part = itemAt<Part>(search.parts, i);
    for (let at = part.pairs; at < part.end; at += 8) collect(load<i32>(at), load<i32>(at, 4));
  }
  return true;
}

/** Returns false if there are too many. */
function listParts(search: Search, branch: Branch, mostLeaves: i32): bool {
  if (!branch.isMarked) return true;
  if (search.count == MOST_PARTS) return false;
  const part = itemAt<Part>(search.parts, search.count++);
  const bytes = 8 * PAIRS_PER_LEAF * min(branch.leaves, 2 * mostLeaves);
  part.first = branch;
  part.pairs = part.end = take(bytes);
  part.limit = part.pairs + bytes;
  if (branch.leaves <= mostLeaves) return true;
  part.first = branchAt(branch.left);
  part.second = branchAt(branch.right);
  return listParts(search, branchAt(branch.left), mostLeaves) && listParts(search, branchAt(branch.right), mostLeaves);
}

function runParts(search: Search, first: i32, end: i32): void {
  const running = changetype<Part>(threadLocal(RUNNING));
  for (let i = first; i < end; i++) {
    const part = itemAt<Part>(search.parts, i);
    running.end = part.pairs;
    running.limit = part.limit;
    if (part.second == null) searchWithin(part.first, listIfWanted);
    else searchBetween(part.first, changetype<Branch>(part.second), listIfWanted);
    part.end = running.end;
  }
}

function listIfWanted(moved: i32, other: i32): void {
  const running = changetype<Part>(threadLocal(RUNNING));
  if (running.end > running.limit || !changetype<Search>(SEARCH).isWanted(moved, other)) return;
  if (running.end < running.limit) store<u64>(running.end, ((other as u64) << 32) | (moved as u32));
  running.end += 8;
}
