import { Journal } from './journal.js';
import { Timeline } from './timeline.js';

/** Seconds. A longer frame, as after a hidden tab, is not made up for. */
const LONGEST_FRAME = 0.1;
/** Milliseconds of ticks in a frame. A heavy world runs slowly, and the page stays usable. */
const FRAME_BUDGET = 40;

/** Plays, pauses and rewinds the last text that loaded. */
export class Player {
  paused = false;
  /** Simulated seconds in a second. */
  rate = 1;
  timeline;
  /** That of the last text that was run, even if it did not load. */
  journal = new Journal();
  /** Counts loads and rewinds, after which a hold that the pointer had is void. */
  epoch = 0;
  /** The tick that a rewind is on its way to. */
  target;
  #seeking;
  #abort = new AbortController();
  #leftover = 0;
  #beforeTick;

  /** `beforeTick()` may perform actions. */
  constructor(beforeTick) {
    this.#beforeTick = beforeTick;
  }

  get world() {
    return this.timeline?.run.world;
  }

  get isSeeking() {
    return this.target !== undefined;
  }

  /** An entry of the roster, or nothing. */
  get selected() {
    return this.timeline.run.roster.entries.get(this.timeline.chosen);
  }

  select(thing) {
    this.timeline.chosen = this.timeline.run.roster.idOf(thing);
  }

  /** Runs a `{ name, text }`, and says whether it is now the one that plays. If it does not load, the last world stays. */
  async load(source) {
    const journal = (this.journal = new Journal());
    let timeline;
    try {
      timeline = await Timeline.open(source, journal);
    } catch (error) {
      journal.failure = { tick: 0, error };
      return false;
    }
    this.#abort.abort();
    await this.#seeking;
    this.#abort = new AbortController();
    const isLatest = journal === this.journal;
    (isLatest ? this.timeline : timeline)?.run.dispose();
    if (!isLatest) return false;
    this.timeline = timeline;
    this.epoch++;
    return true;
  }

  perform(action) {
    if (this.isSeeking) throw new Error('Wait until the rewind has ended.');
    return this.timeline.perform(action);
  }

  /** Runs the ticks that are due after a frame of this many seconds. */
  play(seconds) {
    if (this.isSeeking) return;
    const { fixedDt } = this.world;
    const deadline = performance.now() + FRAME_BUDGET;
    if (!this.paused) this.#leftover += Math.min(seconds, LONGEST_FRAME) * this.rate;
    for (; !this.paused && this.#leftover >= fixedDt && performance.now() < deadline; this.#leftover -= fixedDt) this.#advance();
    this.#leftover %= fixedDt;
    this.world.alpha = this.paused ? 1 : this.#leftover / fixedDt;
  }

  /** Pauses, and goes one tick on: as it was recorded if it was rewound, and otherwise anew. */
  tick() {
    this.paused = true;
    const { tick, end } = this.timeline;
    if (this.isSeeking || tick < end) return this.seek((this.target ?? tick) + 1);
    this.#advance();
  }

  /** Of the ticks that are asked for while it is on its way, only the last counts. */
  seek(tick) {
    const { start, end } = this.timeline;
    const wasSeeking = this.isSeeking;
    this.target = Math.min(Math.max(tick, start), end);
    this.epoch++;
    if (!wasSeeking) this.#seeking = this.#travel();
    return this.#seeking;
  }

  async #travel() {
    const { signal } = this.#abort;
    try {
      while (this.timeline.tick !== this.target && !signal.aborted) await this.timeline.seek(this.target, signal);
    } catch (error) {
      this.#stop(error);
    }
    this.target = undefined;
  }

  #advance() {
    try {
      this.#beforeTick();
      this.timeline.advance();
    } catch (error) {
      this.#stop(error);
    }
  }

  #stop(error) {
    this.paused = true;
    this.journal.failure = { tick: this.timeline.tick, error };
  }
}
