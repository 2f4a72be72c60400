/** Bytes of snapshots, and how many. Beyond either, every second one goes, and they are taken half as often. */
const BUDGET = 64 * 2 ** 20;
const MOST = 600;
/** Ticks. */
const LEAST_SPACING = 10;

/** Snapshots of a run, in order, spread evenly over its past. */
export class Checkpoints {
  #kept = [];
  #spacing = LEAST_SPACING;

  get bytes() {
    return this.#kept.reduce((sum, { snapshot }) => sum + snapshot.byteLength, 0);
  }

  /** Takes one if it is due. */
  offer(tick, run) {
    if (!run.canSave || tick < (this.#kept.at(-1)?.tick ?? -Infinity) + this.#spacing) return;
    this.#kept.push({ tick, snapshot: run.save() });
    if (this.#kept.length === 1 || (this.#kept.length <= MOST && this.bytes <= BUDGET)) return;
    this.#kept = this.#kept.filter((_, i) => i % 2 === 0);
    this.#spacing *= 2;
  }

  /** The last `{ tick, snapshot }` that is not after `tick`. */
  before(tick) {
    return this.#kept.findLast((checkpoint) => checkpoint.tick <= tick);
  }

  /** Drops those that are not needed to reach the ticks from `first` to `last`. */
  keep(first, last) {
    const earliest = this.before(first).tick;
    this.#kept = this.#kept.filter(({ tick }) => tick >= earliest && tick <= last);
    if (this.#kept.length === 1) this.#spacing = LEAST_SPACING;
  }
}
