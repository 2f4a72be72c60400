// The kernel reports a blow for each pair of shapes in each interval. Listeners hear one for each pair of objects in a tick.
import { shapeAt } from '../bodies/entry';
import type { Core } from '../core';
import type { ImpactEvent } from './types';

/** The event of a report of a touch. It is undefined if the first end is a vertex that is gone. */
export function meetingAt(core: Core, index: number): ImpactEvent | undefined {
  const { hits } = core.kernel.casts;
  const [first, second] = hits.ends(index);
  const a = core.objectAt(first[0]);
  if (!a) return undefined;
  const place = { point: hits.point(index), normal: hits.normal(index), impulse: hits.amount(index), speed: hits.get(index, 'speed') };
  return { a, b: core.objectAt(second[0]), shapeA: shapeAt(core, ...first), shapeB: shapeAt(core, ...second), ...place };
}

/** Merges a report into the blows of the running tick, which are listed by the ids of their two nodes. */
export function noteBlow(core: Core, blows: Map<string, ImpactEvent>, index: number): void {
  const { hits } = core.kernel.casts;
  const blow = meetingAt(core, index);
  if (!blow) return;
  const key = `${Math.min(hits.node(index), hits.other(index))},${Math.max(hits.node(index), hits.other(index))}`;
  const earlier = blows.get(key);
  blows.set(key, earlier ? { ...(earlier.speed >= blow.speed ? earlier : blow), impulse: earlier.impulse + blow.impulse } : blow);
}

export function postBlows({ events }: Core, blows: Map<string, ImpactEvent>): void {
  for (const blow of blows.values()) events.post('impact', blow, () => !blow.a.removed && !blow.b?.removed);
  blows.clear();
}
