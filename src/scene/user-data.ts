// userData as a file holds it. What JSON lacks is an object with one key, a tag: { $ref }, { $vec3 }, { $quat } or { $number }.
// A user's own object that looks like one of these stands within { $plain }.
import { Quat, type Thing, Vec3 } from '../index';
import { DataFault, LISTS, type Member, type Path, type Reference } from './data';
import { kindOf } from './kinds';

const TAGS = ['$ref', '$vec3', '$quat', '$number', '$plain'];
const MOST_USER_DATA_DEPTH = 32;

const tagOf = (object: object): string | undefined => {
  const keys = Object.keys(object);
  return keys.length === 1 && TAGS.includes(keys[0]) ? keys[0] : undefined;
};

const mapValues = (object: object, change: (value: unknown, key: string) => unknown): object =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** What an encoding needs of the world that is being saved. */
export interface Encoder {
  refer(thing: Thing): Reference | undefined;
  /** Counts one more value, and throws past the limit. */
  count(): void;
  refuse(where: string, what: string): never;
}

export function encodeUserData(root: unknown, rootName: string, encoder: Encoder): unknown {
  const within = new Set<object>();
  const encode = (value: unknown, where: string): unknown => {
    encoder.count();
    if (typeof value === 'number') return Number.isFinite(value) ? value + 0 : { $number: String(value) };
    if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
    if (typeof value !== 'object') return encoder.refuse(where, value === undefined ? 'undefined' : `a ${typeof value}`);
    if (value instanceof Vec3 || value instanceof Quat) return { [value instanceof Vec3 ? '$vec3' : '$quat']: encode(value.toArray(), where) };
    if (kindOf(value)) return { $ref: encoder.refer(value as Thing) ?? encoder.refuse(where, 'a handle that was removed, or is of another world') };
    if (within.has(value)) encoder.refuse(where, 'an object that holds itself');
    if (within.size >= MOST_USER_DATA_DEPTH) encoder.refuse(where, `nested more than ${MOST_USER_DATA_DEPTH} deep`);
    within.add(value);
    const encoded = Array.isArray(value) ? Array.from(value, (item, i) => encode(item, `${where}[${i}]`)) : encodeObject(value, where);
    within.delete(value);
    return encoded;
  };
  const encodeObject = (object: object, where: string): object => {
    const prototype = Object.getPrototypeOf(object) as { constructor?: { name: string } } | null;
    if (prototype && Object.getPrototypeOf(prototype)) encoder.refuse(where, `an instance of ${prototype.constructor?.name ?? 'a class'}`);
    const fields = Object.entries(Object.getOwnPropertyDescriptors(object)).filter(
      ([, field]) => field.enumerable && (field.value !== undefined || 'get' in field),
    );
    const encoded = Object.fromEntries(
      fields.map(([key, field]) => [key, 'get' in field ? encoder.refuse(`${where}.${key}`, 'a getter') : encode(field.value, `${where}.${key}`)]),
    );
    return tagOf(encoded) ? { $plain: encoded } : encoded;
  };
  return encode(root, rootName);
}

export function decodeUserData(value: unknown, path: Path, find: (reference: Member, path: Path) => Thing): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const decode = (inner: unknown, key: string | number): unknown => decodeUserData(inner, [...path, key], find);
  if (Array.isArray(value)) return value.map(decode);
  const tag = tagOf(value);
  if (!tag) return mapValues(value, decode);
  const inner = (value as Record<string, unknown>)[tag];
  const isObject = typeof inner === 'object' && inner !== null && !Array.isArray(inner);
  const numbers = Array.isArray(inner) ? inner.map(decode).filter((part) => typeof part === 'number') : [];
  if (tag === '$plain' && isObject) return mapValues(inner, (field, key) => decodeUserData(field, [...path, tag, key], find));
  if (tag === '$ref' && (typeof inner === 'string' || (isObject && isPlace(inner)))) return find(inner as Member, [...path, tag]);
  if (tag === '$number' && ['Infinity', '-Infinity', 'NaN'].includes(inner as string)) return Number(inner);
  if (tag === '$vec3' && numbers.length === 3) return new Vec3(...numbers);
  if (tag === '$quat' && numbers.length === 4) return new Quat(...numbers);
  throw new DataFault([...path, tag], `${tag} is a tag, and cannot hold this. For an object of your own with that key, put it within { $plain: … }.`);
}

function isPlace(object: object): boolean {
  const [[kind, place] = [], ...others] = Object.entries(object) as [string, unknown][];
  return others.length === 0 && Object.hasOwn(LISTS, kind ?? '') && Number.isInteger(place);
}
