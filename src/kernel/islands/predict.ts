// Where each awake node is expected to go in this interval.
import { isPathCovered } from '../broadphase/pairs';
import { inverseOf, multiply } from '../math/rotation';
import { least } from '../math/scalar';
import { lengthOf, scale, withW, wOf, zero } from '../math/vector';
import { memberAfter } from '../memory/bitset';
import { parallelForAwake } from '../memory/parallel';
import { takeZeroed } from '../memory/scratch';
import { NONE, TableId } from '../memory/tables';
import { hasDeformables } from '../state/deformable';
import { accelerationOf, pathOffset } from '../state/input';
import { rememberLastTick } from '../state/limb';
import { INTERVAL_FLAGS, MOVING_BODY, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { Rigid, rigidOf } from '../state/rigid';
import { settings } from '../state/settings';
import { requestForSpin } from './forecasts';
import { steerKinematic } from './kinematic';

export function predictTravel(): void {
  const isKinematicLeft = takeZeroed(1);
  parallelForAwake(predictFree, isKinematicLeft);
  if (!load<bool>(isKinematicLeft)) return;
  // Kinematic bodies may wake other nodes, so one thread takes them.
  for (let id = memberAfter(TableId.AwakeNodes, NONE); id != NONE; id = memberAfter(TableId.AwakeNodes, id)) {
    if (!nodeAt(id).has(NodeFlag.Kinematic)) continue;
    if (settings().isFirstInterval) steerKinematic(id);
    predict(id);
  }
}

function predictFree(isKinematicLeft: usize, first: i32, end: i32): void {
  for (let id = memberAfter(TableId.AwakeNodes, first); id != NONE && id <= end; id = memberAfter(TableId.AwakeNodes, id)) {
    const node = nodeAt(id);
    if (node.has(NodeFlag.Kinematic)) {
      store<bool>(isKinematicLeft, true);
      continue;
    }
    inline.always(predict(id));
    if (isPathCovered(id, node)) node.flags |= NodeFlag.Covered;
  }
}

function predict(id: i32): void {
  const dt = settings().timeLeft as f32;
  const node = nodeAt(id);
  const traits = traitsAt(id);
  const isFixed = node.has(NodeFlag.Fixed);
  if (node.has(NodeFlag.Dynamic) && settings().isFirstInterval && hasDeformables()) rememberLastTick(id);
  if (node.has(MOVING_BODY)) predictRotation(rigidOf(id), isFixed, isFixed ? traits.previous.to(node) : traits.path);
  if (!isFixed && node.has(NodeFlag.Jointed)) requestForSpin(traits, lengthOf(rigidOf(id).angularVelocity));
  if (settings().isFirstInterval) traits.rememberPosition(node);
  node.flags &= ~INTERVAL_FLAGS;
  const travel = isFixed ? pathOffset(id, settings().timeLeft) : scale(traits.velocity, dt);
  const swerve = isFixed ? zero() : scale(accelerationOf(id), dt * dt);
  node.travel = withW(travel, lengthOf(travel) + lengthOf(swerve) + (isFixed ? 0 : (settings().mostMargin as f32)));
}

/** Also notes how the body has moved since it was last predicted, for manifolds that are reused. */
// @inline
function predictRotation(rigid: Rigid, isKinematic: bool, moved: v128): void {
  rigid.sweep = least(lengthOf(rigid.angularVelocity) * (settings().timeLeft as f32), 2) * rigid.reach;
  if (settings().isFirstInterval) rigid.rememberRotation();
  // A later interval takes a kinematic body back in time.
  else if (isKinematic) return;
  const delta = scale(multiply(rigid.rotation, inverseOf(rigid.intervalRotation)), 2);
  rigid.lastDeltaRotation = withW(scale(delta, copysign<f32>(1, wOf(delta))), lengthOf(delta) * rigid.boundingRadius);
  rigid.lastDeltaPosition = withW(moved, lengthOf(delta) * rigid.reach);
  rigid.intervalRotation = rigid.rotation;
  rigid.sinceInterval = rigid.interval;
  rigid.interval = settings().interval;
}
