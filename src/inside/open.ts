import { NONE } from '../bridge/kernel';
import type { Particle, World } from '../index';
import { ConstraintEntry } from '../world/constraints/entry';
import type { Core } from '../world/core';
import { INTERNAL } from '../world/internal-key';
import type { Entry } from '../world/entry';
import { ParticleEntry } from '../world/particles/entry';

export const coreOf = (world: World): Core => (world as unknown as Record<typeof INTERNAL, Core>)[INTERNAL];

// Each of these stands for one that was removed before the world was stored.
const removedParticle = (core: Core): ParticleEntry => new ParticleEntry(core, NONE);
export const removedConstraint = (core: Core): ConstraintEntry => new ConstraintEntry(core, NONE, null, removedParticle(core));

export const particleEntries = (core: Core, particles: readonly (Particle | null)[]): ParticleEntry[] =>
  particles.map((particle) => (particle ? core.particles.entries[particle.index] : removedParticle(core)));

export const handleOf = <E extends Entry>(entry: E): E['handle'] | null => (entry.isRemoved ? null : entry.handle);
