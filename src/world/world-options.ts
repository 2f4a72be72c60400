import { between, type Check, flag, oneOf, wholeBetween, wrongType } from '../input/checks';
import { limits } from '../input/limits';
import { readOptions } from '../input/options';
import { coordinate, damping, friction, MIX_OPTIONS, share } from '../input/quantities';
import type { Vec3, Vec3Like } from '../math/vec3';
import { acceleration, velocity } from '../math/vectors';
import { TRACTION_OPTIONS, type TractionOptions } from './bodies/surface';
import { DEFAULT_FRICTION } from './material';
import type { MixOptions } from './mixing';
import { jointSpace, type JointSpaceOptions } from './joint-space';
import type { ThreadPool } from './threads';

/** An endless level floor. It is on every layer. */
export interface GroundOptions extends MixOptions, TractionOptions {
  /** Its y, in metres. Default: 0. */
  height?: number;
  /** Coulomb's coefficient. Default: 0.5. */
  friction?: number;
  /** From 0 to 1. Default: 0. */
  restitution?: number;
}

/** How a pair's friction follows from those of its two parts: the square root of their product, the lesser or the greater. */
export type FrictionMix = 'geometric' | 'min' | 'max';

/** The options of a {@link World}. Each but `threads` is also a property. */
export interface WorldOptions {
  /** Metres per second squared. Default: (0, -9.81, 0). */
  gravity?: Vec3Like;
  /** Seconds in a tick, from 0.000001 to 10. Default: 1/60. */
  fixedDt?: number;
  /** The most ticks in one `step`. Time beyond that is dropped. Default: 8, or as many as cover 8/60 s if that is more. */
  maxTicks?: number;
  /** Substeps in a tick, up to 1,000. Default: `'auto'`, which gives each island what it needs. */
  substeps?: number | 'auto';
  /** Passes over the constraints in a substep, up to 1,000. Default: `'auto'`. */
  iterations?: number | 'auto';
  /** Per second: velocity decays as exp(-damping × t). Default: 0. */
  damping?: number;
  /** Whether there is a ground, or its options. Default: false. */
  ground?: boolean | GroundOptions;
  /** Whether what has settled falls asleep, and then costs nothing. Default: true. */
  sleep?: boolean;
  /** The velocity of the air, in metres per second. It acts only on cloth that has drag. Default: (0, 0, 0). */
  wind?: Vec3Like;
  /** How a pair's friction follows from those of its two parts, if neither has a `frictionMix` of its own. Default: `'geometric'`. */
  frictionMix?: FrictionMix;
  /**
   * Seconds, up to 10. Above 0, a robot's contacts and limits are soft as MuJoCo's are, with this time constant.
   * It does not act on loose bodies or ragdolls. Default: 0, which is rigid.
   */
  contactTime?: number;
  /** Simulates robots in joint space, with MuJoCo's soft constraints. It cannot be changed later. Default: none. */
  jointSpace?: JointSpaceOptions;
  /** Metres per second: a blow that is faster than this fires `'impact'`. Default: 1. */
  impactSpeed?: number;
  /** A pool that shares the work of large ticks. The result is the same, bit for bit. Default: none, so one thread. */
  threads?: ThreadPool;
}

/** The ground as a world holds it, with the defaults filled in. */
export type Ground = Readonly<
  Required<Pick<GroundOptions, 'height' | 'friction' | 'restitution'>> &
    GroundOptions & {
      /** Metres per second at which its surface runs, if it is a conveyor. */
      surfaceVelocity?: Vec3;
    }
>;

const passes = wholeBetween(1, 1000);

const countOrAuto: Check<number | 'auto'> = (value, call, field) => {
  if (value === 'auto') return value;
  if (typeof value !== 'number') throw wrongType(call, field, "a number or 'auto'", value);
  return passes(value, call, field);
};

const ground: Check<Ground | false> = (value, call, field) => {
  if (value === false) return value;
  if (value !== true && typeof value !== 'object') throw wrongType(call, field, 'true, false or an object', value);
  const given = readOptions(
    { height: coordinate, friction, restitution: share, ...MIX_OPTIONS, ...TRACTION_OPTIONS },
    value === true ? {} : value,
    call,
    field,
  );
  return Object.freeze({ height: 0, friction: DEFAULT_FRICTION, restitution: 0, ...given });
};

export const WORLD_OPTIONS = {
  gravity: acceleration,
  fixedDt: between(1e-6, 10),
  maxTicks: wholeBetween(1, 1e6),
  substeps: countOrAuto,
  iterations: countOrAuto,
  damping,
  ground,
  sleep: flag,
  wind: velocity,
  frictionMix: oneOf<FrictionMix>('geometric', 'min', 'max'),
  contactTime: between(0, 10),
  jointSpace,
  impactSpeed: between(0, limits.speed),
};
