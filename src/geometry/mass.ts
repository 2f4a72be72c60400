// The volume, centre and inertia of hulls and meshes.
import { pointOf } from '../math/triangles';
import type { Vec3 } from '../math/vec3';
import { cavitiesAmong } from './cavities';
import { Edges } from './edges';
import { partsOf } from './parts';
import { along, areaVector, lengthOf } from './points';
import type { Polyhedron } from './polyhedron';
import { weld } from './weld';

/**
 * The gaps that are closed, as shares of a mesh's extent. The first that gives a solid is used. The usual one allows for
 * rounding to 32-bit floats. The next keeps a sheet that is thinner than that, and the last suits a model that is far from its origin.
 */
const GAPS = [1e-6, 1e-9, 1e-4];

/** At a density of 1. */
export interface UnitMass {
  volume: number;
  centre: Vec3;
  /** About `centre`: the xx, yy, zz, xy, yz and zx entries of the tensor. */
  inertia: [number, number, number, number, number, number];
}

interface Simplices {
  thickness?: number;
  /** The vertex that the tetrahedra share. */
  origin?: number;
  /** What a triangle's signed volume counts as. */
  amend?: (volume: number, triangle: number) => number;
}

/**
 * Sums over simplices: the triangles themselves if they have a thickness, and else the signed tetrahedra that join them to a vertex.
 * With k corners p, their sum s and a volume V, ∫x = V s / k and ∫x xᵀ = V (s sᵀ + Σ p pᵀ) / (k (k + 1)).
 * Positions are taken from that vertex, so nothing is lost far from the origin.
 */
export function integrate(
  vertices: Float64Array,
  corners: ArrayLike<number>,
  { thickness, origin = corners.length > 0 ? corners[0] : 0, amend }: Simplices = {},
): UnitMass {
  const k = thickness === undefined ? 4 : 3;
  const offset = (vertex: number, axis: number): number => vertices[3 * vertex + axis] - vertices[3 * origin + axis];
  const first = [0, 0, 0];
  const second = [0, 0, 0, 0, 0, 0];
  let volume = 0;
  for (let corner = 0; corner < corners.length; corner += 3) {
    const [a, b, c] = [corners[corner], corners[corner + 1], corners[corner + 2]];
    const area = areaVector(vertices, a, b, c);
    const signed = thickness === undefined ? along(area, vertices, origin, a) / 6 : (lengthOf(area) * thickness) / 2;
    const part = amend ? amend(signed, corner / 3) : signed;
    volume += part;
    for (let i = 0; i < 3; i++) {
      const j = (i + 1) % 3;
      const [ai, bi, ci, aj, bj, cj] = [offset(a, i), offset(b, i), offset(c, i), offset(a, j), offset(b, j), offset(c, j)];
      const sum = ai + bi + ci;
      first[i] += part * sum;
      second[i] += part * (sum * sum + ai * ai + bi * bi + ci * ci);
      second[i + 3] += part * (sum * (aj + bj + cj) + ai * aj + bi * bj + ci * cj);
    }
  }
  const centre = first.map((sum) => (volume > 0 ? sum / (k * volume) : 0));
  const [xx, yy, zz, xy, yz, zx] = second.map((sum, i) => sum / (k * (k + 1)) - volume * centre[i % 3] * centre[i < 3 ? i : (i + 1) % 3]);
  return { volume, centre: pointOf(vertices, origin).add(centre), inertia: [yy + zz, zz + xx, xx + yy, 0 - xy, 0 - yz, 0 - zx] };
}

export function cornersOf({ faces }: Polyhedron): number[] {
  const corners: number[] = [];
  for (const face of faces) for (let i = 2; i < face.length; i++) corners.push(face[0], face[i - 1], face[i]);
  return corners;
}

export const polyhedronMass = (hull: Polyhedron): UnitMass => integrate(hull.vertices, cornersOf(hull));

/**
 * The triangles that bound what a mesh encloses, anticlockwise from outside. Null if it is not closed or holds no volume.
 * `indices` has three for each triangle, all in range, in any winding. A part that is wholly inside another is a cavity.
 * It can also be null where parts of mixed windings share edges and their faces partly cover each other.
 */
export function boundaryOf(vertices: Float64Array, indices: Uint32Array): { corners: number[]; mass: UnitMass } | null {
  for (const gap of GAPS) {
    const parts = partsOf(weld(vertices, indices, gap));
    if (!parts?.length) continue;
    const cavities = cavitiesAmong(vertices, parts);
    const corners: number[] = [];
    for (const part of parts) for (const vertex of cavities.has(part) ? part.corners.reverse() : part.corners) corners.push(vertex);
    const mass = integrate(vertices, corners);
    return mass.volume > 0 ? { corners, mass } : null;
  }
  return null;
}

/** Of what {@link boundaryOf} finds. Where parts only overlap, both count. */
export const solidMass = (vertices: Float64Array, indices: Uint32Array): UnitMass | null => boundaryOf(vertices, indices)?.mass ?? null;

/** The ends of an edge at which a mesh is open even with the widest gaps closed, or null. One with a single triangle comes first. */
export function findRim(vertices: Float64Array, indices: Uint32Array): [number, number] | null {
  const mesh = weld(vertices, indices, Math.max(...GAPS));
  const edges = new Edges(mesh);
  let rim: [number, number] | null = null;
  for (let edge = 0; edge < edges.count; edge++) {
    const { length } = edges.sidesAt(edge).filter((side) => !mesh.doubled[side >> 1]);
    if (length === 1 || (length % 2 === 1 && !rim)) rim = [edges.endOf(edge, 0), edges.endOf(edge, 1)];
    if (length === 1) break;
  }
  return rim;
}

/** The surface as a thin shell, whose volume is its area × `thickness`. A doubled triangle counts once. */
export function shellMass(vertices: Float64Array, indices: Uint32Array, thickness: number): UnitMass {
  return integrate(vertices, weld(vertices, indices, Math.min(...GAPS)).corners, { thickness });
}
