import { release } from './actions.js';
import { Checkpoints } from './checkpoints.js';
import { labelOf } from './roster.js';
import { Run } from './run.js';
import { HISTORY, Samples } from './samples.js';

/** All the actions on a script are kept, up to this many: an hour of moving the mouse. After that, an error in it cannot be rewound. */
const MOST_ACTIONS = 200_000;
/** Ticks between clearings of what has left the history. */
const CLEARING = 600;
/** Milliseconds of work between two pauses for the page. */
const SLICE = 30;

/**
 * A run, with its past. To reach a tick it goes to an earlier state, and repeats the user's actions from there. That
 * state is a snapshot of the world and its script. A script that an error has stopped cannot be restored, so it starts again.
 */
export class Timeline {
  tick = 0;
  /** The ticks that it can reach. */
  start = 0;
  end = 0;
  samples = new Samples();
  /** The selected thing, as `{ id, kind, label }`. It stays selected through ticks at which it is not in the world. */
  chosen;
  /** Each `{ tick, action, moment }`, in order. Those before `#next` are done. */
  #log = [];
  #next = 0;
  #count = 0;
  #hasWholeLog = true;
  /** The ticks at which the user changed the scene, in order. */
  #edits = [];
  #checkpoints = new Checkpoints();
  #isRepeating = false;
  /** A hold that a rewind has repeated, which no pointer will end. */
  #leftGrab;

  /** Throws if the text does not load. `screen` is the one that a script starts with. */
  static async open(source, journal, screen) {
    const timeline = Object.assign(new Timeline(), { source, journal, screen });
    timeline.run = await timeline.#startRun();
    timeline.#arrive();
    return timeline;
  }

  /** The last tick at which the world got a change that is not in its source, if there is one. */
  get lastEdit() {
    return this.#edits.at(-1);
  }

  /** Whether going on from here would drop such a change. */
  get hasEditsAhead() {
    return this.lastEdit > this.tick;
  }

  /** Selects the thing with this id, or none. */
  choose(id) {
    const entry = this.run.roster.entries.get(id);
    this.chosen = entry && { id, kind: entry.kind, label: labelOf(entry) };
    this.#record();
  }

  /** Selects what was selected in an earlier run of the same text. */
  chooseAsIn({ chosen, run }) {
    const name = run.roster.find(chosen?.id)?.name;
    this.choose((name !== undefined && this.run.roster.idOf(this.run.world.find(name))) || chosen?.id);
    // A script may have yet to make it.
    if (this.run.script && name !== undefined) this.chosen ??= chosen;
  }

  /** Does an action now, in place of any future that was rewound. Returns its result. */
  perform(action) {
    const entry = { tick: this.tick, action, moment: `action ${this.#count++}` };
    const result = this.#apply(entry);
    this.#dropFuture();
    this.#next = this.#log.push(entry);
    if (action.isEdit && this.lastEdit !== this.tick) this.#edits.push(this.tick);
    return result;
  }

  /** Runs a new tick, in place of any future that was rewound. */
  advance() {
    this.#dropFuture();
    if (this.run.grab && this.run.grab === this.#leftGrab) this.perform(release);
    this.#isRepeating = false;
    this.end++;
    this.#step();
    this.start = Math.max(this.start, this.end - HISTORY + 1);
    if (!this.#hasWholeLog && !this.#canRestore(this.start)) this.start = this.end;
    if (this.end % CLEARING === 0) this.#clearPast();
  }

  /** Goes to a tick from `start` to `end`. It gives up part way once `signal` is aborted. */
  async seek(target, signal) {
    this.#isRepeating = true;
    if (this.#canRestore(target)) this.#restoreToward(target);
    else if (target < this.tick) await this.#restart();
    for (let since = performance.now(); this.tick < target && !signal?.aborted;) {
      this.#step();
      if (performance.now() - since < SLICE) continue;
      await new Promise((resolve) => setTimeout(resolve));
      since = performance.now();
    }
    this.#leftGrab = this.run.grab;
  }

  #startRun() {
    return Run.start(this.source, this.screen, {
      onPrint: (text) => this.#isRepeating || this.journal.print(this.tick, text),
      onError: (error) => this.#isRepeating || (this.journal.failure = { tick: this.tick, error }),
      onPlot: (name, value) => this.samples.plot(this.tick, name, value),
    });
  }

  async #restart() {
    const { tick, run } = this;
    this.tick = 0;
    try {
      this.run = await this.#startRun();
    } catch (error) {
      this.tick = tick;
      throw error;
    }
    run.dispose();
    this.#next = 0;
    this.#checkpoints = new Checkpoints();
    this.#arrive();
  }

  #canRestore(tick) {
    return this.run.canRestore(this.#checkpoints.before(tick).snapshot);
  }

  #restoreToward(target) {
    const { tick, snapshot } = this.#checkpoints.before(target);
    if (tick <= this.tick && this.tick <= target) return;
    this.run.restore(snapshot);
    this.tick = tick;
    this.#next = this.#log.findLastIndex((entry) => entry.tick < tick) + 1;
    this.#arrive();
  }

  #step() {
    this.tick++;
    this.run.tick();
    this.#arrive();
  }

  #arrive() {
    const { run, tick } = this;
    run.roster.update(run.world, `tick ${tick}`);
    this.#record();
    this.#checkpoints.offer(tick, run);
    while (this.#log[this.#next]?.tick === tick) this.#apply(this.#log[this.#next++]);
  }

  #apply({ action, moment }) {
    const result = action(this.run);
    this.run.roster.update(this.run.world, moment);
    if (action.isEdit) this.#record();
    return result;
  }

  #record() {
    const entry = this.run.roster.entries.get(this.chosen?.id);
    if (entry) this.chosen.label = labelOf(entry);
    this.samples.record(this.tick, this.run, this.chosen?.id);
  }

  #dropFuture() {
    if (this.tick === this.end) return;
    this.end = this.tick;
    this.#log.length = this.#next;
    // It may be a thing whose adding is dropped.
    if (this.hasEditsAhead && !this.run.roster.find(this.chosen?.id)) this.chosen = undefined;
    this.#edits = this.#edits.filter((tick) => tick <= this.end);
    this.samples.dropAfter(this.end);
    this.journal.dropAfter(this.end);
    this.#checkpoints.keep(this.start, this.end);
  }

  #clearPast() {
    this.#checkpoints.keep(this.start, this.end);
    this.#hasWholeLog &&= Boolean(this.run.script) && this.#log.length <= MOST_ACTIONS;
    if (this.#hasWholeLog) return;
    const earliest = this.#checkpoints.before(this.start).tick;
    this.#log = this.#log.filter(({ tick }) => tick >= earliest);
    this.#next = this.#log.length;
  }
}
