// Turns the text that .config/pack-kernel.mjs writes back into the kernel.
import { binary, byteLength, dictionary, firstPage, locals, unpacker } from './generated/binary';

const ZERO = 40;
/** Bytes for the addresses of the words. */
const INDEX = 32768;
const PAGE = 65536;

/** Returns where it ended. A digit from 64 on gives the two high bits of the next. */
function readBytes(text: string, bytes: Uint8Array, to: number): number {
  for (let at = 0; at < text.length; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit < 64) bytes[to++] += digit;
    else bytes[to] = digit << 6;
  }
  return to;
}

function copyText(text: string, bytes: Uint8Array, to: number): number {
  for (let at = 0, end = text.length; at < end; at++) bytes[to + at] = text.charCodeAt(at);
  return to + text.length;
}

export function unpackKernel(): Uint8Array<ArrayBuffer> {
  const memory = new WebAssembly.Memory({ initial: Math.ceil((INDEX + dictionary.length + binary.length + locals.length + byteLength) / PAGE) });
  const bytes = new Uint8Array(memory.buffer);
  const module = new WebAssembly.Module(bytes.subarray(0, readBytes(unpacker, bytes, 0)));
  const { unpack } = new WebAssembly.Instance(module, { env: { memory } }).exports as { unpack: (...places: number[]) => void };
  const code = readBytes(dictionary, bytes, INDEX);
  const local = copyText(binary, bytes, code);
  const end = copyText(locals, bytes, local);
  unpack(INDEX, code, local, end, firstPage);
  return bytes.subarray(end, end + byteLength);
}
