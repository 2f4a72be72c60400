// The options of constraints and joints: the world's own, with keys in snake case and vectors in the script's frame.
import type { Quat } from '../../index';
import { anything, type Check, wrongType } from '../../input/checks';
import { readOptions } from '../../input/options';
import { coordinate } from '../../input/quantities';
import { rotation } from '../../math/quat';
import { point } from '../../math/vectors';
import { flip, flipRotation, type Triple } from '../scene/frame';
import { Type } from '../vm/exports';
import type { Fields } from '../vm/fields';
import { COPY_SLOTS, copyTop } from '../vm/values';
import { anyCase, label, truth } from './checks';

type Schema = Record<string, Check<unknown>>;
export type Options = Record<string, unknown>;

const camelCase = (key: string): string => key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

const nested =
  (schema: Schema): Check<Options> =>
  (value, call, field) =>
    Object.fromEntries(Object.entries(readOptions(schema, value, call, field || undefined)).map(([key, option]) => [camelCase(key), option]));

const vector: Check<Triple> = (value, call, field) => flip(point(value, call, field));
const quaternion: Check<Quat> = (value, call, field) => flipRotation(rotation(value, call, field));
const frame = nested({ position: vector, quaternion });

/** The world checks the range, and would name the key in its own spelling if it checked the type. */
const number: Check<number> = (value, call, field) => {
  if (typeof value !== 'number') throw wrongType(call, field, 'a number', value);
  return value;
};

/** What can be both given and changed. */
export const CONSTRAINT: Schema = {
  rest_length: number,
  compliance: number,
  damping: number,
  slack: truth,
  break_force: number,
  anchor_a: vector,
  anchor_b: vector,
  collide: truth,
};

export const JOINT: Schema = {
  frame_a: frame,
  frame_b: frame,
  limits: anything,
  swing_limit: number,
  stiffness: number,
  rest_position: coordinate,
  damping: number,
  friction: number,
  armature: number,
  motor: nested({ mode: anyCase('position', 'velocity', 'effort'), target: number, max_effort: number, pid: anything }),
  break_force: number,
  break_torque: number,
  collide: truth,
};

const ENDS = { a: anything, b: anything, name: label };
export const NEW_CONSTRAINT: Schema = { ...ENDS, ...CONSTRAINT };
export const NEW_JOINT: Schema = { ...ENDS, type: anyCase('fixed', 'ball', 'hinge', 'slider', 'distance'), anchor: vector, axis: vector, ...JOINT };

/** These tables are not the dialect's, so an unknown key in one is a mistake. */
export function readLinkOptions({ stack, index, call }: Fields, schema: Schema): Options {
  stack.lua.luaL_checkstack(stack.thread, COPY_SLOTS, 0);
  const given: Options = {};
  stack.walk(index, () => {
    const key = stack.typeAt(-2) === Type.String ? stack.textAt(-2) : stack.spell(-2);
    // An end may be a table with anything of the script's in it.
    const value = key === 'a' || key === 'b' ? undefined : copyTop(stack, call);
    Object.defineProperty(given, key, { value, enumerable: true, configurable: true });
  });
  return nested(schema)(given, call, '');
}

/** Runs `action`, and words what the world throws as the script would. */
export function inScriptTerms<T>(call: string, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    if (!(cause instanceof TypeError || cause instanceof RangeError)) throw cause;
    // What is in quotes is the script's own text, unless it is advice.
    const reason = cause.message
      .replace(/^\w+: /, '')
      .replace(/mean "\w+"|"[^"]*"|\b[a-z]+[A-Z]\w*/g, (key) => (key.startsWith('"') ? key : key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)));
    throw new RangeError(`${call}: ${reason}`, { cause });
  }
}
