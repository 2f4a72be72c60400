// From qpos and qvel to the poses and velocities of the bodies.
import type { Body } from '../../index';
import { type BodyMotion, keepJointState, placeBodies, unloadJoints, writeJoint } from '../../inside';
import { Quat } from '../../math/quat';
import { Vec3, ZERO } from '../../math/vec3';
import { point, spin as checkSpin, velocity as checkVelocity } from '../../math/vectors';
import { type Frame, IDENTITY, compose, transformPoint, rotated } from '../frames';
import type { JointModel } from '../mjcf/model';
import type { Rig } from './rig';

/** Its velocity is that of its origin. */
interface Motion extends Frame {
  velocity: Vec3;
  angularVelocity: Vec3;
}

const STILL: Motion = { ...IDENTITY, velocity: ZERO, angularVelocity: ZERO };

const vectorAt = (numbers: Float64Array, at: number): Vec3 => new Vec3(numbers[at], numbers[at + 1], numbers[at + 2]);
const rotationAt = (numbers: Float64Array, at: number): Quat => Quat.from([numbers[at + 1], numbers[at + 2], numbers[at + 3], numbers[at]]);

/** Another frame of the same rigid motion. */
function carried({ position: from, velocity, angularVelocity }: Motion, { position, quaternion }: Frame): Motion {
  const [x, y, z] = [position.x - from.x, position.y - from.y, position.z - from.z];
  return {
    position,
    quaternion,
    velocity: new Vec3(
      velocity.x + angularVelocity.y * z - angularVelocity.z * y,
      velocity.y + angularVelocity.z * x - angularVelocity.x * z,
      velocity.z + angularVelocity.x * y - angularVelocity.y * x,
    ),
    angularVelocity,
  };
}

function moved(before: Motion, { type, anchor, axis, ref, qposIndex, qvelIndex }: JointModel, qpos: Float64Array, qvel: Float64Array): Motion {
  if (type === 'free') {
    const quaternion = rotationAt(qpos, qposIndex + 3);
    return {
      position: vectorAt(qpos, qposIndex),
      quaternion,
      velocity: vectorAt(qvel, qvelIndex),
      angularVelocity: quaternion.rotate(vectorAt(qvel, qvelIndex + 3)),
    };
  }
  const [amount, direction] = [qpos[qposIndex] - ref, rotated(before.quaternion, axis)];
  if (type === 'slide') {
    const after = carried(before, { position: before.position.add(direction.scale(amount)), quaternion: before.quaternion });
    return { ...after, velocity: after.velocity.add(direction.scale(qvel[qvelIndex])) };
  }
  const quaternion = Quat.from(before.quaternion.multiply(type === 'ball' ? rotationAt(qpos, qposIndex) : Quat.fromAxisAngle(axis, amount)));
  const pivot = carried(before, { position: transformPoint(before, anchor), quaternion });
  const angularVelocity = before.angularVelocity.add(type === 'ball' ? quaternion.rotate(vectorAt(qvel, qvelIndex)) : direction.scale(qvel[qvelIndex]));
  pivot.angularVelocity = angularVelocity;
  return anchor.equals(ZERO) ? pivot : carried(pivot, { position: rotated(quaternion, anchor.negate(), pivot.position), quaternion });
}

/** The numbers must be finite, and the quaternions not 0. If it throws, it has changed nothing. */
export function place({ world, links, joints }: Rig, qpos: Float64Array, qvel: Float64Array, mocaps: readonly Frame[] = []): void {
  let mocapCount = 0;
  const motions: Motion[] = [];
  const targets = new Map<Body, BodyMotion>();
  for (const { body, parent, frame, joints: own } of links) {
    // The world stays where it is, and so does a mocap body that is given no pose.
    if (own.length === 0) {
      const pose = motions.length > 0 ? mocaps.at(mocapCount++) : undefined;
      const { position, quaternion } = pose ?? body;
      if (pose) targets.set(body, { position, quaternion, velocity: ZERO, spin: ZERO });
      motions.push({ ...STILL, position, quaternion });
      continue;
    }
    const motion = own.reduce((before, joint) => moved(before, joint, qpos, qvel), carried(motions[parent], compose(motions[parent], frame)));
    const { position, quaternion, angularVelocity } = motion;
    const { velocity } = carried(motion, { position: transformPoint(motion, body.centerOfMass), quaternion });
    motions.push(motion);
    targets.set(body, {
      position: point(position, 'setState', "a body's position"),
      quaternion,
      velocity: checkVelocity(velocity, 'setState', "a body's velocity"),
      spin: checkSpin(angularVelocity, 'setState', "a body's spin"),
    });
  }
  for (const [{ type, qposIndex, ref }, joint] of joints) writeJoint(world, joint, { nearPosition: type === 'ball' ? 0 : qpos[qposIndex] - ref, integral: 0 });
  placeBodies(world, targets);
  unloadJoints(world, targets.keys());
  for (const [{ type, qposIndex, qvelIndex, ref }, joint] of joints) if (type !== 'ball') keepJointState(world, joint, qpos[qposIndex] - ref, qvel[qvelIndex]);
}
