// Writes the kernel as text, which src/bridge/unpack.ts and src/kernel/unpacker/ read.
// The core's words are plain, to be read quickly and left to gzip. A model codes its operands, and all of the rest.
import { bodyOf, dataOf, headOf, namesOf } from './assemble.mjs';
import { codedText, plainText } from './digits.mjs';
import { spellFunctions } from './spell.mjs';
import { split } from './split.mjs';
import { padded, readModule, unsigned } from './wasm.mjs';

/** The modes of src/kernel/unpacker/numbers.ts. */
const [PLAIN, LEARN, DECODE] = [0, 1, 2];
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
    const words = plainText(join([isCore ? dictionary : [], bytes.slice(from, coreStart), ...functions.map(({ words }) => words), tail]));
    const operands = plainText(join(functions.map(({ operands }) => operands)));
    return { bytes, words, operands, places: [from, coreStart, codeStart, bytes.length - tail.length, bytes.length] };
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

  function read({ bytes, words, operands, places }, forWords, forOperands) {
    const [head, headEnd, code, codeEnd, end] = places.map((place) => moduleAt + place);
    const rangesAt = (textAt + Buffer.from(memory.buffer).write(words + operands, textAt) + 3) & ~3;
    call.begin(forWords, forOperands, textAt, textAt + words.length, rangesAt);
    if (head === moduleAt) call.readWords(wordsAt, moduleAt);
    call.readBytes(head, headEnd);
    for (let to = code; to < codeEnd;) to = call.readFunction(to);
    call.readBytes(codeEnd, end);
    const unpacked = Buffer.from(memory.buffer, moduleAt, bytes.length);
    if (!unpacked.equals(Buffer.from(bytes))) throw new Error('The kernel does not unpack to what was packed. It may have outgrown a table of the unpacker.');
    // Throws if it is not valid.
    new WebAssembly.Module(unpacked);
    return new Uint16Array(memory.buffer, rangesAt, (call.rangesEnd() - rangesAt) / 2);
  }
  return { read, wordsAt, moduleAt, textAt };
}

/** Returns what src/bridge/unpack.ts needs. `binary` must have the names of its functions, by which `rules` splits it. */
export function pack(binary, unpacker, { rules, withNames = false }) {
  const module = split(readModule(binary), rules);
  const { dictionary, parts } = layOut(module, withNames);
  const start = () => startUnpacker(unpacker, dictionary, parts);
  const [plainCore, plainRest] = parts;
  const core = { ...plainCore, operands: codedText(start().read(plainCore, PLAIN, LEARN)) };
  const { read, ...addresses } = start();
  read(core, LEARN, DECODE);
  const rest = { ...plainRest, words: '', operands: codedText(read(plainRest, LEARN, LEARN)) };

  const check = start();
  check.read(core, LEARN, DECODE);
  check.read(rest, DECODE, DECODE);

  const placesOf = ({ places }) => places.map((place) => addresses.moduleAt + place);
  const pages = Math.ceil((addresses.textAt + Math.max(core.words.length + core.operands.length, rest.operands.length)) / PAGE);
  // Like texts lie together, because gzip has one code for each stretch.
  const texts = { rest: rest.operands, operands: core.operands, words: core.words };
  const exportNames = Object.fromEntries(module.exports.map(({ name }) => [name, 0]));
  return {
    ...texts,
    unpacker: plainText([...unpacker]),
    exportNames,
    corePlaces: placesOf(core),
    restPlaces: placesOf(rest),
    pages,
    ...addresses,
    tableSize: module.elements.length + 1,
  };
}
