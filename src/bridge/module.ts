// Compiles the kernel's core when the first world needs it, and the whole kernel when the first world needs more.
import type { KernelExports } from './exports';
import { packed } from './generated/binary';
import { nameExports, unpack } from './unpack';

let core: WebAssembly.Module | undefined;
let whole: WebAssembly.Module | undefined;

export function coreModule(): WebAssembly.Module {
  return (core ??= compileCore());
}

/**
 * Starts the core `module` on the memory among `imports`. It calls `onReplace` when that moves from the core to the whole kernel.
 * The exports of the core stay valid even then, but reach the rest more slowly.
 */
export function instantiate(module: WebAssembly.Module, imports: WebAssembly.ModuleImports, onReplace: (call: KernelExports) => void): KernelExports {
  let replacement: KernelExports | undefined;
  const env = {
    ...imports,
    table: new WebAssembly.Table({ element: 'anyfunc', initial: packed.tableSize }),
    loadRest() {
      if (replacement) return;
      whole ??= new WebAssembly.Module(unpack(packed, true));
      replacement = exportsOf(whole);
      onReplace(replacement);
    },
  };
  const exportsOf = (code: WebAssembly.Module) => nameExports(packed, new WebAssembly.Instance(code, { env })) as KernelExports;
  // Only the core writes the static data, so every world passes through it.
  const first = exportsOf(module);
  if (whole) env.loadRest();
  return replacement ?? first;
}

function compileCore(): WebAssembly.Module {
  if (typeof WebAssembly !== 'object') throw new Error('new World: tautline needs WebAssembly, which this runtime lacks or has switched off.');
  try {
    return new WebAssembly.Module(unpack(packed, false));
  } catch (cause) {
    throw new Error(
      "new World: the WebAssembly kernel could not be compiled. If the page has a Content-Security-Policy, add 'wasm-unsafe-eval' to its script-src. " +
        'If not, the runtime may lack WebAssembly SIMD (Chrome 91, Firefox 89, Safari 16.4 and Node 16.4 have it).',
      { cause },
    );
  }
}
