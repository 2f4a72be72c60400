import type { World } from '../../index';
import { EventQueue } from './events';
import { type Bin, Grid } from './grid';
import { ChangeLog } from './change-log';
import type { Settings } from './options';
import type { BinCoordinates, BinErrorEvent } from './types';

/** In ticks. Each failure doubles the wait, up to about two seconds. */
const FIRST_RETRY = 4;
const MOST_DOUBLINGS = 5;

/** The work of listing or closing a bin, or of finding that an object must stay, where that of making a body is 1. */
export const SMALL_WORK = 0.25;

export const isThenable = (value: unknown): value is PromiseLike<unknown> => typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';

interface Retry {
  dueAt: number;
  failures: number;
}

/** What the pieces of one index share. */
export class Context<Id> {
  readonly grid = new Grid();
  readonly changes = new ChangeLog();
  readonly events = new EventQueue<Id>();
  /** Ticks so far. */
  now = 0;
  isDisposed = false;
  private published: readonly Readonly<BinCoordinates>[] | null = null;

  constructor(
    readonly world: World,
    readonly settings: Settings<Id>,
  ) {}

  /** Any call to the store or to a listener may bring this about. */
  get isOver(): boolean {
    return this.isDisposed || this.world.disposed;
  }

  get loadedBins(): readonly Readonly<BinCoordinates>[] {
    return (this.published ??= Object.freeze([...this.grid.bins].filter((bin) => bin.isAnnounced).map((bin) => bin.at)));
  }

  announce(bin: Bin, isLoaded: boolean): void {
    if (bin.isAnnounced === isLoaded) return;
    bin.isAnnounced = isLoaded;
    this.published = null;
    this.events.post(isLoaded ? 'load' : 'unload', { bin: bin.at });
  }

  /** Reports a call that has failed, and says when to try it again. */
  fail(attempt: Retry, event: BinErrorEvent<Id>): void {
    this.postpone(attempt, this.now);
    this.events.post('error', event);
  }

  /** `tick` is when it failed. */
  postpone(attempt: Retry, tick: number): void {
    attempt.dueAt = tick + (FIRST_RETRY << Math.min(attempt.failures++, MOST_DOUBLINGS));
  }

  /** Forgets every bin and change, without a word to the listeners. */
  clear(): void {
    this.grid.clear();
    this.changes.load({ lastStamp: 0, changes: [] });
    this.published = null;
  }
}
