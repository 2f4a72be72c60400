import type { RunPart } from './board';

/** What a thread needs to work on one world. */
export interface Workplace {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  tableSize: number;
}

function refuse(): never {
  throw new Error('A task may not call the host.');
}

/** Starts the whole kernel on a world's memory. That writes nothing there, since only the core has data. */
export function startRunner({ module, memory, tableSize }: Workplace): RunPart {
  const functions = Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, refuse]));
  const table = new WebAssembly.Table({ element: 'anyfunc', initial: tableSize });
  return Object.values(new WebAssembly.Instance(module, { env: { ...functions, memory, table } }).exports)[0] as RunPart;
}
