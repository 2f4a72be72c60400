import type { Particle, Rope } from '../../index';
import { between } from '../../input/checks';
import { bendCompliance as checkBending } from '../../input/meshes';
import { required } from '../../input/options';
import { mass } from '../../input/quantities';
import { addSavedRope } from '../../inside';
import type { Path, RopeData } from '../data';
import type { Loading } from './loading';

const CALL = 'addRope';
/** A rope may be longer than any one link, and its links shorter than any radius. */
const metres = between(0, 1e16);

export function addRope(loading: Loading, data: RopeData, path: Path): Rope {
  const { world } = loading;
  const { particles: members, constraints: links, length, lengthNow, spacing, particleMass, ...options } = data;
  const particles = members.map((member, i) => (member === null ? null : loading.member('particle', member, [...path, 'particles', i])));
  if ([links, lengthNow, spacing, particleMass].every((value) => value === undefined)) {
    const rope = world.addRope({ ...options, particles: particles as Particle[] });
    if (length !== undefined) rope.length = length;
    return rope;
  }
  const constraints = required(links, CALL, 'constraints').map((link, i) =>
    link === null ? null : loading.member('constraint', link, [...path, 'constraints', i]),
  );
  const alive = particles.filter(Boolean);
  if (particles.length < 2 || new Set(alive).size < alive.length) throw new RangeError(`${CALL}: particles must be a list of at least 2, each of them once.`);
  if (constraints.length !== particles.length - 1) {
    throw new RangeError(`${CALL}: constraints must hold one from each particle to the next, ${particles.length - 1} in all, got ${constraints.length}.`);
  }
  const target = metres(length, CALL, 'length');
  const rope = addSavedRope(world, {
    particles,
    constraints,
    length: target,
    lengthNow: metres(lengthNow ?? target, CALL, 'lengthNow'),
    spacing: metres(spacing, CALL, 'spacing'),
    particleMass: mass(particleMass, CALL, 'particleMass'),
    bendCompliance: checkBending(options.bendCompliance ?? Infinity, CALL, 'bendCompliance'),
    solid: options.solid ?? false,
  });
  rope.name = options.name;
  return rope;
}
