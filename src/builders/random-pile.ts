import { type Check, isList, outOfRange, wholeBetween, wrongType } from '../input/checks';
import { limits } from '../input/limits';
import { readOptions } from '../input/options';
import { mass, size } from '../input/quantities';
import { seededRandom } from '../math/random';
import { Vec3, type Vec3Like } from '../math/vec3';
import { point } from '../math/vectors';
import type { Assembly, World } from '../world';
import { assemble, assertRoom, assertWorld, BUILDER_OPTIONS, type BuilderOptions } from './parts';

/** The options of {@link randomPile}. The defaults make the pile of the {@link sandbox}. */
export interface RandomPileOptions extends BuilderOptions {
  /** The number of particles. Default: 64. */
  count?: number;
  /** The low corner of the box that holds their centres, in metres. Default: (-5, 4, -5). */
  min?: Vec3Like;
  /** Its high corner. Default: (5, 14, 5). */
  max?: Vec3Like;
  /** Metres, or the least and the most. Default: [0.25, 0.5]. */
  radius?: number | readonly [least: number, most: number];
  /** Of each particle, in kilograms. Default: 1. */
  mass?: number;
  /** A whole number. The same seed gives the same pile on every machine. Default: 1. */
  seed?: number;
}

const radii: Check<number[]> = (value, call, field) => {
  if (typeof value === 'number') return [size(value, call, field), value];
  if (!isList(value) || value.length !== 2) throw wrongType(call, field, 'a number or [least, most]', value);
  const least = size(value[0], call, `${field}[0]`);
  const most = size(value[1], call, `${field}[1]`);
  if (most < least) throw outOfRange(call, `${field}[1]`, `at least ${field}[0], ${least}`, most);
  return [least, most];
};

export const seed = wholeBetween(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);

const PILE_OPTIONS = { ...BUILDER_OPTIONS, count: wholeBetween(0, limits.particles), min: point, max: point, radius: radii, mass, seed };

/** Scatters loose particles through a box. Those that start inside each other part calmly. */
export function randomPile(world: World, options?: RandomPileOptions): Assembly {
  assertWorld(world, 'randomPile');
  const {
    count = 64,
    min = new Vec3(-5, 4, -5),
    max = new Vec3(5, 14, 5),
    radius = [0.25, 0.5],
    seed = 1,
    name,
    userData,
    ...material
  } = readOptions(PILE_OPTIONS, options, 'randomPile');
  for (const axis of ['x', 'y', 'z'] as const)
    if (max[axis] < min[axis]) throw outOfRange('randomPile', `max.${axis}`, `at least min.${axis}, ${min[axis]}`, max[axis]);
  assertRoom(world, 'randomPile', count, 0);
  const random = seededRandom(seed);
  const between = (least: number, most: number): number => Math.min(most, least + (most - least) * random());
  return assemble(world, 'randomPile', { kind: 'pile', name, userData }, () => {
    for (let i = 0; i < count; i++) {
      world.addParticle({
        ...material,
        position: [between(min.x, max.x), between(min.y, max.y), between(min.z, max.z)],
        radius: between(radius[0], radius[1]),
      });
    }
  });
}
