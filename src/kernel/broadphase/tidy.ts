// Pairs take whichever record is free, so over time their order has nothing to do with that of their particles.
// In a large pile every visit then misses the cache. So, once enough have come and gone, they are sorted.
import { countMembers, include } from '../state/bitset';
import { connect } from '../state/edge';
import { Manifold, manifoldAt } from '../state/manifold';
import { itemAt, NONE, resetScratch, strideOf, table, TableId, take, takeZeroed } from '../state/memory';
import { MOVING_BODY, nodeAt, traitsAt } from '../state/node';
import { Pair, pairAt } from '../state/pair';

/** Fewer pairs than this fit in the cache in any order. */
const LEAST_PAIRS = 8192;
/** A manifold takes as much of the cache as this many pairs. */
const MANIFOLD_PAIRS = 4;
/** Sort when this share of the pairs is new, which spreads its cost over them. */
const NEW_SHARE = 8;

const NEW_PAIRS = memory.data(4, 4);

// @inline
export function countNewPair(): void {
  store<u32>(NEW_PAIRS, load<u32>(NEW_PAIRS) + 1);
}

export function tidyPairs(): void {
  const records = max(table(TableId.Pairs).count, table(TableId.Nodes).count);
  if (records + MANIFOLD_PAIRS * table(TableId.Manifolds).count < LEAST_PAIRS || load<u32>(NEW_PAIRS) < ((records / NEW_SHARE) as u32)) return;
  store<u32>(NEW_PAIRS, 0);
  if (2 * countMembers(TableId.AwakePairs) > records) sortPairs();
}

// @inline
function keyOf(pair: Pair): i32 {
  return pair.collider == NONE || nodeAt(pair.b).has(MOVING_BODY) ? min(pair.a, pair.b) : pair.a;
}

/** A counting sort. A free record has no `b`. All come out awake, and the next walk puts back those that are not. */
function sortPairs(): void {
  const pairs = table(TableId.Pairs);
  const nodes = table(TableId.Nodes).count;
  const bytes = strideOf<Pair>();
  resetScratch();
  const places = takeZeroed(4 * (nodes + 2));
  const sorted = take(bytes * pairs.count);
  for (let id = 1; id <= pairs.count; id++) if (pairAt(id).b != NONE) advance(places + 4 * (keyOf(pairAt(id)) + 1), 1);
  for (let node = 1; node <= nodes; node++) {
    advance(places + 4 * (node + 1), load<i32>(places + 4 * node));
    traitsAt(node).firstPair = NONE;
  }
  const count = load<i32>(places + 4 * (nodes + 1));
  for (let id = 1; id <= pairs.count; id++) {
    const pair = pairAt(id);
    if (pair.b != NONE) memory.copy(sorted + bytes * advance(places + 4 * keyOf(pair), 1), changetype<usize>(pair), bytes);
  }

  sortManifolds(sorted, count);
  const awake = table(TableId.AwakePairs);
  memory.fill(awake.base, 0, awake.end - awake.base);
  memory.fill(pairs.base + bytes * (count + 1), 0, bytes * (pairs.count - count));
  memory.copy(pairs.base + bytes, sorted, bytes * count);
  pairs.count = count;
  pairs.firstFree = NONE;
  for (let id = 1; id <= count; id++) {
    connect(TableId.Pairs, id, pairAt(id).a, pairAt(id).b);
    include(TableId.AwakePairs, id);
  }
}

/** Into the order of their pairs. */
function sortManifolds(pairs: usize, count: i32): void {
  const manifolds = table(TableId.Manifolds);
  const bytes = strideOf<Manifold>();
  const sorted = takeZeroed(bytes * manifolds.count);
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const pair = itemAt<Pair>(pairs, i);
    if (!pair.hasManifold) continue;
    memory.copy(sorted + bytes * kept, changetype<usize>(manifoldAt(pair.manifold)), bytes);
    pair.setManifold(++kept);
  }
  memory.copy(manifolds.base + bytes, sorted, bytes * manifolds.count);
  manifolds.count = kept;
  manifolds.firstFree = NONE;
}

/** Adds to a counter, and returns what it held. */
// @inline
function advance(counter: usize, amount: i32): i32 {
  const before = load<i32>(counter);
  store<i32>(counter, before + amount);
  return before;
}
