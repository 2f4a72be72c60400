// A hashed grid of fat spheres, with one level for each power of two in size, so that a huge sphere
// does not slow the small ones. A sphere is listed in the one cell that holds its centre.
//
// Cloth would spend its time finding its own vertices, only to filter them out. So coarse regions record whether
// all their spheres are of one kin (the filter key of ./filter.ts), and a search by that kin skips those regions.
import { least, most, squaredLength } from '../math/scalar';
import { exclude, include } from '../memory/bitset';
import { itemAt, NONE, recordAt, table, TableId } from '../memory/tables';
import { roots } from '../state/roots';

export const LEVELS = 64;
/** The cells of level 0 are 2^−FINEST_EXPONENT metres wide. */
const FINEST_EXPONENT = 16;
/** A region is 2^REGION_BITS cells along an edge. */
const REGION_BITS = 3;

/** Visiting a cell costs about as much as testing this many spheres in a row. */
const CELL_COST = 3.0;

/** A particle's fat sphere, and its place in the grid. */
@unmanaged
export class FatSphere {
  x: f64;
  y: f64;
  z: f64;
  radius: f32;
  next: i32;
  previous: i32;
  /** The hash of its cell. */
  cell: u32;
  /** Spheres of the same kin, other than 0, never collide. */
  filterKey: u32;
  region: u32;
  /** How many of its pairs count toward its limit. */
  peers: i32;
  level: u8;
  isListed: bool;
  /** Set while the particle that is looking for pairs already has one with it. */
  isPaired: bool;

  @inline
  overlaps(x: f64, y: f64, z: f64, radius: f32): bool {
    const reach = (this.radius + radius) as f64;
    return squaredLength(this.x - x, this.y - y, this.z - z) <= reach * reach;
  }
}

/** A count of spheres, which knows if they are all of one kin. */
@unmanaged
export class FilterCount {
  filterKey: u32;
  withKey: i32;
  others: i32;

  @inline
  count(filterKey: u32): void {
    if (this.withKey + this.others == 0) this.filterKey = filterKey;
    if (filterKey == this.filterKey) this.withKey++;
    else this.others++;
  }

  @inline
  discount(filterKey: u32): void {
    if (filterKey == this.filterKey) this.withKey--;
    else this.others--;
  }

  @inline
  mayMeet(filterKey: u32): bool {
    return this.others > 0 || (this.withKey > 0 && (filterKey == 0 || filterKey != this.filterKey));
  }
}

@unmanaged
export class Level extends FilterCount {
  largestRadius: f32;
}

/** Called for each sphere that a search finds. Returns false to end the search. */
type Visitor = (subject: i32, found: i32) => bool;

// @inline
export function fatSphereAt(id: i32): FatSphere {
  return recordAt<FatSphere>(TableId.FatSpheres, id);
}

// @inline
function levelAt(level: i32): Level {
  return recordAt<Level>(TableId.Levels, level);
}

// @inline
function bucketOf(cell: u32): usize {
  const buckets = table(TableId.Buckets);
  return buckets.base + ((cell & (buckets.count - 1)) << 2);
}

// @inline
function regionOf(hash: u32): FilterCount {
  return recordAt<FilterCount>(TableId.Regions, hash & (table(TableId.Regions).count - 1));
}

// @inline
function cellsPerMetre(level: i32): f64 {
  return reinterpret<f64>(((1023 + FINEST_EXPONENT - level) as u64) << 52);
}

/** Adding 1.5 × 2^52 leaves the integer in the low bits, which is quicker than a checked conversion. */
// @inline
function cellIndex(coordinate: f64, density: f64): i64 {
  return reinterpret<i64>(floor(coordinate * density) + 6755399441055744.0);
}

/** Cells that are neighbours along x get neighbouring buckets. */
// @inline
function rowHash(level: i32, j: i64, k: i64): u32 {
  const mixed = (j as u32) * 0x9e3779b1 + (k as u32) * 0x85ebca77 + level * 0xc2b2ae3d;
  return mixed ^ (mixed >> 15);
}

export function insertFatSphere(id: i32): void {
  const sphere = fatSphereAt(id);
  // Cells are 1.5 to 3 radii wide.
  const exponent = (reinterpret<i32>(3 * sphere.radius) >> 23) - 127;
  const level = min(max(exponent + FINEST_EXPONENT, 0), LEVELS - 1);
  const density = cellsPerMetre(level);
  const i = cellIndex(sphere.x, density);
  const j = cellIndex(sphere.y, density);
  const k = cellIndex(sphere.z, density);
  sphere.level = level as u8;
  sphere.cell = rowHash(level, j, k) + (i as u32);
  sphere.region = rowHash(level, j >> REGION_BITS, k >> REGION_BITS) + ((i >> REGION_BITS) as u32);
  sphere.isListed = true;
  include(TableId.Listed, id);
  list(id, sphere);
  const summary = levelAt(level);
  summary.count(sphere.filterKey);
  summary.largestRadius = most(summary.largestRadius, sphere.radius);
  roots().occupiedLevels |= (1 as u64) << level;
}

// @inline
function list(id: i32, sphere: FatSphere): void {
  const bucket = bucketOf(sphere.cell);
  sphere.previous = NONE;
  sphere.next = load<i32>(bucket);
  if (sphere.next != NONE) fatSphereAt(sphere.next).previous = id;
  store<i32>(bucket, id);
  regionOf(sphere.region).count(sphere.filterKey);
}

export function removeFatSphere(id: i32): void {
  const sphere = fatSphereAt(id);
  if (!sphere.isListed) return;
  sphere.isListed = false;
  exclude(TableId.Listed, id);
  if (sphere.next != NONE) fatSphereAt(sphere.next).previous = sphere.previous;
  if (sphere.previous != NONE) fatSphereAt(sphere.previous).next = sphere.next;
  else store<i32>(bucketOf(sphere.cell), sphere.next);
  regionOf(sphere.region).discount(sphere.filterKey);
  const summary = levelAt(sphere.level);
  summary.discount(sphere.filterKey);
  if (summary.withKey + summary.others > 0) return;
  summary.largestRadius = 0;
  roots().occupiedLevels &= ~((1 as u64) << sphere.level);
}

/** A level remembers its largest sphere until it is empty. The radii of a level are within a factor of two, but for the finest. */
export function widenLevel(level: i32, radius: f32): void {
  const summary = levelAt(level);
  if (summary.withKey + summary.others > 0) summary.largestRadius = most(summary.largestRadius, least(radius, 2 * summary.largestRadius + 2e-5));
}

/** Keeps at least two buckets for each node. The count of each table is the power of two in use. */
export function reserveGrid(nodes: i32): void {
  while (2 * nodes > table(TableId.Buckets).count) doubleBuckets();
}

function doubleBuckets(): void {
  const buckets = table(TableId.Buckets);
  const regions = table(TableId.Regions);
  const size = max(1024, 2 * buckets.count);
  const before = buckets.count;
  buckets.reserve(size);
  regions.reserve(size >> 3);
  buckets.count = size;
  regions.count = size >> 3;
  memory.fill(regions.base, 0, regions.end - regions.base);
  // Each bucket is split in two from its last sphere back, so a search meets them in the same order at any size.
  for (let bucket = buckets.base; bucket < buckets.base + 4 * before; bucket += 4) {
    let id = load<i32>(bucket);
    while (fatSphereAt(id).next != NONE) id = fatSphereAt(id).next;
    store<i32>(bucket, NONE);
    while (id != NONE) {
      const previous = fatSphereAt(id).previous;
      list(id, fatSphereAt(id));
      id = previous;
    }
  }
}

/** Visits every listed sphere that overlaps the given one, except those of its kin. */
export function searchGrid(x: f64, y: f64, z: f64, radius: f32, filterKey: u32, visit: Visitor, subject: i32): void {
  let wanted: u64 = 0;
  let cells = 0.0;
  for (let levels = roots().occupiedLevels; levels != 0; levels &= levels - 1) {
    const level = ctz(levels) as i32;
    const width = 2 * ((radius + levelAt(level).largestRadius) as f64) * cellsPerMetre(level) + 1;
    // Every level counts, since this choice sets the order of the visits, and which levels can be skipped depends on what came first.
    cells += width * width * width;
    if (levelAt(level).mayMeet(filterKey)) wanted |= (1 as u64) << level;
  }
  if (wanted == 0) return;
  if (CELL_COST * cells > (table(TableId.Nodes).count as f64)) {
    scanAll(x, y, z, radius, filterKey, visit, subject);
    return;
  }
  for (; wanted != 0; wanted &= wanted - 1) {
    const level = ctz(wanted) as i32;
    if (!searchLevel(level, (radius + levelAt(level).largestRadius) as f64, x, y, z, radius, filterKey, visit, subject)) return;
  }
}

function scanAll(x: f64, y: f64, z: f64, radius: f32, filterKey: u32, visit: Visitor, subject: i32): void {
  // A visit may add a pair, which never moves this table.
  const proxies = table(TableId.FatSpheres).base;
  for (let word = table(TableId.Nodes).count >> 6; word >= 0; word--) {
    for (let bits = load<u64>(table(TableId.Listed).base + (word << 3)); bits != 0;) {
      const id = (word << 6) + 63 - (clz(bits) as i32);
      bits ^= (1 as u64) << id;
      const sphere = itemAt<FatSphere>(proxies, id);
      if (sphere.overlaps(x, y, z, radius) && (filterKey == 0 || filterKey != sphere.filterKey) && !visit(subject, id)) return;
    }
  }
}

// @inline
function searchLevel(level: i32, reach: f64, x: f64, y: f64, z: f64, radius: f32, filterKey: u32, visit: Visitor, subject: i32): bool {
  const density = cellsPerMetre(level);
  const lowI = cellIndex(x - reach, density);
  const lowJ = cellIndex(y - reach, density);
  const lowK = cellIndex(z - reach, density);
  const highI = cellIndex(x + reach, density);
  const highJ = cellIndex(y + reach, density);
  const highK = cellIndex(z + reach, density);

  let isInhabited = false;
  for (let k = lowK >> REGION_BITS; k <= highK >> REGION_BITS && !isInhabited; k++) {
    for (let j = lowJ >> REGION_BITS; j <= highJ >> REGION_BITS; j++) {
      const row = rowHash(level, j, k);
      for (let i = lowI >> REGION_BITS; i <= highI >> REGION_BITS; i++) if (regionOf(row + (i as u32)).mayMeet(filterKey)) isInhabited = true;
    }
  }
  if (!isInhabited) return true;

  for (let k = lowK; k <= highK; k++) {
    for (let j = lowJ; j <= highJ; j++) {
      const row = rowHash(level, j, k);
      for (let i = lowI; i <= highI; i++) {
        const cell = row + (i as u32);
        for (let id = load<i32>(bucketOf(cell)); id != NONE; id = fatSphereAt(id).next) {
          const sphere = fatSphereAt(id);
          if (!sphere.overlaps(x, y, z, radius) || sphere.cell != cell || sphere.level != level) continue;
          if ((filterKey == 0 || filterKey != sphere.filterKey) && !visit(subject, id)) return false;
        }
      }
    }
  }
  return true;
}
