import { describe } from '../../input/checks';
import type { Corners } from './bounds';
import type { CustomShape } from './types';

/** Just inside, so that the last cell of a table still has its far corner. */
const within = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most - 1e-9 * (most - least)));

/** That of the shape, cut off at its bounds. A table of heights has nothing to say beyond its edge, so there its edge answers for it. */
export function distanceOf(bounded: Corners & { shape: CustomShape }, x: number, y: number, z: number): number {
  const { shape, min, max, leeway } = bounded;
  if (!shape.distance) return Infinity;
  let distance: unknown;
  try {
    distance = shape.distance(x, y, z);
  } catch (error) {
    if (isInside(bounded, x, y, z)) throw error;
  }
  if (!isNumber(distance) && !isInside(bounded, x, y, z)) distance = shape.distance(within(x, min.x, max.x), within(y, min.y, max.y), within(z, min.z, max.z));
  if (!isNumber(distance)) throw new RangeError(`distance gave ${describe(distance)} at (${x}, ${y}, ${z}).`);
  return Math.max(distance, Math.max(min.x - x, x - max.x, min.y - y, y - max.y, min.z - z, z - max.z) - leeway);
}

const isInside = ({ min, max }: Corners, x: number, y: number, z: number): boolean =>
  x >= min.x && x < max.x && y >= min.y && y < max.y && z >= min.z && z < max.z;

const isNumber = (value: unknown): value is number => typeof value === 'number' && !Number.isNaN(value);
