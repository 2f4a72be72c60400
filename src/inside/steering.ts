// What `moveTo` has just moved reads that speed until the next tick, and stops then unless it has a new target.
import { NodeFlag } from '../bridge/kernel';
import type { Body, Particle, Vec3, World } from '../index';
import { coreOf } from './open';

/** The particle must be pinned. */
export function resumePin(world: World, particle: Particle, velocity: Vec3): void {
  const { kernel, id } = coreOf(world).particles.entries[particle.index];
  kernel.traits.setVector(id, 'velocityX', velocity);
  kernel.call.wake(id);
}

/** The body must be kinematic. Its locks do not count, as they do not for a path. */
export function resumeSteered(world: World, body: Body, velocity: Vec3, spin: Vec3): void {
  const { kernel, id, rigid } = coreOf(world).bodies.entries[body.index];
  kernel.traits.setVector(id, 'velocityX', velocity);
  kernel.rigids.setVector(rigid, 'angularVelocityX', spin);
  kernel.nodes.setFlag(id, NodeFlag.FollowsPath, true);
  kernel.call.wake(id);
}
