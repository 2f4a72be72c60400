import { LinkFlag, NodeFlag } from '../bridge/kernel';
import type { Core } from './core';

/** Mechanical energy, in joules. Pinned and disabled things have none. */
export interface Energy {
  /** Of motion. */
  kinetic: number;
  /** Of height, measured from the origin, and of stretched springs. */
  potential: number;
}

export function measureEnergy({ kernel, particles, constraints, settings }: Core): Energy {
  const { call, nodes, traits, links } = kernel;
  let kinetic = 0;
  let potential = 0;
  for (const { id } of particles.entries) {
    if (nodes.hasFlag(id, NodeFlag.Fixed | NodeFlag.Disabled)) continue;
    const mass = traits.get(id, 'mass');
    kinetic += 0.5 * mass * traits.getVector(id, 'velocityX').lengthSquared();
    potential -= mass * traits.get(id, 'gravityScale') * settings.gravity.dot(nodes.getVector(id, 'x'));
  }
  for (const { id } of constraints.entries) {
    const compliance = links.get(id, 'compliance');
    if (compliance === 0 || nodes.hasFlag(links.get(id, 'a'), NodeFlag.Disabled) || nodes.hasFlag(links.get(id, 'b'), NodeFlag.Disabled)) continue;
    const stretch = call.linkLength(id) - links.get(id, 'restLength');
    if (stretch > 0 || !links.hasFlag(id, LinkFlag.Slack)) potential += (0.5 * stretch * stretch) / compliance;
  }
  return { kinetic, potential };
}
