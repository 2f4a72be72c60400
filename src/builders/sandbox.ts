import { readOptions } from '../input/options';
import { type Assembly, World } from '../world';
import { type Chain, chain } from './chain';
import { heavySpheres } from './heavy-spheres';
import { randomPile, seed } from './random-pile';

/** The options of {@link sandbox}. */
export interface SandboxOptions {
  /** Of the pile: a whole number. Default: 1. */
  seed?: number;
}

/** A world to play with, and its parts. */
export interface Sandbox {
  /** Gravity (0, -15, 0), 6 substeps, 3 iterations, damping 1.805 and a ground at 0. */
  world: World;
  /** 20 particles, the first of them pinned at (-3, 13, 0). */
  chain: Chain;
  /** 64 particles of radius 0.25 to 0.5 m. */
  pile: Assembly;
  /** Two spheres of radius 1 m. */
  heavy: Assembly;
}

/** Makes a world with a chain, a pile and two heavy spheres. */
export function sandbox(options?: SandboxOptions): Sandbox {
  const given = readOptions({ seed }, options, 'sandbox');
  const world = new World({ gravity: [0, -15, 0], substeps: 6, iterations: 3, damping: 1.805, ground: true });
  return { world, chain: chain(world), pile: randomPile(world, given), heavy: heavySpheres(world) };
}
