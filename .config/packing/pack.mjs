// Writes the kernel as text, which src/bridge/unpack.ts and src/kernel/unpacker/ read.
import { bodyOf, dataOf, headOf, namesOf } from './assemble.mjs';
import { codedText, plainText } from './digits.mjs';
import { spellFunctions } from './spell.mjs';
import { split } from './split.mjs';
import { padded, readModule, unsigned } from './wasm.mjs';

const PAGE = 65536;
/** Room for the unpacker's tables, the text, and the ranges of its nibbles. */
const PACKING_PAGES = 512;

/** Faster than `flat`, on lists this long. */
const join = (lists) => [].concat(...lists);

/** Returns the dictionary, and for each part its plain text, the module that it completes, and where in that its pieces go. */
function layOut(module, withNames) {
  const defined = module.functions.filter(({ code }) => code);
  const { coreCount, stubs } = module;
  const { dictionary, spellings } = spellFunctions([...defined, ...stubs], module);
  const bodies = [...defined, ...stubs].map((entry) => bodyOf(entry, module));
  const [head, count, core] = [headOf(module), unsigned(defined.length), join(bodies.slice(0, coreCount))];
  const names = withNames ? namesOf(module) : [];
  const coreStart = head.length + 3 + count.length;

  /** The rest is written over the core's stubs, with a new size for the code. */
  function partOf(isCore) {
    const others = (list) => (isCore ? list.slice(defined.length) : list.slice(coreCount, defined.length));
    const code = join([count, core, ...others(bodies)]);
    const tail = join([isCore ? dataOf(module) : [], names]);
    const bytes = join([head, padded(code.length), code, tail]);
    const [from, codeStart] = isCore ? [0, coreStart] : [head.length, coreStart + core.length];
    const functions = [...(isCore ? spellings.slice(0, coreCount) : []), ...others(spellings)];
    const text = plainText(join([isCore ? dictionary : [], bytes.slice(from, coreStart), ...functions, tail]));
    return { bytes, text, places: [from, coreStart, codeStart, bytes.length - tail.length, bytes.length] };
  }
  return { dictionary, parts: [partOf(true), partOf(false)] };
}

/** Returns a function that reads one part after another, checks what comes out, and returns the ranges of its nibbles. */
function startUnpacker(unpacker, dictionary, parts) {
  const memory = new WebAssembly.Memory({ initial: PACKING_PAGES });
  const call = new WebAssembly.Instance(new WebAssembly.Module(unpacker), { env: { memory } }).exports;
  const wordsAt = call.firstFree();
  const moduleAt = wordsAt + dictionary.length;
  const textAt = moduleAt + Math.max(...parts.map(({ bytes }) => bytes.length));

  function read({ bytes, text, places }, isPlain) {
    const [head, headEnd, code, codeEnd, end] = places.map((place) => moduleAt + place);
    const rangesAt = (textAt + Buffer.from(memory.buffer).write(text, textAt) + 3) & ~3;
    call.begin(textAt, isPlain ? rangesAt : 0);
    if (head === moduleAt) call.readWords(wordsAt, moduleAt);
    call.readBytes(head, headEnd);
    for (let to = code; to < codeEnd;) to = call.readFunction(to);
    call.readBytes(codeEnd, end);
    const unpacked = Buffer.from(memory.buffer, moduleAt, bytes.length);
    if (!unpacked.equals(Buffer.from(bytes))) throw new Error('The kernel does not unpack to what was packed. It may have outgrown a table of the unpacker.');
    // Throws if it is not valid.
    new WebAssembly.Module(unpacked);
    return new Uint16Array(memory.buffer, rangesAt, isPlain ? (call.rangesEnd() - rangesAt) / 2 : 0);
  }
  return { read, wordsAt, moduleAt, textAt };
}

/** Returns what src/bridge/unpack.ts needs. `binary` must have the names of its functions, by which `rules` splits it. */
export function pack(binary, unpacker, { rules, withNames = false }) {
  const module = split(readModule(binary), rules);
  const { dictionary, parts } = layOut(module, withNames);
  const { read, ...addresses } = startUnpacker(unpacker, dictionary, parts);
  const [core, rest] = parts.map((part) => ({ ...part, text: codedText(read(part, true)) }));
  const check = startUnpacker(unpacker, dictionary, parts);
  for (const part of [core, rest]) check.read(part, false);

  const placesOf = ({ places }) => places.map((place) => addresses.moduleAt + place);
  const pages = Math.ceil((addresses.textAt + Math.max(core.text.length, rest.text.length)) / PAGE);
  const exportNames = Object.fromEntries(module.exports.map(({ name }) => [name, 0]));
  return {
    core: core.text,
    rest: rest.text,
    unpacker: plainText([...unpacker]),
    exportNames,
    corePlaces: placesOf(core),
    restPlaces: placesOf(rest),
    pages,
    ...addresses,
    tableSize: module.elements.length + 1,
  };
}
