import { describe, withArticle } from '../input/checks';
import type { Entry } from './entry';

/** The names in one world. */
export class Names {
  private readonly holders = new Map<string, Entry>();

  find(name: string): Entry | undefined {
    return this.holders.get(name);
  }

  assertFree(name: string | undefined, call: string): void {
    const holder = name === undefined ? undefined : this.find(name);
    if (holder) throw new RangeError(`${call}: name must be unique in a world, got ${describe(name)}, which ${withArticle(holder.noun)} already has.`);
  }

  assign(entry: Entry, name: string | undefined): void {
    this.release(entry);
    entry.name = name;
    if (name !== undefined) this.holders.set(name, entry);
  }

  /** Frees the name for others. The entry keeps it. */
  release(entry: Entry): void {
    if (entry.name !== undefined) this.holders.delete(entry.name);
  }

  clear(): void {
    this.holders.clear();
  }

  /** The entries that have a name. */
  save(): readonly Entry[] {
    return [...this.holders.values()];
  }

  /** After those entries, which save the names themselves. */
  load(saved: readonly Entry[]): void {
    this.clear();
    for (const entry of saved) this.holders.set(entry.name as string, entry);
  }
}
