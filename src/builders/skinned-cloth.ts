// What `softMesh` adds for a mesh with a skin.
import type { CheckedSkin } from '../input/skins';
import { writeMatrix } from '../math/matrix';
import type { Quat } from '../math/quat';
import type { Vec3 } from '../math/vec3';
import type { SurfaceSkinOptions } from '../world';

/** Per second. A cape then swings a few times, and comes to rest. */
export const SKIN_DAMPING = 2;

/** Which vertices of a mesh became particles. */
interface Welding {
  /** For each vertex that a triangle uses, the first at its place. */
  firsts: number[];
  /** The vertex at which the others are drawn. */
  spare: number;
  pins: Set<number>;
}

/** The skin for the surface of a mesh that is built at this position and rotation. */
export function placeSkin(skin: CheckedSkin, positions: number[], { firsts, spare, pins }: Welding, position: Vec3, quaternion: Quat): SurfaceSkinOptions {
  const sources = skin.maxDistance.map((_, vertex) => (vertex in firsts ? vertex : spare));
  const pick = (list: number[], width: number): number[] => sources.flatMap((vertex) => list.slice(width * vertex, width * (vertex + 1)));
  const matrix: number[] = [];
  writeMatrix([...position.toArray(), ...quaternion.toArray()], 0, matrix, 0);
  return {
    vertices: pick(positions, 3),
    joints: pick(skin.joints, 4),
    weights: pick(skin.weights, 4),
    maxDistance: sources.map((vertex) => (pins.has(firsts[vertex]) ? 0 : skin.maxDistance[vertex])),
    backstop: pick(skin.backstop, 1),
    matrix,
  };
}
