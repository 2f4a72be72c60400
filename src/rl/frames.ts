// Frames, as the rigid motions that they stand for.
import { NO_ROTATION, Quat } from '../math/quat';
import { type Vec3, ZERO } from '../math/vec3';

export interface Frame {
  readonly position: Vec3;
  readonly quaternion: Quat;
}

export const NO_MOVE: Frame = { position: ZERO, quaternion: NO_ROTATION };

export const pointOutOf = ({ position, quaternion }: Frame, point: Vec3): Vec3 => quaternion.rotate(point).add(position);

/** A frame that is given within `outer`, as seen from outside. */
export const outOf = (outer: Frame, inner: Frame): Frame => ({
  position: pointOutOf(outer, inner.position),
  quaternion: Quat.from(outer.quaternion.multiply(inner.quaternion)),
});

/** The shortest turn from z to a direction. To −z it is half a turn about x. */
export function turnFromZ(direction: Vec3): Quat {
  const { x, y, z } = direction.normalize();
  const across = x * x + y * y;
  return across < 1e-28 && z < 0 ? new Quat(1, 0, 0, 0) : Quat.from([-y, x, 0, z < 0 ? across / (1 - z) : 1 + z]);
}

/** The turn that takes the axes to these, which are orthonormal. Each row is the quaternion times one of its own parts, so the longest is the best (Shepperd 1978). */
export function turnOfAxes(u: Vec3, v: Vec3, w: Vec3): Quat {
  const rows = [
    [1 + u.x - v.y - w.z, u.y + v.x, u.z + w.x, v.z - w.y],
    [u.y + v.x, 1 - u.x + v.y - w.z, v.z + w.y, w.x - u.z],
    [u.z + w.x, v.z + w.y, 1 - u.x - v.y + w.z, u.y - v.x],
    [v.z - w.y, w.x - u.z, u.y - v.x, 1 + u.x + v.y + w.z],
  ];
  const diagonal = rows.map((row, i) => row[i]);
  return Quat.from(rows[diagonal.indexOf(Math.max(...diagonal))]);
}
