import { World } from '../../index';
import { type Check, flag, oneOf, outOfRange, text, wrongType } from '../../input/checks';
import { luaLimits } from '../limits';

export const anyCase = <const T extends string>(...choices: T[]): Check<T> => {
  const check = oneOf(...choices);
  return (value, call, field) => {
    const lower = typeof value === 'string' ? value.trim().toLowerCase() : value;
    return check(choices.includes(lower as T) ? lower : value, call, field);
  };
};

const spelledFlag = anyCase('true', 'false');

/** The dialect writes these as strings. */
export const truth: Check<boolean> = (value, call, field) =>
  typeof value === 'string' ? spelledFlag(value, call, field) === 'true' : flag(value, call, field);

/** As everywhere in Lua, a number will do for a string. */
export const label: Check<string> = (value, call, field) => {
  const name = text(typeof value === 'number' ? String(value) : value, call, field);
  if (name.length > luaLimits.nameLength) throw outOfRange(call, field, `at most ${luaLimits.nameLength} characters long`, name);
  return name;
};

export const status = anyCase('dynamic', 'static', 'kinematic');

export const liveWorld: Check<World> = (value, call, field) => {
  if (!(value instanceof World)) throw wrongType(call, field, 'a World', value);
  if (value.disposed) throw new RangeError(`${call}: ${field} was disposed.`);
  return value;
};
