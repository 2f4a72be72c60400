import { chain } from 'tautline';

// `weight` is in kilograms per metre. `stretching` is the stiffness EA, in newtons, and `bending` is EI, in N·m².
// `lag` is its damping over its stiffness, in seconds: the strands of a rope rub, so that it does not ring.
export const WIRE_ROPE = { radius: 0.02, weight: 6, stretching: 7e7, bending: 50, lag: 0.02, color: 0xe8edf7 };
export const MANILA = { radius: 0.02, weight: 1.1, stretching: 1e6, bending: 0.5, lag: 0.02, color: 0xe3c58f };

/** A solid rope of one of those. `options` are those of `chain`, with a `length`. */
export function addRope(world, { weight, stretching, bending, lag, ...material }, options) {
  const { length } = options;
  const rope = chain(world, { ...material, mass: weight * length, compliance: length / stretching, bendCompliance: length / bending, solid: true, ...options });
  for (const link of rope.constraints) if (link.compliance > 0) link.damping = lag / link.compliance;
  return rope;
}
