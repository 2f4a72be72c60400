// How the triangles of a surface meet. Its vertices are its particles: one of them may be drawn as several.
import { isProper, nextCorner, previousCorner } from '../../math/triangles';

const NO_CORNER = -1;

export interface SavedMesh {
  readonly corners: readonly number[];
  readonly rest: readonly number[];
  readonly firstCorner: readonly number[];
  readonly sibling: ArrayLike<number>;
  readonly isCut: ArrayLike<number>;
}

export class Mesh {
  /** For each triangle: a constraint along one of its sides was removed. */
  readonly isCut: Uint8Array;
  /** For each vertex, the first of its corners, and for each corner the next at the same vertex. */
  private firstCorner: number[];
  private readonly sibling: Int32Array;

  /** `corners` holds the vertex at each corner, and `rest` x, y and z of each vertex. */
  constructor(
    public corners: number[],
    public rest: number[],
  ) {
    this.firstCorner = new Array<number>(rest.length / 3).fill(NO_CORNER);
    this.sibling = new Int32Array(corners.length);
    this.isCut = new Uint8Array(corners.length / 3);
    corners.forEach((vertex, corner) => isProper(corners, corner) && this.join(corner, vertex));
  }

  /** The corners at a vertex. */
  fanOf(vertex: number): number[] {
    const fan = [];
    for (let corner = this.firstCorner[vertex]; corner !== NO_CORNER; corner = this.sibling[corner]) fan.push(corner);
    return fan;
  }

  /** Whether its triangles leave a gap round a vertex. In a closed fan each neighbour comes twice, and so cancels. */
  isOpenAt(vertex: number): boolean {
    let odd = 0;
    for (let corner = this.firstCorner[vertex]; corner !== NO_CORNER; corner = this.sibling[corner])
      odd ^= this.corners[nextCorner(corner)] ^ this.corners[previousCorner(corner)];
    return odd !== 0;
  }

  /** The other two vertices of a corner's triangle. */
  facing(corner: number): number[] {
    return [this.corners[nextCorner(corner)], this.corners[previousCorner(corner)]];
  }

  /** One corner of each triangle that has both vertices. It walks both fans in step, so that the smaller sets the cost. */
  cornersBetween(a: number, b: number): number[] {
    let [atA, atB] = [this.firstCorner[a], this.firstCorner[b]];
    while (atA !== NO_CORNER && atB !== NO_CORNER) [atA, atB] = [this.sibling[atA], this.sibling[atB]];
    const far = atA === NO_CORNER ? b : a;
    return this.fanOf(a + b - far).filter((corner) => this.facing(corner).includes(far));
  }

  /** Gives some corners of a vertex to a new one at the same place. */
  split(vertex: number, moved: number[]): void {
    const fan = this.fanOf(vertex);
    const twin = this.firstCorner.push(NO_CORNER) - 1;
    this.rest.push(...this.rest.slice(3 * vertex, 3 * vertex + 3));
    this.firstCorner[vertex] = NO_CORNER;
    const going = new Set(moved);
    // Each fan stays in falling order, as in a mesh that is made from these corners.
    for (const corner of fan.reverse()) this.join(corner, going.has(corner) ? twin : vertex);
  }

  save(): SavedMesh {
    const { corners, rest, firstCorner, sibling, isCut } = this;
    return { corners: corners.slice(), rest: rest.slice(), firstCorner: firstCorner.slice(), sibling: sibling.slice(), isCut: isCut.slice() };
  }

  /** The number of triangles never changes. */
  load(saved: SavedMesh): void {
    this.corners = saved.corners.slice();
    this.rest = saved.rest.slice();
    this.firstCorner = saved.firstCorner.slice();
    this.sibling.set(saved.sibling);
    this.isCut.set(saved.isCut);
  }

  private join(corner: number, vertex: number): void {
    this.corners[corner] = vertex;
    this.sibling[corner] = this.firstCorner[vertex];
    this.firstCorner[vertex] = corner;
  }
}
