import * as z from 'zod/mini';
import type { ColliderData, ShapeData } from '../data';
import { corners, heights, points } from './arrays';
import { either, type Fields, optional, options, orEmpty, parse, required, type Schema, standingFor, variants, word } from './fields';
import { anything, number, readRecord, text } from './values';
import { extent, vector } from './vectors';

type Type = ShapeData['type'];

function kind<T extends Type>(type: T, description: string, fields: Fields<Omit<Extract<ShapeData, { type: T }>, 'type'>>): Schema<ShapeData> {
  return options<{ type: T }>(type, { type: required(word(type), description), ...fields }) as Schema<ShapeData>;
}

const radius = required(number, 'Metres.');
const length = required(number, 'In all, along y, in metres.');
const radiusTop = optional(number, 'That of its upper end, in metres. Default: its radius.');
const vertices = required(points, 'x, y and z of each, in metres: one flat list, a list of vectors, base64, or the name of a shape that has them.');
const scale = optional(either(number, vector), 'What the vertices are multiplied by. It may be negative. Default: 1.');

const KINDS: Record<Type, Schema<ShapeData>> = {
  sphere: kind('sphere', 'A ball.', { radius }),
  box: kind('box', 'A box.', { size: required(vector, 'Its three full edges, in metres.') }),
  capsule: kind('capsule', 'A rod along y with round ends.', { radius, length: required(number, 'Between the centres of the caps, in metres.'), radiusTop }),
  cylinder: kind('cylinder', 'A cylinder along y.', { radius, length, radiusTop }),
  cone: kind('cone', 'A cone with its tip at +y, and its origin halfway up.', { radius, length }),
  ellipsoid: kind('ellipsoid', 'A ball that is stretched along its axes.', { radii: required(vector, 'Along x, y and z, in metres.') }),
  hull: kind('hull', 'The convex hull of any cloud of points.', { vertices, scale }),
  mesh: kind('mesh', 'Any triangles. Both sides of each are solid.', {
    vertices,
    indices: orEmpty(corners, 'Three vertices for each triangle, counted from 0. Default: each three in a row.'),
    scale,
  }),
  heightfield: kind('heightfield', 'Terrain, centred on its origin and solid below. Its body is never dynamic.', {
    heights: required(heights, 'Metres, row after row: a list in which null is a hole, base64, or the name of a shape that has them.'),
    columns: required(number, 'The number of heights along x.'),
    rows: required(number, 'The number of heights along z.'),
    size: required(extent, 'Its whole extent along x and z, in metres.'),
  }),
  plane: kind('plane', 'Solid below its own y = 0. Its body is never dynamic.', {}),
  custom: kind('custom', 'A custom shape or Voxels, which the program gives when it loads the scene.', {
    key: required(text, 'What the program calls it, in the option shapes.'),
    state: optional(anything, 'What its saveState gave, such as the edits of Voxels. Default: the shape stays as it is.'),
  }),
};

export const SHAPE_TYPES = Object.keys(KINDS);

const spelt = variants('type', KINDS);

export const shape = standingFor<ShapeData | string>(
  z.union([spelt, z.string(), z.number()]),
  (value) => (typeof value === 'string' || typeof value === 'number' ? String(value) : parse(spelt, value)),
  'shape',
);

export const namedShapes = standingFor(
  z.record(z.string(), spelt),
  readRecord((value) => parse(spelt, value), 'a map from names to shapes, such as { rock: { type: hull, … } }'),
);

export const collider = options<ColliderData>('collider', {
  a: required(text, 'A type of shape, or the name of a custom shape.'),
  b: required(text, 'The other type or name.'),
  key: required(text, 'What the program calls the function, in the option colliders.'),
});
