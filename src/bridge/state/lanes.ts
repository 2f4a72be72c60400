// Applies the rules of a record number by number.
import { fieldsOf, type FieldType, type RecordName, type Rows } from './rows';
import type { Rule, Rules } from './rules';

/** One number of a record. A vector has four. */
interface Lane {
  readonly rule: Rule;
  /** In bytes. */
  readonly offset: number;
  readonly view: 'bytes' | 'i32' | 'f32' | 'f64';
  /** From an offset in bytes to an index in that view. */
  readonly shift: number;
  readonly isFirst: boolean;
}

type AnyRows = Rows<RecordName>;

/** Metres per second squared. No force that was stored may give more, since its square must fit in single precision. */
const MOST_ACCELERATION = 1e17;
const MOST_FORCE = 1e30;
/** Of the squared length of a direction or a rotation. */
const UNIT_TOLERANCE = 0.02;

const SHAPES: Record<FieldType, [view: Lane['view'], shift: number, lanes: number]> = {
  bool: ['bytes', 0, 1],
  u8: ['bytes', 0, 1],
  i32: ['i32', 2, 1],
  u64: ['i32', 2, 2],
  f32: ['f32', 2, 1],
  v128: ['f32', 2, 4],
  f64: ['f64', 3, 1],
};

const plans = /* @__PURE__ */ new WeakMap<object, { all: Lane[]; hashed: Lane[] }>();

function planOf<R extends RecordName>(rules: Rules<R>): { all: Lane[]; hashed: Lane[] } {
  let plan = plans.get(rules);
  if (plan) return plan;
  const all = Object.entries(fieldsOf(rules.record)).flatMap(([field, [offset, type]]) => {
    const rule = (rules.fields as Record<string, Rule>)[field];
    const [view, shift, lanes] = SHAPES[type];
    // A float that is checked, and no box, holds an id.
    const isId = rule.kind === 'checked' && type === 'f32';
    return Array.from({ length: lanes }, (_, lane): Lane => ({
      rule,
      offset: offset + (lane << shift),
      view: isId ? 'i32' : view,
      shift,
      isFirst: lane === 0,
    }));
  });
  plans.set(rules, (plan = { all, hashed: all.filter(({ rule }) => rule.isHashed) }));
  return plan;
}

/** NaN becomes the value nearest to 0. */
export function clamp(value: number, least: number, most: number): number {
  return value >= least && value <= most ? value : Math.min(Math.max(value || 0, least), most);
}

/** What a stored record is measured against. */
export interface Twin {
  readonly rows: AnyRows;
  readonly id: number;
  /** The stored id for one of the twin's. */
  readonly storedId: (pool: Extract<Rule, { kind: 'id' }>['pool'], twinId: number) => number;
}

/**
 * Makes a stored record obey its rules. One that a world really had stays as it was, but for its temporary fields.
 * `inverseMass` is the greatest of what its forces act on.
 */
export function conform<R extends RecordName>(rules: Rules<R>, rows: Rows<R>, id: number, twin?: Twin, inverseMass = 0): void {
  const mostForce = Math.min(MOST_ACCELERATION / inverseMass, MOST_FORCE);
  for (const { rule, offset, view, shift, isFirst } of planOf(rules).all) {
    const values = rows[view];
    const at = (id * rows.stride + offset) >> shift;
    const value = values[at];
    const twinAt = twin ? (twin.id * twin.rows.stride + offset) >> shift : 0;
    const described = twin ? twin.rows[view][twinAt] : 0;
    if (rule.kind === 'described') copyBits(rows, at, twin, twinAt, view);
    else if (rule.kind === 'temporary') values[at] = 0;
    else if (rule.kind === 'range') values[at] = clamp(value, rule.least, rule.most);
    else if (rule.kind === 'force') values[at] = clamp(value, -mostForce, mostForce);
    else if (rule.kind === 'rounded') values[at] = Math.abs(value - described) <= rule.tolerance + 1e-9 * Math.abs(described) ? value : described;
    else if (rule.kind === 'bits') values[at] = (value & rule.mask) | (described & ~rule.mask);
    else if (rule.kind === 'id') values[at] = twin ? twin.storedId(rule.pool, described) : 0;
    else if (rule.kind === 'unit' && isFirst) makeUnit(rows.f32, at, rule.lanes);
  }
}

/** A field of four bytes may hold an id or an address in the place of its float, so its bits are copied. */
function copyBits(rows: AnyRows, at: number, twin: Twin | undefined, twinAt: number, view: Lane['view']): void {
  const whole = view === 'f32' ? 'i32' : view;
  rows[whole][at] = twin ? twin.rows[whole][twinAt] : 0;
}

/** A vector whose first `lanes` do not have length 1 becomes the last axis of those. */
export function makeUnit(f32: Float32Array, at: number, lanes: number): void {
  let squared = 0;
  for (let lane = 0; lane < lanes; lane++) squared += f32[at + lane] * f32[at + lane];
  if (!(Math.abs(squared - 1) <= UNIT_TOLERANCE)) f32.fill(0, at, at + 4)[at + lanes - 1] = 1;
  f32[at + 3] = clamp(f32[at + 3], -MOST_FORCE, MOST_FORCE);
}

export interface Sink {
  add(value: number): void;
}

/** Gives the digest each number of a record that belongs in the hash. */
export function digestRecord<R extends RecordName>(rules: Rules<R>, rows: Rows<R>, id: number, digest: Sink): void {
  const start = id * rows.stride;
  const { bytes, i32, f32, f64 } = rows;
  for (const { rule, offset, view } of planOf(rules).hashed) {
    const at = start + offset;
    const value = view === 'f32' ? f32[at >> 2] : view === 'f64' ? f64[at >> 3] : view === 'i32' ? i32[at >> 2] : bytes[at];
    digest.add(rule.kind === 'bits' ? value & rule.mask : value || 0);
  }
}
