// The ranges of the vectors that options and properties take.
import { between, type Check, outOfRange } from '../input/checks';
import { limits } from '../input/limits';
import { coordinate, finite, MOST_FORCE } from '../input/quantities';
import { type Vec3, vectorOf } from './vec3';

export const point = vectorOf(coordinate);
/** Of bounds. One with no end stops at the edge of the world. */
export const corner = vectorOf((value, call, field) =>
  value === Infinity || value === -Infinity ? Math.sign(value) * limits.coordinate : coordinate(value, call, field),
);
export const force = vectorOf(between(-MOST_FORCE, MOST_FORCE));
export const anyVector = vectorOf(finite);
/** Radians per second. */
export const spin = vectorOf(between(-limits.spin, limits.spin));
/** Metres per second squared. */
export const acceleration = vectorOf(between(-1e6, 1e6));

export const velocity: Check<Vec3> = (value, call, field) => {
  const vector = anyVector(value, call, field);
  if (vector.length() > limits.speed) throw outOfRange(call, field, `at most ${limits.speed} m/s`, vector.length());
  return vector;
};
