// Masses with their inertia: adding them up, and finding principal axes.
import { NO_ROTATION, Quat } from '../math/quat';
import { angleOf } from '../math/trig';
import { AXES, Vec3, ZERO } from '../math/vec3';
import { type Frame, IDENTITY } from './frames';

/** Its frame is at its centre of mass, along its principal axes. */
export interface Inertial extends Frame {
  readonly mass: number;
  readonly moments: Vec3;
}

/** The rows of a symmetric matrix. */
export type Tensor = readonly Vec3[];

export const MASSLESS: Inertial = { ...IDENTITY, mass: 0, moments: ZERO };

/** Jacobi's method converges quadratically, and takes about five. */
const SWEEPS = 12;

const times = (tensor: Tensor, vector: Vec3): Vec3 => Vec3.from(tensor.map((row) => row.dot(vector)));

/** About the point `centre`, by the parallel axis theorem. */
export function tensorOf(parts: readonly Inertial[], centre: Vec3): Tensor {
  return AXES.map((axis) =>
    parts.reduce((row, { position, quaternion, mass, moments }) => {
      const arm = position.sub(centre);
      const { x, y, z } = quaternion.inverse().rotate(axis);
      return row.add(quaternion.rotate([x * moments.x, y * moments.y, z * moments.z])).add(arm.cross(axis.cross(arm)).scale(mass));
    }, ZERO),
  );
}

/**
 * Jacobi's method: each turn about one axis clears the product of the other two. As in MuJoCo, the largest product goes first,
 * and quarter turns then sort the moments from the largest. Sensors show these axes, so their directions matter.
 */
export function principalAxesOf(tensor: Tensor): Pick<Inertial, 'quaternion' | 'moments'> {
  let quaternion = NO_ROTATION;
  const entry = (i: number, j: number): number => quaternion.rotate(AXES[i % 3]).dot(times(tensor, quaternion.rotate(AXES[j % 3])));
  const turn = (axis: number, angle: number): Quat => Quat.from(quaternion.multiply(Quat.fromAxisAngle(AXES[axis], angle)));
  const rounding = 1e-15 * Math.abs(tensor[0].x + tensor[1].y + tensor[2].z);
  for (let count = 0; count < 3 * SWEEPS; count++) {
    const products = AXES.map((_, axis) => Math.abs(entry(axis + 1, axis + 2)));
    const axis = products.indexOf(Math.max(...products));
    if (!(products[axis] > rounding)) break;
    const [uu, vv, uv] = [entry(axis + 1, axis + 1), entry(axis + 2, axis + 2), entry(axis + 1, axis + 2)];
    quaternion = turn(axis, angleOf(Math.abs(uu - vv), uu < vv ? -2 * uv : 2 * uv) / 2);
  }
  for (const i of [0, 1, 0]) if (entry(i, i) + 1000 * rounding < entry(i + 1, i + 1)) quaternion = turn((i + 2) % 3, Math.PI / 2);
  return { quaternion, moments: Vec3.from(AXES.map((_, i) => entry(i, i))) };
}

/** The edges of the solid box that has this inertia. */
export function boxOf(mass: number, moments: Vec3): number[] {
  const sum = moments.x + moments.y + moments.z;
  return moments.toArray().map((moment) => Math.sqrt((6 * Math.max(sum - 2 * moment, 0)) / mass));
}

export const massOf = (parts: readonly Inertial[]): number => parts.reduce((sum, { mass }) => sum + mass, 0);

export function centreOf(parts: readonly Inertial[]): Vec3 {
  const total = massOf(parts);
  return parts.reduce((sum, { position, mass }) => (mass > 0 ? sum.add(position.scale(mass / total)) : sum), ZERO);
}

export function combine(parts: readonly Inertial[]): Inertial {
  if (parts.length < 2) return parts.at(0) ?? MASSLESS;
  const position = centreOf(parts);
  return { mass: massOf(parts), position, ...principalAxesOf(tensorOf(parts, position)) };
}
