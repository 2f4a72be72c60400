import { add, cross, distance, dot, subtract, times } from './math.mjs';

// An edge longer than this many cells belongs to a simulation that blew up, and would take for ever to enter in the grid.
const MOST_CELLS_ALONG = 32;

/** Six times the signed volume of a tetrahedron. */
export const sixVolume = (a, b, c, d) => dot(cross(subtract(b, a), subtract(c, a)), subtract(d, a));

export const enclosedVolume = (vertices, triangles) =>
  triangles.reduce((sum, [a, b, c]) => sum + sixVolume(vertices[0], vertices[a], vertices[b], vertices[c]), 0) / 6;

/** Whether the segment pq passes through the triangle abc. Touching it or lying in its plane does not count. */
function pierces(p, q, a, b, c) {
  if (!(sixVolume(a, b, c, p) * sixVolume(a, b, c, q) < 0)) return false;
  const turn = sixVolume(p, q, a, b);
  return turn * sixVolume(p, q, b, c) > 0 && turn * sixVolume(p, q, c, a) > 0;
}

const boundsOf = (points) => [Math.min, Math.max].map((pick) => times(3, (axis) => pick(...points.map((point) => point[axis]))));

function cellsUnder(points, cellSize) {
  const [low, high] = boundsOf(points).map((corner) => corner.map((x) => Math.floor(x / cellSize)));
  const [nx, ny, nz] = add(subtract(high, low), [1, 1, 1]);
  if (!(Math.max(nx, ny, nz) <= MOST_CELLS_ALONG)) return undefined;
  return times(nx * ny * nz, (i) => add(low, [i % nx, Math.floor(i / nx) % ny, Math.floor(i / (nx * ny))]).join());
}

/** How many edges of a mesh pass through one of its triangles, or NaN if the mesh has blown up. */
export function countCrossingEdges(vertices, triangles, cellSize) {
  const pointsOf = (indices) => indices.map((i) => vertices[i]);
  const grid = new Map();
  const edges = new Map();
  for (const triangle of triangles) {
    const cells = cellsUnder(pointsOf(triangle), cellSize);
    if (!cells) return NaN;
    for (const cell of cells) (grid.get(cell) ?? grid.set(cell, []).get(cell)).push(triangle);
    for (const edge of times(3, (k) => [triangle[k], triangle[(k + 1) % 3]].sort((a, b) => a - b))) edges.set(edge.join(), edge);
  }
  const crosses = (edge, triangle) => !edge.some((i) => triangle.includes(i)) && pierces(...pointsOf(edge), ...pointsOf(triangle));
  const crossesAny = (edge) => cellsUnder(pointsOf(edge), cellSize).some((cell) => grid.get(cell).some((triangle) => crosses(edge, triangle)));
  return [...edges.values()].filter(crossesAny).length;
}

/** How many vertices are within `reach` of one that shares no triangle with them. Layers that have sunk into one plane show here, but do not cross. */
export function countMergedVertices(vertices, triangles, reach) {
  const neighbours = vertices.map(() => new Set());
  for (const triangle of triangles) for (const i of triangle) for (const j of triangle) neighbours[i].add(j);
  return vertices.filter((vertex, i) =>
    vertices.some((other, j) => Math.abs(vertex[0] - other[0]) < reach && distance(vertex, other) < reach && !neighbours[i].has(j)),
  ).length;
}

// Longer than any scene, and along no line of a grid, so that it does not graze an edge.
const WAY_OUT = [731, 877, 593];

/** How many surface vertices are inside another solid. Each solid is a list of vertices, and all have the same closed `triangles`. */
export function countBuriedVertices(solids, triangles) {
  const surface = [...new Set(triangles.flat())];
  const bounds = solids.map(boundsOf);
  const contains = (k, point) => {
    const [vertices, [low, high]] = [solids[k], bounds[k]];
    if (!point.every((x, axis) => x > low[axis] && x < high[axis])) return false;
    const outside = add(point, WAY_OUT);
    return triangles.filter(([a, b, c]) => pierces(point, outside, vertices[a], vertices[b], vertices[c])).length % 2 === 1;
  };
  return solids.flatMap((vertices, own) => surface.filter((i) => solids.some((_, k) => k !== own && contains(k, vertices[i])))).length;
}
