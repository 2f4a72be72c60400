// An island sleeps once all of it has been slow for a while.
import { least, most } from '../math/scalar';
import { add, dot, isZero, lengthOf, vector, xOf, yOf, zero, zOf } from '../math/vector';
import { exclude, include, memberAfter } from '../memory/bitset';
import { LEAST_SLOTS, parallelFor } from '../memory/parallel';
import { NONE, TableId } from '../memory/tables';
import { deformableAt } from '../state/deformable';
import { Node, nodeAt, NodeFlag, Traits, traitsAt } from '../state/node';
import { rigidOf } from '../state/rigid';
import { settings } from '../state/settings';
import { Island, Work } from '../state/work';

const SECONDS_TO_SLEEP: f32 = 0.5;
/** Metres per second, in an island that friction holds somewhere, and so will stop by itself. */
const FRICTIONAL_SPEED: f32 = 0.02;
/** In such an island, a node that jitters in place may be this many times faster. */
const JITTER_FACTOR: f32 = 12;
const MOST_SLOW_SPEED = JITTER_FACTOR * FRICTIONAL_SPEED;
/** Without friction, slow motion lasts: a small swing, or bobbing in a fluid, must be very small before it may be frozen. */
const LINKED_SPEED: f32 = 0.002;
/** A node that drifts freely sleeps only when it is as good as still. */
const DRIFTING_SPEED: f32 = 1e-4;
/** For small things, the speeds above are at most this many radii a second. A vertex is as large as a quarter of a triangle's side, at least. */
const RADII_PER_SECOND: f32 = 1;
/** What has kept up an acceleration for this long stays awake, however slow it is. Metres per second squared below the least are rounding. */
const ACCELERATION_SECONDS: f32 = 0.25;
const LEAST_ACCELERATION: f32 = 1e-5;

export function sleepSettled(work: Work): void {
  if (!settings().allowSleep) return;
  for (let i = 0; i < work.memberCount; i++) {
    const member = work.memberAt(i);
    member.island.flags |= nodeAt(member.node).flags;
  }
  parallelFor(work.memberCount, LEAST_SLOTS, timeSlowness, work);
  for (let i = 0; i < work.memberCount; i++) {
    const member = work.memberAt(i);
    if (member.island.isRestless) continue;
    traitsAt(member.node).setVelocity(zero());
    rigidOf(member.node).setAngularVelocity(zero());
    deactivate(member.node);
  }
  for (let id = memberAfter(TableId.AwakeDeformables, NONE); id != NONE; id = memberAfter(TableId.AwakeDeformables, id)) {
    if (deformableAt(id).leader != NONE && !nodeAt(deformableAt(id).leader).isActive) deactivateDeformable(id);
  }
}

function timeSlowness(work: Work, first: i32, end: i32): void {
  const dt = settings().fixedDt as f32;
  for (let i = first; i < end; i++) {
    const member = work.memberAt(i);
    const node = nodeAt(member.node);
    const traits = traitsAt(member.node);
    if (traits.timeLeft > 0) {
      keepAwake(member.island);
      continue;
    }
    const velocity = traits.velocity;
    if (dot(velocity, velocity) > MOST_SLOW_SPEED * MOST_SLOW_SPEED) {
      traits.sleepTime = 0;
      keepAwake(member.island);
      continue;
    }
    const flags = member.island.flags;
    const slow = least(
      flags & NodeFlag.Frictional ? FRICTIONAL_SPEED : flags & NodeFlag.Linked || member.island.isDamped ? LINKED_SPEED : DRIFTING_SPEED,
      RADII_PER_SECOND * most(node.radius, deformableAt(traits.deformable).longest * 0.25),
    );
    const jitterSpeed = flags & NodeFlag.Frictional ? JITTER_FACTOR * slow : slow;
    const step = traits.previous.to(node);
    const drift = traits.sleepTime > 0 ? add(step, vector(traits.driftX, traits.driftY, traits.driftZ)) : step;
    const isSlow =
      !isRotating(member.node, node, slow) &&
      lengthOf(velocity) <= jitterSpeed &&
      lengthOf(step) <= jitterSpeed * dt &&
      lengthOf(drift) <= slow * SECONDS_TO_SLEEP;
    traits.sleepTime = isSlow ? traits.sleepTime + dt : 0;
    traits.driftX = xOf(drift);
    traits.driftY = yOf(drift);
    traits.driftZ = zOf(drift);
    // The extra tick ensures that a node which has just woken stays awake for more than one tick, however long a tick is.
    if (traits.sleepTime < SECONDS_TO_SLEEP + dt || traits.accelerationTime > ACCELERATION_SECONDS) keepAwake(member.island);
  }
}

/** It writes only to change it, since a write takes a cache line from the other threads. */
// @inline
function keepAwake(island: Island): void {
  if (!island.isRestless) island.isRestless = true;
}

// @inline
function isRotating(id: i32, node: Node, slow: f32): bool {
  return node.has(NodeFlag.Dynamic) && lengthOf(rigidOf(id).angularVelocity) * most(rigidOf(id).reach, node.radius) > slow;
}

/** At the end of a tick: a pin reads the speed at which it was moved, and leaves the awake set once it is still. */
export function settlePin(id: i32): void {
  const node = nodeAt(id);
  const traits = traitsAt(id);
  const dt = settings().fixedDt;
  if (node.has(NodeFlag.Anchor)) return;
  if (node.has(NodeFlag.Particle | NodeFlag.Pointer | NodeFlag.FollowsPath)) {
    traits.velocityX = (node.x - traits.previousX) / dt;
    traits.velocityY = (node.y - traits.previousY) / dt;
    traits.velocityZ = (node.z - traits.previousZ) / dt;
  }
  if (isZero(traits.velocity) && isZero(rigidOf(id).angularVelocity)) deactivate(id);
}

/**
 * Notes a slow node's mean acceleration over an interval. A run lasts while that keeps its direction and half its size, or all of its size if
 * it slows the node: a creep that dies away may sleep.
 */
export function noteAcceleration(traits: Traits, acceleration: v128, seconds: f32): void {
  const first = vector(traits.accelerationX, traits.accelerationY, traits.accelerationZ);
  const squared = dot(first, first);
  const kept: f32 = dot(first, traits.velocity) < 0 ? 0.99 : 0.5;
  if (squared > LEAST_ACCELERATION * LEAST_ACCELERATION && dot(acceleration, first) > kept * squared) {
    traits.accelerationTime += seconds;
    return;
  }
  traits.accelerationX = xOf(acceleration);
  traits.accelerationY = yOf(acceleration);
  traits.accelerationZ = zOf(acceleration);
  traits.accelerationTime = 0;
}

export function deactivateDeformable(id: i32): void {
  deformableAt(id).isAwake = false;
  deformableAt(id).slowTime = 0;
  exclude(TableId.AwakeDeformables, id);
}

/** Takes a node out of the awake set. Its pairs and links follow when the next tick meets them. */
export function deactivate(id: i32): void {
  const node = nodeAt(id);
  node.flags &= ~NodeFlag.Awake;
  node.travel = zero();
  node.slot = 0;
  traitsAt(id).rememberPosition(node);
  rigidOf(id).rememberRotation();
  traitsAt(id).setPath(zero());
  rigidOf(id).sweep = 0;
  rigidOf(id).interval = 0;
  rigidOf(id).lastDeltaRotation = rigidOf(id).lastDeltaPosition = zero();
  exclude(TableId.AwakeNodes, id);
  include(TableId.SleepChanged, id);
}

/** The next node after `id` that may have woken or fallen asleep, or NONE. Each change is returned only once. */
export function takeSleepChange(id: i32): i32 {
  const next = memberAfter(TableId.SleepChanged, id);
  exclude(TableId.SleepChanged, next);
  return next;
}
