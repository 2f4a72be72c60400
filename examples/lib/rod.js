import { Quat, Vec3 } from 'tautline';

const UP = new Vec3(0, 1, 0);

/**
 * A capsule between two points, as one of a body's `shapes`.
 * @returns {import('tautline').ShapeOptions}
 */
export function rod(from, to, radius) {
  const span = Vec3.from(to).sub(from);
  const axis = UP.cross(span);
  return {
    shape: { type: 'capsule', radius, length: span.length() },
    position: span.scale(0.5).add(from),
    quaternion: axis.length() > 0 ? Quat.fromAxisAngle(axis, Math.atan2(axis.length(), span.y)) : undefined,
  };
}
