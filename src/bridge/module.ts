// Compiles the kernel once, when the first world needs it.
import { binary, codes, pages } from './generated/binary';

let compiled: WebAssembly.Module | undefined;

export function kernelModule(): WebAssembly.Module {
  return (compiled ??= compile());
}

function compile(): WebAssembly.Module {
  if (typeof WebAssembly !== 'object') throw new Error('new World: tautline needs WebAssembly, which this runtime lacks or has switched off.');
  const bytes = decodeBinary();
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    throw new Error(
      "new World: the WebAssembly kernel could not be compiled. If the page has a Content-Security-Policy, add 'wasm-unsafe-eval' to its script-src. " +
        'If not, the runtime may lack WebAssembly SIMD (Chrome 91, Firefox 89, Safari 16.4 and Node 16.4 have it).',
      { cause },
    );
  }
}

/** Each byte is one character, or one of `pages` and another. That gzips far better than base64. */
function decodeBinary(): Uint8Array<ArrayBuffer> {
  const pageStarts = new Uint16Array(128);
  for (let i = 0; i < pages.length; i++) pageStarts[pages.charCodeAt(i)] = 128 * (i + 1);
  const byteOf = new Uint8Array(128 * (pages.length + 1));
  for (let at = 0, byte = 0; at < codes.length; at++) {
    const start = pageStarts[codes.charCodeAt(at)];
    byteOf[start + codes.charCodeAt(start > 0 ? ++at : at)] = byte++;
  }
  const bytes = new Uint8Array(binary.length);
  let count = 0;
  for (let at = 0; at < binary.length; at++) {
    const first = binary.charCodeAt(at);
    const start = pageStarts[first];
    bytes[count++] = byteOf[start > 0 ? start + binary.charCodeAt(++at) : first];
  }
  return bytes.subarray(0, count);
}
