// Each private object saves its own fields. These tests find the fields by reflection, so that none can be forgotten.
import fc from 'fast-check';
import { World } from 'tautline';
import { deserialize, serialize } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { coreOf } from '../../src/inside/open';
import { Entry } from '../../src/world/entry';
import { everything } from '../support/everything.js';
import { busyWorld, logEvents } from '../support/history.js';
import { perform, PROGRAMS } from '../support/programs.js';

/** Set once, and the same in a world that is built from the description. */
const FIXED = [
  'Entry.core Entry.handle CharacterEntry.body JointEntry.type JointEntry.a JointEntry.b VehicleEntry.chassis AssemblyEntry.kind Reel.rope Registry.plural Registry.most',
  'JointEntry.coordinates CouplingEntry.coordinate Skin.surface Skin.joints SurfaceEntry.origin SurfaceEntry.model',
  'Core.registries Settings.core Touches.core Customs.core',
  'Hold.core Hold.object Hold.pin Hold.link Hold.held Hold.mass Hold.local Hold.maxForce',
];
/** Made again when they are asked for. */
const CACHES = [
  'Registry.published SurfaceEntry.published SurfaceEntry.savedTopology AssemblyEntry.published AssemblyEntry.savedParts JointEntry.axes',
  'Core.winches Core.skins CouplingEntry.known',
];
/** They mean something only within a call. */
const PASSING = [
  'Core.building Core.isStepping Reel.isTurning Touches.blows Skin.spare',
  'Customs.waiting Customs.failure Customs.pair Customs.builtIns Customs.chosen Customs.colliderOfA',
];
/** The kernel's memory is saved whole, and a restore leaves the listeners and the accumulator alone. */
const APART = ['Core.running Core.events Core.awaitsListeners Clock.leftover Clock.alpha'];
/** A snapshot keeps these beside the saved world, and test/streaming checks them. */
const OUTSIDE = ['Core.streams Core.journal'];
const UNSAVED = new Set([FIXED, CACHES, PASSING, APART, OUTSIDE].flat().join(' ').split(' '));

/** These are replaced and never changed, so snapshots share them, as they do what is frozen. */
const SHARED = new Set(['BodyEntry.state', 'BodyEntry.weighed', 'SurfaceEntry.tets', 'JointEntry.frameA', 'JointEntry.frameB']);

const isObject = (value) => typeof value === 'object' && value !== null;
const isPlain = (value) => Object.getPrototypeOf(value) === Object.prototype;
const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value) || value instanceof Set || value instanceof Map;
const nameOf = (owner, key) => `${owner instanceof Entry && UNSAVED.has(`Entry.${key}`) ? 'Entry' : owner.constructor.name}.${key}`;

/** Every field of every private object that a world reaches, as `{ name, owner, key }`. */
function fieldsOf(world) {
  const fields = [];
  const reached = new Set([coreOf(world)]);
  const reach = (value) => {
    if (!isObject(value) || Object.isFrozen(value) || (value instanceof Entry && value.isRemoved)) return;
    if (isList(value)) for (const item of value.values()) reach(item);
    else if (!isPlain(value)) reached.add(value);
  };
  for (const owner of reached) {
    for (const key of Object.keys(owner)) {
      const name = nameOf(owner, key);
      fields.push({ name, owner, key });
      if (!UNSAVED.has(name) && !SHARED.has(name)) reach(owner[key]);
    }
  }
  return fields;
}

/** A value as plain data, in which two worlds can be compared. */
function picture(value) {
  if (!isObject(value)) return value;
  if (value instanceof Entry) return value.isRemoved ? `removed ${value.noun} ${value.vertex}` : `${value.noun} ${value.index}`;
  if (isList(value)) return Array.from(value, picture);
  // A custom shape is the user's, and other private objects have pictures of their own.
  if (value.type === 'custom' || (!Object.isFrozen(value) && !isPlain(value) && !('shapes' in value))) return value.constructor.name;
  const pictured = {};
  for (const key in value) if (value[key] !== undefined) pictured[key] = picture(value[key]);
  return pictured;
}

const living = (entries) => entries.filter((entry) => !entry.isRemoved);
const owned = (owners) => Object.fromEntries(Object.entries(owners).filter(([, owner]) => owner));

/** The part of these fields that has a meaning. */
const MEANT = {
  'Registry.ids': (ids, { entries, plural }) => (['surfaces', 'ropes'].includes(plural) ? [] : ids.slice(0, entries.length)),
  'Core.nodeOwners': owned,
  'Core.linkOwners': owned,
  'Core.couplingOwners': owned,
  'AssemblyEntry.parts': living,
  'AssemblyEntry.labels': (labels) => [...labels].filter(([, part]) => !part.isRemoved),
  'Touches.byEnd': (byEnd) => Object.fromEntries([...byEnd].map(([end, touches]) => [picture(end), touches])),
  'Customs.registered': (rows) => [...rows].filter(([, row]) => row.size > 0),
  'Customs.placements': (placements) => [...placements].map(([id, placement]) => [id, { ...placement, unwatch: typeof placement.unwatch }]),
};

const pictureField = ({ name, owner, key }) => picture(MEANT[name] ? MEANT[name](owner[key], owner) : owner[key]);
const savedFieldsOf = (world) => fieldsOf(world).filter(({ name }) => !UNSAVED.has(name));

function pictureWorld(world) {
  const pictures = {};
  for (const field of savedFieldsOf(world)) (pictures[field.name] ??= []).push(pictureField(field));
  return pictures;
}

/** Bytes may give families other numbers, and list names in another order. Nothing can tell. */
function withoutLabels(pictures) {
  const families = pictures['AssemblyEntry.family'];
  return {
    ...pictures,
    'Core.lastFamily': pictures['Core.lastFamily'][0] >= Math.max(...families),
    'AssemblyEntry.family': families.map((family) => family && families.indexOf(family) + 1),
    'Names.holders': pictures['Names.holders'][0].toSorted(),
  };
}

/** Changes a field: in place if it is a collection, which also shows one that a snapshot shares by mistake. */
function spoil(owner, key, name) {
  const value = owner[key];
  if (typeof value === 'number') owner[key] = value === 7 ? 8 : 7;
  else if (!isObject(value) || Object.isFrozen(value) || value instanceof Entry || SHARED.has(name)) owner[key] = value ? null : 'spoiled';
  else if (value instanceof Map) value.set('spoiled', new Map([['spoiled', {}]]));
  else if (value instanceof Set) value.add({ spoiled: true });
  else if (Array.isArray(value)) value.push({ spoiled: true });
  else if (isList(value)) value[0] ^= 1;
  else if (isPlain(value)) for (const inner of Object.keys(value)) spoil(value, inner);
}

/** The names of the fields that a restore does not bring back. */
function forgottenIn(world) {
  const fields = fieldsOf(world);
  const forgotten = [];
  for (const name of new Set(fields.map((field) => field.name).filter((name) => !UNSAVED.has(name)))) {
    const named = fields.filter((field) => field.name === name);
    const before = named.map(pictureField);
    const values = named.map(({ owner, key }) => owner[key]);
    const snapshot = world.snapshot();
    // As a real change would, this tells them that what they last saved is out of date.
    for (const { owner, key } of fields) if (['savedTopology', 'savedParts'].includes(key)) owner[key] = null;
    for (const { owner, key } of named) spoil(owner, key, name);
    world.restore(snapshot);
    if (JSON.stringify(named.map(pictureField)) === JSON.stringify(before)) continue;
    forgotten.push(name);
    named.forEach(({ owner, key }, i) => (owner[key] = values[i]));
  }
  return forgotten;
}

function fullWorld() {
  const world = everything();
  logEvents(world);
  world.addBody({ type: 'static', shape: { type: 'custom', bounds: { min: [-1, -1, -1], max: [1, 1, 1] }, distance: (x, y) => y } });
  world.addBody({ shape: { type: 'sphere', radius: 0.5 }, position: [0, 0.5, 0] });
  world.setCollider('box', 'other', () => {});
  world.tick();
  world.grab([0.05, 1.2, 0], [0, -1, 0]);
  return world;
}

describe('the private objects of a world', () => {
  it('are all in the world that is tested, with every field that is excused', () => {
    const world = fullWorld();
    const names = new Set(fieldsOf(world).map(({ name }) => name));
    expect([...UNSAVED, ...SHARED, ...Object.keys(MEANT)].filter((name) => !names.has(name))).toEqual([]);
    expect(coreOf(world).registries.filter(({ count }) => count === 0)).toEqual([]);
  });

  it('get every field back from a snapshot', () => {
    expect(forgottenIn(fullWorld())).toEqual([]);
  });

  it('would be caught with a field that is not saved', () => {
    const world = fullWorld();
    const core = coreOf(world);
    core.bodies.entries[0].heat = 0;
    core.ropes.entries[0].reel.turns = [];
    core.clock.isPaused = false;
    core.edits = new Map();
    expect(forgottenIn(world).sort()).toEqual(['BodyEntry.heat', 'Clock.isPaused', 'Core.edits', 'Reel.turns']);
  });

  it.each([busyWorld, everything])('get every field back from bytes (%#)', (make) => {
    const world = make();
    logEvents(world);
    world.tick();
    expect(withoutLabels(pictureWorld(deserialize(serialize(world))))).toEqual(withoutLabels(pictureWorld(world)));
  });

  it.each(PROGRAMS)('are as they were at each snapshot of a random program %s, in any order', (_, program, runs) => {
    const comesBack = (calls) => {
      const world = new World();
      logEvents(world);
      const moments = [0, 10, 20, 30].map((start) => {
        perform(world, calls.slice(start, start + 10));
        return [world.snapshot(), pictureWorld(world)];
      });
      for (const [snapshot, expected] of [0, 3, 1, 2, 0, 2].map((i) => moments[i])) {
        world.restore(snapshot);
        expect(pictureWorld(world)).toEqual(expected);
        perform(world, calls.slice(-4));
      }
    };
    fc.assert(fc.property(program, comesBack), { ...runs, numRuns: Math.ceil(runs.numRuns / 10) });
  });
});
