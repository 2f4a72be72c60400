// The other files of a model, which the caller's `readFile` gives.
import { describe } from '../../input/checks';
import { messageOf } from '../../input/thrown';
import { MjcfError, type Place } from './error';

export type Source = string | Uint8Array;

/** Gets a path from the model's folder, with forward slashes and no "..", and returns that file. */
export type ReadFile = (relativePath: string) => Source;

/** Where a mesh or a height field gets its data. */
export interface Supply {
  /** Reads its file, if it has one. `format` is its `content_type`, or else its extension. */
  file<Data>(read: (source: Source, format: string) => Data): Data | undefined;
  /** Counts bytes toward the limits. */
  claim(bytes: number): void;
}

/** A root, a drive or the scheme of a URL. */
const ABSOLUTE = /^(\/|[a-z][a-z\d+.-]*:)/i;

/** Without "." and "..". None if it leaves the folder. */
function normalise(written: string): string | undefined {
  const path = written.replaceAll('\\', '/');
  if (ABSOLUTE.test(path)) return undefined;
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part !== '..') parts.push(...(part === '' || part === '.' ? [] : [part]));
    else if (parts.pop() === undefined) return undefined;
  }
  return parts.join('/');
}

export const folderOf = (path: string): string => path.replace(/[^/\\]*$/, '');

/** An absolute path stays as it is. */
export const joined = (folder: string, path: string): string =>
  folder === '' || ABSOLUTE.test(path.replaceAll('\\', '/')) ? path : `${folder.replace(/[/\\]$/, '')}/${path}`;

/** The first of these paths that can be read. `kind` says what the file is for. */
export function fetchFile(place: Place, kind: string, tried: string[], readFile: ReadFile | undefined): [path: string, source: Source] {
  const paths = [...new Set(tried.flatMap((path) => normalise(path) ?? []))];
  if (paths.length === 0)
    throw new MjcfError(
      place,
      `the ${kind} ${JSON.stringify(tried[0])} is outside the model's folder. Move the file into it, or <include> the model from a folder that holds both.`,
    );
  // In full, since the paths of meshes are long and differ at their ends.
  const name = JSON.stringify(paths[0]);
  if (!readFile) throw new MjcfError(place, `to ${kind === 'include' ? kind : `read the ${kind}`} ${name}, give the option readFile.`);
  let cause: unknown;
  for (const path of paths) {
    try {
      const source: unknown = readFile(path);
      if (typeof source === 'string') return [path, source];
      if (ArrayBuffer.isView(source)) return [path, new Uint8Array(source.buffer, source.byteOffset, source.byteLength)];
      throw new TypeError(`readFile must return text or bytes at once, got ${describe(source)}.`);
    } catch (error) {
      cause ??= error;
    }
  }
  throw new MjcfError(place, `the ${kind} ${name} cannot be read: ${messageOf(cause)}`, cause);
}
