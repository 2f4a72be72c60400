// A world's side of its indexes of bins. It runs them in each tick, and makes their state part of its own.
import type { Core } from '../core';
import { type JournalEntry, notesSince } from '../snapshots/journal';
import type { SavedWorld } from '../snapshots/state';
import { heldPartsOf, resume } from './held';
import type { StreamState } from './state';

/** An index may save more in it, for itself. */
export interface SavedStream {
  readonly state: StreamState<unknown>;
}

/** What an index does for its world. `saved` is missing if the index is younger than the snapshot. */
export interface Driver {
  /** After the user's listeners, so that it sees what they did. */
  beforeTick(): void;
  /** Before the user's listeners. */
  afterTick(): void;
  describe(): StreamState;
  /** Throws if it cannot be saved or loaded now. */
  assertAtRest(call: string): void;
  save(): SavedStream;
  /** Brings the store back, given its notes in the journal. It may do anything to the world, which is loaded next. */
  rewind(saved: SavedStream | undefined, notes: unknown[]): void;
  load(saved: SavedStream | undefined): void;
  /** Tells its listeners, once all is loaded. */
  announce(): void;
}

/** The place of one index. One that was opened from a file or bytes has only a state, until an index takes it over. */
export interface Stream {
  driver: Driver | null;
  opened: SavedStream | null;
  /** From exact bytes: the state and the world as they were before what waited was let go, and a fingerprint of the world just after. */
  exact: { state: StreamState; world: SavedWorld; fingerprint: string } | null;
}

export type SavedStreams = ReadonlyMap<Stream, SavedStream>;

export class Streams {
  /** It is replaced, never changed, so an index may be disposed while it is walked. */
  list: readonly Stream[] = [];

  constructor(private readonly core: Core) {}

  run(phase: 'beforeTick' | 'afterTick' | 'announce'): void {
    const { list, core } = this;
    for (let i = 0; i < list.length && !core.isDisposed; i++) {
      try {
        list[i].driver?.[phase]();
      } catch (error) {
        core.events.hold(error);
      }
    }
  }

  /** An index that has nothing to say is left out. */
  describe(): StreamState[] {
    const states = this.list.map(({ driver, opened }) => driver?.describe() ?? (opened?.state as StreamState));
    return states.filter(({ objects, foci, progress }) => objects.length > 0 || foci.length > 0 || Boolean(progress?.lastStamp));
  }

  assertAtRest(call: string): void {
    for (const { driver } of this.list) driver?.assertAtRest(call);
  }

  save(): SavedStreams {
    return new Map(this.list.map((stream) => [stream, stream.driver?.save() ?? (stream.opened as SavedStream)]));
  }

  rewind(saved: SavedStreams, mark: JournalEntry): void {
    for (const stream of this.list) stream.driver?.rewind(saved.get(stream), notesSince(mark, stream));
  }

  /** After the rest of the world. An index that was disposed stays so, and what it held then is let go. */
  load(saved: SavedStreams): void {
    for (const stream of this.list) stream.driver?.load(saved.get(stream));
    for (const [stream, { state }] of saved) if (!this.list.includes(stream)) heldPartsOf(state).forEach(resume);
  }
}
