// What cloth and soft bodies have in common.
import type { Assembly, Embedding, PoseOptions, Surface } from '../world';
import { forward } from './parts';

/** An assembly with a surface to draw. */
export interface Surfaced extends Assembly {
  /** Three vertices for each triangle. After a tear it is a new array. */
  readonly indices: Uint32Array<ArrayBuffer>;
  /** u and v of each vertex, if it has any. After a tear it is a new array. */
  readonly uvs: Float32Array<ArrayBuffer>;
  /** Radians per newton-metre by which a square piece bends. */
  bendCompliance: number;
  /** The coefficient of the air's force on it. */
  drag: number;
  /** Newtons per metre. */
  tearForce: number;
  /** Per second, of its motion other than that of a rigid body. */
  damping: number;
  /** x, y and z of each vertex, in metres, blended by {@link World.alpha}. Given `out`, such as the `array` of a three.js attribute, it fills that and allocates nothing. That must hold 32- or 64-bit floats. */
  readVertices<Out extends ArrayBufferView = Float32Array<ArrayBuffer>>(out?: Out): Out;
  /** The unit normal at each of those vertices. */
  readNormals<Out extends ArrayBufferView = Float32Array<ArrayBuffer>>(out?: Out): Out;
}

/** What {@link softCube}, {@link softMesh} and {@link softSolid} build. */
export interface SoftBody extends Surfaced {
  /** What it encloses at the last tick, in cubic metres. 0 if it was made open. */
  readonly volume: number;
  /** The share of its first volume that the air in it keeps, or 0 for none. */
  pressure: number;
  /**
   * Moves the skeleton of a mesh that has a `skin`. `matrices` holds 16 numbers for each joint, by columns: from the vertices as they were given to the
   * world. The skin arrives at the end of the next `step`, or of the next tick if you call it from a listener. `readVertices` draws it there at once.
   */
  pose(matrices: ArrayLike<number>, options?: PoseOptions): void;
}

/** Per second. A wobble then lasts a second or two. */
export const JELLY_DAMPING = 3;

/** Of a solid's edge, for each newton of its weight: a body sinks by half its weight × its compliance. */
export const DEFAULT_SQUEEZE = (2 * 0.02) / 9.81;

/** Adds the properties of a surface to `own`. */
export function surfaced<Own extends object>(own: Own, surface: Surface): Own & Omit<Surfaced, keyof Assembly> {
  const drawn = (): Surface | Embedding => surface.model ?? surface;
  const look = {
    readVertices: <Out extends ArrayBufferView>(out?: Out): Out => drawn().readVertices(out),
    readNormals: <Out extends ArrayBufferView>(out?: Out): Out => drawn().readNormals(out),
    get indices() {
      return drawn().indices;
    },
    get uvs() {
      return drawn().uvs;
    },
  };
  return forward(Object.defineProperties(own, Object.getOwnPropertyDescriptors(look)) as Own & typeof look, surface, [
    'bendCompliance',
    'drag',
    'tearForce',
    'damping',
  ]);
}

export function softBodyOf(surface: Surface): Omit<SoftBody, keyof Assembly> {
  const pose = (matrices: ArrayLike<number>, options?: PoseOptions): void => surface.pose(matrices, options);
  return forward(surfaced({ pose }, surface), surface, ['volume', 'pressure']);
}
