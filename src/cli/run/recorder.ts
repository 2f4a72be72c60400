// The state of the objects that a run follows.
import { type Assembly, Body, type Particle, type World } from '../../index';
import { describe } from '../../input/checks';
import { nearest } from '../../input/options';
import { wrongUsage } from '../failure';

/** One object at one time. A particle does not rotate. */
export interface Sample {
  time: number;
  tick: number;
  kind: 'body' | 'particle';
  id: number;
  name: string | null;
  position: number[];
  velocity: number[];
  quaternion?: number[];
  angularVelocity?: number[];
}

/** The search for a likely name looks at no more than this many. */
const MOST_CANDIDATES = 5000;

export class Recorder {
  /** Those of `only` that no sample has had yet. */
  readonly unseenNames: Set<string>;
  private readonly only: Set<string> | undefined;
  /** An object's `index` changes when another is removed. */
  private readonly ids = new WeakMap<Body | Particle, number>();
  private nextId = 0;

  constructor(
    private readonly world: World,
    only?: string[],
  ) {
    this.only = only && new Set(only.map((name) => name.normalize()));
    this.unseenNames = new Set(this.only);
  }

  /** Whether the world had no object at any sample. */
  get isEmpty(): boolean {
    return this.nextId === 0;
  }

  assertNamesExist(): void {
    const { bodies, particles, assemblies } = this.world;
    if (!this.only) return;
    const known = [...assemblies, ...bodies, ...particles].flatMap(({ name }) => name?.normalize() ?? []);
    const unknown = [...this.only].find((name) => !known.includes(name));
    if (unknown === undefined) return;
    const guess = known.length > 0 ? ` Did you mean ${describe(nearest(unknown, known.slice(0, MOST_CANDIDATES)))}?` : '';
    throw wrongUsage(`--only: no particle, body or assembly is named ${describe(unknown)}.${guess}`);
  }

  sample(): Sample[] {
    const { time, tickCount: tick, bodies, particles } = this.world;
    const all = [...bodies, ...particles];
    // All are numbered, so that an id does not depend on what is recorded.
    for (const object of all) if (!this.ids.has(object)) this.ids.set(object, this.nextId++);
    return this.chosenOf(all).map((object) => {
      const isBody = object instanceof Body;
      return {
        time,
        tick,
        kind: isBody ? 'body' : 'particle',
        id: this.ids.get(object) as number,
        name: object.name ?? null,
        position: object.position.toArray(),
        velocity: object.velocity.toArray(),
        quaternion: isBody ? object.quaternion.toArray() : undefined,
        angularVelocity: isBody ? object.angularVelocity.toArray() : undefined,
      };
    });
  }

  private chosenOf(all: (Body | Particle)[]): (Body | Particle)[] {
    if (!this.only) return all;
    const parts = new Set(this.world.assemblies.filter((assembly) => this.isChosen(assembly)).flatMap(({ bodies, particles }) => [...bodies, ...particles]));
    return all.filter((object) => this.isChosen(object) || parts.has(object));
  }

  private isChosen(thing: Assembly | Body | Particle): boolean {
    const name = thing.name?.normalize();
    if (name === undefined || !this.only?.has(name)) return false;
    this.unseenNames.delete(name);
    return true;
  }
}
