// The shapes of a body, each with its place.
import { anything, type Check, flag, text } from '../../input/checks';
import { readOptions, required } from '../../input/options';
import { bits, density, friction, MIX_OPTIONS, type MixRule, share } from '../../input/quantities';
import { NO_ROTATION, type Quat, type QuatLike, rotation } from '../../math/quat';
import { type Vec3, type Vec3Like, ZERO } from '../../math/vec3';
import { point } from '../../math/vectors';
import { materialIndex } from '../joint-space';
import { shape } from '../shapes/table';
import type { Shape } from '../shapes/types';
import { CONTACT_OPTIONS, type ContactOptions } from './surface';

/** One shape of a body that has several. */
export interface ShapeOptions extends ContactOptions {
  /** The solid. */
  shape: Shape;
  /** In the body's frame, in metres. Default: (0, 0, 0). */
  position?: Vec3Like;
  /** In the body's frame. Default: no rotation. */
  quaternion?: QuatLike;
  /** Kilograms per cubic metre. Default: the body's. */
  density?: number;
  /** Coulomb's coefficient. Default: the body's. */
  friction?: number;
  /** From 0 to 1. Default: the body's. */
  restitution?: number;
  /** The rule for the friction of its pairs. Default: the body's. */
  frictionMix?: MixRule;
  /** The rule for the restitution of its pairs. Default: the body's. */
  restitutionMix?: MixRule;
  /** The layers that it is on, as 32 bits. Default: the body's. */
  layer?: number;
  /** The layers that it collides with, as 32 bits. Default: the body's. */
  mask?: number;
  /** Two shapes that are both slick have no friction against each other. Default: false. */
  slick?: boolean;
  /** An index in the `materials` of the world's `jointSpace`. One that it lacks counts as none. Default: none. */
  material?: number;
  /** It touches nothing and weighs nothing, and fires `'sensorEnter'` and `'sensorExit'` for what overlaps it. Default: false. */
  sensor?: boolean;
  /** Yours to use, such as to tell a head from a leg in a hit. It need not be unique. Default: none. */
  name?: string;
  /** Yours to use. Default: none. */
  userData?: unknown;
}

/** A shape as a body holds it. It is frozen. */
export interface PlacedShape extends Readonly<ShapeOptions> {
  /** In the body's frame, in metres. */
  readonly position: Vec3;
  /** In the body's frame. */
  readonly quaternion: Quat;
  /** In the body's frame, in metres per second. */
  readonly surfaceVelocity?: Vec3;
  /** In the body's frame. */
  readonly oneWay?: Vec3;
}

const SHAPE_OPTIONS = {
  shape,
  position: point,
  quaternion: rotation,
  density,
  friction,
  restitution: share,
  ...MIX_OPTIONS,
  ...CONTACT_OPTIONS,
  layer: bits,
  mask: bits,
  slick: flag,
  material: materialIndex,
  sensor: flag,
  name: text,
  userData: anything,
};

export const placedShape: Check<PlacedShape> = (value, call, field) => {
  const given = readOptions(SHAPE_OPTIONS, value, call, field);
  return Object.freeze({ position: ZERO, quaternion: NO_ROTATION, ...given, shape: required(given.shape, call, `${field}.shape`) });
};

/** A body's shapes. A lone one is kept as it was given, which saves memory. */
export type Shapes = Shape | readonly PlacedShape[];

export const placedShapes = (shapes: Shapes): readonly PlacedShape[] =>
  'type' in shapes ? [{ position: ZERO, quaternion: NO_ROTATION, shape: shapes }] : shapes;

/** Checks of shapes make new entries. Those that a body already has stay the objects that they are. */
export function keepEntries(checked: readonly PlacedShape[], given: readonly ShapeOptions[], present: readonly PlacedShape[]): readonly PlacedShape[] {
  const unused = new Set<ShapeOptions>(present);
  return Object.freeze(checked.map((placed, i) => (unused.delete(given[i]) ? (given[i] as PlacedShape) : placed)));
}

/** For each sensor among a body's old shapes, the index of the new one that it lives on as: the same entry, or else the next sensor with its name or none. */
export function successorsOfSensors(before: readonly PlacedShape[], after: readonly PlacedShape[]): (number | undefined)[] {
  const indices = new Map(after.map((placed, i) => [placed, i]));
  const old = new Set(before);
  const newByName = new Map<string | undefined, number[]>();
  for (let i = after.length - 1; i >= 0; i--) {
    const { sensor, name } = after[i];
    if (!sensor || old.has(after[i])) continue;
    if (!newByName.has(name)) newByName.set(name, []);
    newByName.get(name)?.push(i);
  }
  return before.map((placed) => (placed.sensor ? (indices.get(placed) ?? newByName.get(placed.name)?.pop()) : undefined));
}

const shown = /* @__PURE__ */ new WeakMap<Shapes, readonly PlacedShape[]>();

/** The same for users, to whom each entry is always the same object. */
export function shownShapes(shapes: Shapes): readonly PlacedShape[] {
  if (!('type' in shapes)) return shapes;
  let placed = shown.get(shapes);
  if (!placed) shown.set(shapes, (placed = Object.freeze(placedShapes(shapes).map((lone) => Object.freeze(lone)))));
  return placed;
}
