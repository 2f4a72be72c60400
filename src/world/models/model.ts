// A mesh for drawing, as a user gives it and as it is kept.
import { anything, between, type Check, outOfRange } from '../../input/checks';
import { readUvs } from '../../input/meshes';
import { type Checked, readOptions, required } from '../../input/options';
import { NO_ROTATION, type Quat, type QuatLike, rotation } from '../../math/quat';
import { pointOf } from '../../math/triangles';
import { type Vec3, type Vec3Like, ZERO } from '../../math/vec3';
import { point } from '../../math/vectors';
import { assertCorners, cornersOf, type Floats, indices, points } from '../shapes/arrays';
import type { MeshShape, Points } from '../shapes/types';

/** A mesh that a cloth or a solid carries. Its numbers are copied. */
export interface ModelOptions {
  /** In metres, such as `geometry.attributes.position`. */
  vertices: Points;
  /** Three vertices for each triangle. Default: each three vertices in a row. */
  indices?: MeshShape['indices'];
  /** One for each vertex. They turn with the mesh, which keeps its seams smooth. Default: from its triangles, in every pose. */
  normals?: Points;
  /** u and v of each vertex. Default: none. */
  uvs?: ArrayLike<number>;
  /** Where the mesh's origin is put, in metres. Default: (0, 0, 0). */
  position?: Vec3Like;
  /** How it is turned about that. Default: not at all. */
  quaternion?: QuatLike;
}

/** In the world's frame. It never changes. */
export interface Model {
  readonly vertices: Floats;
  readonly indices: Uint32Array<ArrayBuffer>;
  readonly normals?: Floats;
  readonly uvs?: Float32Array<ArrayBuffer>;
  /** Cubic metres, at rest. */
  readonly volume?: number;
}

export const MESH_OPTIONS = { vertices: points, indices };
export const MODEL_OPTIONS = { ...MESH_OPTIONS, normals: points, uvs: anything, position: point, quaternion: rotation };

export function meshOf(given: Checked<typeof MESH_OPTIONS>, call: string): Pick<Model, 'vertices' | 'indices'> {
  const mesh = { vertices: required(given.vertices, call, 'vertices'), indices: given.indices };
  assertCorners(mesh, call, '');
  return { vertices: mesh.vertices, indices: cornersOf(mesh) };
}

function placed(list: Floats, quaternion: Quat, position: Vec3): Floats {
  if (quaternion.equals(NO_ROTATION) && position.equals(ZERO)) return list;
  const moved = new Float64Array(list.length);
  for (let i = 0; 3 * i < list.length; i++) moved.set(quaternion.rotate(pointOf(list, i)).add(position).toArray(), 3 * i);
  return moved;
}

export function modelOf({ normals, uvs, position = ZERO, quaternion = NO_ROTATION, ...given }: Checked<typeof MODEL_OPTIONS>, call: string): Model {
  const { vertices, indices: corners } = meshOf(given, call);
  const count = vertices.length / 3;
  if (normals && normals.length !== vertices.length) throw outOfRange(call, 'the number of normals', `that of the vertices, ${count}`, normals.length / 3);
  return {
    // Checked again, as a file that holds them will be.
    vertices: points(placed(vertices, quaternion, position), call, 'vertices'),
    indices: corners,
    normals: normals && new Float32Array(placed(normals, quaternion, ZERO)),
    uvs: uvs === undefined ? undefined : new Float32Array(readUvs(uvs, count, call)),
  };
}

const SOLID_MODEL_OPTIONS = { ...MODEL_OPTIONS, volume: between(0, Number.MAX_VALUE) };

/** The `model` of `addVolume`. */
export const solidModel: Check<Model> = (value, call) => {
  const { volume, ...given } = readOptions(SOLID_MODEL_OPTIONS, value, call);
  return Object.freeze({ ...modelOf(given, call), volume });
};
