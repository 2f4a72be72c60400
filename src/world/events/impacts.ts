// The kernel reports a blow for each pair of shapes in each interval. Listeners hear one for each pair of objects in a tick.
import { shapeAt } from '../bodies/entry';
import type { Core } from '../core';
import type { ImpactEvent } from './types';

/** The event of a report of a touch. It is undefined if the first end is a vertex that is gone. */
export function meetingAt(core: Core, index: number): ImpactEvent | undefined {
  const { hits } = core.kernel.casts;
  const a = core.objectAt(hits.node(index));
  if (!a) return undefined;
  return {
    a,
    b: core.objectAt(hits.other(index)),
    shapeA: shapeAt(core, hits.node(index), hits.collider(index)),
    shapeB: shapeAt(core, hits.other(index), hits.get(index, 'otherCollider')),
    point: hits.point(index),
    normal: hits.normal(index),
    impulse: hits.amount(index),
    speed: hits.get(index, 'speed'),
  };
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
