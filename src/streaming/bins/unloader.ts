import { type Context, isThenable, SMALL_WORK } from './context';
import type { Edge } from './edge';
import type { Foci } from './foci';
import type { Bin } from './grid';
import type { Member } from './mover';
import type { Roster } from './roster';
import { Ties } from './ties';

/** Ticks between looks at an object that has to stay. */
const RECHECK = 15;

/** Saves and removes the objects of bins that no focus keeps. */
export class Unloader<Id> {
  private readonly ties: Ties<Id>;

  constructor(
    private readonly context: Context<Id>,
    private readonly roster: Roster<Id>,
    private readonly edge: Edge<Id>,
    private readonly foci: Foci<Id>,
  ) {
    this.ties = new Ties(context.world, roster);
  }

  /** Returns what is left of `allowance`. */
  run(allowance: number): number {
    const { context } = this;
    if (context.grid.leaving.size === 0) return allowance;
    for (const bin of context.grid.leaving) {
      if (allowance <= 0) break;
      if (bin.state === 'loaded') {
        context.grid.close(bin);
        allowance -= SMALL_WORK;
      }
      for (const member of (bin.members ?? []) as Iterable<Member<Id>>) {
        if (member.dueAt > context.now) continue;
        if (allowance <= 0 || context.isOver) return allowance;
        allowance -= this.unload(member);
      }
      this.finish(bin);
    }
    return allowance;
  }

  /** Saves everything, and removes all but what is tied. */
  flush(): void {
    const { context, roster } = this;
    for (const bin of context.grid.bins) context.grid.close(bin);
    // The last tick's holds would hide the true state of a focus's target, which the user may be about to save too.
    for (const mover of roster.movers) mover.release();
    for (const member of [...roster.members.values()]) {
      if (context.isOver) return;
      if (!roster.rescan(member)) continue;
      this.edge.learn(member);
      if (this.save(member) && !this.ties.binds(member)) this.remove(member);
    }
    for (const bin of context.grid.bins) this.finish(bin);
    this.foci.isStale = true;
  }

  /** Returns the work that it took. */
  private unload(member: Member<Id>): number {
    // An earlier call to the store may have moved it or removed it.
    if (!this.roster.rescan(member) || member.bin.state !== 'closed') return SMALL_WORK;
    const sprawl = this.edge.learn(member);
    if (member.followers > 0 || this.ties.binds(member) || (sprawl && this.context.grid.hasOpen(sprawl))) {
      member.dueAt = this.context.now + RECHECK;
      return SMALL_WORK;
    }
    member.release();
    if (this.save(member) && !this.ties.binds(member)) this.remove(member);
    return Math.max(member.parts.length, 1);
  }

  /** Returns whether it was saved, and is still there to remove. */
  private save(member: Member<Id>): boolean {
    const { context } = this;
    const { id, object, bin } = member;
    const store: { save(...parameters: Parameters<typeof context.settings.store.save>): unknown } = context.settings.store;
    try {
      const result = store.save(id, object, [...bin.at]);
      if (isThenable(result)) result.then(undefined, (error: unknown) => context.outbox.post('error', { error, call: 'save', id, bin: bin.at }));
    } catch (error) {
      context.fail(member, { error, call: 'save', id, bin: bin.at });
      return false;
    }
    member.failures = 0;
    return !context.isOver && this.roster.review(member);
  }

  private remove(member: Member<Id>): void {
    this.foci.expect(member);
    this.roster.expel(member);
    if (!this.context.isOver) this.ties.skipChange();
  }

  private finish(bin: Bin): void {
    this.context.announce(bin, false);
    if (!bin.members?.size) this.context.grid.delete(bin);
  }
}
