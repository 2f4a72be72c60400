// The kernel's tables that last from tick to tick, and their bytes: for each, 8 bytes of its length, and then its records from record 0.
// All other tables follow from these.
import { Table, TableId } from '../generated/layout';
import { RECORDS } from '../generated/records';
import type { Kernel } from '../kernel';
import { type RecordName, Rows } from './rows';

/** The tables in which a record has an id, with the record of each. */
export const POOLS = {
  Nodes: 'Node',
  Rigids: 'Rigid',
  Colliders: 'Collider',
  Branches: 'Branch',
  Deformables: 'Deformable',
  Stamps: 'Stamp',
  Links: 'Link',
  Joints: 'Joint',
  Terms: 'Term',
  Vehicles: 'Vehicle',
  Wheels: 'Wheel',
  Pairs: 'Pair',
  Manifolds: 'Manifold',
  Characters: 'Character',
} as const;

const LISTS = { Traits: 'Traits', FatSpheres: 'FatSphere', Poses: 'Pose', Inputs: 'Input', Levels: 'Level' } as const;
const LONE = { Settings: 'Settings', Roots: 'Roots' } as const;
const RECORD_OF = { ...LONE, ...POOLS, ...LISTS };
/** Bytes with no one record. */
const RAW = ['Cooked', 'AwakeLinks', 'AwakePairs'] as const;

export type Pool = keyof typeof POOLS;
export type TableName = keyof Tables;
export type Tables = { readonly [Name in keyof typeof RECORD_OF]: Rows<(typeof RECORD_OF)[Name]> } & Readonly<Record<(typeof RAW)[number], Uint8Array>>;

const NAMES = /* @__PURE__ */ [...(Object.keys(RECORD_OF) as TableName[]), ...RAW];
const LENGTH_BYTES = 8;

const bytesOf = (table: Tables[TableName]): Uint8Array => (table instanceof Rows ? table.bytes : table);

/** A stored state that no world could have had. */
export function impossible(what: string, id?: number): RangeError {
  return new RangeError(`its cache has ${what}${id === undefined ? '' : `, in record ${id}`}.`);
}

function headerField({ call, nodes: { heap } }: Kernel, name: keyof typeof TableId, field: keyof typeof Table): number {
  return heap.i32[(call.tableAddress(TableId[name]) + Table[field]) >>> 2];
}

function tablesOf(kernel: Kernel, bytesFor: (name: TableName) => Uint8Array): Tables {
  const entries = NAMES.map((name) => {
    const record = (RECORD_OF as Partial<Record<TableName, RecordName>>)[name];
    const stride = name === 'Settings' || name === 'Roots' ? undefined : headerField(kernel, name, 'stride');
    return [name, record ? new Rows(bytesFor(name), record, stride) : bytesFor(name)];
  });
  return Object.fromEntries(entries) as Tables;
}

/** How many records of a table are in use, with record 0. */
function recordsIn(kernel: Kernel, name: keyof typeof TableId, poses: number): number {
  const countOf = (table: keyof typeof TableId): number => headerField(kernel, table, 'count');
  if (name === 'Traits' || name === 'FatSpheres') return countOf('Nodes') + 1;
  if (name === 'AwakeLinks' || name === 'AwakePairs') return (countOf(name === 'AwakeLinks' ? 'Links' : 'Pairs') >> 6) + 1;
  if (name === 'Poses') return poses + 1;
  return name === 'Cooked' ? countOf(name) : name === 'Levels' ? Infinity : countOf(name) + 1;
}

/** Views of the kernel's own memory, for a world with this many bodies. */
export function viewTables(kernel: Kernel, bodies: number): Tables {
  const { call, nodes } = kernel;
  const { buffer } = nodes.heap.memory;
  return tablesOf(kernel, (name) => {
    if (name === 'Settings' || name === 'Roots')
      return new Uint8Array(buffer, name === 'Roots' ? call.rootsAddress() : call.settingsAddress(), RECORDS[name].bytes);
    const records = Math.min(recordsIn(kernel, name, bodies), headerField(kernel, name, 'capacity'));
    return new Uint8Array(buffer, headerField(kernel, name, 'base'), records * headerField(kernel, name, 'stride'));
  });
}

export function packTables(tables: Tables): Uint8Array {
  const parts = NAMES.map((name) => bytesOf(tables[name]));
  const packed = new Uint8Array(parts.reduce((sum, { length }) => sum + LENGTH_BYTES + length, 0));
  let at = 0;
  for (const part of parts) {
    new DataView(packed.buffer).setUint32(at, part.length, true);
    packed.set(part, at + LENGTH_BYTES);
    at += LENGTH_BYTES + part.length;
  }
  return packed;
}

/** Views of packed bytes, which begin at a multiple of 8. Only their lengths are checked. */
export function unpackTables(kernel: Kernel, packed: Uint8Array): Tables {
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  let at = 0;
  const tables = tablesOf(kernel, (name) => {
    const length = at + LENGTH_BYTES <= packed.length ? view.getUint32(at, true) : Infinity;
    const start = at + LENGTH_BYTES;
    at = start + length;
    if (at > packed.length || length % LENGTH_BYTES !== 0) throw impossible(`a wrong length for its table of ${name}`);
    return packed.subarray(start, at);
  });
  const { Settings, Roots, Nodes, Traits, FatSpheres } = tables;
  if (Settings.last !== 0 || Roots.last !== 0 || Traits.last !== Nodes.last || FatSpheres.last !== Nodes.last) throw impossible('tables of unlike lengths');
  return tables;
}

/** Replaces one of the kernel's tables. With no records, it is left empty. */
export function writeTable({ call, nodes: { heap } }: Kernel, id: number, records?: Rows<RecordName>): void {
  const last = Math.max(records?.last ?? 0, 0);
  const address = call.adoptTable(id, last, id === TableId.Traits || id === TableId.FatSpheres || id === TableId.Poses ? 0 : last);
  if (!records) return;
  // Record 0 stays zero.
  new Uint8Array(heap.memory.buffer).set(records.bytes.subarray(records.stride, (last + 1) * records.stride), address + records.stride);
}
