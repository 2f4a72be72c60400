// What a closed mesh encloses: the points round which it winds. So parts that overlap are one solid. Lengths are in cells.
import { crossingsAlongX } from '../crossings';
import { CellSearch } from '../nearest';
import { areaVector, lengthOf } from '../points';

/** A line is moved aside by multiples of these, which keeps it off the edges of a regular mesh. */
const ASIDE = [1.618034e-5, 0.707107e-5];
/** A line through an edge or a crack comes out unbalanced, and another is tried. */
const TRIES = 4;
/** A point that is nearer than this to the surface has no direction to it. */
const ON_SURFACE = 1e-3;

/** A stretch of a line along x. */
export interface Span {
  from: number;
  to: number;
  /** How many times the mesh winds round it, which is never 0. */
  winding: number;
}

export class Solid {
  /** The way out, at the last point that was measured. */
  readonly normal = new Float64Array(3);
  private readonly search: CellSearch;

  /** The triangles are anticlockwise from outside. */
  constructor(
    readonly vertices: Float64Array,
    readonly corners: readonly number[],
  ) {
    this.search = new CellSearch(vertices, corners, 3);
  }

  spansAt(y: number, z: number): Span[] {
    for (let attempt = 1; attempt <= TRIES; attempt++) {
      const crossings: { x: number; turn: number }[] = [];
      crossingsAlongX(this.vertices, this.corners, this.search.tree, y + attempt * ASIDE[0], z + attempt * ASIDE[1], (x, turn) => crossings.push({ x, turn }));
      crossings.sort((a, b) => a.x - b.x);
      const spans = [];
      let winding = 0;
      for (let i = 0; i < crossings.length; i++) {
        if (winding !== 0) spans.push({ from: crossings[i - 1].x, to: crossings[i].x, winding });
        winding += crossings[i].turn;
      }
      if (winding === 0) return spans;
    }
    return [];
  }

  /** The distance of one of a list of points from the nearest triangle. It is below 0 inside. */
  measure(points: ArrayLike<number>, point: number): number {
    const { search, normal, vertices, corners } = this;
    search.find(points, point);
    const distance = Math.sqrt(search.squaredDistance);
    if (distance < ON_SURFACE) {
      const first = 3 * search.cell;
      const area = areaVector(vertices, corners[first], corners[first + 1], corners[first + 2]);
      for (let axis = 0; axis < 3; axis++) normal[axis] = area[axis] / lengthOf(area);
      return 0;
    }
    const [x, y, z] = search.sought;
    const signed = this.spansAt(y, z).some(({ from, to }) => from < x && x < to) ? -distance : distance;
    for (let axis = 0; axis < 3; axis++) normal[axis] = search.gapAlong(axis) / signed;
    return signed;
  }
}
