import { LinkFlag } from '../bridge/kernel';
import type { Body, Collider, Particle, World } from '../index';
import { coreOf } from './open';

export const isBuilding = (world: World): boolean => coreOf(world).building !== null;

export const isMaxTicksChosen = (world: World): boolean => coreOf(world).clock.chosenMaxTicks > 0;

export const collidersOf = (world: World): { a: string; b: string; collider: Collider }[] =>
  coreOf(world)
    .customs.save()
    .colliders.flatMap(({ a, b, collider }) => (collider ? [{ a, b, collider }] : []));

export const hasColliders = (world: World): boolean => collidersOf(world).length > 0;

export function setTime(world: World, time: number, tickCount: number): void {
  coreOf(world).clock.setTime(time, tickCount);
}

/** Those that `setCollision` has parted, in the order of the world's bodies and then its particles. */
export function exemptPairs(world: World): [Particle | Body, Particle | Body][] {
  const { kernel, linkOwners, nodeOwners, bodies, particles } = coreOf(world);
  const ends = [...bodies.entries, ...particles.entries];
  const ranks = new Map(ends.map((end, rank) => [end, rank]));
  return ends.flatMap(({ id, handle }, rank) =>
    kernel
      .linksOf(id)
      .filter((link) => !linkOwners[link] && kernel.links.hasFlag(link, LinkFlag.Inert))
      .map((link) => ranks.get(nodeOwners[kernel.across(link, id)] as (typeof ends)[number]) as number)
      .filter((other) => other > rank)
      .sort((a, b) => a - b)
      .map((other): [Particle | Body, Particle | Body] => [handle, ends[other].handle]),
  );
}
