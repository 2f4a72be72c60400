/** Lua code, to be written as it is. */
export class Code {
  constructor(readonly text: string) {}
}

export type Literal = undefined | boolean | number | string | Code | readonly Literal[] | Table;

export interface Table {
  readonly [key: string]: Literal;
}

// eslint-disable-next-line no-control-regex -- these are what a Lua string cannot hold unescaped
const UNSAFE = /["\\\x00-\x1f\x7f]/g;

const escape = (character: string): string => ('"\\'.includes(character) ? `\\${character}` : `\\${String(character.charCodeAt(0)).padStart(3, '0')}`);

/** Fields that are `undefined` are left out. */
export function spell(value: Literal): string {
  if (value instanceof Code) return value.text;
  if (typeof value === 'string') return `"${value.replace(UNSAFE, escape)}"`;
  if (typeof value !== 'object') return String(value ?? 'nil').replace('Infinity', 'math.huge');
  if (Array.isArray(value)) return `{${value.map(spell).join(', ')}}`;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${fields.map(([key, field]: [string, Literal]) => `${key} = ${spell(field)}`).join(', ')}}`;
}

export const unless = <T>(usual: T, value: T): T | undefined => (value === usual ? undefined : value);
