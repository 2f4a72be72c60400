// A script may give a mass of 0, which the world has no room for. No force moves such a shape, so it is kinematic or static, with the least mass.
import { Body, limits, type Particle } from '../../index';

export const NO_MASS = limits.leastMass;

const isFree = (object: Body | Particle): boolean => (object instanceof Body ? object.type === 'dynamic' : !object.pinned);

/** As a script sees it. */
export function massOf(object: Body | Particle): number {
  const { mass } = object;
  return mass === NO_MASS && !isFree(object) ? 0 : mass;
}
