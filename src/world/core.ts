import { Kernel, Watch } from '../bridge/kernel';
import type { JoinPool } from '../bridge/module';
import { limits } from '../input/limits';
import type { AssemblyEntry } from './assemblies/entry';
import type { Body } from './bodies/body';
import type { BodyEntry } from './bodies/entry';
import type { CharacterEntry } from './characters/entry';
import { Clock } from './clock';
import type { ConstraintEntry } from './constraints/entry';
import { Winches } from './constraints/winches';
import type { CouplingEntry } from './couplings/entry';
import { Customs } from './custom/customs';
import type { Entry } from './entry';
import { Events } from './events/events';
import { findSleepers } from './events/sleepers';
import { Touches } from './events/touches';
import type { JointEntry } from './joints/entry';
import { Names } from './names';
import type { NodeEntry } from './node-entry';
import type { ParticleEntry } from './particles/entry';
import type { Particle } from './particles/particle';
import type { Hold } from './queries/grab';
import { Registry } from './registry';
import type { RopeEntry } from './ropes/entry';
import type { Reel } from './ropes/reel';
import { Skins } from './skins/skins';
import { Settings } from './settings';
import { Journal } from './snapshots/journal';
import { Streams } from './streams/streams';
import type { DeformableEntry } from './deformable-entry';
import type { SurfaceEntry } from './surfaces/entry';
import type { VehicleEntry } from './vehicles/entry';

/** The private side of a world. */
export class Core {
  readonly customs = new Customs(this);
  private running: Kernel | null;
  readonly clock = new Clock();
  readonly settings = new Settings(this);
  readonly events = new Events(() => this.listenersChanged());
  readonly touches = new Touches(this);
  readonly names = new Names();
  readonly streams = new Streams(this);
  readonly journal = new Journal();
  readonly particles = new Registry<ParticleEntry>('particles', limits.particles);
  readonly constraints = new Registry<ConstraintEntry>('constraints', limits.constraints);
  readonly bodies = new Registry<BodyEntry>('bodies', limits.bodies);
  readonly joints = new Registry<JointEntry>('joints', limits.joints);
  readonly couplings = new Registry<CouplingEntry>('couplings', limits.couplings);
  readonly surfaces = new Registry<SurfaceEntry>('surfaces', limits.particles);
  readonly ropes = new Registry<RopeEntry>('ropes', limits.particles);
  readonly characters = new Registry<CharacterEntry>('characters', limits.bodies);
  readonly assemblies = new Registry<AssemblyEntry>('assemblies', limits.particles);
  readonly vehicles = new Registry<VehicleEntry>('vehicles', limits.bodies);
  /** In no particular order. */
  readonly registries: readonly Registry<Entry>[] = [
    this.particles,
    this.constraints,
    this.bodies,
    this.joints,
    this.couplings,
    this.surfaces,
    this.ropes,
    this.characters,
    this.assemblies,
    this.vehicles,
  ];
  /** By node id. */
  readonly nodeOwners: (NodeEntry | undefined)[] = [];
  /** The character of each body that has one. */
  readonly controlled = new Map<NodeEntry, CharacterEntry>();
  readonly holds = new Set<Hold>();
  /** By link id. */
  readonly linkOwners: (ConstraintEntry | JointEntry | undefined)[] = [];
  /** By the id of their records. */
  readonly couplingOwners: (CouplingEntry | undefined)[] = [];
  /** Those that must be cooked again before the next tick. */
  readonly staleDeformables = new Set<DeformableEntry>();
  /** Those that are turning. */
  readonly reels = new Set<Reel>();
  readonly skins = new Skins(this);
  readonly winches = new Winches();
  /** The assembly that takes whatever is added now. */
  building: AssemblyEntry | null = null;
  lastFamily = 0;
  isStepping = false;
  /** What sleeps, while someone listens for that. */
  sleepers: Set<NodeEntry> | null = null;
  /** From when it is opened from bytes until its first tick. What the stored world followed is kept, so that new listeners hear what the old would have. */
  awaitsListeners = false;

  constructor(pool: JoinPool | undefined) {
    this.running = new Kernel(this.customs, () => this.touches.takeInterval(), pool);
  }

  get isDisposed(): boolean {
    return this.running === null;
  }

  get kernel(): Kernel {
    if (this.running === null) throw new Error('This world was disposed, and cannot be used. Make a new one, or use clear() to empty a world and keep it.');
    if (this.customs.waiting !== null) throw new Error('A custom shape or a collider cannot use the world that is asking it.');
    return this.running;
  }

  assertAlive(): void {
    // eslint-disable-next-line @typescript-eslint/no-unused-expressions -- the getter throws
    this.kernel;
  }

  /** `null` is the ground. */
  objectAt(node: number): Particle | Body | null {
    return this.nodeOwners[node]?.handle ?? null;
  }

  /** Assigns the forces, targets and poses given so far to the next tick. */
  spanNextTick(): void {
    this.kernel.call.spanNextTick();
    this.skins.spanNextTick();
  }

  /** Forgets everything in the world, and starts on a fresh kernel, so that what follows runs as in a new world. */
  clear(): void {
    const fresh = new Kernel(this.customs, () => this.touches.takeInterval(), this.kernel.pool);
    for (const { entries } of this.registries) for (const entry of entries) entry.keepLastValues();
    this.abandon();
    this.running = fresh;
    this.settings.restore();
    this.customs.restore();
    this.touches.restart();
  }

  dispose(): void {
    if (!this.isDisposed) this.assertAlive();
    this.abandon();
    this.events.clear();
    this.running = null;
  }

  /** The kernel reports only what someone listens to. */
  listenersChanged(): void {
    if (this.isDisposed) return;
    const { events, touches, awaitsListeners } = this;
    if (events.has('sleep') || events.has('wake')) this.sleepers ??= findSleepers(this);
    else if (!awaitsListeners) this.sleepers = null;
    const contacts = events.has('contactBegin') || events.has('contactEnd') || events.has('impact') ? Watch.Contacts : 0;
    const sensors = events.has('sensorEnter') || events.has('sensorExit') ? Watch.Sensors : 0;
    touches.watch(contacts | sensors | (events.has('impact') ? Watch.Impacts : 0) | (awaitsListeners ? touches.watched : 0));
  }

  private abandon(): void {
    for (const hold of this.holds) hold.release();
    for (const registry of this.registries) registry.abandon();
    this.customs.forget();
    this.names.clear();
    this.couplingOwners.length = this.linkOwners.length = this.nodeOwners.length = 0;
    this.staleDeformables.clear();
    this.reels.clear();
    this.controlled.clear();
    this.winches.clear();
    this.skins.markStale();
    this.sleepers?.clear();
  }
}
