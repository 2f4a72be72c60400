// More particles and constraints like those that are there, for cloth that tears and ropes that are paid out.
import type { Vec3 } from '../math/vec3';
import { addConstraint, type ConstraintEntry } from './constraints/entry';
import type { Entry } from './entry';
import { addParticle, type ParticleEntry } from './particles/entry';

/** What `add` makes joins the assembly of `source`. */
function beside<T>({ core, assembly }: Entry, add: () => T): T {
  const outer = core.building;
  core.building = assembly;
  try {
    return add();
  } finally {
    core.building = outer;
  }
}

/** The copy is not pinned. */
export function copyParticle(source: ParticleEntry, position: Vec3, mass: number): ParticleEntry {
  const { core } = source;
  const { radius, friction, restitution, frictionMix, restitutionMix, gravityScale, layer, mask, group, enabled, contactEvents, color } = source.handle;
  const options = {
    position,
    mass,
    radius,
    friction,
    restitution,
    frictionMix,
    restitutionMix,
    gravityScale,
    layer,
    mask,
    group,
    enabled,
    contactEvents,
    color,
  };
  const copy = core.particles.entries[beside(source, () => addParticle(core, options)).index];
  // A pin can be moved faster than an option may say. The kernel cuts that back.
  core.kernel.call.setVelocity(copy.id, ...source.handle.velocity.toArray());
  return copy;
}

export function copyConstraint(source: ConstraintEntry, a: ParticleEntry, b: ParticleEntry): ConstraintEntry {
  const { core } = source;
  const { restLength, compliance, damping, slack, breakForce, collide } = source.handle;
  const options = { restLength, compliance, damping, slack, breakForce, collide };
  return core.constraints.entries[beside(source, () => addConstraint(core, a.handle, b.handle, options)).index];
}
