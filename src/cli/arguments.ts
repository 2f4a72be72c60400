// The values of the command's options.
import { InvalidArgumentError } from 'commander';

const SECONDS = /^((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(?:\/(\d+))?\s*(s|ms)?$/i;
const HIGHEST_PORT = 65535;

/** `2.5`, `2.5s`, `500ms` or `1/30`. */
export function seconds(text: string): number {
  const [, amount, divisor = '1', unit = 's'] = SECONDS.exec(text.trim()) ?? [];
  const value = Number(amount) / Number(divisor) / (unit.toLowerCase() === 'ms' ? 1000 : 1);
  if (Number.isFinite(value)) return value;
  const advice = /\d,\d/.test(text) ? ' Write a decimal point, not a comma.' : '';
  throw new InvalidArgumentError(`It must be a number of seconds, 0 or more, such as 2.5, 500ms or 1/30.${advice}`);
}

export function wholeNumber(text: string): number {
  if (/^[-+]?\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw new InvalidArgumentError('It must be a whole number.');
}

export function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from 0 to ${HIGHEST_PORT}.`);
}

export const collect = (text: string, before: string[] = []): string[] => [...before, text];
