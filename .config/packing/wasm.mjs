// Reads and writes as much of WebAssembly's binary format as packing needs. The numbers are those of its specification.

export const Section = { Custom: 0, Type: 1, Import: 2, Function: 3, Table: 4, Global: 6, Export: 7, Element: 9, Code: 10, Data: 11, DataCount: 12 };
export const Op = {
  Unreachable: 0,
  End: 0x0b,
  Branch: 0x0c,
  Call: 0x10,
  CallIndirect: 0x11,
  LocalGet: 0x20,
  LocalSet: 0x21,
  LocalTee: 0x22,
  GlobalSet: 0x24,
  Const: 0x41,
  LongConst: 0x42,
};
export const Kind = { Function: 0, Table: 1 };
const [BRANCH_TABLE, BULK, SIMD] = [0x0e, 0xfc, 0xfd];
const PREAMBLE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const FUNCTION_NAMES = 1;

export const within = (value, least, most) => value >= least && value <= most;

export const unsigned = (value) => (value < 128 ? [value] : [128 | (value & 127), ...unsigned(value >>> 7)]);
/** Of a value that is not negative. */
export const signed = (value) => (value < 64 ? [value] : [128 | (value & 127), ...signed(value >>> 7)]);
/** Always three bytes, so that it can be written after what it measures. */
export const padded = (value) => [128 | (value & 127), 128 | ((value >> 7) & 127), value >> 14];
export const vector = (items) => [...unsigned(items.length), ...items.flat()];
export const text = (name) => vector([...Buffer.from(name)]);
export const section = (id, bytes) => [id, ...vector(bytes)];
export const start = (sections) => [...PREAMBLE, ...sections.flat()];

export function nameSection(names) {
  return section(Section.Custom, [...text('name'), ...section(FUNCTION_NAMES, vector(names.map((name, i) => [...unsigned(i), ...text(name)])))]);
}

class Reader {
  at = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  get isDone() {
    return this.at >= this.bytes.length;
  }

  byte() {
    return this.bytes[this.at++];
  }

  integer() {
    let value = 0;
    for (let scale = 1, byte = 128; byte & 128; scale *= 128) value += ((byte = this.byte()) & 127) * scale;
    return value;
  }

  take(length = this.integer()) {
    return this.bytes.slice(this.at, (this.at += length));
  }

  text() {
    return Buffer.from(this.take()).toString();
  }

  list(read) {
    return Array.from({ length: this.integer() }, () => read(this));
  }

  /** The bytes that `read` passes. */
  span(read) {
    const from = this.at;
    read();
    return this.bytes.slice(from, this.at);
  }
}

/** What follows an opcode: whether an alignment, then so many variable-length integers, and then so many bytes. */
function immediatesOf(opcode, extended) {
  if (opcode === BULK) return [false, 0, { 10: 2, 11: 1 }[extended] ?? 0];
  if (opcode === SIMD) {
    if (within(extended, 0, 11) || within(extended, 84, 93)) return [true, 1, Number(within(extended, 84, 91))];
    return [false, 0, within(extended, 12, 13) ? 16 : Number(within(extended, 21, 34))];
  }
  if (within(opcode, 0x28, 0x3e)) return [true, 1, 0];
  if (opcode === Op.CallIndirect || opcode === 0x1c) return [false, 2, 0];
  if (within(opcode, 0x43, 0x44)) return [false, 0, opcode === 0x43 ? 4 : 8];
  const hasOne = within(opcode, 2, 4) || within(opcode, 0x0c, 0x0d) || opcode === Op.Call || within(opcode, 0x20, 0x24) || within(opcode, 0x3f, 0x42);
  return [false, Number(hasOne), 0];
}

/** Its bytes are `head` and then `tail`. `index` is the first integer of the tail, and `isInteger` says that it has nothing else. */
function readInstruction(reader) {
  const from = reader.at;
  const opcode = reader.byte();
  const extended = opcode >= BULK ? reader.integer() : -1;
  const [isAligned, integers, rest] = opcode === BRANCH_TABLE ? [false, reader.integer() + 1, 0] : immediatesOf(opcode, extended);
  const alignment = isAligned ? reader.integer() : 0;
  const head = reader.bytes.slice(from, reader.at);
  let index;
  const tail = reader.span(() => {
    [index] = Array.from({ length: integers }, () => reader.integer());
    reader.take(rest);
  });
  return { opcode, extended, alignment, head, tail, index, isInteger: integers === 1 && rest === 0 };
}

export function readInstructions(bytes) {
  const instructions = [];
  for (const reader = new Reader(bytes); !reader.isDone;) instructions.push(readInstruction(reader));
  return instructions;
}

function readBody(bytes) {
  const reader = new Reader(bytes);
  const locals = reader.list(() => Array(reader.integer()).fill(reader.byte())).flat();
  return { locals, code: readInstructions(bytes.slice(reader.at)) };
}

function readImport(reader) {
  let kind, type;
  const bytes = reader.span(() => {
    reader.take();
    reader.take();
    kind = reader.byte();
    // A function has a type. The memory has flags, a least size, and perhaps a most.
    type = reader.integer();
    if (kind !== Kind.Function) for (let i = 0; i <= type; i++) reader.integer();
  });
  return { bytes, kind, type };
}

function readElements(reader) {
  const [flags, , first] = reader.take(4);
  if (flags !== 0 || first !== 1) throw new Error('The kernel must have one table, filled from slot 1.');
  return reader.list(() => reader.integer());
}

function readNames(bytes) {
  const reader = new Reader(bytes);
  if (reader.text() !== 'name') return [];
  while (!reader.isDone) {
    const [id, part] = [reader.byte(), new Reader(reader.take())];
    if (id === FUNCTION_NAMES) return part.list(() => [part.integer(), part.text()]);
  }
  return [];
}

/** `functions` begins with the imported ones, which have no `code`. Exports and elements hold indices into it. */
export function readModule(binary) {
  const sections = new Map();
  const names = new Map();
  for (const reader = new Reader([...binary.subarray(PREAMBLE.length)]); !reader.isDone;) {
    const [id, bytes] = [reader.byte(), reader.take()];
    if (id === Section.Custom) for (const [index, name] of readNames(bytes)) names.set(index, name);
    else sections.set(id, bytes);
  }
  const list = (id, read) => new Reader(sections.get(id) ?? [0]).list(read);
  const types = list(Section.Type, (reader) => reader.byte() && { params: reader.take(), results: reader.take() });
  const imports = list(Section.Import, readImport);
  const bodies = list(Section.Code, (reader) => readBody(reader.take()));
  const functions = [
    ...imports.filter(({ kind }) => kind === Kind.Function).map(({ type }) => ({ type })),
    ...list(Section.Function, (reader) => reader.integer()).map((type, i) => ({ type, ...bodies[i] })),
  ].map((entry, index) => ({ ...entry, name: names.get(index) ?? `${index}` }));
  const exports = list(Section.Export, (reader) => ({ name: reader.text(), kind: reader.byte(), index: reader.integer() }));
  return { sections, types, imports, functions, exports, elements: list(Section.Element, readElements).flat() };
}
