import { copyBlended, copyPositions } from '../../bridge/copy';
import { DeformableFlag } from '../../bridge/kernel';
import { flag } from '../../input/checks';
import { FABRIC_OPTIONS, pressure } from '../../input/meshes';
import { volumeIn } from '../../math/triangles';
import { Handle } from '../handle';
import { type Embedding, embedIn, embedModel, type EmbedOptions } from '../models/embedding';
import { type FloatArray, output } from '../../input/output';
import type { Particle } from '../particles/particle';
import type { DeformableField } from '../deformable-entry';
import type { PoseOptions } from '../skins/options';
import type { SurfaceEntry } from './entry';
import { writeNormals } from './normals';

/**
 * Triangles over particles, from {@link World.addSurface} or {@link World.addVolume}. Constraints along their edges hold it together.
 * It tethers each vertex to its nearest pins, which keeps those from stretching, and follows pins that change and constraints that are cut.
 */
export class Surface extends Handle {
  readonly #entry: SurfaceEntry;
  #model?: Embedding;

  private constructor(entry: unknown) {
    super(entry);
    this.#entry = entry as SurfaceEntry;
  }

  /** One for each vertex. A removed particle keeps its place, and a tear adds to the end. */
  get particles(): readonly Particle[] {
    return this.#entry.drawn.particles;
  }

  /** Three vertices for each triangle. After a tear it is a new array, and after a particle is removed, one without its triangles. */
  get indices(): Uint32Array<ArrayBuffer> {
    return this.#entry.drawn.indices;
  }

  /** u and v of each vertex, or nothing if it was given none. After a tear it is a new array. */
  get uvs(): Float32Array<ArrayBuffer> {
    return this.#entry.drawn.uvs;
  }

  /** What it encloses at the last tick, in cubic metres. 0 if it was made open. */
  get volume(): number {
    const { kernel, drawn, restVolume, model } = this.#entry;
    copyPositions(kernel, drawn, drawn.scratch);
    return restVolume && ((model?.volume ?? Math.abs(restVolume)) / restVolume) * volumeIn(drawn.scratch, drawn.indices);
  }

  /** The mesh that a solid was given to be drawn as, or `null`. Unlike one from {@link embed}, it is saved with the world. */
  get model(): Embedding | null {
    const entry = this.#entry;
    entry.assertAlive();
    return entry.model && (this.#model ??= embedModel(entry, entry.model));
  }

  /** Radians per newton-metre by which a square piece bends. `Infinity` folds freely. */
  get bendCompliance(): number {
    return this.#get('bendCompliance');
  }

  set bendCompliance(value: number) {
    this.#set('bendCompliance', value);
  }

  /** The coefficient of the air's force on it. */
  get drag(): number {
    return this.#get('drag');
  }

  set drag(value: number) {
    this.#set('drag', value);
  }

  /** Newtons per metre. `Infinity` never tears. */
  get tearForce(): number {
    return this.#get('tearForce');
  }

  set tearForce(value: number) {
    this.#set('tearForce', value);
  }

  /** Per second, of its motion other than that of a rigid body. */
  get damping(): number {
    return this.#get('damping');
  }

  set damping(value: number) {
    this.#set('damping', value);
  }

  /** The share of its first volume that it keeps, or 0 for none. Only a closed surface can have any, and a hole lets it out. */
  get pressure(): number {
    return this.#get('pressure');
  }

  set pressure(value: number) {
    const share = pressure(value, 'Surface', 'pressure');
    if (share > 0) this.#entry.assertClosed('Surface');
    this.#entry.set('pressure', share);
  }

  /** Whether it was given a `skin`, and so takes a pose. */
  get skinned(): boolean {
    return (this.#get('flags') & DeformableFlag.Skinned) !== 0;
  }

  /** Whether its triangles collide, and not only its particles. */
  get solid(): boolean {
    return (this.#get('flags') & DeformableFlag.Solid) !== 0;
  }

  set solid(value: boolean) {
    if (flag(value, 'Surface', 'solid') !== this.solid) this.#entry.set('flags', this.#get('flags') ^ DeformableFlag.Solid);
  }

  /**
   * Moves the skeleton of a surface that has a `skin`. `matrices` holds 16 numbers for each joint, by columns: from the vertices as they were given to
   * the world. The skin arrives at the end of the next `step`, or of the next tick if you call it from a listener. It is drawn there at once.
   */
  pose(matrices: ArrayLike<number>, options?: PoseOptions): void {
    const { skin, core } = this.#entry;
    this.#entry.assertAlive();
    core.assertAlive();
    if (!skin) throw new TypeError('pose: this surface has no skin. Give it one with the option skin, when it is made.');
    skin.pose(matrices, options);
  }

  /** x, y and z of each vertex, in metres, blended by {@link World.alpha}. Given `out`, such as the `array` of a three.js attribute, it fills that and allocates nothing. That must hold 32- or 64-bit floats. */
  readVertices<Out extends ArrayBufferView = Float32Array<ArrayBuffer>>(out?: Out): Out {
    const { kernel, drawn, core, skin } = this.#entry;
    const filled = output(out as (Out & FloatArray) | undefined, 3 * drawn.count, 'readVertices');
    if (skin) core.skins.draw(skin, filled);
    else copyBlended(kernel, drawn, core.clock, filled);
    return filled;
  }

  /** The unit normal at each of those vertices, weighted by the areas of its triangles. */
  readNormals<Out extends ArrayBufferView = Float32Array<ArrayBuffer>>(out?: Out): Out {
    const { drawn } = this.#entry;
    const filled = output(out as (Out & FloatArray) | undefined, 3 * drawn.count, 'readNormals');
    writeNormals(this.readVertices(drawn.scratch), drawn.indices, filled);
    return filled;
  }

  /** As {@link embed}. */
  embed(options: EmbedOptions): Embedding {
    return embedIn(this.#entry, options);
  }

  #get(field: DeformableField): number {
    this.#entry.assertAlive();
    return this.#entry.fields[field];
  }

  #set(field: keyof typeof FABRIC_OPTIONS, value: unknown): void {
    this.#entry.set(field, FABRIC_OPTIONS[field](value, 'Surface', field));
  }
}
