import { NONE } from '../bridge/kernel';
import type { Particle, World } from '../index';
import type { Core } from '../world/core';
import { DOOR, type Door } from '../world/door';
import type { Entry } from '../world/entry';
import type { ParticleEntry } from '../world/particles/entry';

export const doorOf = (world: World): Door => (world as unknown as Record<symbol, Door>)[DOOR];

export const coreOf = (world: World): Core => doorOf(world)[0];

/** It stands for one that was removed before the world was stored. */
export const removedParticle = (world: World): ParticleEntry => new (doorOf(world)[1])(coreOf(world), NONE);

export const particleEntries = (world: World, particles: readonly (Particle | null)[]): ParticleEntry[] =>
  particles.map((particle) => (particle ? coreOf(world).particles.entries[particle.index] : removedParticle(world)));

export const handleOf = <E extends Entry>(entry: E): E['handle'] | null => (entry.isRemoved ? null : entry.handle);
