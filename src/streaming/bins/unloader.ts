import { type Context, SMALL_WORK } from './context';
import type { Edge } from './edge';
import type { Foci } from './foci';
import type { Bin } from './grid';
import type { Member } from './proxy';
import type { Records } from './records';
import type { Registry } from './registry';
import { Connections } from './connections';

/** Ticks between looks at an object that has to stay. */
const RECHECK = 15;

/** Saves and removes the objects of bins that no focus keeps. */
export class Unloader<Id> {
  private readonly connections: Connections<Id>;

  constructor(
    private readonly context: Context<Id>,
    private readonly registry: Registry<Id>,
    private readonly edge: Edge<Id>,
    private readonly foci: Foci<Id>,
    private readonly records: Records<Id>,
  ) {
    this.connections = new Connections(context.world, registry);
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

  /** Saves everything, and removes all but what is connected. */
  flush(): void {
    const { context, registry } = this;
    for (const bin of context.grid.bins) context.grid.close(bin);
    // The last tick's holds would hide the true state of a focus's target, which the user may be about to save too.
    for (const proxy of registry.proxies) proxy.release();
    for (const member of [...registry.members.values()]) {
      if (context.isOver) return;
      if (!registry.rescan(member)) continue;
      this.edge.learn(member);
      if (this.save(member) && !this.connections.isConnected(member)) this.remove(member);
    }
    this.records.payDebts((id) => registry.members.has(id));
    for (const bin of context.grid.bins) this.finish(bin);
    this.foci.isStale = true;
  }

  /** After the members were replaced. */
  forgetConnections(): void {
    this.connections.forget();
  }

  /** Returns the work that it took. */
  private unload(member: Member<Id>): number {
    // An earlier call to the store may have moved it or removed it.
    if (!this.registry.rescan(member) || member.bin.state !== 'closed') return SMALL_WORK;
    const overlapped = this.edge.learn(member);
    if (member.followers > 0 || this.connections.isConnected(member) || (overlapped && this.context.grid.hasOpen(overlapped))) {
      member.dueAt = this.context.now + RECHECK;
      return SMALL_WORK;
    }
    member.release();
    if (this.save(member) && !this.connections.isConnected(member)) this.remove(member);
    return Math.max(member.parts.length, 1);
  }

  /** Returns whether it was saved, and is still there to remove. */
  private save(member: Member<Id>): boolean {
    const { context } = this;
    const { id, bin } = member;
    try {
      this.records.save(member);
    } catch (error) {
      context.fail(member, { error, call: 'save', id, bin: bin.at });
      return false;
    }
    member.failures = 0;
    return !context.isOver && this.registry.review(member);
  }

  private remove(member: Member<Id>): void {
    this.foci.expect(member);
    this.registry.removeFromWorld(member);
    if (!this.context.isOver) this.connections.skipChange();
  }

  private finish(bin: Bin): void {
    this.context.announce(bin, false);
    if (!bin.members?.size) this.context.grid.delete(bin);
  }
}
