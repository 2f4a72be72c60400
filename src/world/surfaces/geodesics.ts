// The way over a surface from each vertex to its two nearest pins, by Dijkstra's method. Where the distances to two
// corners of a triangle are known, the pin is unfolded into its plane and the third is measured in a straight line
// (Novotni and Klein, "Computing Geodesic Distances on Triangular Meshes", 2002). That is exact on a flat sheet.
import { NONE } from '../../bridge/kernel';
import { type Mesh, nextCorner, NO_CORNER, previousCorner } from './mesh';
import { Queue } from './queue';

/** For each side of a mesh, as the constraints now stand. */
export interface Sides {
  /** Metres, or Infinity where nothing holds. */
  lengths: Float64Array;
  /** Metres per newton. */
  compliances: Float64Array;
}

/** A route must be shorter by this share to replace another, so that rounding causes no second wave. */
const GAIN = 1e-7;

/** Each vertex has two routes: 2 × vertex and the one after it, in no order. */
export class Geodesics {
  /** The node at which each route ends. */
  readonly pins: Int32Array;
  readonly lengths: Float64Array;
  readonly compliances: Float64Array;
  private readonly isSettled: Uint8Array;
  private readonly queue = new Queue();

  constructor(
    private readonly mesh: Mesh,
    private readonly sides: Sides,
  ) {
    const routes = 2 * mesh.firstCorner.length;
    this.pins = new Int32Array(routes);
    this.lengths = new Float64Array(routes).fill(Infinity);
    this.compliances = new Float64Array(routes);
    this.isSettled = new Uint8Array(routes);
  }

  /** Starts the routes to a vertex that is itself pinned. None passes through it. */
  pin(vertex: number, node: number): void {
    this.offer(vertex, node, 0, 0);
    this.lengths[2 * vertex + 1] = 0;
  }

  /** Takes a route if it beats the one to the same pin or, failing that, the longer of the two. */
  offer(vertex: number, pin: number, length: number, compliance: number): void {
    const { lengths } = this;
    const known = this.routeTo(vertex, pin);
    const route = known >= 0 ? known : lengths[2 * vertex] >= lengths[2 * vertex + 1] ? 2 * vertex : 2 * vertex + 1;
    if (!(length < lengths[route] * (1 - GAIN))) return;
    this.pins[route] = pin;
    lengths[route] = length;
    this.compliances[route] = compliance;
    this.isSettled[route] = 0;
    this.queue.push(route, length);
  }

  spread(): void {
    const { firstCorner, sibling } = this.mesh;
    while (!this.queue.isEmpty) {
      const route = this.queue.pop();
      if (this.isSettled[route] || this.pins[route] === NONE) continue;
      this.isSettled[route] = 1;
      for (let corner = firstCorner[route >> 1]; corner !== NO_CORNER; corner = sibling[corner]) {
        this.reach(route, corner, nextCorner(corner), previousCorner(corner));
        this.reach(route, corner, previousCorner(corner), nextCorner(corner));
      }
    }
  }

  private routeTo(vertex: number, pin: number): number {
    return this.pins[2 * vertex] === pin ? 2 * vertex : this.pins[2 * vertex + 1] === pin ? 2 * vertex + 1 : -1;
  }

  /** Extends a route from one corner of a triangle to `target`, along their side or across the triangle. */
  private reach(route: number, corner: number, target: number, third: number): void {
    const { corners } = this.mesh;
    const { lengths: sides, compliances: sideCompliances } = this.sides;
    const pin = this.pins[route];
    let length = this.lengths[route] + sides[third];
    let compliance = this.compliances[route] + sideCompliances[third];
    const other = this.routeTo(corners[third], pin);
    if (other >= 0 && this.isSettled[other]) {
      const across = unfold(this.lengths[route], this.lengths[other], sides[target], sides[third], sides[corner]);
      if (across < length) {
        length = across;
        compliance = Math.max(compliance, this.compliances[other] + sideCompliances[corner]);
      }
    }
    this.offer(corners[target], pin, length, compliance);
  }
}

/**
 * The distance from the pin to corner C of a triangle ABC, given its distances to A and B, and the sides.
 * Infinity unless the straight line crosses AB.
 */
function unfold(toA: number, toB: number, ab: number, ac: number, bc: number): number {
  // A is the origin and B is on the x axis. C lies above it and the pin below.
  const pinX = (toA * toA - toB * toB + ab * ab) / (2 * ab);
  const cornerX = (ac * ac - bc * bc + ab * ab) / (2 * ab);
  const below = Math.sqrt(toA * toA - pinX * pinX);
  const above = Math.sqrt(ac * ac - cornerX * cornerX);
  const crossing = pinX + ((cornerX - pinX) * below) / (above + below);
  return crossing >= 0 && crossing <= ab ? Math.sqrt((cornerX - pinX) * (cornerX - pinX) + (above + below) * (above + below)) : Infinity;
}
