// In joint space, a joint's `lastPosition` and `lastSpeed` are the state, and its bodies are placed from them. They could not always be measured
// back: at gimbal lock, two hinges turn about one axis. The joint's seal sums up the motion that its bodies were given. While they still have it,
// no edit and no other solver has moved them, and so the joint's own numbers hold.
import { Joint, jointOf } from './joint';
import { Link, linkAt } from './link';
import { nodeAt, traitsAt } from './node';
import { rigidOf } from './rigid';

/** A weighted sum of a body's position, rotation and velocities. The weights are square roots of primes, so that no two changes cancel. */
export function fingerprintOf(body: i32): f64 {
  const node = nodeAt(body);
  const traits = traitsAt(body);
  const rigid = rigidOf(body);
  const place = 1.4142135623730951 * node.x + 1.7320508075688772 * node.y + 2.23606797749979 * node.z;
  const rotation = 2.6457513110645907 * rigid.x + 3.3166247903554 * rigid.y + (3.605551275463989 * rigid.z + 4.123105625617661 * rigid.w);
  const velocity = 4.358898943540674 * traits.velocityX + 4.795831523312719 * traits.velocityY + 5.385164807134504 * traits.velocityZ;
  const spin = 5.5677643628300215 * rigid.angularVelocityX + 6.082762530298219 * rigid.angularVelocityY + 6.4031242374328485 * rigid.angularVelocityZ;
  return place + rotation + (velocity + spin);
}

// @inline
export function sealOf(fingerprintA: f64, fingerprintB: f64): f64 {
  return fingerprintA + Math.PI * fingerprintB;
}

/** Whether its joints' last positions and speeds hold. A ball keeps none. */
export function hasKeptState(link: Link): bool {
  const joint = jointOf(link);
  return joint.seal != 0 && joint.hasSpeed && joint.seal == sealOf(fingerprintOf(link.a), fingerprintOf(link.b));
}

export function readKeptState(first: Joint): void {
  for (let joint: Joint | null = first; joint != null; joint = joint!.follower) {
    joint.position = joint.lastPosition;
    joint.velocity = joint.lastSpeed;
  }
}

/** Declares that a link's bodies are where the last positions and speeds of its joints put them. */
export function sealJoint(id: i32): void {
  const link = linkAt(id);
  jointOf(link).seal = sealOf(fingerprintOf(link.a), fingerprintOf(link.b));
  jointOf(link).hasSpeed = true;
}
