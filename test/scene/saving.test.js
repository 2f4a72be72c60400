import fc from 'fast-check';
import { chain, gridCloth, limits, Quat, Vec3, World } from 'tautline';
import { deserialize, loadScene, saveScene, sceneLimits, serialize } from 'tautline/scene';
import { Voxels } from 'tautline/streaming';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { differences, everything, readAll } from '../support/everything.js';
import { busyWorld, outline } from '../support/history.js';
import { ends, play, PROGRAMS } from '../support/programs.js';

const [[, program, runs]] = PROGRAMS;
const BALL = { type: 'sphere', radius: 0.5 };
const tick = (world, count) => Array.from({ length: count }, () => world.tick());

describe.each(['yaml', 'json'])('a scene in %s', (format) => {
  function reloaded(world) {
    const text = saveScene(world, { format });
    const loaded = loadScene(text);
    expect(saveScene(loaded, { format })).toBe(text);
    expect(outline(loaded)).toBe(outline(world));
    return loaded;
  }

  it.each([everything, busyWorld, () => new World()])('brings back every property of world %#', (make) => {
    const world = make();
    expect(differences(readAll(reloaded(world)), readAll(world))).toEqual([]);
  });

  it('is the same text after loading and saving again, for random worlds', () => {
    const isStable = (calls) => {
      const world = play(new World(), calls.slice(0, 30));
      // What is teleported to the limit can carry its parts past it, and such a world is refused.
      fc.pre(ends(world).every(({ position }) => position.toArray().every((along) => Math.abs(along) <= limits.coordinate)));
      reloaded(world);
    };
    fc.assert(fc.property(program, isStable), { ...runs, numRuns: Math.ceil(runs.numRuns / 8) });
  });

  it('keeps any name, label and userData', () => {
    const tricky = ['', ' ', '0', '-1', '1e3', '0x10', '1,5', 'null', '~', 'no', 'true', '.inf', 'Infinity', '<<', '#ff8800', '90 deg', '*a', 'a\nb', '“a”'];
    const text = fc.oneof(
      fc.constantFrom(...tricky, '__proto__', '$ref', 'color', 'userData', '\ud800', '\ufeff', '\ufffd', '\0', '\x85', 'é', 'e\u0301'),
      fc.string({ unit: 'binary', maxLength: 6 }),
    );
    const { data } = fc.letrec((tie) => ({
      data: fc.oneof(
        { maxDepth: 3 },
        text,
        fc.double().map((number) => number + 0),
        fc.boolean(),
        fc.constant(null),
        tie('list'),
        tie('map'),
      ),
      list: fc.array(tie('data'), { maxLength: 3 }),
      map: fc.array(fc.tuple(text, tie('data')), { maxLength: 3 }).map(Object.fromEntries),
    }));
    const keeps = (names, label, userData) => {
      const world = new World();
      world.addAssembly({ kind: label }, (assembly) => {
        const [a, b] = names.map((name) => world.addBody({ name, shape: BALL, userData }));
        assembly.label(label, world.addJoint(a, b, { type: 'ball' }));
      });
      const loaded = reloaded(world);
      expect(loaded.bodies.map((body) => [body.name, body.userData])).toEqual(names.map((name) => [name, userData]));
      expect([loaded.assemblies[0].kind, loaded.assemblies[0].part(label).index]).toEqual([label, 0]);
    };
    fc.assert(fc.property(fc.uniqueArray(text, { minLength: 2, maxLength: 2 }), text, data, keeps), { seed: runs.seed, numRuns: 2 * runs.numRuns });
  });
});

describe('a saved scene', () => {
  it('leaves out defaults, and refers by name where there is one', () => {
    const world = new World({ ground: true });
    world.addConstraint(world.addParticle({ name: 'hook', position: [0, 2, 0], pinned: true }), world.addParticle({ position: [1, 2, 0], color: 0xff8800 }));
    expect(saveScene(world).split('\n')).toEqual([
      'version: 2',
      'world: { ground: true }',
      'particles:',
      '  - { name: hook, position: [ 0, 2, 0 ], pinned: true }',
      '  - { position: [ 1, 2, 0 ], color: "#ff8800" }',
      'constraints:',
      '  - { a: hook, b: { particle: 1 }, restLength: 1 }',
      '',
    ]);
  });

  it('is the same data in both formats, to readers of YAML 1.2 and 1.1', () => {
    const world = everything();
    const json = JSON.parse(saveScene(world, { format: 'json' }), (key, value) => (key !== '$number' && /^-?Infinity$/.test(value) ? Number(value) : value));
    for (const version of ['1.2', '1.1']) expect(parse(saveScene(world), { version })).toEqual(json);
  });

  it('goes on much as its world does', () => {
    const world = everything();
    const loaded = loadScene(saveScene(world));
    for (const each of [world, loaded]) tick(each, 10);
    const gaps = ['particles', 'bodies'].flatMap((list) => world[list].map(({ position }, i) => position.distanceTo(loaded[list][i].position)));
    // The solver starts cold. A lost joint or link would let its body fall 45 mm in that time.
    expect(Math.max(...gaps)).toBeLessThan(0.003);
    expect(loaded.find('wheel').position).toBeCloseTo(30 * 0.4, 0);
  });

  it('has what builders give, in working order', () => {
    const world = loadScene(saveScene(everything()));
    const [rope, cloth, arm] = ['rope', 'cloth', 'arm'].map((name) => world.find(name));
    rope.length = 3;
    const target = arm.bodies[0].position.add([0.5, 0.6, 0.2]);
    arm.reach(target);
    tick(world, 300);
    expect(rope.constraints.reduce((sum, { restLength }) => sum + restLength, 0)).toBeCloseTo(3, 6);
    expect(cloth.at(2, 3)).toBe(cloth.particles[11]);
    expect(arm.tip.distanceTo(target)).toBeLessThan(0.01);
    expect(world.find('1e3').userData).toMatchObject({ at: expect.any(Vec3), turn: expect.any(Quat), odd: { $ref: 'mine' } });
    expect(world.find('1e3').userData.friend).toBe(world.find('крюк 🪝'));
  });

  it('keeps the turns of a hinge that was moved by hand', () => {
    const world = new World({ gravity: [0, 0, 0] });
    const wheel = world.addBody({ shape: BALL, angularVelocity: [60, 0, 0] });
    const hinge = world.addJoint(null, wheel, { type: 'hinge' });
    world.tick();
    wheel.quaternion = Quat.fromAxisAngle([1, 0, 0], 3.5);
    expect(loadScene(saveScene(world)).joints[0].position).toBeCloseTo(hinge.position, 5);
    expect(hinge.position).toBeCloseTo(3.5, 5);
  });

  it('keeps cloth and ropes that have lost parts', () => {
    const world = new World();
    const [cloth, rope] = [gridCloth(world, { columns: 4, rows: 4 }), chain(world, { count: 6 })];
    for (const part of [cloth.at(1, 1), cloth.constraints.at(-1), rope.last, rope.constraints[1]]) world.remove(part);
    const loaded = loadScene(saveScene(world));
    expect(outline(loaded)).toBe(outline(world));
    expect([loaded.assemblies[0].at(1, 1).removed, loaded.assemblies[1].last.removed]).toEqual([true, true]);
  });

  it('is refused if it could not be loaded again', () => {
    const world = new World();
    world.addParticle({ position: [0, 0, 0], userData: 'x'.repeat(sceneLimits.textLength) });
    expect(() => saveScene(world)).toThrow(/could not be loaded again, because sceneLimits.* Use serialize/);
  });

  it('names a wrong argument', () => {
    expect(() => saveScene({})).toThrow('saveScene: world must be a World');
    expect(() => saveScene(new World(), { format: 'xml' })).toThrow('format');
    expect(() => saveScene(new World(), { fromat: 'json' })).toThrow('format');
  });
});

describe.each([
  ['saveScene', saveScene, loadScene],
  ['serialize', serialize, deserialize],
])('%s refuses', (call, save, load) => {
  const cycle = {};
  cycle.inner = [cycle];

  it.each([
    [{ onHit() {} }, 'userData.onHit is a function'],
    [{ mesh: new Map() }, 'userData.mesh is an instance of Map'],
    [[1n], 'userData[0] is a bigint'],
    [cycle, 'userData.inner[0] is an object that holds itself'],
    [new World().addParticle({ position: [0, 0, 0] }), 'userData is a handle that was removed, or is of another world'],
    [JSON.parse('['.repeat(5000) + ']'.repeat(5000)), 'nested more than 32 deep'],
  ])('userData that is no plain data (%#), unless that is left out', (userData, fault) => {
    const world = new World();
    world.addBody({ name: 'ball', shape: BALL, userData });
    expect(() => save(world)).toThrow(`${call}: a file cannot hold the body "ball", because its `);
    expect(() => save(world)).toThrow(fault);
    expect(load(save(world, { userData: false })).find('ball').userData).toBeUndefined();
  });

  it('a custom shape, a collider, and a function that a builder returned', () => {
    const refuses = (change, fault) => {
      const world = new World();
      change(world);
      expect(() => save(world)).toThrow(fault);
    };
    refuses((world) => world.addBody({ type: 'static', shape: new Voxels({ size: 1 }) }), 'bodies[0], because its shape is a custom one');
    refuses((world) => world.setCollider('sphere', 'box', () => {}), 'cannot hold a collider');
    refuses((world) => world.addAssembly({}, () => ({ honk() {} })), 'properties.honk is a function');
  });

  it('a length past the limit, which could not be loaded', () => {
    const world = new World();
    world.addConstraint(...[-1e9, 1e9].map((x) => world.addParticle({ position: [x, 0, 0] })));
    expect(() => save(world)).toThrow('constraints[0], because its length or anchor passes the limit');
  });

  it('a world that is half built, or disposed', () => {
    const world = new World();
    expect(() => world.addAssembly({}, () => save(world))).toThrow('addAssembly is building');
    world.dispose();
    expect(() => save(world)).toThrow('disposed');
  });
});
