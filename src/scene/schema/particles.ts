// Particles, and what ties them.
import * as z from 'zod/mini';
import type { ConstraintData, Member, ParticleData } from '../data';
import { breakForce, contactEvents, gravityScale, HANDLE, MATERIAL, steered } from './common';
import { optional, options, required } from './fields';
import { member, reference } from './references';
import { flag, number } from './values';
import { vector } from './vectors';

export const particle = options<ParticleData>('particle', {
  position: required(vector, 'Of its centre, in metres.'),
  velocity: optional(vector, 'Metres per second. Default: [0, 0, 0].'),
  steered,
  radius: optional(number, 'Metres. Default: 0.1.'),
  mass: optional(number, 'Kilograms. Default: 1.'),
  pinned: optional(flag, 'Whether it is fixed in place. Default: false.'),
  gravityScale,
  contactEvents,
  ...MATERIAL,
  ...HANDLE,
});

export const constraint = options<ConstraintData>('constraint', {
  a: optional(z.nullable(reference), 'The particle or body at one end. Default: the world.'),
  b: required(reference, 'The particle or body at the other end.'),
  restLength: optional(number, 'Metres. Default: the present distance.'),
  compliance: optional(number, "Metres per newton: the inverse of a spring's stiffness. Default: 0, which is rigid."),
  damping: optional(number, 'Newton-seconds per metre. Default: 0.'),
  slack: optional(flag, 'Whether it resists stretching only, like string. Default: false.'),
  breakForce,
  anchorA: optional(vector, "Where it holds a, in metres, in that body's frame or the world's. Default: [0, 0, 0]."),
  anchorB: optional(vector, "Where it holds b, in metres, in that body's frame. Default: [0, 0, 0]."),
  collide: optional(flag, 'False lets the two ends pass through each other. Default: true.'),
  ...HANDLE,
});

export const attachment = options<{ particle: Member; body: Member }>('attachment', {
  particle: required(member, 'The particle, which is unpinned and held where it is.'),
  body: required(member, 'The body that carries it.'),
});
