// Samples as text.
import { extname } from 'node:path';
import { type Options, stringify } from 'csv-stringify/sync';
import { wrongUsage } from '../failure';
import type { Sample } from './recorder';

export const FORMATS = ['csv', 'jsonl'] as const;
export type FormatName = (typeof FORMATS)[number];

export interface Format {
  header: string;
  lines(samples: Sample[]): string;
}

const BY_EXTENSION: Record<string, FormatName | undefined> = { '': 'csv', '.csv': 'csv', '.jsonl': 'jsonl', '.ndjson': 'jsonl' };

const COLUMNS = 'time tick kind id name x y z vx vy vz qx qy qz qw wx wy wz'.split(' ');
const NO_ROTATION = Array<null>(7).fill(null);

/** A spreadsheet would run a name that begins as a formula does. */
const CSV: Options = { cast: { string: (value, { index }) => (COLUMNS[index] === 'name' ? { value, quoted: true, escape_formulas: true } : value) } };

function rowOf({ time, tick, kind, id, name, position, velocity, quaternion, angularVelocity = [] }: Sample): unknown[] {
  return [time, tick, kind, id, name, ...position, ...velocity, ...(quaternion ? [...quaternion, ...angularVelocity] : NO_ROTATION)];
}

export function chooseFormat({ format, output = '', bom = false }: { format?: FormatName; output?: string; bom?: boolean }): Format {
  const name = format ?? BY_EXTENSION[extname(output).toLowerCase()];
  if (name === undefined) throw wrongUsage(`the name ${output} tells no format. End it in .csv or .jsonl, or give --format.`);
  if (name === 'csv') return { header: stringify([COLUMNS], { bom }), lines: (samples) => stringify(samples.map(rowOf), CSV) };
  if (bom) throw wrongUsage('--bom is for CSV: JSON lines have no byte-order mark.');
  return { header: '', lines: (samples) => samples.map((sample) => `${JSON.stringify(sample)}\n`).join('') };
}
