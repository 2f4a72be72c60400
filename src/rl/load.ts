import { anything, callable, text, wrongType } from '../input/checks';
import { readOptions } from '../input/options';
import { readModel } from './mjcf';
import { Warnings } from './mjcf/error';
import type { ReadFile } from './mjcf/files';
import type { Model } from './mjcf/model';
import { makeRobot } from './robot/robot';
import type { Robot } from './robot/types';

/** The options of {@link loadMjcf}. */
export interface MjcfOptions {
  /** Returns an included file, or the bytes of a mesh or a height field. It gets a path from the model's folder, with forward slashes, and never one that leaves it. Default: a model that needs a file is an error. */
  readFile?: (relativePath: string) => string | Uint8Array;
  /** What errors and warnings call the file. Default: `'model'`. */
  name?: string;
}

/**
 * Makes a robot, in a world of its own, from a MuJoCo model.
 *
 * @param xml - MJCF: the file's text, or its bytes in UTF-8 or in UTF-16 with a byte-order mark.
 * @throws {@link MjcfError} with the line of the first thing that is wrong, or that changes the motion and is not supported.
 */
export function loadMjcf(xml: string | Uint8Array, options?: MjcfOptions): Robot {
  return loadModel(xml, options, 'loadMjcf', 'xml').robot;
}

/** `call` and `field` name the source in an error. */
export function loadModel(xml: unknown, options: unknown, call: string, field: string): { model: Model; robot: Robot } {
  const { name = 'model', readFile } = readOptions({ name: text, readFile: anything }, options, call);
  if (typeof xml !== 'string' && !ArrayBuffer.isView(xml)) throw wrongType(call, field, 'a string or a Uint8Array', xml);
  if (typeof xml === 'string' && /^[^<\n]*\.xml$/i.test(xml.slice(0, 4096))) throw wrongType(call, field, "a file's text", xml, 'Read the file first.');
  if (readFile !== undefined) callable(readFile, call, 'readFile');
  const warnings = new Warnings();
  const model = readModel(xml as string | Uint8Array, name, readFile as ReadFile | undefined, warnings);
  return { model, robot: makeRobot(model, warnings) };
}
