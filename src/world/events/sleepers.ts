// Tells listeners what has fallen asleep or woken.
import { NodeFlag, NONE } from '../../bridge/kernel';
import type { Core } from '../core';

const NOT_ASLEEP = NodeFlag.Awake | NodeFlag.Fixed | NodeFlag.Disabled;

/** When the first listener comes: what already sleeps is no news. */
export function noteSleepers({ kernel, particles, bodies }: Core): void {
  for (const entry of [...particles.entries, ...bodies.entries]) entry.isKnownAsleep = !kernel.nodes.hasFlag(entry.id, NOT_ASLEEP);
}

export function reportSleepers({ kernel, nodeOwners, events }: Core): void {
  const { call, nodes } = kernel;
  for (let id = call.takeStirred(NONE); id !== NONE; id = call.takeStirred(id)) {
    const entry = nodeOwners[id];
    const isAsleep = !nodes.hasFlag(id, NOT_ASLEEP);
    if (!entry || entry.isKnownAsleep === isAsleep || nodes.hasFlag(id, NodeFlag.Fixed | NodeFlag.Disabled)) continue;
    entry.isKnownAsleep = isAsleep;
    events.post(isAsleep ? 'sleep' : 'wake', { object: entry.handle }, () => !entry.isRemoved);
  }
}
