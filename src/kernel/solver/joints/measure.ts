// Measures a joint from the poses and the velocities that its bodies have outside the solver.
import { cross } from '../../math/rotation';
import { squaredLength } from '../../math/scalar';
import { add, scale, sub, zero } from '../../math/vector';
import { hasPath, pathOffset } from '../../state/input';
import { ABOUT_S, ABOUT_T, JointType } from '../../state/joint';
import { linkAt } from '../../state/link';
import { Node, nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { rigidOf } from '../../state/rigid';
import { hasKeptState, readKeptState } from '../../state/seal';
import { LiveLink } from '../../state/work';
import { anchorMotionOf, jointOn, placeJoint, startJoint } from './geometry';
import { LIVE_JOINT_BYTES, LiveJoint } from './records';

const SOURCE = memory.data(offsetof<LiveLink>(), 4);
const LIVE = memory.data(LIVE_JOINT_BYTES as i32, 16);

/** The result lasts until the next call. With `wantsSwing`, the y and z of a ball joint's swing are measured as a generic joint's are. */
export function placeAtRest(id: i32, wantsSwing: bool): LiveJoint {
  const link = linkAt(id);
  const source = changetype<LiveLink>(SOURCE);
  const live = changetype<LiveJoint>(LIVE);
  source.link = id;
  source.a = nodeAt(nodeAt(link.a).has(NodeFlag.Fixed) ? link.pointA : link.a);
  source.b = nodeAt(nodeAt(link.b).has(NodeFlag.Fixed) ? link.pointB : link.b);
  startJoint(live, source);
  if (wantsSwing && live.joint.type == JointType.Ball) live.hasDualAxes = true;
  placeJoint(live, live.rigidA.rotation, live.rigidB.rotation, zero(), false);
  return live;
}

/** Leaves the position, velocity and swing of each joint or axis that a link stands for in its record. `ahead` is as for `speedAtRest`. */
export function measureAhead(id: i32, ahead: f64): LiveJoint {
  const live = placeAtRest(id, false);
  const type = live.joint.type;
  for (let free = type == JointType.General ? live.free : live.free & (1 << live.mainAxis); free != 0; free &= free - 1) {
    const joint = jointOn(live, ctz(free));
    joint.position = live.axis(ctz(free)).position;
    joint.velocity = speedAtRest(live, ctz(free), ahead);
  }
  if (hasKeptState(linkAt(id))) readKeptState(live.joint);
  if (type == JointType.Ball) live.joint.swing = sqrt(squaredLength(live.axis(ABOUT_S).position, live.axis(ABOUT_T).position, 0));
  return live;
}

/** If `ahead` is above 0, a body that is steered has the velocity of that many seconds to come, and not that of the last tick. */
export function speedAtRest(live: LiveJoint, index: i32, ahead: f64): f32 {
  const link = linkAt(live.source.link);
  const angularA = live.rigidA.angularVelocity;
  const angularB = live.rigidB.angularVelocity;
  const slide = anchorMotionOf(live, velocityOf(link.a, live.source.a, ahead), angularA, velocityOf(link.b, live.source.b, ahead), angularB);
  return live.axis(index).times(slide, sub(angularB, angularA)) / live.gear;
}

function velocityOf(body: i32, end: Node, ahead: f64): v128 {
  const velocity = ahead > 0 && hasPath(body) ? scale(pathOffset(body, ahead), (1 / ahead) as f32) : traitsAt(body).velocity;
  return add(velocity, cross(rigidOf(body).angularVelocity, nodeAt(body).to(end)));
}
