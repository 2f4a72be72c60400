// Quickhull (Barber, Dobkin and Huhdanpaa 1996). The furthest point of all goes in next, so a hull that stops early is a good one.
// Coordinates are integers, and which side of a triangle a point is on is decided exactly, so no input can tangle the mesh.
import { nextCorner, previousCorner } from '../math/triangles';
import { areaVector, distanceSquared, lengthOf } from './points';
import { MOST_HULL_VERTICES } from './polyhedron';
import type { Simplex } from './simplex';

/** The size of a cloud, 2⁵⁰, at which differences of its coordinates are still exact. */
export const GRID = 0x4000000000000;
/** The squared sine, 2⁻³², of a corner so sharp that rounding could turn its triangle's normal by more than 2⁻³⁵. */
const SLIVER = 1 / 0x100000000;
/** So a height above a triangle is wrong by less than this, which is 2⁻³² of the grid. */
const ROUNDING = 0x40000;
/** A point that is further out than this share of the cloud's thickness goes in. A share of its length would blunt sharp edges. */
const OUTSIDE = 1e-6;
/** Later points can bury earlier ones. This many steps for each vertex bound the time if they keep doing so. */
const MOST_STEPS = 4;
const NONE = -1;

/** Its typed arrays are overwritten by the next hull. */
export interface TriangleHull {
  /** For each vertex, the point that it is. */
  sources: number[];
  /** For each vertex, a corner at it. */
  starts: number[];
  /** x, y and z of each vertex. */
  positions: Float64Array;
  /** Those in use. */
  triangles: number[];
  /** The vertex at each corner. */
  corners: Int32Array;
  /** For each corner, the one whose edge runs back along its own. */
  twins: Int32Array;
  /** For each triangle, its unit normal and offset. */
  planes: Float64Array;
}

let positions = /* @__PURE__ */ new Float64Array(0);
let corners = /* @__PURE__ */ new Int32Array(0);
let twins = /* @__PURE__ */ new Int32Array(0);
let planes = /* @__PURE__ */ new Float64Array(0);
/** For each triangle, the first in a linked list of the points outside it. That is the furthest one. */
let firsts = /* @__PURE__ */ new Int32Array(0);
/** For each triangle, the height of that point, or 0 if it has none, or `NONE` if the triangle is not in use. */
let heights = /* @__PURE__ */ new Float64Array(0);

function reserve(vertices: number): void {
  if (positions.length >= 3 * vertices) return;
  const triangles = 2 * vertices;
  [positions, planes, heights] = [3 * vertices, 4 * triangles, triangles].map((length) => new Float64Array(length));
  [corners, twins, firsts] = [3 * triangles, 3 * triangles, triangles].map((length) => new Int32Array(length));
}

export const triangleOf = (corner: number): number => (corner / 3) | 0;

/** The next corner at the same vertex, anticlockwise from outside. */
export const cornerAround = (hull: TriangleHull, corner: number): number => hull.twins[previousCorner(corner)];

/** Anticlockwise from outside. */
export function neighboursOf(hull: TriangleHull, vertex: number): number[] {
  const neighbours: number[] = [];
  let corner = hull.starts[vertex];
  do neighbours.push(hull.corners[nextCorner(corner)]);
  while ((corner = cornerAround(hull, corner)) !== hull.starts[vertex]);
  return neighbours;
}

export const heightAbove = (triangle: number, points: Float64Array, point: number): number =>
  planes[4 * triangle] * points[3 * point] +
  planes[4 * triangle + 1] * points[3 * point + 1] +
  planes[4 * triangle + 2] * points[3 * point + 2] -
  planes[4 * triangle + 3];

function exactOffset(points: Float64Array, triangle: number, point: number): bigint[] {
  const from = 3 * corners[3 * triangle];
  return [BigInt(points[3 * point] - points[from]), BigInt(points[3 * point + 1] - points[from + 1]), BigInt(points[3 * point + 2] - points[from + 2])];
}

function exactNormal(points: Float64Array, triangle: number): bigint[] {
  const u = exactOffset(points, triangle, corners[3 * triangle + 1]);
  const v = exactOffset(points, triangle, corners[3 * triangle + 2]);
  return [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
}

function isAbove(triangle: number, points: Float64Array, point: number): boolean {
  const height = heightAbove(triangle, points, point);
  if (Math.abs(height) > ROUNDING) return height > 0;
  const n = exactNormal(points, triangle);
  const v = exactOffset(points, triangle, point);
  return n[0] * v[0] + n[1] * v[1] + n[2] * v[2] > 0n;
}

function join(corner: number, twin: number): void {
  twins[corner] = twin;
  twins[twin] = corner;
}

class Quickhull {
  /** For each point, the next in its list. */
  private readonly nexts: Int32Array;
  private readonly tolerance: number;
  private slots = 0;
  private readonly free: number[] = [];
  /** The corners, of triangles that stay, whose edges surround those that the new vertex sees. They are in order. */
  private horizon: number[] = [];
  /** The lists of the triangles that it sees. */
  private orphans: number[] = [];

  constructor(
    private readonly points: Float64Array,
    simplex: Simplex,
  ) {
    this.nexts = new Int32Array(points.length / 3);
    this.tolerance = Math.max(OUTSIDE * simplex.thickness, ROUNDING);
    const [a, b, c, apex] = simplex.corners;
    this.addTriangle(a, b, c);
    this.horizon = [2, 1, 0];
    const cone = [0, ...this.addCone(apex)];
    for (let point = 0; point < this.nexts.length; point++) this.assign(point, cone);
  }

  grow(mostVertices: number): void {
    const steps = MOST_STEPS * Math.max(mostVertices, MOST_HULL_VERTICES);
    // By Euler's formula, V vertices make 2V − 4 triangles.
    for (let step = 0; step < steps && this.slots - this.free.length < 2 * mostVertices - 4; step++) {
      let best = 0;
      for (let triangle = 1; triangle < this.slots; triangle++) if (heights[triangle] > heights[best]) best = triangle;
      if (heights[best] <= 0) return;
      const eye = firsts[best];
      this.horizon = [];
      this.orphans = [];
      this.remove(best);
      for (let corner = 3 * best; corner < 3 * best + 3; corner++) this.cross(corner, eye);
      const cone = this.addCone(eye);
      for (const first of this.orphans) {
        for (let point = first, next; point !== NONE; point = next) {
          next = this.nexts[point];
          if (point !== eye) this.assign(point, cone);
        }
      }
    }
  }

  /** Numbers the vertices. */
  finish(): TriangleHull {
    const hull: TriangleHull = { sources: [], starts: [], positions, triangles: [], corners, twins, planes };
    const vertices = this.nexts.fill(NONE);
    for (let triangle = 0; triangle < this.slots; triangle++) {
      if (heights[triangle] === NONE) continue;
      hull.triangles.push(triangle);
      for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        const point = corners[corner];
        if (vertices[point] === NONE) {
          vertices[point] = hull.sources.push(point) - 1;
          hull.starts.push(corner);
          for (let axis = 0; axis < 3; axis++) positions[3 * vertices[point] + axis] = this.points[3 * point + axis];
        }
        corners[corner] = vertices[point];
      }
    }
    return hull;
  }

  private addTriangle(a: number, b: number, c: number): number {
    const { points } = this;
    const triangle = this.free.pop() ?? this.slots++;
    corners[3 * triangle] = a;
    corners[3 * triangle + 1] = b;
    corners[3 * triangle + 2] = c;
    firsts[triangle] = NONE;
    heights[triangle] = 0;
    const normal = areaVector(points, a, b, c);
    let length = lengthOf(normal);
    if (length * length < SLIVER * distanceSquared(points, a, b) * distanceSquared(points, a, c)) {
      normal.set(exactNormal(points, triangle).map(Number));
      length = lengthOf(normal);
    }
    const scale = 1 / length;
    for (let axis = 0; axis < 3; axis++) planes[4 * triangle + axis] = normal[axis] * scale;
    planes[4 * triangle + 3] = (normal[0] * points[3 * a] + normal[1] * points[3 * a + 1] + normal[2] * points[3 * a + 2]) * scale;
    return triangle;
  }

  /** Joins the horizon to a new vertex. */
  private addCone(eye: number): number[] {
    const cone: number[] = [];
    for (const corner of this.horizon) {
      const triangle = this.addTriangle(corners[nextCorner(corner)], corners[corner], eye);
      join(3 * triangle, corner);
      cone.push(triangle);
    }
    for (let i = 0, last = cone.length - 1; i < cone.length; last = i++) join(3 * cone[last] + 1, 3 * cone[i] + 2);
    return cone;
  }

  private remove(triangle: number): void {
    if (firsts[triangle] !== NONE) this.orphans.push(firsts[triangle]);
    heights[triangle] = NONE;
    this.free.push(triangle);
  }

  /** Goes over an edge of a removed triangle, and removes all beyond it that the eye sees. */
  private cross(corner: number, eye: number): void {
    const twin = twins[corner];
    const triangle = triangleOf(twin);
    if (heights[triangle] === NONE) return;
    if (isAbove(triangle, this.points, eye)) {
      this.remove(triangle);
      this.cross(nextCorner(twin), eye);
      this.cross(previousCorner(twin), eye);
    } else this.horizon.push(twin);
  }

  /** Lists a point with the triangle that it is furthest outside, if any. */
  private assign(point: number, triangles: number[]): void {
    const { points, nexts } = this;
    let best = NONE;
    let most = this.tolerance;
    for (let i = 0; i < triangles.length; i++) {
      const height = heightAbove(triangles[i], points, point);
      if (height <= most) continue;
      most = height;
      best = triangles[i];
    }
    if (best === NONE) return;
    const first = firsts[best];
    if (most > heights[best]) {
      heights[best] = most;
      firsts[best] = point;
      nexts[point] = first;
    } else {
      nexts[point] = nexts[first];
      nexts[first] = point;
    }
  }
}

/** The coordinates are integers that span about `GRID`, and the simplex is not flat. */
export function quickhull(points: Float64Array, simplex: Simplex, mostVertices: number): TriangleHull {
  reserve(Math.max(mostVertices, MOST_HULL_VERTICES));
  const builder = new Quickhull(points, simplex);
  builder.grow(mostVertices);
  return builder.finish();
}
