import { chain, gridCloth, ragdoll, World } from 'tautline';
import { BinIndex } from 'tautline/streaming';
import { describe, expect, it } from 'vitest';
import { BALL, before, binAt, CRATE, idsIn, MemoryStore, middleOf, SIZE, streamed, tick, tile } from '../support/streaming.js';

const ballIn = (i, options) => ({ shape: BALL, position: middleOf(i), ...options });
const row = (from, to) => Object.fromEntries(Array.from({ length: to - from + 1 }, (_, n) => [`b${from + n}`, ballIn(from + n)]));
const columnsOf = (bins) => [...new Set(bins.loadedBins.map(([i]) => i))].sort((a, b) => a - b);

/** `count` particles that do not touch, in each of the bins [i, 0, 0]. */
function crowd(columns, count) {
  const at = (i, n) => [SIZE * i + 1 + (n % 8), 1 + (Math.floor(n / 8) % 8), 1 + Math.floor(n / 64)];
  return Object.fromEntries(columns.flatMap((i) => Array.from({ length: count }, (_, n) => [`${i}:${n}`, { position: at(i, n) }])));
}

function mostPerTick(world, ticks, log) {
  let most = 0;
  for (let i = 0; i < ticks; i++) {
    const start = log.length;
    world.tick();
    most = Math.max(most, log.length - start);
  }
  return most;
}

describe('loading', () => {
  it('brings in the cube of bins round a focus in the first tick, and nothing else', () => {
    const { world, store, bins, events } = streamed(row(-4, 4));
    bins.addFocus(middleOf(0), 2);
    expect([bins.loading, bins.loadedBins]).toEqual([true, []]);
    world.tick();
    expect(idsIn(world)).toEqual(['b-1', 'b-2', 'b0', 'b1', 'b2']);
    expect([bins.loading, bins.loadedBins.length, store.listed.length]).toEqual([false, 125, 125]);
    expect(events.load.map(({ bin }) => bin).sort()).toEqual([...bins.loadedBins].sort());
    expect([bins.get('b-2').userData, bins.binOf('b-2'), bins.get('b3'), bins.binOf('b3')]).toEqual(['b-2', [-2, 0, 0], undefined, undefined]);
  });

  it.each([
    [[0, -0, 9.999], 0, [0]],
    [[-0.001, 0, 0], 0, [-1]],
    [[10, 0, 0], 0, [1]],
    [[7, 5, 5], 0.4, [0, 1]],
    [[1e9, 0, 0], 1, [1e8 - 1, 1e8, 1e8 + 1]],
  ])('at %j with radius %d loads the columns %j', (position, radius, columns) => {
    const { world, bins } = streamed();
    bins.addFocus(position, radius);
    world.tick();
    expect(columnsOf(bins)).toEqual(columns);
    expect(bins.loadedBins).toContainEqual(binAt(position));
  });

  it('loads a bin once for two foci, and keeps it until both have gone', () => {
    const { world, store, bins } = streamed(row(0, 2), { hysteresis: 0 });
    const [left, right] = [0, 2].map((i) => bins.addFocus(middleOf(i), 1));
    world.tick();
    left.remove();
    world.tick();
    expect([idsIn(world), store.created.length]).toEqual([['b1', 'b2'], 3]);
    right.radius = 0;
    tick(world, 2);
    expect(idsIn(world)).toEqual(['b2']);
    right.remove();
    world.tick();
    expect([idsIn(world), bins.loadedBins]).toEqual([[], []]);
  });

  it('does no work while a focus goes to and fro over a border', () => {
    const { world, store, bins } = streamed(row(-3, 4));
    const focus = bins.addFocus(middleOf(0), 1);
    for (let i = 0; i < 40; i++) {
      focus.moveTo(middleOf(i % 2));
      tick(world, 3);
    }
    expect([store.listed.length, store.saved]).toEqual([4 * 9, []]);
    focus.moveTo(middleOf(2));
    tick(world, 3);
    expect([columnsOf(bins), store.saved]).toEqual([[0, 1, 2, 3], ['b-1']]);
  });

  it('says that a bin has loaded after its objects came, and unloaded after they were saved', () => {
    const { world, store, bins } = streamed(crowd([0], 20), { budget: 3 });
    const seen = [];
    for (const name of ['load', 'unload']) bins.on(name, () => seen.push([name, world.particles.length, store.saved.length]));
    const focus = bins.addFocus(middleOf(0), 0);
    tick(world, 10);
    focus.remove();
    tick(world, 10);
    expect(seen).toEqual([
      ['load', 20, 0],
      ['unload', 0, 20],
    ]);
  });

  it('keeps nothing of the bins that a walk of 20 km has passed', () => {
    const world = new World({ gravity: [0, 0, 0] });
    const listed = [];
    const store = {
      list: ([i, j, k]) => (j === 0 && k === 0 ? [{ i }] : []),
      create: (id) => (listed.push(new WeakRef(id)), world.addBody(ballIn(id.i))),
      save() {},
    };
    const bins = new BinIndex(world, { size: SIZE, store });
    bins.on('load', ({ bin }) => listed.push(new WeakRef(bin)));
    const focus = bins.addFocus(middleOf(0), 1);
    for (let x = 0; x <= 20_000; x += 5) {
      focus.moveTo([x, 5, 5]);
      world.tick();
    }
    expect([bins.loadedBins.length, world.bodies.length, listed.length > 20_000]).toEqual([36, 4, true]);
    return expect(survivors(listed).then((count) => [count, bins.size])).resolves.toEqual([36 + 4, SIZE]);
  });
});

async function survivors(references) {
  const [{ setFlagsFromString }, { runInNewContext }] = await Promise.all([import('node:v8'), import('node:vm')]);
  setFlagsFromString('--expose-gc');
  // A WeakRef holds on until the end of the task that made it.
  await new Promise((resolve) => setImmediate(resolve));
  runInNewContext('gc')();
  return references.filter((reference) => reference.deref()).length;
}

describe('the budget', () => {
  it('bounds what a tick creates and saves, and serves the nearest bins first', () => {
    const { world, store, bins } = streamed(crowd([-2, 2, 1, 0, -1], 30), { budget: 7 });
    const focus = bins.addFocus([6, 5, 5], 2);
    expect(mostPerTick(world, 40, store.created)).toBe(7);
    expect(store.created.map((id) => parseInt(id))).toEqual([0, 1, -1, 2, -2].flatMap((i) => Array(30).fill(i)));
    focus.remove();
    expect(mostPerTick(world, 40, store.saved)).toBe(7);
    expect(world.particles).toEqual([]);
  });

  it('is by default large at the start, and small when a border is crossed', () => {
    const { world, store, bins } = streamed(crowd([0, 2], 200));
    const focus = bins.addFocus(middleOf(0), 1);
    tick(world, 2);
    expect(world.particles.length).toBe(200);
    focus.moveTo([10.1, 5, 5]);
    // It starts at about 6, and grows by a half in these ticks.
    expect(mostPerTick(world, 32, store.created)).toBeLessThanOrEqual(10);
    expect(world.particles.length).toBe(400);
  });

  it('rises by default until it keeps up with a fast focus', () => {
    const { world, store, bins } = streamed(
      crowd(
        Array.from({ length: 50 }, (_, i) => i + 4),
        100,
      ),
    );
    const focus = bins.addFocus(middleOf(0), 3);
    tick(world, 5);
    let most = 0;
    for (let x = 5; x < 500; x++) {
      focus.moveTo([x, 5, 5]);
      most = Math.max(most, mostPerTick(world, 1, store.created));
    }
    // The focus passes 10 objects a tick.
    expect(most).toBeLessThan(20);
    expect(bins.loadedBins).toContainEqual([51, 0, 0]);
  });

  it('counts the parts of an assembly, but never splits one', () => {
    const doll = (x) => ({ position: [x, 5, 5], build: (world, { position }) => ragdoll(world, { position }) });
    const { world, store, bins } = streamed({ a: doll(3), b: doll(6) }, { budget: 4 });
    bins.addFocus(middleOf(0), 0);
    world.tick();
    expect([store.created, world.bodies]).toEqual([['a'], bins.get('a').bodies]);
  });

  it('lists a bin again if a focus returns while it is half unloaded', () => {
    const { world, bins, events } = streamed(crowd([0], 20), { budget: 4 });
    const focus = bins.addFocus(middleOf(0), 0);
    tick(world, 10);
    const all = idsIn(world);
    focus.moveTo(middleOf(9));
    tick(world, 2);
    expect(world.particles.length).toBe(12);
    focus.moveTo(middleOf(0));
    tick(world, 10);
    expect(idsIn(world)).toEqual(all);
    expect([events.load.length, events.unload.length, bins.loadedBins]).toEqual([3, 2, [[0, 0, 0]]]);
  });
});

describe('objects', () => {
  it('change bins as they move, and are saved in the last', () => {
    const { world, store, bins, events } = streamed({ ball: ballIn(0, { velocity: [6, 0, 0] }) });
    bins.addFocus(middleOf(0), 2);
    for (let i = 0; i < 120; i++) {
      world.tick();
      expect(bins.binOf('ball')).toEqual(binAt(bins.get('ball').position.toArray()));
    }
    expect(events.move).toEqual([{ id: 'ball', object: bins.get('ball'), from: [0, 0, 0], to: [1, 0, 0] }]);
    bins.flush();
    expect(store.homes.get('ball')).toBe('1,0,0');
  });

  it('strike and wake each other across a border', () => {
    const crate = { shape: CRATE, position: [10.6, 0.5, 5] };
    const { world, bins } = streamed({ crate, ball: { shape: BALL, position: [8, 0.5, 5] } }, { world: { ground: true } });
    bins.addFocus(middleOf(0), 1);
    tick(world, 60);
    expect(bins.get('crate').sleeping).toBe(true);
    bins.get('ball').velocity = [15, 0, 0];
    tick(world, 15);
    expect(bins.get('crate').position.x).toBeGreaterThan(10.8);
  });

  it.each(['dynamic', 'static'])('are saved where they land when a %s one is teleported out of range', (type) => {
    const { world, store, bins } = streamed({ ball: ballIn(0, { type }) });
    bins.addFocus(middleOf(0), 1);
    world.tick();
    bins.get('ball').position = middleOf(50);
    world.tick();
    expect([world.bodies, store.homes.get('ball'), store.records.get('ball').position]).toEqual([[], '50,0,0', middleOf(50)]);
  });

  it('are where they were left, after going away and coming back', () => {
    const crates = Array.from({ length: 12 }, (_, n) => [`c${n}`, { shape: CRATE, position: [7 + 1.1 * (n % 6), 0.5 + 1.2 * Math.floor(n / 6), 5] }]);
    const { world, bins } = streamed({ ...Object.fromEntries(crates), t0: tile(0), t1: tile(1) }, { world: {}, budget: 2 });
    const focus = bins.addFocus(middleOf(0), 2);
    tick(world, 150);
    const left = crates.map(([id]) => bins.get(id).position);
    expect(left.map(({ y }) => Math.round(10 * y))).toEqual([...Array(6).fill(5), ...Array(6).fill(15)]);
    for (const way of [1, -1]) {
      for (let step = 0; step <= 200; step++) {
        focus.moveTo([5 + 40 + way * (0.4 * step - 40), 5, 5]);
        world.tick();
      }
      tick(world, 120);
      expect(world.bodies.length).toBe(way > 0 ? 0 : 14);
    }
    // A contact that starts afresh settles again, by less than a millimetre.
    crates.forEach(([id], n) => expect(bins.get(id).position.distanceTo(left[n])).toBeLessThan(1e-3));
  });

  it('form a stack across a border that stands as it does without bins', () => {
    const stack = Array.from({ length: 14 }, (_, n) => [`c${n}`, { shape: CRATE, position: [n % 2 ? 9.95 : 10.05, 0.5 + n, 5] }]);
    const { world, store, bins } = streamed(Object.fromEntries(stack), { world: { ground: true } });
    bins.addFocus([10, 10, 5], 2);
    tick(world, 240);
    const plain = new World({ ground: true });
    for (const id of store.created) plain.addBody(store.records.get(id));
    tick(plain, 240);
    expect(new Set(stack.map(([id]) => String(bins.binOf(id)))).size).toBe(4);
    expect(world.readPoses(new Float64Array(7 * 14))).toEqual(plain.readPoses(new Float64Array(7 * 14)));
    expect(bins.get('c13').position.y).toBeCloseTo(13.5, 1);
  });
});

describe('notify, forget and flush', () => {
  it('create at once in a loaded bin, once, and leave other bins to list', () => {
    const { world, store, bins } = streamed();
    const focus = bins.addFocus(middleOf(0), 1);
    world.tick();
    for (const [id, record] of Object.entries({ near: ballIn(1), far: ballIn(7) })) {
      store.put(id, record);
      bins.notify(id, record.position);
      bins.notify(id, record.position);
    }
    expect([idsIn(world), bins.binOf('near')]).toEqual([['near'], [1, 0, 0]]);
    focus.moveTo(middleOf(7));
    world.tick();
    expect(idsIn(world)).toEqual(['far']);
  });

  it.each([
    ['forget', ({ bins }) => bins.forget('b0')],
    ['world.remove', ({ world, bins }) => world.remove(bins.get('b0'))],
    ['world.clear', ({ world }) => world.clear()],
  ])('%s takes an object out unsaved, and notify brings it back', (_, destroy) => {
    const scene = streamed(row(0, 0));
    const { world, store, bins } = scene;
    bins.addFocus(middleOf(0), 1);
    world.tick();
    destroy(scene);
    expect([bins.get('b0'), bins.binOf('b0'), world.bodies]).toEqual([undefined, undefined, []]);
    bins.notify('b0', middleOf(0));
    tick(world, 2);
    expect(idsIn(world)).toEqual(['b0']);
    destroy(scene);
    tick(world, 2);
    bins.flush();
    expect([store.created.length, store.saved]).toEqual([2, []]);
  });

  it('save everything whatever the budget, and load again in the next tick', () => {
    const { world, store, bins, events } = streamed(row(-1, 1));
    bins.addFocus(middleOf(0), 1);
    world.tick();
    bins.budget = 1;
    bins.get('b0').position = [15, 2, 2];
    bins.flush();
    expect([world.bodies, bins.loadedBins, store.saved.length, events.unload.length, store.homes.get('b0')]).toEqual([[], [], 3, 27, '1,0,0']);
    bins.budget = 'auto';
    world.tick();
    expect(idsIn(world)).toEqual(['b-1', 'b0', 'b1']);
  });
});

describe('a focus', () => {
  it.each([
    ['body', (world, options) => world.addBody({ shape: BALL, ...options })],
    ['particle', (world, options) => world.addParticle(options)],
  ])('follows a %s at full speed, and stays where that is removed', (_, add) => {
    const { world, bins } = streamed();
    const target = add(world, { position: middleOf(0), velocity: [30, 0, 0] });
    bins.addFocus(target, 1);
    tick(world, 120);
    expect(target.position.x).toBeCloseTo(65, 3);
    world.remove(target);
    tick(world, 10);
    expect(columnsOf(bins)).toEqual([4, 5, 6, 7]);
  });

  it('follows what the store then makes an object of', () => {
    const { world, store, bins } = streamed();
    const hero = world.addBody(ballIn(0));
    bins.addFocus(hero, 1);
    tick(world, 2);
    store.put('hero', { position: middleOf(0), build: () => hero });
    bins.notify('hero', middleOf(0));
    hero.velocity = [30, 0, 0];
    tick(world, 60);
    expect([bins.binOf('hero'), columnsOf(bins)]).toEqual([
      [3, 0, 0],
      [1, 2, 3, 4],
    ]);
  });

  it('stops following once it is moved', () => {
    const { world, bins } = streamed();
    const focus = bins.addFocus(world.addParticle({ position: middleOf(0) }), 0);
    world.tick();
    focus.moveTo(middleOf(5));
    world.tick();
    expect(bins.loadedBins).toEqual([[5, 0, 0]]);
  });

  it('follows a streamed object, and takes it up again after a flush', () => {
    const { world, bins } = streamed({ hero: ballIn(0, { velocity: [30, 0, 0] }) });
    const start = bins.addFocus(middleOf(0), 1);
    world.tick();
    bins.addFocus(bins.get('hero'), 1);
    start.remove();
    tick(world, 59);
    bins.flush();
    expect(world.bodies).toEqual([]);
    tick(world, 120);
    expect(bins.get('hero').position.x).toBeCloseTo(95, 3);
  });
});

describe('assemblies and ties', () => {
  const rope = { position: [8, 5, 5], build: (world) => chain(world, { from: [8, 5, 5], to: [13, 5, 5], count: 6 }) };

  function visit(records, options) {
    const scene = streamed(records, options);
    const focus = scene.bins.addFocus(middleOf(0), 2);
    scene.world.tick();
    const go = (i) => {
      focus.moveTo(middleOf(i));
      tick(scene.world, 20);
    };
    return { ...scene, go };
  }

  it('load and unload as one across a border', () => {
    const { world, store, bins, go } = visit({ rope });
    expect([world.particles.length, bins.binOf('rope')]).toEqual([6, [0, 0, 0]]);
    go(4);
    expect([world.particles, world.constraints, world.assemblies, store.saved]).toEqual([[], [], [], ['rope']]);
    go(2);
    expect([world.particles.length, world.constraints.length]).toEqual([6, 5]);
  });

  it('change bins once all their parts have left the old one', () => {
    const { world, bins } = visit({ rope });
    const { first } = bins.get('rope');
    first.moveTo([9.9, 5, 5]);
    world.tick();
    expect(bins.binOf('rope')).toEqual([0, 0, 0]);
    world.remove(first);
    for (const particle of bins.get('rope').particles) particle.position = particle.position.add([2, 0, 0]);
    world.tick();
    expect(bins.binOf('rope')).toEqual([1, 0, 0]);
  });

  it('take along the particles that tearing has added', () => {
    const build = (world) => gridCloth(world, { columns: 6, rows: 6, origin: [4, 8, 5], across: [2, 0, 0], down: [0, -2, 0], mass: 50, tearForce: 20 });
    const { world, go } = visit({ flag: { position: [4, 8, 5], build } }, { world: { ground: true } });
    tick(world, 30);
    expect(world.particles.length).toBeGreaterThan(36);
    go(9);
    expect([world.particles, world.surfaces]).toEqual([[], []]);
  });

  it.each([
    ['a constraint to the world', (world, a) => world.addConstraint(null, a), ['b0']],
    ['a joint to the world', (world, a) => world.addJoint(null, a, { type: 'ball', anchor: a.position }), ['b0']],
    [
      'a constraint to a thing that is not streamed',
      (world, a) => world.addConstraint(a, world.addParticle({ position: [1, 1, 1], userData: 'x' })),
      ['b0', 'x'],
    ],
    ['a joint to another object', (world, a, b) => world.addJoint(a, b, { type: 'fixed' }), ['b0', 'b1']],
    ['a rope of its own', (world, a) => chain(world, { from: { body: a }, to: [1, 1, 1], count: 2 }), ['b0', undefined, undefined]],
  ])('stay while they have %s, and leave when that is gone', (_, makeTie, staying) => {
    const { world, store, bins, go } = visit(row(0, 1));
    const tie = makeTie(world, bins.get('b0'), bins.get('b1'));
    go(9);
    expect([idsIn(world), tie.removed, store.saved.includes('b0'), bins.binOf('b0')]).toEqual([staying, false, false, [0, 0, 0]]);
    go(0);
    expect(store.created.filter((id) => id === 'b0').length).toBe(1);
    go(9);
    world.remove(tie);
    go(9);
    expect(world.bodies).toEqual([]);
  });

  it('unload a door with the hinge that create gave it', () => {
    const build = (world) => world.addJoint(null, world.addBody(ballIn(0)), { type: 'hinge', anchor: middleOf(0), axis: [0, 1, 0] }).b;
    const { world, go } = visit({ door: { position: middleOf(0), build } });
    go(9);
    expect([world.bodies, world.joints]).toEqual([[], []]);
  });

  it('keep an assembly that create tied to something else', () => {
    const build = (world) => chain(world, { from: world.addParticle({ position: [2, 5, 5], pinned: true }), to: [6, 5, 5] });
    const { bins, go } = visit({ leash: { position: middleOf(0), build } });
    go(9);
    expect(bins.get('leash').removed).toBe(false);
  });

  it('respect a tie that was made while their neighbour was saved', () => {
    const { world, store, bins, go } = visit({ a: ballIn(0), b: { position: [2, 2, 2] } });
    before(store, 'save', (id) => id === 'a' && world.addConstraint(null, bins.get('b')));
    go(9);
    expect(idsIn(world)).toEqual(['b']);
  });

  it('are saved by flush, but keep their ties', () => {
    const { world, store, bins } = visit(row(0, 1));
    const tie = world.addConstraint(null, bins.get('b0'));
    bins.flush();
    expect([store.saved.sort(), idsIn(world), tie.removed]).toEqual([['b0', 'b1'], ['b0'], false]);
  });
});

describe('bad input', () => {
  const store = new MemoryStore();
  const make = (options) => new BinIndex(new World(), { size: SIZE, store, ...options });
  const removed = (world) => (world.addParticle({ position: [0, 0] }), [world.particles[0], world.clear()][0]);

  it.each([
    [() => new BinIndex({}, { size: 1, store }), TypeError, 'new BinIndex: world must be a World'],
    [() => new BinIndex(new World()), TypeError, 'size is required'],
    [() => make({ size: 0 }), RangeError, 'size must be above 0'],
    [() => make({ size: NaN }), RangeError, 'size must be a number'],
    [() => make({ store: undefined }), TypeError, 'store is required'],
    [() => make({ store: { list() {}, create() {} } }), TypeError, 'store.save must be a function'],
    [() => make({ budgit: 3 }), TypeError, 'Did you mean "budget"'],
    [() => make({ budget: 0 }), RangeError, 'budget must be above 0'],
    [() => make({ overhang: 11 }), RangeError, 'overhang must be at most 10'],
    [() => (make().budget = 'fast'), TypeError, "budget must be a number or 'auto'"],
    [() => (make().hysteresis = -1), RangeError, 'hysteresis must be at least 0'],
    [() => make().addFocus([0, 0, 0]), TypeError, 'radius must be a number'],
    [() => make().addFocus([0, 0, 0], 1e6), RangeError, 'radius must be at most 32, got 1000000. It counts bins, not metres'],
    [() => (make().addFocus([0, 0, 0], 1).radius = Infinity), RangeError, 'radius must be at most 32'],
    [() => make().addFocus([0, NaN, 0], 1), RangeError, 'target.y must be a number'],
    [() => make().addFocus(chain(new World()), 1), TypeError, 'target must be a Body, a Particle or a point'],
    [() => make().addFocus(new World().addParticle({ position: [0, 0] }), 1), RangeError, 'target is in another world'],
    [() => make().addFocus(removed(new World()), 1), RangeError, 'target was removed'],
    [() => make().addFocus([0, 0, 0], 1).moveTo('home'), TypeError, 'position must be a vector'],
    [() => make().notify('a'), TypeError, 'position must be a vector'],
    [() => make().notify(undefined, [0, 0, 0]), TypeError, 'notify: id must be'],
    [() => make().on('loaded', () => {}), RangeError, "event must be one of 'load'"],
    [() => make().on('load'), TypeError, 'listener must be a function'],
  ])('is refused (%#)', (call, kind, message) => {
    expect(call).toThrow(kind);
    expect(call).toThrow(message);
  });

  it('refuses a focus that was removed, but lets it be removed again', () => {
    const focus = make().addFocus([0, 0, 0], 1);
    focus.remove();
    focus.remove();
    expect(focus.removed).toBe(true);
    expect(() => focus.moveTo([1, 1, 1])).toThrow('This Focus was removed');
  });
});
