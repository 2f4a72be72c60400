// Fills a closed mesh with tetrahedra: it covers the solid with the cubes of a lattice, carves away what sticks out, and fits the rest.
import { pointOf } from '../../math/triangles';
import type { UnitMass } from '../mass';
import { CellSearch } from '../nearest';
import { areaVector, boundsOf, extentOf, lengthOf } from '../points';
import { Cage, volumeOf } from './cage';
import { carve } from './carve';
import { Fit } from './fit';
import { shareMass } from './shares';
import { Solid } from './solid';
import { survey } from './survey';

/** In cells. The lattice is stretched to fit the mesh's bounds, but its cubes are no thinner than this. */
const THINNEST = 0.3;
/** Each finds what is nearest and moves the vertices. The cage is carved before some of them. */
const ROUNDS = 8;
const CARVED_ROUNDS = [0, 2, 4];

/** A closed mesh, with its triangles anticlockwise from outside. */
export interface Boundary {
  vertices: Float64Array;
  corners: number[];
  mass: UnitMass;
}

export interface Filling {
  /** x, y and z of each vertex. */
  points: Float64Array<ArrayBuffer>;
  tets: Uint32Array<ArrayBuffer>;
  /** Of the mass, for each vertex. */
  shares: Float64Array<ArrayBuffer>;
  /** Of the mesh, in which what it encloses twice counts once, and of the tetrahedra. */
  volume: number;
  filledVolume: number;
}

/** Gives a function from the size of a cell to about how many the mesh needs: for its inside, for its surface, and for its length. */
export function cellCounter({ vertices, corners, mass }: Boundary): (cellSize: number) => number {
  let area = 0;
  for (let first = 0; first < corners.length; first += 3) area += lengthOf(areaVector(vertices, corners[first], corners[first + 1], corners[first + 2])) / 2;
  const extent = extentOf(boundsOf(vertices, corners));
  return (size) => ((mass.volume / size + area / 2) / size + extent) / size;
}

/** The outside of the tetrahedra lies `inset` under the surface. `onCell` is given their number as it grows, and may throw. */
export function fill({ vertices, corners, mass }: Boundary, cellSize: number, inset: number, onCell: (count: number) => void): Filling {
  const bounds = boundsOf(vertices, corners);
  const sides = [0, 1, 2].map((axis) => (bounds[axis + 3] - bounds[axis]) / cellSize);
  const counts = sides.map((side) => Math.max(Math.round(side), 1));
  const edges = sides.map((side, axis) => Math.max(side / counts[axis], THINNEST));
  const origin = sides.map((side, axis) => bounds[axis] - (cellSize * (counts[axis] * edges[axis] - side)) / 2);
  const solid = new Solid(
    vertices.map((value, i) => (value - origin[i % 3]) / cellSize),
    corners,
  );

  const { cubes, samples, excess, excessMoment } = survey(solid, { counts, edges }, onCell);
  // In slices across its length, so that the tetrahedra that the kernel solves side by side share no vertex.
  const [u, v, w] = [0, 1, 2].sort((a, b) => counts[b] - counts[a]);
  const sorted = [...cubes.values()].sort(({ place: a }, { place: b }) => a[u] - b[u] || a[v] - b[v] || a[w] - b[w]);
  const cage = new Cage(sorted, { counts, edges });
  const search = new CellSearch(cage.points, cage.tets, 4);
  const fit = new Fit(cage, search, solid, samples, inset / cellSize);
  for (let round = 0; round < ROUNDS; round++) {
    if (CARVED_ROUNDS.includes(round)) carve(cage, search, solid, samples);
    fit.improve();
  }

  const cellVolume = cellSize * cellSize * cellSize;
  const counted = mass.volume / cellVolume;
  const moment = mass.centre.sub(origin).scale(counted / cellSize);
  const shares = shareMass(cage, moment.sub(excessMoment).scale(1 / (counted - excess)));
  const kept = [...cage.stars.keys()].filter((vertex) => cage.stars[vertex].length > 0);
  const numbers = new Map(kept.map((vertex, i) => [vertex, i]));
  return {
    points: new Float64Array(kept.flatMap((vertex) => pointOf(cage.points, vertex).scale(cellSize).add(origin).toArray())),
    tets: Uint32Array.from(
      cage.tets.filter((_, corner) => !cage.isGone[corner >> 2]),
      (vertex) => numbers.get(vertex) as number,
    ),
    shares: Float64Array.from(kept, (vertex) => shares[vertex]),
    volume: mass.volume - excess * cellVolume,
    filledVolume: (cellVolume / 6) * cage.isGone.reduce((sum, isGone, tet) => (isGone ? sum : sum + volumeOf(cage.points, cage.tets, tet)), 0),
  };
}
