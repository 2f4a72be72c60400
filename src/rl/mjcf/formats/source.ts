// What the readers of meshes and height fields share. Each throws a plain error, to which its caller adds the file's name.
import { decode, lineAndColumn } from '../../../input/decode';
import type { Source } from '../files';

export interface Triangles {
  /** x, y and z of each. */
  vertices: Float32Array;
  /** Three vertices for each triangle, anticlockwise from outside. With none, the surface is the hull of the vertices. */
  corners: ArrayLike<number>;
  /** The triangles that run against the concave polygon that they are a part of, and so take away from it. */
  reversed?: ReadonlySet<number>;
}

export const DECIMAL = String.raw`[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?`;

export function bytesOf(source: Source): DataView {
  if (typeof source === 'string') throw new Error('it is binary, so readFile must return its bytes and not text.');
  return new DataView(source.buffer, source.byteOffset, source.byteLength);
}

/** Names and comments may be in any encoding, since only numbers are read. */
export function textOf(source: Source): string {
  const { text, garbled } = decode(source);
  if (garbled && text.includes('\0')) throw new Error(garbled.reason);
  if (text.startsWith('version https://git-lfs')) throw new Error('it is only a pointer of Git LFS. Run "git lfs pull".');
  return text;
}

export function refuseLine(text: string, at: number, wanted: string): never {
  const [line] = text.slice(at, at + 80).split('\n');
  throw new Error(`line ${lineAndColumn(text, at)[0]} must be ${wanted}, got ${JSON.stringify(line.trim())}.`);
}

export function assertLength({ byteLength }: DataView, wanted: number, content: string): void {
  if (byteLength !== wanted)
    throw new Error(`it is ${byteLength < wanted ? 'cut short' : 'too long'}: ${content} take ${wanted} bytes, and it has ${byteLength}.`);
}

/** Little-endian, and at any alignment. */
export const floatsAt = (bytes: DataView, at: number, length: number): Float32Array =>
  new Float32Array(length).map((_, i) => bytes.getFloat32(at + 4 * i, true));
