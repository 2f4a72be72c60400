// A PNG image as heights. As in MuJoCo, a height is the first eight bits of a pixel's grey, or of its red.
import { decode, hasPngSignature } from 'fast-png';
import { Unzlib } from 'fflate';
import type { Source } from '../files';
import type { Grid } from './binary';
import { bytesOf } from './source';

const SIGNATURE = 8;
/** A chunk's length, type and checksum. */
const WRAPPING = 12;
/** A slice of this many bytes inflates to at most a thousand times as many. */
const SLICE = 4096;

/**
 * Only the chunks that give the pixels. The decoder would inflate any amount, so the size is checked first.
 * `claim` is told the size, and throws if that is too large.
 */
function essentialsOf(file: Uint8Array, claim: (rows: number, columns: number) => void): Uint8Array {
  const bytes = bytesOf(file);
  const kept = file.slice();
  let [at, end, room] = [SIGNATURE, SIGNATURE, 0];
  const inflater = new Unzlib(({ length }) => {
    if ((room -= length) < 0) throw new Error('it holds more pixels than its header says.');
  });
  for (let type = ''; type !== 'IEND';) {
    const next = at + WRAPPING + (at + WRAPPING > file.length ? 0 : bytes.getUint32(at));
    if (next > file.length) throw new Error('it is cut short.');
    type = String.fromCharCode(...file.subarray(at + 4, at + 8));
    if (type === 'IHDR') {
      const [columns, rows] = [bytes.getUint32(at + 8), bytes.getUint32(at + 12)];
      claim(rows, columns);
      // A pixel has at most eight bytes, and a row one more for each pass.
      room = 8 * rows * (columns + 1);
    }
    if (type === 'IDAT') for (let from = at + 8; from < next - 4; from += SLICE) inflater.push(file.subarray(from, Math.min(from + SLICE, next - 4)));
    if (['IHDR', 'PLTE', 'IDAT', 'IEND'].includes(type)) {
      kept.set(file.subarray(at, next), end);
      end += next - at;
    }
    at = next;
  }
  return kept.subarray(0, end);
}

export function readPng(source: Source, claim: (rows: number, columns: number) => void): Grid {
  bytesOf(source);
  if (!hasPngSignature(source as Uint8Array)) throw new Error('it is not a PNG image.');
  const { width: columns, height: rows, data, depth, channels, palette } = decode(essentialsOf(source as Uint8Array, claim), { checkCrc: true });
  const stride = Math.ceil((columns * depth) / 8);
  const heights = new Float32Array(rows * columns).map((_, i) => {
    // An image begins with its top row.
    const [row, column] = [rows - 1 - Math.floor(i / columns), i % columns];
    const bit = column * depth;
    const sample =
      depth >= 8 ? data[(row * columns + column) * channels] >> (depth - 8) : (data[row * stride + (bit >> 3)] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
    return palette && channels === 1 ? (palette.at(sample)?.[0] ?? 0) : sample;
  });
  return { rows, columns, heights };
}
