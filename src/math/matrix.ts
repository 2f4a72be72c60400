// Matrices as renderers take them, which are 4 × 4 by columns, and symmetric ones of 3 × 3.
import { Vec3 } from './vec3';

export const MATRIX_NUMBERS = 16;

/** Writes the matrix of a pose, which is x, y, z and then a unit quaternion, from `at` in one array to `to` in another. */
export function writeMatrix(poses: ArrayLike<number>, at: number, out: Record<number, number>, to: number): void {
  const x = poses[at + 3];
  const y = poses[at + 4];
  const z = poses[at + 5];
  const w = poses[at + 6];
  out[to] = 1 - 2 * (y * y + z * z);
  out[to + 1] = 2 * (x * y + z * w);
  out[to + 2] = 2 * (x * z - y * w);
  out[to + 4] = 2 * (x * y - z * w);
  out[to + 5] = 1 - 2 * (x * x + z * z);
  out[to + 6] = 2 * (y * z + x * w);
  out[to + 8] = 2 * (x * z + y * w);
  out[to + 9] = 2 * (y * z - x * w);
  out[to + 10] = 1 - 2 * (x * x + y * y);
  out[to + 12] = poses[at];
  out[to + 13] = poses[at + 1];
  out[to + 14] = poses[at + 2];
  out[to + 3] = out[to + 7] = out[to + 11] = 0;
  out[to + 15] = 1;
}

/** The x for which M x = `right`, by Cramer's rule. `matrix` holds the xx, yy, zz, xy, yz and zx entries of M. */
export function solveSymmetric(matrix: ArrayLike<number>, right: ArrayLike<number>): Vec3 {
  const [a, b, c] = [new Vec3(matrix[0], matrix[3], matrix[5]), new Vec3(matrix[3], matrix[1], matrix[4]), new Vec3(matrix[5], matrix[4], matrix[2])];
  const given = new Vec3(right[0], right[1], right[2]);
  const across = b.cross(c);
  return new Vec3(given.dot(across), given.dot(c.cross(a)), given.dot(a.cross(b))).scale(1 / a.dot(across));
}
