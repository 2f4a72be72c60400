// Compiles the kernel once, when the first world needs it.
import { unpackKernel } from './unpack';

let compiled: WebAssembly.Module | undefined;

export function kernelModule(): WebAssembly.Module {
  return (compiled ??= compile());
}

function compile(): WebAssembly.Module {
  if (typeof WebAssembly !== 'object') throw new Error('new World: tautline needs WebAssembly, which this runtime lacks or has switched off.');
  try {
    return new WebAssembly.Module(unpackKernel());
  } catch (cause) {
    throw new Error(
      "new World: the WebAssembly kernel could not be compiled. If the page has a Content-Security-Policy, add 'wasm-unsafe-eval' to its script-src. " +
        'If not, the runtime may lack WebAssembly SIMD (Chrome 91, Firefox 89, Safari 16.4 and Node 16.4 have it).',
      { cause },
    );
  }
}
