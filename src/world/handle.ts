import { optional, text, withArticle, wrongType } from '../input/checks';
import type { Core } from './core';
import { Entry } from './entry';

const optionalName = optional(text);

let unwrap: (value: unknown) => Entry | undefined;

/** What all the things in a world have in common. */
export abstract class Handle {
  readonly #entry: Entry;

  /** Yours to use. The engine never reads it, and it outlives removal. */
  userData: unknown;

  static {
    unwrap = (value) => (typeof value === 'object' && value !== null && #entry in value ? value.#entry : undefined);
  }

  /** Only a world makes handles. */
  protected constructor(entry: unknown) {
    if (!(entry instanceof Entry)) throw new TypeError('Only a world makes these. Use one of its add methods, such as world.addParticle.');
    this.#entry = entry as Entry;
  }

  /** Whether it has left its world. After that only `name` and `userData` can be used, but a listener can still read a handle that its event names. */
  get removed(): boolean {
    return this.#entry.isRemoved;
  }

  /** Unique in its world, for {@link World.find}. Default: none. */
  get name(): string | undefined {
    return this.#entry.name;
  }

  set name(value: string | undefined) {
    const entry = this.#entry;
    entry.assertAlive();
    const name = optionalName(value, entry.noun, 'name');
    if (name === entry.name) return;
    entry.core.names.assertFree(name, entry.noun);
    entry.core.names.assign(entry, name);
  }

  /** Its place in the world's list of its kind. A removal gives the last one the place that it frees. */
  get index(): number {
    this.#entry.assertAlive();
    return this.#entry.index;
  }

  /** Its kind. Having one also keeps frameworks such as Vue from wrapping a handle in a proxy. */
  get [Symbol.toStringTag](): string {
    return this.#entry.noun;
  }
}

/** The entry behind a handle of `core`, removed or not. */
export function entryOf(core: Core, value: unknown, call: string, field: string, wanted: string): Entry {
  const entry = unwrap(value);
  if (!entry) throw wrongType(call, field, wanted, value);
  if (entry.core !== core) throw new RangeError(`${call}: ${field} is ${withArticle(entry.noun)} of another world.`);
  return entry;
}

type EntryClass<E> = abstract new (...parameters: never[]) => E;

/** The entry behind a handle of `core` that is of the given class and has not been removed. */
export function liveEntryOf<E extends Entry>(core: Core, kind: EntryClass<E>, value: unknown, call: string, field: string, wanted: string): E {
  const entry = entryOf(core, value, call, field, wanted);
  if (!(entry instanceof kind)) throw wrongType(call, field, wanted, value);
  if (entry.isRemoved) throw new RangeError(`${call}: ${field} is ${withArticle(entry.noun)} that was removed.`);
  return entry;
}

/** Lets an entry call the protected constructor of its handle. */
export function makeHandle<H>(kind: { prototype: H }, entry: object): H {
  return new (kind as unknown as new (entry: object) => H)(entry);
}
