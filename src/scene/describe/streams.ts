// The indexes of bins in a world, and the true state of what they hold.
import { Body, type Particle } from '../../index';
import { heldPartsOf, ownMotion, type StreamState } from '../../inside';
import type { BodyData, StreamData } from '../data';
import { assertFewBins } from '../limits';
import { listed, type Saving, trimmed } from './saving';
import { ORIGIN } from './particles';

/** What an index needs in order to go on without making anything twice. One with no objects and no foci needs nothing. */
export function describeStreams(saving: Saving, states: readonly StreamState[]): StreamData[] {
  assertFewBins(states, saving.call);
  const described = states.map(({ size, objects, foci }) => ({
    size,
    foci: foci
      .filter(({ isRemoved }) => !isRemoved)
      .map(({ target, position, radius, awaited }) =>
        trimmed({
          target: target?.removed === false ? saving.refer(target) : undefined,
          position: [...position],
          radius,
          awaits: awaited?.id ?? undefined,
          awaitsPart: awaited?.part || undefined,
        }),
      ),
    objects: objects.flatMap(({ id, object, bin, ties }) => {
      if (object?.removed !== false) return [];
      const own = ties.flatMap((tie) => (tie?.removed === false ? [saving.refer(tie)] : []));
      return [trimmed({ id: id ?? undefined, object: saving.refer(object), bin: [...bin], ties: own }, { ties: [] })];
    }),
  }));
  return described.filter(({ objects, foci }) => objects.length + foci.length > 0);
}

/** The keys that come before the motion in a description. */
const LEADING = new Set(['name', 'shape', 'shapes', 'position', 'quaternion']);
const HELD = new Set(['type', 'pinned', 'velocity', 'angularVelocity', 'steered']);

/** Describes each part that waits as it would be if it resumed now. */
export function describeHeld(states: readonly StreamState[], bodies: BodyData[], particles: Pick<BodyData, 'velocity'>[]): void {
  for (const held of states.flatMap(heldPartsOf)) {
    const part: Body | Particle = held.part;
    const list = part instanceof Body ? bodies : particles;
    const { velocity, angularVelocity } = ownMotion(held);
    const motion = trimmed({ velocity: listed(velocity), angularVelocity: listed(angularVelocity) }, { velocity: ORIGIN, angularVelocity: ORIGIN });
    const fields = Object.entries(list[part.index]).filter(([key]) => !HELD.has(key));
    const [before, after] = [true, false].map((isLeading) => fields.filter(([key]) => LEADING.has(key) === isLeading));
    list[part.index] = Object.fromEntries([...before, ...Object.entries(motion), ...after]);
  }
}
