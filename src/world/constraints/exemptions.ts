// Pairs that pass through each other. Each is a link that exerts no force, so it goes when either end does.
import { type Kernel, LinkFlag, NONE } from '../../bridge/kernel';
import { flag } from '../../input/checks';
import type { Core } from '../core';
import { liveEntryOf } from '../handle';
import { NodeEntry } from '../node-entry';

function addExemption({ call, links }: Kernel, a: number, b: number): void {
  const link = call.addLink(a, b);
  links.setFlag(link, LinkFlag.Inert, true);
  call.setPassThrough(link, true);
}

export function setCollision(core: Core, first: unknown, second: unknown, collide: unknown): void {
  const { kernel } = core;
  const a = liveEntryOf<NodeEntry>(core, NodeEntry, first, 'setCollision', 'a', 'a Particle or a Body');
  const b = liveEntryOf<NodeEntry>(core, NodeEntry, second, 'setCollision', 'b', 'a Particle or a Body');
  if (a === b) throw new RangeError(`setCollision: a and b must differ, got the same ${a.noun} twice.`);
  const collides = flag(collide, 'setCollision', 'collide');
  const link = kernel.linksBetween(a.id, b.id).find((id) => !core.linkOwners[id]) ?? NONE;
  if (collides && link !== NONE) kernel.call.removeLink(link);
  else if (!collides && link === NONE) addExemption(kernel, a.id, b.id);
}
