// Turns the texts that .config/packing/ writes back into the kernel.

/** Addresses: the start and end of the bytes before a part's functions, of the functions, and the end of the bytes after them. */
type Places = readonly number[];

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Packed {
  readonly core: string;
  readonly corePlaces: Places;
  readonly rest: string;
  readonly restPlaces: Places;
  /** Its module, as plain text. */
  readonly unpacker: string;
  /** In the kernel's order. They are keys, so that the bundle shortens them as it does their uses. */
  readonly exportNames: object;
  /** The size of the unpacker's memory, and what goes where in it. */
  readonly pages: number;
  readonly wordsAt: number;
  readonly moduleAt: number;
  readonly textAt: number;
  /** Of the table of functions that the kernel imports. */
  readonly tableSize: number;
}

/** The functions of src/kernel/unpacker/index.ts. */
interface UnpackerExports {
  begin(text: number, ranges: number): void;
  readWords(to: number, end: number): void;
  readBytes(to: number, end: number): void;
  readFunction(to: number): number;
}

/** Not every host has it, and the result is the same without. */
declare const TextEncoder: (new () => { encodeInto(text: string, to: Uint8Array): unknown }) | undefined;

function copyText(text: string, to: Uint8Array): void {
  // At start-up the loop is cold, and takes a third as long as all the unpacking.
  if (typeof TextEncoder === 'function') new TextEncoder().encodeInto(text, to);
  else for (let at = 0, end = text.length; at < end; at++) to[at] = text.charCodeAt(at);
}

/** As src/kernel/unpacker/digits.ts does, which cannot read itself: digits from "#" up without the backslash, and two of them from 82 up. */
export function readPlain(text: string): Bytes {
  const bytes = [];
  for (let at = 0, high = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const digit = code - (code > 92 ? 36 : 35);
    if (high || digit < 82) bytes.push(high + digit);
    high = high || digit < 82 ? 0 : 82 + 91 * (digit - 82);
  }
  return new Uint8Array(bytes);
}

/** The model reads the rest with what it has learnt from the core, and can do so once. */
type Reading = [core: Bytes, readWhole: () => Bytes];

function startReading(packed: Packed): Reading {
  const { wordsAt, moduleAt, textAt } = packed;
  const memory = new WebAssembly.Memory({ initial: packed.pages });
  const bytes = new Uint8Array(memory.buffer);
  const call = new WebAssembly.Instance(new WebAssembly.Module(readPlain(packed.unpacker)), { env: { memory } }).exports as unknown as UnpackerExports;

  function read(text: string, [head, headEnd, code, codeEnd, end]: Places): Bytes {
    copyText(text, bytes.subarray(textAt));
    call.begin(textAt, 0);
    if (head === moduleAt) call.readWords(wordsAt, moduleAt);
    call.readBytes(head, headEnd);
    // One call a function, because an engine changes to its optimised code only between calls.
    for (let to = code; to < codeEnd;) to = call.readFunction(to);
    call.readBytes(codeEnd, end);
    return bytes.slice(moduleAt, end);
  }

  return [read(packed.core, packed.corePlaces), () => read(packed.rest, packed.restPlaces)];
}

/** A program that needs the rest mostly does so at once. The model's 7 MB are not worth keeping for one that needs it later. */
const begun = /* @__PURE__ */ new Map<Packed, WeakRef<Reading>>();

/** Returns the core, or the whole kernel. */
export function unpack(packed: Packed, isWhole: boolean): Bytes {
  const reading = (isWhole && begun.get(packed)?.deref()) || startReading(packed);
  if (isWhole) begun.delete(packed);
  else begun.set(packed, new WeakRef(reading));
  return isWhole ? reading[1]() : reading[0];
}

/** The exports of the core or the whole kernel, under their names. */
export function nameExports({ exportNames }: Packed, { exports }: WebAssembly.Instance): object {
  const values = Object.values(exports);
  return Object.fromEntries(Object.keys(exportNames).map((name, place) => [name, values[place]]));
}
