// A skirt and a cape on small skeletons, and plain linear blend skinning to hold them to.
import { Quat, softMesh, Vec3 } from 'tautline';

const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** The matrix that turns about `pivot`, and then shifts. */
export function matrixOf(turn = new Quat(), shift = [0, 0, 0], pivot = [0, 0, 0]) {
  return [...AXES.flatMap((axis) => [...turn.rotate(axis).toArray(), 0]), ...Vec3.from(pivot).sub(turn.rotate(pivot)).add(shift).toArray(), 1];
}

const pointAt = (numbers, i) => new Vec3(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]);
export const pointsOf = (numbers) => Array.from({ length: numbers.length / 3 }, (_, i) => pointAt(numbers, i));

/** The skinned place of each vertex of a mesh. */
export function skinned({ vertices, skin: { joints, weights } }, matrices) {
  return pointsOf(vertices).map(({ x, y, z }, vertex) => {
    const sum = [0, 0, 0];
    let total = 0;
    for (let i = 4 * vertex; i < 4 * vertex + 4; i++) {
      const at = 16 * joints[i];
      total += weights[i];
      for (let k = 0; k < 3; k++) sum[k] += weights[i] * (matrices[at + k] * x + matrices[at + 4 + k] * y + matrices[at + 8 + k] * z + matrices[at + 12 + k]);
    }
    return Vec3.from(sum).scale(1 / total);
  });
}

/** `vertexAt(u, v)` gives `{ position, joints, weights, maxDistance }`, with u and v from 0 to 1. */
function gridMesh(columns, rows, vertexAt) {
  const all = Array.from({ length: columns * rows }, (_, i) => vertexAt((i % columns) / (columns - 1), Math.floor(i / columns) / (rows - 1)));
  const indices = all.flatMap((_, i) =>
    i % columns < columns - 1 && i < columns * (rows - 1) ? [i, i + columns, i + 1, i + 1, i + columns, i + columns + 1] : [],
  );
  const gather = (key) => all.flatMap((vertex) => vertex[key]);
  return { vertices: gather('position'), indices, skin: { joints: gather('joints'), weights: gather('weights'), maxDistance: gather('maxDistance') } };
}

/** 0.6 m wide and 1 m long. It hangs from y = 1.5 m, behind a figure that faces +z, and its front is toward −z. */
export const capeMesh = (columns = 10, rows = 16, freedom = 2) =>
  gridMesh(columns, rows, (u, v) => ({
    position: [0.3 - 0.6 * u, 1.5 - v, -0.2],
    joints: [0, 0, 0, 0],
    weights: [1, 0, 0, 0],
    maxDistance: freedom * v,
  }));

export const THIGH = { radius: 0.075, length: 0.36 };
const HIPS = [new Vec3(0.09, 0.92, 0), new Vec3(-0.09, 0.92, 0)];
/** From a hip to the middle of its thigh. */
const DOWN = new Vec3(0, -0.24, 0);

/** Joint 0 is the hip, and 1 and 2 are the thighs. It has a seam: its first column of vertices is there twice. */
const skirtMesh = (around = 24, rows = 12) =>
  gridMesh(around + 1, rows, (u, v) => {
    const [cosine, sine] = [Math.cos(2 * Math.PI * (u % 1)), Math.sin(2 * Math.PI * (u % 1))];
    const left = 0.5 + 0.5 * Math.max(-1, Math.min(1, 2 * cosine));
    const legs = Math.min(1, 2 * v);
    return {
      position: [(0.2 + 0.14 * v) * cosine, 1 - 0.5 * v, -(0.16 + 0.18 * v) * sine],
      joints: [0, 1, 2, 0],
      weights: [1 - legs, legs * left, legs * (1 - left), 0],
      maxDistance: 0.3 * v,
    };
  });

/** A skirt on a hip and two thighs, which are kinematic capsules. */
export function dancer(world, { around, rows, phase = 0, ...options } = {}) {
  const mesh = skirtMesh(around, rows);
  const cloth = softMesh(world, { ...mesh, mass: 0.4, ...options });
  const thighs = HIPS.map((hip) => world.addBody({ type: 'kinematic', shape: { type: 'capsule', ...THIGH }, position: hip.add(DOWN) }));
  const figure = { mesh, cloth, thighs, matrices: [], cores: [] };
  /** The thighs swing ±50° at 3 Hz. */
  figure.pose = (time, { shift = [0, 0, 0], teleport = false } = {}) => {
    const angle = ((50 * Math.PI) / 180) * Math.sin(6 * Math.PI * time + phase);
    const turns = [angle, -angle].map((each) => Quat.fromAxisAngle([1, 0, 0], each));
    figure.matrices = [matrixOf(new Quat(), shift), ...turns.map((turn, i) => matrixOf(turn, shift, HIPS[i]))].flat();
    figure.cores = turns.map((turn, i) => {
      const position = HIPS[i].add(turn.rotate(DOWN)).add(shift);
      if (teleport) Object.assign(thighs[i], { position, quaternion: turn });
      else thighs[i].moveTo(position, turn);
      return { position, axis: turn.rotate([0, 1, 0]) };
    });
    cloth.pose(figure.matrices, { teleport });
  };
  return figure;
}

/** Metres by which a point is inside a capsule with this core. */
export function depthIn({ position, axis }, { radius, length }, point) {
  const along = Math.max(-length / 2, Math.min(length / 2, point.sub(position).dot(axis)));
  return radius - point.distanceTo(position.add(axis.scale(along)));
}

export const worstStretch = ({ constraints }) => Math.max(...constraints.map(({ length, restLength }) => length / restLength - 1));
export const topSpeed = ({ particles }) => Math.max(...particles.map(({ velocity }) => velocity.length()));
