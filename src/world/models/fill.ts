// Checks the options of fillMesh, and chooses the size of its cells.
import { cellCounter, fill } from '../../geometry/filling/fill';
import { boundaryOf, findRim } from '../../geometry/mass';
import { boundsOf, extentOf } from '../../geometry/points';
import { outOfRange } from '../../input/checks';
import { limits } from '../../input/limits';
import { readOptions } from '../../input/options';
import { size } from '../../input/quantities';
import { pointOf } from '../../math/triangles';
import { MESH_OPTIONS, meshOf, type ModelOptions } from './model';

/** The options of {@link fillMesh}. */
export interface FillOptions extends Pick<ModelOptions, 'vertices' | 'indices'> {
  /** About the distance between two particles, in metres. The cost grows with its inverse cubed. Default: what gives some 200 particles. */
  cellSize?: number;
  /** Of each particle, in metres, and at most a quarter of a cell. Their centres lie this far under the mesh. Default: 4% of a cell. */
  radius?: number;
}

/** Tetrahedra that fill a mesh, for {@link World.addVolume}. */
export interface FilledMesh {
  /** x, y and z of each particle, in metres, in the mesh's frame. */
  positions: Float64Array<ArrayBuffer>;
  /** Four particles for each tetrahedron. */
  tetrahedra: Uint32Array<ArrayBuffer>;
  /** Each particle's share of the mass. They sum to 1, and have the mesh's centre of mass. */
  shares: Float64Array<ArrayBuffer>;
  /** Of the mesh, in cubic metres. Where parts overlap, that counts once. */
  volume: number;
  /** Of the tetrahedra, in cubic metres. It is less by the `radius`, and more where thin parts are padded. */
  filledVolume: number;
  /** The longest side of the mesh's bounds, in metres. */
  extent: number;
  /** Metres, as given or chosen. */
  cellSize: number;
  /** Metres, as given or chosen. */
  radius: number;
}

const FILL_OPTIONS = { ...MESH_OPTIONS, cellSize: size, radius: size };
const CALL = 'fillMesh';

const DEFAULT_CELLS = 200;
/** In cells. A larger radius blunts sharp corners, and crowds the tetrahedra under the surface. */
const DEFAULT_RADIUS = 0.04;
const MOST_RADIUS = 0.25;

/** Fills a closed mesh with tetrahedra whose outside follows its surface. It is the first step of {@link softSolid}. */
export function fillMesh(options: FillOptions): FilledMesh {
  const given = readOptions(FILL_OPTIONS, options, CALL);
  const mesh = meshOf(given, CALL);
  const vertices = new Float64Array(mesh.vertices);
  const found = mesh.indices.length > 0 && boundaryOf(vertices, mesh.indices);
  if (!found) throw notClosed(vertices, mesh.indices);
  const boundary = { vertices, ...found };
  const extent = extentOf(boundsOf(vertices, found.corners));
  if (extent < limits.leastSize / DEFAULT_RADIUS) throw outOfRange(CALL, 'the extent of the mesh', `at least ${limits.leastSize / DEFAULT_RADIUS} m`, extent);

  const cellsAt = cellCounter(boundary);
  const sizeFor = (cells: number): number => {
    let least = extent;
    while (cellsAt(0.99 * least) < cells) least *= 0.99;
    return least;
  };
  const cellSize = Math.min(given.cellSize ?? sizeFor(DEFAULT_CELLS), extent);
  const { radius = Math.max(DEFAULT_RADIUS * cellSize, limits.leastSize) } = given;
  const assertFew = (cells: number): void => {
    if (cells <= limits.cellsPerSolid) return;
    const advice = Math.max(sizeFor(limits.cellsPerSolid / 2), 1.25 * cellSize).toPrecision(2);
    throw new RangeError(`${CALL}: a solid has at most ${limits.cellsPerSolid} cells, and a cellSize of ${cellSize} makes more. Try ${advice} or more.`);
  };
  assertFew(cellsAt(cellSize));
  if (radius > MOST_RADIUS * cellSize) throw outOfRange(CALL, 'radius', `at most a quarter of a cell, ${MOST_RADIUS * cellSize}`, radius);
  const { points, tets, ...measures } = fill(boundary, cellSize, radius, assertFew);
  return { positions: points, tetrahedra: tets, ...measures, extent, cellSize, radius };
}

function notClosed(vertices: Float64Array, indices: Uint32Array): RangeError {
  const rim = indices.length > 0 && findRim(vertices, indices);
  if (!rim) return new RangeError(`${CALL}: the mesh must be closed and hold a volume, got one that holds none.`);
  const [from, to] = rim.map((vertex) => {
    const place = pointOf(vertices, vertex).toArray();
    return `vertex ${vertex} at (${place.map((part) => +part.toPrecision(7)).join(', ')})`;
  });
  return new RangeError(`${CALL}: the mesh must be closed, got one that is open at the edge from ${from} to ${to}. For an open one, use softMesh.`);
}
