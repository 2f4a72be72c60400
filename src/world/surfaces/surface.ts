import { copyBlended } from '../../bridge/copy';
import { Handle } from '../handle';
import type { HandleOptions } from '../material';
import { type FloatArray, output } from '../output';
import type { Particle } from '../particles/particle';
import type { SurfaceEntry } from './entry';
import { writeNormals } from './normals';

/** The options of {@link World.addSurface}. */
export interface SurfaceOptions extends HandleOptions {
  /** Its vertices. Where they now are is its shape at rest. A particle can be in one surface only. */
  particles: readonly Particle[];
  /** Three places in `particles` for each triangle, anticlockwise as seen from the front. */
  indices: ArrayLike<number>;
}

/**
 * Triangles over particles. Constraints along their edges hold it together, and the surface keeps those from
 * stretching: it tethers each vertex to its nearest pins, and follows pins that change and constraints that are cut.
 */
export class Surface extends Handle {
  readonly #entry: SurfaceEntry;

  private constructor(entry: unknown) {
    super(entry);
    this.#entry = entry as SurfaceEntry;
  }

  /** One for each vertex. A removed particle keeps its place. */
  get particles(): readonly Particle[] {
    this.#entry.assertAlive();
    return this.#entry.particles;
  }

  /** Three vertices for each triangle. When a particle is removed, this becomes a new array without its triangles. */
  get indices(): Uint32Array<ArrayBuffer> {
    return this.#entry.drawn.indices;
  }

  /** x, y and z of each vertex, in metres, blended by {@link World.alpha}. Given `out`, it fills that and allocates nothing. */
  readVertices<Out extends FloatArray = Float32Array<ArrayBuffer>>(out?: Out): Out {
    const { kernel, drawn, core } = this.#entry;
    const filled = output(out, 3 * drawn.count, 'readVertices');
    copyBlended(kernel, drawn, core.clock, filled);
    return filled;
  }

  /** The unit normal at each of those vertices, weighted by the areas of its triangles. */
  readNormals<Out extends FloatArray = Float32Array<ArrayBuffer>>(out?: Out): Out {
    const { drawn } = this.#entry;
    const filled = output(out, 3 * drawn.count, 'readNormals');
    writeNormals(this.readVertices(this.#entry.scratch), this.#entry.mesh.corners, filled);
    return filled;
  }
}
