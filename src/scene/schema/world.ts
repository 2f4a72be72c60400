import type { GroundOptions, WorldOptions } from '../../index';
import { MIXES, TRACTION } from './common';
import { either, optional, options, word } from './fields';
import { jointSpace } from './joint-space';
import { flag, number } from './values';
import { vector } from './vectors';

const ground = options<GroundOptions>('ground', {
  height: optional(number, 'Its y, in metres. Default: 0.'),
  friction: optional(number, "Coulomb's coefficient. Default: 0.5."),
  restitution: optional(number, 'From 0 to 1. Default: 0.'),
  ...MIXES,
  ...TRACTION,
});

const countOrAuto = either(number, word('auto'));

export const world = options<Omit<WorldOptions, 'threads'>>('world', {
  gravity: optional(vector, 'Metres per second squared. Default: [0, -9.81, 0].'),
  fixedDt: optional(number, 'Seconds in a tick. Default: 1/60.'),
  maxTicks: optional(number, 'The most ticks in one step. Default: 8, or as many as cover 8/60 s if that is more.'),
  substeps: optional(countOrAuto, 'Substeps in a tick, up to 1,000. Default: auto.'),
  iterations: optional(countOrAuto, 'Passes over the constraints in a substep, up to 1,000. Default: auto.'),
  damping: optional(number, 'Per second: velocity decays as exp(-damping × t). Default: 0.'),
  ground: optional(either(flag, ground), 'Whether there is a ground, or its options. Default: false.'),
  sleep: optional(flag, 'Whether what has settled falls asleep. Default: true.'),
  wind: optional(vector, 'The velocity of the air, in metres per second. It acts on cloth that has drag. Default: [0, 0, 0].'),
  frictionMix: optional(word('geometric', 'min', 'max'), "How a pair's friction follows from those of its two parts. Default: geometric."),
  contactTime: optional(number, 'Seconds: the time constant of the contacts of robots. Default: 0, which is rigid.'),
  jointSpace: optional(jointSpace, "Simulates robots in joint space, with MuJoCo's soft constraints. Default: none."),
  impactSpeed: optional(number, 'Metres per second: a faster blow fires an impact event. Default: 1.'),
});
