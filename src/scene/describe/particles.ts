import { type Constraint, limits, type Particle } from '../../index';
import { ALL_BITS } from '../../input/quantities';
import type { ConstraintData, ParticleData } from '../data';
import { atMost, listed, type Saving } from './saving';

export const ORIGIN = [0, 0, 0];

/** What bodies have too. */
export const MATERIAL_DEFAULTS = { velocity: ORIGIN, gravityScale: 1, friction: 0.5, restitution: 0, layer: 1, mask: ALL_BITS, group: 0, enabled: true };

const PARTICLE_DEFAULTS = { ...MATERIAL_DEFAULTS, radius: 0.1, mass: 1, pinned: false, contactEvents: false };
const CONSTRAINT_DEFAULTS = { compliance: 0, damping: 0, slack: false, breakForce: Infinity, anchorA: ORIGIN, anchorB: ORIGIN, collide: true };

export function describeParticle(saving: Saving, particle: Particle): ParticleData {
  const { radius, mass, pinned, gravityScale, friction, restitution, frictionMix, restitutionMix, layer, mask, group, enabled, contactEvents, color } =
    particle;
  const velocity = listed(atMost(particle.velocity, limits.speed));
  const motion = { position: listed(particle.position), velocity, steered: (pinned && velocity.some(Boolean)) || undefined };
  return saving.item(
    particle,
    { ...motion, radius, mass, pinned, gravityScale, friction, restitution, frictionMix, restitutionMix, layer, mask, group, enabled, contactEvents, color },
    PARTICLE_DEFAULTS,
  );
}

export function describeConstraint(saving: Saving, constraint: Constraint): ConstraintData {
  const { a, b, restLength, compliance, damping, slack, breakForce, collide } = constraint;
  const ends = { a: a ? saving.refer(a) : undefined, b: saving.refer(b), anchorA: listed(constraint.anchorA), anchorB: listed(constraint.anchorB) };
  saving.assertNear(constraint, 'length or anchor', [restLength, ...ends.anchorA, ...ends.anchorB]);
  return saving.item(constraint, { ...ends, restLength, compliance, damping, slack, breakForce, collide }, CONSTRAINT_DEFAULTS);
}
