// Checks of option objects.
import { type Check, describe, isList, wrongType } from './checks';

type Schema = Record<string, Check<unknown>>;

/** The checked options. Those that were not given are missing. */
export type Checked<S extends Schema> = { [Key in keyof S]?: ReturnType<S[Key]> };

/** `parent` is the field that holds the object, if it is nested. */
export function readOptions<S extends Schema>(schema: S, options: unknown, call: string, parent?: string): Checked<S> {
  const checked: Record<string, unknown> = {};
  if (options === undefined) return checked as Checked<S>;
  if (typeof options !== 'object' || options === null || Array.isArray(options) || (!('length' in schema) && isList(options))) {
    throw wrongType(call, parent ?? 'options', 'an object', options);
  }
  for (const key in options) {
    if (!Object.hasOwn(schema, key)) throw unknownKey(call, parent, key, Object.keys(schema));
    const value = (options as Record<string, unknown>)[key];
    if (value !== undefined) checked[key] = schema[key](value, call, parent ? `${parent}.${key}` : key);
  }
  return checked as Checked<S>;
}

/** An object that must have all of these, but for those whose checks accept undefined. */
export function record<S extends Schema>(schema: S): Check<{ [Key in keyof S]: ReturnType<S[Key]> }> {
  return (value, call, field) => {
    const given = readOptions(schema, value ?? null, call, field);
    for (const key in schema) if (given[key] === undefined) schema[key](undefined, call, `${field}.${key}`);
    return given as never;
  };
}

export function required<T>(value: T | undefined, call: string, field: string): T {
  if (value === undefined) throw new TypeError(`${call}: ${field} is required, got undefined.`);
  return value;
}

function unknownKey(call: string, parent: string | undefined, key: string, known: string[]): TypeError {
  const place = parent ? ` in ${parent}` : '';
  return new TypeError(`${call}: unknown option ${describe(key)}${place}. Did you mean "${nearest(key, known)}"?`);
}

/** No known key is this long, so the rest of a key cannot change which is nearest. */
const LONGEST_KEY = 64;

export function nearest(word: string, known: readonly string[]): string {
  const wanted = word.slice(0, LONGEST_KEY).toLowerCase();
  // An abbreviation such as "pos" is nearer to "position" than its edit distance says.
  const distances = known.map((key) => key.toLowerCase()).map((key) => editDistance(wanted, key) * (key.includes(wanted) || wanted.includes(key) ? 0.25 : 1));
  return known[distances.indexOf(Math.min(...distances))];
}

/** Levenshtein's. */
function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(row[j] + (a[i] === b[j] ? 0 : 1), row[j + 1] + 1, next[j] + 1));
    row = next;
  }
  return row[b.length];
}
