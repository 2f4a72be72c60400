import { stemOf } from '../documents/files.js';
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
  #keeper;
  #hasUnkeptEdit = false;

  /** `beforeTick()` may perform actions. `keeper` is a `WorldKeeper`. */
  constructor({ beforeTick, keeper }) {
    this.#beforeTick = beforeTick;
    this.#keeper = keeper;
  }

  get world() {
    return this.timeline?.run.world;
  }

  get isSeeking() {
    return this.target !== undefined;
  }

  /** An entry of the roster, or nothing. */
  get selected() {
    return this.timeline.run.roster.entries.get(this.timeline.chosen?.id);
  }

  select(thing) {
    this.timeline.choose(this.timeline.run.roster.idOf(thing));
  }

  /** Runs a `{ name, text }` on a screen, and says whether it is now the one that plays. If it does not load, the last world stays. */
  async load(source, screen) {
    const journal = (this.journal = new Journal());
    let timeline;
    try {
      timeline = await Timeline.open(source, journal, screen);
    } catch (error) {
      journal.failure = { tick: 0, error };
      return false;
    }
    this.#abort.abort();
    await this.#seeking;
    this.#abort = new AbortController();
    const isLatest = journal === this.journal;
    if (isLatest && this.timeline) this.#handOver(timeline);
    (isLatest ? this.timeline : timeline)?.run.dispose();
    if (!isLatest) return false;
    this.timeline = timeline;
    this.epoch++;
    return true;
  }

  perform(action) {
    if (this.isSeeking) throw new Error('Wait until the rewind has ended.');
    const { hasEditsAhead } = this.timeline;
    const result = this.timeline.perform(action);
    if (hasEditsAhead) this.#keeper.setAside();
    this.#hasUnkeptEdit ||= Boolean(action.isEdit);
    return result;
  }

  /** Has the keeper write the world, if it was just edited. That waits until the world is about to move on, since a drag is an edit in each frame. */
  keepEdits() {
    if (this.#hasUnkeptEdit) this.#keeper.keep(this.world, this.timeline.source.name);
    this.#hasUnkeptEdit = false;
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
    this.keepEdits();
    const wasSeeking = this.isSeeking;
    this.target = Math.min(Math.max(tick, start), end);
    this.epoch++;
    if (!wasSeeking) this.#seeking = this.#travel();
    return this.#seeking;
  }

  #handOver(next) {
    const { source, lastEdit } = this.timeline;
    this.keepEdits();
    if (lastEdit !== undefined) this.#keeper.setAside();
    if (stemOf(next.source.name) === stemOf(source.name)) next.chooseAsIn(this.timeline);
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
      this.keepEdits();
      this.#beforeTick();
      if (this.timeline.hasEditsAhead) this.#keeper.setAside();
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
