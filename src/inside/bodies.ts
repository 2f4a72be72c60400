import { NodeFlag } from '../bridge/kernel';
import { type Body, Vec3, type Vec3Like, type World } from '../index';
import type { BodyState } from '../world/bodies/entry';
import { coreOf } from './open';

/** Its options as they were given, without what follows from its shapes, and whether its speed is only that of a `moveTo`. */
export function readBody(world: World, body: Body): { given: Readonly<BodyState>; isSteered: boolean } {
  const { kernel, state, id } = coreOf(world).bodies.entries[body.index];
  return { given: state, isSteered: kernel.nodes.hasFlag(id, NodeFlag.Steered) };
}

/** Beside a mass, a density only says how that is shared with the shapes that have their own. */
export function setDensity(world: World, body: Body, density: number): void {
  coreOf(world).bodies.entries[body.index].change({ density });
}

/** The way to its centre of mass and back rounds a body's origin. This makes it read back as it was given. */
export function keepPosition(world: World, body: Body, position: Vec3Like): void {
  coreOf(world).kernel.poses.setVector(body.index + 1, 'x', Vec3.from(position));
}
