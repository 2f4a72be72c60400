// The tetrahedra that fill a solid, while they are shaped. Lengths are in cells.
import { CUBE_TETS, pointOf } from '../../math/triangles';
import { Vec3 } from '../../math/vec3';
import { FACES } from '../nearest';
import { along, areaVector } from '../points';
import { rootOf } from '../shells';
import { NONE, TripleTable } from '../triple-table';
import { type Cube, keyOf, type Lattice } from './survey';

/** In cubes. Parts that are nearer than this are joined, so that a vertex of one is never nearer to the tetrahedra of the other. */
const LEAST_GAP = 1 / 3;

const bitOf = (corner: number, axis: number): number => (corner >> axis) & 1;

export const cornersOf = (tet: number): number[] => [4 * tet, 4 * tet + 1, 4 * tet + 2, 4 * tet + 3];

/** Six times the volume of a tetrahedron, which is above 0 if its faces are as in `FACES`. */
export const volumeOf = (points: Float64Array, tets: ArrayLike<number>, tet: number): number =>
  along(areaVector(points, tets[4 * tet], tets[4 * tet + 1], tets[4 * tet + 2]), points, tets[4 * tet], tets[4 * tet + 3]);

/**
 * For each corner of each cube, the first that is the same vertex. Cubes share corners only where what they hold meets,
 * so two legs that lie in neighbouring cubes stay two.
 */
function joinCorners(cubes: Cube[]): Int32Array {
  const numbers = new Map(cubes.map(({ place: [x, y, z] }, i) => [keyOf(x, y, z), i]));
  const parents = new Int32Array(8 * cubes.length).map((_, corner) => corner);
  cubes.forEach(({ place: [x, y, z], bounds }, cube) => {
    // The thirteen neighbours that come after it.
    for (let neighbour = 14; neighbour < 27; neighbour++) {
      const step = [(neighbour % 3) - 1, (Math.floor(neighbour / 3) % 3) - 1, Math.floor(neighbour / 9) - 1];
      const other = numbers.get(keyOf(x + step[0], y + step[1], z + step[2]));
      if (other === undefined) continue;
      const beside = cubes[other].bounds;
      if (step.some((_, axis) => Math.max(bounds[axis] - beside[axis + 3], beside[axis] - bounds[axis + 3]) > LEAST_GAP)) continue;
      for (let corner = 0; corner < 8; corner++) {
        if (step.some((part, axis) => part === 1 - 2 * bitOf(corner, axis))) continue;
        const [a, b] = [rootOf(parents, 8 * cube + corner), rootOf(parents, 8 * other + corner - step[0] - 2 * step[1] - 4 * step[2])];
        parents[Math.max(a, b)] = Math.min(a, b);
      }
    }
  });
  return parents.map((_, corner) => rootOf(parents, corner));
}

export class Cage {
  readonly points: Float64Array;
  /** Four vertices for each tetrahedron. */
  readonly tets: number[] = [];
  /** For each tetrahedron, 1 once it has been carved away. */
  readonly isGone: Uint8Array;
  /** For each vertex, the corners at it of the tetrahedra that are left. A corner is a place in `tets`. */
  readonly stars: number[][] = [];
  /** For each corner, the one that faces it from the next tetrahedron, or `NONE` if there was never one. */
  readonly facing: Int32Array;
  /** For each vertex that starts at the same place as another: the nearest point of the surface in its own cubes. */
  readonly homes = new Map<number, Vec3>();

  constructor(cubes: Cube[], { edges }: Lattice) {
    const { tets, stars } = this;
    const firsts = joinCorners(cubes);
    const vertexAt = new Int32Array(firsts.length);
    const points: number[] = [];
    cubes.forEach(({ place }, cube) => {
      for (let corner = 0, at = 8 * cube; corner < 8; corner++, at++) {
        vertexAt[at] = firsts[at] < at ? vertexAt[firsts[at]] : stars.push([]) - 1;
        if (firsts[at] === at) points.push(...edges.map((edge, axis) => edge * (place[axis] + bitOf(corner, axis))));
      }
      const mirror = (place[0] + place[1] + place[2]) & 1;
      for (const corner of CUBE_TETS) tets.push(vertexAt[8 * cube + (corner ^ mirror)]);
    });
    this.points = new Float64Array(points);
    this.findHomes(cubes, vertexAt);
    this.isGone = new Uint8Array(tets.length / 4);
    for (let at = 0; at < tets.length; at += 4) if (volumeOf(this.points, tets, at / 4) < 0) [tets[at], tets[at + 1]] = [tets[at + 1], tets[at]];

    this.facing = new Int32Array(tets.length).fill(NONE);
    const faces = new TripleTable(tets.length);
    const firstCorners: number[] = [];
    tets.forEach((vertex, corner) => {
      stars[vertex].push(corner);
      const [a, b, c] = this.faceOpposite(corner).sort((p, q) => p - q);
      const other = (firstCorners[faces.add(a, b, c)] ??= corner);
      if (other !== corner) [this.facing[corner], this.facing[other]] = [other, corner];
    });
  }

  faceOpposite(corner: number): number[] {
    return FACES[corner & 3].map((other) => this.tets[(corner & ~3) + other]);
  }

  /** Whether no tetrahedron is left beyond the face opposite a corner. */
  isBare(corner: number): boolean {
    return this.facing[corner] === NONE || this.isGone[this.facing[corner] >> 2] === 1;
  }

  /** Whether some face on the outside has all these vertices. */
  isExposed(vertices: number[]): boolean {
    for (const own of this.stars[vertices[0]]) {
      for (let corner = own & ~3; corner <= (own | 3); corner++) {
        if (!this.isBare(corner)) continue;
        const face = this.faceOpposite(corner);
        if (vertices.every((vertex) => face.includes(vertex))) return true;
      }
    }
    return false;
  }

  /** 1 / the square of the height of a corner above the opposite face. */
  steepnessAt(corner: number): number {
    const volume = volumeOf(this.points, this.tets, corner >> 2);
    const [a, b, c] = this.faceOpposite(corner);
    const [x, y, z] = areaVector(this.points, a, b, c);
    return (x * x + y * y + z * z) / (volume * volume);
  }

  /** The sum of that over a tetrahedron. It is 3 or 6 in a cube, and the substep that it needs falls with its root. */
  flatnessOf(tet: number): number {
    return this.steepnessAt(4 * tet) + this.steepnessAt(4 * tet + 1) + this.steepnessAt(4 * tet + 2) + this.steepnessAt(4 * tet + 3);
  }

  remove(tet: number): void {
    const { tets, stars } = this;
    this.isGone[tet] = 1;
    for (const corner of cornersOf(tet)) stars[tets[corner]].splice(stars[tets[corner]].indexOf(corner), 1);
  }

  putBack(tet: number): void {
    this.isGone[tet] = 0;
    for (const corner of cornersOf(tet)) this.stars[this.tets[corner]].push(corner);
  }

  private findHomes(cubes: Cube[], vertexAt: Int32Array): void {
    const { points, homes } = this;
    const keys = this.stars.map((_, vertex) => points.subarray(3 * vertex, 3 * vertex + 3).join());
    const counts = new Map<string, number>();
    for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
    vertexAt.forEach((vertex, at) => {
      if (counts.get(keys[vertex]) === 1) return;
      const start = pointOf(points, vertex);
      for (const sample of cubes[at >> 3].samples) {
        if (start.distanceTo(sample) < (homes.get(vertex)?.distanceTo(start) ?? Infinity)) homes.set(vertex, Vec3.from(sample));
      }
    });
  }
}
