// The start and end of a tick for one node: where it is expected to go, and where it went.
import { compose, inverseOf } from '../math/rotation';
import { least } from '../math/scalar';
import { add, lengthOf, scale, withW, wOf, zero } from '../math/vector';
import { memberAfter } from './bitset';
import { pathOffset, pushOn } from './inputs';
import { steer } from './kinematic';
import { NONE, TableId } from './memory';
import { MOVING_BODY, Node, nodeAt, NodeFlag, TICK_FLAGS, Traits, traitsAt } from './node';
import { rigidOf } from './rigid';
import { settings } from './settings';
import { MOST_COORDINATE, MOST_SPEED } from './limits';

/** Gravity and applied forces. */
// @inline
export function accelerationOf(id: i32): v128 {
  const traits = traitsAt(id);
  const gravity = scale(settings().gravity, traits.gravityScale as f32);
  return traits.input == NONE ? gravity : add(gravity, pushOn(id));
}

export function predictTravel(): void {
  const dt = settings().fixedDt as f32;
  for (let id = memberAfter(TableId.AwakeNodes, NONE); id != NONE; id = memberAfter(TableId.AwakeNodes, id)) {
    const node = nodeAt(id);
    const traits = traitsAt(id);
    node.flags &= ~TICK_FLAGS;
    const moved = traits.previous.to(node);
    traits.rememberPosition(node);
    if (node.has(NodeFlag.Kinematic)) steer(id);
    const isFixed = node.has(NodeFlag.Fixed);
    const travel = isFixed ? pathOffset(id, dt) : scale(traits.velocity, dt);
    const swerve = isFixed ? zero() : scale(accelerationOf(id), dt * dt);
    node.travel = withW(travel, lengthOf(travel) + lengthOf(swerve));
    if (!node.has(MOVING_BODY)) continue;
    const rigid = rigidOf(id);
    const turn = scale(compose(rigid.rotation, inverseOf(rigid.previousRotation)), 2);
    rigid.turned = withW(scale(turn, copysign<f32>(1, wOf(turn))), lengthOf(turn) * rigid.bound);
    rigid.moved = withW(moved, lengthOf(turn) * rigid.reach);
    rigid.rememberRotation();
    rigid.sweep = least(lengthOf(rigid.spin) * dt, 2) * rigid.reach;
  }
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
