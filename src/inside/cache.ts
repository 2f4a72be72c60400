// The exact state of a world: the kernel's memory, and the fields of its private objects as JSON. Only the release that
// wrote it can use it. It is laid over a world that was built from the description, which has every handle already.
import { SOURCES } from '../bridge/sources';
import { World, type WorldEvents } from '../index';
import type { Core } from '../world/core';
import type { Entry } from '../world/entry';
import { coreOf, removedParticle } from './open';

export interface Cache {
  fields: string;
  memory: Uint8Array;
}

/** A value that JSON has, or a tag with what belongs to it. */
type Coded = string | number | boolean | null | Coded[];
type Fields = Record<string, unknown>;

const PAGE_BYTES = 65536;
const TYPED = { Int32Array, Uint8Array };
/** Particles, constraints and bodies. What they hold is the description's, but for numbers and other entries. */
const FLAT_KINDS = 3;

let release = '';

/** Names what a cache depends on: the sources, the kernel's build and the spelling of private names. */
export function thisRelease(): string {
  if (release) return release;
  const { kernel, clock } = coreOf(new World());
  return (release = [SOURCES, kernel.usedMemory.length, ...Object.keys(clock)].join());
}

const isEntry = (value: object): value is Entry => (value as Partial<Entry>).registry !== undefined;

/** These belong to the world that is there: its code, its listeners and its hands. */
const keptApart = (core: Core): Set<unknown> => new Set([core, core.kernel, core.events, core.customs, core.holds, core.registries]);

export function readCache(world: World): Cache {
  const core = coreOf(world);
  const apart = keptApart(core);
  const seen = new Map<object, number>();

  function fieldsOf(object: object, isFlat: boolean): Coded[] {
    const isCoded = (value: unknown): boolean =>
      typeof value !== 'object' || value === null || isEntry(value) || !(isFlat || apart.has(value) || Object.isFrozen(value) || Symbol.toStringTag in value);
    return Object.entries(object).flatMap(([key, value]) => (isCoded(value) || isList(value, apart) ? [key, encode(value)] : []));
  }

  function encode(value: unknown): Coded {
    if (value === undefined) return ['undefined'];
    if (typeof value === 'number' && !Number.isFinite(value)) return ['number', String(value)];
    if (typeof value !== 'object' || value === null) return value as Coded;
    if (isEntry(value) && !value.isRemoved) return ['entry', core.registries.indexOf(value.registry), value.index];
    if (seen.has(value)) return ['again', seen.get(value) as number];
    seen.set(value, seen.size);
    if (isEntry(value)) return value.registry === core.registries[0] ? ['removed', ...fieldsOf(value, true)] : ['removed'];
    if (value instanceof Map) return ['Map', ...[...value].flat().map(encode)];
    if (value instanceof Set || Array.isArray(value)) return [value instanceof Set ? 'Set' : 'Array', ...Array.from(value as Iterable<unknown>, encode)];
    if (value instanceof Int32Array || value instanceof Uint8Array) return [value[Symbol.toStringTag], ...value];
    return [Object.getPrototypeOf(value) === Object.prototype ? 'plain' : 'instance', ...fieldsOf(value, false)];
  }

  const entries = core.registries.map((registry, kind) => registry.entries.map((entry) => fieldsOf(entry, kind < FLAT_KINDS)));
  const fields = JSON.stringify([entries, fieldsOf(core, false), [...core.holds].map((hold) => hold['pin'])]);
  const { buffer, byteLength } = core.kernel.usedMemory;
  return { fields, memory: new Uint8Array(buffer, 0, byteLength) };
}

function isList(value: unknown, apart: Set<unknown>): boolean {
  return (value instanceof Map || value instanceof Set || ArrayBuffer.isView(value)) && !apart.has(value);
}

export function writeCache(world: World, { fields, memory }: Cache): void {
  const core = coreOf(world);
  const [entries, coreFields, pins] = JSON.parse(fields) as [Coded[][][], Coded[], number[]];
  const lists = core.registries.map((registry) => [...registry.entries]);
  const seen: object[] = [];
  const note = <T extends object>(object: T): T => seen[seen.push(object) - 1] as T;

  function assign(object: object, coded: Coded[], isNew = false): object {
    for (let at = 0; at < coded.length; at += 2) {
      const key = coded[at] as string;
      if (isNew ? key in Object.prototype : !Object.hasOwn(object, key)) throw new Error(`The cache has the unknown field ${key}.`);
      (object as Fields)[key] = decode(coded[at + 1], (object as Fields)[key]);
    }
    return object;
  }

  function decode(coded: Coded, present?: unknown): unknown {
    if (!Array.isArray(coded)) return coded;
    const [tag, ...parts] = coded;
    if (tag === 'undefined') return undefined;
    if (tag === 'number') return Number(parts[0]);
    if (tag === 'entry') return lists[parts[0] as number][parts[1] as number];
    if (tag === 'again') return seen[parts[0] as number];
    if (tag === 'removed') return assign(note(removedParticle(world)), parts);
    if (tag === 'instance') return assign(note(present as object), parts);
    if (tag === 'plain') return assign(note({}), parts, true);
    if (tag === 'Int32Array' || tag === 'Uint8Array') return note(new TYPED[tag](parts as number[]));
    const list = note(tag === 'Map' ? new Map() : tag === 'Set' ? new Set() : ([] as unknown[]));
    for (let at = 0; at < parts.length; at++) {
      if (list instanceof Map) list.set(decode(parts[at]), decode(parts[++at]));
      else if (list instanceof Set) list.add(decode(parts[at]));
      else list.push(decode(parts[at]));
    }
    return list;
  }

  const { kernel } = core;
  const { heap } = kernel.nodes;
  heap.memory.grow(Math.max(0, Math.ceil((memory.length - kernel.bytes) / PAGE_BYTES)));
  heap.refresh();
  new Uint8Array(heap.memory.buffer).set(memory);
  lists.forEach((list, kind) => list.forEach((entry, index) => assign(entry, entries[kind][index])));
  assign(core, coreFields);
  // These lists hold the ids that the description gave.
  for (const surface of core.surfaces.entries) surface['published'] = null;
  for (const assembly of core.assemblies.entries) assembly.partsChanged();
  if (core.isStepping) kernel.call.spanNextTick();
  core.isStepping = false;
  // Nobody could end a grab in this world.
  for (const pin of pins) kernel.call.removeNode(pin);
  awaitListeners(world, core);
}

/** What the stored world followed for its listeners is kept until the first tick, so that new ones hear just what they would have. */
function awaitListeners(world: World, core: Core): void {
  const watched = core.touches['watched'];
  const heard = [watched & 1 && 'contactEnd', watched & 2 && 'sensorExit', core.sleepers && 'wake'].filter(Boolean) as (keyof WorldEvents)[];
  const { events } = core;
  const changed = events['changed'];
  events['changed'] = () => undefined;
  const stops = heard.map((name) => world.on(name, () => undefined));
  events['changed'] = changed;
  stops.push(world.on('beforeTick', () => stops.forEach((stop) => stop())));
}
