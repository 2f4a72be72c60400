/* global console */
import { callable, describe, oneOf } from '../../input/checks';
import type { BinErrorEvent, BinIndexEvents } from './types';

type EventName = keyof BinIndexEvents<unknown>;

const eventName = /* @__PURE__ */ oneOf<EventName>('load', 'unload', 'move', 'restore', 'error');

const reasonOf = ({ error, call, id, bin }: BinErrorEvent<unknown>): string =>
  `store.${call} failed for ${id === undefined ? '' : `the id ${describe(id)} in `}the bin [${bin.join(', ')}]: ${error instanceof Error ? error.message : describe(error)}`;

/** Keeps events until the index is at rest, so that a listener may call anything. */
export class EventQueue<Id> {
  private readonly subscriptions = new Set<{ name: EventName; listener: (event: never) => void }>();
  private readonly posted: [EventName, object][] = [];
  private readonly thrown: unknown[] = [];
  private isDelivering = false;
  /** While failures that nobody listens to are gathered to be thrown. Otherwise they go to the console. */
  private unheard: BinErrorEvent<Id>[] | null = null;

  on(name: EventName, listener: (event: never) => void): () => void {
    const subscription = { name: eventName(name, 'on', 'event'), listener };
    callable(listener, 'on', 'listener');
    this.subscriptions.add(subscription);
    return () => void this.subscriptions.delete(subscription);
  }

  post<Name extends EventName>(name: Name, event: BinIndexEvents<Id>[Name]): void {
    if (name === 'error' && ![...this.subscriptions].some((subscription) => subscription.name === name)) this.report(event as BinErrorEvent<Id>);
    else if (this.subscriptions.size > 0) this.posted.push([name, Object.freeze(event)]);
  }

  /** Keeps for `rethrow` the failures during `work` that nobody listens to, as one error. */
  throwUnheard(call: string, work: () => void): void {
    const failures: BinErrorEvent<Id>[] = (this.unheard = []);
    try {
      work();
    } finally {
      this.unheard = null;
    }
    if (failures.length === 0) return;
    const count = failures.length === 1 ? '1 object was' : `${failures.length} objects were`;
    const errors = failures.map(({ error }) => error);
    this.thrown.splice(0, 1, new AggregateError(errors, `${call}: ${count} not saved. ${reasonOf(failures[0])}`, { cause: errors[0] }));
  }

  /** Runs what may call a listener, and keeps what that throws for `rethrow`. */
  deferErrors(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (this.thrown.length === 0) this.thrown.push(error);
    }
  }

  /** Also delivers what the listeners cause. */
  deliver(): void {
    if (this.isDelivering || this.posted.length === 0) return;
    this.isDelivering = true;
    for (const [name, event] of this.posted) {
      for (const subscription of [...this.subscriptions]) {
        if (subscription.name === name && this.subscriptions.has(subscription)) this.deferErrors(() => subscription.listener(event as never));
      }
    }
    this.posted.length = 0;
    this.isDelivering = false;
  }

  rethrow(): void {
    if (!this.isDelivering && this.thrown.length > 0) throw this.thrown.pop();
  }

  clear(): void {
    this.subscriptions.clear();
  }

  /** To throw from a tick would stop a game for a failure that the next try may mend. */
  private report(failure: BinErrorEvent<Id>): void {
    if (this.unheard) this.unheard.push(failure);
    else console.error(`BinIndex: ${reasonOf(failure)}\nTo handle this yourself, listen to 'error'.`, failure.error);
  }
}
