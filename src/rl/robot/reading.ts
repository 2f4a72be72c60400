// From the bodies and joints of the world to qpos and qvel.
import type { Body, Joint, Quat, Vec3 } from '../../index';
import { measureJoints } from '../../inside';
import type { Rig } from './rig';

function writeVector(numbers: Float64Array, at: number, { x, y, z }: Vec3 | Quat): void {
  numbers[at] = x;
  numbers[at + 1] = y;
  numbers[at + 2] = z;
}

function writeRotation(numbers: Float64Array, at: number, rotation: Quat): void {
  numbers[at] = rotation.w;
  writeVector(numbers, at + 1, rotation);
}

/** Returns a function that fills the two arrays. */
export function readerOf({ world, stages, joints }: Rig, qpos: Float64Array, qvel: Float64Array): () => void {
  const simple = [...joints].filter(([{ type }]) => type !== 'ball');
  const measure = measureJoints(
    world,
    simple.map(([, joint]): Joint => joint),
  );
  const turning = stages.filter(({ joints: own }) => own.at(0)?.type === 'free' || own.at(0)?.type === 'ball');

  function readFree({ position, quaternion, velocity, angularVelocity }: Body, centre: Vec3, qposIndex: number, qvelIndex: number): void {
    writeVector(qpos, qposIndex, position);
    writeRotation(qpos, qposIndex + 3, quaternion);
    writeVector(qvel, qvelIndex, velocity.sub(angularVelocity.cross(quaternion.rotate(centre))));
    writeVector(qvel, qvelIndex + 3, quaternion.inverse().rotate(angularVelocity));
  }

  const centres = turning.map(({ body }) => body.centerOfMass);
  return () => {
    const measured = measure();
    for (let i = 0; i < simple.length; i++) {
      const [{ qposIndex, qvelIndex, ref }] = simple[i];
      qpos[qposIndex] = measured[2 * i] + ref;
      qvel[qvelIndex] = measured[2 * i + 1];
    }
    turning.forEach(({ body, parent, frame, joints: [{ type, qposIndex, qvelIndex }] }, i) => {
      if (type === 'free') return readFree(body, centres[i], qposIndex, qvelIndex);
      const base = stages[parent].body;
      writeRotation(qpos, qposIndex, base.quaternion.multiply(frame.quaternion).inverse().multiply(body.quaternion));
      writeVector(qvel, qvelIndex, body.quaternion.inverse().rotate(body.angularVelocity.sub(base.angularVelocity)));
    });
  };
}
