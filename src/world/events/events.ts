import { callable, oneOf } from '../../input/checks';
import type { Entry } from '../entry';
import { LastValues } from './last-values';
import type { WorldEvents } from './types';

type EventName = keyof WorldEvents;

interface Subscription {
  listener: ((event: never) => void) | null;
}

interface Posted {
  readonly name: EventName;
  readonly event: WorldEvents[EventName] & object;
  readonly isDue: () => boolean;
}

const eventName = oneOf<EventName>(
  'beforeTick',
  'afterTick',
  'break',
  'tear',
  'contactBegin',
  'contactEnd',
  'impact',
  'sensorEnter',
  'sensorExit',
  'sleep',
  'wake',
);

/** The listeners of one world. What they throw is held until the step is over, so that they cannot change its course. */
export class Events {
  /** A list is replaced, never changed, so a listener may subscribe and unsubscribe while it is walked. */
  private readonly lists = new Map<EventName, readonly Subscription[]>();
  private readonly errors: unknown[] = [];
  private readonly queue: Posted[] = [];
  /** The place in the queue of the next event to deliver. */
  private next = 0;
  /** The event that is being delivered, while it has listeners after the one that is running. */
  private unfinished: object | null = null;
  /** What the events in the queue name, as far as `indexed`. It is filled only when something is removed. */
  private readonly named = new Set<unknown>();
  private indexed = 0;
  /** By handle, until the queue is empty. */
  private readonly lastValues = new Map<unknown, LastValues>();

  constructor(private readonly changed: () => void) {}

  on<Name extends EventName>(name: Name, listener: (event: WorldEvents[Name]) => void): () => void {
    eventName(name, 'on', 'event');
    callable(listener, 'on', 'listener');
    const subscription: Subscription = { listener };
    this.lists.set(name, [...(this.lists.get(name) ?? []), subscription]);
    this.changed();
    return () => {
      subscription.listener = null;
      const rest = this.lists.get(name)?.filter((other) => other !== subscription);
      if (rest?.length) this.lists.set(name, rest);
      else this.lists.delete(name);
      this.changed();
    };
  }

  has(name: EventName): boolean {
    return this.lists.has(name);
  }

  emit<Name extends EventName>(name: Name, event: WorldEvents[Name]): void {
    const list = this.lists.get(name);
    if (!list) return;
    for (let i = 0; i < list.length; i++) {
      const { listener } = list[i];
      const shown = this.lastValues.size > 0 ? this.showRemoved(event) : undefined;
      this.unfinished = typeof event === 'object' && i + 1 < list.length ? event : null;
      try {
        listener?.(event as never);
      } catch (error) {
        this.hold(error);
      }
      if (shown) for (const values of shown) values.hide();
    }
  }

  /** Before a removal: keeps what the handle reads, if a listener may yet be given it. `causesEvents` is whether the removal itself will post some. */
  keepLastValues(entry: Entry, causesEvents: boolean): void {
    if (this.lastValues.has(entry.handle)) return;
    if (causesEvents || this.isAwaited(entry.handle)) this.lastValues.set(entry.handle, new LastValues(entry));
  }

  /** For `rethrow`. */
  hold(error: unknown): void {
    if (this.errors.length === 0) this.errors.push(error);
  }

  /** Keeps an event for `deliver`, which drops it unless it `isDue` then. */
  post<Name extends EventName>(name: Name, event: WorldEvents[Name] & object, isDue: () => boolean): void {
    this.queue.push({ name, event, isDue });
  }

  /** As `post`, but ahead of all that waits. Only before `deliver` has begun. */
  postFirst<Name extends EventName>(name: Name, events: readonly (WorldEvents[Name] & object)[]): void {
    const waiting = this.queue.splice(0);
    for (const event of events) this.post(name, event, () => true);
    for (const posted of waiting) this.queue.push(posted);
    this.indexed = 0;
  }

  /** Also delivers what the listeners cause. */
  deliver(): void {
    const { queue } = this;
    if (queue.length === 0) return;
    while (this.next < queue.length) {
      const { name, event, isDue } = queue[this.next++];
      if (isDue()) this.emit(name, Object.freeze(event));
    }
    queue.length = this.next = this.indexed = 0;
    // Clearing allocates, even when there is nothing to clear.
    if (this.named.size > 0) this.named.clear();
    if (this.lastValues.size > 0) this.lastValues.clear();
  }

  /** Drops the events that `work` causes. */
  muted(work: () => void): void {
    const { length } = this.queue;
    try {
      work();
    } finally {
      this.queue.length = length;
    }
  }

  /** Throws the first thing that a listener has thrown since the last call. */
  rethrow(): void {
    if (this.errors.length > 0) throw this.errors.pop();
  }

  clear(): void {
    for (const list of this.lists.values()) for (const subscription of list) subscription.listener = null;
    this.lists.clear();
  }

  private isAwaited(handle: object): boolean {
    const { queue, named, unfinished } = this;
    for (this.indexed = Math.max(this.indexed, this.next); this.indexed < queue.length; this.indexed++) {
      const { name, event } = queue[this.indexed];
      if (this.has(name)) for (const value of Object.values(event)) named.add(value);
    }
    return named.has(handle) || (unfinished !== null && Object.values(unfinished).includes(handle));
  }

  /** Lets the removed handles in an event be read. */
  private showRemoved(event: number | object): LastValues[] {
    const shown = [...new Set<unknown>(Object.values(event))].flatMap((value) => this.lastValues.get(value) ?? []).filter(({ entry }) => entry.isRemoved);
    for (const values of shown) values.show();
    return shown;
  }
}
