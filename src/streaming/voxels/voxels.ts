import { type Bounds, type CustomShape, limits, type ShapePair, type ShapeState, Vec3 } from '../../index';
import { anything, callable, type Check, flag, outOfRange, text, wholeBetween } from '../../input/checks';
import { readOptions, required } from '../../input/options';
import { size as checkSize } from '../../input/quantities';
import { point } from '../../math/vectors';
import { Blocks, type Terrain } from './blocks';
import { SOLID } from './chunks';
import { BlockCollider } from './collider';
import type { Range } from './edits';

/** The options of {@link Voxels}. */
export interface VoxelsOptions {
  /** The edge of a block, in metres. Block (0, 0, 0) spans 0 to `size`. Default: 1. */
  size?: number;
  /** Whether a block is solid until it is edited: endless terrain. It must always give the same answer for a block. Default: none is. */
  solid?: (i: number, j: number, k: number) => boolean;
  /** Only the blocks within these exist, in metres. A dynamic body needs them. Default: no end. */
  bounds?: Bounds;
  /** What errors and `setCollider` call it. Default: `'voxels'`. */
  name?: string;
}

/** The greatest index of a block. It leaves room in an i32 for the blocks round it. */
const MOST_INDEX = 1e9;
/** In blocks: what rounding may do to a point on a face. */
const ROUNDING = 1e-4;

const terrain: Check<Terrain> = (value, call, field) => {
  callable(value, call, field);
  return value as Terrain;
};

const corners: Check<[Vec3, Vec3]> = (value, call, field) => {
  const { min, max } = readOptions({ min: point, max: point }, value, call, field);
  return [Vec3.from(required(min, call, `${field}.min`)), Vec3.from(required(max, call, `${field}.max`))];
};

const OPTIONS = { size: checkSize, solid: terrain, bounds: corners, name: text };
const anyIndex = wholeBetween(-MOST_INDEX, MOST_INDEX);

/**
 * Cubic blocks, as the shape of a body: sparse, editable, or endless from a function. Its edits are part of the state of a world.
 * Several bodies and worlds may share one, and a restore of any of those worlds then rewinds it for all.
 */
export class Voxels implements CustomShape {
  /** Its kind. */
  readonly type = 'custom';
  /** What errors and `setCollider` call it. */
  readonly name: string;
  /** The edge of a block, in metres. */
  readonly size: number;
  /** All its blocks lie within these, in metres. */
  readonly bounds: Readonly<Record<keyof Bounds, Vec3>>;
  readonly #whole: Range;
  readonly #terrain: Terrain | undefined;
  readonly #blocks: Blocks;
  readonly #collider: BlockCollider;
  readonly #watchers = new Set<(place: Bounds) => void>();
  /** Until the next edit. */
  #state: ShapeState = null;

  /** Give it to `addBody` as the `shape` of a static body. */
  constructor(options?: VoxelsOptions) {
    const call = 'new Voxels';
    // A tag keeps frameworks such as Vue from wrapping it in a proxy.
    Object.defineProperty(this, Symbol.toStringTag, { value: 'Voxels' });
    const { size = 1, solid, name = 'voxels', bounds } = readOptions(OPTIONS, options, call);
    const end = Math.min(limits.coordinate, size * MOST_INDEX);
    const [min, max] = bounds ?? [new Vec3(-end, -end, -end), new Vec3(end, end, end)];
    const low = Float64Array.from(min.toArray(), (metres) => Math.max(Math.ceil(metres / size - ROUNDING), -MOST_INDEX));
    const high = Float64Array.from(max.toArray(), (metres) => Math.min(Math.floor(metres / size + ROUNDING) - 1, MOST_INDEX));
    if (low.some((index, axis) => index > high[axis])) throw new RangeError(`${call}: bounds must hold at least one whole block of size ${size}.`);
    this.name = name;
    this.size = size;
    this.bounds = Object.freeze({ min, max });
    this.#whole = { low, high };
    this.#terrain = solid;
    this.#blocks = new Blocks(solid, this.#whole);
    this.#collider = new BlockCollider(this.#blocks, size);
  }

  /** Whether a block is solid. */
  get(i: number, j: number, k: number): boolean {
    return this.#axisBeyond(i, j, k, 'Voxels.get') < 0 && this.#blocks.has(i + 0, j + 0, k + 0);
  }

  /** Makes a block solid or empty. A change wakes what is near it. */
  set(i: number, j: number, k: number, solid: boolean): void {
    const call = 'Voxels.set';
    const axis = this.#axisBeyond(i, j, k, call);
    if (flag(solid, call, 'solid') === this.get(i, j, k)) return;
    if (axis >= 0) throw outOfRange(call, 'ijk'[axis], `within its bounds, from ${this.#whole.low[axis] + 0} to ${this.#whole.high[axis]}`, [i, j, k][axis]);
    this.#blocks.put(i, j, k, solid);
    this.#state = null;
    this.#tellWatchers(i, j, k);
  }

  /** The blocks that differ from what it began with, each as the arguments of {@link Voxels.set}. Equal shapes list them in the same order. */
  edits(): [i: number, j: number, k: number, solid: boolean][] {
    const edits: ReturnType<Voxels['edits']> = [];
    this.#blocks.edits.forEach((i, j, k, state) => edits.push([i, j, k, state === SOLID]));
    return edits;
  }

  /** Another with the same options and edits. From then on each has its own. */
  clone(): Voxels {
    const copy = new Voxels({ size: this.size, solid: this.#terrain as VoxelsOptions['solid'], bounds: this.bounds, name: this.name });
    copy.loadState(this.saveState());
    return copy;
  }

  /** Its edits in a compact form, which JSON can hold. */
  saveState(): ShapeState {
    return (this.#state ??= Object.freeze({ size: this.size, chunks: this.#blocks.edits.save() }));
  }

  /** Replaces its edits by those that {@link Voxels.saveState} gave, here or in another of the same `size`. It wakes what is near a change. */
  loadState(state: ShapeState): void {
    const call = 'Voxels.loadState';
    const { size, chunks } = readOptions({ size: checkSize, chunks: anything }, state, call, 'state');
    if (size !== this.size) throw outOfRange(call, 'state.size', `${this.size}, which is the size of these blocks`, size);
    this.#state = null;
    this.#blocks.load(chunks, (i, j, k) => this.#tellWatchers(i, j, k));
  }

  /** For the world: gives a pair the blocks that are near its other shape. */
  collide(pair: ShapePair): void {
    this.#collider.collide(pair);
  }

  /** For the world: the block that has a point of the surface, as [i, j, k]. It is the `part` of a hit. */
  partAt(point: Vec3, normal: Vec3): [i: number, j: number, k: number] {
    const inside = point.scale(1 / this.size).sub(normal.scale(2 * ROUNDING));
    const blockAt = (corner: number) =>
      inside.toArray().map((at, axis) => Math.floor(at + (corner & (1 << axis) ? -ROUNDING : corner & 8 ? ROUNDING : 0)) + 0) as [number, number, number];
    // On an edge, rounding may have put it in the empty block beside.
    for (let corner = 0; corner < 16; corner++) if (this.get(...blockAt(corner))) return blockAt(corner);
    return blockAt(0);
  }

  /** Calls `changed` with the place of each block that has changed. It returns a function that stops that. */
  watch(changed: (place: Bounds) => void): () => void {
    callable(changed, 'Voxels.watch', 'changed');
    this.#watchers.add(changed);
    return () => void this.#watchers.delete(changed);
  }

  #tellWatchers(i: number, j: number, k: number): void {
    if (this.#watchers.size === 0) return;
    const { size } = this;
    const place = { min: [i * size, j * size, k * size], max: [(i + 1) * size, (j + 1) * size, (k + 1) * size] };
    for (const changed of this.#watchers) changed(place);
  }

  /** The first axis along which a block is out of bounds, or −1. */
  #axisBeyond(i: number, j: number, k: number, call: string): number {
    const { low, high } = this.#whole;
    anyIndex(i, call, 'i');
    anyIndex(j, call, 'j');
    anyIndex(k, call, 'k');
    return i < low[0] || i > high[0] ? 0 : j < low[1] || j > high[1] ? 1 : k < low[2] || k > high[2] ? 2 : -1;
  }
}
