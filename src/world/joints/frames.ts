// Frames, as the rigid motions that they stand for.
import { NO_ROTATION, Quat } from '../../math/quat';
import { AXES, type Vec3, ZERO } from '../../math/vec3';
import type { JointFrame } from './options';

export const WORLD_FRAME: JointFrame = { position: ZERO, quaternion: NO_ROTATION };

/** A frame that is given within `outer`, as seen from outside. */
export const outOf = (outer: JointFrame, { position, quaternion }: JointFrame): JointFrame =>
  Object.freeze({ position: outer.quaternion.rotate(position).add(outer.position), quaternion: Quat.from(outer.quaternion.multiply(quaternion)) });

/** The reverse. */
export function within(outer: JointFrame, { position, quaternion }: JointFrame): JointFrame {
  const back = outer.quaternion.inverse();
  return Object.freeze({ position: back.rotate(position.sub(outer.position)), quaternion: Quat.from(back.multiply(quaternion)) });
}

export const axisOf = ({ quaternion }: JointFrame): Vec3 => quaternion.rotate(AXES[0]);

/** The shortest turn from x to a unit vector. Near −x, where that is ill defined, it is half a turn about y and then the shortest. */
export function turnToward({ x, y, z }: Vec3): Quat {
  return Quat.from(x > -0.9 ? [0, -z, y, 1 + x] : [y, 1 - x, 0, -z]);
}
