// Finds the triangles of a fine mesh that would bridge a tear in the cloth that carries it.
import { TripleTable } from '../../geometry/triple-table';
import { edgeKey, nextCorner } from '../../math/triangles';

/** How many triangles are searched for the way between two. The edge of a fine mesh seldom crosses more than a few. */
const MOST_SEARCHED = 256;

/** For each side of a triangle, named by the corner at which it starts, the sides that lay along it before any tear. */
function sidesAlong(corners: Int32Array, rest: readonly number[]): number[][] {
  // A vertex that a tear made has the same place at rest as the one that it was split from.
  const byPlace = new Map<string, number>();
  const originals = Array.from({ length: rest.length / 3 }, (_, vertex) => {
    const place = rest.slice(3 * vertex, 3 * vertex + 3).join();
    if (!byPlace.has(place)) byPlace.set(place, vertex);
    return byPlace.get(place) as number;
  });
  const byEdge = new Map<number, number[]>();
  return Array.from(corners, (vertex, corner) => {
    const key = edgeKey(originals[vertex], originals[corners[nextCorner(corner)]]);
    const sides = byEdge.get(key) ?? [];
    byEdge.set(key, sides);
    sides.push(corner);
    return sides;
  });
}

/** The pairs of sides that the shortest way between two triangles crosses. */
function wayBetween(from: number, to: number, along: number[][]): number[] {
  const ways = new Map<number, number[]>([[from, []]]);
  for (const [triangle, way] of ways) {
    for (let side = 3 * triangle; side < 3 * triangle + 3; side++) {
      for (const other of along[side]) {
        const next = Math.floor(other / 3);
        if (next === to) return [...way, side, other];
        if (!ways.has(next) && ways.size < MOST_SEARCHED) ways.set(next, [...way, side, other]);
      }
    }
  }
  return [];
}

export class Bridges {
  private readonly ways: number[][] = [];
  /** For the edge from each corner of the fine mesh, its place in `ways`. */
  private readonly wayAt: Uint32Array;

  /** `cells` has the triangle of the cloth for each vertex of the fine mesh. */
  constructor(indices: Uint32Array, cells: Int32Array, corners: Int32Array, rest: readonly number[]) {
    const along = sidesAlong(corners, rest);
    const pairs = new TripleTable(indices.length + 1);
    this.wayAt = indices.map((vertex, corner) => {
      const [a, b] = [cells[vertex], cells[indices[nextCorner(corner)]]];
      const pair = pairs.add(Math.min(a, b), Math.max(a, b), 0);
      this.ways[pair] ??= a === b ? [] : wayBetween(Math.min(a, b), Math.max(a, b), along);
      return pair;
    });
  }

  /** Gives a test of the edge from a corner of the fine mesh, for the cloth's corners as they are now. */
  tornIn(corners: Int32Array): (corner: number) => boolean {
    const edgeAt = (side: number): number => edgeKey(corners[side], corners[nextCorner(side)]);
    const isTorn = this.ways.map((way) => way.some((side, i) => i % 2 === 0 && edgeAt(side) !== edgeAt(way[i + 1])));
    return (corner) => isTorn[this.wayAt[corner]];
  }
}
