// Forward kinematics: from the coordinates to the poses of the bodies, the motions of the degrees of freedom, and the bodies' velocities.
import { addSpan } from '../../math/dense';
import { angleOf, sineAndCosineOf } from '../../math/functions';
import { Rotation64, Spatial, Vector64, vector64At } from '../../math/spatial';
import { clearBytes } from '../../memory/scratch';
import { Anchor, anchorAt } from '../../state/anchor';
import { Joint } from '../../state/joint';
import { Link } from '../../state/link';
import { Rigid } from '../../state/rigid';
import { Coordinate, COORDINATE_BYTES, Multibody, temporary, TreeBody } from './records';

// @inline
export function rotationIn(rigid: Rigid): Rotation64 {
  return changetype<Rotation64>(changetype<usize>(rigid) + offsetof<Rigid>('x'));
}

/** In its body's frame, from that body's node. */
// @inline
export function anchorIn(point: i32): Vector64 {
  return vector64At(changetype<usize>(anchorAt(point)) + offsetof<Anchor>('localX'));
}

/** Writes where a point of a body is. */
// @inline
export function placeOn(body: TreeBody, local: Vector64, into: Vector64): Vector64 {
  return into.setRotated(body.rotation, local, 1).setSum(into, body.position, 1);
}

export function placeTrees(system: Multibody): void {
  const point = temporary<Vector64>(0);
  const axis = temporary<Vector64>(1);
  for (let body = system.first; body != null; body = body!.next) {
    const parent = changetype<TreeBody>(body.parent);
    const first = body.joint;
    const frame = body.rotation;
    if (first != null) {
      placeOn(parent, anchorIn(changetype<Link>(body.link).pointA), point);
      frame.setTurned(parent.rotation, first.frameA, 1);
    } else {
      point.set(0, 0, 0);
      frame.setParts(0, 0, 0, 1);
    }
    const end = body.dofsEnd - (body.hasBall ? 3 * COORDINATE_BYTES : 0);
    for (let at = body.dofs, index = 0; at < end; at += COORDINATE_BYTES, index++) {
      const dof = changetype<Coordinate>(at);
      const joint = dof.options;
      if (index > 0 && !body.hasBall) {
        point.setSum(point, axis.setRotated(frame, vector64At(changetype<usize>(joint) + offsetof<Joint>('stepX')), 1), 1);
        frame.setTurned(frame, joint.frameA, 1);
      }
      if (body.hasBall) axis.setUnit(index);
      else axis.setAxisOf(frame, 0);
      if (body.hasBall || joint.isSlider) {
        dof.set(0, 0, 0, axis.x, axis.y, axis.z);
        point.setSum(point, axis, dof.position);
      } else {
        dof.setTurning(axis, point);
        const half = sineAndCosineOf(0.5 * dof.position);
        frame.setProduct(frame, 1, f64x2.extract_lane(half, 0), 0, 0, f64x2.extract_lane(half, 1));
      }
    }
    const ball = body.ballRotation;
    if (body.hasBall) frame.setProduct(frame, 1, ball.x, ball.y, ball.z, ball.w);
    if (first != null) frame.setTurned(frame, first.frameB, -1);
    frame.normalize();
    for (let i = 0; body.hasBall && i < 3; i++) body.ballDof(i).setTurning(axis.setAxisOf(frame, i), point);
    body.position.setSum(point, axis.setRotated(frame, body.pivot, 1), -1);
  }
}

export function findVelocities(system: Multibody): void {
  for (let body = system.first; body != null; body = body!.next) {
    const velocity = body.velocity.copy(changetype<TreeBody>(body.parent).velocity);
    for (let at = body.dofs; at < body.dofsEnd; at += COORDINATE_BYTES) velocity.add(changetype<Coordinate>(at), changetype<Coordinate>(at).speed);
  }
}

/** Moves the coordinates at their speeds. */
export function driftCoordinates(system: Multibody, seconds: f64): void {
  for (let at = system.dofs; at < system.dofsEnd; at += COORDINATE_BYTES) {
    const dof = changetype<Coordinate>(at);
    dof.position += seconds * dof.speed;
  }
  for (let given = system.given; given != null; given = given!.next) given.position += seconds * given.speed;
  for (let body = system.first; body != null; body = body!.next) {
    if (!body.hasBall) continue;
    const spin = temporary<Vector64>(0).set(body.ballDof(0).speed, body.ballDof(1).speed, body.ballDof(2).speed);
    const speed = sqrt(spin.dot(spin));
    if (speed == 0) continue;
    if (body.joint != null) spin.setRotated(frameOfB(changetype<Joint>(body.joint)), spin, -1);
    const half = sineAndCosineOf(0.5 * seconds * speed);
    spin.setScaled(spin, f64x2.extract_lane(half, 0) / speed);
    body.ballRotation.setProduct(body.ballRotation, 1, spin.x, spin.y, spin.z, f64x2.extract_lane(half, 1));
  }
}

// @inline
function frameOfB(joint: Joint): Rotation64 {
  return temporary<Rotation64>(1).setParts(joint.frameBX, joint.frameBY, joint.frameBZ, joint.frameBW);
}

/** Gives a ball joint's degrees of freedom the parts of its rotation vector as their positions. Returns its angle, from 0 to π. */
export function measureBall(body: TreeBody): f64 {
  const ball = body.ballRotation;
  const sine = sqrt(ball.dot(ball));
  const angle = 2 * angleOf(abs(ball.w), sine);
  const turn = temporary<Vector64>(0).setScaled(ball, copysign(angle / (sine + 1e-300), ball.w));
  turn.setRotated(frameOfB(changetype<Joint>(body.joint)), turn, 1);
  for (let i = 0; i < 3; i++) body.ballDof(i).position = turn.at(i);
  return angle;
}

/** Adds `sign` × the efforts that a force on a body gives its degrees of freedom. For a unit force, that is a row of a Jacobian. */
// @inline
export function addEfforts(efforts: usize, body: TreeBody, force: Spatial, sign: f64): void {
  for (let dof = body.lastDof; dof != null; dof = dof!.parent) store<f64>(dof.entryOf(efforts), load<f64>(dof.entryOf(efforts)) + sign * dof.dot(force));
}

/** Finds the positions, speeds and Jacobians of distance joints and couplings. */
export function findDerived(system: Multibody): void {
  for (let derived = system.derived; derived != null; derived = derived!.next) {
    clearBytes(derived.jacobian, system.stride);
    derived.position = derived.speed = 0;
  }
  for (let closure = system.closures; closure != null; closure = closure!.next) {
    const length = closure.length;
    if (length == null) continue;
    const onB = placeOn(closure.b, anchorIn(closure.link.pointB), temporary<Vector64>(0));
    const along = placeOn(closure.a, anchorIn(closure.link.pointA), temporary<Vector64>(1));
    length.position = sqrt(along.setSum(onB, along, -1).dot(along));
    length.setPush(length.position > 0 ? along.setScaled(along, 1 / length.position) : along.setUnit(0), onB);
    addEfforts(length.jacobian, closure.b, length, 1);
    addEfforts(length.jacobian, closure.a, length, -1);
    length.speed = (closure.b.isListed ? 0 : closure.b.velocity.dot(length)) - (closure.a.isListed ? 0 : closure.a.velocity.dot(length));
    for (let at = system.dofs; at < system.dofsEnd; at += COORDINATE_BYTES) {
      length.speed += load<f64>(changetype<Coordinate>(at).entryOf(length.jacobian)) * changetype<Coordinate>(at).speed;
    }
  }
  for (let coupling = system.derived; coupling != null; coupling = coupling!.next) {
    for (let term = coupling.terms; term != null; term = term!.next) {
      const summand = term.coordinate;
      coupling.position += term.ratio * summand.position;
      coupling.speed += term.ratio * summand.speed;
      addSpan(coupling.jacobian, summand.jacobian, summand.begin, summand.end, term.ratio);
    }
  }
}
