// The edited blocks, in sparse chunks. All that it answers depends on the present edits alone, and not on how they came about.
import { outOfRange, wrongType } from '../../input/checks';
import { cellOf, Chunk, type ChunkRecord, compareChunks, readChunk, UNKNOWN } from './chunks';

/** Blocks from `low` to `high`, both included, along each axis. */
export interface Range {
  readonly low: Float64Array;
  readonly high: Float64Array;
}

export type Change = (i: number, j: number, k: number) => void;

/** A record of a dozen bytes can stand for a chunk of about a kilobyte, so this bounds the memory that a stranger's file can ask for. */
const MOST_CHUNKS = 500_000;

const CALL = 'Voxels.loadState';

function childOf<Value>(map: Map<number, Value>, key: number, make: () => Value): Value {
  const child = map.get(key) ?? make();
  map.set(key, child);
  return child;
}

export class Edits {
  /** By j, k and i. */
  private readonly layers = new Map<number, Map<number, Map<number, Chunk>>>();
  /** All of them. They are sorted when that is needed, which is quick if few have been added. */
  private chunks: Chunk[] = [];
  private isSorted = true;
  private readonly extent: Range = { low: new Float64Array(3).fill(Infinity), high: new Float64Array(3).fill(-Infinity) };
  /** A chunk has been emptied, and is still in the list and the extent. */
  private hasEmpty = false;

  constructor(private readonly whole: Range) {}

  /** It holds every edit. */
  get range(): Range {
    if (this.hasEmpty) this.dropEmpty();
    return this.extent;
  }

  at(i: number, j: number, k: number): number {
    return this.find(i >> 3, j >> 3, k >> 3)?.cells[cellOf(i, j, k)] ?? UNKNOWN;
  }

  put(i: number, j: number, k: number, state: number): void {
    let chunk = this.find(i >> 3, j >> 3, k >> 3);
    if (!chunk) {
      if (this.hasEmpty && this.chunks.length >= MOST_CHUNKS) this.dropEmpty();
      if (this.chunks.length >= MOST_CHUNKS) throw new RangeError(`Voxels.set: edits may lie in at most ${MOST_CHUNKS} chunks of 8 × 8 × 8 blocks.`);
      this.chunks.push((chunk = new Chunk(i >> 3, j >> 3, k >> 3)));
      this.isSorted = false;
      this.link(chunk);
      this.enclose(chunk);
    }
    chunk.put(cellOf(i, j, k), state);
    this.hasEmpty ||= chunk.count === 0;
  }

  forEach(visit: (i: number, j: number, k: number, state: number) => void): void {
    for (const chunk of this.inOrder()) chunk.compare(undefined, visit);
  }

  save(): readonly ChunkRecord[] {
    return Object.freeze(this.inOrder().map(({ record }) => record));
  }

  /** It changes nothing if it throws. It returns a function that visits each block whose edit has changed. */
  load(records: unknown): (visit: Change) => void {
    const chunks = this.read(records);
    const kept = new Set(chunks);
    const gone = this.chunks.filter((chunk) => !kept.has(chunk));
    const changes: [Chunk, Chunk | undefined][] = [];
    for (const chunk of chunks) {
      const former = this.find(chunk.i, chunk.j, chunk.k);
      if (former === chunk) continue;
      changes.push([chunk, former]);
      this.link(chunk);
    }
    for (const chunk of gone) {
      if (this.find(chunk.i, chunk.j, chunk.k) !== chunk) continue;
      changes.push([chunk, undefined]);
      this.unlink(chunk);
    }
    this.chunks = chunks;
    this.isSorted = true;
    this.dropEmpty();
    return (visit) => changes.forEach(([chunk, other]) => chunk.compare(other, visit));
  }

  /** A chunk that is unchanged since it gave its record is used again. */
  private read(records: unknown): Chunk[] {
    if (!Array.isArray(records)) throw wrongType(CALL, 'state.chunks', 'an array', records);
    if (records.length > MOST_CHUNKS) throw outOfRange(CALL, 'state.chunks', `a list of at most ${MOST_CHUNKS}`, records);
    const { low, high } = this.whole;
    const chunks: Chunk[] = [];
    for (const record of records as ChunkRecord[]) {
      const known = Array.isArray(record) ? this.find(record[0], record[1], record[2]) : undefined;
      const field = (): string => `state.chunks[${chunks.length}]`;
      const chunk = known?.saved && known.saved[3] === record[3] ? known : readChunk(record, CALL, field());
      if (chunks.length > 0 && compareChunks(chunks[chunks.length - 1], chunk) >= 0) {
        throw new RangeError(`${CALL}: ${field()} must come after the chunk before it, in the order of j, k and i.`);
      }
      if (chunk !== known) {
        chunk.compare(undefined, (i, j, k) => {
          if (i >= low[0] && i <= high[0] && j >= low[1] && j <= high[1] && k >= low[2] && k <= high[2]) return;
          throw new RangeError(`${CALL}: ${field()} must lie within the bounds, and has the block (${i}, ${j}, ${k}).`);
        });
      }
      chunks.push(chunk);
    }
    return chunks;
  }

  private inOrder(): readonly Chunk[] {
    if (this.hasEmpty) this.dropEmpty();
    if (!this.isSorted) this.chunks.sort(compareChunks);
    this.isSorted = true;
    return this.chunks;
  }

  private dropEmpty(): void {
    for (const chunk of this.chunks) if (chunk.count === 0) this.unlink(chunk);
    this.chunks = this.chunks.filter(({ count }) => count > 0);
    this.extent.low.fill(Infinity);
    this.extent.high.fill(-Infinity);
    for (const chunk of this.chunks) this.enclose(chunk);
    this.hasEmpty = false;
  }

  private enclose({ i, j, k }: Chunk): void {
    const { extent, whole } = this;
    for (let axis = 0; axis < 3; axis++) {
      const first = 8 * (axis === 0 ? i : axis === 1 ? j : k);
      extent.low[axis] = Math.min(extent.low[axis], Math.max(first, whole.low[axis]));
      extent.high[axis] = Math.max(extent.high[axis], Math.min(first + 7, whole.high[axis]));
    }
  }

  private find(i: number, j: number, k: number): Chunk | undefined {
    return this.layers.get(j)?.get(k)?.get(i);
  }

  private link(chunk: Chunk): void {
    const layer = childOf(this.layers, chunk.j, () => new Map<number, Map<number, Chunk>>());
    childOf(layer, chunk.k, () => new Map<number, Chunk>()).set(chunk.i, chunk);
  }

  private unlink({ i, j, k }: Chunk): void {
    const layer = this.layers.get(j);
    const row = layer?.get(k);
    row?.delete(i);
    if (row?.size === 0) layer?.delete(k);
    if (layer?.size === 0) this.layers.delete(j);
  }
}
