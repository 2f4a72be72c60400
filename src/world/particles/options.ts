import { anything, flag, text } from '../../input/checks';
import { gravityScale, mass, size } from '../../input/quantities';
import type { Vec3Like } from '../../math/vec3';
import { point, velocity } from '../../math/vectors';
import { type HandleOptions, MATERIAL_OPTIONS, type MaterialOptions } from '../material';

/** The options of {@link World.addParticle}. Each is also a property of the {@link Particle}. */
export interface ParticleOptions extends MaterialOptions, HandleOptions {
  /** Of its centre, in metres. */
  position: Vec3Like;
  /** Metres per second. A pinned particle ignores it. Default: (0, 0, 0). */
  velocity?: Vec3Like;
  /** Metres. Default: 0.1. */
  radius?: number;
  /** Kilograms. Default: 1. */
  mass?: number;
  /** Nothing can push a pinned particle, and only `moveTo` or a new position moves it. Default: false. */
  pinned?: boolean;
  /** What the world's gravity is multiplied by. Default: 1. */
  gravityScale?: number;
  /** Whether its contacts with other particles and with the ground fire events. Those with bodies always do. Default: false. */
  contactEvents?: boolean;
}

export const PARTICLE_OPTIONS = {
  position: point,
  velocity,
  radius: size,
  mass,
  pinned: flag,
  gravityScale,
  contactEvents: flag,
  ...MATERIAL_OPTIONS,
  name: text,
  userData: anything,
};
