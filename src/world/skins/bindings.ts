// How the vertices of a surface are bound to joints, and what follows from that.
import { packBindings, type PackedSkin, type PackedVertex } from '../../bridge/skins';
import { isProper, normalAt, pointOf } from '../../math/triangles';
import { type Vec3, ZERO } from '../../math/vec3';
import { type CheckedSkin, NO_LIMIT } from '../../input/skins';

/** One vertex, as it was given. */
export interface Binding {
  readonly position: Vec3;
  readonly joints: readonly number[];
  readonly weights: readonly number[];
  readonly maxDistance: number;
  readonly backstop: number;
}

/** `vertices` has the vertex of each drawn one. Along a seam the first gives the weights, and the strictest limits hold. */
export function bind(skin: CheckedSkin, positions: ArrayLike<number>, vertices: readonly number[]): readonly Binding[] {
  const bindings: Binding[] = [];
  vertices.forEach((vertex, drawn) => {
    const four = (list: number[]): number[] => list.slice(4 * drawn, 4 * drawn + 4);
    const own = { position: pointOf(positions, drawn), joints: four(skin.joints), weights: four(skin.weights), maxDistance: NO_LIMIT, backstop: NO_LIMIT };
    const first = bindings.at(vertex) ?? own;
    bindings[vertex] = {
      ...first,
      maxDistance: Math.min(first.maxDistance, skin.maxDistance[drawn]),
      backstop: Math.min(first.backstop, skin.backstop[drawn]),
    };
  });
  return Object.freeze(bindings);
}

/** Those that have some weight, in rising order. A pose keeps the matrices of these alone. */
export function jointsOf(bindings: readonly Binding[]): readonly number[] {
  return Object.freeze([...new Set(bindings.flatMap(({ joints, weights }) => joints.filter((_, i) => weights[i] > 0)))].sort((a, b) => a - b));
}

export interface Rig extends PackedSkin {
  readonly vertices: readonly PackedVertex[];
  /** The share of each vertex in what the cloth hangs from. They sum to 1. `middle` is that mean, and `root` the joint with most weight in it. */
  readonly shares: readonly number[];
  readonly highestJoint: number;
}

/** Metres. It keeps the share of a vertex with no freedom finite. */
const LEAST_FREEDOM = 1e-4;

/** `corners` are those of the surface's triangles. */
export function rigOf(bindings: readonly Binding[], joints: readonly number[], corners: readonly number[]): Rig {
  const places = new Map(joints.map((joint, place) => [joint, place]));
  const holds = bindings.map(({ maxDistance }) => 1 / (maxDistance + LEAST_FREEDOM));
  const total = holds.reduce((sum, hold) => sum + hold, 0);
  const shares = holds.map((hold) => hold / total);
  const middle = bindings.reduce((sum, { position }, vertex) => sum.add(position.scale(shares[vertex])), ZERO);
  const positions = bindings.flatMap(({ position }) => position.toArray());
  const normals = bindings.map(() => ZERO);
  corners.forEach((vertex, corner) => isProper(corners, corner) && (normals[vertex] = normals[vertex].add(normalAt(positions, corners, corner))));
  const loads = joints.map(() => 0);
  const vertices = bindings.map(({ position, joints: own, weights, maxDistance, backstop }, vertex) => {
    const sum = weights[0] + weights[1] + weights[2] + weights[3];
    const influences = own.flatMap((joint, i) => (weights[i] > 0 ? { joint: places.get(joint) as number, weight: weights[i] / sum } : []));
    for (const { joint, weight } of influences) loads[joint] += weight * shares[vertex];
    return {
      position: position.sub(middle),
      normal: normals[vertex].normalize(),
      maxDistance,
      backstop,
      influences: influences.sort((a, b) => b.weight - a.weight),
    };
  });
  return {
    vertices,
    shares,
    middle,
    root: loads.reduce((best, load, joint) => (load > loads[best] ? joint : best), 0),
    joints: joints.length,
    highestJoint: bindings.reduce((highest, binding) => Math.max(highest, ...binding.joints), 0),
    hasBackstop: bindings.some(({ backstop }) => backstop < NO_LIMIT),
    bindings: packBindings(vertices),
  };
}
