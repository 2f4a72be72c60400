// A chunk of edits, 8 blocks along each edge, and the record that it is saved as.
import { outOfRange, wholeBetween, wrongType } from '../../input/checks';

/** The states of a cell: not edited, emptied and filled. */
export const UNKNOWN = 0;
export const EMPTY = 1;
export const SOLID = 2;

const CELLS = 512;

/** Its place, in chunks, and its cells in runs: `17u2e1s` is 17 that are not edited, 2 that are empty and 1 that is solid. The rest are not edited. */
export type ChunkRecord = readonly [i: number, j: number, k: number, runs: string];

const LETTERS = 'ues';
const RUNS = /^(?:[1-9]\d{0,2}[ues]){0,511}[1-9]\d{0,2}[es]$/;
const place = wholeBetween(-(1 << 27), 1 << 27);

export const cellOf = (i: number, j: number, k: number): number => (i & 7) | ((k & 7) << 3) | ((j & 7) << 6);

export class Chunk {
  readonly cells = new Uint8Array(CELLS);
  /** Of its cells that are edited. */
  count = 0;
  /** Until its next edit, snapshots share this. */
  saved: ChunkRecord | null = null;

  constructor(
    readonly i: number,
    readonly j: number,
    readonly k: number,
  ) {}

  get record(): ChunkRecord {
    return (this.saved ??= Object.freeze<ChunkRecord>([this.i, this.j, this.k, this.runs()]));
  }

  put(cell: number, state: number): void {
    this.count += Number(state !== UNKNOWN) - Number(this.cells[cell] !== UNKNOWN);
    this.cells[cell] = state;
    this.saved = null;
  }

  /** Visits each block whose cell is not as in `other`, which is at the same place. With none, those are its edits. */
  compare(other: Chunk | undefined, visit: (i: number, j: number, k: number, state: number) => void): void {
    const { cells, i, j, k } = this;
    for (let cell = 0; cell < CELLS; cell++) {
      if (cells[cell] !== (other ? other.cells[cell] : UNKNOWN)) visit(8 * i + (cell & 7), 8 * j + (cell >> 6), 8 * k + ((cell >> 3) & 7), cells[cell]);
    }
  }

  private runs(): string {
    const { cells } = this;
    let runs = '';
    for (let start = 0, end = 0; start < CELLS; start = end) {
      while (end < CELLS && cells[end] === cells[start]) end++;
      if (end < CELLS || cells[start] !== UNKNOWN) runs += `${end - start}${LETTERS[cells[start]]}`;
    }
    return runs;
  }
}

/** The order in which chunks are saved. */
export const compareChunks = (a: Chunk, b: Chunk): number => a.j - b.j || a.k - b.k || a.i - b.i;

export function readChunk(record: unknown, call: string, field: string): Chunk {
  if (!Array.isArray(record) || record.length !== 4) throw wrongType(call, field, 'a list of three numbers and a text', record);
  const [i, j, k] = [0, 1, 2].map((axis) => place(record[axis], call, `${field}[${axis}]`));
  const runs: unknown = record[3];
  const refuse = (): never => {
    throw outOfRange(call, `${field}[3]`, `runs of at most ${CELLS} blocks in all, such as "17u2e1s"`, runs);
  };
  if (typeof runs !== 'string' || !RUNS.test(runs)) return refuse();
  const chunk = new Chunk(i, j, k);
  let cell = 0;
  for (const [, length, letter] of runs.matchAll(/(\d+)(\D)/g)) {
    const end = cell + Number(length);
    if (end > CELLS) refuse();
    for (; cell < end; cell++) chunk.put(cell, LETTERS.indexOf(letter));
  }
  return chunk;
}
