// Linear memory: static data, then the tables in the order of TableId, then the scratch stack.
// A table that grows slides the later ones up, so there are no holes. It also overwrites the
// scratch stack, and moves the records of every later table: hold ids across growth, not records.
import { memoryGrew, outOfMemory } from './host';

export enum TableId {
  /** Cooked hulls, meshes and height fields. They never change, so snapshots leave them out. Being first, they never move. */
  Geometry,
  Nodes,
  Traits,
  FatSpheres,
  AwakeNodes,
  /** The nodes that have woken or fallen asleep since the bridge last looked. */
  SleepChanged,
  /** The nodes that are awake, but take no part in the running interval. */
  Paused,
  Particles,
  ParticleBoxes,
  /** The particles that are in the grid. */
  Listed,
  Stale,
  Buckets,
  Regions,
  Levels,
  Rigids,
  Poses,
  Characters,
  Colliders,
  Planes,
  Branches,
  Deformables,
  AwakeDeformables,
  Cooked,
  Skins,
  Materials,
  Inputs,
  Stamps,
  Links,
  AwakeLinks,
  Broken,
  Joints,
  Terms,
  Vehicles,
  Wheels,
  // These grow during a tick, so nothing comes after them.
  Pairs,
  AwakePairs,
  Manifolds,
  /** Pairs that a search has found, and that wait to be added in order. */
  Found,
  /** Both nodes, and the sensor code, of each pair that was removed while it was reported as touching. */
  EndedTouches,
  Count,
}

/** The id of nothing. Record 0 of a pool is never handed out, so zeroed memory is a valid empty state. */
export const NONE = 0;

const CACHE_LINE: usize = 64;
const PAGE_BITS = 16;
const MOST_BYTES: u64 = 0x7fff0000;
const TABLE_BYTES = 32;
const TABLES = memory.data(TABLE_BYTES * TableId.Count, 16);
const IS_SCRATCH_KEPT = memory.data(1);

/**
 * A growable array of fixed-size records, used either as a list (`push`) or as a pool (`acquire`). A pool hands out its lowest free id, so the ids
 * to come depend only on those in use, and not on what came and went before.
 */
@unmanaged
export class Table {
  base: usize;
  stride: usize;
  capacity: i32;
  /** A list's length, or a pool's highest id in use. */
  count: i32;
  /** How many ids below `count` are free, and an id that none of them is below. */
  gaps: i32;
  firstGap: i32;
  /** Its records are followed by a bit for each, which is set for a gap. */
  isPool: bool;

  @inline
  get gapBits(): usize {
    return this.base + aligned(this.stride * this.capacity);
  }

  @inline
  get end(): usize {
    return this.gapBits + (this.isPool ? aligned((this.capacity + 7) >> 3) : 0);
  }

  @inline
  get used(): i32 {
    return this.count - this.gaps;
  }

  /** Grows to hold at least `wanted` records. New ones are zeroed. */
  reserve(wanted: i32): void {
    if (wanted <= this.capacity) return;
    const capacity = max(wanted, this.capacity + (this.capacity >> 4) + 16);
    const bits = this.gapBits;
    const end = this.end;
    const tail = endOfTables() - end;
    // In 64 bits, since it could overflow 32.
    ensureMemory((this.stride as u64) * capacity + (capacity >> 3) + 2 * CACHE_LINE + this.base + tail);
    keepScratch(false);
    this.capacity = capacity;
    memory.copy(this.end, end, tail);
    memory.fill(end, 0, this.end - end);
    memory.copy(this.gapBits, bits, end - bits);
    memory.fill(bits, 0, min(this.gapBits, end) - bits);
    this.shiftLater(this.end - end);
  }

  /** Notes that the records of all later tables have moved. */
  shiftLater(bytes: usize): void {
    for (let later = changetype<usize>(this) + TABLE_BYTES; later < TABLES + TABLE_BYTES * TableId.Count; later += TABLE_BYTES) {
      changetype<Table>(later).base += bytes;
    }
  }

  /** Returns the id of a zeroed record. */
  acquire(): i32 {
    if (this.gaps == 0) {
      this.reserve(this.count + 2);
      return ++this.count;
    }
    let word = this.firstGap >> 6;
    while (load<u64>(this.gapBits + (word << 3)) == 0) word++;
    this.firstGap = (word << 6) + (ctz(load<u64>(this.gapBits + (word << 3))) as i32);
    this.flipGap(this.firstGap);
    this.gaps--;
    return this.firstGap;
  }

  release(id: i32): void {
    assert(id != NONE && id <= this.count && !this.isGap(id));
    // `memory.fill` is a call to the host, which costs more than this.
    for (let at = this.base + id * this.stride, end = at + this.stride; at < end; at += 8) store<u64>(at, 0);
    this.flipGap(id);
    this.firstGap = this.gaps++ == 0 ? id : min(this.firstGap, id);
    for (; this.isGap(this.count); this.gaps--) this.flipGap(this.count--);
  }

  /** Takes the ids up to `count` as all in use. Later records are zeroed. */
  resize(count: i32): void {
    const kept = this.base + this.stride * (count + 1);
    memory.fill(kept, 0, this.end - kept);
    this.count = count;
    this.gaps = 0;
  }

  @inline
  private isGap(id: i32): bool {
    return ((load<u8>(this.gapBits + (id >> 3)) >> ((id & 7) as u8)) & 1) != 0;
  }

  @inline
  private flipGap(id: i32): void {
    const at = this.gapBits + (id >> 3);
    store<u8>(at, (load<u8>(at) as i32) ^ (1 << (id & 7)));
  }

  /** Appends to a list of ids, which must have room. */
  @inline
  push(id: i32): void {
    assert(this.count < this.capacity);
    store<i32>(this.base + (this.count++ << 2), id);
  }

  @inline
  idAt(index: i32): i32 {
    return load<i32>(this.base + (index << 2));
  }
}

// @inline
export function table(id: TableId): Table {
  return changetype<Table>(TABLES + TABLE_BYTES * id);
}

/** The size of a record in an array of them. */
// @inline
export function strideOf<T>(): usize {
  return (offsetof<T>() + 7) & ~7;
}

// @inline
export function recordAt<T>(id: TableId, index: i32): T {
  assert((index as u32) < (table(id).capacity as u32));
  return itemAt<T>(table(id).base, index);
}

// @inline
export function itemAt<T>(base: usize, index: i32): T {
  return changetype<T>(base + (index as usize) * strideOf<T>());
}

/** Adds to a counter, and returns what it held. */
// @inline
export function addTo(counter: usize, amount: i32): i32 {
  const before = load<i32>(counter);
  store<i32>(counter, before + amount);
  return before;
}

export function startMemory(): void {
  for (let id = 0; id < TableId.Count; id++) table(id).base = aligned(__heap_base);
}

/** Queries cache a tree on the scratch stack between calls. Whatever invalidates the cache calls this with false. */
// @inline
export function keepScratch(isKept: bool): void {
  store<bool>(IS_SCRATCH_KEPT, isKept);
}

// @inline
export function isScratchKept(): bool {
  return load<bool>(IS_SCRATCH_KEPT);
}

// @inline
export function aligned(bytes: usize): usize {
  return (bytes + CACHE_LINE - 1) & ~(CACHE_LINE - 1);
}

// @inline
export function endOfTables(): usize {
  return table(TableId.Count - 1).end;
}

// @inline
export function ensureMemory(end: u64): void {
  if (end > (memory.size() as u64) << PAGE_BITS) growMemory(end);
}

function growMemory(end: u64): void {
  if (end > MOST_BYTES) outOfMemory();
  const missing = ((end >> PAGE_BITS) as i32) + 1 - memory.size();
  // Each growth can cost the host a garbage collection, so ask for a little more than is missing.
  if (memory.grow(missing + (memory.size() >> 6)) < 0 && memory.grow(missing) < 0) outOfMemory();
  memoryGrew();
}
