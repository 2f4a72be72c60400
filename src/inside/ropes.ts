import type { Constraint, Particle, Rope, World } from '../index';
import type { ConstraintEntry } from '../world/constraints/entry';
import type { ParticleEntry } from '../world/particles/entry';
import { coreOf, doorOf, handleOf, particleEntries, removedParticle } from './open';

export interface RopeState {
  /** In both lists, `null` is one that was removed. */
  particles: (Particle | null)[];
  constraints: (Constraint | null)[];
  /** Metres: the length that was asked for, the one that it has, and that of each link that it pays out. */
  length: number;
  lengthNow: number;
  spacing: number;
  /** Kilograms, of each particle that it pays out. */
  particleMass: number;
  bendCompliance: number;
  solid: boolean;
}

type Sample<E> = { -readonly [Key in keyof E]: unknown };

export function readRope(world: World, rope: Rope): RopeState {
  const { vertices, links, reel } = coreOf(world).ropes.entries[rope.index];
  const { length, bendCompliance, solid } = rope;
  const [particles, constraints] = [vertices.map(handleOf), links.map(handleOf)];
  return { particles, constraints, length, lengthNow: reel['length'], spacing: reel.spacing, particleMass: reel['mass'], bendCompliance, solid };
}

/** Its numbers must have been checked. */
export function addSavedRope(world: World, state: RopeState): Rope {
  const [core, , , RopeEntry] = doorOf(world);
  // A new reel takes its measures from the parts of the rope, which may be gone. So it is shown one link that has them.
  const sample = Object.create(null) as Sample<ParticleEntry> & Sample<ConstraintEntry>;
  sample.handle = { restLength: state.spacing, mass: state.particleMass };
  const entry = new RopeEntry(core, [sample as unknown as ParticleEntry], [sample as unknown as ConstraintEntry]);
  const { reel } = entry;
  entry.vertices = particleEntries(world, state.particles);
  // Nothing asks a removed link for more than whether it is removed.
  entry.links = state.constraints.map((link) => (link ? core.constraints.entries[link.index] : (removedParticle(world) as unknown as ConstraintEntry)));
  reel.target = state.length;
  reel.spacing = state.spacing;
  reel['length'] = state.lengthNow;
  if (state.length !== state.lengthNow) {
    reel['seconds'] = -1;
    core.reels.add(reel);
  }
  const rope = entry.enlist(undefined, undefined);
  entry.change(state.bendCompliance, state.solid);
  return rope;
}
