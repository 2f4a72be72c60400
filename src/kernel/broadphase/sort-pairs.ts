// Pairs take whichever record is free, so over time their order has nothing to do with that of their particles.
// In a large pile every visit then misses the cache. So, once enough have come and gone, they are sorted.
import { countMembers, include } from '../memory/bitset';
import { prefetchTable } from '../memory/prefetch';
import { resetScratch, take, takeZeroed } from '../memory/scratch';
import { addTo, itemAt, NONE, strideOf, table, TableId } from '../memory/tables';
import { connect } from '../state/edge';
import { Manifold } from '../state/manifold';
import { MOVING_BODY, nodeAt, traitsAt } from '../state/node';
import { Pair, pairAt } from '../state/pair';
import { roots } from '../state/roots';
import { settings } from '../state/settings';

/** Fewer pairs than this fit in the cache in any order. */
const LEAST_PAIRS = 8192;
/** A manifold takes as much of the cache as this many pairs. */
const MANIFOLD_PAIRS = 4;
/** Sort when one pair in this many is new, which amortises the cost of the sort over the new pairs. */
const NEW_SHARE = 8;

// @inline
export function countNewPair(): void {
  roots().newPairs++;
}

export function sortPairsIfScattered(): void {
  if (!settings().isFirstInterval) return;
  const records = max(table(TableId.Pairs).count, table(TableId.Nodes).count);
  if (records + MANIFOLD_PAIRS * table(TableId.Manifolds).used < LEAST_PAIRS || roots().newPairs < ((records / NEW_SHARE) as u32)) return;
  roots().newPairs = 0;
  if (2 * countMembers(TableId.AwakePairs) > records) sortPairs();
}

// @inline
function keyOf(pair: Pair): i32 {
  return pair.collider == NONE || nodeAt(pair.b).has(MOVING_BODY) ? min(pair.a, pair.b) : pair.a;
}

/** A counting sort. A free record has no `b`. Every pair comes out awake, and the next walk over the pairs removes the sleeping ones from that set. */
function sortPairs(): void {
  const pairs = table(TableId.Pairs);
  const nodes = table(TableId.Nodes).count;
  const bytes = strideOf<Pair>();
  resetScratch();
  const places = takeZeroed(4 * (nodes + 2));
  const sorted = take(bytes * pairs.count);
  for (let id = 1; id <= pairs.count; id++) if (pairAt(id).b != NONE) addTo(places + 4 * (keyOf(pairAt(id)) + 1), 1);
  for (let node = 1; node <= nodes; node++) {
    addTo(places + 4 * (node + 1), load<i32>(places + 4 * node));
    traitsAt(node).firstPair = NONE;
  }
  const count = load<i32>(places + 4 * (nodes + 1));
  const newIds = takeZeroed(4 * (pairs.count + 1));
  for (let id = 1; id <= pairs.count; id++) {
    const pair = pairAt(id);
    if (pair.b == NONE) continue;
    const place = addTo(places + 4 * keyOf(pair), 1);
    memory.copy(sorted + bytes * place, changetype<usize>(pair), bytes);
    store<i32>(newIds + 4 * id, place + 1);
  }

  sortManifolds(sorted, count);
  const awake = table(TableId.AwakePairs);
  memory.fill(awake.base, 0, awake.end - awake.base);
  memory.copy(pairs.base + bytes, sorted, bytes * count);
  pairs.resize(count);
  for (let id = 1; id <= count; id++) {
    connect(TableId.Pairs, id, pairAt(id).a, pairAt(id).b);
    include(TableId.AwakePairs, id);
    if (pairAt(id).hasMesh) pairAt(id).setNextExtra(load<i32>(newIds + 4 * pairAt(id).nextExtra));
  }
}

/** Sorts the manifolds into the order of their pairs. It swaps in place, since a copy of them all would be the largest thing in memory. */
function sortManifolds(pairs: usize, count: i32): void {
  const manifolds = table(TableId.Manifolds);
  const bytes = strideOf<Manifold>();
  const targets = takeZeroed(4 * (manifolds.count + 1));
  const spare = take(bytes);
  let kept = 0;
  prefetchTable(TableId.Manifolds, manifolds.count);
  for (let i = 0; i < count; i++) {
    const pair = itemAt<Pair>(pairs, i);
    if (!pair.isRigid || pair.manifold == NONE) continue;
    store<i32>(targets + 4 * pair.manifold, ++kept);
    pair.setManifold(kept);
  }
  for (let id = 1; id <= manifolds.count; id++) {
    for (let target = load<i32>(targets + 4 * id); target != NONE && target != id;) {
      memory.copy(spare, manifolds.base + bytes * target, bytes);
      memory.copy(manifolds.base + bytes * target, manifolds.base + bytes * id, bytes);
      memory.copy(manifolds.base + bytes * id, spare, bytes);
      const next = load<i32>(targets + 4 * target);
      store<i32>(targets + 4 * target, target);
      store<i32>(targets + 4 * id, (target = next));
    }
  }
  manifolds.resize(kept);
}
