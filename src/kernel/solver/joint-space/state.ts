// Loads an island's coordinates from its joints and bodies, and stores them there again. Hinges and sliders keep their own (../../state/seal.ts).
// A ball's follow exactly from its two bodies.
import { staysInBoxes } from '../../broadphase/bodies';
import { followPose } from '../../geometry/transforms';
import { noteAcceleration } from '../../islands/sleep';
import { CONTACT_FADE, fadePerTick, LINK_FADE } from '../../islands/substeps';
import { Rotation64, Spatial, Vector64, vector64At } from '../../math/spatial';
import { clampLength, scale, sub } from '../../math/vector';
import { clearBytes } from '../../memory/scratch';
import { ALL_AXES, Joint } from '../../state/joint';
import { MOST_COORDINATE, MOST_SPEED, MOST_SPIN } from '../../state/limits';
import { Link } from '../../state/link';
import { nodeAt, NodeFlag, Traits, traitsAt } from '../../state/node';
import { Place } from '../../state/place';
import { Rigid } from '../../state/rigid';
import { fingerprintOf, sealOf } from '../../state/seal';
import { settings } from '../../state/settings';
import { confine } from '../batch/batch';
import { measureAhead } from '../joints/measure';
import { findMassMatrix, gatherLoads } from './dynamics';
import { findVelocities, placeTrees, rotationIn } from './kinematics';
import { Coordinate, COORDINATE_BYTES, Multibody, temporary, TreeBody } from './records';

/** Clears the forces that another solver has left, which would be out of date when it next starts from them. Returns whether there were any. */
export function takeOverJoints(system: Multibody): bool {
  let hadForces = false;
  for (let body = system.first; body != null; body = body!.next) {
    const joint = body.joint;
    if (joint == null || joint.seal != 0) continue;
    if (v128.any_true(joint.lastForce)) hadForces = true;
    clearBytes(changetype<usize>(joint), offsetof<Joint>('frameAX'));
  }
  return hadForces;
}

/** Returns whether all bodies are as joint space left them. */
export function loadCoordinates(system: Multibody): bool {
  let areSealed = true;
  for (let body = system.first; body != null; body = body!.next) {
    const first = body.joint;
    body.fingerprint = fingerprintOf(body.id);
    if (body.hasBall) loadBall(system, body);
    if (first == null) continue;
    const isKept = first.seal == sealOf(changetype<TreeBody>(body.parent).fingerprint, body.fingerprint);
    if (!isKept) areSealed = false;
    if (body.hasBall) continue;
    if (!isKept) measureAhead(first.link, 0);
    for (let at = body.dofs; at < body.dofsEnd; at += COORDINATE_BYTES) {
      const dof = changetype<Coordinate>(at);
      dof.position = isKept ? dof.options.lastPosition : dof.options.position;
      dof.speed = isKept || first.hasSpeed ? dof.options.lastSpeed : dof.options.velocity;
    }
  }
  return areSealed;
}

// @inline
function velocityIn(body: i32): Vector64 {
  return vector64At(changetype<usize>(traitsAt(body)) + offsetof<Traits>('velocityX'));
}

// @inline
function angularVelocityIn(rigid: Rigid): Vector64 {
  return vector64At(changetype<usize>(rigid) + offsetof<Rigid>('angularVelocityX'));
}

function loadBall(system: Multibody, body: TreeBody): void {
  const joint = body.joint;
  const parent = changetype<TreeBody>(body.parent).rigid;
  const rotation = body.rotation.copy(rotationIn(body.rigid)).normalize();
  const ball = body.ballRotation.copy(rotation);
  if (joint != null) {
    ball.setTurned(ball, joint.frameB, 1);
    ball.setProduct(temporary<Rotation64>(0).setTurned(rotationIn(parent), joint.frameA, 1), -1, ball.x, ball.y, ball.z, ball.w).normalize();
  }
  const spin = temporary<Vector64>(0).setSum(angularVelocityIn(body.rigid), angularVelocityIn(parent), -1);
  spin.setRotated(rotation, spin, -1);
  for (let i = 0; i < 3; i++) body.ballDof(i).speed = spin.at(i);
  if (joint != null && joint.free != ALL_AXES) return;
  const arm = temporary<Vector64>(1).setRotated(rotation, body.pivot, 1);
  const velocity = spin.setCross(angularVelocityIn(body.rigid), arm).setSum(spin, velocityIn(body.id), 1);
  const from = joint == null ? system.origin : changetype<Vector64>(nodeAt(changetype<Link>(body.link).pointA));
  const position = temporary<Vector64>(2).setSum(changetype<Vector64>(nodeAt(body.id)), from, -1);
  for (let i = 0; i < 3; i++) {
    const dof = changetype<Coordinate>(body.dofs + COORDINATE_BYTES * i);
    dof.position = position.at(i) + arm.at(i);
    dof.speed = velocity.at(i);
  }
}

// @inline
function storedMotionOf(body: TreeBody, into: Spatial): Spatial {
  into.setTurning(angularVelocityIn(body.rigid), body.position).linear.setSum(into.linear, velocityIn(body.id), 1);
  return into;
}

/** Gives the bodies their velocities without placing them. */
export function loadVelocities(system: Multibody): void {
  for (let body = system.first; body != null; body = body!.next) {
    body.position.setSum(changetype<Vector64>(nodeAt(body.id)), system.origin, -1);
    storedMotionOf(body, body.velocity);
  }
}

/** An impulse on one body gives it a velocity that its joints do not allow. This passes that momentum on through them. */
export function shareMomentum(system: Multibody): void {
  placeTrees(system);
  findVelocities(system);
  findMassMatrix(system);
  for (let body = system.first; body != null; body = body!.next) {
    body.load.setMomentum(body.inertia, storedMotionOf(body, temporary<Spatial>(0)).add(body.velocity, -1));
  }
  clearBytes(system.steps, system.stride);
  gatherLoads(system, system.steps);
  system.resetMatrix();
  system.factor();
  system.substitute();
  for (let at = system.dofs; at < system.dofsEnd; at += COORDINATE_BYTES) {
    changetype<Coordinate>(at).speed += load<f64>(changetype<Coordinate>(at).entryOf(system.steps));
  }
}

/** The bodies must have been placed, and have their velocities. */
export function storeCoordinates(system: Multibody): void {
  for (let body = system.first; body != null; body = body!.next) {
    storeBody(system, body);
    body.fingerprint = fingerprintOf(body.id);
    const first = body.joint;
    if (first == null) continue;
    first.seal = sealOf(changetype<TreeBody>(body.parent).fingerprint, body.fingerprint);
    first.hasSpeed = !body.hasBall;
    first.wasDirect = true;
    for (let at = body.dofs; !body.hasBall && at < body.dofsEnd; at += COORDINATE_BYTES) {
      const dof = changetype<Coordinate>(at);
      dof.options.lastPosition = dof.position;
      dof.options.lastSpeed = dof.speed;
    }
  }
}

// @inline
function storeBody(system: Multibody, body: TreeBody): void {
  const node = nodeAt(body.id);
  const traits = traitsAt(body.id);
  const place = temporary<Vector64>(0).setSum(body.position, system.origin, 1);
  const velocity = body.velocity.velocityAt(body.position, temporary<Vector64>(1));
  const seconds = settings().timeLeft as f32;
  if (traits.sleepTime > 0) noteAcceleration(traits, scale(sub(velocity.narrowed, traits.velocity), 1 / seconds), seconds);
  else traits.accelerationTime = 0;
  traits.timeLeft = 0;
  traits.contactMultiplier *= fadePerTick(CONTACT_FADE);
  traits.linkMultiplier *= fadePerTick(LINK_FADE);
  traits.setPath(node.to(changetype<Place>(place)));
  node.set(place.x, place.y, place.z);
  velocityIn(body.id).setScaled(velocity, 1);
  angularVelocityIn(body.rigid).setScaled(body.velocity.angular, 1);
  rotationIn(body.rigid).copy(body.rotation);
  const isWithin = abs(place.x) + abs(place.y) + abs(place.z) <= MOST_COORDINATE && velocity.dot(velocity) <= MOST_SPEED * MOST_SPEED;
  if (!isWithin) confine(node, traits, sqrt(velocity.dot(velocity)) as f32);
  if (body.velocity.angular.dot(body.velocity.angular) > MOST_SPIN * MOST_SPIN)
    body.rigid.setAngularVelocity(clampLength(body.rigid.angularVelocity, MOST_SPIN as f32));
  followPose(body.id);
  if (staysInBoxes(body.rigid)) node.flags |= NodeFlag.Covered;
}
