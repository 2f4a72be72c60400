// Compiles the kernel once, when the first world needs it.
import { binary } from './generated/binary';

let compiled: WebAssembly.Module | undefined;

export function kernelModule(): WebAssembly.Module {
  return (compiled ??= compile());
}

function compile(): WebAssembly.Module {
  if (typeof WebAssembly !== 'object') throw new Error('new World: tautline needs WebAssembly, which this runtime lacks or has switched off.');
  const bytes = decodeBase64(binary);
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

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** `atob` and `Buffer` belong to the host, and not every host has one. */
function decodeBase64(encoded: string): Uint8Array<ArrayBuffer> {
  const values = new Uint8Array(128);
  for (let i = 0; i < ALPHABET.length; i++) values[ALPHABET.charCodeAt(i)] = i;
  const padding = encoded.endsWith('==') ? 2 : encoded.endsWith('=') ? 1 : 0;
  const bytes = new Uint8Array((encoded.length / 4) * 3);
  for (let from = 0, to = 0; from < encoded.length; from += 4, to += 3) {
    const second = values[encoded.charCodeAt(from + 1)];
    const third = values[encoded.charCodeAt(from + 2)];
    bytes[to] = (values[encoded.charCodeAt(from)] << 2) | (second >> 4);
    bytes[to + 1] = (second << 4) | (third >> 2);
    bytes[to + 2] = (third << 6) | values[encoded.charCodeAt(from + 3)];
  }
  return bytes.subarray(0, bytes.length - padding);
}
