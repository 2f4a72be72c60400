// Writes the kernel as text that gzips a fifth smaller than its bytes do. src/bridge/unpack.ts and src/kernel/unpacker.ts read it.
// Each instruction is a word of a dictionary. The indices of locals are listed apart,
// so that code which differs only in those repeats. Any split gives the same bytes back, and a wrong one only costs size.

const CODE_SECTION = 10;
const [LOCAL_GET, LOCAL_TEE, BRANCH_TABLE, BULK, SIMD] = [0x20, 0x22, 0x0e, 0xfc, 0xfd];

/** The digits are the characters from '(' to '~'. */
const ZERO = 40;
const RADIX = 87;

/** What follows an opcode, by the WebAssembly specification: so many variable-length integers, and then so many bytes. */
function immediatesOf(opcode, extended) {
  const within = (value, least, most) => value >= least && value <= most;
  if (opcode === BULK) return [0, { 10: 2, 11: 1 }[extended] ?? 0];
  if (opcode === SIMD) {
    if (within(extended, 0, 11) || within(extended, 84, 93)) return [2, Number(within(extended, 84, 91))];
    return [0, within(extended, 12, 13) ? 16 : Number(within(extended, 21, 34))];
  }
  if (within(opcode, 0x28, 0x3e) || opcode === 0x11 || opcode === 0x1c) return [2, 0];
  if (within(opcode, 0x43, 0x44)) return [0, opcode === 0x43 ? 4 : 8];
  return [Number(within(opcode, 2, 4) || within(opcode, 0x0c, 0x0d) || opcode === 0x10 || within(opcode, 0x20, 0x24) || within(opcode, 0x3f, 0x42)), 0];
}

/** Returns where each instruction starts and ends. */
function findInstructions(bytes) {
  let at = 8;
  const integer = () => {
    let value = 0;
    for (let scale = 1, byte = 128; byte & 128; scale *= 128) value += ((byte = bytes[at++]) & 127) * scale;
    return value;
  };
  const skip = (length) => (at += length);
  while (bytes[at++] !== CODE_SECTION) skip(integer());
  integer();
  const spans = [];
  for (let functions = integer(); functions > 0; functions--) {
    const end = integer() + at;
    for (let groups = integer(); groups > 0; groups--) skip(integer() && 1);
    while (at < end) {
      const start = at;
      const opcode = bytes[at++];
      const [integers, rest] = opcode === BRANCH_TABLE ? [integer() + 1, 0] : immediatesOf(opcode, opcode >= BULK && integer());
      for (let i = 0; i < integers; i++) integer();
      spans.push([start, skip(rest)]);
    }
  }
  return spans;
}

/** A word is its length, or 0 for an opcode that takes the next local, and then its bytes. */
function split(bytes) {
  const words = [];
  const locals = [];
  let at = 0;
  for (const [start, end] of [...findInstructions(bytes), [bytes.length, bytes.length]]) {
    for (; at < start; at++) words.push(`1,${bytes[at]}`);
    const takesLocal = bytes[at] >= LOCAL_GET && bytes[at] <= LOCAL_TEE && bytes[at + 1] < RADIX;
    if (takesLocal) locals.push(bytes[at + 1]);
    if (at < end) words.push(takesLocal ? `0,${bytes[at]}` : `${end - at},${bytes.subarray(at, end).join()}`);
    at = end;
  }
  return { words, locals };
}

const spell = (digits) => JSON.stringify(digits.map((digit) => String.fromCharCode(ZERO + digit)).join(''));

const spellBytes = (bytes) => spell([...bytes].flatMap((byte) => (byte < 64 ? [byte] : [64 + (byte >> 6), byte & 63])));

/** Returns the source of a module. */
export function pack(bytes, unpacker) {
  const { words, locals } = split(bytes);
  const counts = new Map();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  // The most frequent words take one digit, and the others a page and a digit. Sorting those makes the dictionary smaller.
  const short = RADIX - Math.ceil((counts.size - RADIX) / (RADIX - 1));
  if (short < 1) throw new Error('The kernel has too many different instructions to pack.');
  const byCount = [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a));
  const dictionary = [...byCount.slice(0, short), ...byCount.slice(short).sort()];
  const codes = new Map(dictionary.map((word, i) => [word, i < short ? [i] : [short + Math.floor((i - short) / RADIX), (i - short) % RADIX]]));
  const entries = dictionary.flatMap((word) => word.split(',').map(Number));
  return [
    `export const byteLength: number = ${bytes.length};`,
    `export const firstPage: number = ${short};`,
    `export const dictionary: string = ${spellBytes(entries)};`,
    `export const unpacker: string = ${spellBytes(unpacker)};`,
    `export const binary: string = ${spell(words.flatMap((word) => codes.get(word)))};`,
    `export const locals: string = ${spell(locals)};\n`,
  ].join('\n');
}
