// The state of a custom shape, as the world keeps it: plain data that is frozen at every depth.
import { wrongType } from '../../input/checks';
import type { CustomShape, ShapeState } from './types';

const MOST_DEPTH = 32;

/** Those that are known to be such data. A shape that returns one again pays nothing for it. */
const settled = /* @__PURE__ */ new WeakSet();

/** It copies what is not frozen, since the shape may go on to change that. */
export function settleState(value: unknown, call: string, field: string, depth = 0): ShapeState {
  if (value === null || typeof value === 'number' || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'object' && settled.has(value)) return value as ShapeState;
  if (!isContainer(value)) throw wrongType(call, field, 'plain data: numbers, text, booleans, null, arrays and plain objects', value);
  if (depth >= MOST_DEPTH) throw new RangeError(`${call}: ${field} must be nested at most ${MOST_DEPTH} deep.`);
  let isSame = Object.isFrozen(value);
  const settle = (item: unknown, key: string | number): ShapeState => {
    const isKnown = typeof item === 'number' || (typeof item === 'object' && item !== null && settled.has(item));
    const inner = isKnown ? (item as ShapeState) : settleState(item, call, `${field}[${JSON.stringify(key)}]`, depth + 1);
    isSame &&= Object.is(inner, item);
    return inner;
  };
  const copy = Array.isArray(value) ? Array.from(value, settle) : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, settle(item, key)]));
  const state = [Object.freeze(copy), value][Number(isSame)];
  settled.add(state);
  return state as ShapeState;
}

function isContainer(value: unknown): value is object {
  if (typeof value !== 'object' || value === null) return false;
  const prototype = Object.getPrototypeOf(value) as object | null;
  return Array.isArray(value) || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** `undefined` if it has none. */
export const stateOf = (shape: CustomShape, call: string): ShapeState | undefined =>
  shape.saveState && settleState(shape.saveState(), call, `the state of the custom shape ${JSON.stringify(shape.name ?? 'custom')}`);
