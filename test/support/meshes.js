import { Vec3 } from 'tautline';

/** As three.js makes a unit box: four vertices of its own for each face. */
export function boxMesh() {
  const faces = [0, 1, 2].flatMap((axis) => [-1, 1].map((side) => [axis, side]));
  const corner = ([axis, side], [u, v]) => [0, 1, 2].map((i) => [side, u * side, v][(i - axis + 3) % 3] / 2);
  const square = [-1, 1, 1, -1].map((u, i) => [u, i < 2 ? -1 : 1]);
  return {
    vertices: new Float32Array(faces.flatMap((face) => square.flatMap((place) => corner(face, place)))),
    indices: new Uint16Array(faces.flatMap((_, i) => [0, 1, 2, 0, 2, 3].map((vertex) => 4 * i + vertex))),
  };
}

/** `placeAt` takes u and v from 0 to 1. */
export function gridMesh(columns, rows, placeAt) {
  const places = Array.from({ length: columns * rows }, (_, i) => [(i % columns) / (columns - 1), Math.floor(i / columns) / (rows - 1)]);
  const indices = places.flatMap(([u, v], i) => (u > 0 && v > 0 ? [i - columns - 1, i - columns, i, i - columns - 1, i, i - 1] : []));
  return { vertices: places.flatMap(([u, v]) => placeAt(u, v)), indices, uvs: places.flat() };
}

/** With a seam, and a ring of triangles with no area at each pole. */
export const ballMesh = (rings, radius) =>
  gridMesh(2 * rings + 1, rings + 1, (u, v) => {
    const ring = radius * Math.sin(Math.PI * v);
    return [ring * Math.cos(2 * Math.PI * u), radius * Math.cos(Math.PI * v), ring * Math.sin(2 * Math.PI * u)];
  });

/** Each with its three corners, and the particles there. */
export function trianglesOf({ surfaces: [{ particles, indices }] }) {
  return Array.from({ length: indices.length / 3 }, (_, i) => {
    const at = [...indices.subarray(3 * i, 3 * i + 3)].map((vertex) => particles[vertex]);
    const corners = at.map(({ position }) => position);
    const middle = corners.reduce((sum, corner) => sum.add(corner), new Vec3()).scale(1 / 3);
    return { at, corners: corners.map((corner) => corner.toArray()), middle, reach: Math.max(...corners.map((corner) => corner.distanceTo(middle))) };
  });
}

function volumeOf(a, b, c, d) {
  const minor = (i, j) => (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]);
  return minor(1, 2) * (d[0] - a[0]) + minor(2, 0) * (d[1] - a[1]) + minor(0, 1) * (d[2] - a[2]);
}

function pierces(p, q, [a, b, c]) {
  const turns = [volumeOf(p, q, a, b), volumeOf(p, q, b, c), volumeOf(p, q, c, a)];
  return volumeOf(a, b, c, p) * volumeOf(a, b, c, q) < -1e-24 && (turns.every((turn) => turn > 0) || turns.every((turn) => turn < 0));
}

/** How many pairs of triangles, one of each, pass through each other. */
export function countCrossings(first, second = first) {
  const others = trianglesOf(second);
  const enters = ({ corners }, other) => corners.some((corner, i) => pierces(corner, corners[(i + 1) % 3], other.corners));
  const areNear = ({ middle: m, reach }, { middle: n, reach: more }) => (m.x - n.x) ** 2 + (m.y - n.y) ** 2 + (m.z - n.z) ** 2 < (reach + more) ** 2;
  const cross = (a, b) => areNear(a, b) && !a.at.some((particle) => b.at.includes(particle)) && (enters(a, b) || enters(b, a));
  return trianglesOf(first).reduce((sum, triangle) => sum + others.filter((other) => cross(triangle, other)).length, 0);
}

/** A level square of 2 m, at a height of 2 m. */
export const levelCloth = (size, options) => ({ columns: size, rows: size, origin: [-1, 2, -1], across: [2, 0, 0], down: [0, 0, 2], ...options });

/** The places of the first and the last row. */
export const bothEnds = (size) => Array.from({ length: size }, (_, i) => [i, size * size - 1 - i]).flat();
