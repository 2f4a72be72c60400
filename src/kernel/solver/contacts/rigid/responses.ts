// The inverse effective mass K = J·M⁻¹·Jᵀ of a manifold: how the relative motion at its centre responds to an impulse there.
// K is a symmetric 6×6 matrix, with its rows and columns in the order of a SpatialVector.
import { dotLanes } from '../../../math/lanes';
import { add, mul, splat, zero } from '../../../math/vector';
import { Vectors, vectorsAt } from '../../../math/wide';
import { threadLocal } from '../../../memory/parallel';
import { clearBytes } from '../../../memory/scratch';
import { Batch } from '../../batch/batch';
import { RigidBlock, Side } from './blocks';

const MATRIX = memory.data(36 * 16, 16);
/** The torque on one body of each unit impulse along an axis. */
const TORQUES = memory.data(5 * offsetof<Vectors>(), 16);
/** One bit for each of the six numbers that is along its axis, and not about it. A single point needs only these. */
export const ALONG = 0b011001;
/** Metres: the longest arm for a joint. It keeps the products of responses within the range of an f32. */
const LONGEST_ARM: f32 = 1e4;

/** For `row` ≤ `column`. */
// @inline
export function responseOf(row: i32, column: i32): v128 {
  return v128.load(threadLocal(MATRIX) + 16 * (6 * row + column));
}

// @inline
function setResponse(row: i32, column: i32, value: v128): void {
  v128.store(threadLocal(MATRIX) + 16 * (6 * row + column), value);
}

/** That of one of the six numbers. */
// @inline
function axisOf(block: RigidBlock, index: i32): Vectors {
  return block.axis(index == 0 || index == 5 ? 0 : 2 - (index & 1));
}

/** Completes both sides of a block, given their arms. Unless `isWhole`, it leaves zeros where ALONG has no bit. Returns the sum of their inverse masses. */
export function findResponses(batch: Batch, block: RigidBlock, isWhole: bool, isContact: bool): v128 {
  let sum = zero();
  clearBytes(threadLocal(MATRIX), 36 * 16);
  for (let index = 0; index < 2; index++) {
    const inverseMass = loadSide(batch, block.side(index), changetype<usize>(block) + 16 * index, isContact);
    sum = add(sum, inverseMass);
    if (!v128.any_true(inverseMass)) continue;
    if (isWhole) addSide(block, block.side(index), 63);
    else addSide(block, block.side(index), ALONG);
  }
  return sum;
}

/** Returns its inverse mass. */
// @inline
function loadSide(batch: Batch, side: Side, slots: usize, isContact: bool): v128 {
  const bound = side.inverseMass.gather(slots, batch.inverseMasses);
  const inverseMass = vectorsAt(changetype<usize>(side), 2).gather(slots, batch.inverseMasses + batch.end);
  vectorsAt(changetype<usize>(side), 3).gather(slots, batch.inverseMasses + 2 * batch.end);
  // Deep inside something huge, the point midway across the overlap may lie far outside the body.
  side.arm.clampLength(isContact ? add(bound, bound) : splat(LONGEST_ARM));
  return inverseMass;
}

/** Adds one body's terms to K. Its sign appears in both J and Jᵀ, so both bodies add. The loops are written out, since the compiler would not unroll them. */
// @inline
function addSide(block: RigidBlock, side: Side, wanted: i32): void {
  addColumn(block, side, wanted, 0);
  addColumn(block, side, wanted, 1);
  addColumn(block, side, wanted, 2);
  addColumn(block, side, wanted, 3);
  addColumn(block, side, wanted, 4);
  addColumn(block, side, wanted, 5);
}

// @inline
function addColumn(block: RigidBlock, side: Side, wanted: i32, column: i32): void {
  if (!((wanted >> column) & 1)) return;
  const axis = axisOf(block, column);
  const torque = torqueOf(block, column);
  if ((ALONG >> column) & 1) torque.setCross(side.arm, axis);
  const x = dotLanes(side.xx, side.xy, side.zx, torque.x, torque.y, torque.z);
  const y = dotLanes(side.xy, side.yy, side.yz, torque.x, torque.y, torque.z);
  const z = dotLanes(side.zx, side.yz, side.zz, torque.x, torque.y, torque.z);
  addEntry(block, side, wanted, 0, column, x, y, z);
  addEntry(block, side, wanted, 1, column, x, y, z);
  addEntry(block, side, wanted, 2, column, x, y, z);
  addEntry(block, side, wanted, 3, column, x, y, z);
  addEntry(block, side, wanted, 4, column, x, y, z);
  addEntry(block, side, wanted, 5, column, x, y, z);
}

// @inline
function torqueOf(block: RigidBlock, index: i32): Vectors {
  return (ALONG >> index) & 1 ? vectorsAt(threadLocal(TORQUES), index) : axisOf(block, index);
}

/** x, y and z are the angular velocity that the column's impulse gives. */
// @inline
function addEntry(block: RigidBlock, side: Side, wanted: i32, row: i32, column: i32, x: v128, y: v128, z: v128): void {
  if (row > column || !((wanted >> row) & 1)) return;
  const torque = torqueOf(block, row);
  let response = dotLanes(torque.x, torque.y, torque.z, x, y, z);
  if ((ALONG >> row) & (ALONG >> column) & 1) {
    const first = axisOf(block, row);
    const second = axisOf(block, column);
    const inverseMass = side.inverseMass;
    response = add(response, dotLanes(mul(inverseMass.x, second.x), mul(inverseMass.y, second.y), mul(inverseMass.z, second.z), first.x, first.y, first.z));
  }
  setResponse(row, column, add(responseOf(row, column), response));
}
