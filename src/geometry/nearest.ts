// The nearest point of a mesh of cells, which are all triangles or all tetrahedra.
import { boxesOf, type BoxTree, boxTreeOf, refit } from './box-tree';
import { along, areaVector } from './points';
import { NONE } from './triple-table';

/** For each corner of a tetrahedron, the face opposite it, anticlockwise from outside if the volume is above 0. */
export const FACES = [
  [1, 2, 3],
  [0, 3, 2],
  [0, 1, 3],
  [0, 2, 1],
];

/** The place among a cell's points of the one that is sought. */
const SOUGHT = 4;

/** Looks at one cell after another, and keeps the nearest point. */
export class Nearest {
  /** Or `NONE`. */
  cell = NONE;
  squaredDistance = Infinity;
  /** Of the cell's corners. They are at least 0, and sum to 1. */
  readonly weights = new Float64Array(4);
  readonly sought = new Float64Array(3);
  /** The corners of the cell that is being tried, from the point that is sought, and then that point. */
  private readonly local = new Float64Array(15);
  private readonly volumes = new Float64Array(4);
  private tried = NONE;

  constructor(
    readonly points: Float64Array,
    readonly corners: ArrayLike<number>,
    readonly width: number,
  ) {}

  /** Starts a search for one of a list of points. */
  seek(points: ArrayLike<number>, point: number): void {
    for (let axis = 0; axis < 3; axis++) this.sought[axis] = points[3 * point + axis];
    this.cell = NONE;
    this.squaredDistance = Infinity;
  }

  /** From the nearest point to the one that is sought. */
  gapAlong(axis: number): number {
    const { points, corners, width, weights, cell } = this;
    let gap = 0;
    for (let i = 0; i < width; i++) gap += weights[i] * (this.sought[axis] - points[3 * corners[width * cell + i] + axis]);
    return gap;
  }

  tryCell(cell: number): void {
    const { points, corners, width, local, sought, volumes } = this;
    this.tried = cell;
    for (let i = 0; i < width; i++) for (let axis = 0; axis < 3; axis++) local[3 * i + axis] = points[3 * corners[width * cell + i] + axis] - sought[axis];
    if (width === 3) {
      this.tryTriangle(0, 1, 2);
      return;
    }
    let whole = 0;
    for (let i = 0; i < 4; i++) whole += volumes[i] = along(areaVector(local, FACES[i][0], FACES[i][1], FACES[i][2]), local, SOUGHT, FACES[i][0]);
    let isInside = true;
    for (let i = 0; i < 4; i++) {
      if (volumes[i] * whole >= 0 && whole !== 0) continue;
      isInside = false;
      this.tryTriangle(FACES[i][0], FACES[i][1], FACES[i][2]);
    }
    if (!isInside || this.squaredDistance === 0) return;
    for (let i = 0; i < 4; i++) this.weights[i] = volumes[i] / whole;
    this.squaredDistance = 0;
    this.cell = cell;
  }

  private tryTriangle(a: number, b: number, c: number): void {
    const { local } = this;
    const normal = areaVector(local, a, b, c);
    const x = normal[0];
    const y = normal[1];
    const z = normal[2];
    const u = this.areaAlong(x, y, z, b, c);
    const v = this.areaAlong(x, y, z, c, a);
    const w = this.areaAlong(x, y, z, a, b);
    if (u > 0 && v > 0 && w > 0) this.offer(a, b, c, v / (u + v + w), w / (u + v + w));
    if (u <= 0) this.tryEdge(b, c, a);
    if (v <= 0) this.tryEdge(c, a, b);
    if (w <= 0) this.tryEdge(a, b, c);
  }

  /** Of the triangle between an edge and the point that is sought. */
  private areaAlong(x: number, y: number, z: number, a: number, b: number): number {
    const area = areaVector(this.local, SOUGHT, a, b);
    return x * area[0] + y * area[1] + z * area[2];
  }

  private tryEdge(a: number, b: number, other: number): void {
    const { local } = this;
    let lead = 0;
    let squared = Number.MIN_VALUE;
    for (let axis = 0; axis < 3; axis++) {
      const part = local[3 * b + axis] - local[3 * a + axis];
      lead -= part * local[3 * a + axis];
      squared += part * part;
    }
    this.offer(a, b, other, Math.min(Math.max(lead / squared, 0), 1), 0);
  }

  private offer(a: number, b: number, c: number, ofB: number, ofC: number): void {
    const { local, weights } = this;
    const ofA = 1 - ofB - ofC;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const part = ofA * local[3 * a + axis] + ofB * local[3 * b + axis] + ofC * local[3 * c + axis];
      squared += part * part;
    }
    if (squared >= this.squaredDistance) return;
    this.squaredDistance = squared;
    this.cell = this.tried;
    weights[0] = weights[1] = weights[2] = weights[3] = 0;
    weights[a] = ofA;
    weights[b] = ofB;
    weights[c] = ofC;
  }
}

function squaredDistanceToBox(point: Float64Array, boxes: ArrayLike<number>, at: number): number {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    const gap = Math.max(boxes[at + axis] - point[axis], point[axis] - boxes[at + axis + 3], 0);
    squared += gap * gap;
  }
  return squared;
}

/** Searches all the cells, with a tree. */
export class CellSearch extends Nearest {
  private boxes = boxesOf(this.points, this.corners, this.width);
  readonly tree = boxTreeOf(this.boxes);

  /** After the points have moved. */
  refit(): void {
    this.boxes = boxesOf(this.points, this.corners, this.width);
    refit(this.tree, this.boxes);
  }

  /** Passes over the cells that are 1 in `skipped`. The answer does not depend on earlier searches. */
  find(points: ArrayLike<number>, point: number, skipped?: Uint8Array): void {
    this.seek(points, point);
    this.descend(this.tree, skipped);
  }

  private descend({ children, items }: BoxTree, skipped?: Uint8Array): void {
    const { sought, boxes } = this;
    for (const cell of items) if (!skipped?.[cell] && squaredDistanceToBox(sought, boxes, 6 * cell) < this.squaredDistance) this.tryCell(cell);
    if (children.length === 0) return;
    const first = squaredDistanceToBox(sought, children[0].bounds, 0);
    const second = squaredDistanceToBox(sought, children[1].bounds, 0);
    if (Math.min(first, second) < this.squaredDistance) this.descend(children[first <= second ? 0 : 1], skipped);
    if (Math.max(first, second) < this.squaredDistance) this.descend(children[first <= second ? 1 : 0], skipped);
  }
}
