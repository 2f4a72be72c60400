/**
 * A question to `list` that was not answered at once. It is no part of the index's state, and outlives a restore:
 * it remembers until when it went unanswered, so a replay gets the answer on the same tick, although no promise can settle meanwhile.
 */
export class Request<Id = unknown> {
  /** The first to come. */
  outcome: readonly Id[] | 'failed' | null = null;
  /** The last tick that found no outcome. */
  silentUntil = -1;
  /** They were notified in ticks that a restore has undone, so an answer that was put together then should not have named them. */
  readonly undone = new Set<Id>();

  /** The outcome, if this tick may have it. */
  outcomeAt(now: number): this['outcome'] {
    return now > this.silentUntil ? this.outcome : null;
  }
}
