// Covers the solid blocks of a range with few, large boxes, which overlap. Flat ground is then one box, with no seam in it.
import type { ShapePair } from '../../index';
import type { Blocks } from './blocks';
import type { Range } from './edits';

const MOST_BLOCKS = 1 << 24;
const EMPTY = 0;
const BARE = 1;
const COVERED = 2;

export class Coverer {
  /** What is to be covered next. */
  readonly range: Range = { low: new Float64Array(3), high: new Float64Array(3) };
  private cells = new Uint8Array(512);
  private width = 0;
  private depth = 0;

  constructor(
    private readonly blocks: Blocks,
    private readonly size: number,
  ) {}

  /**
   * If the other shape stays within the range, boxes that reach its sides or its floor go on beyond them.
   * That changes no contact, except that what is buried then finds its way out through the true surface, or else upward.
   */
  cover(pair: ShapePair, isEnclosing: boolean): void {
    const { low, high } = this.range;
    const solid = this.blocks.range;
    const i0 = Math.max(low[0], solid.low[0]);
    const j0 = Math.max(low[1], solid.low[1]);
    const k0 = Math.max(low[2], solid.low[2]);
    const width = Math.min(high[0], solid.high[0]) - i0 + 1;
    const height = Math.min(high[1], solid.high[1]) - j0 + 1;
    const depth = Math.min(high[2], solid.high[2]) - k0 + 1;
    if (width <= 0 || height <= 0 || depth <= 0 || !this.read(i0 | 0, j0 | 0, k0 | 0, width, height, depth)) return;
    const { cells, size } = this;
    const beyond = isEnclosing ? Math.max(width, height, depth) + 1 : 0;
    for (let top = height - 1; top >= 0; top--) {
      for (let z = 0; z < depth; z++) {
        for (let x = 0; x < width; x++) {
          if (cells[(top * depth + z) * width + x] !== BARE) continue;
          let x0 = x;
          let x1 = x + 1;
          let z0 = z;
          let z1 = z + 1;
          let y0 = top;
          while (x0 > 0 && this.isFull(x0 - 1, x0, top, z0, z1)) x0--;
          while (x1 < width && this.isFull(x1, x1 + 1, top, z0, z1)) x1++;
          while (z0 > 0 && this.isFull(x0, x1, top, z0 - 1, z0)) z0--;
          while (z1 < depth && this.isFull(x0, x1, top, z1, z1 + 1)) z1++;
          while (y0 > 0 && this.isFull(x0, x1, y0 - 1, z0, z1)) y0--;
          for (let y = y0; y <= top; y++) this.mark(x0, x1, y, z0, z1);
          pair.addBox(
            size * (i0 + x0 - (i0 + x0 === low[0] ? beyond : 0)),
            size * (j0 + y0 - (j0 + y0 === low[1] ? beyond : 0)),
            size * (k0 + z0 - (k0 + z0 === low[2] ? beyond : 0)),
            size * (i0 + x1 + (i0 + x1 > high[0] ? beyond : 0)),
            size * (j0 + top + 1),
            size * (k0 + z1 + (k0 + z1 > high[2] ? beyond : 0)),
          );
        }
      }
    }
  }

  /** Returns whether any is solid. */
  private read(i0: number, j0: number, k0: number, width: number, height: number, depth: number): boolean {
    const count = width * height * depth;
    if (count > MOST_BLOCKS)
      throw new RangeError(`a shape may span at most ${MOST_BLOCKS} blocks, and one spans ${count}. Use larger blocks, or give them bounds.`);
    if (count > this.cells.length) this.cells = new Uint8Array(2 * count);
    this.width = width | 0;
    this.depth = depth | 0;
    const { cells, blocks } = this;
    let any = EMPTY;
    for (let y = 0, at = 0; y < height; y++) {
      for (let z = 0; z < depth; z++) for (let x = 0; x < width; x++) any |= cells[at++] = blocks.has(i0 + x, j0 + y, k0 + z) ? BARE : EMPTY;
    }
    return any !== EMPTY;
  }

  private isFull(x0: number, x1: number, y: number, z0: number, z1: number): boolean {
    const { cells, width, depth } = this;
    for (let z = z0; z < z1; z++) for (let x = x0; x < x1; x++) if (cells[(y * depth + z) * width + x] === EMPTY) return false;
    return true;
  }

  private mark(x0: number, x1: number, y: number, z0: number, z1: number): void {
    const { cells, width, depth } = this;
    for (let z = z0; z < z1; z++) for (let x = x0; x < x1; x++) cells[(y * depth + z) * width + x] = COVERED;
  }
}
