import { add, scale, times } from './math.mjs';

export function squareCloth(size, fields) {
  const spacing = 4 / (size - 1);
  const flat = { across: [1, 0, 0], down: [0, 0, 1] };
  return { columns: size, rows: size, spacing, ...flat, pinned: [], mass: 4, radius: spacing / 4, friction: 0.5, selfCollision: false, ...fields };
}

export const clothVertices = ({ columns, rows, spacing, origin, across, down }) =>
  times(columns * rows, (i) => add(origin, add(scale(across, (i % columns) * spacing), scale(down, Math.floor(i / columns) * spacing))));

export const clothEdges = ({ columns, rows }) =>
  times(columns * rows, (i) => [...(i % columns > 0 ? [{ a: i - 1, b: i }] : []), ...(i >= columns ? [{ a: i - columns, b: i }] : [])]).flat();

/** Two triangles for each cell of a grid, facing along u × v. `at(u, v)` gives a vertex's index. */
function gridTriangles(uCells, vCells, at) {
  const cell = (u, v) => [
    [at(u, v), at(u + 1, v), at(u, v + 1)],
    [at(u, v + 1), at(u + 1, v), at(u + 1, v + 1)],
  ];
  return times(uCells * vCells, (i) => cell(i % uCells, Math.floor(i / uCells))).flat();
}

export const clothTriangles = ({ columns, rows }) => gridTriangles(rows - 1, columns - 1, (row, column) => row * columns + column);

/** Place `i` of a cubic grid with `side` places along an edge; x changes fastest. */
export const gridPlace = (i, side) => [i % side, Math.floor(i / side) % side, Math.floor(i / side ** 2)];
export const gridIndex = ([x, y, z], side) => x + side * (y + side * z);

export const cubeVertices = ({ position, size, divisions }) =>
  times((divisions + 1) ** 3, (i) => gridPlace(i, divisions + 1).map((step, axis) => position[axis] + size * (step / divisions - 0.5)));

/** The surface, facing outward. */
export function cubeTriangles({ divisions }) {
  const face = (axis, place) =>
    gridTriangles(divisions, divisions, (u, v) =>
      gridIndex(
        times(3, (k) => place(u, v)[(k + 3 - axis) % 3]),
        divisions + 1,
      ),
    );
  return times(3, (axis) => [...face(axis, (u, v) => [0, v, u]), ...face(axis, (u, v) => [divisions, u, v])]).flat();
}

/** The particles of a rope, from the pin to the load. */
export const ropeParticles = ({ origin, span, segments, mass, load, radius }) =>
  times(segments + 1, (i) => ({
    position: add(origin, scale(span, i / segments)),
    radius,
    mass: mass / segments + (i === segments ? load : 0),
    pinned: i === 0,
  }));

/** The particles of a towline, from the body that it is tied to first. */
export const towlineParticles = ({ origin, span, segments, mass, radius }) =>
  times(segments + 1, (i) => ({ position: add(origin, scale(span, i / segments)), radius, mass: mass / (segments + 1), pinned: false }));

export const ropeLinks = ({ segments }) => times(segments, (i) => ({ a: i, b: i + 1 }));
