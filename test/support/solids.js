// Closed meshes as models come, with what formulas say of them.
import { Quat, Vec3 } from 'tautline';
import { ballMesh, boxMesh, gridMesh } from './meshes.js';

export const pointsOf = (numbers) => Array.from({ length: numbers.length / 3 }, (_, i) => new Vec3(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]));

/** The greatest distance between two lists of points. */
export const farthest = (a, b) => pointsOf(a).reduce((most, point, i) => Math.max(most, point.distanceTo(b.slice(3 * i, 3 * i + 3))), 0);

/** In double precision. */
export const verticesOf = (drawn) => drawn.readVertices(new Float64Array(drawn.readVertices().length));

/** The length of the edge from each corner of what is drawn. */
export const edgesOf = (drawn) => {
  const [points, { indices }] = [pointsOf(drawn.readVertices()), drawn];
  return Array.from(indices, (vertex, i) => points[vertex].distanceTo(points[indices[i % 3 === 2 ? i - 2 : i + 1]]));
};

export const randomTurn = (random) => Quat.from([0, 0, 0, 0].map(() => random.between(-1, 1)));

export const mapped = ({ vertices, indices = Array(vertices.length / 3).keys() }, map) => ({
  vertices: pointsOf(vertices).flatMap((point) => map(point).toArray()),
  indices: [...indices],
});

export const moved = (mesh, shift) => mapped(mesh, (point) => point.add(shift));

const reversed = ({ vertices, indices }) => ({ vertices, indices: [...indices].reverse() });

export const unindexed = ({ vertices, indices }) => ({ vertices: [...indices].flatMap((i) => [...vertices.slice(3 * i, 3 * i + 3)]) });

export const joined = (...meshes) =>
  meshes.reduce((a, b) => ({ vertices: [...a.vertices, ...b.vertices], indices: [...a.indices, ...[...b.indices].map((i) => i + a.vertices.length / 3)] }));

export const block = (width, height, depth, centre = [0, 0, 0]) => mapped(boxMesh(), ({ x, y, z }) => new Vec3(x * width, y * height, z * depth).add(centre));

export const ringMesh = (radius, tube, around = 48) =>
  gridMesh(around + 1, around / 2 + 1, (u, v) => {
    const reach = radius + tube * Math.cos(2 * Math.PI * v);
    return [reach * Math.cos(2 * Math.PI * u), tube * Math.sin(2 * Math.PI * v), reach * Math.sin(2 * Math.PI * u)];
  });

const coneMesh = gridMesh(49, 3, (u, v) => [
  0.4 * Number(v === 0.5) * Math.cos(2 * Math.PI * u),
  Number(v === 0),
  0.4 * Number(v === 0.5) * Math.sin(2 * Math.PI * u),
]);
const ASKEW = Quat.from([0.3, 0.5, 0.1, 0.8]);
const askew = (mesh) => mapped(mesh, (point) => ASKEW.rotate(point));
const ballVolume = (radius) => (4 / 3) * Math.PI * radius ** 3;

/** Each has a mesh, its volume and its centre. The round ones have up to 1% less volume than the formula's. */
export const SOLIDS = {
  box: [block(1, 0.6, 0.8), 0.48, [0, 0, 0]],
  'box that is askew': [askew(block(1, 0.6, 0.8)), 0.48, [0, 0, 0]],
  ball: [ballMesh(24, 0.5), ballVolume(0.5), [0, 0, 0]],
  'ball that is inside out, with no indices': [unindexed(reversed(ballMesh(24, 0.5))), ballVolume(0.5), [0, 0, 0]],
  cone: [coneMesh, (Math.PI * 0.16) / 3, [0, 0.25, 0]],
  torus: [ringMesh(0.4, 0.13, 64), 2 * Math.PI ** 2 * 0.4 * 0.13 ** 2, [0, 0, 0]],
  'ball with a cavity': [
    joined(ballMesh(24, 0.5), moved(ballMesh(24, 0.3), [0.1, 0, 0])),
    ballVolume(0.5) - ballVolume(0.3),
    [(-0.1 * 0.027) / (0.125 - 0.027), 0, 0],
  ],
  'pair of blocks of opposite windings': [joined(block(0.4, 0.4, 0.4), reversed(block(0.4, 0.4, 0.8, [0.9, 0, 0]))), 0.192, [0.6, 0, 0]],
  'pair of blocks that overlap': [joined(block(1, 0.5, 0.5), block(0.5, 1, 0.4, [0.1, 0.3, 0])), 0.25 + 0.11, [0.011 / 0.36, (0.11 * 0.525) / 0.36, 0]],
  'thin plate that is askew': [askew(block(1, 0.01, 0.7)), 0.007, [0, 0, 0]],
  'block with a thin fin': [joined(block(0.5, 0.5, 0.5), block(0.6, 0.01, 0.4, [0.55, 0.07, 0])), 0.1274, [0.00132 / 0.1274, 0.000168 / 0.1274, 0]],
  'table on thin legs': [
    joined(block(1, 0.2, 1, [0, 0.1, 0]), ...[-0.4, 0.4].flatMap((x) => [-0.4, 0.4].map((z) => block(0.04, 0.4, 0.04, [x, -0.2, z])))),
    0.20256,
    [0, (0.02 - 0.000512) / 0.20256, 0],
  ],
};
