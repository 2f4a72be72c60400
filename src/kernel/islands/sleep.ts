// An island sleeps once all of it has been slow for a while.
import { add, isZero, lengthOf, vector, xOf, yOf, zero, zOf } from '../math/vector';
import { least, most } from '../math/scalar';
import { exclude, include, memberAfter } from '../state/bitset';
import { carry } from '../state/kinematic';
import { NONE, TableId } from '../state/memory';
import { Node, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { rigidOf } from '../state/rigid';
import { settings } from '../state/settings';
import { sheetAt } from '../state/sheet';
import { Work } from './work';

const SECONDS_TO_SLEEP: f32 = 0.5;
/** Metres per second, in an island that friction holds somewhere, and so will stop by itself. */
const GRIPPED_SPEED: f32 = 0.02;
/** There, what trembles in place may be this many times faster. */
const TREMBLE: f32 = 12;
/** Without friction, slow motion lasts: a small swing must be very small before it may be frozen. */
const LINKED_SPEED: f32 = 0.002;
/** And what drifts freely sleeps only when it is as good as still. */
const DRIFTING_SPEED: f32 = 1e-4;
/** For small things, the speeds above are at most this many radii a second. */
const RADII_PER_SECOND: f32 = 1;

export function sleepSettled(work: Work): void {
  for (let i = 0; i < work.pinCount; i++) settlePin(work.pinAt(i));
  if (!settings().allowSleep) return;
  for (let i = 0; i < work.memberCount; i++) {
    const member = work.memberAt(i);
    member.island.flags |= nodeAt(member.node).flags;
  }
  const dt = settings().fixedDt as f32;
  for (let i = 0; i < work.memberCount; i++) {
    const member = work.memberAt(i);
    const node = nodeAt(member.node);
    const traits = traitsAt(member.node);
    const flags = member.island.flags;
    const slow = least(flags & NodeFlag.Gripped ? GRIPPED_SPEED : flags & NodeFlag.Linked ? LINKED_SPEED : DRIFTING_SPEED, RADII_PER_SECOND * node.radius);
    const tremble = flags & NodeFlag.Gripped ? TREMBLE * slow : slow;
    const step = traits.previous.to(node);
    const creep = traits.restTime > 0 ? add(step, vector(traits.creepX, traits.creepY, traits.creepZ)) : step;
    const isSlow =
      !isTurning(member.node, node, slow) &&
      lengthOf(traits.velocity) <= tremble &&
      lengthOf(step) <= tremble * dt &&
      lengthOf(creep) <= slow * SECONDS_TO_SLEEP;
    traits.restTime = isSlow ? traits.restTime + dt : 0;
    traits.creepX = xOf(creep);
    traits.creepY = yOf(creep);
    traits.creepZ = zOf(creep);
    // More than one tick, however long a tick is: the tick after a wake has to be seen through.
    if (traits.restTime < SECONDS_TO_SLEEP + dt) member.island.isRestless = true;
  }
  for (let i = 0; i < work.memberCount; i++) {
    const member = work.memberAt(i);
    if (member.island.isRestless) continue;
    traitsAt(member.node).setVelocity(zero());
    rigidOf(member.node).setSpin(zero());
    retire(member.node);
  }
  for (let id = memberAfter(TableId.AwakeSheets, NONE); id != NONE; id = memberAfter(TableId.AwakeSheets, id)) {
    if (sheetAt(id).leader != NONE && !nodeAt(sheetAt(id).leader).isActive) retireSheet(id);
  }
}

// @inline
function isTurning(id: i32, node: Node, slow: f32): bool {
  return node.has(NodeFlag.Dynamic) && lengthOf(rigidOf(id).spin) * most(rigidOf(id).reach, node.radius) > slow;
}

/** A pin reads the speed at which it was moved, and leaves the awake set once it is still. */
function settlePin(id: i32): void {
  const node = nodeAt(id);
  const traits = traitsAt(id);
  const dt = settings().fixedDt;
  if (node.has(NodeFlag.Anchor)) return;
  if (node.has(NodeFlag.Kinematic)) carry(id);
  if (node.has(NodeFlag.Particle | NodeFlag.Pointer | NodeFlag.Steered)) {
    traits.velocityX = (node.x - traits.previousX) / dt;
    traits.velocityY = (node.y - traits.previousY) / dt;
    traits.velocityZ = (node.z - traits.previousZ) / dt;
  }
  if (isZero(traits.velocity) && isZero(rigidOf(id).spin)) retire(id);
}

export function retireSheet(id: i32): void {
  sheetAt(id).isAwake = false;
  exclude(TableId.AwakeSheets, id);
}

/** Takes a node out of the awake set. Its pairs and links follow when the next tick meets them. */
export function retire(id: i32): void {
  const node = nodeAt(id);
  node.flags &= ~NodeFlag.Awake;
  node.travel = zero();
  node.slot = 0;
  traitsAt(id).rememberPosition(node);
  rigidOf(id).rememberRotation();
  rigidOf(id).sweep = 0;
  rigidOf(id).turned = rigidOf(id).moved = zero();
  exclude(TableId.AwakeNodes, id);
  include(TableId.Stirred, id);
}

/** The next node after `id` that may have woken or fallen asleep, or NONE. It is given only once. */
export function takeStirred(id: i32): i32 {
  const next = memberAfter(TableId.Stirred, id);
  exclude(TableId.Stirred, next);
  return next;
}
