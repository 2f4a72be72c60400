import { anything, between, type Check, flag, isList, listOf, oneOf, text, wrongType } from '../../input/checks';
import { limits } from '../../input/limits';
import { damping, density, gravityScale } from '../../input/quantities';
import { type QuatLike, rotation } from '../../math/quat';
import { type Vec3, type Vec3Like, vectorOf } from '../../math/vec3';
import { anyVector, point, spin, velocity } from '../../math/vectors';
import { type HandleOptions, MATERIAL_OPTIONS, type MaterialOptions } from '../material';
import { shape } from '../shapes/table';
import type { Shape } from '../shapes/types';
import { type PlacedShape, placedShape, type ShapeOptions } from './shapes';
import { CONTACT_OPTIONS, type ContactOptions, fluid, type FluidOptions } from './surface';

/** How a body moves. Forces and contacts move a dynamic one. Nothing can push the others: a static one stays where it is put, and a kinematic one follows its velocity or `moveTo`. */
export type BodyType = 'dynamic' | 'static' | 'kinematic';

/** For the world's x, y and z axes: whether each is locked. */
export type Locks = readonly [x: boolean, y: boolean, z: boolean];

/** The options of {@link World.addBody}. Give either `shape` or `shapes`. Each is also a property of the {@link Body}. */
export interface BodyOptions extends MaterialOptions, ContactOptions, HandleOptions {
  /** How it moves. Default: `'dynamic'`. */
  type?: BodyType;
  /** Its one shape. */
  shape?: Shape;
  /** Its several shapes. */
  shapes?: readonly ShapeOptions[];
  /** The origin of its frame, in metres. Default: (0, 0, 0). */
  position?: Vec3Like;
  /** The rotation of its frame. Default: none. */
  quaternion?: QuatLike;
  /** Of its centre of mass, in metres per second. Default: (0, 0, 0). */
  velocity?: Vec3Like;
  /** Radians per second, about the world's axes. Default: (0, 0, 0). */
  angularVelocity?: Vec3Like;
  /** Kilograms. Give this or `density`. Default: from its shapes. */
  mass?: number;
  /** Kilograms per cubic metre, for the shapes that have none of their own. Default: 1000. */
  density?: number;
  /** In its own frame, in metres. Default: from its shapes. */
  centerOfMass?: Vec3Like;
  /** Its moments about its own axes, through its centre of mass, in kg·m². Default: the full tensor of its shapes. */
  inertia?: Vec3Like;
  /** The entries xy, yz and zx of that tensor, in kg·m². Default: 0 if `inertia` is given, and otherwise from its shapes. */
  inertiaProducts?: Vec3Like;
  /** Per second, on its velocity, beside the world's. Default: 0. */
  damping?: number;
  /** Per second, on its angular velocity, beside the world's. Default: 0. */
  angularDamping?: number;
  /** What the world's gravity is multiplied by. Default: 1. */
  gravityScale?: number;
  /** The axes of the world along which it may not move. Default: none. */
  lockTranslation?: boolean | Locks;
  /** The axes of the world about which it may not turn. Default: none. */
  lockRotation?: boolean | Locks;
  /** A sensor touches nothing, and fires `'sensorEnter'` and `'sensorExit'` for what overlaps it. Default: false. */
  sensor?: boolean;
  /** Makes it a fluid, which has no contacts, floats and drags what is in it, and fires a sensor's events. Default: none. */
  fluid?: FluidOptions;
}

const locks: Check<Locks> = (value, call, field) => {
  if (typeof value === 'boolean') return Object.freeze([value, value, value]);
  if (!isList(value) || value.length !== 3) throw wrongType(call, field, 'true, false or three of them, as [x, y, z]', value);
  return Object.freeze(listOf(flag, 3)(value, call, field)) as Locks;
};

const shapes: Check<readonly PlacedShape[]> = (value, call, field) => {
  const placed = listOf(placedShape, limits.shapesPerBody)(value, call, field);
  if (placed.length === 0) throw new RangeError(`${call}: ${field} must hold at least one shape, got an empty list.`);
  return Object.freeze(placed);
};

export const bodyMass = between(limits.leastMass, limits.mass, "To fix a body in place, use type: 'static'.");

export const BODY_OPTIONS = {
  type: oneOf<BodyType>('dynamic', 'static', 'kinematic'),
  shape,
  shapes,
  position: point,
  quaternion: rotation,
  velocity,
  angularVelocity: spin,
  mass: bodyMass,
  density,
  centerOfMass: point,
  inertia: vectorOf(between(1e-24, 1e30, 'To keep a body from turning, use lockRotation.')),
  inertiaProducts: anyVector,
  damping,
  angularDamping: damping,
  gravityScale,
  lockTranslation: locks,
  lockRotation: locks,
  sensor: flag,
  fluid,
  ...CONTACT_OPTIONS,
  ...MATERIAL_OPTIONS,
  name: text,
  userData: anything,
};

export const unlessLocked = ({ x, y, z }: Vec3, locks: Locks): Pick<Vec3, 'x' | 'y' | 'z'> => ({
  x: locks[0] ? 0 : x,
  y: locks[1] ? 0 : y,
  z: locks[2] ? 0 : z,
});
