import { wrongType } from '../../input/checks';
import { type Context, isThenable } from './context';
import type { Bin } from './grid';
import type { Records } from './records';
import type { Registry } from './registry';
import { Request } from './request';

/** The log of changes is applied to what is queued, and dropped, once it is this long. */
const COMPACT_AT = 1024;

/** A `list` that is still out after this many changes is asked again, so that one which never answers cannot make them pile up. */
const MOST_CHANGES = 65_536;

/** Ticks after which a `list` that has not answered is reported and asked again: five seconds at the default rate. */
const PATIENCE = 300;

/** Asks the store what lives in a bin, and queues the answer. An answer is taken only in a tick, so the state never changes behind the world's back. */
export class Lister<Id> {
  constructor(
    private readonly context: Context<Id>,
    private readonly registry: Registry<Id>,
    private readonly records: Records<Id>,
  ) {}

  ask(bin: Bin): void {
    const { changes, now } = this.context;
    bin.askedAt = changes.stamp();
    bin.state = 'listing';
    bin.dueAt = now + PATIENCE;
    const answer = this.call(bin);
    if (!isThenable(answer)) {
      this.settle(bin, answer, now);
      return;
    }
    const request = (bin.request = this.records.requestFor(bin));
    request.silentUntil = Math.max(request.silentUntil, now);
    this.await(answer, request);
  }

  /** Takes the answers that have come, and asks again for those that are overdue. */
  poll(): void {
    const { context } = this;
    const { now } = context;
    for (const bin of context.grid.loading) {
      if (bin.state !== 'listing' || context.isOver) continue;
      // It was asked by the world that this one is a copy of.
      if (!bin.request) this.askAgain(bin, (bin.request = new Request()));
      const request = bin.request as Request<Id>;
      if (!request.outcomeAt(now) && now >= bin.dueAt) {
        const error = new Error(`store.list: no answer came for the bin [${bin.at.join(', ')}] in ${PATIENCE} ticks, so it is asked again.`);
        context.events.post('error', { error, call: 'list', id: undefined, bin: bin.at });
        bin.failures++;
        bin.dueAt = now + PATIENCE;
        this.askAgain(bin, request);
      }
      const outcome = request.outcomeAt(now);
      if (outcome) this.settle(bin, outcome === 'failed' ? outcome : outcome.filter((id) => !request.undone.has(id)), now - 1);
      else request.silentUntil = Math.max(request.silentUntil, now);
    }
  }

  /** Drops the changes that no answer, queued or to come, can be older than. */
  tidy(): void {
    const { changes, grid } = this.context;
    if (changes.size === 0 || (changes.size < COMPACT_AT && grid.loading.size > 0)) return;
    let oldest = Infinity;
    for (const bin of grid.loading) {
      bin.arrivals = bin.arrivals.filter(({ id, stamp }) => !changes.hasSince(id, stamp));
      if (bin.state !== 'listing') continue;
      if (changes.size > MOST_CHANGES) unlist(bin);
      else oldest = Math.min(oldest, bin.askedAt);
    }
    changes.dropBefore(oldest);
  }

  /** Whichever call answers first counts, so a store that is always slow still loads. */
  private askAgain(bin: Bin, request: Request): void {
    const answer = this.call(bin);
    if (isThenable(answer)) this.await(answer, request);
    else request.outcome ??= answer;
  }

  private await(answer: PromiseLike<readonly Id[] | 'failed'>, request: Request): void {
    void answer.then((outcome) => (request.outcome ??= outcome));
  }

  /** It reports a failure as soon as there is one, even if the bin has been given up by then. */
  private call({ at }: Bin): readonly Id[] | 'failed' | PromiseLike<readonly Id[] | 'failed'> {
    const { events, settings } = this.context;
    const fail = (error: unknown): 'failed' => {
      events.post('error', { error, call: 'list', id: undefined, bin: at });
      return 'failed';
    };
    const read = (ids: unknown): readonly Id[] | 'failed' => {
      try {
        return readIds<Id>(ids);
      } catch (error) {
        return fail(error);
      }
    };
    try {
      const answer = settings.store.list([...at]);
      return isThenable(answer) ? Promise.resolve(answer).then(read, fail) : read(answer);
    } catch (error) {
      return fail(error);
    }
  }

  /** `tick` is the last before the outcome came. */
  private settle(bin: Bin, outcome: readonly Id[] | 'failed', tick: number): void {
    const { context, registry } = this;
    unlist(bin);
    if (outcome === 'failed') {
      context.postpone(bin, tick);
      return;
    }
    // Where the store has an object that is in the world depends on the ticks that were undone, so no trace of that may be queued.
    const ids = this.records.correct(bin, outcome).filter((id) => !registry.members.has(id) && !context.changes.hasSince(id, bin.askedAt));
    const listed = inOrder(ids).map((id) => ({ id, stamp: bin.askedAt, dueAt: 0, failures: 0 }));
    bin.arrivals = [...listed.reverse(), ...bin.arrivals];
    bin.state = 'filling';
    bin.failures = 0;
  }
}

function unlist(bin: Bin): void {
  bin.state = 'unlisted';
  bin.request = null;
  bin.dueAt = 0;
}

function readIds<Id>(ids: unknown): Id[] {
  if (typeof ids === 'object' && ids !== null && Symbol.iterator in ids) return Array.from(ids as Iterable<Id>);
  throw wrongType('store.list', 'the result', 'an array or other iterable of ids', ids, 'For an empty bin, return [].');
}

/** The order of creation decides the last bits of the simulation, and that of a store may depend on its history. Objects have no other order. */
function inOrder<Id>(ids: Id[]): Id[] {
  if (!ids.every((id) => typeof id === 'string' || typeof id === 'number' || typeof id === 'bigint')) return ids;
  return ids.sort((a, b) => (typeof a === typeof b ? (a < b ? -1 : Number(a > b)) : typeof a < typeof b ? -1 : 1));
}
