import type { IdList } from '../../bridge/copy';
import { NONE } from '../../bridge/kernel';
import { anything, callable, flag, listOf, text, withArticle } from '../../input/checks';
import { readOptions } from '../../input/options';
import { finite } from '../../input/quantities';
import type { Body } from '../bodies/body';
import type { Character } from '../characters/character';
import type { Constraint } from '../constraints/constraint';
import type { Core } from '../core';
import type { Coupling } from '../couplings/coupling';
import { Entry, type SavedEntry } from '../entry';
import { liveEntryOf, makeHandle } from '../handle';
import type { Joint } from '../joints/joint';
import type { Particle } from '../particles/particle';
import type { Registry } from '../registry';
import type { Rope } from '../ropes/rope';
import type { Surface } from '../surfaces/surface';
import type { Vehicle } from '../vehicles/vehicle';
import { Assembly } from './assembly';

/** The ids are those of the particles. */
interface Lists extends IdList {
  particles: readonly Particle[];
  constraints: readonly Constraint[];
  bodies: readonly Body[];
  joints: readonly Joint[];
  couplings: readonly Coupling[];
  surfaces: readonly Surface[];
  ropes: readonly Rope[];
  vehicles: readonly Vehicle[];
  characters: readonly Character[];
}

export interface SavedAssembly extends SavedEntry {
  readonly family: number;
  readonly state: Float64Array;
  /** Those that were alive. */
  readonly parts: readonly Entry[];
  readonly labels: readonly (readonly [label: string, part: Entry])[];
}

export class AssemblyEntry extends Entry<Assembly> {
  readonly handle: Assembly = makeHandle(Assembly, this);
  labels = new Map<string, Entry>();
  /** In order of creation. Removed ones stay until the lists are next made. An assembly built inside this one is a part too. */
  private parts: Entry[] = [];
  private published: Lists | null = null;
  /** Until its parts change, snapshots share this list. */
  private savedParts: readonly Entry[] | null = null;

  /** Particles of one `family`, other than 0, pass through each other. */
  constructor(
    core: Core,
    readonly kind: string,
    public family: number,
    readonly state: Float64Array,
  ) {
    super(core, NONE);
  }

  get noun(): string {
    return 'Assembly';
  }

  get registry(): Registry<AssemblyEntry> {
    return this.core.assemblies;
  }

  get lists(): Lists {
    this.assertAlive();
    return (this.published ??= Object.freeze(this.makeLists()));
  }

  adopt(part: Entry): void {
    part.assembly = this;
    this.parts.push(part);
    this.partsChanged();
  }

  /** Moves parts to just after another. */
  placeAfter(before: Entry, moved: Entry[]): void {
    const going = new Set(moved);
    this.parts = this.parts.flatMap((part) => (part === before ? [part, ...moved] : going.has(part) || part.isRemoved ? [] : part));
    this.partsChanged();
  }

  partsChanged(): void {
    this.published = null;
    this.savedParts = null;
    this.assembly?.partsChanged();
  }

  label(label: string, handle: unknown): void {
    this.assertAlive();
    const part = liveEntryOf<Entry>(this.core, Entry, handle, 'label', 'part', 'a part of the assembly');
    let owner = part.assembly;
    while (owner && owner !== this) owner = owner.assembly;
    if (!owner) throw new RangeError(`label: part must belong to this assembly, got ${withArticle(part.noun)} that does not.`);
    this.labels.set(label, part);
  }

  /** Gives its handle the properties of what a builder returned. */
  extend(extra: unknown): void {
    if (extra instanceof Promise) throw new TypeError('addAssembly: build must be synchronous, got a function that returns a promise.');
    // An arrow function may return the last handle that it added, without meaning to.
    if (typeof extra !== 'object' || extra === null || Object.getPrototypeOf(extra) !== Object.prototype) return;
    const taken = Object.keys(extra).find((key) => key in this.handle);
    if (taken) throw new TypeError(`addAssembly: build returned the property "${taken}", which every assembly already has.`);
    for (const [key, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(extra))) {
      // A getter refuses once the assembly is removed, as every handle's does. Its last value may stand in for it in a listener.
      const read = descriptor.get?.bind(this.handle);
      const guarded = (): unknown => {
        this.assertAlive();
        return read?.();
      };
      Object.defineProperty(this.handle, key, read ? { ...descriptor, get: guarded, configurable: true } : descriptor);
    }
  }

  /** All at once, since a surface is spoilt by the removal of the particles that go before it. */
  override keepLastValues(): void {
    super.keepLastValues();
    for (const part of this.parts) if (!part.isRemoved) part.keepLastValues();
  }

  save(): SavedAssembly {
    const { id, name, assembly, family } = this;
    this.savedParts ??= this.parts.filter((part) => !part.isRemoved);
    const state = this.state.length > 0 ? this.state.slice() : this.state;
    return { id, name, assembly, family, state, parts: this.savedParts, labels: [...this.labels].filter(([, part]) => !part.isRemoved) };
  }

  override load(saved: SavedAssembly): void {
    super.load(saved);
    this.family = saved.family;
    this.state.set(saved.state);
    this.labels = new Map(saved.labels);
    if (saved.parts === this.savedParts) return;
    this.parts = saved.parts.slice();
    this.partsChanged();
    this.savedParts = saved.parts;
  }

  private livingParts(): Entry[] {
    this.parts = this.parts.filter((part) => !part.isRemoved);
    return this.parts.flatMap((part) => (part instanceof AssemblyEntry ? part.livingParts() : part));
  }

  private makeLists(): Lists {
    const parts = this.livingParts();
    const within = <E extends Entry>(registry: Registry<E>): E[] => parts.filter((part): part is E => part.registry === registry);
    const handles = <E extends Entry>(registry: Registry<E>): readonly E['handle'][] => Object.freeze(within(registry).map((part) => part.handle));
    const { particles, constraints, bodies, joints, couplings, surfaces, ropes } = this.core;
    const ids = Int32Array.from(within(particles), (part) => part.id);
    return {
      ids,
      count: ids.length,
      particles: handles(particles),
      constraints: handles(constraints),
      bodies: handles(bodies),
      joints: handles(joints),
      couplings: handles(couplings),
      surfaces: handles(surfaces),
      ropes: handles(ropes),
      vehicles: handles(this.core.vehicles),
      characters: handles(this.core.characters),
    };
  }

  /** Last first, which puts the world's lists and the kernel's free ids back as they were if nothing came after. */
  protected release(): void {
    for (const part of this.parts.reverse()) part.remove();
    this.parts = [];
    this.labels.clear();
  }
}

const MOST_STATE = 1_000_000;

const ASSEMBLY_OPTIONS = { kind: text, selfCollision: flag, state: listOf(finite, MOST_STATE), name: text, userData: anything };

export function addAssembly(core: Core, options: unknown, build: (assembly: Assembly) => unknown): Assembly {
  core.assertAlive();
  const given = readOptions(ASSEMBLY_OPTIONS, options, 'addAssembly');
  callable(build, 'addAssembly', 'build');
  core.assemblies.assertRoom('addAssembly');
  core.names.assertFree(given.name, given.kind ?? 'addAssembly');

  const outer = core.building;
  const family = outer?.family || (given.selfCollision === false ? ++core.lastFamily : 0);
  const entry = new AssemblyEntry(core, given.kind ?? 'assembly', family, Float64Array.from(given.state ?? []));
  const assembly = entry.enlist(given.name, given.userData);
  core.building = entry;
  try {
    entry.extend(build(assembly));
    entry.assertAlive();
    return assembly;
  } catch (error) {
    entry.remove();
    throw error;
  } finally {
    core.building = outer;
  }
}
