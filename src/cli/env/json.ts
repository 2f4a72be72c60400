// Values in a reply's header, for which JSON alone has no form.
import { wrongType } from '../../input/checks';

const isPlain = (value: object): boolean => [Object.prototype, null].includes(Object.getPrototypeOf(value) as object | null);

/** An infinity is a number that overflows, a bigint is a string of its digits, and a typed array is a list. NaN and `undefined` are null. */
export function toJson(value: unknown): string {
  if (value === undefined || value === null) return 'null';
  if (typeof value === 'bigint') return `"${value}"`;
  if (value === Infinity || value === -Infinity) return value > 0 ? '1e999' : '-1e999';
  if (['number', 'string', 'boolean'].includes(typeof value)) return JSON.stringify(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[${Array.from(value as ArrayLike<unknown>, toJson).join()}]`;
  if (typeof value !== 'object' || !isPlain(value)) throw wrongType('call', 'the result', 'plain data', value);
  const given = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${given.map(([key, item]) => `${JSON.stringify(key)}:${toJson(item)}`).join()}}`;
}
