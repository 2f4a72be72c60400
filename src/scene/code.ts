// Custom shapes and colliders are code. A file holds only their keys, and the program gives them on both sides.
import type { Collider, CustomShape } from '../index';
import { callable, type Check, oneOf, wrongType } from '../input/checks';
import { customShape } from '../inside';

/** The code that a world needs, by keys of your choice. Saving and loading must be given the same keys. */
export interface CodeOptions {
  /** Its custom shapes and `Voxels`. The state of each is saved, and loading gives it to the shape that has its key. Default: none. */
  shapes?: Readonly<Record<string, CustomShape>>;
  /** The functions that it was given by `setCollider`. Default: none. */
  colliders?: Readonly<Record<string, Collider>>;
}

export interface Code {
  shapes?: ReadonlyMap<string, CustomShape>;
  colliders?: ReadonlyMap<string, Collider>;
}

function byKey<T>(item: Check<T>): Check<Map<string, T>> {
  return (value, call, field) => {
    if (typeof value !== 'object' || value === null || Symbol.iterator in value) throw wrongType(call, field, 'an object, such as { terrain }', value);
    return new Map(Object.entries(value).map(([key, given]) => [key, item(given, call, `${field}.${key}`)]));
  };
}

const shape: Check<CustomShape> = (value, call, field) => {
  if (typeof value !== 'object' || value === null) throw wrongType(call, field, 'a custom shape or Voxels', value);
  oneOf('custom')((value as CustomShape).type, call, `${field}.type`);
  return customShape(value, call, field);
};

const collider: Check<Collider> = (value, call, field) => {
  callable(value, call, field);
  return value as Collider;
};

export const CODE_OPTIONS = { shapes: byKey(shape), colliders: byKey(collider) };
