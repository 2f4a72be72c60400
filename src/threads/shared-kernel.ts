// The kernel for a memory that threads share. It differs from the plain one only in how it imports that.
const IMPORTS = 2;
const PREAMBLE_BYTES = 8;
/** The name of the import, its kind, and that it has no most size. The least size follows. */
const PLAIN_MEMORY = [6, ...Array.from('memory', (letter) => letter.charCodeAt(0)), 2, 0];
const SHARED_WITH_MOST = 3;

const FIRST_PAGES = 4;
/** The kernel's own limit of 2 GB. */
const MOST_PAGES = 0x7fff;

/** In three bytes of LEB128. */
const padded = (value: number): number[] => [128 | (value & 127), 128 | ((value >> 7) & 127), value >> 14];

/** Returns an integer in LEB128, and where it ends. */
function readInteger(bytes: Uint8Array, at: number): [value: number, end: number] {
  if (bytes[at] < 128) return [bytes[at], at + 1];
  const [high, end] = readInteger(bytes, at + 1);
  return [(bytes[at] & 127) + 128 * high, end];
}

function compileShared(bytes: Uint8Array): WebAssembly.Module {
  let section = PREAMBLE_BYTES;
  while (bytes[section] !== IMPORTS) section = readInteger(bytes, section + 1).reduce((size, start) => start + size);
  const [size, start] = readInteger(bytes, section + 1);
  const flags = bytes.findIndex((_, at) => PLAIN_MEMORY.every((byte, i) => bytes[at + i] === byte)) + PLAIN_MEMORY.length - 1;
  const [, end] = readInteger(bytes, flags + 1);
  const head = [
    ...bytes.subarray(0, section + 1),
    ...padded(size + 3),
    ...bytes.subarray(start, flags),
    SHARED_WITH_MOST,
    ...bytes.subarray(flags + 1, end),
    ...padded(MOST_PAGES),
  ];
  const shared = new Uint8Array(head.length + bytes.length - end);
  shared.set(head);
  shared.set(bytes.subarray(end), head.length);
  return new WebAssembly.Module(shared);
}

let modules: WebAssembly.Module[] | undefined;

/** The core and the whole kernel. */
export function sharedModules(unpackKernel: (isWhole: boolean) => Uint8Array): WebAssembly.Module[] {
  return (modules ??= [false, true].map((isWhole) => compileShared(unpackKernel(isWhole))));
}

export function sharedMemory(): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: FIRST_PAGES, maximum: MOST_PAGES, shared: true });
  } catch (cause) {
    throw new RangeError('new World: no shared memory is left for another world. Call dispose() on those that you no longer need, or leave out threads.', {
      cause,
    });
  }
}
