// How a coarse mesh of cells, triangles or tetrahedra, carries a fine one: Phong deformation (James, "Phong Deformation: A Better C0
// Interpolant for Embedded Deformation", 2020). Each coarse vertex, made at Xᵢ and now at xᵢ, takes the mean Fᵢ of the deformation
// gradients of its cells. A triangle's gradient also takes its unit normal along. A fine vertex X, whose nearest point of a cell is
// P = Σ βᵢ Xᵢ, goes to
//   Σ βᵢ (xᵢ + ½ Fᵢ (P − Xᵢ) + Fᵢ (X − P)) = Σ βᵢ (xᵢ − ½ Fᵢ Xᵢ + Fᵢ (X − ½ P)).
// The second term bends flat cells into a smooth shape, and the third carries what lies off them. A rigid motion is exact.
import { CellSearch } from '../../geometry/nearest';
import type { FloatArray } from '../../input/output';

/** A cell that has less volume than this share of the product of its edges has no gradient. */
const FLAT = 1e-5;
/** Of the affine map at a coarse vertex, by columns. */
const MAP = 12;

const edges = /* @__PURE__ */ new Float64Array(9);
const blended = /* @__PURE__ */ new Float64Array(9);
const products = /* @__PURE__ */ new Float64Array(9);

/** Of the columns of a matrix that start at `a` and `b`. */
function writeCross(matrix: Float64Array, a: number, b: number, out: Float64Array, to: number): void {
  out[to] = matrix[a + 1] * matrix[b + 2] - matrix[a + 2] * matrix[b + 1];
  out[to + 1] = matrix[a + 2] * matrix[b] - matrix[a] * matrix[b + 2];
  out[to + 2] = matrix[a] * matrix[b + 1] - matrix[a + 1] * matrix[b];
}

/** The columns of the cofactor matrix, which are the rows of the inverse × the determinant. */
function writeCofactors(matrix: Float64Array, out: Float64Array, to: number): void {
  writeCross(matrix, 3, 6, out, to);
  writeCross(matrix, 6, 0, out, to + 3);
  writeCross(matrix, 0, 3, out, to + 6);
}

/** Fills `edges` with those of a cell from its first corner. A triangle's third is its unit normal. */
function findEdges(points: Float64Array, corners: Int32Array, first: number, width: number): void {
  const from = 3 * corners[first];
  for (let edge = 0; edge < width - 1; edge++) {
    const to = 3 * corners[first + edge + 1];
    edges[3 * edge] = points[to] - points[from];
    edges[3 * edge + 1] = points[to + 1] - points[from + 1];
    edges[3 * edge + 2] = points[to + 2] - points[from + 2];
  }
  if (width === 4) return;
  writeCross(edges, 0, 3, edges, 6);
  const scale = 1 / (Math.sqrt(edges[6] * edges[6] + edges[7] * edges[7] + edges[8] * edges[8]) + 1e-300);
  for (let i = 6; i < 9; i++) edges[i] *= scale;
}

/** The coarse mesh between two tears. Its cells keep their numbers, but their corners may pass to new vertices. */
export class Carrier {
  /** x, y and z of each vertex, now. */
  readonly positions: Float64Array;
  /** For each vertex: the columns of F, and x − ½ F X. */
  readonly maps: Float64Array;
  /** For each vertex, where it was in the pose that was bound, and the sum of the sizes of its cells. */
  private readonly places: Float64Array;
  private readonly totals: Float64Array;

  /** A cell that `isLost` adds nothing to the gradients. */
  constructor(
    private readonly binding: Binding,
    readonly corners: Int32Array,
    count: number,
    private readonly isLost: Uint8Array,
  ) {
    const { width, sizes } = binding;
    this.positions = new Float64Array(3 * count);
    this.maps = new Float64Array(MAP * count);
    this.places = new Float64Array(3 * count);
    this.totals = new Float64Array(count).fill(1e-300);
    corners.forEach((vertex, corner) => {
      const cell = Math.floor(corner / width);
      for (let axis = 0; axis < 3; axis++) this.places[3 * vertex + axis] = binding.points[3 * binding.corners[corner] + axis];
      if (!isLost[cell]) this.totals[vertex] += sizes[cell];
    });
  }

  /** From `positions`. */
  findMaps(): void {
    const { positions, maps, places, totals, corners, isLost } = this;
    const { width, inverses } = this.binding;
    maps.fill(0);
    for (let cell = 0, first = 0; first < corners.length; cell++, first += width) {
      if (isLost[cell]) continue;
      findEdges(positions, corners, first, width);
      for (let column = 0, at = 9 * cell; column < 3; column++, at++) {
        const a = inverses[at];
        const b = inverses[at + 3];
        const c = inverses[at + 6];
        const x = a * edges[0] + b * edges[3] + c * edges[6];
        const y = a * edges[1] + b * edges[4] + c * edges[7];
        const z = a * edges[2] + b * edges[5] + c * edges[8];
        for (let corner = first; corner < first + width; corner++) {
          const to = MAP * corners[corner] + 3 * column;
          maps[to] += x;
          maps[to + 1] += y;
          maps[to + 2] += z;
        }
      }
    }
    for (let vertex = 0, at = 0, from = 0; vertex < totals.length; vertex++, at += MAP, from += 3) {
      const scale = 1 / totals[vertex];
      for (let i = at; i < at + 9; i++) maps[i] *= scale;
      for (let axis = 0, i = at; axis < 3; axis++, i++) {
        maps[i + 9] = positions[from + axis] - 0.5 * (maps[i] * places[from] + maps[i + 3] * places[from + 1] + maps[i + 6] * places[from + 2]);
      }
    }
  }
}

export class Binding {
  /** For each cell: its area or volume, times 2 or 6, or 0 if it carries nothing. */
  readonly sizes: Float64Array;
  /** For each cell: the rows of the inverse of the matrix of its edges, times its size. */
  readonly inverses: Float64Array;
  /** For each fine vertex: its cell, β, and X − ½ P. */
  readonly cells: Int32Array;
  private readonly weights: Float64Array;
  private readonly arms: Float64Array;

  /** `points` are the coarse vertices, measured from `origin`. Nothing is bound to a cell that `isLost`. */
  constructor(
    readonly points: Float64Array,
    readonly corners: Int32Array,
    readonly width: number,
    isLost: Uint8Array,
    vertices: ArrayLike<number>,
    origin: readonly number[],
    call: string,
  ) {
    this.inverses = new Float64Array(9 * isLost.length);
    this.sizes = Float64Array.from(isLost, (lost, cell) => (lost ? 0 : this.invert(cell)));
    const isSkipped = Uint8Array.from(this.sizes, (size) => Number(size === 0));
    if (!isSkipped.includes(0)) throw new RangeError(`${call}: the surface must have a triangle with an area, got none.`);

    const count = vertices.length / 3;
    this.cells = new Int32Array(count);
    this.weights = new Float64Array(width * count);
    this.arms = Float64Array.from(vertices, (value, i) => value - origin[i % 3]);
    const search = new CellSearch(points, corners, width);
    for (let vertex = 0; vertex < count; vertex++) {
      search.find(this.arms, vertex, isSkipped);
      this.cells[vertex] = search.cell;
      for (let i = 0; i < width; i++) this.weights[width * vertex + i] = search.weights[i];
      for (let axis = 0; axis < 3; axis++) this.arms[3 * vertex + axis] = (search.sought[axis] + search.gapAlong(axis)) / 2;
    }
  }

  writeVertices({ maps, corners }: Carrier, out: FloatArray): void {
    const { cells, weights, arms, width } = this;
    for (let vertex = 0, to = 0; vertex < cells.length; vertex++, to += 3) {
      const a = arms[to];
      const b = arms[to + 1];
      const c = arms[to + 2];
      let x = 0;
      let y = 0;
      let z = 0;
      for (let i = 0, first = width * cells[vertex]; i < width; i++) {
        const weight = weights[width * vertex + i];
        const at = MAP * corners[first + i];
        x += weight * (maps[at] * a + maps[at + 3] * b + maps[at + 6] * c + maps[at + 9]);
        y += weight * (maps[at + 1] * a + maps[at + 4] * b + maps[at + 7] * c + maps[at + 10]);
        z += weight * (maps[at + 2] * a + maps[at + 5] * b + maps[at + 8] * c + maps[at + 11]);
      }
      out[to] = x;
      out[to + 1] = y;
      out[to + 2] = z;
    }
  }

  /** A normal goes with the cofactor matrix of Σ βᵢ Fᵢ. One that comes to nothing points up. */
  writeNormals({ maps, corners }: Carrier, normals: FloatArray, out: FloatArray): void {
    const { cells, weights, width } = this;
    for (let vertex = 0, to = 0; vertex < cells.length; vertex++, to += 3) {
      for (let entry = 0; entry < 9; entry++) blended[entry] = 0;
      for (let i = 0, first = width * cells[vertex]; i < width; i++) {
        const weight = weights[width * vertex + i];
        for (let entry = 0, at = MAP * corners[first + i]; entry < 9; entry++) blended[entry] += weight * maps[at + entry];
      }
      writeCofactors(blended, products, 0);
      const x = products[0] * normals[to] + products[3] * normals[to + 1] + products[6] * normals[to + 2];
      const y = products[1] * normals[to] + products[4] * normals[to + 1] + products[7] * normals[to + 2];
      const z = products[2] * normals[to] + products[5] * normals[to + 1] + products[8] * normals[to + 2];
      const length = Math.sqrt(x * x + y * y + z * z);
      const scale = length > 0 ? 1 / length : 0;
      out[to] = x * scale;
      out[to + 1] = length > 0 ? y * scale : 1;
      out[to + 2] = z * scale;
    }
  }

  /** The corner of its cell that has the greatest weight. */
  leadingCornerOf(vertex: number): number {
    const { width } = this;
    const weights = this.weights.subarray(width * vertex, width * vertex + width);
    return width * this.cells[vertex] + weights.indexOf(Math.max(...weights));
  }

  /** Returns its size. */
  private invert(cell: number): number {
    const { points, corners, width, inverses } = this;
    findEdges(points, corners, width * cell, width);
    writeCofactors(edges, products, 0);
    const determinant = edges[0] * products[0] + edges[1] * products[1] + edges[2] * products[2];
    const squared = (at: number): number => edges[at] * edges[at] + edges[at + 1] * edges[at + 1] + edges[at + 2] * edges[at + 2];
    if (determinant * determinant <= FLAT * FLAT * squared(0) * squared(3) * squared(6)) return 0;
    for (let i = 0; i < 9; i++) inverses[9 * cell + i] = Math.sign(determinant) * products[i];
    return Math.abs(determinant);
  }
}
