// Joints and distance constraints that are no part of a tree. Each locked axis is a constraint with no bounds.
import { Rotation64, Spatial, Vector64 } from '../../math/spatial';
import { NONE } from '../../memory/tables';
import { colliderAt } from '../../state/collider';
import { jointAt, jointOf, JointType } from '../../state/joint';
import { LinkFlag } from '../../state/link';
import { nodeAt } from '../../state/node';
import { anchorIn, placeOn } from './kinematics';
import { Closure, ConstraintKind, Multibody, SoftConstraint, temporary, TreeBody } from './records';
import { addConstraintBetween, aimRow, responseTo, softnessOr } from './softness';

export function addClosureConstraints(system: Multibody): void {
  for (let closure = system.closures; closure != null; closure = closure!.next) {
    if (closure.length != null) continue;
    const link = closure.link;
    const onA = placeOn(closure.a, anchorIn(link.pointA), temporary<Vector64>(4));
    const onB = placeOn(closure.b, anchorIn(link.pointB), temporary<Vector64>(5));
    const gap = temporary<Vector64>(6).setSum(onA, onB, -1);
    if (link.has(LinkFlag.Joint)) closeJoint(system, closure, onA, onB, gap);
    else closeDistance(system, closure, onA, gap);
  }
}

function addLock(system: Multibody, closure: Closure, stiffness: f64): SoftConstraint {
  const constraint = addConstraintBetween(system, ConstraintKind.Bounded, 1, stiffness, closure.a, closure.b);
  constraint.low = -Infinity;
  constraint.closure = closure;
  return constraint;
}

/** The part of a point's acceleration along a force that is due to the velocities alone. */
export function driftAlong(body: TreeBody, point: Vector64, force: Spatial): f64 {
  const velocity = body.velocity.velocityAt(point, temporary<Vector64>(2));
  return body.acceleration.dot(force) + velocity.setCross(body.velocity.angular, velocity).dot(force.linear);
}

/** What the spins alone add to the second derivative of a part e of the angular error: row·(ωa × ωb) − e·|ωa − ωb|² / 4. */
function driftOfTurn(closure: Closure, row: Spatial, error: f64): f64 {
  const a = closure.a.velocity.angular;
  const b = closure.b.velocity.angular;
  const relative = temporary<Vector64>(2).setSum(a, b, -1);
  const squared = relative.dot(relative);
  return relative.setCross(a, b).dot(row.angular) - 0.25 * error * squared;
}

function closeJoint(system: Multibody, closure: Closure, onA: Vector64, onB: Vector64, gap: Vector64): void {
  const joint = jointOf(closure.link);
  const softness = softnessOr(joint.softness);
  const isFixed = joint.type == JointType.Fixed;
  // The angular error is the vector part of the rotation from frame B to frame A.
  const frame = temporary<Rotation64>(3).setTurned(closure.b.rotation, joint.frameB, 1);
  const turn = temporary<Rotation64>(7).setTurned(closure.a.rotation, joint.frameA, 1);
  turn.setProduct(frame, -1, turn.x, turn.y, turn.z, turn.w);
  const squaredScale = joint.torqueScale > 0 ? joint.torqueScale * joint.torqueScale : 1;
  const distance = sqrt(gap.dot(gap) + (isFixed ? squaredScale * turn.dot(turn) : 0));
  const angularWeight = (angularWeightOf(closure.a) + angularWeightOf(closure.b)) / squaredScale;
  for (let i = 0, rows = isFixed ? 6 : 3; i < rows; i++) {
    const error = i < 3 ? gap.at(i) : turn.at(i - 3);
    const response = responseTo(system, softness, -abs(error), distance, i < 3 ? joint.weight : angularWeight);
    const constraint = addLock(system, closure, response.stiffness);
    const row = constraint.row(0);
    const axis = temporary<Vector64>(0).setUnit(i % 3);
    const opposite = temporary<Spatial>(1);
    if (i < 3) {
      row.setPush(axis, onA);
      opposite.setPush(axis, onB);
    } else {
      axis.setSum(temporary<Vector64>(2).setCross(turn, axis), axis, turn.w).setScaled(axis, 0.5);
      opposite.copy(row.setTorque(axis.setRotated(frame, axis, 1)));
    }
    const drift = driftAlong(closure.a, onA, row) - driftAlong(closure.b, onB, opposite) + (i < 3 ? 0 : driftOfTurn(closure, row, error));
    aimRow(constraint, row, opposite, response.damping, copysign(response.pull, error) + drift);
  }
}

// @inline
function angularWeightOf(body: TreeBody): f64 {
  return body.isListed ? colliderAt(body.rigid.firstCollider).angularWeight : 0;
}

/** A rigid one is as rigid here as in the other solvers, and a spring is implicit. */
function closeDistance(system: Multibody, closure: Closure, onA: Vector64, gap: Vector64): void {
  const link = closure.link;
  const length = sqrt(gap.dot(gap));
  if (length == 0) return;
  const h = system.h;
  const stretch = length - link.restLength;
  const isSlack = link.has(LinkFlag.Slack);
  const weight = nodeAt(link.a).inverseMass + nodeAt(link.b).inverseMass;
  const response = responseTo(system, jointAt(NONE).softness, isSlack ? -stretch : -abs(stretch), stretch, weight);
  let pull = isSlack ? -response.pull : copysign(response.pull, stretch);
  if (link.compliance > 0) {
    const resistance = (h * h) / link.compliance + h * link.damping;
    response.stiffness = resistance;
    pull = stretch / (link.compliance * resistance);
  }
  const constraint = addLock(system, closure, response.stiffness);
  if (isSlack) constraint.high = 0;
  gap.setScaled(gap, 1 / length);
  constraint.row(0).setPush(gap, onA);
  aimRow(constraint, constraint.row(0), constraint.row(0), response.damping, pull);
}
