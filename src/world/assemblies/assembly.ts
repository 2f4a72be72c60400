import { copyBlended, copyPositions } from '../../bridge/copy';
import { text } from '../../input/checks';
import type { Body } from '../bodies/body';
import type { Character } from '../characters/character';
import type { Constraint } from '../constraints/constraint';
import type { Coupling } from '../couplings/coupling';
import { Handle } from '../handle';
import type { Joint } from '../joints/joint';
import type { HandleOptions } from '../material';
import { type FloatArray, output } from '../../input/output';
import type { Particle } from '../particles/particle';
import type { Rope } from '../ropes/rope';
import type { Surface } from '../surfaces/surface';
import type { Vehicle } from '../vehicles/vehicle';
import type { Thing } from '../world';
import type { AssemblyEntry } from './entry';

/** The options of {@link World.addAssembly}. */
export interface AssemblyOptions extends HandleOptions {
  /** What it is, such as `'chain'`. Default: `'assembly'`. */
  kind?: string;
  /** Whether its particles collide with each other. Default: true. */
  selfCollision?: boolean;
  /** The first values of its {@link Assembly.state}, which are copied. Default: none. */
  state?: ArrayLike<number>;
}

/**
 * The parts that one builder made, as one thing. Removing it removes them all.
 * Its lists keep the order of creation, and a part that is removed leaves them.
 */
export class Assembly extends Handle {
  readonly #entry: AssemblyEntry;

  private constructor(entry: unknown) {
    super(entry);
    this.#entry = entry as AssemblyEntry;
  }

  /** What it is, such as `'chain'` or `'cloth'`. */
  get kind(): string {
    this.#entry.assertAlive();
    return this.#entry.kind;
  }

  /** Whether its particles collide with each other. */
  get selfCollision(): boolean {
    this.#entry.assertAlive();
    return this.#entry.family === 0;
  }

  /** Numbers of its builder's own, which are in snapshots, the hash and files. It is always the same array: write finite numbers into it. */
  get state(): Float64Array {
    this.#entry.assertAlive();
    return this.#entry.state;
  }

  /** Its particles. */
  get particles(): readonly Particle[] {
    return this.#entry.lists.particles;
  }

  /** Its constraints. */
  get constraints(): readonly Constraint[] {
    return this.#entry.lists.constraints;
  }

  /** Its bodies. */
  get bodies(): readonly Body[] {
    return this.#entry.lists.bodies;
  }

  /** Its joints. */
  get joints(): readonly Joint[] {
    return this.#entry.lists.joints;
  }

  /** Its couplings. */
  get couplings(): readonly Coupling[] {
    return this.#entry.lists.couplings;
  }

  /** Its surfaces. */
  get surfaces(): readonly Surface[] {
    return this.#entry.lists.surfaces;
  }

  /** Its characters. */
  get characters(): readonly Character[] {
    return this.#entry.lists.characters;
  }

  /** Its ropes. */
  get ropes(): readonly Rope[] {
    return this.#entry.lists.ropes;
  }

  /** Its vehicles. */
  get vehicles(): readonly Vehicle[] {
    return this.#entry.lists.vehicles;
  }

  /** The part with this label, such as `'first'` in a chain, if it is still there. */
  part(label: string): Thing | undefined {
    this.#entry.assertAlive();
    const part = this.#entry.labels.get(text(label, 'part', 'label'));
    return part?.isRemoved ? undefined : (part?.handle as Thing | undefined);
  }

  /** Gives one of its parts a label, for {@link Assembly.part}. Labels are local to the assembly. */
  label(label: string, part: Thing): void {
    this.#entry.label(text(label, 'label', 'label'), part);
  }

  /** x, y and z of each of its particles at the last tick, in metres. Given `out`, it fills that and allocates nothing. */
  readPositions<Out extends FloatArray = Float32Array<ArrayBuffer>>(out?: Out): Out {
    const { kernel, lists } = this.#entry;
    const filled = output(out, 3 * lists.count, 'readPositions');
    copyPositions(kernel, lists, filled);
    return filled;
  }

  /** The same, blended between the last two ticks by {@link World.alpha}. */
  readRenderPositions<Out extends FloatArray = Float32Array<ArrayBuffer>>(out?: Out): Out {
    const { kernel, lists, core } = this.#entry;
    const filled = output(out, 3 * lists.count, 'readRenderPositions');
    copyBlended(kernel, lists, core.clock, filled);
    return filled;
  }
}
