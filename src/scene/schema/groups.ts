// Surfaces, ropes and assemblies: what a builder's work is saved as.
import * as z from 'zod/mini';
import { type AssemblyData, type ListName, LISTS, type Member, type ModelData, type RopeData, type SkinData, type SurfaceData } from '../data';
import { corners, manyNumbers, points } from './arrays';
import { FABRIC, HANDLE, ROPE_MATERIAL, SKIN } from './common';
import { type Fields, list, optional, options, orEmpty, required, standingFor, typed, word } from './fields';
import { member, readReference, reference } from './references';
import { flag, number, numbers, readNumber, readRecord, text } from './values';
import { rotation, vector } from './vectors';

const membersOrGaps = list(z.nullable(member));

const skin = options<SkinData>('surfaceSkin', {
  ...SKIN,
  vertices: optional(numbers, 'x, y and z of each of particles, as the matrices of a pose take them. Default: where they are.'),
  matrix: optional(numbers, 'The matrix of every joint until the first pose: 16 numbers, by columns. Default: the identity.'),
  pose: optional(numbers, "The pose that it is in: 16 numbers for each joint. It needs the surface's rest. Default: it has had none."),
});

const model = options<ModelData>('model', {
  vertices: required(points, 'x, y and z of each vertex, in metres, where the solid is at rest.'),
  indices: optional(corners, 'Three vertices for each triangle. Default: each three in a row.'),
  normals: optional(points, 'One for each vertex. Default: from the triangles.'),
  uvs: optional(manyNumbers, 'u and v of each vertex. Default: none.'),
  position: optional(vector, "Where the mesh's origin is put, in metres. Default: [0, 0, 0]."),
  quaternion: optional(rotation, 'How it is turned about that. Default: not at all.'),
  volume: optional(number, 'Cubic metres, at rest. Default: that of the tetrahedra.'),
});

export const surface = options<SurfaceData>('surface', {
  particles: required(membersOrGaps, 'Its vertices. null is one that was removed.'),
  indices: optional(numbers, 'Three places in particles for each triangle, anticlockwise as seen from the front.'),
  tetrahedra: optional(numbers, 'For a solid: four places in particles for each tetrahedron.'),
  uvs: optional(numbers, 'u and v of each vertex.'),
  pressure: optional(number, 'For a closed surface: the share of its first volume that it keeps. Default: 0, which is none.'),
  compliance: optional(number, "For a solid: the inverse of its Young's modulus, per pascal. Default: .inf."),
  solid: optional(flag, 'Whether its triangles collide, and not only its particles. Default: true.'),
  bending: optional(word('creases', 'threads'), 'Where it resists bending. Default: creases.'),
  rest: optional(
    numbers,
    'x, y and z of each of particles at rest, in metres. Required with cut, torn, restVolume or a null particle. Default: where they are.',
  ),
  origin: optional(vector, 'Where the origin of rest was in the world, in metres. Default: [0, 0, 0].'),
  model: optional(model, 'For a solid: the mesh that it is drawn as. Default: none.'),
  cut: optional(numbers, 'The triangles that have lost the constraint along a side.'),
  torn: optional(flag, 'Whether it has been torn or cut, and so holds no air. Default: false.'),
  restVolume: optional(number, 'Cubic metres, below 0 if it faces inward. Default: from rest.'),
  skin: optional(skin, 'Makes it follow a skeleton. Default: none.'),
  ...FABRIC,
  ...HANDLE,
});

export const rope = options<RopeData>('rope', {
  particles: required(membersOrGaps, 'From first to last. null is one that was removed.'),
  constraints: optional(
    membersOrGaps,
    'From each particle to the next. null is one that broke. Give it with length, spacing and particleMass, or not at all. Default: those that join them.',
  ),
  length: optional(number, 'The length that it is to have at rest, in metres. Default: from its constraints.'),
  lengthNow: optional(number, 'The length that it has while it is being reeled, in metres. It needs constraints. Default: its length.'),
  spacing: optional(number, 'Of each link that it pays out, in metres. It needs constraints. Default: from its constraints.'),
  particleMass: optional(number, 'Of each particle that it pays out, in kilograms. It needs constraints. Default: that of its second.'),
  ...ROPE_MATERIAL,
  ...HANDLE,
});

type Parts = Partial<Record<ListName, Member[]>>;

const members = list(member);
const parts = options<Parts>('parts', Object.fromEntries(Object.values(LISTS).map((name) => [name, optional(members, `Its ${name}.`)])) as Fields<Parts>);
const labels = standingFor(z.record(z.string(), reference), readRecord(readReference));
const measures = standingFor(z.record(z.string(), number), readRecord(readNumber));
const properties = typed(
  { type: 'object' },
  readRecord((value) => value),
);

export const assembly = options<AssemblyData>('assembly', {
  kind: optional(text, 'What it is, such as chain. Default: assembly.'),
  selfCollision: optional(flag, 'Whether its particles collide with each other. Default: true.'),
  state: orEmpty(numbers, "Numbers of its builder's own."),
  parts: orEmpty(list(parts), 'Its parts, in order.'),
  labels: orEmpty(labels, 'Its parts by label.'),
  builtWith: optional(measures, "Gives it the properties of the library's builder of its kind, from these of its options: columns and rows, length, or none."),
  properties: orEmpty(properties, 'What its builder gave it beyond its parts, as plain data.'),
  ...HANDLE,
});
