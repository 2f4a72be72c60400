// Moves the vertices of a cage until its outside lies on the solid's surface, as Molino, Bridson, Teran and Fedkiw compress a lattice
// ("A Crystalline, Red Green Strategy for Meshing Highly Deformable Objects with Tetrahedra", 2003). One vertex at a time takes a
// Gauss-Newton step down a sum of squares: of how far the cage sticks out of the solid, of how far the solid sticks out of the cage,
// of the flatness of the tetrahedra, which has no bound as one is about to turn over, and of the change in their edges.
import { solveSymmetric } from '../../math/matrix';
import { pointOf } from '../../math/triangles';
import { type CellSearch, FACES } from '../nearest';
import { along, areaVector } from '../points';
import type { Cage } from './cage';
import type { Solid } from './solid';

/** The weights of the terms, beside 1 for a vertex that sticks out. Samples are some ten times as many as those vertices. */
const SAMPLE_WEIGHT = 0.25;
const FLATNESS_WEIGHT = 2e-5;
const EDGE_WEIGHT = 1e-3;
/** A vertex that is more than so many cells from its home is drawn back, or it might settle on the far side of a narrow gap. */
const HOME_MARGIN = 0.05;
const HOME_WEIGHT = 4;
/** Per cell, of a sharp part of the surface. */
const CURVATURE = 2;
/** Flatness up to this costs nothing. */
const FREE_FLATNESS = 10;
/** In cells: the longest step, and one that is too short to take. */
const MOST_STEP = 0.25;
const LEAST_STEP = 1e-3;
/** Over the vertices, between two searches for what is nearest. */
const SWEEPS = 4;

/** The point of the cage that is nearest to a sample, which is to stay behind a plane near that. */
interface Bound {
  /** Of the plane. */
  normal: number[];
  /** How far the point is in front of it. */
  excess: number;
}

/** A vertex's part in a bound. */
interface Hold {
  bound: Bound;
  share: number;
}

/** Σ weight × residual² near one vertex, with half its gradient and half its Gauss-Newton Hessian. */
class Squares {
  sum = 0;
  readonly gradient = new Float64Array(3);
  /** xx, yy, zz, xy, yz and zx. */
  readonly hessian = new Float64Array(6);

  clear(): void {
    this.sum = 0;
    this.gradient.fill(0);
    this.hessian.fill(0);
  }

  /** x, y and z are the residual's gradient. */
  add(weight: number, residual: number, x: number, y: number, z: number): void {
    const { gradient, hessian } = this;
    this.sum += weight * residual * residual;
    gradient[0] += weight * residual * x;
    gradient[1] += weight * residual * y;
    gradient[2] += weight * residual * z;
    hessian[0] += weight * x * x;
    hessian[1] += weight * y * y;
    hessian[2] += weight * z * z;
    hessian[3] += weight * x * y;
    hessian[4] += weight * y * z;
    hessian[5] += weight * z * x;
  }
}

export class Fit {
  private readonly start: Float64Array;
  private holds: Hold[][] = [];
  private isOuter: boolean[] = [];
  private readonly squares = new Squares();

  /** The cage is to lie `inset` under the surface. */
  constructor(
    private readonly cage: Cage,
    private readonly search: CellSearch,
    private readonly solid: Solid,
    private readonly samples: number[],
    private readonly inset: number,
  ) {
    this.start = cage.points.slice();
  }

  improve(): void {
    const { stars, tets } = this.cage;
    this.findBounds();
    const isRestless = this.isOuter.slice();
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      stars.forEach((star, vertex) => {
        if (!isRestless[vertex]) return;
        isRestless[vertex] = false;
        if (this.move(vertex)) for (const corner of star) for (let other = corner & ~3; other <= (corner | 3); other++) isRestless[tets[other]] = true;
      });
    }
    this.search.refit();
  }

  private findBounds(): void {
    const { cage, search, samples, inset } = this;
    this.holds = cage.stars.map(() => []);
    this.isOuter = cage.stars.map((_, vertex) => cage.isExposed([vertex]));
    for (let sample = 0; 3 * sample < samples.length; sample++) {
      search.find(samples, sample, cage.isGone);
      const distance = Math.sqrt(search.squaredDistance);
      if (distance < LEAST_STEP) continue;
      const bound = { normal: [0, 1, 2].map((axis) => -search.gapAlong(axis) / distance), excess: distance - inset };
      search.weights.forEach((share, i) => share > 0 && this.holds[cage.tets[4 * search.cell + i]].push({ bound, share }));
    }
  }

  /** Returns whether it moved. */
  private move(vertex: number): boolean {
    const { squares } = this;
    const before = this.weigh(vertex);
    const step = solveSymmetric(squares.hessian, squares.gradient);
    const length = step.length();
    for (let reach = Math.min(length, MOST_STEP); reach > LEAST_STEP; reach /= 2) {
      const share = reach / length;
      this.shift(vertex, -share * step.x, -share * step.y, -share * step.z);
      if (this.weigh(vertex) < before) return true;
      this.shift(vertex, share * step.x, share * step.y, share * step.z);
    }
    return false;
  }

  private shift(vertex: number, x: number, y: number, z: number): void {
    const { points } = this.cage;
    points[3 * vertex] += x;
    points[3 * vertex + 1] += y;
    points[3 * vertex + 2] += z;
    for (const { bound, share } of this.holds[vertex]) bound.excess += share * (bound.normal[0] * x + bound.normal[1] * y + bound.normal[2] * z);
  }

  /** The terms in which a vertex has a part. */
  private weigh(vertex: number): number {
    const { squares, start } = this;
    const { points, tets, stars } = this.cage;
    squares.clear();
    if (this.isOuter[vertex]) this.addHeight(vertex);
    for (const { bound, share } of this.holds[vertex]) {
      const { normal, excess } = bound;
      if (excess > 0) squares.add(SAMPLE_WEIGHT, excess, share * normal[0], share * normal[1], share * normal[2]);
    }
    // The squares of the changes in its edges sum to a constant and the square of their mean.
    let [x, y, z] = [0, 0, 0];
    for (const corner of stars[vertex]) {
      this.addFlatness(corner);
      for (let i = corner & ~3; i <= (corner | 3); i++) {
        if (i === corner) continue;
        const at = 3 * tets[i];
        x += points[at] - start[at];
        y += points[at + 1] - start[at + 1];
        z += points[at + 2] - start[at + 2];
      }
    }
    const [edges, at] = [3 * stars[vertex].length, 3 * vertex];
    squares.add(EDGE_WEIGHT * edges, points[at] - start[at] - x / edges, 1, 0, 0);
    squares.add(EDGE_WEIGHT * edges, points[at + 1] - start[at + 1] - y / edges, 0, 1, 0);
    squares.add(EDGE_WEIGHT * edges, points[at + 2] - start[at + 2] - z / edges, 0, 0, 1);
    return squares.sum;
  }

  /** How far an outer vertex sticks out. */
  private addHeight(vertex: number): void {
    const { squares, solid } = this;
    const { points, homes } = this.cage;
    const height = Math.max(solid.measure(points, vertex) + this.inset, 0);
    if (height > 0) squares.add(1, height, solid.normal[0], solid.normal[1], solid.normal[2]);
    // The surface may curve away, so it should not slide far.
    for (let axis = 0; axis < 3; axis++) squares.hessian[axis] += Math.min(CURVATURE * height, 1);
    const stray = homes.get(vertex)?.sub(pointOf(points, vertex));
    if (stray && stray.length() > HOME_MARGIN) squares.add(HOME_WEIGHT, HOME_MARGIN - stray.length(), ...stray.normalize().toArray());
  }

  /** Flatness is S / D², where S sums the squares of the doubled areas of the faces and D is six times the volume. */
  private addFlatness(corner: number): void {
    const { points, tets } = this.cage;
    const first = corner & ~3;
    const face = FACES[corner & 3];
    const vertex = tets[corner];
    const normal = areaVector(points, tets[first + face[0]], tets[first + face[1]], tets[first + face[2]]);
    const volume = along(normal, points, vertex, tets[first + face[0]]);
    if (volume <= 0) this.squares.sum = Infinity;
    let areas = normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2];
    let [x, y, z] = [0, 0, 0];
    for (let side = 0; side < 3; side++) {
      // |u × e|² = u²e² − (u · e)², for an edge e of the face, and u from its start to the vertex.
      const from = 3 * tets[first + face[side]];
      const to = 3 * tets[first + face[(side + 1) % 3]];
      const ex = points[to] - points[from];
      const ey = points[to + 1] - points[from + 1];
      const ez = points[to + 2] - points[from + 2];
      const ux = points[3 * vertex] - points[from];
      const uy = points[3 * vertex + 1] - points[from + 1];
      const uz = points[3 * vertex + 2] - points[from + 2];
      const squared = ex * ex + ey * ey + ez * ez;
      const lead = ux * ex + uy * ey + uz * ez;
      areas += (ux * ux + uy * uy + uz * uz) * squared - lead * lead;
      x += ux * squared - lead * ex;
      y += uy * squared - lead * ey;
      z += uz * squared - lead * ez;
    }
    const flatness = areas / (volume * volume);
    if (flatness <= FREE_FLATNESS) return;
    const ofAreas = 2 / (volume * volume);
    const ofVolume = (2 * flatness) / volume;
    const residual = flatness - FREE_FLATNESS;
    this.squares.add(FLATNESS_WEIGHT, residual, ofAreas * x + ofVolume * normal[0], ofAreas * y + ofVolume * normal[1], ofAreas * z + ofVolume * normal[2]);
  }
}
