// Transcendental functions, as short series. Those of the standard library would add lookup tables to the kernel.
import { both, plus, times } from './f64x2';

/** e to the −x, for x ≥ 0. */
export function decayOf(x: f64): f64 {
  if (x > 100) return 0;
  let halvings = 0;
  for (; x > 0.01; halvings++) x *= 0.5;
  let result = 1 - x * (1 - (x / 2) * (1 - (x / 3) * (1 - (x / 4) * (1 - (x / 5) * (1 - x / 6)))));
  for (; halvings > 0; halvings--) result *= result;
  return result;
}

export function sineOf(angle: f64): f64 {
  const halves = nearest(angle * (1 / Math.PI));
  const x = angle - Math.PI * halves;
  let result = 1.0;
  for (let power = 15.0; power > 1; power -= 2) result = 1 - result * ((x * x) / (power * (power - 1)));
  return halves * 0.5 == floor(halves * 0.5) ? result * x : -result * x;
}

// @inline
export function cosineOf(angle: f64): f64 {
  return sineOf(angle + Math.PI / 2);
}

/** Both at once, as the two lanes of an f64x2. */
export function sineAndCosineOf(angle: f64): v128 {
  const halves = nearest(angle * (1 / Math.PI));
  const x = angle - Math.PI * halves;
  const square = both(x * x);
  const fourth = times(square, square);
  // The even and the odd terms of Taylor's series are summed side by side.
  let even = f64x2(1.0 / 355687428096000, 1.0 / 20922789888000);
  let odd = f64x2(-1.0 / 1307674368000, -1.0 / 87178291200);
  even = plus(times(even, fourth), f64x2(1.0 / 6227020800, 1.0 / 479001600));
  odd = plus(times(odd, fourth), f64x2(-1.0 / 39916800, -1.0 / 3628800));
  even = plus(times(even, fourth), f64x2(1.0 / 362880, 1.0 / 40320));
  odd = plus(times(odd, fourth), f64x2(-1.0 / 5040, -1.0 / 720));
  even = plus(times(even, fourth), f64x2(1.0 / 120, 1.0 / 24));
  odd = plus(times(odd, fourth), f64x2(-1.0 / 6, -0.5));
  const sign: f64 = halves * 0.5 == floor(halves * 0.5) ? 1 : -1;
  return times(plus(plus(times(even, fourth), both(1)), times(odd, square)), f64x2(sign * x, sign));
}

/** The cosines of 0, π/8, π/4, 3π/8 and π/2. Backward, they are the sines. */
const COSINES = memory.data<f64>([1, 0.9238795325112867, 0.7071067811865476, 0.3826834323650898, 0]);

/** atan2(y, x), from −π to π. The point is turned back by the nearest multiple of π/8, after which a short series is accurate. */
export function angleOf(x: f64, y: f64): f64 {
  const along = abs(x);
  const across = abs(y);
  const eighths = i32(across > 0.2 * along) + i32(across > 0.67 * along) + i32(0.67 * across > along) + i32(0.2 * across > along);
  const cosine = load<f64>(COSINES + 8 * eighths);
  const sine = load<f64>(COSINES + 8 * (4 - eighths));
  const tangent = (across * cosine - along * sine) / (along * cosine + across * sine + 1e-300);
  const squared = tangent * tangent;
  const angle =
    eighths * (Math.PI / 8) + tangent * (1 - squared * (1 / 3.0 - squared * (0.2 - squared * (1 / 7.0 - squared * (1 / 9.0 - squared * (1 / 11.0))))));
  return copysign(x < 0 ? Math.PI - angle : angle, y);
}
