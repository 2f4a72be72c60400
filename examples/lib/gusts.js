import { Vec3 } from 'tautline';

/** A wind of `speed` metres per second on average, which swells, drops and veers about `heading`: radians from +x toward +z. */
export function gustAt(time, speed, heading = 0) {
  // No period is a multiple of another, so the gusts do not seem to repeat.
  const strength = speed * (1 + 0.35 * Math.sin(0.9 * time) + 0.2 * Math.sin(2.3 * time));
  const angle = heading + 0.25 * Math.sin(0.7 * time) + 0.15 * Math.sin(3.1 * time) + 0.08 * Math.sin(8.3 * time);
  return new Vec3(Math.cos(angle), 0, Math.sin(angle)).scale(strength);
}
