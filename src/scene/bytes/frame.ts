// The frame round a serialized world. Every version of the format keeps it, so any release can tell damage from a newer format.
//   8 bytes   the signature
//   uint32    the version of the format
//   uint32    the length of the whole
//   sections  each is 4 letters, uint32 bytes as stored, uint32 bytes once inflated, and raw deflate (RFC 1951), or for GEOM the bytes as they are
//   uint32    the CRC-32 of all before it
// Numbers are little-endian.
/* global TextEncoder */
import crc32 from 'crc-32';
import { deflateSync, inflateSync } from 'fflate/browser';
import { spellCount } from '../limits';

export const FORMAT_VERSION = 2;

/** As in PNG: the high bit and the line ends show whether it was carried as text. */
const SIGNATURE = Uint8Array.from('\x89TAUT\r\n\x1a', (character) => character.charCodeAt(0));
const [VERSION_AT, LENGTH_AT, HEADER_BYTES] = [8, 12, 16];
const SECTION_HEADER_BYTES = 12;
const CHECKSUM_BYTES = 4;
/** Deflate cannot do better (zlib's technical details). */
const MOST_RATIO = 1032;
/** Deflate would take seconds over a level, and gain little on its floats. */
const UNDEFLATED = 'GEOM';

/** What is wrong with the bytes that {@link deserialize} was given. */
export class BytesError extends Error {
  /** `'foreign'` is no serialized world at all, `'newer'` needs a later release, and `'unmatched'` needs other `shapes` or `colliders`. */
  readonly code: 'foreign' | 'truncated' | 'altered' | 'newer' | 'tooLarge' | 'unmatched';

  /** @internal */
  constructor(code: BytesError['code'], reason: string, cause?: unknown) {
    super(`deserialize: ${reason}`, cause === undefined ? undefined : { cause });
    this.name = 'BytesError';
    this.code = code;
  }
}

export const altered = (sign: string, cause?: unknown): BytesError => new BytesError('altered', `these bytes were damaged or altered: ${sign}`, cause);

const wrongLength = (): BytesError => altered('a section does not have the length that it declares.');

const checksumOf = (bytes: Uint8Array): number => crc32.buf(bytes.subarray(0, -CHECKSUM_BYTES)) >>> 0;
const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

const lengthOf = (parts: readonly Uint8Array[]): number => parts.reduce((sum, { length }) => sum + length, 0);

/** @param geometry - The parts of that section, if there are any. */
export function writeFrame(sections: Record<string, Uint8Array>, geometry: readonly Uint8Array[]): Uint8Array {
  const packed = Object.entries(sections).map(([tag, raw]) => ({ tag, length: raw.length, stored: [deflateSync(raw, { level: 1 })] as readonly Uint8Array[] }));
  if (geometry.length > 0) packed.push({ tag: UNDEFLATED, length: lengthOf(geometry), stored: geometry });
  const bytes = new Uint8Array(packed.reduce((length, { stored }) => length + SECTION_HEADER_BYTES + lengthOf(stored), HEADER_BYTES + CHECKSUM_BYTES));
  const view = viewOf(bytes);
  bytes.set(SIGNATURE);
  view.setUint32(VERSION_AT, FORMAT_VERSION, true);
  view.setUint32(LENGTH_AT, bytes.length, true);
  let at = HEADER_BYTES;
  for (const { tag, length, stored } of packed) {
    bytes.set(new TextEncoder().encode(tag), at);
    view.setUint32(at + 4, lengthOf(stored), true);
    view.setUint32(at + 8, length, true);
    at += SECTION_HEADER_BYTES;
    for (const part of stored) {
      bytes.set(part, at);
      at += part.length;
    }
  }
  view.setUint32(at, checksumOf(bytes), true);
  return bytes;
}

/** Inflates the section with that tag, if there is one and it has at most `most` bytes. */
export type Sections = (tag: string, most: number) => Uint8Array | undefined;

export function readFrame(bytes: Uint8Array): Sections {
  assertSigned(bytes);
  assertWhole(bytes);
  const view = viewOf(bytes);
  const end = bytes.length - CHECKSUM_BYTES;
  return (tag, most) => {
    for (let at = HEADER_BYTES; at + SECTION_HEADER_BYTES <= end; at += SECTION_HEADER_BYTES + view.getUint32(at + 4, true)) {
      if (String.fromCharCode(...bytes.subarray(at, at + 4)) !== tag) continue;
      const stored = bytes.subarray(at + SECTION_HEADER_BYTES, end).subarray(0, view.getUint32(at + 4, true));
      const length = view.getUint32(at + 8, true);
      if (length > most) throw new BytesError('tooLarge', `a section holds ${spellCount(length)} bytes, and its limit is ${spellCount(most)}.`);
      if (tag !== UNDEFLATED) return inflate(stored, length);
      if (stored.length !== length) throw wrongLength();
      return stored;
    }
    return undefined;
  };
}

function inflate(stored: Uint8Array, length: number): Uint8Array {
  try {
    // The one spare byte shows whether there is more than was declared.
    const raw = length <= MOST_RATIO * stored.length && inflateSync(stored, { out: new Uint8Array(length + 1) });
    if (raw && raw.length === length) return raw;
  } catch (cause) {
    throw altered('a section cannot be inflated.', cause);
  }
  throw wrongLength();
}

function assertSigned(bytes: Uint8Array): void {
  const start = bytes.subarray(0, SIGNATURE.length);
  if (start.every((byte, i) => byte === SIGNATURE[i])) return;
  if (String.fromCharCode(...bytes.subarray(0, 12)).includes('TAUT')) throw altered('their signature is changed. Were they stored or sent as text?');
  throw new BytesError('foreign', 'these bytes are not a serialized world, or their start is damaged. For a scene file, use loadScene.');
}

function assertWhole(bytes: Uint8Array): void {
  const has = spellCount(bytes.length);
  if (bytes.length < HEADER_BYTES + CHECKSUM_BYTES) throw new BytesError('truncated', `these bytes are truncated: there are only ${has}.`);
  const view = viewOf(bytes);
  const [version, length] = [view.getUint32(VERSION_AT, true), view.getUint32(LENGTH_AT, true)];
  const newer = `version ${version} of the format, which is newer than the ${FORMAT_VERSION} that this release reads`;
  if (bytes.length < length) throw new BytesError('truncated', `these bytes are truncated: there are ${has} of ${spellCount(length)}.`);
  if (bytes.length > length) throw altered(`there are ${has} where ${spellCount(length)} were written.`);
  if (view.getUint32(length - CHECKSUM_BYTES, true) !== checksumOf(bytes)) {
    throw altered(`their checksum does not match${version > FORMAT_VERSION ? `, and they claim ${newer}` : ''}.`);
  }
  if (version > FORMAT_VERSION) throw new BytesError('newer', `this world has ${newer}. Upgrade tautline.`);
  if (version < 1) throw altered('there is no version 0 of the format.');
}
