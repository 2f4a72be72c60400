// A serialized world has these sections:
//   WRLD  JSON of its scene, time and tick count. It is all that a later release needs, and knows nothing of the kernel's memory.
//   GEOM  the arrays of that scene's shapes and models.
//   RLSE  which release wrote the next two. Any other passes them by.
//   FLDS, MEMY  the cache: contacts, sleep and all else that decides the last bit of the ticks to come.
/* global TextDecoder, TextEncoder */
import type { ThreadPool, World } from '../../index';
import { between, flag, wholeBetween, wrongType } from '../../input/checks';
import { readOptions } from '../../input/options';
import { openPool, readCache, setTime, THIS_RELEASE, writeCache } from '../../inside';
import { buildScene } from '../build';
import { CodeFault } from '../build/code';
import { CODE_OPTIONS, type CodeOptions } from '../code';
import { DataFault } from '../data';
import { beginSaving, describeWorld, SAVING_OPTIONS, type SavingOptions } from '../describe';
import { spellCount } from '../limits';
import { checkScene } from '../schema';
import { compactJson } from '../write/json';
import { buildFormer, describeFormer } from './former-shapes';
import { altered, BytesError, readFrame, type Sections, writeFrame } from './frame';
import { GeometryWriter, unpackGeometry } from './geometry';
import { openStreamsRound, writeStreams } from './streams';

export { BytesError } from './frame';

/** The options of {@link serialize}. */
export interface SerializeOptions extends SavingOptions {
  /** False leaves out what only this release can use. The bytes are far fewer, and open as they would in a later release. Default: true. */
  exact?: boolean;
}

/** The options of {@link deserialize}. */
export interface DeserializeOptions extends CodeOptions {
  /** False opens them as a later release would: contacts are found anew, and what slept wakes. Every value is checked either way. Default: true. */
  exact?: boolean;
  /** The world's pool of threads. Default: none. */
  threads?: ThreadPool;
}

/** Bytes. The first is below the longest string of every engine, and the second is what the kernel can address. */
const MOST_TEXT = 256 * 1024 * 1024;
const MOST_MEMORY = 2048 * 1024 * 1024;

const decode = (bytes: Uint8Array | undefined): string => new TextDecoder().decode(bytes);

function encode(text: string): Uint8Array {
  const bytes = new TextEncoder().encode(text);
  if (bytes.length <= MOST_TEXT) return bytes;
  throw new RangeError(`serialize: this world is too large: it needs ${spellCount(bytes.length)} bytes of text, and the limit is ${spellCount(MOST_TEXT)}.`);
}

/**
 * Writes a world as bytes, to store or to send. The same release goes on from them bit for bit, and any later one opens them whole.
 * Listeners and grabs are left out.
 *
 * @throws A `TypeError` that names what bytes cannot hold, such as a custom shape that is not among `shapes`, or a function in `userData`.
 */
export function serialize(world: World, options?: SerializeOptions): Uint8Array {
  const { exact = true, ...rest } = readOptions({ ...SAVING_OPTIONS, exact: flag }, options, 'serialize');
  const geometry = new GeometryWriter();
  const saving = beginSaving(world, 'serialize', rest, (numbers) => geometry.add(numbers));
  const scene = describeWorld(saving);
  const cache = exact ? readCache(world) : undefined;
  const formerShapes = cache?.formerShapes.map((placed) => describeFormer(saving, placed));
  const streams = exact ? writeStreams(saving.streams) : undefined;
  const WRLD = encode(compactJson({ time: world.time, tickCount: world.tickCount, scene: { ...scene, shapes: saving.shapes.named }, formerShapes, streams }));
  return writeFrame({ WRLD, ...(cache && { RLSE: encode(THIS_RELEASE), FLDS: encode(cache.fields), MEMY: cache.memory }) }, geometry.parts);
}

/**
 * Makes a world from what {@link serialize} wrote, in this release or an earlier one.
 *
 * @throws {@link BytesError} if the bytes are truncated, altered or from a newer format, or do not match the `shapes` and `colliders` that were given.
 */
export function deserialize(bytes: Uint8Array | ArrayBuffer, options?: DeserializeOptions): World {
  const { exact = true, ...rest } = readOptions({ ...CODE_OPTIONS, exact: flag, threads: openPool }, options, 'deserialize');
  const sections = readFrame(asBytes(bytes));
  const description = sections('WRLD', MOST_TEXT);
  const geometry = sections('GEOM', MOST_MEMORY);
  const isExact = exact && decode(sections('RLSE', MOST_TEXT)) === THIS_RELEASE;
  const cache = isExact && readStoredCache(sections);
  try {
    const { time, tickCount, scene, formerShapes, streams } = JSON.parse(decode(description)) as Record<string, unknown>;
    unpackGeometry(scene, geometry);
    return buildScene(checkScene(scene, Infinity), rest, (loading, shapes) => {
      const { world } = loading;
      setTime(world, between(0, Number.MAX_VALUE)(time, 'world', 'time'), wholeBetween(0, Number.MAX_SAFE_INTEGER)(tickCount, 'world', 'tickCount'));
      if (!cache) return;
      const former = (formerShapes as unknown[]).map((written) => buildFormer(loading, shapes, written));
      openStreamsRound(world, streams, () => writeCache(world, { ...cache, formerShapes: former }));
    });
  } catch (cause) {
    if (cause instanceof CodeFault) throw new BytesError('unmatched', cause.message, cause.cause);
    const place = cause instanceof DataFault ? ` at ${cause.path.join('.')}` : '';
    throw altered(`the world in them is not valid${place}: ${(cause as Error).message}`, cause);
  }
}

function readStoredCache(sections: Sections): { fields: string; memory: Uint8Array } {
  const [fields, memory] = [sections('FLDS', MOST_TEXT), sections('MEMY', MOST_MEMORY)];
  if (!fields || !memory) throw altered('a section is missing.');
  return { fields: decode(fields), memory };
}

function asBytes(value: unknown): Uint8Array {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (Object.prototype.toString.call(value).endsWith('ArrayBuffer]')) return new Uint8Array(value as ArrayBuffer);
  throw wrongType('deserialize', 'bytes', 'a Uint8Array', value, typeof value === 'string' ? 'For a scene file, use loadScene.' : undefined);
}
