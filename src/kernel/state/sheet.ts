// A sheet is the kernel's side of a surface: a plan for solving it, which lasts until the surface is edited.
//
// Its vertices are dealt into quads: with Q quads, vertex v is lane v / Q of quad v % Q. In a regular mesh the link
// from v to u then has siblings from v + Q to u + Q and so on, and the four are solved with no gathering at all.
import { itemAt, recordAt, strideOf, table, TableId } from './memory';

/** One vector for each of four vertices. */
@unmanaged
export class Quad {
  x: v128;
  y: v128;
  z: v128;
  w: v128;
}

/** Up to four links between two quads. */
@unmanaged
export class Strand {
  /** Byte offsets into an array of quads. `b` is shifted by 4 for each lane that its ends lie beside those of `a`. */
  a: usize;
  b: usize;
  /** From `b` to `a`, at the start of the tick. */
  x: v128;
  y: v128;
  z: v128;
  /** ENDLESS in an empty lane. */
  restLength: v128;
  /** The share of its compression that a pass takes out: 0 for a slack link. */
  push: v128;
  /** During a tick, the sum of λ. After it, the tension. */
  total: v128;
}

/** What ties each vertex of a quad to one pin. */
@unmanaged
export class Tethers {
  pins: v128;
  /** Metres over the surface at rest. */
  length: v128;
  /** The compliance of that path, in metres per newton. */
  give: v128;
}

/** A length that nothing reaches, and whose square is still finite. */
export const ENDLESS: f32 = 1e18;

@unmanaged
export class Sheet {
  /** Its place in the Plans table, in bytes. */
  start: usize;
  quads: i32;
  strands: i32;
  /** Kilograms. */
  mass: f32;
  /** Some tether of it has give. */
  isElastic: bool;
  /** A member of AwakeSheets. */
  isAwake: bool;
  /** In this tick: one of its vertices that the solver moves, and their number. */
  leader: i32;
  active: i32;
  batch: i32;

  /** Four node ids for each quad. */
  @inline
  get nodes(): usize {
    return table(TableId.Plans).base + this.start + PLAN_UNIT;
  }

  /** All the nearer tethers come first, and then all the further. */
  @inline
  tethersAt(index: i32): Tethers {
    return itemAt<Tethers>(this.nodes + 16 * this.quads, index);
  }

  @inline
  strandAt(index: i32): Strand {
    return itemAt<Strand>(changetype<usize>(this.tethersAt(2 * this.quads)), index);
  }

  /** A place is 4 × a quad + a lane. */
  @inline
  nodeIn(place: i32): i32 {
    return load<i32>(this.nodes + 4 * place);
  }

  @inline
  placeOf(vertex: i32): i32 {
    return 4 * (vertex % this.quads) + vertex / this.quads;
  }
}

// @inline
export function sheetAt(id: i32): Sheet {
  return recordAt<Sheet>(TableId.Sheets, id);
}

// Plans lie end to end in one table, each after a header. A new one goes last, and the gaps are closed when they fill half.

export const PLAN_UNIT: usize = 16;
const UNUSED_BYTES = memory.data(4, 4);

@unmanaged
class Header {
  /** NONE once the plan is out of use. */
  sheet: i32;
  bytes: usize;
}

// @inline
function headerAt(start: usize): Header {
  return changetype<Header>(table(TableId.Plans).base + start);
}

// @inline
function planBytes(quads: i32, strands: i32): usize {
  return PLAN_UNIT + quads * (16 + 2 * strideOf<Tethers>()) + strands * strideOf<Strand>();
}

/** Grows the table, so that `movePlan` will not have to. */
export function reservePlan(quads: i32, strands: i32): void {
  const plans = table(TableId.Plans);
  if (load<usize>(UNUSED_BYTES) * 2 > PLAN_UNIT * plans.count) closeGaps();
  plans.reserve(plans.count + ((planBytes(quads, strands) / PLAN_UNIT) as i32));
}

/** Gives a sheet a new plan, with the nodes and tethers of its old one, and room for `strands`. */
export function movePlan(id: i32, strands: i32, hasPlan: bool): void {
  const plans = table(TableId.Plans);
  const sheet = sheetAt(id);
  const start = PLAN_UNIT * plans.count;
  const bytes = planBytes(sheet.quads, strands);
  memory.fill(plans.base + start, 0, bytes);
  if (hasPlan) {
    memory.copy(plans.base + start, plans.base + sheet.start, planBytes(sheet.quads, 0));
    dropPlan(sheet);
  }
  headerAt(start).sheet = id;
  headerAt(start).bytes = bytes;
  plans.count += (bytes / PLAN_UNIT) as i32;
  sheet.start = start;
  sheet.strands = strands;
}

export function dropPlan(sheet: Sheet): void {
  headerAt(sheet.start).sheet = 0;
  store<usize>(UNUSED_BYTES, load<usize>(UNUSED_BYTES) + headerAt(sheet.start).bytes);
}

function closeGaps(): void {
  const plans = table(TableId.Plans);
  let kept: usize = 0;
  for (let start: usize = 0; start < PLAN_UNIT * plans.count;) {
    const id = headerAt(start).sheet;
    const bytes = headerAt(start).bytes;
    if (id != 0) {
      memory.copy(plans.base + kept, plans.base + start, bytes);
      sheetAt(id).start = kept;
      kept += bytes;
    }
    start += bytes;
  }
  plans.count = (kept / PLAN_UNIT) as i32;
  store<usize>(UNUSED_BYTES, 0);
}
