// Keys that are no options.
import { DataFault } from '../data';

/** The top-level keys under which a file keeps what its aliases name. Nothing there is built. */
export const TEMPLATE_KEY = /^(templates|defaults|x-.*)$/;

export const isTemplateKey = (key: string): boolean => TEMPLATE_KEY.test(key);

export const isMap = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null && !Array.isArray(value);

/** Assigning to `__proto__` would change the object's prototype. */
export function setOwn(object: Record<string, unknown>, key: string, value: unknown): void {
  if (key === '__proto__') Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
  else object[key] = value;
}

/** The last key of its path is at fault, not the value. */
export class KeyFault extends DataFault {}
