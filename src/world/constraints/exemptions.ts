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
  const link = findExemption(core, a.id, b.id);
  if (collides && link !== NONE) kernel.call.removeLink(link);
  else if (!collides && link === NONE) addExemption(kernel, a.id, b.id);
}

/** Walks both lists of links in step, so that the shorter one sets the cost. */
function findExemption({ kernel, linkOwners }: Core, a: number, b: number): number {
  const { call } = kernel;
  for (let atA = call.firstLinkKey(a), atB = call.firstLinkKey(b); atA !== NONE && atB !== NONE; atA = call.nextLinkKey(atA), atB = call.nextLinkKey(atB)) {
    if (!linkOwners[atA >> 1] && kernel.across(atA >> 1, a) === b) return atA >> 1;
    if (!linkOwners[atB >> 1] && kernel.across(atB >> 1, b) === a) return atB >> 1;
  }
  return NONE;
}
