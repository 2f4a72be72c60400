// Triangle meshes. A corner is 3 × a triangle + 0, 1 or 2, and `corners` holds the vertex at each.
import { Vec3 } from './vec3';

export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);
export const previousCorner = (corner: number): number => (corner % 3 === 0 ? corner + 2 : corner - 1);

export const pointOf = (positions: ArrayLike<number>, vertex: number): Vec3 =>
  new Vec3(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);

/** Whether the triangle with this corner has three different vertices. */
export function isProper(corners: ArrayLike<number>, corner: number): boolean {
  const [a, b, c] = [corners[corner], corners[nextCorner(corner)], corners[previousCorner(corner)]];
  return a !== b && b !== c && c !== a;
}

/** A number for the edge between two vertices, in either order. */
export const edgeKey = (a: number, b: number): number => Math.min(a, b) * 0x4000000 + Math.max(a, b);

/** The first corner from which an edge runs that no other triangle runs back along, or -1 if the mesh is closed. */
export function findOpenCorner(corners: ArrayLike<number>): number {
  const balances = new Map<number, number>();
  const keyAt = (corner: number): number => (isProper(corners, corner) ? edgeKey(corners[corner], corners[nextCorner(corner)]) : -1);
  for (let corner = 0; corner < corners.length; corner++) {
    const key = keyAt(corner);
    balances.set(key, (balances.get(key) ?? 0) + Math.sign(corners[corner] - corners[nextCorner(corner)]));
  }
  for (let corner = 0; corner < corners.length; corner++) if (balances.get(keyAt(corner)) !== 0) return corner;
  return -1;
}

/** Twice the area of the triangle with this corner, along its normal. */
export function normalAt(positions: ArrayLike<number>, corners: ArrayLike<number>, corner: number): Vec3 {
  const point = pointOf(positions, corners[corner]);
  return pointOf(positions, corners[nextCorner(corner)])
    .sub(point)
    .cross(pointOf(positions, corners[previousCorner(corner)]).sub(point));
}

/** Of a closed mesh. It is below 0 if the triangles face inward. */
export function volumeIn(positions: ArrayLike<number>, corners: ArrayLike<number>): number {
  let sum = 0;
  for (let corner = 0; corner < corners.length; corner += 3) {
    sum += normalAt(positions, corners, corner).dot(pointOf(positions, corners[corner]).sub(pointOf(positions, corners[0])));
  }
  return sum / 6;
}

/** Whether a closed mesh has more volume than rounding gives one that lies flat on itself. */
export function holdsVolume(positions: ArrayLike<number>, corners: ArrayLike<number>): boolean {
  let area = 0;
  for (let corner = 0; corner < corners.length; corner += 3) area += normalAt(positions, corners, corner).length();
  return Math.abs(volumeIn(positions, corners)) > 1e-7 * area * Math.sqrt(area);
}

/** The corners of a cube are numbered by three bits. Five tetrahedra fill it, and its neighbours take their mirror image. */
export const CUBE_TETS = [0, 3, 5, 6, 1, 0, 3, 5, 2, 0, 3, 6, 4, 0, 5, 6, 7, 3, 5, 6];
