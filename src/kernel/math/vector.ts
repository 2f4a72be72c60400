// A v128 as a 3-vector of f32. The fourth lane, w, can carry an extra value, and is 0 unless a name says otherwise.

// @inline
export function vector(x: f32, y: f32, z: f32): v128 {
  return f32x4(x, y, z, 0);
}

// @inline
export function narrowed(x: f64, y: f64, z: f64): v128 {
  return f32x4(x as f32, y as f32, z as f32, 0);
}

/** Converts the f64 pairs (x, y) and (z, 0) to one vector of f32. */
// @inline
export function narrowedPairs(xy: v128, z: v128): v128 {
  return f32x4.shuffle(f32x4.demote_f64x2_zero(xy), f32x4.demote_f64x2_zero(z), 0, 1, 4, 5);
}

// @inline
export function zero(): v128 {
  return f32x4(0, 0, 0, 0);
}

// @inline
export function xOf(v: v128): f32 {
  return f32x4.extract_lane(v, 0);
}

// @inline
export function yOf(v: v128): f32 {
  return f32x4.extract_lane(v, 1);
}

// @inline
export function zOf(v: v128): f32 {
  return f32x4.extract_lane(v, 2);
}

// @inline
export function wOf(v: v128): f32 {
  return f32x4.extract_lane(v, 3);
}

// @inline
export function withW(v: v128, w: f32): v128 {
  return f32x4.replace_lane(v, 3, w);
}

// @inline
export function withoutW(v: v128): v128 {
  return f32x4.replace_lane(v, 3, 0);
}

// @inline
export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

// @inline
export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

// @inline
export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

// @inline
export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

// @inline
export function div(a: v128, b: v128): v128 {
  return f32x4.div(a, b);
}

// The pseudo-minimum and -maximum are one instruction each; the IEEE ones take eight.
// @inline
export function lesser(a: v128, b: v128): v128 {
  return f32x4.pmin(a, b);
}

// @inline
export function greater(a: v128, b: v128): v128 {
  return f32x4.pmax(a, b);
}

// @inline
export function scale(v: v128, factor: f32): v128 {
  return mul(v, splat(factor));
}

// @inline
export function addScaled(v: v128, direction: v128, factor: f32): v128 {
  return add(v, scale(direction, factor));
}

/** The sum of three vectors, each times one component of `weights`. */
// @inline
export function weighted(a: v128, b: v128, c: v128, weights: v128): v128 {
  const first = mul(a, f32x4.shuffle(weights, weights, 0, 0, 0, 0));
  return add(add(first, mul(b, f32x4.shuffle(weights, weights, 1, 1, 1, 1))), mul(c, f32x4.shuffle(weights, weights, 2, 2, 2, 2)));
}

// @inline
export function sumOf(v: v128): f32 {
  return xOf(v) + yOf(v) + zOf(v);
}

// @inline
export function dot(a: v128, b: v128): f32 {
  return sumOf(mul(a, b));
}

// @inline
export function lengthOf(v: v128): f32 {
  return sqrt<f32>(dot(v, v));
}

/** The vector with length 1, or zero if it has no length. */
// @inline
export function unitOf(v: v128): v128 {
  const squared = dot(v, v);
  return squared > 1e-36 ? scale(v, 1 / sqrt<f32>(squared)) : zero();
}

/** The vector, with its length clamped to `limit`. */
// @inline
export function clampLength(v: v128, limit: f32): v128 {
  const length = lengthOf(v);
  return length <= limit ? v : length < Infinity ? scale(v, limit / length) : zero();
}

// @inline
export function isZero(v: v128): bool {
  return (i32x4.bitmask(f32x4.ne(v, zero())) & 7) == 0;
}
