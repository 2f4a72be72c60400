// While a part waits at the edge of what is loaded, a body is kinematic and a particle is pinned. Its own motion is kept beside it.
import { limits } from '../../input/limits';
import { Vec3, ZERO } from '../../math/vec3';
import { Body } from '../bodies/body';
import type { Particle } from '../particles/particle';
import type { HeldPart, StreamState } from './state';

export interface Motion {
  velocity: Vec3;
  angularVelocity: Vec3;
}

/** False once the user has removed it, or given it another type. */
const isHeld = (part: Body | Particle): boolean => !part.removed && (part instanceof Body ? part.type === 'kinematic' : part.pinned);

export const heldPartsOf = ({ progress }: StreamState<unknown>): HeldPart[] =>
  progress?.proxies.flatMap(({ hold }) => hold?.filter(({ part }) => isHeld(part)) ?? []) ?? [];

/** Rounding can leave a speed just above what may be assigned. */
const atMost = (vector: Vec3, length: number): Vec3 => (vector.length() <= length ? vector : vector.scale((0.999999 * length) / vector.length()));

/** What it would resume with now. A body keeps any velocity but 0 that it was given while it waited. */
export function ownMotion({ part, velocity, angularVelocity }: HeldPart): Motion {
  const own = (written: Vec3, kept: readonly number[], most: number): Vec3 => atMost(written.equals(ZERO) ? new Vec3(...kept) : written, most);
  const written = part instanceof Body ? part : { velocity: ZERO, angularVelocity: ZERO };
  return { velocity: own(written.velocity, velocity, limits.speed), angularVelocity: own(written.angularVelocity, angularVelocity, limits.spin) };
}

export function stop(part: Body | Particle): void {
  if (part instanceof Body) {
    part.velocity = part.angularVelocity = ZERO;
    part.type = 'kinematic';
  } else part.pinned = true;
}

export function resume(held: HeldPart): void {
  const { part } = held;
  if (!isHeld(part)) return;
  const { velocity, angularVelocity } = ownMotion(held);
  if (part instanceof Body) {
    part.type = 'dynamic';
    part.angularVelocity = angularVelocity;
  } else part.pinned = false;
  part.velocity = velocity;
}
