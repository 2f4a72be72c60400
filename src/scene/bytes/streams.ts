// The whole state of each index of bins, which exact bytes hold beside the scene's outline of it. A handle is its kind and its index.
import { Body, limits, type Thing, type World } from '../../index';
import { between, type Check, flag, listOf, oneOf, outOfRange, wholeBetween, wrongType } from '../../input/checks';
import { record } from '../../input/options';
import { size } from '../../input/quantities';
import { heldPartsOf, type IdKey, openExactStreams, type Progress, type Stopped, type StreamState } from '../../inside';
import { binDistance, binIndex, partIndex } from '../build/streams';
import { type Kind, LISTS } from '../data';
import { type Handles, kindOf } from '../kinds';
import { assertFewBins, MOST_BINS } from '../limits';

const CALL = 'streams';

/** Ticks. No retry and no patience is longer. */
const LONGEST_WAIT = 1000;

function encode(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(encode);
  const kind = Object.getPrototypeOf(value) === Object.prototype ? undefined : kindOf(value);
  if (kind) return (value as Thing).removed ? null : [kind, (value as Thing).index];
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, encode(item)]));
}

export function writeStreams(states: readonly StreamState[]): unknown {
  if (states.length === 0) return undefined;
  const stopped = states.flatMap(heldPartsOf).map(({ part }) => {
    const [velocity, angularVelocity] = part instanceof Body ? [part.velocity.toArray(), part.angularVelocity.toArray()] : [STILL, STILL];
    return { part, velocity, angularVelocity };
  });
  return encode({ states, stopped });
}

const STILL = [0, 0, 0];

/** Checks what `writeStreams` gave, and loads the cache into the world as the indexes held it. */
export function openStreamsRound(world: World, written: unknown, loadCache: () => void): void {
  const { states, stopped } = written === undefined ? { states: [], stopped: [] } : checksFor(world)(written, CALL, CALL);
  states.forEach((state, i) => assertLinked(state, `${CALL}.states[${i}]`));
  assertFewBins(states, CALL);
  const held = new Set(states.flatMap(({ progress }) => progress?.proxies.flatMap(({ hold }) => hold?.map(({ part }) => part) ?? []) ?? []));
  if (stopped.some(({ part }) => !held.has(part))) throw new RangeError(`${CALL}: stopped must name only parts that wait.`);
  openExactStreams(world, states, stopped, loadCache);
}

const orNull =
  <T>(check: Check<T>): Check<T | null> =>
  (value, call, field) =>
    value === null ? null : check(value, call, field);

const many = <T>(item: Check<T>): Check<T[]> => {
  const check = listOf(item, MOST_BINS);
  return (value, call, field) => {
    if (!Array.isArray(value)) throw wrongType(call, field, 'an array', value);
    return check(value, call, field);
  };
};

function exactly(count: number, item: Check<number>): Check<number[]> {
  const check = many(item);
  return (value, call, field) => {
    const items = check(value, call, field);
    if (items.length !== count) throw outOfRange(call, field, `a list of ${count}`, value);
    return items;
  };
}

/** JSON has the infinite ones as words. */
const orInfinite =
  (check: Check<number>): Check<number> =>
  (value, call, field) =>
    check(value === 'Infinity' || value === '-Infinity' ? Number(value) : value, call, field);

const id: Check<IdKey> = (value, call, field) => {
  if (value === null || typeof value === 'string' || typeof value === 'number') return value;
  throw wrongType(call, field, 'a string, a number or null', value);
};

const count = wholeBetween(0, Number.MAX_SAFE_INTEGER / 2 - 0.5);
const place = wholeBetween(-1, MOST_BINS);
const anyNumber = orInfinite(between(-Infinity, Infinity));
const length = orInfinite(between(0, Infinity));
const box = exactly(6, anyNumber);
/** Rounding, or a pin that was moved, can leave a speed above the limit. */
const speeds = (count: number, most: number): Check<number[]> => exactly(count, between(-2 * most, 2 * most));
const attempt = { wait: wholeBetween(0, LONGEST_WAIT), failures: count };
const budget: Check<number | 'auto'> = (value, call, field) => (value === 'auto' ? value : orInfinite(between(1, Infinity))(value, call, field));

function checksFor(world: World): Check<{ states: StreamState[]; stopped: Stopped[] }> {
  const handle =
    <K extends Kind>(...kinds: K[]): Check<Handles[K]> =>
    (value, call, field) => {
      if (!Array.isArray(value)) throw wrongType(call, field, 'a kind and an index', value);
      const things = world[LISTS[oneOf(...kinds)(value[0], call, `${field}[0]`)]];
      return things[wholeBetween(0, things.length - 1)(value[1], call, `${field}[1]`)] as Handles[K];
    };
  const part = handle('body', 'particle');
  const moving = record({ part, velocity: speeds(3, limits.speed), angularVelocity: speeds(3, limits.spin) });
  const bin = record({
    at: exactly(3, binIndex),
    state: oneOf('unlisted', 'listing', 'filling', 'loaded', 'closed'),
    isAnnounced: flag,
    askedAt: count,
    members: many(place),
    arrivals: many(record({ id, stamp: count, ...attempt })),
    ...attempt,
  });
  const proxy = record({
    member: place,
    part: orNull(part),
    span: box,
    velocities: box,
    radius: length,
    displacement: length,
    isNew: flag,
    wasStill: flag,
    hasNewParts: flag,
    hasNewShapes: flag,
    hold: orNull(many(moving)),
    ...attempt,
  });
  const progress: Check<Progress<IdKey>> = record({
    hysteresis: binDistance,
    budget,
    overhang: exactly(6, between(0, limits.coordinate)),
    ticksBehind: count,
    isHurrying: flag,
    isStale: flag,
    lastStamp: count,
    changes: many(record({ id, stamp: count })),
    bins: many(bin),
    loading: many(place),
    leaving: many(place),
    proxies: many(proxy),
    frames: many(record({ wanted: box, kept: box, proxy: place })),
  });
  const state = record({
    size,
    objects: many(
      record({ id, object: orNull(handle('body', 'particle', 'assembly')), bin: exactly(3, binIndex), ties: many(orNull(handle('constraint', 'joint'))) }),
    ),
    foci: many(
      record({
        target: orNull(part),
        position: exactly(3, between(-limits.coordinate, limits.coordinate)),
        radius: binDistance,
        awaited: orNull(record({ id, part: partIndex })),
        isRemoved: flag,
      }),
    ),
    // An index that was opened without it has none, until one takes over.
    progress: (value: unknown, call: string, field: string) => (value === undefined ? undefined : progress(value, call, field)),
  });
  return record({ states: many(state), stopped: many(moving) });
}

/** The records of a state point to each other by their places. */
function assertLinked({ objects, foci, progress }: StreamState, field: string): void {
  const assert = (isSound: boolean, rule: string): void => {
    if (!isSound) throw new RangeError(`${CALL}: in ${field}, ${rule}.`);
  };
  const areDistinct = (items: readonly unknown[]): boolean => new Set(items).size === items.length;
  const areWithin = (places: readonly number[], { length: end }: readonly unknown[]): boolean =>
    areDistinct(places) && places.every((at) => at >= 0 && at < end);
  const namesEachObject = (places: readonly number[]): boolean => places.length === objects.length && areWithin(places, objects);
  assert(areDistinct(objects.flatMap((object) => object.id ?? [])), 'no two objects may have one id');
  assert(areDistinct(objects.flatMap(({ object }) => object ?? [])), 'no object may have two ids');
  if (!progress) return;
  const { bins, loading, leaving, proxies, frames } = progress;
  assert(areDistinct(bins.map(({ at }) => at.join())), 'no bin may be listed twice');
  assert(namesEachObject(bins.flatMap(({ members }) => members)), 'each object must be in one bin');
  assert(namesEachObject(proxies.map(({ member }) => member).filter((member) => member >= 0)), 'each object must have one proxy');
  assert(areWithin(loading, bins) && areWithin(leaving, bins), 'loading and leaving must name bins');
  assert(frames.length === foci.length && frames.every(({ proxy }) => proxy < proxies.length), 'each focus must have a frame');
}
