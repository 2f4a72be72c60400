import fc from 'fast-check';
import { World } from 'tautline';
import { BytesError, deserialize, saveScene, serialize } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { differences, everything, readAll } from '../support/everything.js';
import { frame } from '../support/forgery.js';
import { busyWorld, follow, logEvents, outline } from '../support/history.js';
import { perform, play, PROGRAMS } from '../support/programs.js';

const [[, program, runs]] = PROGRAMS;

describe('a serialized world', () => {
  const BALL = { type: 'sphere', radius: 1 };
  const SHAPES = [{ shape: BALL }, { shapes: [{ shape: BALL }, { shape: BALL, position: [2, 0, 0], density: 40 }] }];

  it.each(SHAPES.flatMap((shapes) => ['mass', 'density'].flatMap((given) => ['mass', 'density'].map((assigned) => [given, assigned, shapes]))))(
    'has the same hash after a body that was given a %s is assigned a %s (%#)',
    (given, assigned, shapes) => {
      const world = new World();
      world.addBody({ ...shapes, [given]: 3 })[assigned] = 500;
      expect(deserialize(serialize(world)).hash()).toBe(world.hash());
    },
  );

  it.each([busyWorld, everything])('gives the same hash and events on every later tick (%#)', (make) => {
    const world = make();
    const log = logEvents(world);
    const copy = deserialize(serialize(world));
    expect([copy.hash(), copy.time, readAll(copy)]).toEqual([world.hash(), world.time, readAll(world)]);
    expect(follow(copy, logEvents(copy), 150)).toEqual(follow(world, log, 150));
  });

  it('does so when it is written by a listener, and does not change the world that it is taken of', () => {
    const [plain, watched] = [busyWorld(), busyWorld()];
    const stored = [];
    watched.on('afterTick', () => stored.push(serialize(watched)));
    const original = follow(plain, [], 20);
    expect(follow(watched, [], 3)).toEqual(original.slice(0, 3));
    expect(follow(deserialize(stored[1]), [], 18)).toEqual(original.slice(2));
  });

  it('answers random calls as its original does', () => {
    const answersAlike = (calls) => {
      // Bytes hold neither a grab nor the part of a frame that no tick has covered.
      const ticked = calls.filter(([name]) => name !== 'grab').map((call) => (call[0] === 'step' ? ['ticks', 1] : call));
      const story = (world, log) => {
        const told = [];
        log.length = 0;
        play(world, ticked.slice(20, 35), () => told.push(world.hash(), world.time, ...log.splice(0)));
        return [...told, outline(world), saveScene(world, { format: 'json' })];
      };
      const world = new World();
      const log = logEvents(world);
      perform(world, ticked.slice(0, 20));
      const copy = deserialize(serialize(world));
      expect(story(copy, logEvents(copy))).toEqual(story(world, log));
    };
    fc.assert(fc.property(program, answersAlike), { ...runs, numRuns: Math.ceil(runs.numRuns / 4) });
  });

  it('leaves a grab behind', () => {
    const world = new World();
    world.addBody({ shape: { type: 'sphere', radius: 0.5 } });
    world.grab([0, 5, 0], [0, -1, 0]);
    const copy = deserialize(serialize(world));
    for (let tick = 0; tick < 60; tick++) copy.tick();
    expect(copy.bodies[0].velocity.y).toBeCloseTo(-9.81, 3);
  });

  it.each([
    [{ exact: false }, {}],
    [{}, { exact: false }],
  ])('opens whole without its cache, as in a later release (%j, %j)', (writing, reading) => {
    const world = everything();
    const copy = deserialize(serialize(world, writing), reading);
    expect([copy.time, copy.tickCount, saveScene(copy)]).toEqual([world.time, 30, saveScene(world)]);
    expect(differences(readAll(copy), readAll(world))).toEqual([]);
  });

  it('is read from an ArrayBuffer, and from a view into a larger buffer', () => {
    const world = busyWorld();
    const bytes = serialize(world);
    const within = Buffer.concat([Buffer.alloc(3), bytes, Buffer.alloc(5)]).subarray(3, -5);
    for (const form of [bytes.buffer, within]) expect(deserialize(form).hash()).toBe(world.hash());
  });
});

describe('deserialize', () => {
  const bytes = serialize(new World({ ground: true }), { exact: false });

  function refusal(wrong) {
    try {
      deserialize(wrong);
    } catch (error) {
      expect(error).toBeInstanceOf(BytesError);
      return `${error.code} ${error.message}`;
    }
    return 'opened';
  }

  const WORLD = JSON.stringify({ time: 2, tickCount: 120, scene: { version: 1, particles: [{ position: [1, 2, 3] }] } });

  it('reads the documented layout, and passes by a section that it does not know and the cache of another release', () => {
    const world = deserialize(
      frame(1, [
        ['NOTE', 'hello'],
        ['WRLD', WORLD],
        ['RLSE', 'other'],
        ['FLDS', 'junk'],
        ['MEMY', 'junk'],
      ]),
    );
    expect([world.time, world.tickCount, world.particles[0].position.toArray()]).toEqual([2, 120, [1, 2, 3]]);
  });

  const CORNERS = Buffer.concat([Buffer.alloc(1), Buffer.from(Float32Array.of(0, 0, 0, 2, 0, 0, 0, 2, 0).buffer)]);

  /** With a mesh for each range of GEOM. */
  function withMeshes(ranges, geometry = ['GEOM', CORNERS]) {
    const shapes = Object.fromEntries(ranges.map((float32, i) => [`mesh${i}`, { type: 'mesh', vertices: { float32 } }]));
    const scene = { version: 2, bodies: [{ type: 'static', shape: 'mesh0' }], shapes };
    return frame(2, [['WRLD', JSON.stringify({ time: 0, tickCount: 0, scene })], geometry]);
  }

  it('reads geometry by the documented layout', () => {
    expect([...deserialize(withMeshes([{ at: 1, count: 9 }])).bodies[0].shape.vertices]).toEqual([0, 0, 0, 2, 0, 0, 0, 2, 0]);
  });

  it('refuses forged sizes of geometry, and bad geometry', () => {
    const whole = { at: 1, count: 9 };
    const forged = [{ count: 10 }, { count: 2 ** 40 }, { count: -9 }, { count: 1.5 }, { count: '9' }, { at: 2 }, { at: -1 }, { at: null }];
    for (const range of forged) expect(refusal(withMeshes([{ ...whole, ...range }]))).toMatch(/^altered .* at shapes.mesh0.vertices: it claims more/);
    expect(refusal(withMeshes([whole, whole]))).toMatch(/^altered .* at shapes.mesh1.vertices: it claims more/);
    expect(refusal(withMeshes([whole], ['NOTE', '']))).toMatch(/^altered .* claims more than the 0 bytes/);
    expect(refusal(withMeshes([whole], ['GEOM', CORNERS, 2 ** 30]))).toMatch(/^altered .* section/);
    expect(refusal(withMeshes([whole], ['GEOM', Buffer.from(CORNERS).fill(255, 17, 21)]))).toMatch(/^altered .* at shapes.mesh0.* the y of vertex 1/);
  });

  it('refuses every truncation', () => {
    for (let length = 0; length < bytes.length; length++) expect(refusal(bytes.subarray(0, length))).toMatch(/^truncated .* truncated/);
  });

  it('refuses every changed bit, and added bytes', () => {
    for (let bit = 0; bit < 8 * bytes.length; bit++) {
      expect(refusal(bytes.with(bit >> 3, bytes[bit >> 3] ^ (1 << (bit & 7))))).toMatch(/damaged|truncated/);
    }
    expect(refusal(Buffer.concat([bytes, Buffer.from('\n')]))).toMatch(/^altered/);
  });

  it('says when bytes went as text, are of a newer format, or are something else', () => {
    expect(refusal(Buffer.from(Buffer.from(bytes).toString()))).toMatch(/^altered .* as text/);
    expect(refusal(frame(3, [['WRLD', 'anything']]))).toMatch(/^newer .* version 3 .* Upgrade/);
    expect(refusal(Buffer.from('version: 1'))).toMatch(/^foreign .* loadScene/);
    expect(() => deserialize('version: 1')).toThrow(/must be a Uint8Array.* loadScene/);
  });

  it('refuses wrong contents under a right checksum', () => {
    expect(refusal(frame(1, []))).toMatch(/^altered/);
    expect(refusal(frame(1, [['WRLD', WORLD.replace('position', 'place')]]))).toMatch(/^altered .* at particles.0/);
    for (const length of [5, WORLD.length + 1, 2 ** 27]) expect(refusal(frame(1, [['WRLD', WORLD, length]]))).toMatch(/^altered .* section/);
    expect(refusal(frame(1, [['WRLD', WORLD, 2 ** 31]]))).toMatch(/^tooLarge .* limit/);
  });
});
