// Iterates the blocks of joints in a zone, as soft and warm-started velocity constraints with a relax pass (Catto, "Solver2D", 2024).
// The locked axes of a joint are solved together, so a lone joint is exact. Their target speeds include the second-order part of the
// motion (the "bend" of ./records.ts), as in SHAKE, so a swing keeps its energy.
import { add, div, greater, lesser, mul, splat, sub, zero } from '../../math/vector';
import { Vectors, vectorsAt } from '../../math/wide';
import { threadLocal } from '../../memory/parallel';
import { ALONG_N } from '../../state/joint';
import { Batch } from '../batch/batch';
import { IMPACT_SPEED } from '../batch/tolerances';
import { RigidBlock, SpatialVector } from '../contacts/rigid/blocks';
import { exert, exertParts, measureParts, Parts } from '../contacts/rigid/motion';
import { Contacts, Zone } from '../contacts/spans';
import { axisField, jointBlockBytes, Tail, tailOf } from './blocks';
import { sumOfRows, tallyBlock, updateBends } from './carrying';
import { Axis, RowKind } from './records';

/** Radians per second. A pass in which a limit changes the angular velocity by more than this has met an impact. */
const IMPACT_ANGULAR_SPEED: f32 = 1;

const SPEEDS = memory.data(offsetof<SpatialVector>(), 16);
/** So far in a pass: the change of each locked axis's impulse, and of each free axis's speed. */
const RESULTS = memory.data(offsetof<SpatialVector>(), 16);
const IMPULSE = memory.data(offsetof<SpatialVector>(), 16);
/** Temporary storage for a gather. */
const ROW = memory.data(offsetof<Vectors>(), 16);

// @inline
function at(array: usize, index: i32): v128 {
  return v128.load(array + 16 * index);
}

// @inline
function addAt(array: usize, index: i32, more: v128): void {
  v128.store(array + 16 * index, add(at(array, index), more));
}

/** A task for `inZones`: applies the last substep's impulses. */
export function warmStartJoints(contacts: Contacts, zone: Zone): void {
  const batch = contacts.batch;
  for (let address = zone.joints; address < zone.jointsEnd; address += jointBlockBytes()) {
    const block = changetype<RigidBlock>(address);
    exert(block, batch.velocities, batch.angularVelocities, sumOfRows(tailOf(block)));
  }
}

/**
 * The first pass uses the second-order terms of the last substep, and the relax pass the true ones. The position error that this leaves would feed a
 * swing, so a lone joint is solved again at once. Sets `hasFound` if a limit met an impact.
 */
export function solveJoints(contacts: Contacts, zone: Zone): void {
  const batch = contacts.batch;
  for (let address = zone.joints; address < zone.jointsEnd; address += jointBlockBytes()) {
    const block = changetype<RigidBlock>(address);
    if (solveBlock(batch, block, false)) contacts.hasFound = true;
    if (!tailOf(block).hasLone) continue;
    updateBends(batch, block);
    solveBlock(batch, block, false);
  }
}

export function relaxJoints(batch: Batch, zone: Zone): void {
  for (let address = zone.joints; address < zone.jointsEnd; address += jointBlockBytes()) {
    const block = changetype<RigidBlock>(address);
    solveBlock(batch, block, true);
    // The free velocities get these impulses too, or the next substep would mistake them for contact impulses and warm start with them.
    const impulse = sumOfRows(tailOf(block));
    exert(block, batch.freeVelocities, batch.freeAngularVelocities, impulse);
    tallyBlock(batch, block, impulse);
  }
}

/** Returns whether a limit met an impact. */
function solveBlock(batch: Batch, block: RigidBlock, isRelaxing: bool): bool {
  const tail = tailOf(block);
  const locked = tail.locked;
  const speeds = threadLocal(SPEEDS);
  const results = threadLocal(RESULTS);
  const impulses = threadLocal(IMPULSE);
  measureParts(block, batch.velocities, batch.angularVelocities, changetype<SpatialVector>(speeds), Parts.All);
  for (let half = 0; half < 2; half++) {
    vectorsAt(results, half).set(zero(), zero(), zero());
    vectorsAt(impulses, half).set(zero(), zero(), zero());
  }
  for (let axes = locked; axes != 0; axes &= axes - 1) {
    const index = ctz(axes);
    addColumn(results, tail, index, sub(isRelaxing ? zero() : tail.range(index).low, add(at(speeds, index), at(tail.bends, index))));
  }
  let hasImpact = false;
  for (let rows = tail.rows & ~holdRowsOf(locked); rows != 0; rows &= rows - 1) {
    const index = ctz(rows) >> 2;
    const change = solveRow(block, ctz(rows), add(add(at(speeds, index), at(tail.bends, index)), at(results, index)), isRelaxing);
    if (!v128.any_true(f32x4.ne(change, zero()))) continue;
    addAt(impulses, index, change);
    addColumn(results, tail, index, change);
    const isImpact = f32x4.gt(f32x4.abs(mul(change, v128.load(tail.entry(index, index)))), splat(index == ALONG_N ? IMPACT_SPEED : IMPACT_ANGULAR_SPEED));
    if ((ctz(rows) & 3) == RowKind.Limit && v128.any_true(isImpact)) hasImpact = true;
  }
  const kept = isRelaxing ? splat(1) : tail.kept;
  for (let axes = locked; axes != 0; axes &= axes - 1) {
    const index = ctz(axes);
    const before = v128.load(tail.impulse(4 * index));
    const impulse = within(mul(add(before, at(results, index)), kept), tail.range(index).most);
    v128.store(tail.impulse(4 * index), impulse);
    v128.store(impulses + 16 * index, sub(impulse, before));
  }
  exertParts(block, batch.velocities, batch.angularVelocities, changetype<SpatialVector>(impulses), Parts.All);
  return hasImpact;
}

/** Spreads one bit for each axis to the first of its four rows. */
// @inline
function holdRowsOf(axes: i32): i32 {
  return (((axes & 7) * 0x49) & 0x111) | ((((axes >> 3) * 0x49) & 0x111) << 12);
}

/** Solves a row of a free axis, which has this speed. Returns the change of its impulse. */
// @inline
function solveRow(block: RigidBlock, row: i32, speed: v128, isRelaxing: bool): v128 {
  const tail = tailOf(block);
  const index = row >> 2;
  const inverseMass = v128.load(tail.entry(index, index));
  const before = v128.load(tail.impulse(row));
  const unheld = sub(speed, mul(inverseMass, before));
  const resistance = add(greater(inverseMass, zero()), splat(1e-20));
  let impulse: v128;
  if ((row & 3) == RowKind.Limit) {
    const range = tail.range(index);
    const allowed = lesser(greater(unheld, isRelaxing ? lesser(range.low, zero()) : range.low), isRelaxing ? greater(range.high, zero()) : range.high);
    const wanted = div(sub(allowed, unheld), resistance);
    const isBeyond = v128.or(f32x4.gt(range.low, zero()), f32x4.lt(range.high, zero()));
    impulse = within(isRelaxing ? wanted : sub(wanted, mul(wanted, v128.and(tail.limitImpulseScale, isBeyond))), range.most);
  } else {
    const values = vectorsAt(threadLocal(ROW), 0);
    const most = values.gather(block.sources, axisField(index, offsetof<Axis>('hold') + 16 * (row & 3)));
    impulse = within(div(sub(lesser(greater(unheld, values.y), values.z), unheld), add(resistance, values.x)), most);
  }
  v128.store(tail.impulse(row), impulse);
  return sub(impulse, before);
}

/** Adds what follows from a change in the speed of a locked axis, or in the impulse on a free one. */
// @inline
function addColumn(results: usize, tail: Tail, index: i32, amount: v128): void {
  const column = tail.entry(0, index);
  addAt(results, 0, mul(at(column, 0), amount));
  addAt(results, 1, mul(at(column, 6), amount));
  addAt(results, 2, mul(at(column, 12), amount));
  addAt(results, 3, mul(at(column, 18), amount));
  addAt(results, 4, mul(at(column, 24), amount));
  addAt(results, 5, mul(at(column, 30), amount));
}

// @inline
function within(value: v128, most: v128): v128 {
  return greater(lesser(value, most), f32x4.neg(most));
}
