// Compiles the kernel's core when the first world needs it, and the whole kernel when the first world needs more.
import type { KernelExports } from './exports';
import { packed } from './generated/binary';
import { type Bytes, nameExports, unpack } from './unpack';

/** The core and then the whole kernel, as far as they have been compiled. */
type Modules = (WebAssembly.Module | undefined)[];

/**
 * How a world runs on a pool of threads. `imports` has its shared memory, `countThreads` and `fork`, and `modules` are made for
 * such a memory. `check` throws if a thread has died. It is a list, since the pool is in another bundle, which spells names in full.
 */
export type Seat = readonly [imports: WebAssembly.ModuleImports, modules: Modules, check: () => void];

export type JoinPool = (unpackKernel: (isWhole: boolean) => Bytes, tableSize: number) => Seat;

const plain: Modules = [];

const unpackKernel = (isWhole: boolean): Bytes => unpack(packed, isWhole);

export function takeSeat(join: JoinPool | undefined): Seat {
  if (join) return join(unpackKernel, packed.tableSize);
  plain[0] ??= compileCore();
  return [{}, plain, () => {}];
}

/**
 * Starts the core on the memory among `imports`. It calls `onReplace` when that moves from the core to the whole kernel.
 * The exports of the core stay valid even then, but reach the rest more slowly.
 */
export function instantiate(modules: Modules, imports: WebAssembly.ModuleImports, onReplace: (call: KernelExports) => void): KernelExports {
  let replacement: KernelExports | undefined;
  const env = {
    ...imports,
    table: new WebAssembly.Table({ element: 'anyfunc', initial: packed.tableSize }),
    loadRest() {
      if (replacement) return;
      replacement = exportsOf((modules[1] ??= new WebAssembly.Module(unpackKernel(true))));
      onReplace(replacement);
    },
  };
  const exportsOf = (code: WebAssembly.Module) => nameExports(packed, new WebAssembly.Instance(code, { env })) as KernelExports;
  // Only the core writes the static data, so every world passes through it.
  const first = exportsOf(modules[0] as WebAssembly.Module);
  if (modules[1]) env.loadRest();
  return replacement ?? first;
}

function compileCore(): WebAssembly.Module {
  if (typeof WebAssembly !== 'object') throw new Error('new World: tautline needs WebAssembly, which this runtime lacks or has switched off.');
  try {
    return new WebAssembly.Module(unpackKernel(false));
  } catch (cause) {
    throw new Error(
      "new World: the WebAssembly kernel could not be compiled. If the page has a Content-Security-Policy, add 'wasm-unsafe-eval' to its script-src. " +
        'If not, the runtime may lack WebAssembly SIMD (Chrome 91, Firefox 89, Safari 16.4 and Node 16.4 have it).',
      { cause },
    );
  }
}
