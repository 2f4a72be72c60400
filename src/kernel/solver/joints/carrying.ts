// Brings the blocks of iterated joints up to date in each substep. Placing a joint from the poses of its bodies is exact, but takes one joint at a time.
// So between placements a block is carried: its arms and axes turn with its bodies, and its target speeds follow from how far it has moved.
import { dotLanes } from '../../math/lanes';
import { add, div, greater, lesser, mul, scale, splat, sub, zero } from '../../math/vector';
import { Vectors, vectorsAt } from '../../math/wide';
import { parallelFor, threadLocal } from '../../memory/parallel';
import { ALONG_N, ALONG_S, ALONG_T } from '../../state/joint';
import { Batch } from '../batch/batch';
import { isRotatingFast } from '../batch/rotation';
import { RigidBlock, SpatialVector } from '../contacts/rigid/blocks';
import { measure, measureParts, Parts } from '../contacts/rigid/motion';
import { ALONG, findResponses, responseOf } from '../contacts/rigid/responses';
import { axisField, jointBlockBytes, jointIn, Tail, tailOf } from './blocks';
import { MOST_BEND } from './geometry';
import { beginJoint, tallyJoint } from './joints';
import { Axis, LiveJoint } from './records';
import { BIAS_RATE } from './rows';

/** Radians that its bodies may turn before a block is placed again, and gets a new matrix. */
const MOST_CARRIED: f32 = 0.25;
/** Radians in a substep. The second-order term of a faster rotation would feed that rotation. */
const MOST_ROTATION: f32 = 0.5;
const LEAST_SHARED_BLOCKS = 16;

const SPARE = memory.data(5 * offsetof<Vectors>(), 16);
const SPEEDS = memory.data(offsetof<SpatialVector>(), 16);

// @inline
function spare(index: i32): Vectors {
  return vectorsAt(threadLocal(SPARE), index);
}

// @inline
function blockAt(batch: Batch, index: i32): RigidBlock {
  return changetype<RigidBlock>(batch.wideJoints + jointBlockBytes() * index);
}

// @inline
function inBlocks(batch: Batch, task: (batch: Batch, first: i32, end: i32) => void): void {
  parallelFor(((batch.wideJointsEnd - batch.wideJoints) / jointBlockBytes()) as i32, LEAST_SHARED_BLOCKS, task, batch);
}

/** At the start of a substep, before gravity is applied. */
export function beginWideJoints(batch: Batch): void {
  inBlocks(batch, beginBlocks);
}

function beginBlocks(batch: Batch, first: i32, end: i32): void {
  for (let i = first; i < end; i++) {
    const block = blockAt(batch, i);
    const tail = tailOf(block);
    if (batch.substep > 1 && !tail.isExact) {
      if (!v128.any_true(f32x4.gt(tail.turned, splat(MOST_CARRIED)))) {
        carry(block);
        continue;
      }
      unloadBlock(block);
    }
    place(batch, block);
  }
}

function place(batch: Batch, block: RigidBlock): void {
  const tail = tailOf(block);
  const sources = block.sources;
  for (let lane = 0; lane < (tail.lanes as i32); lane++) beginJoint(batch, jointIn(block, lane));
  const before = spare(0).setScaled(block.axis(1), splat(1));
  block.axis(0).gather(sources, axisField(ALONG_N, 0));
  block.axis(1).gather(sources, axisField(ALONG_S, 0));
  block.axis(2).gather(sources, axisField(ALONG_T, 0));
  // While its bodies rotate slowly, an exact block keeps its matrix.
  let isStale = batch.substep == 1 || !tail.isExact || v128.any_true(f32x4.lt(before.dot(block.axis(1)), mul(before.dot(before), splat(0.999))));
  for (let side = 0; !isStale && side < 8; side++) isStale = isRotatingFast(batch.velocity(load<usize>(changetype<usize>(block) + 4 * side) + batch.end));
  block.side(0).arm.gather(sources, offsetof<LiveJoint>('armB'));
  block.side(1).arm.gather(sources, offsetof<LiveJoint>('armA'));
  updateBends(batch, block);
  if (isStale) findMatrix(batch, block);
  for (let used = tail.used; used != 0; used &= used - 1) {
    const index = ctz(used);
    const impulses = tail.impulse(4 * index);
    v128.store(impulses, vectorsAt(impulses, 0).gather(sources, axisField(index, offsetof<Axis>('impulses'))), 48);
    if (!tail.hasRange(index)) continue;
    const range = tail.range(index);
    range.most = spare(0).gather(sources, axisField(index, (tail.locked >> index) & 1 ? offsetof<Axis>('hold') : offsetof<Axis>('limit')));
    range.low = spare(0).y;
    range.high = spare(0).z;
  }
  tail.total(0).gather(sources, offsetof<LiveJoint>('totalLinear'));
  tail.total(1).gather(sources, offsetof<LiveJoint>('totalAngular'));
  tail.turned = zero();
}

/** A pivot that elimination has reduced to this share of its value belongs to an axis that the bodies' own axis locks already hold. */
const LEAST_PIVOT: f32 = 1e-6;

function findMatrix(batch: Batch, block: RigidBlock): void {
  const tail = tailOf(block);
  const used = tail.used;
  findResponses(batch, block, used != ALONG, false);
  for (let rows = used; rows != 0; rows &= rows - 1) {
    for (let columns = rows; columns != 0; columns &= columns - 1) {
      const response = responseOf(ctz(rows), ctz(columns));
      v128.store(tail.entry(ctz(rows), ctz(columns)), response);
      v128.store(tail.entry(ctz(columns), ctz(rows)), response);
    }
  }
  for (let pivots = tail.locked; pivots != 0; pivots &= pivots - 1) {
    const pivot = ctz(pivots);
    const diagonal = v128.load(tail.entry(pivot, pivot));
    const inverse = f32x4.neg(v128.and(div(splat(1), diagonal), f32x4.gt(diagonal, mul(responseOf(pivot, pivot), splat(LEAST_PIVOT)))));
    v128.store(tail.entry(pivot, pivot), splat(-1));
    // Whole rows, in two halves. The columns that are not used hold zeros.
    const left = vectorsAt(tail.entry(pivot, 0), 0);
    const right = vectorsAt(tail.entry(pivot, 0), 1);
    left.setScaled(left, inverse);
    right.setScaled(right, inverse);
    for (let rows = used & ~(1 << pivot); rows != 0; rows &= rows - 1) {
      const row = tail.entry(ctz(rows), 0);
      const factor = v128.load(row + 16 * pivot);
      v128.store(row + 16 * pivot, zero());
      vectorsAt(row, 0).addScaled(left, factor);
      vectorsAt(row, 1).addScaled(right, factor);
    }
  }
}

/** Adds how far a small rotation takes the end of an arm from its linear estimate, to third order, times `sign`. Returns that estimate. */
// @inline
function addCurl(sum: Vectors, rotation: Vectors, arm: Vectors, sign: f32): Vectors {
  const straight = spare(3).setCross(rotation, arm);
  sum.addScaled(spare(4).setCross(rotation, straight), splat(sign * 0.5)).addScaled(straight, mul(rotation.dot(rotation), splat(sign / -6)));
  return straight;
}

/** Finds the second-order terms at the present velocities. They are those of `findSecondOrder`, with those of the arms. */
export function updateBends(batch: Batch, block: RigidBlock): void {
  const tail = tailOf(block);
  const bends = changetype<SpatialVector>(tail.bends);
  const rate = splat(batch.rate);
  const bend = spare(0);
  bend.set(zero(), zero(), zero());
  for (let side = 0; side < 2; side++) {
    const rotation = tail.deltaRotation(side);
    rotation.gather(changetype<usize>(block) + 16 * side, batch.angularVelocities);
    rotation.setScaled(rotation, splat(batch.h)).clampLength(splat(MOST_ROTATION));
    addCurl(bend, rotation, block.side(side).arm, side == 0 ? 1 : -1);
  }
  if (!(tail.locked & (1 << ALONG_N))) bend.addScaled(coriolisOf(batch, block), splat(1));
  bends.alongN = mul(bend.dot(block.axis(0)), rate);
  bends.alongS = mul(bend.dot(block.axis(1)), rate);
  bends.alongT = mul(bend.dot(block.axis(2)), rate);
  // Neither rotation is above MOST_ROTATION, so this is within MOST_BEND.
  bend.setCross(tail.deltaRotation(0), tail.deltaRotation(1)).setScaled(bend, mul(rate, splat(0.5)));
  bends.aboutN = bend.dot(block.axis(0));
  bends.aboutS = bend.dot(block.axis(1));
  bends.aboutT = bend.dot(block.axis(2));
}

/** For sliders, whose axis turns with `a`. */
function coriolisOf(batch: Batch, block: RigidBlock): Vectors {
  const speeds = changetype<SpatialVector>(threadLocal(SPEEDS));
  const arm = block.side(1).arm;
  measure(block, batch.velocities, batch.angularVelocities, speeds);
  const size = spare(1).gather(block.sources, offsetof<LiveJoint>('size') - 12);
  const term = spare(1).setCross(block.axis(0), tailOf(block).deltaRotation(1));
  return term.setScaled(term, mul(speeds.alongN, splat(batch.h))).clampLength(mul(add(size, f32x4.sqrt(arm.dot(arm))), splat(MOST_BEND)));
}

/** After the bodies have moved, and before the relax pass. */
export function followWideJoints(batch: Batch): void {
  inBlocks(batch, followBlocks);
}

function followBlocks(batch: Batch, first: i32, end: i32): void {
  for (let i = first; i < end; i++) {
    updateBends(batch, blockAt(batch, i));
    if (!tailOf(blockAt(batch, i)).isExact) moveRanges(batch, blockAt(batch, i));
  }
}

function moveRanges(batch: Batch, block: RigidBlock): void {
  const tail = tailOf(block);
  const speeds = threadLocal(SPEEDS);
  measureParts(block, batch.velocities, batch.angularVelocities, changetype<SpatialVector>(speeds), Parts.All);
  for (let used = tail.used; used != 0; used &= used - 1) {
    const index = ctz(used);
    const range = tail.range(index);
    const speed = add(v128.load(speeds + 16 * index), v128.load(tail.bends + 16 * index));
    if ((tail.locked >> index) & 1) {
      range.low = sub(range.low, scale(speed, BIAS_RATE));
      continue;
    }
    range.low = movedBound(range.low, speed);
    range.high = f32x4.neg(movedBound(f32x4.neg(range.high), f32x4.neg(speed)));
  }
  const squared = greater(tail.deltaRotation(0).dot(tail.deltaRotation(0)), tail.deltaRotation(1).dot(tail.deltaRotation(1)));
  tail.turned = add(tail.turned, f32x4.sqrt(squared));
}

/** The least speed that a limit allows, after a substep at `speed`. Beyond the limit, that is only BIAS_RATE of what would reach it. */
// @inline
function movedBound(low: v128, speed: v128): v128 {
  const reaching = sub(greater(low, scale(low, 1 / BIAS_RATE)), speed);
  return lesser(reaching, scale(reaching, BIAS_RATE));
}

// @inline
function turn(vector: Vectors, rotation: Vectors): void {
  vector.addScaled(addCurl(vector, rotation, vector, 1), splat(1));
}

/** The axes turn with the mean of the two bodies, as those of a ball joint do. For other joints either body would serve. */
function carry(block: RigidBlock): void {
  const tail = tailOf(block);
  const mean = spare(0).setScaled(tail.deltaRotation(0), splat(0.5)).addScaled(tail.deltaRotation(1), splat(0.5));
  turn(block.side(0).arm, tail.deltaRotation(0));
  turn(block.side(1).arm, tail.deltaRotation(1));
  turn(block.axis(0), mean);
  turn(block.axis(1), mean);
  block.axis(2).setCross(block.axis(0), block.axis(1));
}

/** The sum of its rows' impulses on each axis. */
// @inline
export function sumOfRows(tail: Tail): SpatialVector {
  const sums = threadLocal(SPEEDS);
  for (let half = 0; half < 2; half++) vectorsAt(sums, half).set(zero(), zero(), zero());
  for (let rows = tail.rows; rows != 0; rows &= rows - 1) {
    const sum = sums + 16 * (ctz(rows) >> 2);
    v128.store(sum, add(v128.load(sum), v128.load(tail.impulse(ctz(rows)))));
  }
  return changetype<SpatialVector>(sums);
}

// @inline
function addAlongAxes(sum: Vectors, block: RigidBlock, n: v128, s: v128, t: v128): void {
  const x = add(sum.x, dotLanes(block.axis(0).x, block.axis(1).x, block.axis(2).x, n, s, t));
  const y = add(sum.y, dotLanes(block.axis(0).y, block.axis(1).y, block.axis(2).y, n, s, t));
  sum.set(x, y, add(sum.z, dotLanes(block.axis(0).z, block.axis(1).z, block.axis(2).z, n, s, t)));
}

/** At the end of a substep, in which the block has exerted `impulse`. */
export function tallyBlock(batch: Batch, block: RigidBlock, impulse: SpatialVector): void {
  const tail = tailOf(block);
  if (tail.isExact) {
    scatterImpulses(block);
    for (let lane = 0; lane < (tail.lanes as i32); lane++) if (!jointIn(block, lane).canBreak) tallyJoint(batch, jointIn(block, lane));
    return;
  }
  addAlongAxes(tail.total(0), block, impulse.alongN, impulse.alongS, impulse.alongT);
  addAlongAxes(tail.total(1), block, impulse.aboutN, impulse.aboutS, impulse.aboutT);
}

function scatterImpulses(block: RigidBlock): void {
  for (let used = tailOf(block).used; used != 0; used &= used - 1) {
    const impulses = tailOf(block).impulse(4 * ctz(used));
    vectorsAt(impulses, 0).scatter(block.sources, axisField(ctz(used), offsetof<Axis>('impulses')), v128.load(impulses, 48));
  }
}

/** Gives the impulses of a block that was carried back to its joints. */
function unloadBlock(block: RigidBlock): void {
  const tail = tailOf(block);
  const impulse = sumOfRows(tail);
  scatterImpulses(block);
  spare(0).set(zero(), zero(), zero());
  addAlongAxes(spare(0), block, impulse.alongN, impulse.alongS, impulse.alongT);
  spare(0).scatter(block.sources, offsetof<LiveJoint>('linear'), zero());
  tail.total(0).scatter(block.sources, offsetof<LiveJoint>('totalLinear'), zero());
  tail.total(1).scatter(block.sources, offsetof<LiveJoint>('totalAngular'), zero());
}

/** After the last substep. */
export function unloadWideJoints(batch: Batch): void {
  inBlocks(batch, unloadBlocks);
}

function unloadBlocks(batch: Batch, first: i32, end: i32): void {
  for (let i = first; i < end; i++) if (!tailOf(blockAt(batch, i)).isExact) unloadBlock(blockAt(batch, i));
}
