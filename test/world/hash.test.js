// Equal hashes mean equal futures, and what changes no future changes no hash.
import fc from 'fast-check';
import { chain, gridCloth, ragdoll, randomPile, World } from 'tautline';
import { deserialize, saveScene, serialize } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { fieldsOf, Rows } from '../../src/bridge/state/rows';
import * as rules from '../../src/bridge/state/rules';
import { viewTables } from '../../src/bridge/state/tables';
import { coreOf } from '../../src/inside/open';
import { everything, readAll } from '../support/everything.js';
import { busyWorld, follow, logEvents } from '../support/history.js';
import { runs } from '../support/long.js';
import { perform, PROGRAMS } from '../support/programs.js';
import { run, seeded } from '../support/scenes.js';

const BOX = { type: 'box', size: [1, 1, 1] };
const ticks = (world, count) => Array.from({ length: count }, () => world.tick()) && world;
const motionOf = (world) => [...world.readPositions(new Float64Array(3 * world.particles.length)), ...world.bodies.flatMap((body) => body.position.toArray())];

const MOUNTS = {
  boxes: (world) => Array.from({ length: 30 }, (_, i) => world.addBody({ shape: BOX, position: [(i % 3) * 0.6, 1 + i * 1.1, (i % 2) * 0.4] })),
  'a pile': (world) => [randomPile(world, { count: 120, min: [-0.5, 0.2, -0.5], max: [0.5, 6, 0.5] })],
  'a ragdoll on cloth': (world) => [
    gridCloth(world, { columns: 8, rows: 8, origin: [-1, 1, -1], down: [0, 0, 2], pinned: 'corners' }),
    ragdoll(world, { position: [0, 1.2, 0] }),
  ],
  'a rope and a box': (world) => [chain(world, { from: [0, 3, 0], to: [2, 3, 0], solid: true }), world.addBody({ shape: BOX, position: [0.6, 0.5, 0] })],
};

describe.each(Object.entries(MOUNTS))('a world with %s', (_, mount) => {
  const fresh = () => {
    const world = new World({ ground: true });
    mount(world);
    return world;
  };

  it.each(['first to last', 'last to first'])('is the same if they were added, removed %s and added again', (order) => {
    const again = new World({ ground: true });
    const things = mount(again);
    for (const thing of order === 'first to last' ? things : things.reverse()) again.remove(thing);
    mount(again);
    expect(follow(again, [], 120)).toEqual(follow(fresh(), [], 120));
  });

  it('has another hash than a copy that has the same positions and velocities, and has forgotten its contacts', () => {
    const world = ticks(fresh(), 60);
    const copy = deserialize(serialize(world, { exact: false }));
    expect(copy.hash()).not.toBe(world.hash());
  });
});

describe('two worlds with one hash', () => {
  /** Each leaves every position and velocity as it was. */
  const DETOURS = [
    (world) => world.remove(world.addBody({ shape: BOX, position: [0, 1, 0] })),
    (world) => world.remove(world.addParticle({ position: [0, 0.1, 0] })),
    (world, thing) => thing.applyForce([0, 40, 0]),
    (world, thing) => (thing.position = thing.position.toArray()),
    (world, thing) => (thing.velocity = thing.velocity.toArray()),
    (world, thing) => Object.assign(thing, { enabled: false }, { enabled: true }),
    (world, thing) => world.remove(world.addConstraint(null, thing, { restLength: 1 })),
    (world) => Object.assign(world, { ground: false }, { ground: true }),
    (world) => Object.assign(world, { gravity: [0, 0, 0] }, { gravity: [0, -9.81, 0] }),
    (world) => world.remove(randomPile(world, { count: 700, min: [50, 0, 50], max: [60, 9, 60] })),
  ];

  it('stay together, by whatever way they came there', () => {
    let equal = 0;
    for (let seed = 0; seed < runs(40, 400); seed++) {
      const random = seeded(seed + 1);
      const [wait, place] = [Math.floor(random() * 150), random()];
      const worlds = [null, DETOURS[seed % DETOURS.length]].map((detour) => {
        const world = new World({ ground: true });
        for (let i = 0; i < 8; i++) world.addBody({ shape: BOX, position: [(i % 2) * 0.4, 0.6 + i * 1.05, (i % 3) * 0.2] });
        randomPile(world, { count: 30, min: [-1, 0.2, -1], max: [1, 12, 1], seed });
        const things = [...ticks(world, wait).bodies, ...world.particles];
        detour?.(world, things[Math.floor(place * things.length)]);
        return world;
      });
      if (worlds[0].hash() !== worlds[1].hash()) continue;
      equal++;
      expect(motionOf(ticks(worlds[1], 60)), `seed ${seed}`).toEqual(motionOf(ticks(worlds[0], 60)));
    }
    expect(equal).toBeGreaterThan(3);
  });

  it('differ in no force or target that waits, and in no rule of mixing', () => {
    const edits = [
      () => {},
      ({ bodies }) => bodies[0].applyForce([1, 0, 0]),
      ({ bodies }) => bodies[0].applyTorque([1, 0, 0]),
      ({ particles }) => particles[0].moveTo([1, 0, 0]),
      ({ particles }) => (particles[0].frictionMix = 'min'),
      ({ bodies }) => (bodies[0].restitutionMix = 'min'),
    ];
    const hashes = edits.map((edit) => {
      const world = new World();
      world.addBody({ shape: BOX });
      world.addParticle({ position: [5, 0, 0], pinned: true });
      edit(world);
      return world.hash();
    });
    expect(new Set(hashes).size).toBe(edits.length);
  });
});

it.each([busyWorld, everything])('is not changed by listening, reading, queries or saving (%#)', (make) => {
  const [watched, plain] = [make(), make()];
  logEvents(watched);
  for (let tick = 0; tick < 40; tick++) {
    readAll(watched);
    watched.raycast([0, 20, 0], [0, -1, 0]);
    watched.readDebugLines();
    if (tick % 10 === 0) [saveScene, serialize].forEach((save) => save(watched));
    expect(ticks(watched, 1).hash()).toBe(ticks(plain, 1).hash());
  }
});

/** What may differ between a world and its exact copy, beside temporaries: what only speeds a search, and what nothing reads until it is written again. */
const FREE = [
  'Settings.alpha Settings.hasMeshPairs Traits.family Colliders.geometry',
  'Levels.filterKey Levels.withKey Levels.others',
  'Links.lane Links.width Deformables.start Deformables.linkBatchesAt Deformables.bendsAt',
].flatMap((line) => line.split(' '));

const isTemporary = (record, field) => Object.values(rules).some((set) => set.record === record && set.fields[field].kind === 'temporary');

/** The fields in which the kernels of two worlds differ. */
function fieldsThatDiffer(...worlds) {
  const [one, other] = worlds.map((world) => viewTables(coreOf(world).kernel, world.bodies.length));
  const SIZES = { bool: 1, u8: 1, f64: 8, u64: 8, v128: 16 };
  return Object.entries(one).flatMap(([table, rows]) => {
    if (!(rows instanceof Rows)) return [];
    const differs = ([field, [, type]]) =>
      Array.from({ length: rows.last + 1 }, (_, id) => id).some((id) => {
        const read = ({ bytes, f32, f64 }, at = rows.at(id, field)) =>
          String(type === 'f64' ? f64[at / 8] : type === 'v128' ? f32.subarray(at / 4, at / 4 + 4) : bytes.subarray(at, at + (SIZES[type] ?? 4)));
        return (id > 0 || ['Settings', 'Roots'].includes(table)) && read(rows) !== read(other[table]);
      });
    return Object.entries(fieldsOf(rows.record))
      .filter(([field]) => !isTemporary(rows.record, field))
      .filter(differs)
      .map(([field]) => `${table}.${field}`);
  });
}

// A field that the solver writes, and that the rules take from the description, would be missing from bytes and from the hash alike.
it.each([busyWorld, everything])('has a rule for each field of the kernel that keeps it in an exact copy (%#)', (make) => {
  const world = run(make(), 0.2);
  for (const deformable of coreOf(world).staleDeformables) deformable.cook();
  const differing = fieldsThatDiffer(world, deserialize(serialize(world)));
  expect(differing.filter((field) => !FREE.includes(field))).toEqual([]);
});

it('lets a late joiner follow a random program, wherever it joins', () => {
  const [[, program, seeds]] = PROGRAMS;
  const follows = (calls) => {
    const world = new World();
    let copy = new World();
    calls
      .filter(([name]) => name !== 'grab')
      .forEach((call, i) => {
        for (const each of [world, copy]) perform(each, [call]);
        expect(copy.hash()).toBe(world.hash());
        const isWithinLimits = world.bodies.every(({ position }) => position.length() < 1e9);
        if (i % 8 === 7 && isWithinLimits) copy = deserialize(serialize(world));
      });
  };
  fc.assert(fc.property(program, follows), { ...seeds, numRuns: Math.ceil(seeds.numRuns / 4) });
});
