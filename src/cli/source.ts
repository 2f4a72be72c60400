// A file that the command is given: its bytes, and what kind they are.
import { open } from 'node:fs/promises';
import { luaLimits } from '../lua';
import { sceneLimits } from '../scene';
import { Failure, failureOf } from './failure';

export interface Source {
  path: string;
  kind: 'scene' | 'script' | 'world';
  bytes: Uint8Array;
}

/** The start of a serialized world's signature. The rest is line ends, and `deserialize` explains any harm to those. */
const SIGNATURE = Buffer.from('\x89TAUT', 'latin1');
/** A world has no more memory than this. */
const LARGEST_WORLD = 2 * 1024 * 1024 * 1024;
const MOST_BYTES = { scene: sceneLimits.size, script: luaLimits.sourceBytes, world: LARGEST_WORLD };

function kindOf(path: string, start: Buffer): Source['kind'] {
  if (start.subarray(0, SIGNATURE.length).equals(SIGNATURE)) return 'world';
  return /\.lua$/i.test(path) ? 'script' : 'scene';
}

/** By chunks, since a pipe tells no size and may have no end. */
async function read(path: string): Promise<Source> {
  const file = await open(path);
  try {
    const stats = await file.stat();
    if (stats.isDirectory()) throw new Failure(`${path}: this is a folder. Name a file in it.`);
    const chunks: Buffer[] = [];
    let [length, kind] = [0, kindOf(path, Buffer.alloc(0))];
    for await (const chunk of file.createReadStream({ autoClose: false }) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if (length < SIGNATURE.length) kind = kindOf(path, Buffer.concat(chunks));
      length += chunk.length;
      if (Math.max(length, stats.size) > MOST_BYTES[kind]) {
        throw new Failure(`${path}: the file is too large: the limit for a ${kind} is ${MOST_BYTES[kind].toLocaleString('en-US')} bytes.`);
      }
    }
    return { path, kind, bytes: Buffer.concat(chunks) };
  } finally {
    await file.close();
  }
}

export const readSource = (path: string): Promise<Source> =>
  read(path).catch((error: unknown) => {
    throw failureOf(path, error);
  });
