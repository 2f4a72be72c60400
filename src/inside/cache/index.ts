// The exact state of a world, as bytes hold it. Only the release that wrote it can use it.
// It is loaded into a twin: a world that was built from the description, and has every entry already, in the same places.
import { Adoption } from '../../bridge/adoption';
import type { Claims } from '../../bridge/adoption/claims';
import { NONE } from '../../bridge/kernel';
import { impossible, packTables, type Pool, viewTables } from '../../bridge/state/tables';
import type { PlacedShape, ShapeOptions, World } from '../../index';
import { placedShape } from '../../world/bodies/shapes';
import type { Core } from '../../world/core';
import type { Entry } from '../../world/entry';
import type { NodeEntry } from '../../world/node-entry';
import type { SavedRegistry } from '../../world/registry';
import { loadWorld, type SavedWorld, saveWorld } from '../../world/snapshots/state';
import { coreOf } from '../open';
import { deformablesToFields, matchDeformables } from './deformables';
import { type Fields, parseFields } from './fields';
import { touchesFromFields, touchesToFields } from './touches';

export { SOURCES as THIS_RELEASE } from '../../bridge/sources';

export interface Cache<Former> {
  fields: string;
  /** It begins at a multiple of 8. */
  memory: Uint8Array;
  /** The shapes that `fields` names and that no body has any more. */
  formerShapes: readonly Former[];
}

const LISTS = ['particles', 'bodies', 'constraints', 'joints', 'couplings', 'surfaces', 'ropes', 'characters', 'vehicles', 'assemblies'] as const;

const idsOf = (entries: Iterable<Entry>): number[] => Array.from(entries, ({ id }) => id);

export function readCache(world: World): Cache<PlacedShape> {
  const core = coreOf(world);
  const { leftover, alpha, timeAtChange, ticksAtChange } = core.clock.save();
  const formerShapes: PlacedShape[] = [];
  core.touches.takeEndedTouches();
  const fields: Fields = {
    clock: { leftover, alpha, timeAtChange, ticksAtChange },
    isStepping: core.isStepping,
    ground: core.settings.groundNode,
    particles: idsOf(core.particles.entries),
    bodies: idsOf(core.bodies.entries),
    constraints: idsOf(core.constraints.entries),
    joints: idsOf(core.joints.entries),
    couplings: idsOf(core.couplings.entries),
    characters: idsOf(core.characters.entries),
    vehicles: idsOf(core.vehicles.entries),
    ...deformablesToFields(core),
    assemblies: core.assemblies.entries.map((assembly) => assembly.save().parts.map(({ key }) => key)),
    winches: core.constraints.entries.flatMap(({ winch, index }) =>
      winch ? { constraint: index, seconds: winch.seconds, steady: winch.steady, isRunning: winch.isRunning } : [],
    ),
    stale: idsOf(core.staleDeformables),
    reeling: Array.from(core.reels, ({ rope }) => rope.index),
    ...touchesToFields(core.touches.save(), formerShapes),
    hasSleepListener: core.sleepers !== null,
    sleepers: idsOf(core.sleepers ?? []),
  };
  return { fields: JSON.stringify(fields), memory: packWithoutGrabs(core), formerShapes };
}

/** Nobody could end a grab in the world that is opened. */
function packWithoutGrabs({ kernel, holds, bodies }: Core): Uint8Array {
  const memory = holds.size > 0 ? kernel.geometry.saveMemory() : null;
  for (const { pin } of holds) kernel.call.removeNode(pin);
  const packed = packTables(viewTables(kernel, bodies.count));
  if (memory) kernel.geometry.loadMemory(memory);
  return packed;
}

/** If it throws, the world is of no more use. */
export function writeCache(world: World, cache: Cache<ShapeOptions | undefined>): void {
  const core = coreOf(world);
  const { call } = core.kernel;
  const fields = parseFields(cache.fields);
  const former = cache.formerShapes.map((options) => options && placedShape(options, 'deserialize', 'formerShapes'));
  for (const list of LISTS) if (fields[list].length !== core[list].count) throw impossible(`more or fewer ${list} than its description`);
  matchDeformables(core, fields);
  for (const { constraint, ...winch } of fields.winches) {
    const entry = core.constraints.entries.at(constraint);
    if (entry) entry.winch = { ...winch, target: entry.handle.restLength };
  }
  for (const deformable of core.staleDeformables) deformable.cook();

  const adoption = new Adoption(core.kernel, core.bodies.count, cache.memory);
  const twin = saveWorld(core);
  const stale = new Set(fields.stale);
  claimEntries(core, fields, adoption.claims);
  adoption.replaceTables(stale);
  core.awaitsListeners = true;
  loadWorld(core, { ...renumber(twin, adoption.claims), ...historyOf(core, twin, fields, former), memory: core.kernel.geometry.saveMemory() });

  for (const deformable of [...core.surfaces.entries, ...core.ropes.entries]) {
    const { id } = deformable;
    if (id === NONE) continue;
    call.cookDeformable(id, ...deformable.layOut());
    if (stale.has(id)) call.uncookDeformable(id);
    else adoption.recall(id);
  }
  adoption.finish();
}

function claimEntries(core: Core, fields: Fields, claims: Claims): void {
  const claimAll = (pool: Pool, entries: readonly Entry[], ids: readonly number[]): void =>
    entries.forEach(({ id }, i) => id !== NONE && claims.claim(pool, ids[i], id));
  if (core.settings.groundNode !== NONE) claims.claim('Nodes', fields.ground, core.settings.groundNode);
  for (const list of ['particles', 'bodies'] as const) claimAll('Nodes', core[list].entries, fields[list]);
  for (const list of ['constraints', 'joints'] as const) claimAll('Links', core[list].entries, fields[list]);
  claimAll('Joints', core.couplings.entries, fields.couplings);
  claimAll('Characters', core.characters.entries, fields.characters);
  claimAll('Vehicles', core.vehicles.entries, fields.vehicles);
  for (const list of ['surfaces', 'ropes'] as const)
    claimAll(
      'Deformables',
      core[list].entries,
      fields[list].map(({ id }) => id),
    );
}

/** The twin's state, with the ids of the stored world. */
function renumber(twin: SavedWorld, { storedId }: Claims): SavedWorld {
  const withIds = <E extends Entry>(
    pool: Pool,
    { entries, states }: SavedRegistry<E>,
    more?: (state: (typeof states)[number]) => object,
  ): SavedRegistry<E> => ({
    entries,
    states: states.map((state) => ({ ...state, id: storedId(pool, state.id), ...more?.(state) })),
  });
  return {
    ...twin,
    settings: { ...twin.settings, groundNode: storedId('Nodes', twin.settings.groundNode) },
    particles: withIds('Nodes', twin.particles),
    bodies: withIds('Nodes', twin.bodies, ({ rigid }) => ({ rigid: storedId('Rigids', rigid) })),
    constraints: withIds('Links', twin.constraints),
    joints: withIds('Links', twin.joints, ({ record }) => ({ record: storedId('Joints', record) })),
    couplings: withIds('Joints', twin.couplings),
    surfaces: withIds('Deformables', twin.surfaces),
    ropes: withIds('Deformables', twin.ropes),
    vehicles: withIds('Vehicles', twin.vehicles),
    characters: withIds('Characters', twin.characters),
  };
}

function historyOf(core: Core, twin: SavedWorld, fields: Fields, former: readonly (PlacedShape | undefined)[]): Partial<SavedWorld> {
  const ends = new Map((['particles', 'bodies'] as const).flatMap((list) => fields[list].map((id, i): [number, NodeEntry] => [id, core[list].entries[i]])));
  const deformables = new Map((['surfaces', 'ropes'] as const).flatMap((list) => fields[list].map(({ id }, i) => [id, core[list].entries[i]] as const)));
  deformables.delete(NONE);
  const { leftover, alpha, timeAtChange, ticksAtChange } = fields.clock;
  const { fixedDt, tickCount } = twin.clock;
  const isOnTime = ticksAtChange <= tickCount && timeAtChange + (tickCount - ticksAtChange) * fixedDt === core.clock.time;
  if (!isOnTime || leftover > 2 * fixedDt) throw impossible('another time than its description');
  return {
    clock: { ...twin.clock, leftover, alpha, timeAtChange, ticksAtChange },
    assemblies: { ...twin.assemblies, states: twin.assemblies.states.map((state, i) => ({ ...state, parts: inOrder(state.parts, fields.assemblies[i]) })) },
    isStepping: fields.isStepping,
    touches: touchesFromFields(fields, ends, former),
    sleepers: fields.hasSleepListener ? fields.sleepers.flatMap((id) => ends.get(id) ?? []) : null,
    staleDeformables: fields.stale.flatMap((id) => deformables.get(id) ?? []),
    reeling: fields.reeling.flatMap((index) => core.ropes.entries[index] ?? []),
  };
}

function inOrder(parts: readonly Entry[], keys: readonly number[]): Entry[] {
  const ranks = new Map(keys.map((key, rank) => [key, rank]));
  return [...parts].sort((a, b) => (ranks.get(a.key) ?? 0) - (ranks.get(b.key) ?? 0));
}
