import type { ThreadPool, World } from '../index';
import { text as anyText, wrongType } from '../input/checks';
import { readOptions } from '../input/options';
import { openPool } from '../inside';
import { buildScene } from './build';
import { CODE_OPTIONS, type CodeOptions } from './code';
import { readScene } from './read';

/** The options of {@link loadScene}. */
export interface LoadOptions extends CodeOptions {
  /** What errors call the file. Default: `'scene'`. */
  name?: string;
  /** The world's pool of threads. Default: none. */
  threads?: ThreadPool;
}

/**
 * Makes a world from a scene file.
 *
 * @param text - YAML or JSON: the file's text, or its bytes in UTF-8 or in UTF-16 with a byte-order mark.
 * @throws {@link SceneError} with the line and column of the first thing that is wrong.
 */
export function loadScene(text: string | Uint8Array, options?: LoadOptions): World {
  const { name = 'scene', ...rest } = readOptions({ ...CODE_OPTIONS, name: anyText, threads: openPool }, options, 'loadScene');
  if (typeof text !== 'string' && !ArrayBuffer.isView(text)) throw wrongType('loadScene', 'text', 'a string or a Uint8Array', text);
  return readScene(text, name, (data) => buildScene(data, rest));
}
