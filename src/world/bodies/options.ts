import { anything, listOf, oneOf, text } from '../../input/checks';
import { limits } from '../../input/limits';
import { type QuatLike, rotation } from '../../math/quat';
import type { Vec3Like } from '../../math/vec3';
import { point } from '../../math/vectors';
import { type HandleOptions, MATERIAL_OPTIONS, type MaterialOptions } from '../material';
import { placedShape, type Shape, shape, type ShapeOptions } from './shapes';

/** How a body moves. A static one stays where it is put. */
export type BodyType = 'static';

/** The options of {@link World.addBody}. Give either `shape` or `shapes`. Each is also a property of the {@link Body}. */
export interface BodyOptions extends MaterialOptions, HandleOptions {
  /** How it moves. */
  type: BodyType;
  /** Its one shape. */
  shape?: Shape;
  /** Its several shapes. */
  shapes?: readonly ShapeOptions[];
  /** The origin of its frame, in metres. Default: (0, 0, 0). */
  position?: Vec3Like;
  /** The rotation of its frame. Default: none. */
  quaternion?: QuatLike;
}

export const BODY_OPTIONS = {
  type: oneOf<BodyType>('static'),
  shape,
  shapes: listOf(placedShape, limits.shapesPerBody),
  position: point,
  quaternion: rotation,
  ...MATERIAL_OPTIONS,
  name: text,
  userData: anything,
};
