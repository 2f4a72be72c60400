import type { Progress } from '../../inside';

type SavedChanges = Pick<Progress<unknown>, 'lastStamp' | 'changes'>;

/** The ids that were saved, notified or forgotten lately. What a `list` said of them before that is stale. */
export class ChangeLog {
  private count = 0;
  /** Oldest first. */
  private readonly stamps = new Map<unknown, number>();

  get size(): number {
    return this.stamps.size;
  }

  /** A number that is later than all before it. */
  stamp(): number {
    return ++this.count;
  }

  add(id: unknown): void {
    this.stamps.delete(id);
    this.stamps.set(id, this.stamp());
  }

  hasSince(id: unknown, stamp: number): boolean {
    return (this.stamps.get(id) ?? 0) > stamp;
  }

  save(): SavedChanges {
    return { lastStamp: this.count, changes: Array.from(this.stamps, ([id, stamp]) => ({ id, stamp })) };
  }

  load({ lastStamp, changes }: SavedChanges): void {
    this.count = lastStamp;
    this.stamps.clear();
    for (const { id, stamp } of changes) this.stamps.set(id, stamp);
  }

  dropBefore(stamp: number): void {
    for (const [id, own] of this.stamps) {
      if (own >= stamp) return;
      this.stamps.delete(id);
    }
  }
}
