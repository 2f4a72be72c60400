// The friction and the restitution of a pair, from those of its two parts. A part's `rules` hold a FrictionMix for its friction in their
// lowest byte, and one for its restitution in the next. They are cold data, so read them only if `Settings.hasMixRules`.
import { least, most } from '../math/scalar';
import { greater, lesser, mul, splat, xOf } from '../math/vector';
import { FrictionMix, settings } from './settings';

/** The friction of a pair that has no rules, from the square roots of their own. */
// @inline
export function mixFriction(a: f32, b: f32): f32 {
  return xOf(mixFrictions(splat(a), splat(b)));
}

/** The same for four pairs. */
// @inline
export function mixFrictions(a: v128, b: v128): v128 {
  if (settings().frictionMix == FrictionMix.Geometric) return mul(a, b);
  const chosen = settings().frictionMix == FrictionMix.Least ? lesser(a, b) : greater(a, b);
  return mul(chosen, chosen);
}

/** The friction of any pair, from the square roots of their own. */
export function frictionByRules(a: f32, b: f32, rulesA: i32, rulesB: i32): f32 {
  const rule = max(rulesA & 255, rulesB & 255);
  if (rule == FrictionMix.Unset) return mixFriction(a, b);
  return rule == FrictionMix.Geometric ? a * b : mix(rule, a * a, b * b);
}

export function restitutionByRules(a: f32, b: f32, rulesA: i32, rulesB: i32): f32 {
  return mix(max(rulesA >> 8, rulesB >> 8), a, b);
}

function mix(rule: i32, a: f32, b: f32): f32 {
  if (rule == FrictionMix.Average) return (a + b) * 0.5;
  if (rule == FrictionMix.Least) return least(a, b);
  if (rule == FrictionMix.Product) return a * b;
  return rule == FrictionMix.Most || rule == FrictionMix.Unset ? most(a, b) : sqrt(a * b);
}
