// Kinematic bodies: pins that can also rotate. Each follows its targets if it has any, and otherwise coasts at its velocity.
import { checkParticleBox } from '../broadphase/particle-boxes';
import { followPose } from '../geometry/transforms';
import { angleOf } from '../math/functions';
import { compose, integrateRotation, inverseOf } from '../math/rotation';
import { isZero, lengthOf, scale, sub, withoutW, wOf, zero } from '../math/vector';
import { NONE } from '../memory/tables';
import { hasPath, Input, inputAt, pathRotation, STAMP_ROUNDING, stampAt } from '../state/input';
import { MOST_COORDINATE } from '../state/limits';
import { Node, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { rigidOf } from '../state/rigid';
import { settings } from '../state/settings';
import { wakeLinked } from './wake';

/** Before a tick: gives a kinematic body the angular velocity that reaches its target, or stops the body if its targets have ended. */
export function steerKinematic(id: i32): void {
  const node = nodeAt(id);
  const rigid = rigidOf(id);
  if (hasPath(id)) {
    const dt = settings().fixedDt;
    const change = compose(pathRotation(id, dt), inverseOf(rigid.rotation));
    const sine = lengthOf(change);
    // A smaller sine is only the rounding error of a target that equals the present rotation.
    const rate: f32 = sine < 2e-7 ? 0 : copysign<f32>(((angleOf(abs(wOf(change)), sine) as f32) * 2) / (sine * (dt as f32)), wOf(change));
    rigid.setAngularVelocity(scale(withoutW(change), rate));
    node.flags |= NodeFlag.FollowsPath;
  } else if (node.has(NodeFlag.FollowsPath)) {
    traitsAt(id).setVelocity(zero());
    rigid.setAngularVelocity(zero());
    node.flags &= ~NodeFlag.FollowsPath;
  }
  if (!node.has(NodeFlag.FollowsPath) && !(isZero(traitsAt(id).velocity) && isZero(rigid.angularVelocity))) wakeLinked(id);
}

/** Puts a fixed node that is awake where it is `time` seconds into the tick. */
export function placeFixed(id: i32, time: f64): void {
  const node = nodeAt(id);
  const traits = traitsAt(id);
  const rigid = rigidOf(id);
  const before = traits.previous.to(node);
  const coasting = node.has(NodeFlag.Kinematic) && !node.has(NodeFlag.FollowsPath) ? time : 0;
  node.x = withinWorld(traits.previousX + traits.velocityX * coasting);
  node.y = withinWorld(traits.previousY + traits.velocityY * coasting);
  node.z = withinWorld(traits.previousZ + traits.velocityZ * coasting);
  if (hasPath(id)) followPath(node, inputAt(traits.input), time);
  traits.setPath(sub(traits.previous.to(node), before));
  checkParticleBox(id, node);
  if (!node.has(NodeFlag.Kinematic)) return;
  if (!isZero(rigid.angularVelocity)) rigid.setRotation(integrateRotation(rigid.previousRotation, scale(rigid.angularVelocity, time as f32)));
  followPose(id);
}

function followPath(node: Node, input: Input, time: f64): void {
  let since: f64 = 0;
  for (let id = input.firstStamp; id != NONE; id = stampAt(id).next) {
    const stamp = stampAt(id);
    if (stamp.time <= time * STAMP_ROUNDING) {
      node.x = stamp.x;
      node.y = stamp.y;
      node.z = stamp.z;
    } else if (since < time) {
      const share = (time - since) / (stamp.time - since);
      node.x += (stamp.x - node.x) * share;
      node.y += (stamp.y - node.y) * share;
      node.z += (stamp.z - node.z) * share;
    }
    since = stamp.time;
  }
}

// @inline
export function withinWorld(coordinate: f64): f64 {
  return min(max(coordinate, -MOST_COORDINATE), MOST_COORDINATE);
}
