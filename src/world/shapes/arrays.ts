// Checks of the many numbers of hulls, meshes and height fields. Each is copied in a plain loop, and the usual checks run only on one that is wrong.
import { between, type Check, isList, outOfRange, wholeBetween, wrongType } from '../../input/checks';
import { limits } from '../../input/limits';
import { coordinate } from '../../input/quantities';
import { Vec3, vectorOf } from '../../math/vec3';
import { point } from '../../math/vectors';
import type { PointAttribute } from './types';

export type Floats = Float32Array | Float64Array;

const MOST_CORNERS = 3 * limits.trianglesPerMesh;

function isAttribute(value: unknown, ...getters: (keyof PointAttribute)[]): value is PointAttribute {
  const given = value as Partial<PointAttribute> | null;
  return Number.isInteger(given?.count) && (given?.count as number) >= 0 && getters.every((getter) => typeof given?.[getter] === 'function');
}

function assertAtMost(count: unknown, most: number, what: string, call: string, field: string): void {
  if (!((count as number) <= most)) throw outOfRange(call, field, `at most ${most} ${what}`, count);
}

/** The numbers of a list, in a typed array. Whatever is no number throws, by the name that `nameOf` gives its index. */
function copyNumbers<Out extends Floats>(list: ArrayLike<unknown>, out: Out, call: string, nameOf: (index: number) => string): Out {
  if (ArrayBuffer.isView(list) && typeof list[0] === 'number') out.set(list as ArrayLike<number>);
  else {
    for (let i = 0; i < list.length; i++) {
      const value = list[i];
      if (typeof value !== 'number') throw wrongType(call, nameOf(i), 'a number', value);
      out[i] = value;
    }
  }
  return out;
}

function flatten(value: unknown, call: string, field: string, nameOf: (index: number) => string): Floats {
  if (isAttribute(value, 'getX', 'getY', 'getZ')) {
    const { count } = value;
    assertAtMost(count, MOST_CORNERS, 'points', call, field);
    const flat = new Float64Array(3 * count);
    for (let i = 0; i < count; i++) {
      flat[3 * i] = value.getX(i);
      flat[3 * i + 1] = value.getY(i);
      flat[3 * i + 2] = value.getZ(i);
    }
    return flat;
  }
  if (!isList(value)) throw wrongType(call, field, 'a list of numbers or of vectors, or an attribute with count, getX, getY and getZ', value);
  const isNested = typeof value[0] === 'object';
  assertAtMost(isNested ? value.length : Math.ceil(value.length / 3), MOST_CORNERS, 'points', call, field);
  if (isNested) {
    const flat = new Float64Array(3 * value.length);
    for (let i = 0; i < value.length; i++) flat.set(point(value[i], call, `${field}[${i}]`).toArray(), 3 * i);
    return flat;
  }
  if (value.length % 3 !== 0) throw new RangeError(`${call}: ${field} must hold three numbers for each vertex, got ${value.length}.`);
  return copyNumbers(value, new (value instanceof Float32Array ? Float32Array : Float64Array)(value.length), call, nameOf);
}

/** In single precision if that loses nothing. */
export const points: Check<Floats> = (value, call, field) => {
  const nameOf = (index: number): string => `the ${'xyz'[index % 3]} of vertex ${Math.floor(index / 3)} in ${field}`;
  const flat = flatten(value, call, field, nameOf);
  let isSingle = true;
  for (let i = 0; i < flat.length; i++) {
    if (!(Math.abs(flat[i]) <= limits.coordinate)) coordinate(flat[i], call, nameOf(i));
    if (Math.fround(flat[i]) !== flat[i]) isSingle = false;
  }
  return isSingle && flat instanceof Float64Array ? new Float32Array(flat) : flat;
};

const cornerName = (corner: number, field: string): string => `${field}[${corner}], of triangle ${Math.floor(corner / 3)},`;

/** three.js gives `null` for a geometry with none. */
export const indices: Check<Uint32Array | undefined> = (value, call, field) => {
  if (value === null) return undefined;
  const isGetter = isAttribute(value, 'getX');
  if (!isGetter && !isList(value)) throw wrongType(call, field, 'a list of numbers, or an attribute with count and getX', value);
  const count = isGetter ? value.count : value.length;
  assertAtMost(Math.ceil(count / 3), limits.trianglesPerMesh, 'triangles', call, field);
  if (count % 3 !== 0) throw new RangeError(`${call}: ${field} must hold three numbers for each triangle, got ${count}.`);
  if (value instanceof Uint32Array || value instanceof Uint16Array) return new Uint32Array(value);
  const copy = new Uint32Array(count);
  for (let i = 0; i < count; i++) {
    const index = isGetter ? value.getX(i) : value[i];
    if (typeof index === 'number') copy[i] = index;
    if (copy[i] !== index) wholeBetween(0, MOST_CORNERS - 1)(index, call, cornerName(i, field));
  }
  return copy;
};

/** A mesh whose arrays have each been checked. */
interface Triangles {
  vertices: Floats;
  indices?: Uint32Array;
}

/** `prefix` goes before the names of its fields. */
export function assertCorners({ vertices, indices: corners }: Triangles, call: string, prefix: string): void {
  const count = vertices.length / 3;
  if (!corners && count % 3 !== 0)
    throw new RangeError(`${call}: with no indices, ${prefix}vertices must hold three vertices for each triangle, got ${count}.`);
  for (let i = 0; corners && i < corners.length; i++) {
    if (corners[i] >= count) throw outOfRange(call, cornerName(i, `${prefix}indices`), `less than the number of vertices, ${count}`, corners[i]);
  }
}

export const cornersOf = (mesh: Triangles): Uint32Array<ArrayBuffer> =>
  mesh.indices ? new Uint32Array(mesh.indices) : new Uint32Array(mesh.vertices.length / 3).map((_, i) => i);

export const heights: Check<Float32Array> = (value, call, field) => {
  if (!isList(value)) throw wrongType(call, field, 'a list of numbers', value);
  assertAtMost(value.length, limits.heightfieldSide * limits.heightfieldSide, 'heights', call, field);
  const copy = copyNumbers(value, new Float32Array(value.length), call, (index) => `${field}[${index}]`);
  for (let i = 0; i < copy.length; i++) if (Math.abs(copy[i]) > limits.coordinate) coordinate(value[i], call, `${field}[${i}]`);
  return copy;
};

const factor: Check<number> = (value, call, field) => {
  if (value === 0) throw outOfRange(call, field, 'other than 0', value);
  return between(-limits.coordinate, limits.coordinate)(value, call, field);
};

export const scale: Check<number | Vec3> = (value, call, field) => (typeof value === 'number' ? factor : vectorOf(factor))(value, call, field);

/** A hull or a mesh that has been checked. */
export interface Scaled {
  vertices: Floats;
  scale?: number | Vec3;
}

export const scaleOf = ({ scale: given = 1 }: Scaled): Vec3 => (typeof given === 'number' ? new Vec3(given, given, given) : given);

export function scaledVertices(shape: Scaled): Float64Array {
  const factors = scaleOf(shape).toArray();
  const scaled = new Float64Array(shape.vertices);
  if (shape.scale !== undefined) for (let i = 0; i < scaled.length; i++) scaled[i] *= factors[i % 3];
  return scaled;
}

/** Refuses a shape that its scale has made too large or too small. */
export function assertSize(centre: Vec3, half: Vec3, call: string, field: string): void {
  const reach = Math.max(...centre.toArray().map((part, axis) => Math.abs(part) + half.toArray()[axis]));
  if (!(reach <= 1.001 * limits.coordinate)) throw outOfRange(call, `the extent of ${field}`, `at most ${limits.coordinate} m`, reach);
  if (half.length() < limits.leastSize / 2) throw outOfRange(call, `the extent of ${field}`, `at least ${limits.leastSize} m`, 2 * half.length());
}
