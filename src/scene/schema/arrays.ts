// The numbers of a hull, a mesh or a height field: a list, base64, or the name of a shape that has them.
import { fromBase64 } from '@exodus/bytes/base64.js';
import * as z from 'zod/mini';
import { ARRAY_TYPES, type ArrayType, isArrayType, type Numbers, numbersOf } from '../arrays';
import type { ArrayData } from '../data';
import { sceneLimits, spellCount } from '../limits';
import { optional, parse, type Read, readList, type Schema, standingFor, Wrong } from './fields';
import { isMap } from './keys';
import { number, readNumber, readText } from './values';
import { vector } from './vectors';

const TYPES = Object.keys(ARRAY_TYPES);
const WANTED = 'a list of numbers, base64 as in { float32: … }, or the name of a shape that has them';
const BASE64 = 'base64, or a list of pieces of it';

const readPieces = readList(readText, BASE64);

function readBase64(type: ArrayType, value: unknown): Numbers | Wrong {
  const pieces = typeof value === 'string' ? [value] : readPieces(value);
  if (pieces instanceof Wrong) return new Wrong({ wanted: BASE64 }, pieces.path);
  // Only aliases can make it longer than its file.
  if (pieces.reduce((length, piece) => length + piece.length, 0) > sceneLimits.size) {
    return new Wrong({ complaint: `is too long: the limit is ${spellCount(sceneLimits.size)} characters.` });
  }
  let bytes;
  try {
    bytes = fromBase64(pieces.join('').replace(/\s+/g, ''));
  } catch {
    return new Wrong({ complaint: 'is not valid base64. Was it cut short or edited? Plain numbers stand in a list, with no type before them.' });
  }
  const size = ARRAY_TYPES[type].BYTES_PER_ELEMENT;
  if (bytes.length % size === 0) return numbersOf(type, bytes);
  return new Wrong({ complaint: `must hold ${size} bytes for each number, and has ${spellCount(bytes.length)}. Was it cut short?` });
}

function readPacked(value: Record<string, unknown>): Numbers | Wrong {
  const keys = Object.keys(value);
  const stray = keys.find((key) => !isArrayType(key));
  if (stray !== undefined) return new Wrong({ known: TYPES }, [stray]);
  if (keys.length !== 1) return new Wrong({ wanted: WANTED });
  const read = readBase64(keys[0] as ArrayType, value[keys[0]]);
  return read instanceof Wrong ? read.within(keys[0]) : read;
}

const pieces = z.union([z.string(), z.array(z.string())]);
const packed = z.strictObject(Object.fromEntries(TYPES.map((type) => [type, optional(pieces, `Base64 of little-endian ${type}, whole or in pieces.`)])));

function array(id: string, listed: Schema, read: Read<number[] | number[][]>): Schema<ArrayData> {
  return standingFor<ArrayData>(
    z.union([listed, packed, z.string()]),
    (value) => {
      // A serialized world has unpacked its own.
      if (ArrayBuffer.isView(value)) return value as Numbers;
      if (typeof value === 'string') return value;
      return isMap(value) ? readPacked(value) : read(value);
    },
    id,
  );
}

const readNumbers = readList(readNumber, WANTED);
const readVectors = readList((value) => parse(vector, value), WANTED);
const readTriangles = readList((value) => {
  const corners = readNumbers(value);
  if (corners instanceof Wrong ? Array.isArray(value) : corners.length === 3) return corners;
  return new Wrong({ wanted: 'the three vertices of a triangle, such as [0, 1, 2]' });
}, WANTED);

const isInThrees = (value: unknown): boolean => Array.isArray(value) && typeof value[0] === 'object' && value[0] !== null;

export const points = array('points', z.union([z.array(number), z.array(vector)]), (value) => (isInThrees(value) ? readVectors : readNumbers)(value));

export const corners = array('corners', z.union([z.array(number), z.array(z.array(number).check(z.length(3)))]), (value) =>
  (isInThrees(value) ? readTriangles : readNumbers)(value),
);

export const manyNumbers = array('manyNumbers', z.array(number), readNumbers);

const HOLE = /^\s*\.?(nan|NaN|NAN)\s*$/;
const isHole = (value: unknown): boolean => value === null || Number.isNaN(value) || (typeof value === 'string' && HOLE.test(value));

export const heights = array(
  'heights',
  z.array(z.union([number, z.null(), z.string().check(z.regex(HOLE))])),
  readList((value) => (isHole(value) ? NaN : readNumber(value)), WANTED),
);
