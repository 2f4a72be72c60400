// The start and end of a tick for one node: where it is expected to go, and where it went.
import { compose, inverseOf } from '../math/rotation';
import { least } from '../math/scalar';
import { add, lengthOf, scale, withW, wOf, zero } from '../math/vector';
import { memberAfter } from './bitset';
import { pathOffset, pushOn } from './inputs';
import { steer } from './kinematic';
import { NONE, TableId, takeZeroed } from './memory';
import { MOVING_BODY, Node, nodeAt, NodeFlag, TICK_FLAGS, Traits, traitsAt } from './node';
import { rigidOf } from './rigid';
import { settings } from './settings';
import { shareAwake } from './threads';
import { MOST_COORDINATE, MOST_SPEED } from './limits';

/** Gravity and applied forces. */
// @inline
export function accelerationOf(id: i32): v128 {
  const traits = traitsAt(id);
  const gravity = scale(settings().gravity, traits.gravityScale as f32);
  return traits.input == NONE ? gravity : add(gravity, pushOn(id));
}

export function predictTravel(): void {
  const isKinematicLeft = takeZeroed(1);
  shareAwake(predictFree, isKinematicLeft);
  if (!load<bool>(isKinematicLeft)) return;
  // These may wake others.
  for (let id = memberAfter(TableId.AwakeNodes, NONE); id != NONE; id = memberAfter(TableId.AwakeNodes, id)) {
    if (!nodeAt(id).has(NodeFlag.Kinematic)) continue;
    steer(id);
    predict(id);
  }
}

function predictFree(isKinematicLeft: usize, first: i32, end: i32): void {
  for (let id = memberAfter(TableId.AwakeNodes, first); id != NONE && id <= end; id = memberAfter(TableId.AwakeNodes, id)) {
    if (nodeAt(id).has(NodeFlag.Kinematic)) store<bool>(isKinematicLeft, true);
    else inline.always(predict(id));
  }
}

function predict(id: i32): void {
  const dt = settings().fixedDt as f32;
  const node = nodeAt(id);
  const traits = traitsAt(id);
  const moved = traits.previous.to(node);
  node.flags &= ~TICK_FLAGS;
  traits.rememberPosition(node);
  const isFixed = node.has(NodeFlag.Fixed);
  const travel = isFixed ? pathOffset(id, dt) : scale(traits.velocity, dt);
  const swerve = isFixed ? zero() : scale(accelerationOf(id), dt * dt);
  node.travel = withW(travel, lengthOf(travel) + lengthOf(swerve));
  if (!node.has(MOVING_BODY)) return;
  const rigid = rigidOf(id);
  const turn = scale(compose(rigid.rotation, inverseOf(rigid.previousRotation)), 2);
  rigid.turned = withW(scale(turn, copysign<f32>(1, wOf(turn))), lengthOf(turn) * rigid.bound);
  rigid.moved = withW(moved, lengthOf(turn) * rigid.reach);
  rigid.rememberRotation();
  rigid.sweep = least(lengthOf(rigid.spin) * dt, 2) * rigid.reach;
}

/** Moves a node by what the solver found. Whatever runs into a limit stops there. */
// @inline
export function advance(node: Node, traits: Traits, offset: v128, velocity: v128): void {
  node.x += f32x4.extract_lane(offset, 0);
  node.y += f32x4.extract_lane(offset, 1);
  node.z += f32x4.extract_lane(offset, 2);
  traits.setVelocity(velocity);
  const speed = lengthOf(velocity);
  if (!(speed <= MOST_SPEED && abs(node.x) + abs(node.y) + abs(node.z) <= MOST_COORDINATE)) confine(node, traits, speed);
}

function confine(node: Node, traits: Traits, speed: f32): void {
  assert(!isNaN(speed) && !isNaN(node.x + node.y + node.z));
  if (speed > MOST_SPEED) traits.setVelocity(isFinite(speed) ? scale(traits.velocity, ((0.999999 * MOST_SPEED) / speed) as f32) : zero());
  if (!isNaN(speed) && max(max(abs(node.x), abs(node.y)), abs(node.z)) <= MOST_COORDINATE) return;
  node.x = traits.previousX;
  node.y = traits.previousY;
  node.z = traits.previousZ;
  traits.setVelocity(zero());
}
