import { LinkFlag } from '../../bridge/kernel';
import type { ConstraintEntry } from '../constraints/entry';
import type { Core } from '../core';
import { JointEntry } from '../joints/entry';
import { tearSurfaces } from './tears';
import type { BreakEvent } from './types';

function describeBreak(entry: ConstraintEntry | JointEntry): BreakEvent {
  if (entry instanceof JointEntry) {
    const { a, b, anchor, force, torque } = entry.handle;
    return { joint: entry.handle, a, b, point: anchor, force: force.length(), torque: torque.length() };
  }
  const { kernel, id, handle } = entry;
  const [from, to] = (['pointA', 'pointB'] as const).map((end) => kernel.nodes.getVector(kernel.links.get(id, end), 'x'));
  return { constraint: handle, a: handle.a, b: handle.b, point: from.lerp(to, 0.5), force: Math.abs(kernel.links.get(id, 'tension')) };
}

/** All are removed before the first listener runs, so none meets something that is broken but still there. */
export function reportBreaks(core: Core, count: number): void {
  const { links, broken } = core.kernel;
  const ids = Array.from({ length: count }, (_, i) => broken.get(i, 'id'));
  const isTorn = (id: number): boolean => links.hasFlag(id, LinkFlag.Torn);
  const torn = ids.filter(isTorn);
  const entries = ids
    .flatMap((id) => (isTorn(id) ? [] : (core.linkOwners[id] ?? [])))
    .flatMap((entry): (ConstraintEntry | JointEntry)[] => (entry instanceof JointEntry ? entry.sequence : [entry]));
  core.events.postFirst('break', entries.map(describeBreak));
  for (const entry of entries) entry.remove();
  for (const event of tearSurfaces(core, torn)) core.events.post('tear', event, () => !event.surface.removed);
}
