// Turns the texts that .config/packing/ writes back into the kernel.

/** Addresses: the start and end of the bytes before a part's functions, of the functions, and the end of the bytes after them. */
type Places = readonly number[];

export interface Packed {
  /** The core: plain words, and coded operands. */
  readonly words: string;
  readonly operands: string;
  readonly corePlaces: Places;
  /** All coded. */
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
  begin(forWords: number, forOperands: number, words: number, operands: number, ranges: number): void;
  readWords(to: number, end: number): void;
  readBytes(to: number, end: number): void;
  readFunction(to: number): number;
}

// The modes of src/kernel/unpacker/numbers.ts.
const PLAIN = 0;
const LEARN = 1;
const DECODE = 2;

/** Not every host has it, and the result is the same without. */
declare const TextEncoder: (new () => { encodeInto(text: string, to: Uint8Array): unknown }) | undefined;

function copyText(text: string, to: Uint8Array): void {
  // At start-up the loop is cold, and takes a third as long as all the unpacking.
  if (typeof TextEncoder === 'function') new TextEncoder().encodeInto(text, to);
  else for (let at = 0, end = text.length; at < end; at++) to[at] = text.charCodeAt(at);
}

/** As src/kernel/unpacker/digits.ts does, which cannot read itself: digits from "#" up without the backslash, and two of them from 82 up. */
export function readPlain(text: string): Uint8Array<ArrayBuffer> {
  const bytes = [];
  for (let at = 0, high = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const digit = code - (code > 92 ? 36 : 35);
    if (high || digit < 82) bytes.push(high + digit);
    high = high || digit < 82 ? 0 : 82 + 91 * (digit - 82);
  }
  return new Uint8Array(bytes);
}

/** Returns the core, or the whole kernel. For that the model first learns from the core's words, which takes several times as long. */
export function unpack(packed: Packed, isWhole: boolean): Uint8Array<ArrayBuffer> {
  const { wordsAt, moduleAt, textAt } = packed;
  const memory = new WebAssembly.Memory({ initial: packed.pages });
  const bytes = new Uint8Array(memory.buffer);
  const call = new WebAssembly.Instance(new WebAssembly.Module(readPlain(packed.unpacker)), { env: { memory } }).exports as unknown as UnpackerExports;

  function read(words: string, operands: string, [head, headEnd, code, codeEnd, end]: Places, mode: number): Uint8Array<ArrayBuffer> {
    copyText(words, bytes.subarray(textAt));
    copyText(operands, bytes.subarray(textAt + words.length));
    call.begin(mode, DECODE, textAt, textAt + words.length, 0);
    if (mode !== DECODE) call.readWords(wordsAt, moduleAt);
    call.readBytes(head, headEnd);
    // One call a function, because an engine changes to its optimised code only between calls.
    for (let to = code; to < codeEnd;) to = call.readFunction(to);
    call.readBytes(codeEnd, end);
    return bytes.subarray(moduleAt, end);
  }

  const core = read(packed.words, packed.operands, packed.corePlaces, isWhole ? LEARN : PLAIN);
  return isWhole ? read('', packed.rest, packed.restPlaces, DECODE) : core;
}

/** The exports of the core or the whole kernel, under their names. */
export function nameExports({ exportNames }: Packed, { exports }: WebAssembly.Instance): object {
  const values = Object.values(exports);
  return Object.fromEntries(Object.keys(exportNames).map((name, place) => [name, values[place]]));
}
