import { anything, between, type Check, optional, outOfRange, text } from '../../input/checks';
import { bits, distance, group, mass, size } from '../../input/quantities';
import { type QuatLike, rotation } from '../../math/quat';
import type { Vec3, Vec3Like } from '../../math/vec3';
import { point, velocity } from '../../math/vectors';
import type { HandleOptions } from '../material';

/** The options of {@link World.addCharacter}. Each is also a property. */
export interface CharacterOptions extends HandleOptions {
  /** Of its feet, in metres. Default: (0, 0, 0). */
  position?: Vec3Like;
  /** The way that it faces. It is then stood upright. Default: no rotation. */
  quaternion?: QuatLike;
  /** Of its capsule, in metres. Default: 0.3. */
  radius?: number;
  /** From its feet to its crown, in metres: at least twice its radius. Default: 1.8. */
  height?: number;
  /** Kilograms. Default: 70. */
  mass?: number;
  /** The highest step that it climbs, and the deepest that it stays on the ground over, in metres. It must be below its height. Default: 0.3. */
  stepHeight?: number;
  /** The steepest slope that it walks and stands on, in radians, up to 1.5. Default: π/4. */
  maxSlope?: number;
  /** Newtons with which it pushes, and holds its ground against a push. Default: 500. */
  pushForce?: number;
  /** The direction of its head. It falls the other way, as fast as gravity makes things fall. Default: against gravity. */
  up?: Vec3Like;
  /** Metres per second over what it stands on. Default: (0, 0, 0). */
  walkVelocity?: Vec3Like;
  /** The layers that it is on, as 32 bits. Default: 1. */
  layer?: number;
  /** The layers that it collides with, as 32 bits. Default: all. */
  mask?: number;
  /** Things of one group, other than 0, pass through each other. Default: 0. */
  group?: number;
}

/** What a character has beyond its body. */
export interface CharacterState {
  radius: number;
  /** The one that was asked for. */
  height: number;
  currentHeight: number;
  stepHeight: number;
  maxSlope: number;
  pushForce: number;
  up: Vec3 | undefined;
  walkVelocity: Vec3;
}

const direction: Check<Vec3> = (value, call, field) => {
  const vector = point(value, call, field);
  if (vector.length() < 1e-100) throw outOfRange(call, field, 'a direction, of any length above 0', value);
  // One that has length 1 stays as it is, so that it comes back from a file with the same bits.
  return Math.abs(vector.length() - 1) < 1e-12 ? vector : vector.normalize();
};

export const CHARACTER_OPTIONS = {
  position: point,
  quaternion: rotation,
  radius: size,
  height: size,
  mass,
  stepHeight: distance,
  maxSlope: /* @__PURE__ */ between(0, 1.5),
  pushForce: /* @__PURE__ */ between(0, 1e15),
  up: /* @__PURE__ */ optional(direction),
  walkVelocity: velocity,
  layer: bits,
  mask: bits,
  group,
  name: text,
  userData: anything,
};

export function assertProportions({ radius, height, stepHeight }: CharacterState, call: string, changed?: string): void {
  if (height < 2 * radius) {
    throw changed === 'radius'
      ? outOfRange(call, 'radius', `at most half its height of ${height}`, radius)
      : outOfRange(call, 'height', `at least twice its radius of ${radius}`, height);
  }
  if (stepHeight >= height) {
    throw changed === 'height'
      ? outOfRange(call, 'height', `above its stepHeight of ${stepHeight}`, height)
      : outOfRange(call, 'stepHeight', `below its height of ${height}`, stepHeight);
  }
}
