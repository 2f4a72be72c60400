import { Assembly, Body, Constraint, Joint, Particle, Rope, Surface, type Thing, type World } from '../index';
import type { AssemblyEntry } from '../world/assemblies/entry';
import type { Entry } from '../world/entry';
import { coreOf } from './open';

export interface AssemblyState {
  /** Its own, in order: the parts of an assembly within it are that one's. */
  parts: Thing[];
  labels: [label: string, part: Thing][];
}

/** In the order of a world's registries. */
const KINDS = [Particle, Constraint, Body, Joint, Surface, Rope, Assembly];

const entryOf = (world: World, thing: Thing): Entry => coreOf(world).registries[KINDS.findIndex((kind) => thing instanceof kind)].entries[thing.index];

const open = (world: World, assembly: Assembly): AssemblyEntry => coreOf(world).assemblies.entries[assembly.index];

export function readAssembly(world: World, assembly: Assembly): AssemblyState {
  const entry = open(world, assembly);
  return {
    parts: entry['parts'].filter(({ isRemoved }) => !isRemoved).map(({ handle }) => handle as Thing),
    labels: [...entry.labels].filter(([, part]) => !part.isRemoved).map(([label, part]) => [label, part.handle as Thing]),
  };
}

/** Says whose part it is. Returns false if it was another's already. */
export function enclose(world: World, assembly: Assembly, part: Thing): boolean {
  const [owner, entry] = [open(world, assembly), entryOf(world, part)];
  return (entry.assembly ??= owner) === owner;
}

/** Lets its own particles pass through each other if it, or an assembly round it, has no `selfCollision`. */
export function separate(world: World, assembly: Assembly, particles: readonly Particle[]): void {
  const { kernel, particles: registry } = coreOf(world);
  const entry = open(world, assembly);
  for (let outer = entry.assembly; outer; outer = outer.assembly) entry.family = outer.family || entry.family;
  for (const { index } of particles) {
    const { id } = registry.entries[index];
    if (kernel.traits.set(id, 'family', entry.family)) kernel.call.shapeChanged(id);
  }
}

/** Each of `extras` is what a builder might return. */
export function writeAssembly(world: World, assembly: Assembly, parts: readonly Thing[], extras: readonly object[]): void {
  const entry = open(world, assembly);
  for (const part of parts) entry.adopt(entryOf(world, part));
  for (const extra of extras) entry.extend(extra);
}
