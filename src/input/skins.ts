// Checks of skins and of their poses.
import { between, type Check, flag, isList, listOf, outOfRange, wholeBetween, wrongType } from './checks';
import { limits } from './limits';
import { MOST_CORNERS } from './meshes';
import { readOptions, required } from './options';
import { coordinate, nonNegative } from './quantities';

/** Of one joint. */
const MATRIX_NUMBERS = 16;
/** As many as glTF can name. */
const MOST_JOINTS = 0x10000;
/** Of the first three columns of a matrix. */
export const MOST_SCALE = 1e6;

/** A limit that nothing reaches. It is finite, so that every format can hold it. */
export const NO_LIMIT = limits.coordinate;

const metres = between(0, Infinity);
const limit: Check<number> = (value, call, field) => Math.min(metres(value, call, field), NO_LIMIT);
const limitOrList: Check<number | number[]> = (value, call, field) => (isList(value) ? listOf(limit, MOST_CORNERS) : limit)(value, call, field);

const matrix: Check<number[]> = (value, call, field) => {
  if (!isList(value) || value.length !== MATRIX_NUMBERS) throw wrongType(call, field, `a list of ${MATRIX_NUMBERS} numbers`, value);
  checkMatrices(value, call, field);
  return Array.from(value);
};

export const SKIN_OPTIONS = {
  joints: listOf(wholeBetween(0, MOST_JOINTS - 1), 4 * MOST_CORNERS),
  weights: listOf(nonNegative, 4 * MOST_CORNERS),
  maxDistance: limitOrList,
  backstop: limitOrList,
};
const SURFACE_SKIN_OPTIONS = { ...SKIN_OPTIONS, vertices: listOf(coordinate, 3 * MOST_CORNERS), matrix };

/** With a limit for each vertex. */
export interface CheckedSkin {
  joints: number[];
  weights: number[];
  maxDistance: number[];
  backstop: number[];
  vertices?: number[];
  matrix?: number[];
}

/** For a mesh of `count` vertices. */
export function readSkin(value: unknown, count: number, call: string, schema: typeof SKIN_OPTIONS = SURFACE_SKIN_OPTIONS): CheckedSkin {
  const { joints, weights, maxDistance = NO_LIMIT, backstop = NO_LIMIT, ...rest } = readOptions(schema, value, call, 'skin');
  const each = (list: number | number[] | undefined, field: string, width: number): number[] => {
    const given = required(list, call, `skin.${field}`);
    if (typeof given === 'number') return new Array<number>(count).fill(given);
    if (given.length === width * count) return given;
    throw new RangeError(`${call}: skin.${field} must hold ${width * count} numbers, ${width} for each of the ${count} vertices, got ${given.length}.`);
  };
  const skin: CheckedSkin = {
    ...rest,
    joints: each(joints, 'joints', 4),
    weights: each(weights, 'weights', 4),
    maxDistance: each(maxDistance, 'maxDistance', 1),
    backstop: each(backstop, 'backstop', 1),
  };
  if (skin.vertices) each(skin.vertices, 'vertices', 3);
  for (let at = 0; at < 4 * count; at += 4) {
    const sum = skin.weights[at] + skin.weights[at + 1] + skin.weights[at + 2] + skin.weights[at + 3];
    if (!(sum > 0 && sum < Infinity))
      throw new RangeError(`${call}: skin.weights[${at}] to [${at + 3}], of vertex ${at / 4}, must have a finite sum above 0, got ${sum}.`);
  }
  return skin;
}

/** It allocates nothing unless it throws. */
export function checkMatrices(value: unknown, call: string, field: string): asserts value is ArrayLike<number> {
  if (!isList(value)) throw wrongType(call, field, 'an array', value);
  if (value.length % MATRIX_NUMBERS !== 0 || value.length > MATRIX_NUMBERS * MOST_JOINTS)
    throw outOfRange(call, field, `a list of ${MATRIX_NUMBERS} numbers for each of at most ${MOST_JOINTS} joints`, value);
  for (let i = 0; i < value.length; i++) {
    const number = value[i];
    const most = i % MATRIX_NUMBERS < 12 ? MOST_SCALE : limits.coordinate;
    if (typeof number !== 'number' || !(Math.abs(number) <= most))
      between(-most, most)(number, call, `${field}[${i}], of joint ${Math.floor(i / MATRIX_NUMBERS)},`);
  }
}

const POSE_OPTIONS = { teleport: flag };

export const readTeleport = (options: unknown): boolean | undefined =>
  options === undefined ? undefined : readOptions(POSE_OPTIONS, options, 'pose').teleport;
