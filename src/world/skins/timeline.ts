// Gives poses to the ticks that they span, as the kernel does with the targets of `moveTo`. Times count from the start of the next tick.
// A tick runs as soon as a frame has passed its end, so only the poses at the two ends of the last frame can still be needed.

/** The clock's rounding may put the end of a frame just after the tick that was meant to end on it, by up to this share of a tick. */
const ROUNDING = 1e-6;

export interface SavedTimeline {
  /** The five poses, one after another. */
  readonly poses: ArrayLike<number>;
  readonly start: number;
  readonly end: number;
  readonly turnEnd: number;
  readonly isGiven: boolean;
  readonly isTurnGiven: boolean;
  readonly isPosed: boolean;
}

/** Poses in a Timeline. */
const POSES = 5;

export class Timeline {
  private readonly all: Float64Array;
  /** The last that was given. */
  readonly given: Float64Array;
  /** At the start and the end of the last frame that had one. */
  readonly from: Float64Array;
  readonly to: Float64Array;
  /** At the last tick but one, and at the last. */
  readonly previous: Float64Array;
  readonly current: Float64Array;
  /** Seconds: the times of `from` and `to`, and that at which the last sudden turn is complete. */
  private start = 0;
  private end = 0;
  private turnEnd = 0;
  /** `given` waits for a frame, and is a sudden turn. */
  isGiven = false;
  isTurnGiven = false;
  /** Some pose has been given. */
  isPosed = false;

  constructor(pose: ArrayLike<number>) {
    const { length } = pose;
    this.all = new Float64Array(POSES * length);
    [this.given, this.from, this.to, this.previous, this.current] = Array.from({ length: POSES }, (_, i) => this.all.subarray(i * length, (i + 1) * length));
    this.given.set(pose);
    this.jump();
  }

  get size(): number {
    return this.all.length;
  }

  /** Whether the next tick is a part of a sudden turn. */
  get isTurning(): boolean {
    return this.turnEnd > 0;
  }

  /** Makes the given pose that of all times. */
  jump(): void {
    for (const pose of [this.from, this.to, this.previous, this.current]) pose.set(this.given);
    this.start = this.end = this.turnEnd = 0;
    this.isGiven = this.isTurnGiven = false;
  }

  /** Assigns the given pose to a frame. The last holds until that starts. */
  span(frame: { readonly start: number; readonly end: number }): void {
    if (!this.isGiven) return;
    this.from.set(this.to);
    this.to.set(this.given);
    this.start = frame.start;
    this.end = frame.end;
    if (this.isTurnGiven) this.turnEnd = frame.end;
    this.isGiven = this.isTurnGiven = false;
  }

  /** Takes `current` to the end of the next tick. */
  advance({ fixedDt }: { readonly fixedDt: number }): void {
    const { from, to, current, start, end } = this;
    const reached = fixedDt * (1 + ROUNDING);
    const left = end <= reached ? 0 : start >= fixedDt ? 1 : (end - fixedDt) / (end - start);
    this.previous.set(current);
    // In this form, what is still and what has arrived come out exact.
    for (let i = 0; i < current.length; i++) current[i] = to[i] - left * (to[i] - from[i]);
    if (left === 0) from.set(to);
    this.start = left === 0 ? 0 : start - fixedDt;
    this.end = left === 0 ? 0 : end - fixedDt;
    this.turnEnd = this.turnEnd <= reached ? 0 : this.turnEnd - fixedDt;
  }

  save(): SavedTimeline {
    const { start, end, turnEnd, isGiven, isTurnGiven, isPosed } = this;
    return { poses: this.all.slice(), start, end, turnEnd, isGiven, isTurnGiven, isPosed };
  }

  load({ poses, ...rest }: SavedTimeline): void {
    this.all.set(poses);
    Object.assign(this, rest);
  }
}

export function areEqual(a: Float64Array, b: Float64Array): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
