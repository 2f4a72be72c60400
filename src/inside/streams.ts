// How an index of bins joins a world, and how its state goes through files and bytes.
import { Body, type World } from '../index';
import { loadWorld, saveWorld } from '../world/snapshots/state';
import { stop, heldPartsOf, resume } from '../world/streams/held';
import type { StreamState } from '../world/streams/state';
import type { Driver, SavedStream, Stream } from '../world/streams/streams';
import { coreOf } from './open';

export { heldPartsOf, ownMotion, resume, stop } from '../world/streams/held';
export type { Attempt, BinData, FocusData, HeldPart, IdKey, ObjectState, Progress, ProxyData, StreamState } from '../world/streams/state';
export type { Driver, SavedStream } from '../world/streams/streams';

/** An index's place in its world. */
export interface Attachment {
  /** Whether a snapshot was ever taken. Until then `note` does nothing. */
  readonly isJournalKept: boolean;
  /** It comes back to {@link Driver.rewind} when an older snapshot is restored. */
  note(note: unknown): void;
  /** Starts the driver, from the state that the world was opened with if there is one. */
  start(driver: Driver): void;
  end(): void;
}

/** Tells whether anything was done to a world. */
const fingerprintOf = (world: World): string => {
  const { bodies, particles, constraints, joints, surfaces, ropes, assemblies } = world;
  const names = [bodies, particles, constraints, joints, surfaces, ropes, assemblies].map((list) => list.map(({ name }) => name));
  return JSON.stringify([world.hash(), world.tickCount, world.maxTicks, names, [...bodies, ...particles].map(({ color }) => color)]);
};

/** It changes nothing before `start`. `check` may refuse the state that the index would take over. */
export function attach(world: World, size: number, check: (state: StreamState) => void): Attachment {
  const core = coreOf(world);
  const { streams, journal } = core;
  core.assertAlive();
  const free = streams.list.filter(({ driver }) => !driver);
  const found = free.find(({ opened }) => opened?.state.size === size);
  if (!found && free.length > 0) {
    throw new RangeError(`new BinIndex: size must be ${free[0].opened?.state.size}, as in the index that this world was saved with, got ${size}.`);
  }
  if (found?.opened) check(found.opened.state as StreamState);
  const stream: Stream = found ?? { driver: null, opened: null, exact: null };
  return {
    get isJournalKept() {
      return journal.isKept;
    },
    note: (note) => journal.add(stream, note),
    start(driver) {
      if (found) driver.load(takeOver(world, found));
      else streams.list = [...streams.list, stream];
      stream.driver = driver;
      if (found) letGo(world);
    },
    end() {
      streams.list = streams.list.filter((other) => other !== stream);
      stream.driver = null;
    },
  };
}

/** If the world is still as it was opened, what waited is held again, to the bit. */
function takeOver(world: World, stream: Stream): SavedStream {
  const core = coreOf(world);
  const { exact, opened } = stream;
  stream.exact = null;
  if (!exact || core.isStepping || core.building || fingerprintOf(world) !== exact.fingerprint) {
    for (const other of core.streams.list) other.exact = null;
    return opened as SavedStream;
  }
  loadWorld(core, { ...exact.world, clock: core.clock.save() });
  return { state: exact.state };
}

/** Lets go of what waits for the indexes that nothing has taken over. */
function letGo(world: World): void {
  const all = coreOf(world).streams.list.flatMap(({ exact }) => exact ?? []);
  for (const { state } of all) heldPartsOf(state).forEach(resume);
  for (const exact of all) exact.fingerprint = fingerprintOf(world);
}

export const streamsOf = (world: World): StreamState[] => coreOf(world).streams.describe();

/** For a world that is being built. */
export function openStreams(world: World, states: readonly StreamState[]): void {
  coreOf(world).streams.list = states.map((state) => ({ driver: null, opened: { state }, exact: null }));
}

/** A part that waited when exact bytes were written, and the motion that it had in the kernel, which is 0 unless it had just been given one. */
export interface Stopped {
  part: Parameters<typeof stop>[0];
  velocity: readonly number[];
  angularVelocity: readonly number[];
}

/**
 * The description has what waits as it truly is, and the cache as it is held. So this stops those parts, lets `loadCache` run, and
 * then lets them go, since there may never be an index to do that.
 */
export function openExactStreams(world: World, states: readonly StreamState[], stopped: readonly Stopped[], loadCache: () => void): void {
  const core = coreOf(world);
  for (const { part, velocity, angularVelocity } of stopped) {
    stop(part);
    if (part instanceof Body) Object.assign(part, { velocity, angularVelocity });
  }
  loadCache();
  openStreams(world, states);
  if (states.every((state) => heldPartsOf(state).length === 0)) return;
  const saved = saveWorld(core);
  openStreams(world, states.map(withoutHolds));
  core.streams.list.forEach((stream, i) => (stream.exact = { state: states[i], world: saved, fingerprint: '' }));
  letGo(world);
}

const withoutHolds = ({ progress, ...rest }: StreamState): StreamState => ({
  ...rest,
  progress: progress && { ...progress, proxies: progress.proxies.map((proxy) => (proxy.hold ? { ...proxy, hold: null, isNew: true } : proxy)) },
});
