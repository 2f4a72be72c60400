// The world's settings.
import { narrowed } from '../math/vector';

/** How two frictions, or two restitutions, give that of a pair. Where two rules differ, the later here wins. See ./mixing.ts. */
export enum FrictionMix {
  Unset,
  Geometric,
  Product,
  Most,
  Least,
  Average,
}

/** That of a world with joint space. See ../solver/joint-space/. */
export enum Integrator {
  None,
  Explicit,
  Euler,
  Implicit,
  Midpoint,
}

/** The kinds of touch that someone may listen to. */
export enum Watch {
  Contacts = 1,
  Sensors = 2,
  /** Only together with Contacts. */
  Impacts = 4,
}

/** The world's options, which the bridge writes down to `replacedPairs`. */
@unmanaged
export class Settings {
  gravityX: f64;
  gravityY: f64;
  gravityZ: f64;
  windX: f64;
  windY: f64;
  windZ: f64;
  /** Seconds in a tick. */
  fixedDt: f64;
  /** Per second. */
  damping: f64;
  /** Seconds: see ../solver/batch/softness.ts. */
  contactTime: f64;
  /** In joint space: how much stiffer friction is than the normal, and the largest margin of any pair, in metres. */
  impratio: f64;
  mostMargin: f64;
  /** Metres per second: a faster blow is reported as an impact. */
  impactSpeed: f64;
  /** Seconds of the tick that had passed when the running interval began. See ../islands/intervals.ts. */
  intervalStart: f64;
  /** The interpolation factor between the last two ticks, as of the last time that a pose was blended. */
  alpha: f64;
  /** 0 lets each island choose. */
  substeps: i32;
  iterations: i32;
  allowSleep: i32;
  frictionMix: i32;
  integrator: i32;
  isPyramidal: i32;
  /** 1 once some particle or collider has had a mixing rule of its own. Until then, nobody looks for one. */
  hasMixRules: i32;
  /** The same for a surface velocity, a one-way direction, rolling resistance and a fluid. */
  hasConveyors: i32;
  hasOneWay: i32;
  hasRolling: i32;
  hasFluids: i32;
  /** Bit a·(a + 1)/2 + b is set where a collision routine of the user's replaces the built-in one for the kinds of shape a ≥ b. */
  replacedPairs: i32;
  watched: i32;
  /** The number of ticks that have begun. */
  tick: u32;
  /** And of intervals. */
  interval: u32;
  /** Some body has had NodeFlag.Custom. */
  hasCustoms: bool;
  /** Some body has been a sensor. */
  hasSensors: bool;
  /** Some pair has had a mesh. */
  hasMeshPairs: bool;

  /** Seconds from the start of the running interval to the end of the tick. */
  @inline
  get timeLeft(): f64 {
    return this.fixedDt - this.intervalStart;
  }

  @inline
  get isFirstInterval(): bool {
    return this.intervalStart == 0;
  }

  @inline
  get wind(): v128 {
    return narrowed(this.windX, this.windY, this.windZ);
  }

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
