import { type Particle, Vec3, type World } from '../../index';
import { resumePin } from '../../inside';
import type { ParticleData } from '../data';

export function addParticle(world: World, { steered, ...options }: ParticleData): Particle {
  if (steered && !options.pinned) throw new RangeError('addParticle: steered is only for a pinned particle.');
  const particle = world.addParticle(options);
  if (steered && options.velocity) resumePin(world, particle, Vec3.from(options.velocity));
  return particle;
}
