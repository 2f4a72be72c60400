import { callable, type Check, optional, outOfRange, text } from '../../input/checks';
import { readOptions, required } from '../../input/options';
import type { Vec3 } from '../../math/vec3';
import { corner } from '../../math/vectors';
import type { CustomShape } from './types';

/** A custom shape is cut off this share of its least edge beyond its bounds, so that one which fills them has some depth there. */
const LEEWAY = 0.05;

export interface Corners {
  min: Vec3;
  max: Vec3;
  leeway: number;
}

export const corners: Check<Corners> = (value, call, field) => {
  const given = readOptions({ min: corner, max: corner }, required(value, call, field), call, field);
  const min = required(given.min, call, `${field}.min`);
  const max = required(given.max, call, `${field}.max`);
  return { min, max, leeway: LEEWAY * Math.min(...max.sub(min).toArray()) };
};

export const boundsOf = (shape: CustomShape): Corners => corners(shape.bounds, 'Body', 'shape.bounds');

/** It may have any other keys, since it is the user's own object. */
export const customShape: Check<CustomShape> = (value, call, field) => {
  const given = value as Record<string, unknown>;
  const { leeway } = corners(given.bounds, call, `${field}.bounds`);
  if (leeway <= 0) throw outOfRange(call, `each edge of ${field}.bounds`, 'above 0', leeway / LEEWAY);
  optional(text)(given.name, call, `${field}.name`);
  for (const key of ['distance', 'collide', 'partAt', 'watch']) optional(callable)(given[key], call, `${field}.${key}`);
  if (given.saveState ?? given.loadState) for (const key of ['saveState', 'loadState']) callable(given[key], call, `${field}.${key}`);
  required(given.distance ?? given.collide ?? given.name, call, `${field}.distance`);
  return value as CustomShape;
};
