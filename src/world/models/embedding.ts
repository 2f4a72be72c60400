import { oneOf, wholeBetween } from '../../input/checks';
import { readOptions } from '../../input/options';
import { type FloatArray, output } from '../../input/output';
import type { Particle } from '../particles/particle';
import type { SurfaceEntry } from '../surfaces/entry';
import { Carried } from './carried';
import { type Model, MODEL_OPTIONS, modelOf, type ModelOptions } from './model';

/** The options of {@link embed}. */
export interface EmbedOptions extends ModelOptions {
  /** The pose of the cloth or solid that the mesh fits: where it was made, or where it is drawn now. Default: `'rest'`. */
  pose?: 'rest' | 'current';
}

let make: (carried: Carried) => Embedding;

/** A fine mesh that a cloth or a solid carries, from {@link embed}. It is only for drawing, and ends with what carries it. */
export class Embedding {
  readonly #carried: Carried;
  readonly #uvs: Float32Array<ArrayBuffer>;

  static {
    make = (carried) => new Embedding(carried);
  }

  private constructor(carried: unknown) {
    if (!(carried instanceof Carried)) throw new TypeError('Only embed makes these.');
    this.#carried = carried;
    this.#uvs = carried.model.uvs?.slice() ?? new Float32Array();
  }

  /** Three vertices for each triangle. After a tear it is a new array, without the triangles that would bridge the gap. */
  get indices(): Uint32Array<ArrayBuffer> {
    return this.#carried.indices;
  }

  /** u and v of each vertex, or nothing if it was given none. */
  get uvs(): Float32Array<ArrayBuffer> {
    return this.#uvs;
  }

  /** Its kind. Having one also keeps frameworks such as Vue from wrapping it in a proxy. */
  get [Symbol.toStringTag](): string {
    return 'Embedding';
  }

  /** x, y and z of each vertex, in metres, in the order in which they were given, blended by {@link World.alpha}. Given `out`, it fills that and allocates nothing. */
  readVertices<Out extends ArrayBufferView = Float32Array<ArrayBuffer>>(out?: Out): Out {
    const filled = output(out as (Out & FloatArray) | undefined, this.#carried.model.vertices.length, 'readVertices');
    this.#carried.writeVertices(filled);
    return filled;
  }

  /** The unit normal at each of those vertices. */
  readNormals<Out extends ArrayBufferView = Float32Array<ArrayBuffer>>(out?: Out): Out {
    const filled = output(out as (Out & FloatArray) | undefined, this.#carried.model.vertices.length, 'readNormals');
    this.#carried.writeNormals(filled);
    return filled;
  }

  /** The particle that has most to do with where a vertex goes: the one to pin, or to tie a rope to. */
  particleAt(vertex: number): Particle {
    return this.#carried.particleAt(wholeBetween(0, this.#carried.model.vertices.length / 3 - 1)(vertex, 'particleAt', 'vertex'));
  }
}

const EMBED_OPTIONS = { ...MODEL_OPTIONS, pose: oneOf('rest', 'current') };

export function embedIn(entry: SurfaceEntry, options: unknown): Embedding {
  entry.assertAlive();
  const { pose = 'rest', ...given } = readOptions(EMBED_OPTIONS, options, 'embed');
  return make(new Carried(entry, modelOf(given, 'embed'), pose === 'rest', 'embed'));
}

/** A solid's own model is bound when it is first asked for, so a server that draws nothing does not pay for it. */
export const embedModel = (entry: SurfaceEntry, model: Model): Embedding => make(new Carried(entry, model, true, 'model'));
