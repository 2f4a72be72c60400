// The screen on which a script lays out its shapes.
import { between, type Check, outOfRange, wrongType } from '../../input/checks';
import type { LuaScreen } from '../types';

/** Metres. The width follows from the shape of the host's screen. */
export const SCREEN_HEIGHT = 20;

export const SQUARE_SCREEN: LuaScreen = /* @__PURE__ */ Object.freeze({ width: SCREEN_HEIGHT, height: SCREEN_HEIGHT });

const finite = between(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);

const side: Check<number> = (value, call, field) => {
  const length = finite(value, call, field);
  if (length <= 0) throw outOfRange(call, field, 'above 0', length);
  return length;
};

/** Other keys are allowed, so that a canvas or a DOMRect will do. */
export const screenSize: Check<LuaScreen> = (value, call, field) => {
  if (typeof value !== 'object' || value === null) throw wrongType(call, field, 'an object with a width and a height', value);
  const { width, height } = value as Record<string, unknown>;
  return Object.freeze({ width: side(width, call, `${field}.width`), height: side(height, call, `${field}.height`) });
};

/** Metres. */
export const widthOf = ({ width, height }: LuaScreen): number => (SCREEN_HEIGHT * width) / height;
