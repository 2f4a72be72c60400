/** The usual budget grows with what is loaded, as the cost of a tick does, and so stays a like share of it. */
const LEAST = 6;
const OBJECTS_PER_UNIT = 512;

/** It grows by that much again in this many ticks of being behind, so it comes to match the speed of a focus without a jump. */
const RAMP = 64;

const URGENT = 128;

/** The budget of `'auto'`. */
export class AutoBudget {
  ticksBehind = 0;
  /** It stays on until the work is done, so that a start or a jump loads everything at one rate. */
  isHurrying = false;

  /** The work that this tick may do, with `loaded` objects in the world. */
  allow(loaded: number, isUrgent: boolean): number {
    const usual = LEAST + loaded / OBJECTS_PER_UNIT;
    const most = Math.max(URGENT, 4 * usual);
    this.isHurrying ||= isUrgent;
    return Math.floor(this.isHurrying ? most : Math.min(most, usual * (1 + this.ticksBehind++ / RAMP)));
  }

  /** A tick has done all that was due. */
  rest(): void {
    this.ticksBehind = 0;
    this.isHurrying = false;
  }
}
