import { World } from 'tautline';
import { BytesError, deserialize, loadScene, saveScene, serialize } from 'tautline/scene';
import { BinIndex } from 'tautline/streaming';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../src/math/random';
import { readFrame, writeFrame } from '../../src/scene/bytes/frame';
import { runs } from '../support/long.js';
import { schemaErrors } from '../support/scene-schema.js';
import { BALL, copyOf, CRATE, idsIn, middleOf, SIZE, streamed, tick } from '../support/streaming.js';

function door(world) {
  const body = world.addBody({ shape: CRATE, position: [5, 2, 8] });
  world.addJoint(null, body, { type: 'hinge' });
  return body;
}

/** A ball and a mote wait at the edge. */
function server() {
  const crates = Array.from({ length: 12 }, (_, n) => [`c${n}`, { shape: CRATE, position: [6 * n + 2, 5, 2] }]);
  const scene = streamed({
    ...Object.fromEntries(crates),
    ball: { shape: BALL, position: [18, 5, 8], velocity: [6, 0, 0], angularVelocity: [1, 2, 3], centerOfMass: [0.1, 0, 0] },
    mote: { position: [19, 8, 8], velocity: [4, 0, 0] },
    door: { position: [5, 2, 8], build: door },
  });
  const player = scene.world.addBody({ shape: BALL, position: middleOf(0), name: 'player', userData: 'player' });
  scene.bins.addFocus(player, 1);
  scene.bins.addFocus(middleOf(-3), 0);
  tick(scene.world, 40);
  expect(['ball', 'mote'].map((id) => scene.bins.isWaiting(id))).toEqual([true, true]);
  return scene;
}

const run = (world, count = 100) =>
  Array.from({ length: count }, () => {
    world.find('player').velocity = [30, 0, 0];
    world.tick();
    return world.hash();
  });

const withId = (world, id) => [...world.bodies, ...world.particles].find(({ userData }) => userData === id);

const WAYS = [
  ['exact bytes', (world) => deserialize(serialize(world))],
  ['bytes that are not exact', (world) => deserialize(serialize(world, { exact: false }))],
  ['exact bytes that are opened as if they were not', (world) => deserialize(serialize(world), { exact: false })],
  ['exact bytes, twice over', (world) => deserialize(serialize(deserialize(serialize(world))))],
  ['YAML', (world) => loadScene(saveScene(world))],
  ['JSON', (world) => loadScene(saveScene(world, { format: 'json' }))],
];

describe('a late joiner of a streamed world', () => {
  it.each([
    ['takes its foci as they are', () => {}],
    ['adds the same foci', (bins, world) => [bins.addFocus(world.find('player'), 1), bins.addFocus(middleOf(-3), 0)]],
  ])('matches the server bit for bit, if it %s', (_, focus) => {
    const { world, store, bins } = server();
    bins.get('ball').velocity = [7, 0, 0];
    const copy = deserialize(serialize(world));
    const joined = new BinIndex(copy, { size: SIZE, store: copyOf(store) });
    focus(joined, copy);
    expect([copy.hash(), joined.ids, joined.loadedBins, joined.isWaiting('ball')]).toEqual([world.hash(), bins.ids, bins.loadedBins, true]);
    expect(joined.foci.map(({ target, radius }) => [target?.name, radius])).toEqual([
      ['player', 1],
      [undefined, 0],
    ]);
    const snapshot = copy.snapshot();
    const hashes = run(world);
    expect(run(copy)).toEqual(hashes);
    copy.restore(snapshot);
    expect(run(copy)).toEqual(hashes);
  });

  it('matches a server that has two indexes', () => {
    const { world, store } = server();
    const other = copyOf({ records: [['far', { shape: BALL, position: [99.9, 5, 5] }]], homes: [['far', '4,0,0']] });
    new BinIndex(world, { size: 20, store: other }).addFocus([90, 5, 5], 0);
    world.tick();
    const copy = deserialize(serialize(world));
    new BinIndex(copy, { size: SIZE, store: copyOf(store) });
    expect(withId(copy, 'far').type).toBe('dynamic');
    new BinIndex(copy, { size: 20, store: copyOf(other) });
    expect(run(copy, 20)).toEqual(run(world, 20));
  });

  it.each(WAYS)('gets the true type and motion of what waits, from %s', (_, reopen) => {
    const copy = reopen(server().world);
    const [ball, mote] = [withId(copy, 'ball'), withId(copy, 'mote')];
    expect([ball.type, ball.velocity.toArray(), mote.pinned, mote.velocity.toArray()]).toEqual(['dynamic', [6, 0, 0], false, [4, 0, 0]]);
    expect(ball.angularVelocity.length()).toBeCloseTo(Math.sqrt(14), 3);
  });

  it.each(WAYS)('neither loses nor doubles an object, from %s, even if it ticks before it has an index', (_, reopen) => {
    const { world, store } = server();
    const copy = reopen(world);
    const early = copy.snapshot();
    copy.tick();
    const own = copyOf(store);
    const bins = new BinIndex(copy, { size: SIZE, store: own });
    for (const rewind of [() => {}, () => copy.restore(early)]) {
      rewind();
      tick(copy, 5);
      expect([idsIn(copy), own.created]).toEqual([idsIn(world), []]);
    }
    run(copy);
    expect([bins.get('door'), copy.joints, idsIn(copy)]).toEqual([undefined, [], [...bins.ids, 'player'].sort()]);
    expect(bins.ids).toEqual(expect.arrayContaining(['c8', 'c9']));
  });

  it('writes a file that reads back as the same text, and that the schema accepts', () => {
    const text = saveScene(server().world, { format: 'json' });
    expect(saveScene(loadScene(text), { format: 'json' })).toBe(text);
    expect(schemaErrors(JSON.parse(text))).toEqual([]);
  });

  it('is told if its bins have another size', () => {
    const { world, store } = server();
    expect(() => new BinIndex(deserialize(serialize(world)), { size: 8, store })).toThrow(
      'size must be 10, as in the index that this world was saved with, got 8',
    );
  });

  it('needs keyOf and idOf for ids that are objects', () => {
    const open = (world, withKeys) => {
      const entities = [{ key: 7 }];
      const store = { list: () => entities, create: () => world.addBody({ shape: BALL, position: middleOf(0) }), save() {} };
      if (withKeys) Object.assign(store, { keyOf: ({ key }) => key, idOf: (key) => entities.find((entity) => entity.key === key) });
      return { entities, bins: new BinIndex(world, { size: SIZE, store }) };
    };
    const [keyless, keyed] = [false, true].map((withKeys) => {
      const world = new World();
      open(world, withKeys).bins.addFocus(middleOf(0), 0);
      world.tick();
      return deserialize(serialize(world));
    });
    expect(() => open(keyless, true)).toThrow('Give both stores keyOf and idOf');
    const { entities, bins } = open(keyed, true);
    expect(bins.get(entities[0])).toBe(keyed.bodies[0]);
  });
});

describe("a stranger's index", () => {
  const scene = (stream) => `bodies: [{ name: a, shape: { type: sphere, radius: 1 } }, { name: b, shape: { type: sphere, radius: 1 } }]\nstreams: [${stream}]`;

  it.each([
    ['{ size: 0 }', 'size must be above 0'],
    ['{ size: 1, objects: [{ id: 1, object: c, bin: [0, 0, 0] }] }', 'is named "c"'],
    ['{ size: 1, objects: [{ id: 1, object: a, bin: [0.5, 0, 0] }] }', 'bin[0] must be a whole number'],
    ['{ size: 1, objects: [{ id: 1, object: a, bin: [0, 0, 0] }, { id: 1, object: b, bin: [0, 0, 0] }] }', 'Another object has this id'],
    ['{ size: 1, objects: [{ id: 1, object: a, bin: [0, 0, 0] }, { id: 2, object: a, bin: [0, 0, 0] }] }', 'already has another id'],
    ['{ size: 1, foci: [{ position: [0, 0, 0], radius: 33 }] }', 'radius must be at most 32'],
    [`{ size: 1, foci: [${Array(37).fill('{ position: [0, 0, 0], radius: 32 }')}] }`, 'at most 10,000,000 bins'],
  ])('is refused in a file, with its place (%#)', (stream, message) => {
    expect(() => loadScene(scene(stream))).toThrow(/^scene:2:/);
    expect(() => loadScene(scene(stream))).toThrow(message);
  });

  it('gives a BytesError or a world that streams on, whichever value in bytes is forged', () => {
    const { world, store } = server();
    const sections = readFrame(serialize(world));
    const rest = Object.fromEntries(['RLSE', 'FLDS', 'MEMY'].map((name) => [name, sections(name, 1e9)]));
    const text = new TextDecoder().decode(sections('WRLD', 1e9));
    const random = seededRandom(1);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const outcomes = new Set();
    for (let i = 0; i < runs(120, 2000); i++) {
      const forged = JSON.parse(text);
      let [owner, key] = [forged, 'streams'];
      while (typeof owner[key] === 'object' && Object.keys(owner[key] ?? {}).length > 0 && random() < 0.93)
        [owner, key] = [owner[key], pick(Object.keys(owner[key]))];
      owner[key] = pick([0, 1, -1, 2, 31, 1e9, -1e300, 'Infinity', null, true, false, [], 'loaded', 'listing', ['body', 0], ['particle', 0]]);
      let copy;
      try {
        copy = deserialize(writeFrame({ WRLD: new TextEncoder().encode(JSON.stringify(forged)), ...rest }, []));
        new BinIndex(copy, { size: SIZE, store: copyOf(store) }).on('error', () => {});
      } catch (error) {
        if (!(error instanceof BytesError || error.message.startsWith('new BinIndex'))) throw error;
        outcomes.add('refused');
        continue;
      }
      const snapshot = copy.snapshot();
      run(copy, 2);
      copy.restore(snapshot);
      outcomes.add('sound');
    }
    expect(outcomes).toEqual(new Set(['refused', 'sound']));
  });
});
