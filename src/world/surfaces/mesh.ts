// A triangle mesh at rest. A corner is 3 × a triangle + 0, 1 or 2, and a side has the number of the corner that it faces.

export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);
export const previousCorner = (corner: number): number => (corner % 3 === 0 ? corner + 2 : corner - 1);

export const NO_CORNER = -1;

export class Mesh {
  /** For each vertex, the first of its corners. */
  readonly firstCorner: Int32Array;
  /** For each corner, the next one at the same vertex. */
  readonly sibling: Int32Array;
  /** Of each side, in metres. */
  readonly lengths: Float64Array;
  /** For each side: a constraint along it was removed. */
  readonly isCut: Uint8Array;

  /** `corners` holds the vertex at each corner. */
  constructor(
    readonly corners: Uint32Array,
    positions: Float64Array,
  ) {
    this.firstCorner = new Int32Array(positions.length / 3).fill(NO_CORNER);
    this.sibling = new Int32Array(corners.length);
    this.lengths = new Float64Array(corners.length);
    this.isCut = new Uint8Array(corners.length);
    for (let corner = 0; corner < corners.length; corner++) {
      this.sibling[corner] = this.firstCorner[corners[corner]];
      this.firstCorner[corners[corner]] = corner;
      const from = 3 * corners[nextCorner(corner)];
      const to = 3 * corners[previousCorner(corner)];
      const x = positions[to] - positions[from];
      const y = positions[to + 1] - positions[from + 1];
      const z = positions[to + 2] - positions[from + 2];
      this.lengths[corner] = Math.sqrt(x * x + y * y + z * z);
    }
  }

  /** Visits the sides that join two vertices. It walks both fans in step, so that the smaller sets the cost. */
  visitSides(a: number, b: number, visit: (side: number) => void): void {
    let atA = this.firstCorner[a];
    let atB = this.firstCorner[b];
    while (atA !== NO_CORNER && atB !== NO_CORNER) {
      atA = this.sibling[atA];
      atB = this.sibling[atB];
    }
    const far = atA === NO_CORNER ? b : a;
    for (let corner = this.firstCorner[a + b - far]; corner !== NO_CORNER; corner = this.sibling[corner]) {
      if (this.corners[nextCorner(corner)] === far) visit(previousCorner(corner));
      if (this.corners[previousCorner(corner)] === far) visit(nextCorner(corner));
    }
  }
}
