// Forges serialized worlds: changes their cache, and gives them a right checksum.
import { deflateRawSync, gzipSync, inflateRawSync } from 'node:zlib';
import { RECORDS } from '../../src/bridge/generated/records';

const word = (number) => Buffer.from(Uint32Array.of(number).buffer);

/** By the documented layout, with Node's own deflate. Each section is its tag, its bytes and, if that is to be wrong, its length. */
export function frame(version, sections) {
  const body = Buffer.concat(
    sections.flatMap(([tag, text, length = text.length]) => {
      const stored = tag === 'GEOM' ? text : deflateRawSync(text, { level: 1 });
      return [Buffer.from(tag), word(stored.length), word(length), stored];
    }),
  );
  const start = Buffer.concat([Buffer.from('\x89TAUT\r\n\x1a', 'latin1'), word(version), word(body.length + 20), body]);
  // The last eight bytes of a gzip file begin with the CRC-32 of its data (RFC 1952).
  return Buffer.concat([start, gzipSync(start, { level: 0 }).subarray(-8, -4)]);
}

/** By tag. */
export function sectionsOf(bytes) {
  const buffer = Buffer.from(bytes);
  const sections = {};
  for (let at = 16; at < buffer.length - 4; at += 12 + buffer.readUInt32LE(at + 4)) {
    const [tag, stored] = [buffer.toString('latin1', at, at + 4), buffer.subarray(at + 12, at + 12 + buffer.readUInt32LE(at + 4))];
    sections[tag] = tag === 'GEOM' ? stored : inflateRawSync(stored);
  }
  return sections;
}

/** The record of each table of a cache, in order. The last three are plain words. */
const TABLES = [
  ...[
    'Settings',
    'Roots',
    'Node',
    'Rigid',
    'Collider',
    'Branch',
    'Deformable',
    'Stamp',
    'Link',
    'Joint',
    'Term',
    'Vehicle',
    'Wheel',
    'Pair',
    'Manifold',
    'Character',
  ],
  ...['Traits', 'FatSphere', 'Pose', 'Input', 'Level', 'Cooked', 'AwakeLinks', 'AwakePairs'],
];
const FLOATS = [0, -0, 1, -1, 1e-38, 1e-9, 1e9, -1e9, 1e19, 3e38, -3e38, 1e300, Infinity, -Infinity, NaN];
const WHOLES = [0, 1, 2, 3, -1, 255, 65536, 2 ** 30, 2 ** 31 - 1, -(2 ** 31)];

function tablesOf(memory) {
  let at = 0;
  return TABLES.map((record) => {
    const bytes = memory.subarray(at + 8, (at += 8 + memory.readUInt32LE(at)));
    const { bytes: size, fields } = RECORDS[record] ?? { bytes: 4, fields: { word: [0, record === 'Cooked' ? 'f32' : 'i32'] } };
    // An input is followed by three forces and three torques.
    return { record, bytes, stride: record === 'Input' ? size + 144 : size, fields: Object.entries(fields) };
  }).filter(({ bytes }) => bytes.length > 0);
}

/** Changes one field of one record, or of all the records of a table. Returns which. */
function forgeField(memory, random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const { record, bytes, stride, fields } = pick(tablesOf(memory));
  const [field, [offset, type]] = pick(fields);
  const count = bytes.length / stride;
  const ids = random() < 0.15 ? Array.from({ length: count }, (_, id) => id) : [Math.floor(random() * count)];
  const [way, lane, float, whole, bit] = [random(), type === 'v128' ? 4 * pick([0, 1, 2, 3]) : 0, pick(FLOATS), pick(WHOLES), Math.floor(random() * 32)];
  const size = { bool: 1, u8: 1, f64: 8 }[type] ?? 4;
  for (const id of ids) {
    const at = id * stride + offset + lane;
    const other = Math.floor(random() * count) * stride + offset + lane;
    if (way < 0.25) bytes.copy(bytes, at, other, other + size);
    else if (way < 0.45) bytes[at + ((bit >> 3) % size)] ^= 1 << (size === 1 ? bit & 1 : bit & 7);
    else if (size === 1) bytes[at] = whole;
    else if (type === 'f64') bytes.writeDoubleLE(float, at);
    else if (type !== 'i32' && way < 0.9) bytes.writeFloatLE(float, at);
    else bytes.writeInt32LE(way < 0.7 ? whole : Math.floor(random() * 2 * count), at);
  }
  return `${record}.${field} of ${ids.length > 1 ? 'all' : ids[0]}`;
}

/** Changes one value of the JSON, at any depth. Returns which. */
function forgeValue(holder, random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const key = pick(Object.keys(holder));
  const value = holder[key];
  if (typeof value === 'object' && value !== null && Object.keys(value).length > 0 && random() < 0.9) return `${key}.${forgeValue(value, random)}`;
  const others = typeof value === 'number' ? [value + 1, value - 1, holder[pick(Object.keys(holder))], pick(WHOLES), pick(FLOATS)] : [!value, [], [1, 1], null];
  holder[key] = pick(others);
  return key;
}

/** Returns the forged bytes, and what was changed in them. */
export function forge(sections, random) {
  const memory = Buffer.from(sections.MEMY);
  const fields = JSON.parse(sections.FLDS);
  const changes = Array.from({ length: 1 + Math.floor(random() ** 2 * 6) }, () => (random() < 0.12 ? forgeValue(fields, random) : forgeField(memory, random)));
  const cut = random() < 0.01 ? Math.floor(random() * memory.length) : memory.length;
  return { changes, bytes: frame(2, Object.entries({ ...sections, FLDS: Buffer.from(JSON.stringify(fields)), MEMY: memory.subarray(0, cut) })) };
}
