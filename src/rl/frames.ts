// Frames, as the rigid motions that they stand for.
import { NO_ROTATION, Quat } from '../math/quat';
import { Vec3, ZERO } from '../math/vec3';

export interface Frame {
  readonly position: Vec3;
  readonly quaternion: Quat;
}

export const IDENTITY: Frame = { position: ZERO, quaternion: NO_ROTATION };

/** Rotates the three numbers at `at` by a unit quaternion, in place. */
export function rotateAt(numbers: Float64Array, at: number, x: number, y: number, z: number, w: number): void {
  const u = 2 * (y * numbers[at + 2] - z * numbers[at + 1]);
  const v = 2 * (z * numbers[at] - x * numbers[at + 2]);
  const t = 2 * (x * numbers[at + 1] - y * numbers[at]);
  numbers[at] += w * u + y * t - z * v;
  numbers[at + 1] += w * v + z * u - x * t;
  numbers[at + 2] += w * t + x * v - y * u;
}

const spare = new Float64Array(3);

/** Each `Vec3` that is made costs more than all this arithmetic, and a reset needs hundreds of points. */
export function rotated({ x, y, z, w }: Quat, vector: Vec3, from = ZERO): Vec3 {
  spare[0] = vector.x;
  spare[1] = vector.y;
  spare[2] = vector.z;
  rotateAt(spare, 0, x, y, z, w);
  return new Vec3(from.x + spare[0], from.y + spare[1], from.z + spare[2]);
}

export const transformPoint = ({ position, quaternion }: Frame, point: Vec3): Vec3 => rotated(quaternion, point, position);

/** A frame that is given within `outer`, as seen from outside. */
export const compose = (outer: Frame, inner: Frame): Frame => ({
  position: transformPoint(outer, inner.position),
  quaternion: Quat.from(outer.quaternion.multiply(inner.quaternion)),
});

export function inverted({ position, quaternion }: Frame): Frame {
  const back = quaternion.inverse();
  return { position: rotated(back, position.negate()), quaternion: back };
}

/** Each frame is in that of its parent, which comes before it. The first is its own. */
export function worldFramesOf(tree: readonly (Frame & { parent: number })[]): Frame[] {
  const frames: Frame[] = [];
  for (const frame of tree) frames.push(compose(frames.at(frame.parent) ?? IDENTITY, frame));
  return frames;
}

export const inverseOf = ({ position, quaternion }: Frame): Frame => ({
  position: rotated(quaternion.inverse(), position.negate()),
  quaternion: quaternion.inverse(),
});

/** The shortest rotation from z to a direction. To −z it is half a turn about x. */
export function rotationFromZ(direction: Vec3): Quat {
  const { x, y, z } = direction.normalize();
  const across = x * x + y * y;
  return across < 1e-28 && z < 0 ? new Quat(1, 0, 0, 0) : Quat.from([-y, x, 0, z < 0 ? across / (1 - z) : 1 + z]);
}

/** The rotation that takes the axes to these, which are orthonormal. Each row is the quaternion times one of its own parts, so the longest is the best (Shepperd 1978). */
export function rotationOfAxes(u: Vec3, v: Vec3, w: Vec3): Quat {
  const rows = [
    [1 + u.x - v.y - w.z, u.y + v.x, u.z + w.x, v.z - w.y],
    [u.y + v.x, 1 - u.x + v.y - w.z, v.z + w.y, w.x - u.z],
    [u.z + w.x, v.z + w.y, 1 - u.x - v.y + w.z, u.y - v.x],
    [v.z - w.y, w.x - u.z, u.y - v.x, 1 + u.x + v.y + w.z],
  ];
  const diagonal = rows.map((row, i) => row[i]);
  return Quat.from(rows[diagonal.indexOf(Math.max(...diagonal))]);
}
