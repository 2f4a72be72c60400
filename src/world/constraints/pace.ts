// How a length that is written again and again becomes a speed. The reels of ropes and the winches of constraints share it.
import type { Core } from '../core';

/** Metres per second. A change that would be faster than this is made at once. */
const MOST_SPEED = 30;
/** Metres per second squared. What is more sudden than this moves the load, and gives it no speed. */
const MOST_ACCELERATION = 20;
/** In ticks: the rounding of the clock. */
export const TICK_ROUNDING = 1e-6;

export const isSudden = (change: number, dt: number): boolean => Math.abs(change) > MOST_SPEED * dt;

/** Seconds that a write spans: one tick in a listener, and otherwise -1 until the next frame says. */
export const spanOfWrite = ({ isStepping, clock }: Core): number => (isStepping ? clock.fixedDt : -1);

/** The metres that the next tick takes, of those that are `left` to go in so many `seconds`. */
export const dueOf = (left: number, seconds: number, dt: number): number => left * (seconds > dt * (1 + TICK_ROUNDING) ? dt / seconds : 1);

/** The part of a tick's `change` that is spread over the tick, and so gives speed. `before` is that of the last tick. */
export function steadyPartOf(change: number, before: number, dt: number): number {
  const leeway = MOST_ACCELERATION * dt * dt;
  return Math.min(Math.max(change, Math.min(before, 0) - leeway), Math.max(before, 0) + leeway);
}
