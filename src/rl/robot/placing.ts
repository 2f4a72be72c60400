// From qpos and qvel to the poses and velocities of the bodies.
import type { Joint } from '../../index';
import { writeJoint } from '../../inside';
import { Quat } from '../../math/quat';
import { Vec3, ZERO } from '../../math/vec3';
import { point, spin as checkSpin, velocity as checkVelocity } from '../../math/vectors';
import { type Frame, NO_MOVE, outOf, pointOutOf } from '../frames';
import type { JointModel } from '../mjcf/model';
import type { Rig } from './rig';

/** Its velocity is that of its origin. */
interface Motion extends Frame {
  velocity: Vec3;
  spin: Vec3;
}

const STILL: Motion = { ...NO_MOVE, velocity: ZERO, spin: ZERO };

const vectorAt = (numbers: Float64Array, at: number): Vec3 => new Vec3(numbers[at], numbers[at + 1], numbers[at + 2]);
const rotationAt = (numbers: Float64Array, at: number): Quat => Quat.from([numbers[at + 1], numbers[at + 2], numbers[at + 3], numbers[at]]);

/** Another frame of the same rigid motion. */
const carried = ({ position, velocity, spin }: Motion, frame: Frame): Motion => ({
  ...frame,
  velocity: velocity.add(spin.cross(frame.position.sub(position))),
  spin,
});

function moved(before: Motion, { type, anchor, axis, ref, qposIndex, qvelIndex }: JointModel, qpos: Float64Array, qvel: Float64Array): Motion {
  if (type === 'free') {
    const quaternion = rotationAt(qpos, qposIndex + 3);
    return { position: vectorAt(qpos, qposIndex), quaternion, velocity: vectorAt(qvel, qvelIndex), spin: quaternion.rotate(vectorAt(qvel, qvelIndex + 3)) };
  }
  const [amount, direction] = [qpos[qposIndex] - ref, before.quaternion.rotate(axis)];
  if (type === 'slide') {
    const after = carried(before, { position: before.position.add(direction.scale(amount)), quaternion: before.quaternion });
    return { ...after, velocity: after.velocity.add(direction.scale(qvel[qvelIndex])) };
  }
  const quaternion = Quat.from(before.quaternion.multiply(type === 'ball' ? rotationAt(qpos, qposIndex) : Quat.fromAxisAngle(axis, amount)));
  const pivot = carried(before, { position: pointOutOf(before, anchor), quaternion });
  const spin = before.spin.add(type === 'ball' ? quaternion.rotate(vectorAt(qvel, qvelIndex)) : direction.scale(qvel[qvelIndex]));
  return carried({ ...pivot, spin }, { position: pivot.position.sub(quaternion.rotate(anchor)), quaternion });
}

/** The numbers must be finite, and the quaternions not 0. If it throws, it has changed nothing. */
export function place({ world, stages, joints }: Rig, qpos: Float64Array, qvel: Float64Array): void {
  const motions: Motion[] = [];
  const targets = stages.map(({ body, parent, frame, joints: own }) => {
    const base = motions.at(parent) ?? STILL;
    // The world and its mocap bodies stay where they are.
    const start = own.length === 0 ? { ...STILL, position: body.position, quaternion: body.quaternion } : carried(base, outOf(base, frame));
    const motion = own.reduce((before, joint) => moved(before, joint, qpos, qvel), start);
    motions.push(motion);
    const centre = carried(motion, { position: pointOutOf(motion, body.centerOfMass), quaternion: motion.quaternion });
    return {
      position: point(motion.position, 'setState', "a body's position"),
      quaternion: motion.quaternion,
      velocity: checkVelocity(centre.velocity, 'setState', "a body's velocity"),
      angularVelocity: checkSpin(motion.spin, 'setState', "a body's spin"),
    };
  });
  stages.forEach(({ body, joints: own }, i) => {
    for (const joint of own.filter(({ type }) => type !== 'free')) {
      writeJoint(world, joints.get(joint) as Joint, { nearPosition: joint.type === 'ball' ? 0 : qpos[joint.qposIndex] - joint.ref, integral: 0 });
    }
    if (own.length > 0) Object.assign(body, targets[i]);
  });
}
