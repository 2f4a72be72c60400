// Shares a solid's mass among the vertices of its cage.
import { solveSymmetric } from '../../math/matrix';
import { pointOf } from '../../math/triangles';
import type { Vec3 } from '../../math/vec3';
import { type Cage, volumeOf } from './cage';

/** Volume × steepness / mass, at one corner of a tetrahedron. One light vertex on a flat one would set the substep of the whole solid. */
const MOST_STIFFNESS = 5;
/** Each corrects the centre of mass by as much as changes no share by more than `MOST_CHANGE` of itself. Mostly the first is exact. */
const MOST_TILTS = 16;
const MOST_CHANGE = 0.5;

/** For each vertex. They sum to 1, and have their centre at `centre`. */
export function shareMass(cage: Cage, centre: Vec3): number[] {
  const { points, tets, stars } = cage;
  // A tetrahedron gives most to the corner that it holds most stiffly, which lets the substeps be longest.
  const shareAt = (corner: number): number => (volumeOf(points, tets, corner >> 2) * cage.steepnessAt(corner)) / cage.flatnessOf(corner >> 2);
  const leastAt = (corner: number): number => (volumeOf(points, tets, corner >> 2) * cage.steepnessAt(corner)) / MOST_STIFFNESS;
  const shareOf = (star: number[]): number => Math.max(sumOf(star.map(shareAt)), ...star.map(leastAt));
  let shares = normalised(stars.map(shareOf));

  // The cage is not quite the solid. Shares m(1 + g · d), with d from their centre, move that by Σ m d dᵀ g.
  for (let tilt = 0, part = 0; tilt < MOST_TILTS && part < 1; tilt++) {
    const mean = shares.reduce((sum, share, vertex) => sum.add(pointOf(points, vertex).sub(centre).scale(share)), centre);
    const arms = shares.map((_, vertex) => pointOf(points, vertex).sub(mean));
    const spread = [0, 0, 0, 0, 0, 0];
    arms.forEach(({ x, y, z }, vertex) => [x * x, y * y, z * z, x * y, y * z, z * x].forEach((product, i) => (spread[i] += shares[vertex] * product)));
    const slope = solveSymmetric(spread, centre.sub(mean).toArray());
    const change = arms.reduce((most, arm, vertex) => (shares[vertex] > 0 ? Math.max(most, Math.abs(slope.dot(arm))) : most), MOST_CHANGE);
    const taken = (part = MOST_CHANGE / change);
    shares = shares.map((share, vertex) => share * (1 + taken * slope.dot(arms[vertex])));
  }
  return normalised(shares);
}

const sumOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

function normalised(values: number[]): number[] {
  const total = sumOf(values);
  return values.map((value) => value / total);
}
