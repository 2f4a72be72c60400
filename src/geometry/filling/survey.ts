// Finds the cubes of a lattice that a solid reaches, and points that stand for its surface. The lattice starts at the origin.
import { Vec3 } from '../../math/vec3';
import type { Solid } from './solid';

/** Lines along x through each cube. With two Fibonacci numbers they are spread evenly, and no two share a y or a z. */
const LINES = 21;
const STAGGER = 13;
/** As a share of a cube: how far to each side of it a line stands for the solid. */
const LINE_RADIUS = 0.1;
/** Each eighth of a cube keeps the points of the surface that lie furthest in these directions, which include its sharp corners. */
const DIRECTIONS = [
  1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 1, 1, 1, 1, 1, -1, 1, -1, 1, 1, -1, -1, -1, 1, 1, -1, 1, -1, -1, -1, 1, -1, -1, -1,
];
/** Ties go to the point that leads in this direction, so that those of a flat face are at its corners. */
const TIE_BREAK = [1e-4, 2e-5, 4e-6];
/** As a share of a cube: how far a triangle must pass a wall to be in the next cube, and how near two samples may be. */
const REACH = 1e-4;
const SAMPLE_SPACING = 1 / 12;

export interface Lattice {
  /** Along each axis: the number of cubes, and their edge in cells. */
  counts: number[];
  edges: number[];
}

export interface Cube {
  /** In the lattice. */
  place: number[];
  /** Round what it holds of the solid, in cubes. */
  bounds: number[];
  /** Points of the surface in it, in cells. */
  samples: number[][];
}

export interface Survey {
  /** By `keyOf` their places. */
  cubes: Map<string, Cube>;
  /** x, y and z of points of the surface, in cells. */
  samples: number[];
  /** The volume that the mesh encloses more than once, and its first moment, in cells. */
  excess: number;
  excessMoment: Vec3;
}

export const keyOf = (x: number, y: number, z: number): string => `${x} ${y} ${z}`;

/** Splits a convex polygon, which is a list of points, where a coordinate has a value. */
function split(polygon: number[][], axis: number, value: number): number[][][] {
  const halves: number[][][] = [[], []];
  polygon.forEach((point, i) => {
    const next = polygon[(i + 1) % polygon.length];
    const [here, there] = [point[axis] - value, next[axis] - value];
    if (here <= 0) halves[0].push(point);
    if (here >= 0) halves[1].push(point);
    if (here * there >= 0) return;
    const crossing = point.map((part, each) => (each === axis ? value : part + ((next[each] - part) * here) / (here - there)));
    for (const half of halves) half.push(crossing);
  });
  return halves;
}

/** Visits the pieces that the planes at whole coordinates cut a polygon into. */
function dice(polygon: number[][], visit: (piece: number[][]) => void, axis = 0): void {
  if (axis === 3) {
    visit(polygon);
    return;
  }
  let [least, most] = [Infinity, -Infinity];
  for (const point of polygon) [least, most] = [Math.min(least, point[axis]), Math.max(most, point[axis])];
  let rest = polygon;
  for (let wall = Math.ceil(least + 2 * REACH); wall < most - 2 * REACH; wall++) {
    const [below, above] = split(rest, axis, wall);
    dice(below, visit, axis + 1);
    rest = above;
  }
  dice(rest, visit, axis + 1);
}

/** `onCube` is given the number of cubes whenever that grows, and may throw. */
export function survey(solid: Solid, { counts, edges }: Lattice, onCube: (count: number) => void): Survey {
  const cubes = new Map<string, Cube>();
  function include(place: number[], low: number[], high: number[]): Cube {
    const key = keyOf(place[0], place[1], place[2]);
    const cube = cubes.get(key) ?? { place, bounds: [...low, ...high], samples: [] };
    for (let axis = 0; axis < 3; axis++) {
      cube.bounds[axis] = Math.min(cube.bounds[axis], low[axis]);
      cube.bounds[axis + 3] = Math.max(cube.bounds[axis + 3], high[axis]);
    }
    if (!cubes.has(key)) onCube(cubes.set(key, cube).size);
    return cube;
  }

  const samples = new Map<string, number[]>();
  for (const { place, points } of findExtremes(solid, { counts, edges }, (eighths) => onCube(Math.ceil(eighths / 8)))) {
    const cube = place.map((half) => half >> 1);
    for (const halves of new Set(points)) {
      const point = halves.map((part) => part / 2);
      const sample = point.map((part, axis) => part * edges[axis]);
      include(cube, point, point).samples.push(sample);
      const [x, y, z] = point.map((part) => Math.round(part / SAMPLE_SPACING));
      if (!samples.has(keyOf(x, y, z))) samples.set(keyOf(x, y, z), sample);
    }
  }

  let [excess, excessMoment] = [0, new Vec3()];
  const rows = new Map(Array.from(cubes.values(), ({ place: [, y, z] }) => [keyOf(0, y, z), [y, z]]));
  for (const [row, layer] of rows.values()) {
    for (let line = 0; line < LINES; line++) {
      const [y, z] = [row + (line + 0.5) / LINES, layer + (((line * STAGGER) % LINES) + 0.5) / LINES];
      for (const { from, to, winding } of solid.spansAt(y * edges[1], z * edges[2])) {
        const volume = ((winding - 1) * (to - from) * edges[1] * edges[2]) / LINES;
        excess += volume;
        excessMoment = excessMoment.add([(volume * (from + to)) / 2, volume * y * edges[1], volume * z * edges[2]]);
        const [start, end] = [from / edges[0], to / edges[0]];
        for (let x = Math.floor(start + REACH); x < end - REACH; x++) {
          include([x, row, layer], [Math.max(x, start), y - LINE_RADIUS, z - LINE_RADIUS], [Math.min(x + 1, end), y + LINE_RADIUS, z + LINE_RADIUS]);
        }
      }
    }
  }
  return { cubes, samples: [...samples.values()].flat(), excess, excessMoment };
}

interface Extremes {
  place: number[];
  /** For each of the directions. */
  points: number[][];
  leads: number[];
}

/** Of the surface in each eighth of a cube that it meets. Places and points are in halves of a cube. */
function findExtremes({ vertices, corners }: Solid, { counts, edges }: Lattice, onEighth: (count: number) => void): Iterable<Extremes> {
  const eighths = new Map<string, Extremes>();
  const inHalves = (vertex: number): number[] => edges.map((edge, axis) => (2 * vertices[3 * vertex + axis]) / edge);
  for (let first = 0; first < corners.length; first += 3) {
    const triangle = [inHalves(corners[first]), inHalves(corners[first + 1]), inHalves(corners[first + 2])];
    const [a, b, c] = triangle.map(([x, y, z]) => new Vec3(x, y, z));
    // A triangle that lies in a wall belongs to the cube behind it.
    const outward = b.sub(a).cross(c.sub(a)).normalize().toArray();
    dice(triangle, (piece) => {
      const place = counts.map((count, axis) => {
        const middle = piece.reduce((sum, point) => sum + point[axis], 0) / piece.length;
        return Math.min(Math.max(Math.floor(middle - 2 * REACH * outward[axis]), 0), 2 * count - 1);
      });
      const key = keyOf(place[0], place[1], place[2]);
      const eighth = eighths.get(key) ?? { place, points: [], leads: [] };
      if (eighth.points.length === 0) onEighth(eighths.set(key, eighth).size);
      for (const point of piece) {
        const tie = TIE_BREAK[0] * point[0] + TIE_BREAK[1] * point[1] + TIE_BREAK[2] * point[2];
        for (let i = 0; 3 * i < DIRECTIONS.length; i++) {
          const lead = DIRECTIONS[3 * i] * point[0] + DIRECTIONS[3 * i + 1] * point[1] + DIRECTIONS[3 * i + 2] * point[2] + tie;
          if (i < eighth.leads.length && lead <= eighth.leads[i]) continue;
          eighth.leads[i] = lead;
          eighth.points[i] = point;
        }
      }
    });
  }
  return eighths.values();
}
