import { type Check, flag, oneOf, wrongType } from '../../input/checks';
import { readOptions, required } from '../../input/options';
import { bits, density, distance, friction, share, size } from '../../input/quantities';
import { NO_ROTATION, type Quat, type QuatLike, rotation } from '../../math/quat';
import { type Vec3, type Vec3Like, vectorOf, ZERO } from '../../math/vec3';
import { point } from '../../math/vectors';
import { customShape } from '../custom/bounds';
import type { CustomShape } from '../custom/types';

/** A ball about the origin. */
export interface SphereShape {
  /** Its kind. */
  type: 'sphere';
  /** Metres. */
  radius: number;
}

/** A box about the origin. */
export interface BoxShape {
  /** Its kind. */
  type: 'box';
  /** Its full edges, in metres. */
  size: Vec3Like;
}

/** A cylinder along y with round caps, about the origin. */
export interface CapsuleShape {
  /** Its kind. */
  type: 'capsule';
  /** Metres. */
  radius: number;
  /** Between the centres of the caps, in metres. */
  length: number;
}

/** Everything below y = 0. */
export interface PlaneShape {
  /** Its kind. */
  type: 'plane';
}

/** A solid, in its own frame. */
export type Shape = SphereShape | BoxShape | CapsuleShape | PlaneShape | CustomShape;

export type BuiltInShape = Exclude<Shape, CustomShape>;

/** One shape of a body that has several. */
export interface ShapeOptions {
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
  /** The layers that it is on, as 32 bits. Default: the body's. */
  layer?: number;
  /** The layers that it collides with, as 32 bits. Default: the body's. */
  mask?: number;
  /** Two shapes that are both slick have no friction against each other. Default: false. */
  slick?: boolean;
}

/** A shape as a body holds it. It is frozen. */
export interface PlacedShape extends Readonly<ShapeOptions> {
  /** In the body's frame, in metres. */
  readonly position: Vec3;
  /** In the body's frame. */
  readonly quaternion: Quat;
}

const DIMENSIONS: Record<Shape['type'], Record<string, Check<unknown>>> = {
  sphere: { radius: size },
  box: { size: vectorOf(size) },
  capsule: { radius: size, length: distance },
  plane: {},
  custom: {},
};

const shapeType = oneOf(...(Object.keys(DIMENSIONS) as Shape['type'][]));

export const shape: Check<Shape> = (value, call, field) => {
  if (typeof value !== 'object' || value === null) throw wrongType(call, field, "an object, such as { type: 'sphere', radius: 1 }", value);
  const dimensions = DIMENSIONS[shapeType((value as Shape).type, call, `${field}.type`)];
  if (dimensions === DIMENSIONS.custom) return customShape(value, call, field);
  const given: Record<string, unknown> = readOptions({ type: shapeType, ...dimensions }, value, call, field);
  for (const key in dimensions) required(given[key], call, `${field}.${key}`);
  return Object.freeze(given as unknown as Shape);
};

const SHAPE_OPTIONS = { shape, position: point, quaternion: rotation, density, friction, restitution: share, layer: bits, mask: bits, slick: flag };

export const placedShape: Check<PlacedShape> = (value, call, field) => {
  const given = readOptions(SHAPE_OPTIONS, value, call, field);
  return Object.freeze({ position: ZERO, quaternion: NO_ROTATION, ...given, shape: required(given.shape, call, `${field}.shape`) });
};

/** A body's shapes. A lone one is kept as it was given, which saves memory. */
export type Shapes = Shape | readonly PlacedShape[];

export const placedShapes = (shapes: Shapes): readonly PlacedShape[] =>
  'type' in shapes ? Object.freeze([Object.freeze({ position: ZERO, quaternion: NO_ROTATION, shape: shapes })]) : shapes;
