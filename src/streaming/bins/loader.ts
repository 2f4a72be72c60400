import { type Context, SMALL_WORK } from './context';
import type { Edge } from './edge';
import type { Factory } from './factory';
import type { Arrival, Bin } from './grid';
import { Lister } from './lister';
import type { Records } from './records';
import type { Registry } from './registry';
import type { BinCoordinates } from './types';

/** Brings the objects of wanted bins into the world. */
export class Loader<Id> {
  private readonly lister: Lister<Id>;
  /** What `create` is being called for. */
  private making: { id: Id; isForgotten: boolean } | null = null;

  constructor(
    private readonly context: Context<Id>,
    private readonly registry: Registry<Id>,
    private readonly edge: Edge<Id>,
    private readonly factory: Factory<Id>,
    private readonly records: Records<Id>,
  ) {
    this.lister = new Lister(context, registry, records);
  }

  /** Returns what is left of `allowance`. */
  run(allowance: number): number {
    const { context } = this;
    if (context.grid.loading.size > 0) {
      this.lister.poll();
      for (const bin of context.grid.loading) {
        if (allowance <= 0 || context.isOver) break;
        if (bin.state === 'unlisted' && bin.dueAt <= context.now) {
          this.lister.ask(bin);
          allowance -= SMALL_WORK;
        }
        allowance = this.fill(bin, allowance);
      }
      this.factory.endRun();
    }
    this.lister.tidy();
    return allowance;
  }

  /** `at` is where the id now lives. */
  notify(id: Id, at: BinCoordinates, mayCreate: boolean): void {
    const { grid, changes } = this.context;
    const bin = grid.find(...at);
    if (this.making && Object.is(this.making.id, id)) this.making.isForgotten = false;
    else if (!this.registry.get(id)) {
      const removed = this.registry.members.get(id);
      if (removed) this.registry.drop(removed);
      this.supersede(id);
      this.records.edited('notify', id, at);
      if (!bin || bin.state === 'closed') return;
      const arrival = { id, stamp: changes.stamp(), dueAt: 0, failures: 0 };
      if (mayCreate && bin.state === 'loaded') {
        const isMade = this.create(arrival, bin) > 0;
        this.factory.endRun();
        if (isMade) return;
      }
      bin.arrivals.push(arrival);
      grid.loading.add(bin);
    }
  }

  forget(id: Id): void {
    if (this.making && Object.is(this.making.id, id)) this.making.isForgotten = true;
    this.supersede(id);
    this.records.edited('forget', id);
    const member = this.registry.members.get(id);
    if (member) this.registry.removeFromWorld(member);
  }

  /** Voids what is queued for an id, and what the lists that are out may say of it. */
  private supersede(id: Id): void {
    if (this.context.grid.loading.size > 0) this.context.changes.add(id);
  }

  private fill(bin: Bin, allowance: number): number {
    const { context } = this;
    const { arrivals } = bin;
    // From the end, so that what `create` notifies waits for the next tick, and a failure keeps its place.
    for (let i = arrivals.length - 1; i >= 0 && allowance > 0 && !context.isOver; i--) {
      const arrival = arrivals[i];
      const isNeeded = !context.changes.hasSince(arrival.id, arrival.stamp) && !this.registry.members.has(arrival.id as Id);
      if (isNeeded && arrival.dueAt > context.now) continue;
      if (isNeeded) {
        const work = this.create(arrival, bin);
        allowance -= Math.max(work, 1);
        if (work === 0) continue;
      }
      arrivals.splice(i, 1);
    }
    if (arrivals.length > 0 || (bin.state !== 'filling' && bin.state !== 'loaded')) return allowance;
    if (bin.state === 'filling') context.grid.complete(bin);
    context.grid.loading.delete(bin);
    context.announce(bin, true);
    return allowance;
  }

  /** Returns the work that it took, or 0 if it failed. */
  private create(arrival: Arrival, bin: Bin): number {
    const making = (this.making = { id: arrival.id as Id, isForgotten: false as boolean });
    let member;
    try {
      member = this.factory.make(making.id);
    } catch (error) {
      this.context.fail(arrival, { error, call: 'create', id: making.id, bin: bin.at });
      return Number(making.isForgotten);
    } finally {
      this.making = null;
    }
    if (this.context.isOver) return 1;
    // In a loaded bin it is like its neighbours, and need not wait for more than they do.
    member.isNew = bin.state !== 'loaded';
    this.records.made(member, bin);
    this.registry.add(member, bin);
    if (making.isForgotten) this.registry.removeFromWorld(member);
    else this.edge.learn(member);
    return Math.max(member.parts.length, 1);
  }
}
