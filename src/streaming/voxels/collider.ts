// Gives a pair the blocks that its other shape may meet. It works in blocks, not metres.
import type { ShapePair } from '../../index';
import type { Blocks } from './blocks';
import { Coverer } from './boxes';

/** A path that is longer than this has no end to speak of, and is followed for `ENDLESS_WALK`. */
const LONGEST_WALK = 1e6;
const ENDLESS_WALK = 4096;
/** Up to this many blocks, and a few times its own, a shape gets all that it could reach in any direction, as after a bounce. */
const ALL_ROUND = 8192;
/** The pieces of a cloth may lie far apart. If the box round it spans more blocks than this, only its particles meet them. */
const MOST_CLOTH = 65536;
/** Beyond the size of the shape. A huge force would otherwise ask for millions of blocks. */
const MOST_MARGIN = 6;
/** A ray goes on for this far after its first block, which it may only have grazed. */
const OVERRUN = 2;
/** Decides to which block a point on a face belongs. */
const NUDGE = 1e-9;

export class BlockCollider {
  private readonly coverer: Coverer;
  private readonly start = new Float64Array(3);
  /** Of length 1, or 0. */
  private readonly direction = new Float64Array(3);
  private readonly extent = new Float64Array(3);
  /** The part of the path that is followed. */
  private readonly stretch = new Float64Array(2);
  private readonly block = new Int32Array(3);
  private readonly crossings = new Float64Array(3);

  constructor(
    private readonly blocks: Blocks,
    private readonly size: number,
  ) {
    this.coverer = new Coverer(blocks, size);
  }

  collide(pair: ShapePair): void {
    const { start, direction, extent, stretch, size } = this;
    const { position, travel, b } = pair;
    const margin = Math.min(pair.margin, MOST_MARGIN * size + pair.extent.x + pair.extent.y + pair.extent.z);
    const metres = Math.sqrt(travel.x * travel.x + travel.y * travel.y + travel.z * travel.z);
    const length = metres / size;
    start[0] = position.x / size;
    start[1] = position.y / size;
    start[2] = position.z / size;
    extent[0] = (pair.extent.x + margin) / size;
    extent[1] = (pair.extent.y + margin) / size;
    extent[2] = (pair.extent.z + margin) / size;
    const isRay = b.type === 'sphere' && b.radius === 0 && metres > 0;
    let own = 1;
    let allRound = 1;
    for (let axis = 0; axis < 3; axis++) {
      own *= 2 * extent[axis] + 1;
      allRound *= 2 * (extent[axis] + length) + 1;
    }
    if (b.type === 'cloth' && own > MOST_CLOTH) return;
    if (!isRay && allRound <= ALL_ROUND + 4 * own) {
      const { low, high } = this.coverer.range;
      for (let axis = 0; axis < 3; axis++) {
        low[axis] = Math.floor(start[axis] - extent[axis] - length);
        high[axis] = Math.floor(start[axis] + extent[axis] + length);
      }
      this.coverer.cover(pair, true);
      return;
    }
    direction[0] = travel.x / metres;
    direction[1] = travel.y / metres;
    direction[2] = travel.z / metres;
    stretch[0] = 0;
    stretch[1] = length;
    if (!this.clip()) return;
    if (isRay) this.walk(pair);
    else this.sweep(pair);
  }

  /** Cuts the stretch back to where there are blocks. Returns whether any of it is left. */
  private clip(): boolean {
    const { start, direction, extent, stretch } = this;
    const { low, high } = this.blocks.range;
    for (let axis = 0; axis < 3; axis++) {
      const toLow = low[axis] - 1 - extent[axis] - start[axis];
      const toHigh = high[axis] + 2 + extent[axis] - start[axis];
      const rate = direction[axis];
      if (toLow > toHigh || (rate === 0 && (toLow > 0 || toHigh < 0))) return false;
      if (rate === 0) continue;
      stretch[0] = Math.max(stretch[0], (rate > 0 ? toLow : toHigh) / rate);
      stretch[1] = Math.min(stretch[1], (rate > 0 ? toHigh : toLow) / rate);
    }
    if (stretch[1] - stretch[0] > LONGEST_WALK) stretch[1] = stretch[0] + ENDLESS_WALK;
    return stretch[0] <= stretch[1];
  }

  /** In pieces about as long as the shape, until its centre is in a block. */
  private sweep(pair: ShapePair): void {
    const { start, direction, extent, stretch } = this;
    const { low, high } = this.coverer.range;
    const piece = Math.max(2, extent[0], extent[1], extent[2]);
    for (let from = stretch[0]; from <= stretch[1]; from += piece) {
      for (let axis = 0; axis < 3; axis++) {
        const near = start[axis] + from * direction[axis];
        const far = near + piece * direction[axis];
        low[axis] = Math.floor(Math.min(near, far) - extent[axis]);
        high[axis] = Math.floor(Math.max(near, far) + extent[axis]);
      }
      this.coverer.cover(pair, false);
      if (this.isSolidAt(from + piece)) return;
    }
  }

  /** From block to block (Amanatides and Woo, "A Fast Voxel Traversal Algorithm", 1987). */
  private walk(pair: ShapePair): void {
    const { start, direction, stretch, block, crossings, size } = this;
    // From inside it meets nothing.
    const isSolidBehind = this.isSolidAt(stretch[0] - NUDGE);
    if (this.isSolidAt(stretch[0] + NUDGE) && isSolidBehind) return;
    for (let axis = 0; axis < 3; axis++) {
      crossings[axis] = direction[axis] === 0 ? Infinity : (block[axis] + Number(direction[axis] > 0) - start[axis]) / direction[axis];
    }
    for (let way = stretch[0], end = stretch[1] + OVERRUN; way <= end;) {
      if (this.isSolid()) {
        pair.addBox(size * block[0], size * block[1], size * block[2], size * (block[0] + 1), size * (block[1] + 1), size * (block[2] + 1));
        end = Math.min(end, way + OVERRUN);
      }
      const axis = crossings[0] <= crossings[1] && crossings[0] <= crossings[2] ? 0 : crossings[1] <= crossings[2] ? 1 : 2;
      way = crossings[axis];
      block[axis] += direction[axis] > 0 ? 1 : -1;
      crossings[axis] += 1 / Math.abs(direction[axis]);
    }
  }

  /** It also moves `block` to there. */
  private isSolidAt(way: number): boolean {
    for (let axis = 0; axis < 3; axis++) this.block[axis] = Math.floor(this.start[axis] + way * this.direction[axis]);
    return this.isSolid();
  }

  private isSolid(): boolean {
    const { block } = this;
    const { low, high } = this.blocks.range;
    for (let axis = 0; axis < 3; axis++) if (block[axis] < low[axis] || block[axis] > high[axis]) return false;
    return this.blocks.has(block[0], block[1], block[2]);
  }
}
