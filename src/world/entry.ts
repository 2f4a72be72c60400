import type { Kernel } from '../bridge/kernel';
import type { AssemblyEntry } from './assemblies/entry';
import type { Core } from './core';
import type { Handle } from './handle';
import type { Registry } from './registry';

export const UNLISTED = -1;

/** What every kind of entry saves. Its index follows from its place in the saved registry. */
export interface SavedEntry {
  readonly id: number;
  readonly name: string | undefined;
  readonly assembly: AssemblyEntry | null;
}

/** The private side of a handle: what the world keeps about one thing. */
export abstract class Entry<H extends Handle = Handle> {
  abstract readonly handle: H;
  /** Its place in its registry. */
  index = UNLISTED;
  name: string | undefined = undefined;
  assembly: AssemblyEntry | null = null;

  /** `id` is that of its record in the kernel, if it has one. */
  constructor(
    readonly core: Core,
    public id: number,
  ) {}

  /** What errors call it. */
  abstract get noun(): string;

  abstract get registry(): Registry<Entry<H>>;

  get isRemoved(): boolean {
    return this.index === UNLISTED;
  }

  /** One number for its kind and its index. */
  get key(): number {
    const { registries } = this.core;
    return this.index * registries.length + registries.indexOf(this.registry);
  }

  /** Every use of a handle goes through here, so that a removed one cannot reach the record that took its id. */
  get kernel(): Kernel {
    this.assertAlive();
    return this.core.kernel;
  }

  assertAlive(): void {
    if (!this.isRemoved) return;
    const which = this.name === undefined ? `This ${this.noun}` : `The ${this.noun} ${JSON.stringify(this.name)}`;
    throw new Error(
      `${which} was removed${this.core.isDisposed ? ' when its world was disposed' : ''}, and cannot be used. Check its "removed" property first.`,
    );
  }

  /** The last step of adding, which cannot fail. */
  enlist(name: string | undefined, userData: unknown): H {
    this.registry.add(this);
    this.core.names.assign(this, name);
    this.core.building?.adopt(this);
    this.handle.userData = userData;
    return this.handle;
  }

  remove(): void {
    if (this.isRemoved) return;
    this.keepLastValues();
    this.release();
    this.registry.remove(this);
    this.core.names.release(this);
    this.assembly?.partsChanged();
  }

  /** Before it is removed, for the listeners that will still be given its handle. */
  keepLastValues(): void {
    this.core.events.keepLastValues(this, false);
  }

  /** Each kind lists the inherited fields too, since one literal is much faster than a spread. */
  abstract save(): SavedEntry;

  /** It must not call the kernel or read another entry, which may not be loaded yet. */
  load(saved: SavedEntry): void {
    this.id = saved.id;
    this.name = saved.name;
    this.assembly = saved.assembly;
  }

  /** Removes what depends on it, and gives its records back to the kernel. */
  protected abstract release(): void;
}
