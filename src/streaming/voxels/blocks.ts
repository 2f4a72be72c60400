// Which blocks are solid: the edits, in sparse chunks, over an endless function.
import { EMPTY, SOLID, UNKNOWN } from './chunks';
import { type Change, Edits, type Range } from './edits';

export type Terrain = (i: number, j: number, k: number) => unknown;

/** The cache holds bricks of 4 × 4 × 4 blocks. It wraps round every 256 × 32 × 256 blocks, so that neighbours never share a place in it. */
const PLACES = 1 << 15;
const placeOf = (i: number, j: number, k: number): number => ((i >> 2) & 63) | (((k >> 2) & 63) << 6) | (((j >> 2) & 7) << 12);
const withinBrick = (i: number, j: number, k: number): number => (i & 3) | ((k & 3) << 2) | ((j & 3) << 4);

function stateOf(terrain: Terrain, i: number, j: number, k: number): number {
  const answer = terrain(i, j, k);
  if (Number.isNaN(answer)) throw new RangeError(`solid gave NaN for the block (${i}, ${j}, ${k}).`);
  return answer ? SOLID : EMPTY;
}

export class Blocks {
  readonly edits: Edits;
  /** For each place, which brick is there, and the states of those of its blocks that were asked for. */
  private readonly bricks: Int32Array;
  private readonly states: Uint8Array;

  constructor(
    private readonly terrain: Terrain | undefined,
    private readonly whole: Range,
  ) {
    this.bricks = new Int32Array(terrain ? 3 * PLACES : 0);
    this.states = new Uint8Array(terrain ? 64 * PLACES : 0);
    this.edits = new Edits(whole);
  }

  /** No block outside it is solid. */
  get range(): Range {
    return this.terrain ? this.whole : this.edits.range;
  }

  has(i: number, j: number, k: number): boolean {
    const { bricks, states, terrain } = this;
    if (!terrain) return this.edits.at(i, j, k) === SOLID;
    const place = placeOf(i, j, k);
    if (!this.holds(place, i, j, k)) {
      bricks[3 * place] = i >> 2;
      bricks[3 * place + 1] = j >> 2;
      bricks[3 * place + 2] = k >> 2;
      states.fill(UNKNOWN, 64 * place, 64 * place + 64);
    }
    const at = 64 * place + withinBrick(i, j, k);
    return (states[at] || this.learn(terrain, i, j, k, at)) === SOLID;
  }

  /** A block that is put back as it began is no edit, so equal shapes have equal edits. */
  put(i: number, j: number, k: number, isSolid: boolean): void {
    const state = isSolid ? SOLID : EMPTY;
    this.edits.put(i, j, k, state === (this.terrain ? stateOf(this.terrain, i, j, k) : EMPTY) ? UNKNOWN : state);
    this.forget(i, j, k);
  }

  /** Takes the edits that `edits.save` gave, and then calls `changed` for each block that differs. */
  load(chunks: unknown, changed: Change): void {
    const changes = this.edits.load(chunks);
    changes((i, j, k) => this.forget(i, j, k));
    changes(changed);
  }

  private forget(i: number, j: number, k: number): void {
    if (this.terrain) this.states[64 * placeOf(i, j, k) + withinBrick(i, j, k)] = UNKNOWN;
  }

  private holds(place: number, i: number, j: number, k: number): boolean {
    const { bricks } = this;
    return bricks[3 * place] === i >> 2 && bricks[3 * place + 1] === j >> 2 && bricks[3 * place + 2] === k >> 2;
  }

  private learn(terrain: Terrain, i: number, j: number, k: number, at: number): number {
    const state = this.edits.at(i, j, k) || stateOf(terrain, i, j, k);
    // The function may have asked for other blocks, and so given this place away.
    if (this.holds(at >> 6, i, j, k)) this.states[at] = state;
    return state;
  }
}
