// All that decides a world's future, for snapshots and for exact bytes: the kernel's memory without its geometry, and what each part saves.
// What is saved never changes, so it can be loaded many times. It is plain data that may hold vectors, rotations and entries.
// Loading writes into the entries that were saved, so their handles stay the same objects.
import type { Cooked } from '../../bridge/geometry';
import type { AssemblyEntry } from '../assemblies/entry';
import type { BodyEntry } from '../bodies/entry';
import type { CharacterEntry } from '../characters/entry';
import type { SavedClock } from '../clock';
import type { ConstraintEntry } from '../constraints/entry';
import type { Core } from '../core';
import type { CouplingEntry } from '../couplings/entry';
import type { SavedCustoms } from '../custom/customs';
import type { Entry } from '../entry';
import type { SavedTouches } from '../events/touches';
import type { JointEntry } from '../joints/entry';
import type { NodeEntry } from '../node-entry';
import type { ParticleEntry } from '../particles/entry';
import type { SavedHold } from '../queries/grab';
import type { SavedRegistry } from '../registry';
import type { RopeEntry } from '../ropes/entry';
import type { SavedSettings } from '../settings';
import type { DeformableEntry } from '../deformable-entry';
import type { SurfaceEntry } from '../surfaces/entry';
import type { VehicleEntry } from '../vehicles/entry';

export interface SavedWorld {
  readonly memory: Int32Array;
  readonly clock: SavedClock;
  readonly settings: SavedSettings;
  readonly particles: SavedRegistry<ParticleEntry>;
  readonly constraints: SavedRegistry<ConstraintEntry>;
  readonly bodies: SavedRegistry<BodyEntry>;
  readonly joints: SavedRegistry<JointEntry>;
  readonly couplings: SavedRegistry<CouplingEntry>;
  readonly surfaces: SavedRegistry<SurfaceEntry>;
  readonly ropes: SavedRegistry<RopeEntry>;
  readonly characters: SavedRegistry<CharacterEntry>;
  readonly vehicles: SavedRegistry<VehicleEntry>;
  readonly assemblies: SavedRegistry<AssemblyEntry>;
  readonly names: readonly Entry[];
  readonly touches: SavedTouches;
  readonly sleepers: readonly NodeEntry[] | null;
  readonly staleDeformables: readonly DeformableEntry[];
  /** The ropes whose reels are turning. */
  readonly reeling: readonly RopeEntry[];
  readonly lastFamily: number;
  /** Whether a listener saved it. */
  readonly isStepping: boolean;
  /** These two hold the program's own objects and code. */
  readonly holds: readonly SavedHold[];
  readonly customs: SavedCustoms;
}

export function saveWorld(core: Core): SavedWorld {
  return {
    memory: core.kernel.geometry.saveMemory(),
    clock: core.clock.save(),
    settings: core.settings.save(),
    particles: core.particles.save(),
    constraints: core.constraints.save(),
    bodies: core.bodies.save(),
    joints: core.joints.save(),
    couplings: core.couplings.save(),
    surfaces: core.surfaces.save(),
    ropes: core.ropes.save(),
    characters: core.characters.save(),
    vehicles: core.vehicles.save(),
    assemblies: core.assemblies.save(),
    names: core.names.save(),
    touches: core.touches.save(),
    sleepers: core.sleepers && [...core.sleepers],
    staleDeformables: [...core.staleDeformables],
    reeling: Array.from(core.reels, ({ rope }) => rope),
    lastFamily: core.lastFamily,
    isStepping: core.isStepping,
    holds: Array.from(core.holds, (hold) => hold.save()),
    customs: core.customs.save(),
  };
}

/** The world must be idle. */
export function loadWorld(core: Core, saved: SavedWorld): void {
  core.kernel.geometry.loadMemory(saved.memory);
  core.clock.load(saved.clock);
  core.settings.load(saved.settings);

  // Each entry claims its id again as it loads.
  core.nodeOwners.fill(undefined);
  core.linkOwners.fill(undefined);
  core.couplingOwners.fill(undefined);
  core.particles.load(saved.particles);
  core.constraints.load(saved.constraints);
  core.bodies.load(saved.bodies);
  core.joints.load(saved.joints);
  core.couplings.load(saved.couplings);
  core.surfaces.load(saved.surfaces);
  core.ropes.load(saved.ropes);
  core.controlled.clear();
  core.characters.load(saved.characters);
  core.vehicles.load(saved.vehicles);
  core.assemblies.load(saved.assemblies);
  const users: [number, Cooked][] = [];
  for (const body of core.bodies.entries) body.listGeometry(users);
  core.kernel.geometry.relink(users);

  core.names.load(saved.names);
  core.touches.load(saved.touches);
  core.sleepers = saved.sleepers && new Set(saved.sleepers);
  core.lastFamily = saved.lastFamily;
  core.staleDeformables.clear();
  for (const deformable of saved.staleDeformables) core.staleDeformables.add(deformable);
  core.reels.clear();
  for (const { reel } of saved.reeling) core.reels.add(reel);
  core.holds.clear();
  for (const state of saved.holds) {
    state.hold.load(state);
    core.holds.add(state.hold);
  }
  core.skins.markStale();
  // A listener's forces span one tick.
  if (saved.isStepping) core.spanNextTick();
  core.customs.load(saved.customs);
  core.listenersChanged();
}
