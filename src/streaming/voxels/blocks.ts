// Which blocks are solid: the edits, in sparse chunks, over an endless function.

export type Terrain = (i: number, j: number, k: number) => unknown;

/** Blocks from `low` to `high`, both included, along each axis. */
export interface Range {
  readonly low: Float64Array;
  readonly high: Float64Array;
}

const UNEDITED = 0;
const EMPTY = 1;
const SOLID = 2;

/** The cache wraps round every 64 × 16 × 64 blocks, so that neighbours never share a place in it. */
const CACHE_PLACES = 1 << 16;
const placeOf = (i: number, j: number, k: number): number => 4 * ((i & 63) | ((k & 63) << 6) | ((j & 15) << 12));
/** A chunk is 8 blocks along each edge. */
const cellOf = (i: number, j: number, k: number): number => (i & 7) | ((k & 7) << 3) | ((j & 7) << 6);

function childOf<Value>(map: Map<number, Value>, key: number, make: () => Value): Value {
  const child = map.get(key) ?? make();
  map.set(key, child);
  return child;
}

export class Blocks {
  /** No block outside it is solid. */
  readonly range: Range = { low: new Float64Array(3).fill(Infinity), high: new Float64Array(3).fill(-Infinity) };
  private readonly chunks = new Map<number, Map<number, Map<number, Uint8Array>>>();
  /** i, j, k and the state of the blocks that were last asked for. */
  private readonly cache: Int32Array | null;

  constructor(
    private readonly terrain: Terrain | undefined,
    whole: Range,
  ) {
    this.cache = terrain ? new Int32Array(4 * CACHE_PLACES) : null;
    if (!terrain) return;
    this.range.low.set(whole.low);
    this.range.high.set(whole.high);
  }

  has(i: number, j: number, k: number): boolean {
    const { cache, terrain } = this;
    if (!cache || !terrain) return this.editAt(i, j, k) === SOLID;
    const at = placeOf(i, j, k);
    if (cache[at] === i && cache[at + 1] === j && cache[at + 2] === k && cache[at + 3] !== UNEDITED) return cache[at + 3] === SOLID;
    const state = this.editAt(i, j, k) || (terrain(i, j, k) ? SOLID : EMPTY);
    cache[at] = i;
    cache[at + 1] = j;
    cache[at + 2] = k;
    cache[at + 3] = state;
    return state === SOLID;
  }

  put(i: number, j: number, k: number, isSolid: boolean): void {
    const sheet = childOf(this.chunks, j >> 3, () => new Map<number, Map<number, Uint8Array>>());
    const row = childOf(sheet, k >> 3, () => new Map<number, Uint8Array>());
    childOf(row, i >> 3, () => new Uint8Array(512))[cellOf(i, j, k)] = isSolid ? SOLID : EMPTY;
    if (this.cache) this.cache[placeOf(i, j, k) + 3] = UNEDITED;
    if (!isSolid) return;
    const { low, high } = this.range;
    [i, j, k].forEach((index, axis) => {
      low[axis] = Math.min(low[axis], index);
      high[axis] = Math.max(high[axis], index);
    });
  }

  private editAt(i: number, j: number, k: number): number {
    const row = this.chunks.get(j >> 3)?.get(k >> 3);
    return row?.get(i >> 3)?.[cellOf(i, j, k)] ?? UNEDITED;
  }
}
