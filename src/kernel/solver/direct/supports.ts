// A contact with something fixed, in the direct solver: while it is pressed, a very stiff spring along its normal.
import { dot, narrowed } from '../../math/vector';
import { Batch } from '../batch';
import { ANCHORED_PUSH, MOST_PUSH_SPEED } from '../contacts';
import { Group, Support } from './records';

/** Stiffer than a link, so that a rope which is forced against a wall stretches and does not go through. */
const STIFFNESS_RATIO = 10.0;
/** Metres. Rounding must not press and release a support for ever. */
const SLOP = 1e-7;

export function beginSupport(batch: Batch, support: Support): void {
  const gap = gapOf(batch, support);
  const room = gap > 0 ? gap : max(gap * ANCHORED_PUSH, -MOST_PUSH_SPEED * batch.h);
  support.floor = batch.h * alongNormal(batch, support, batch.velocities + support.obstacle, support.obstacleLever) - room;
}

export function gapOf(batch: Batch, support: Support): f64 {
  const own = alongNormal(batch, support, batch.offsets + support.vertex.slot, support.lever);
  return support.startGap + own - alongNormal(batch, support, batch.offsets + support.obstacle, support.obstacleLever);
}

/** `at` is the address of a velocity or an offset. */
// @inline
function alongNormal(batch: Batch, support: Support, at: usize, lever: v128): f32 {
  const linear = dot(narrowed(support.normalX, support.normalY, support.normalZ), v128.load(at));
  return support.isOfManifold ? linear + dot(lever, v128.load(at + batch.end)) : linear;
}

// @inline
function depthOf(support: Support): f64 {
  const vertex = support.vertex;
  return support.floor - (support.normalX * vertex.moveX + support.normalY * vertex.moveY + support.normalZ * vertex.moveZ);
}

// @inline
export function addSupportStiffness(group: Group, support: Support): void {
  const stiffness = STIFFNESS_RATIO * group.rigidity;
  const x = support.normalX;
  const y = support.normalY;
  const z = support.normalZ;
  support.vertex.addBlock(stiffness * x * x, stiffness * y * x, stiffness * y * y, stiffness * z * x, stiffness * z * y, stiffness * z * z);
}

// @inline
export function addSupportForce(group: Group, support: Support): void {
  const push = STIFFNESS_RATIO * group.rigidity * depthOf(support);
  support.vertex.addForce(push * support.normalX, push * support.normalY, push * support.normalZ);
}

/** Presses a support that the vertex has entered, and releases one that pulls. Returns whether it changed. */
// @inline
export function reviewSupport(support: Support, mayRelease: bool): bool {
  const depth = depthOf(support);
  const isPressed = support.isPressed ? depth >= 0 || !mayRelease : depth > SLOP;
  const hasChanged = isPressed != support.isPressed;
  support.isPressed = isPressed;
  return hasChanged;
}

/** Tells the contact's lane the normal impulse, which limits its friction. */
export function publishSupport(batch: Batch, group: Group, support: Support): void {
  const lambda = support.isPressed ? STIFFNESS_RATIO * group.rigidity * max(depthOf(support), 0) : 0;
  store<f32>(support.published, (lambda / batch.h) as f32);
}
