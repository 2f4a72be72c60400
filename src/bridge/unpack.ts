// Turns the texts that .config/packing/ writes back into the kernel.

interface Part {
  readonly main: string;
  readonly locals: string;
  /** Addresses: the start and end of the bytes before its functions, of the functions, and the end of the bytes after them. */
  readonly places: readonly number[];
}

export interface Packed {
  /** The bytes of its module. */
  readonly unpacker: readonly number[];
  /** The size of the unpacker's memory, and what goes where in it. */
  readonly pages: number;
  readonly wordsAt: number;
  readonly moduleAt: number;
  readonly textAt: number;
  readonly core: Part;
  readonly rest: Part;
  /** Of the table of functions that the kernel imports. */
  readonly tableSize: number;
}

/** The functions of src/kernel/unpacker/index.ts. */
interface UnpackerExports {
  begin(mode: number, main: number, locals: number, ranges: number): void;
  readWords(to: number, end: number): void;
  readBytes(to: number, end: number): void;
  readFunction(to: number): number;
}

// The modes of src/kernel/unpacker/numbers.ts.
const PLAIN = 0;
const LEARN = 1;
const DECODE = 2;

function copyText(text: string, bytes: Uint8Array, to: number): number {
  for (let at = 0, end = text.length; at < end; at++) bytes[to + at] = text.charCodeAt(at);
  return to + text.length;
}

/** Returns the core, or the whole kernel. For that the model first learns from the core, which takes several times as long. */
export function unpack({ unpacker, pages, wordsAt, moduleAt, textAt, core, rest }: Packed, isWhole: boolean): Uint8Array<ArrayBuffer> {
  const memory = new WebAssembly.Memory({ initial: pages });
  const bytes = new Uint8Array(memory.buffer);
  const call = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(unpacker)), { env: { memory } }).exports as unknown as UnpackerExports;

  function read(part: Part, mode: number): Uint8Array<ArrayBuffer> {
    const [head, headEnd, code, codeEnd, end] = part.places;
    const localsAt = copyText(part.main, bytes, textAt);
    copyText(part.locals, bytes, localsAt);
    call.begin(mode, textAt, localsAt, 0);
    if (part === core) call.readWords(wordsAt, moduleAt);
    call.readBytes(head, headEnd);
    // One call a function, because an engine changes to its optimised code only between calls.
    for (let to = code; to < codeEnd;) to = call.readFunction(to);
    call.readBytes(codeEnd, end);
    return bytes.subarray(moduleAt, end);
  }

  if (!isWhole) return read(core, PLAIN);
  read(core, LEARN);
  return read(rest, DECODE);
}
