// The ranges of the quantities that options and properties take.
import { between, type Check, oneOf, wholeBetween } from './checks';
import { limits } from './limits';

/** Far above any real force, and far enough below the range of an f32 to leave room for sums. */
export const MOST_FORCE = 1e24;

/** Metres per newton. A softer spring would do nothing that could be measured. */
export const MOST_COMPLIANCE = 1e12;

export const finite = between(-Number.MAX_VALUE, Number.MAX_VALUE);
export const nonNegative = between(0, Number.MAX_VALUE);
export const coordinate = between(-limits.coordinate, limits.coordinate);
export const distance = between(0, limits.coordinate);
export const size = between(limits.leastSize, limits.coordinate);
export const mass = between(limits.leastMass, limits.mass, 'To fix a particle in place, use pinned: true.');
export const density = between(1e-9, 1e18);
export const friction = between(0, 1e6);
export const share = between(0, 1);
export const gravityScale = between(-1e3, 1e3);
export const compliance = between(0, MOST_COMPLIANCE);
export const damping = between(0, 1e12);
export const breakForce = between(1e-12, Infinity);
export const group = wholeBetween(-0x80000000, 0x7fffffff);
export const color = wholeBetween(0, 0xffffff);

const signedOrUnsigned = wholeBetween(-0x80000000, 0xffffffff);

/** Takes the negative numbers that `~` and `<< 31` give, too. */
export const bits: Check<number> = (value, call, field) => signedOrUnsigned(value, call, field) >>> 0;

export const ALL_BITS = 0xffffffff;

/**
 * How two frictions or restitutions, a and b, give that of a pair: (a + b) / 2, the lesser, the greater, a × b or √(a × b).
 * Where the two parts have different rules, the earlier in this list wins.
 */
export type MixRule = 'average' | 'min' | 'max' | 'multiply' | 'geometric';

export const MIX_RULES = ['average', 'min', 'max', 'multiply', 'geometric'] as const;
export const mixRule = oneOf<MixRule>(...MIX_RULES);
export const MIX_OPTIONS = { frictionMix: mixRule, restitutionMix: mixRule };
