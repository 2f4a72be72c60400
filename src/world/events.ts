import { callable, oneOf } from '../input/checks';
import type { Vec3 } from '../math/vec3';
import type { Body } from './bodies/body';
import type { Constraint } from './constraints/constraint';
import type { Particle } from './particles/particle';

/** A constraint has given way. */
export interface BreakEvent {
  /** It is already removed, and keeps its `name` and `userData`. */
  readonly constraint: Constraint;
  /** What its first end held. `null` is the world. */
  readonly a: Particle | Body | null;
  /** What its second end held. */
  readonly b: Particle | Body;
  /** Midway between its ends, in metres. */
  readonly point: Vec3;
  /** The force that broke it, in newtons. */
  readonly force: number;
}

/** The events of a world, and what each passes to its listeners. */
export interface WorldEvents {
  /** A tick of this many seconds is about to run. */
  beforeTick: number;
  /** A tick of this many seconds has run. */
  afterTick: number;
  /** A constraint passed its `breakForce`. It fires once, before `afterTick`. */
  break: BreakEvent;
}

type EventName = keyof WorldEvents;

interface Subscription {
  listener: ((event: never) => void) | null;
}

const eventName = oneOf<EventName>('beforeTick', 'afterTick', 'break');

/** The listeners of one world. What they throw is held until the step is over, so that they cannot change its course. */
export class Events {
  /** A list is replaced, never changed, so a listener may subscribe and unsubscribe while it is walked. */
  private readonly lists = new Map<EventName, readonly Subscription[]>();
  private readonly errors: unknown[] = [];

  on<Name extends EventName>(name: Name, listener: (event: WorldEvents[Name]) => void): () => void {
    eventName(name, 'on', 'event');
    callable(listener, 'on', 'listener');
    const subscription: Subscription = { listener };
    this.lists.set(name, [...(this.lists.get(name) ?? []), subscription]);
    return () => {
      subscription.listener = null;
      const rest = this.lists.get(name)?.filter((other) => other !== subscription);
      if (rest?.length) this.lists.set(name, rest);
      else this.lists.delete(name);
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
      try {
        listener?.(event as never);
      } catch (error) {
        if (this.errors.length === 0) this.errors.push(error);
      }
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
}
