// Groups the sides of a mesh's triangles by the region of space that they face. Round an edge, each side faces the same region as
// the one that looks back at it, whatever the windings are. A side is numbered as in edges.ts, and a group by its least side.
import { pointOf } from '../math/triangles';
import { Edges } from './edges';
import { along, areaVector } from './points';
import type { WeldedMesh } from './weld';

/** In radians. Where the faces of two parts lie on each other, each is turned this far into its own part, as its winding shows that. */
const NUDGE = 1e-4;

export interface Shells {
  /** For each side, its patch: the sides that it reaches over edges with just two triangles. */
  patches: Int32Array;
  /** For each side, its shell: the whole connected wall of the region that it faces. */
  shells: Int32Array;
}

/** Of the tetrahedron between a triangle and the mesh's first vertex. It is above 0 if the triangle faces away from that. */
export function volumeUnder({ vertices, corners }: WeldedMesh, triangle: number): number {
  const a = corners[3 * triangle];
  return along(areaVector(vertices, a, corners[3 * triangle + 1], corners[3 * triangle + 2]), vertices, corners[0], a) / 6;
}

export function rootOf(parents: Int32Array, side: number): number {
  while (parents[side] !== side) side = parents[side] = parents[parents[side]];
  return side;
}

/** The sides are in order round their edge. */
function joinRound(parents: Int32Array, sides: number[]): void {
  for (let i = 0; i < sides.length; i++) {
    const [a, b] = [rootOf(parents, sides[i]), rootOf(parents, sides[(i + 1) % sides.length] ^ 1)];
    parents[Math.max(a, b)] = Math.min(a, b);
  }
}

/** A patch that goes on over an edge only touches the others there, so its two triangles are left out. */
function endingAt(sides: number[], patches: Int32Array): number[] {
  const ending = new Map<number, number[]>();
  for (const side of sides) {
    if (ending.get(patches[side ^ 1])?.pop() !== undefined) continue;
    if (!ending.get(patches[side])?.push(side)) ending.set(patches[side], [side]);
  }
  return [...ending.values()].flat();
}

/** Anticlockwise about the edge between two vertices. */
function sortRound({ vertices, corners }: WeldedMesh, from: number, to: number, sides: number[], nudge: number): number[] {
  const axis = pointOf(vertices, to).sub(pointOf(vertices, from)).normalize();
  const u = axis.cross(Math.abs(axis.x) < 0.5 ? [1, 0, 0] : [0, 1, 0]);
  const v = axis.cross(u);
  const turns = sides.map((side) => {
    // The normals are in the same order as the triangles, a right angle on.
    const first = 3 * (side >> 1);
    const n = areaVector(vertices, corners[first], corners[first + 1], corners[first + 2]);
    const sign = side & 1 ? -1 : 1;
    const [alongU, alongV] = [u.x * n[0] + u.y * n[1] + u.z * n[2], v.x * n[0] + v.y * n[1] + v.z * n[2]];
    const [x, y] = [sign * alongU + nudge * alongV, sign * alongV - nudge * alongU];
    // This grows with the angle, and needs no arctangent.
    const fall = x / (Math.abs(x) + Math.abs(y) + Number.MIN_VALUE);
    return { side, angle: y < 0 ? fall - 1 : 1 - fall };
  });
  return turns.sort((a, b) => a.angle - b.angle).map(({ side }) => side);
}

/** Null if the mesh has a rim. That of a doubled triangle is none, since such a fin is closed on itself. */
export function shellsOf(mesh: WeldedMesh): Shells | null {
  const edges = new Edges(mesh);
  const parents = new Int32Array((2 * mesh.corners.length) / 3).map((_, side) => side);
  const junctions: number[] = [];
  for (let edge = 0; edge < edges.count; edge++) {
    const sides = edges.sidesAt(edge);
    if (sides.length === 1 && !mesh.doubled[sides[0] >> 1]) return null;
    if (sides.length === 2) joinRound(parents, sides);
    else if (sides.length > 0) junctions.push(edge);
  }
  const patches = parents.map((_, side) => rootOf(parents, side));

  let volume = 0;
  for (let triangle = 0; 3 * triangle < mesh.corners.length; triangle++) volume += volumeUnder(mesh, triangle);
  for (const edge of junctions) {
    const sides = endingAt(edges.sidesAt(edge), patches);
    joinRound(parents, sortRound(mesh, edges.endOf(edge, 0), edges.endOf(edge, 1), sides, volume < 0 ? -NUDGE : NUDGE));
  }
  return { patches, shells: parents.map((_, side) => rootOf(parents, side)) };
}
