import { type Body, type BodyOptions, type Character, Vec3, type Vec3Like, type World } from 'tautline';
import type { Leg } from './tour.ts';

/** Metres across the course, which runs along x. */
export const WIDTH = 8;
export const COLORS = { floor: 0x66779e, fixed: 0xb4c0da, moving: 0xffb454, loose: 0xd9a066, barred: 0xff6b6b, grass: 0x5f9a68 };

type Span = [from: number, to: number];
type Extras = Omit<BodyOptions, 'shape' | 'shapes' | 'position'>;

export interface Station {
  /** Metres along the course. */
  length: number;
  /** Returns the way through it. */
  build(site: Site): Leg[];
}

/** A station's stretch of the course. Its methods measure x from the start of that. */
export class Site {
  readonly world: World;
  readonly hero: Character;
  readonly origin: Vec3;

  constructor(world: World, hero: Character, start: number) {
    this.world = world;
    this.hero = hero;
    this.origin = new Vec3(start, 0, 0);
  }

  at(x: number, y = 0, z = 0): Vec3 {
    return this.origin.add([x, y, z]);
  }

  /** It is static unless `options` has a type. */
  add(position: Vec3Like, options: BodyOptions): Body {
    return this.world.addBody({ type: 'static', color: COLORS.fixed, ...options, position: this.origin.add(position) });
  }

  box(x: Span, y: Span, z: Span, options?: Extras): Body {
    const size = [x, y, z].map(([from, to]) => to - from);
    const middle = [x, y, z].map(([from, to]) => (from + to) / 2);
    return this.add(middle, { shape: { type: 'box', size }, ...options });
  }

  floor(from: number, to: number): void {
    this.box([from, to], [-1.5, 0], [-WIDTH / 2, WIDTH / 2], { color: COLORS.floor });
  }

  /** A convex outline in x and y, drawn out along z. */
  prism(outline: [number, number][], z: Span, options?: Extras): void {
    this.add([0, 0, 0], { shape: { type: 'hull', vertices: outline.flatMap((corner) => z.flatMap((side) => [...corner, side])) }, ...options });
  }

  /** Calls `move` before each tick, with a share that goes from 0 to 1 and back in `period` seconds. */
  cycle(period: number, move: (share: number) => void): void {
    this.world.on('beforeTick', () => move((1 - Math.cos((2 * Math.PI * this.world.time) / period)) / 2));
  }

  carries(body: Body): boolean {
    return this.hero.ground?.object === body;
  }
}
