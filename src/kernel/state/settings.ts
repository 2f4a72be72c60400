import { narrowed } from '../math/vector';

/** The world's options. The bridge writes them. */
@unmanaged
export class Settings {
  gravityX: f64;
  gravityY: f64;
  gravityZ: f64;
  /** Seconds in a tick. */
  fixedDt: f64;
  /** Per second. */
  damping: f64;
  /** 0 lets each island choose. */
  substeps: i32;
  iterations: i32;
  allowSleep: i32;

  @inline
  get gravity(): v128 {
    return narrowed(this.gravityX, this.gravityY, this.gravityZ);
  }
}

const SETTINGS = memory.data(offsetof<Settings>(), 8);

// @inline
export function settings(): Settings {
  return changetype<Settings>(SETTINGS);
}
