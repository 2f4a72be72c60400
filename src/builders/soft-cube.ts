import { flag, listOf, wholeBetween } from '../input/checks';
import { limits } from '../input/limits';
import { readOptions } from '../input/options';
import { compliance, damping, mass, size } from '../input/quantities';
import { NO_ROTATION, type QuatLike, rotation } from '../math/quat';
import { CUBE_TETS } from '../math/triangles';
import { Vec3, type Vec3Like } from '../math/vec3';
import { point } from '../math/vectors';
import type { World } from '../world';
import { assemble, assertRoom, assertWorld, BUILDER_OPTIONS, type BuilderOptions, massesAlong } from './parts';
import { DEFAULT_SQUEEZE, JELLY_DAMPING, type SoftBody, softBodyOf } from './soft-body';

/** The options of {@link softCube}. */
export interface SoftCubeOptions extends BuilderOptions {
  /** Of its centre, in metres. Default: (0, 2, 0). */
  position?: Vec3Like;
  /** How it is turned. Default: not at all. */
  quaternion?: QuatLike;
  /** Its edge, in metres. Default: 1. */
  size?: number;
  /** Cells along an edge. Default: 4. */
  divisions?: number;
  /** Of the whole cube, in kilograms. Default: 10. */
  mass?: number;
  /** Metres per newton by which it is squeezed between two plates. Default: such that its own weight on Earth squeezes it by 2%. */
  compliance?: number;
  /** Per second, of its wobble. Default: 3. */
  damping?: number;
  /** Of each particle, in metres. Default: a tenth of a cell. */
  radius?: number;
  /** Places in its `particles`, which run along x, then y, then z. Default: none. */
  pinned?: ArrayLike<number>;
  /** Whether it collides with itself. Default: false. */
  selfCollision?: boolean;
}

const CUBE_OPTIONS = {
  ...BUILDER_OPTIONS,
  position: point,
  quaternion: rotation,
  size,
  divisions: wholeBetween(1, 80),
  mass,
  compliance,
  damping,
  radius: size,
  pinned: listOf(wholeBetween(0, limits.particles), limits.particles),
  selfCollision: flag,
};

/** Builds a cube of jelly, which keeps its volume and springs back to its shape. */
export function softCube(world: World, options?: SoftCubeOptions): SoftBody {
  assertWorld(world, 'softCube');
  const {
    position = new Vec3(0, 2, 0),
    quaternion = NO_ROTATION,
    size = 1,
    divisions = 4,
    mass = 10,
    ...rest
  } = readOptions(CUBE_OPTIONS, options, 'softCube');
  const { compliance = (DEFAULT_SQUEEZE * size) / mass, damping = JELLY_DAMPING, radius, pinned, selfCollision = false, name, userData, ...material } = rest;
  const side = divisions + 1;
  const count = side * side * side;
  const strides = [1, side, side * side];
  const pins = new Set(listOf(wholeBetween(0, count - 1), Infinity)(pinned ?? [], 'softCube', 'pinned'));
  const massAt = massesAlong([side, side, side], mass, true, 'softCube');
  assertRoom(world, 'softCube', count, 0);

  return assemble(world, 'softCube', { kind: 'softCube', selfCollision, name, userData }, () => {
    const each = { ...material, radius: radius ?? Math.max(limits.leastSize, (0.1 * size) / divisions) };
    const tetrahedra: number[] = [];
    const particles = Array.from({ length: count }, (_, i) => {
      const place = strides.map((stride) => Math.floor(i / stride) % side);
      const mirror = (place[0] + place[1] + place[2]) % 2;
      const cornerOf = (corner: number): number => strides.reduce((sum, stride, axis) => sum + stride * (((corner ^ mirror) >> axis) & 1), i);
      if (!place.includes(divisions)) tetrahedra.push(...CUBE_TETS.map(cornerOf));
      const local = place.map((at) => size * (at / divisions - 0.5));
      return world.addParticle({ ...each, position: quaternion.rotate(local).add(position), mass: massAt(...place), pinned: pins.has(i) });
    });
    return softBodyOf(world.addVolume({ particles, tetrahedra, damping, compliance: compliance * size }));
  });
}
