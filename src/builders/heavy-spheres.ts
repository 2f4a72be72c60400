import { listOf } from '../input/checks';
import { limits } from '../input/limits';
import { readOptions } from '../input/options';
import { mass, size } from '../input/quantities';
import { Vec3, type Vec3Like } from '../math/vec3';
import { point } from '../math/vectors';
import type { Assembly, World } from '../world';
import { assemble, assertRoom, assertWorld, BUILDER_OPTIONS, type BuilderOptions } from './parts';

/** The options of {@link heavySpheres}. The defaults make the two spheres of the {@link sandbox}. */
export interface HeavySpheresOptions extends BuilderOptions {
  /** Their centres, in metres. Default: (3, 10, 2) and (-2, 8, -3). */
  positions?: readonly Vec3Like[];
  /** Metres. Default: 1. */
  radius?: number;
  /** Of each sphere, in kilograms. Default: 20. */
  mass?: number;
}

const SPHERE_OPTIONS = { ...BUILDER_OPTIONS, positions: listOf(point, limits.particles), radius: size, mass };

/** Places large, heavy particles. */
export function heavySpheres(world: World, options?: HeavySpheresOptions): Assembly {
  assertWorld(world, 'heavySpheres');
  const { positions = [new Vec3(3, 10, 2), new Vec3(-2, 8, -3)], name, userData, ...material } = readOptions(SPHERE_OPTIONS, options, 'heavySpheres');
  assertRoom(world, 'heavySpheres', positions.length, 0);
  return assemble(world, 'heavySpheres', { kind: 'spheres', name, userData }, () => {
    for (const position of positions) world.addParticle({ radius: 1, mass: 20, ...material, position });
  });
}
