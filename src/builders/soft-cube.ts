import { flag, listOf, wholeBetween } from '../input/checks';
import { limits } from '../input/limits';
import { readOptions } from '../input/options';
import { compliance, damping, mass, MOST_COMPLIANCE, size } from '../input/quantities';
import { NO_ROTATION, type QuatLike, rotation } from '../math/quat';
import { Vec3, type Vec3Like } from '../math/vec3';
import { point } from '../math/vectors';
import type { World } from '../world';
import { assertRoom, assertWorld, BUILDER_OPTIONS, type BuilderOptions, shareMass } from './parts';
import { JELLY_DAMPING, type SoftBody, softBodyOf } from './soft-body';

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
  divisions: wholeBetween(1, 99),
  mass,
  compliance,
  damping,
  radius: size,
  pinned: listOf(wholeBetween(0, limits.particles), limits.particles),
  selfCollision: flag,
};

/** Of its edge, for each newton of its weight: a body sinks by half its weight × its compliance. */
const DEFAULT_SQUEEZE = (2 * 0.02) / 9.81;
// Equal springs of stiffness k along the edges and face diagonals of cells of size s give the shear modulus G = k / s,
// the same every way, and a bulk modulus of 5·G / 3. The tetrahedra add to that. Young's modulus is 9·K·G / (3·K + G).
const ADDED_BULK = 30;
const YOUNG = (9 * (ADDED_BULK + 5 / 3)) / (3 * (ADDED_BULK + 5 / 3) + 1);

/** The corners of a cell are numbered by three bits. Five tetrahedra fill it, and its neighbours take their mirror image. */
const TETS = [0, 3, 5, 6, 1, 0, 3, 5, 2, 0, 3, 6, 4, 0, 5, 6, 7, 3, 5, 6];
/** Pairs of corners: three edges, and the diagonals of three faces. */
const SPRINGS = ['01', '02', '04', '03', '12', '05', '14', '06', '24'];

/** Builds a cube of jelly, which keeps its volume and springs back to its shape. */
export function softCube(world: World, options?: SoftCubeOptions): SoftBody {
  assertWorld(world, 'softCube');
  const { position = new Vec3(0, 2, 0), quaternion = NO_ROTATION, size = 1, divisions = 4, mass = 10, ...rest } = readOptions(CUBE_OPTIONS, options, 'softCube');
  const { compliance = (DEFAULT_SQUEEZE * size) / mass, damping = JELLY_DAMPING, radius, pinned, selfCollision = false, name, userData, ...material } = rest;
  const side = divisions + 1;
  const count = side * side * side;
  const strides = [1, side, side * side];
  const pins = new Set(listOf(wholeBetween(0, count - 1), Infinity)(pinned ?? [], 'softCube', 'pinned'));
  const cellMass = 8 * shareMass(mass, 8 * divisions * divisions * divisions, 'softCube');
  const shearCompliance = compliance * size * YOUNG;
  assertRoom(world, 'softCube', count, 3 * divisions * side * (side + 2 * divisions));

  const placeOf = (i: number): number[] => strides.map((stride) => Math.floor(i / stride) % side);
  const cornerOf = (i: number, corner: number): number => strides.reduce((sum, stride, axis) => sum + stride * ((corner >> axis) & 1), i);
  // Along each axis that it does not span, a part on the outside has cells on one side only.
  const shareOf = (place: number[], spanned: number): number =>
    place.reduce((share, at, axis) => ((spanned >> axis) & 1 ? share * Number(at < divisions) : share * (at % divisions ? 1 : 0.5)), 1);

  return world.addAssembly({ kind: 'softCube', selfCollision, name, userData }, () => {
    const each = { ...material, radius: radius ?? Math.max(limits.leastSize, (0.1 * size) / divisions) };
    const particles = Array.from({ length: count }, (_, i) => {
      const local = placeOf(i).map((at) => size * (at / divisions - 0.5));
      return world.addParticle({ ...each, position: quaternion.rotate(local).add(position), mass: cellMass * shareOf(placeOf(i), 0), pinned: pins.has(i) });
    });
    const tetrahedra: number[] = [];
    particles.forEach((_, i) => {
      const place = placeOf(i);
      for (const spring of SPRINGS) {
        const [a, b] = [...spring].map(Number);
        const share = shareOf(place, a | b);
        const give = Math.min((shearCompliance * divisions) / (size * share), MOST_COMPLIANCE);
        if (share > 0) world.addConstraint(particles[cornerOf(i, a)], particles[cornerOf(i, b)], { compliance: give });
      }
      if (shareOf(place, 7) > 0) tetrahedra.push(...TETS.map((corner) => cornerOf(i, corner ^ ((place[0] + place[1] + place[2]) % 2))));
    });
    return softBodyOf(world.addVolume({ particles, tetrahedra, damping, compliance: Math.min(shearCompliance / ADDED_BULK, MOST_COMPLIANCE) }));
  });
}
