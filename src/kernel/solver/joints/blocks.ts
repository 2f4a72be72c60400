// The record of four iterated joints of one type, one in each SIMD lane, and their layout by zone.
// A block starts with the layout of a manifold's block, with the joint's axes as its frame, and `b` as its first side.
import { Vectors, vectorsAt } from '../../math/wide';
import { takeArray, takeLines, takeZeroed } from '../../memory/scratch';
import { itemAt } from '../../memory/tables';
import { ALL_AXES, ALONG_N, JointType } from '../../state/joint';
import { linkAt, LinkFlag } from '../../state/link';
import { Batch } from '../batch/batch';
import { Colouring, startColouring } from '../batch/colouring';
import { RigidBlock } from '../contacts/rigid/blocks';
import { Contacts } from '../contacts/spans';
import { AXES_START, Axis, LIVE_JOINT_BYTES, LiveJoint, RowKind } from './records';

/** The share of its impulse that a locked axis or a limit loses in one substep. With less, a lattice never stops shaking, nor does a thin limb at its limit. */
const TREE_IMPULSE_SCALE: f32 = 0.005;
const MESH_IMPULSE_SCALE: f32 = 0.06;
const LIMIT_IMPULSE_SCALE: f32 = 0.035;
const TYPES = JointType.Slider + 1;

/** A locked axis, or the limits of a free one: the range of speeds that it allows, and its greatest impulse. */
@unmanaged
export class SpeedRange {
  low: v128;
  high: v128;
  most: v128;
}

/** The part of a block that follows its frame. After it come its Vectors, its bends, its matrix, the impulse of each row, and its SpeedRanges. */
@unmanaged
export class Tail {
  /** The share of its impulse that a locked axis keeps in one substep. */
  kept: v128;
  /** The share of its impulse that a limit loses in one substep while it is violated. */
  limitImpulseScale: v128;
  /** Radians that its bodies have turned since it was placed. */
  turned: v128;
  /** Bit masks of the locked axes, of the axes on which any lane has a constraint row, and of those rows. */
  locked: i32;
  used: i32;
  rows: i32;
  lanes: u8;
  /** The bodies of some lane have no other joint. */
  hasLone: bool;
  /** It is placed in every substep, and never carried. See ./carrying.ts. */
  isExact: bool;

  /** For each side: its rotation in a substep. */
  @inline
  deltaRotation(side: i32): Vectors {
    return vectorsAt(changetype<usize>(this) + 64, side);
  }

  /** While it is carried: the linear and the angular impulse on `b` so far in this tick. */
  @inline
  total(part: i32): Vectors {
    return this.deltaRotation(2 + part);
  }

  /** The second-order term of each axis, as a speed. */
  @inline
  get bends(): usize {
    return changetype<usize>(this.total(2));
  }

  /**
   * An entry of the inverse mass matrix, after the sweep operator (Beaton, 1964) has been applied to the locked axes. The matrix then maps speed
   * changes of the locked axes and impulses on the free axes to impulses on the locked axes and speed changes of the free axes.
   */
  @inline
  entry(row: i32, column: i32): usize {
    return this.bends + 16 * (6 + 6 * row + column);
  }

  @inline
  impulse(row: i32): usize {
    return this.entry(6, row);
  }

  @inline
  range(index: i32): SpeedRange {
    return itemAt<SpeedRange>(this.impulse(24), index);
  }

  /** Whether an axis is locked or has limits. */
  @inline
  hasRange(index: i32): bool {
    return (((this.locked >> index) | (this.rows >> (4 * index + RowKind.Limit))) & 1) != 0;
  }
}

// @inline
export function tailOf(block: RigidBlock): Tail {
  return changetype<Tail>(block.axis(3));
}

// @inline
export function jointBlockBytes(): usize {
  return changetype<usize>(tailOf(changetype<RigidBlock>(0)).range(6));
}

/** Where a field of one of its Axes is in a LiveJoint. */
// @inline
export function axisField(index: i32, field: usize): usize {
  return AXES_START + offsetof<Axis>() * index + field;
}

// @inline
export function jointIn(block: RigidBlock, lane: i32): LiveJoint {
  return load<LiveJoint>(block.sources + 4 * lane);
}

/** Lays out the joints that the direct solver has not taken. The blocks of one zone lie together. */
export function prepareWideJoints(batch: Batch, contacts: Contacts): void {
  let first = batch.joints;
  while (first < batch.jointsEnd && changetype<LiveJoint>(first).source.isDirect) first += LIVE_JOINT_BYTES;
  if (first == batch.jointsEnd) return;
  const emptyJoint = takeZeroed(LIVE_JOINT_BYTES);
  const sets = takeArray<JointSet>(TYPES * contacts.zoneCount);
  for (let address = first; address < batch.jointsEnd; address += LIVE_JOINT_BYTES) {
    const live = changetype<LiveJoint>(address);
    if (live.source.isDirect) continue;
    const set = setOf(batch, sets, live);
    if (set.colouring == null) set.colouring = startColouring(batch);
    live.source.colour = changetype<Colouring>(set.colouring).choose(live.slotA, live.slotB);
  }
  batch.wideJoints = batch.wideJointsEnd = takeLines(0, 0);
  for (let i = 0; i < TYPES * contacts.zoneCount; i++) {
    const set = itemAt<JointSet>(sets, i);
    const zone = contacts.zone(i / TYPES + 1);
    if (i % TYPES == 0) zone.joints = batch.wideJointsEnd;
    set.blocks = batch.wideJointsEnd;
    if (set.colouring != null) batch.wideJointsEnd += jointBlockBytes() * set.colouring!.layOut();
    zone.jointsEnd = batch.wideJointsEnd;
  }
  takeZeroed(batch.wideJointsEnd - batch.wideJoints);
  for (let address = first; address < batch.jointsEnd; address += LIVE_JOINT_BYTES) {
    const live = changetype<LiveJoint>(address);
    if (live.source.isDirect) continue;
    const set = setOf(batch, sets, live);
    fillLane(changetype<Colouring>(set.colouring).nextLane(live.source.colour, set.blocks, jointBlockBytes()), live, emptyJoint);
  }
}

/** The joints of one type in one zone. */
@unmanaged
class JointSet {
  colouring: Colouring | null;
  blocks: usize;
}

// @inline
function setOf(batch: Batch, sets: usize, live: LiveJoint): JointSet {
  return itemAt<JointSet>(sets, TYPES * (batch.zones.between(live.slotA, live.slotB) - 1) + live.joint.type);
}

/** The lanes of a block are filled in order. */
function fillLane(lane: usize, live: LiveJoint, emptyJoint: usize): void {
  const block = changetype<RigidBlock>(lane & ~15);
  const tail = tailOf(block);
  const joint = live.joint;
  if (tail.lanes++ == 0) block.manifolds = i32x4.splat(emptyJoint as i32);
  store<usize>(lane, live.slotB, offsetof<RigidBlock>('slotsA'));
  store<usize>(lane, live.slotA, offsetof<RigidBlock>('slotsB'));
  store<LiveJoint>(lane, live, offsetof<RigidBlock>('manifolds'));
  store<f32>(changetype<usize>(tail) + (lane & 15), 1 - (linkAt(live.source.link).has(LinkFlag.Dense) ? MESH_IMPULSE_SCALE : TREE_IMPULSE_SCALE));
  store<f32>(changetype<usize>(tail) + (lane & 15), joint.isAlone ? 0 : LIMIT_IMPULSE_SCALE, offsetof<Tail>('limitImpulseScale'));
  tail.locked = ALL_AXES & ~live.free;
  tail.rows |= live.rows;
  for (let index = 0; index < 6; index++) tail.used |= i32(((live.rows >> (4 * index)) & 15) != 0) << index;
  if (joint.isAlone) tail.hasLone = true;
  // The rows of these depend on more than how far the joint has moved.
  if (joint.isAlone || live.canBreak || live.isFree(ALONG_N) || joint.on(live.mainAxis).isActive) tail.isExact = true;
}
