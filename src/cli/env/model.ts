// The model of a `make` request: from the disk, or from the files that came with the request.
import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, wrongType } from '../../input/checks';
import { loadMjcf } from '../../rl';
import { Failure, failureOf } from '../failure';
import { MOST_BYTES } from './frames';

export interface Model {
  /** For the task. */
  options: object;
  /** The paths that were included, from the model's folder, so that a client can send the whole model to another machine. */
  includes: string[];
  warnings: string[];
}

function fromDisk(path: string): Uint8Array {
  try {
    const stats = statSync(path);
    // A device or a pipe may have no end, or be the stream of requests.
    if (!stats.isFile()) throw new Failure(`${path}: this is not a file.`);
    if (stats.size > MOST_BYTES) throw new Failure(`${path}: the file is too large for a model.`);
    return readFileSync(path);
  } catch (error) {
    throw failureOf(path, error);
  }
}

function fromRequest(files: Record<string, unknown>, path: string): Uint8Array {
  if (!Object.hasOwn(files, path)) throw new RangeError(`make: files has no ${describe(path)}.`);
  const encoded = files[path];
  // Node's decoder skips what is not base64.
  if (typeof encoded !== 'string' || /[^\w+/=\s-]/.test(encoded)) throw wrongType('make', `files[${describe(path)}]`, 'base64', encoded);
  return Buffer.from(encoded, 'base64');
}

/** Loads it once, which finds its includes and its warnings whatever the task, and wherever its members will live. */
export function readModel(name: string, files: Record<string, unknown> | undefined): Model {
  const model = files ? fromRequest(files, name) : fromDisk(name);
  const included = new Map<string, Uint8Array>();

  function readFile(path: string): Uint8Array {
    const bytes = included.get(path) ?? (files ? fromRequest(files, path) : fromDisk(join(dirname(name), path)));
    included.set(path, bytes);
    return bytes;
  }

  const { world, warnings } = loadMjcf(model, { name, readFile });
  world.dispose();
  // A function would keep a task of the user's off worker threads, so it is given only where it is needed.
  return { options: { model, name, ...(included.size > 0 && { readFile }) }, includes: [...included.keys()], warnings: [...warnings] };
}
