import { Lap } from './generated/layout';

/** Not every host has it. Only `world.stats` depends on it. */
declare const performance: { now(): number } | undefined;

/** Reading the clock boxes a number. So after this many ticks that nobody looked at, only one in SPARSE is timed. */
const PATIENCE = 1024;
const SPARSE = 128;

/** Times the phases of ticks. */
export class Stopwatch {
  readonly #laps = new Float64Array(Lap.Finish + 1);
  #unread = 0;

  readonly lap = (moment: number): void => {
    if (moment === Lap.Start) this.#unread++;
    if ((this.#unread < PATIENCE || this.#unread % SPARSE === 0) && typeof performance === 'object') this.#laps[moment] = performance.now();
  };

  /** The clock at each Lap of the last timed tick, in milliseconds. */
  read(): Float64Array {
    this.#unread = 0;
    return this.#laps;
  }
}
