// Checks of single values. Each returns the value in the form that is stored, or throws.

/** `call` and `field` name the value in an error: "addParticle: mass must be …". */
export type Check<T> = (value: unknown, call: string, field: string) => T;

const LONGEST_QUOTE = 40;

/** "a Body", "an Assembly". A u is left out, for the sake of such words as "Uint8Array". */
export const withArticle = (noun: string): string => `${/^[aeio]/i.test(noun) ? 'an' : 'a'} ${noun}`;

export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (Symbol.toStringTag in value && !ArrayBuffer.isView(value)) return withArticle(String(value[Symbol.toStringTag]));
  return isList(value) ? `a list of ${value.length}` : 'an object';
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return typeof value === 'object' && value !== null && typeof (value as ArrayLike<unknown>).length === 'number';
}

export function wrongType(call: string, field: string, wanted: string, value: unknown, advice?: string): TypeError {
  return new TypeError(complaint(call, field, wanted, value, advice));
}

export function outOfRange(call: string, field: string, wanted: string, value: unknown, advice?: string): RangeError {
  return new RangeError(complaint(call, field, wanted, value, advice));
}

function complaint(call: string, field: string, wanted: string, value: unknown, advice?: string): string {
  return `${call}: ${field} must be ${wanted}, got ${describe(value)}.${advice ? ` ${advice}` : ''}`;
}

const spell = (bound: number): string => (Math.abs(bound) >= 1e7 && Math.abs(bound) % 1e6 === 0 ? bound.toExponential().replace('+', '') : String(bound));

/** A number from `least` to `most`. The advice is given when it is too small. */
export function between(least: number, most: number, advice?: string): Check<number> {
  return (value, call, field) => {
    if (typeof value !== 'number') throw wrongType(call, field, 'a number', value);
    // Adding 0 turns -0 into 0, so that equal inputs have equal hashes.
    if (value >= least && value <= most) return value + 0;
    if (Number.isNaN(value)) throw outOfRange(call, field, 'a number', value);
    if (value > most) throw outOfRange(call, field, Number.isFinite(value) ? `at most ${spell(most)}` : 'finite', value);
    throw outOfRange(call, field, least > 0 && value <= 0 ? 'above 0' : Number.isFinite(value) ? `at least ${spell(least)}` : 'finite', value, advice);
  };
}

export function wholeBetween(least: number, most: number): Check<number> {
  return (value, call, field) => {
    if (typeof value !== 'number') throw wrongType(call, field, 'a number', value);
    if (Number.isInteger(value) && value >= least && value <= most) return value + 0;
    throw outOfRange(call, field, `a whole number from ${spell(least)} to ${spell(most)}`, value);
  };
}

export const flag: Check<boolean> = (value, call, field) => {
  if (typeof value !== 'boolean') throw wrongType(call, field, 'true or false', value);
  return value;
};

export const text: Check<string> = (value, call, field) => {
  if (typeof value !== 'string') throw wrongType(call, field, 'a string', value);
  return value;
};

export const anything: Check<unknown> = (value) => value;

export function callable(value: unknown, call: string, field: string): void {
  if (typeof value !== 'function') throw wrongType(call, field, 'a function', value);
}

export function oneOf<const T extends string>(...choices: T[]): Check<T> {
  return (value, call, field) => {
    if (choices.includes(value as T)) return value as T;
    const wanted = `one of ${choices.map((choice) => `'${choice}'`).join(', ')}`;
    throw typeof value === 'string' ? outOfRange(call, field, wanted, value) : wrongType(call, field, wanted, value);
  };
}

export function listOf<T>(item: Check<T>, most: number): Check<T[]> {
  return (value, call, field) => {
    if (!isList(value)) throw wrongType(call, field, 'an array', value);
    if (value.length > most) throw outOfRange(call, field, `a list of at most ${most}`, value);
    return Array.from(value, (element, i) => item(element, call, `${field}[${i}]`));
  };
}

/** For a property, where `undefined` clears the value. */
export function optional<T>(check: Check<T>): Check<T | undefined> {
  return (value, call, field) => (value === undefined ? undefined : check(value, call, field));
}
