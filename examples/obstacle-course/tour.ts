import { type Character, Vec3 } from 'tautline';
import type { Intent } from './hero.ts';

/** A part of the way through a station. It ends when the hero is at `to`, unless it has `seconds` or `until`. */
export interface Leg {
  /** Without it, the hero stands still. */
  to?: Vec3 | (() => Vec3);
  seconds?: number;
  until?: () => boolean;
  jump?: boolean;
  crouch?: boolean;
}

/** Metres from its goal, at which the hero has arrived, and at which it slows down. */
const [NEAR, SLOWING] = [0.2, 0.3];
/** Seconds. A leg that takes longer has been spoilt, as by a crate that was dragged into the way. */
const PATIENCE = 15;

/** Yields what to do in each tick. Returns whether it got through. */
export function* walk(hero: Character, legs: Leg[], tickSeconds: number): Generator<Intent, boolean> {
  for (const { to, seconds, until, jump = false, crouch = false } of legs) {
    for (let time = 0; ; time += tickSeconds) {
      const offset = to ? (typeof to === 'function' ? to() : to).sub(hero.position) : new Vec3();
      const level = offset.sub(hero.up.scale(offset.dot(hero.up)));
      if (until ? until() : seconds ? time >= seconds : level.length() < NEAR) break;
      if (time > PATIENCE) return false;
      yield { direction: level.scale(1 / Math.max(level.length(), SLOWING)), jump, crouch };
    }
  }
  return true;
}
