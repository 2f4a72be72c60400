import { chain, World } from 'tautline';
import { BinIndex } from 'tautline/streaming';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { BALL, before, delayLists, idsIn, MemoryStore, middleOf, settle, SIZE, streamed, tick } from '../support/streaming.js';

const ballAt = (x, options) => ({ shape: BALL, position: [x, 5, 5], ...options });
const FAULT = new Error('the disk is full');

function fail() {
  throw FAULT;
}

/** With a focus on bin [0, 0, 0], before the first tick. */
function start(records, radius = 0, options = {}) {
  const scene = streamed(records, options);
  return { ...scene, focus: scene.bins.addFocus(middleOf(0), radius) };
}

describe('a slow store', () => {
  it('may answer in any order, and is asked once for each bin', async () => {
    const { world, store, bins } = start({ a: ballAt(5), b: ballAt(15) }, 1);
    const { waiting } = delayLists(store);
    tick(world, 200);
    expect([waiting.length, bins.loading]).toEqual([27, true]);
    for (const { answer, bin } of waiting.toReversed()) {
      answer();
      await settle();
      expect(bins.loadedBins).not.toContainEqual(bin);
      world.tick();
      expect(bins.loadedBins).toContainEqual(bin);
    }
    expect([idsIn(world), bins.loading]).toEqual([['a', 'b'], false]);
  });

  it.each([[[]], [['tied']]])('is not heeded about a bin that was given up and is wanted again, with %j left in it', async (left) => {
    const { world, store, bins, focus } = start({ old: ballAt(5) });
    const { waiting } = delayLists(store, ([i]) => i === 0);
    world.tick();
    for (const id of left) {
      store.put(id, ballAt(2));
      bins.notify(id, middleOf(0));
      world.tick();
      world.addConstraint(null, bins.get(id));
    }
    focus.moveTo(middleOf(9));
    world.tick();
    store.delete('old');
    store.put('new', ballAt(5));
    focus.moveTo(middleOf(0));
    world.tick();
    for (const { answer } of waiting) answer();
    await settle();
    world.tick();
    expect([idsIn(world), bins.loadedBins]).toEqual([['new', ...left], [[0, 0, 0]]]);
  });

  it('does not bring back what was forgotten, removed, saved elsewhere or notified elsewhere since it was asked', async () => {
    const ids = ['removed', 'saved', 'staying'];
    const { world, store, bins, focus, events } = start({
      forgotten: ballAt(2),
      notified: ballAt(4),
      ...Object.fromEntries(ids.map((id, n) => [id, ballAt(5 + 1.5 * n)])),
    });
    focus.remove();
    bins.addFocus(middleOf(5), 0);
    world.tick();
    // The store still has them in bin 0, while they are in bin 5.
    ids.forEach((id, n) => {
      store.put(id, ballAt(52 + 2 * n), [0, 0, 0]);
      bins.notify(id, middleOf(5));
    });
    const slow = delayLists(store);
    bins.addFocus(middleOf(0), 0);
    world.tick();
    bins.forget('forgotten');
    bins.notify('notified', middleOf(20));
    world.remove(bins.get('removed'));
    bins.get('saved').position = middleOf(30);
    world.tick();
    await slow.answerAll();
    tick(world, 2);
    expect([idsIn(world), store.created, events.error]).toEqual([['staying'], ids, []]);
  });

  it('does not miss what was notified since it was asked, however much else has happened', async () => {
    const { world, store, bins } = start({ gone: ballAt(2) });
    const slow = delayLists(store);
    world.tick();
    store.put('late', ballAt(5));
    bins.notify('late', middleOf(0));
    bins.forget('gone');
    for (let id = 0; id < 5000; id++) bins.forget(id);
    world.tick();
    await slow.answerAll();
    world.tick();
    expect(idsIn(world)).toEqual(['late']);
  });

  it('is asked again if it stays silent while very much happens', () => {
    const { world, store, bins } = start();
    delayLists(store);
    world.tick();
    for (let id = 0; id < 70_000; id++) bins.forget(id);
    tick(world, 5);
    expect(store.listed.length).toBe(2);
  });

  it('may name an id twice, or in two bins', () => {
    const { world, store } = start({ a: ballAt(5) }, 1);
    store.list = function* () {
      yield* ['a', 'a'];
    };
    world.tick();
    expect(idsIn(world)).toEqual(['a']);
  });
});

describe('a failing store', () => {
  it.each([
    ['list', 'throws', fail],
    ['list', 'rejects', () => Promise.reject(FAULT)],
    ['create', 'throws', fail],
  ])('whose %s %s is tried again, ever more rarely', async (call, _, failure) => {
    const { world, store, bins, events } = start({ a: ballAt(5) });
    const calls = [];
    store[call] = () => (calls.push(world.tickCount), failure());
    for (let i = 0; i < 400; i++) {
      world.tick();
      await settle();
    }
    expect(calls.slice(1).map((at, i) => at - calls[i])).toEqual([4, 8, 16, 32, 64, 128, 128]);
    expect(events.error).toEqual(Array(8).fill({ error: FAULT, call, id: call === 'list' ? undefined : 'a', bin: [0, 0, 0] }));
    expect(bins.loadedBins).toEqual([]);
    delete store[call];
    tick(world, 128);
    expect([idsIn(world), bins.loadedBins]).toEqual([['a'], [[0, 0, 0]]]);
  });

  it('makes the rest of a bin, which loads once the bad id is forgotten', () => {
    const { world, bins } = start({ a: ballAt(2), bad: ballAt(5, { mass: -1 }), c: ballAt(8) });
    tick(world, 2);
    expect([idsIn(world), bins.loadedBins]).toEqual([['a', 'c'], []]);
    bins.forget('bad');
    world.tick();
    expect(bins.loadedBins).toEqual([[0, 0, 0]]);
  });

  it('tries again what it failed to make for notify', () => {
    const { world, store, bins, events } = start();
    world.tick();
    bins.notify('a', middleOf(0));
    expect(events.error.length).toBe(1);
    store.put('a', ballAt(5));
    tick(world, 4);
    expect([idsIn(world), events.load.length]).toEqual([['a'], 1]);
  });

  it('leaves nothing of a create that throws midway, and harms nothing else', () => {
    function build(world) {
      const body = world.addBody(ballAt(5, { name: 'half' }));
      world.addJoint(world.find('post'), body, { type: 'fixed' });
      world.addConstraint(null, world.find('post'));
      chain(world, { from: world.addParticle({ position: [1, 1, 1] }), to: [3, 1, 1] });
      fail();
    }
    const { world, events } = start({ a: ballAt(2), b: { position: [2, 2, 2] }, bad: { position: middleOf(0), build }, c: ballAt(8) });
    world.addBody(ballAt(-5, { name: 'post', userData: 'post' }));
    tick(world, 6);
    expect([idsIn(world), world.constraints, world.joints, world.ropes, world.assemblies]).toEqual([['a', 'b', 'c', 'post'], [], [], [], []]);
    expect(events.error.map(({ error }) => error)).toEqual([FAULT, FAULT]);
  });

  it.each([
    ['list', () => undefined, 'store.list: the result must be an array or other iterable of ids, got undefined'],
    ['list', async () => 'ab', 'store.list: the result must be an array'],
    ['create', (_, world) => void world.addBody(ballAt(5)), 'store.create: the result must be a Body, a Particle or an Assembly, got undefined'],
    ['create', async (_, world) => world.addBody(ballAt(5)), 'Fetch what it needs in list'],
    ['create', () => new World().addBody(ballAt(5)), 'the result is in another world'],
    ['create', (_, world) => [world.addBody(ballAt(5)), world.clear()][0], 'the result was removed'],
  ])('is told what is wrong with the result of %s (%#)', async (call, method, message) => {
    const { world, store, bins, events } = start({ a: ballAt(5) });
    store[call] = method;
    world.tick();
    await settle();
    world.tick();
    expect([events.error[0].error.message, world.bodies, bins.get('a')]).toEqual([expect.stringContaining(message), [], undefined]);
  });

  it('may not give two ids one object', () => {
    const { world, store, bins, events } = start({ a: ballAt(2), b: ballAt(5) });
    store.create = () => world.bodies[0] ?? world.addBody(ballAt(2));
    world.tick();
    expect([events.error[0].error.message, bins.get('a').removed, bins.get('b')]).toEqual([expect.stringContaining('another id'), false, undefined]);
  });

  it('keeps an object in the world, and in place, until it can be saved', () => {
    const { world, store, bins, focus, events } = start({ a: ballAt(5, { velocity: [1, 0, 0] }) });
    world.tick();
    const { position } = bins.get('a');
    store.save = fail;
    focus.remove();
    tick(world, 20);
    bins.flush();
    expect([bins.get('a').position, bins.binOf('a')]).toEqual([position, [0, 0, 0]]);
    expect(events.error).toEqual(Array(4).fill({ error: FAULT, call: 'save', id: 'a', bin: [0, 0, 0] }));
    delete store.save;
    tick(world, 32);
    expect([world.bodies, store.records.get('a').velocity]).toEqual([[], [1, 0, 0]]);
  });

  it('reports a save that fails after it has returned', async () => {
    const { world, store, bins, events } = start({ a: ballAt(5) });
    world.tick();
    store.save = () => Promise.reject(FAULT);
    bins.flush();
    await settle();
    world.tick();
    expect(events.error).toEqual([{ error: FAULT, call: 'save', id: 'a', bin: [0, 0, 0] }]);
  });
});

describe('a list that never answers', () => {
  it('is reported and asked again every 300 ticks, and any of the answers counts', async () => {
    const { world, store, bins, events } = start({ a: ballAt(5) });
    const { waiting } = delayLists(store);
    tick(world, 300);
    expect([waiting.length, events.error]).toEqual([1, []]);
    tick(world, 301);
    expect(waiting.length).toBe(3);
    expect(events.error.map(({ call, bin, error }) => [call, bin, error.message])).toEqual(
      Array(2).fill(['list', [0, 0, 0], expect.stringContaining('300 ticks')]),
    );
    waiting[0].answer();
    await settle();
    world.tick();
    expect([idsIn(world), bins.loading]).toEqual([['a'], false]);
  });

  function approach(x, velocity) {
    const { world, store, bins } = streamed();
    delayLists(store, (bin) => String(bin) === '1,0,0');
    const player = world.addBody(ballAt(x, { velocity }));
    return { world, player, focus: bins.addFocus(player, 1) };
  }

  it('lets go at once of what ran up to it and turns away', () => {
    const { world, player, focus } = approach(-5, [20, 0, 0]);
    tick(world, 60);
    const { x } = player.position;
    expect([focus.waiting, x > 9]).toEqual([true, true]);
    player.velocity = [-6, 0, 0];
    tick(world, 10);
    expect(player.position.x).toBeCloseTo(x - 1, 6);
  });

  it.each([
    [-6, false],
    [6, true],
    [0, true],
  ])('once it is overdue, holds what began against it and has a velocity of %d: %s', (speed, waits) => {
    const { world, focus } = approach(9.9, [speed, 0, 0]);
    tick(world, 299);
    expect(focus.waiting).toBe(true);
    tick(world, 3);
    expect(focus.waiting).toBe(waits);
  });
});

describe('with no listener for errors', () => {
  afterEach(() => vi.restoreAllMocks());

  function unheard() {
    const world = new World({ gravity: [0, 0, 0] });
    const store = new MemoryStore({ a: ballAt(2), b: ballAt(5), c: ballAt(8) });
    const bins = new BinIndex(world, { size: SIZE, store });
    return { world, store, bins, focus: bins.addFocus(middleOf(0), 0), logged: vi.spyOn(console, 'error').mockImplementation(() => {}).mock.calls };
  }

  it('flush saves all that it can, and then throws every failure', () => {
    const { world, store, bins } = unheard();
    world.tick();
    before(store, 'save', (id) => id === 'b' || fail());
    const message = 'flush: 2 objects were not saved. store.save failed for the id "a" in the bin [0, 0, 0]: the disk is full';
    expect(() => bins.flush()).toThrow(expect.objectContaining({ name: 'AggregateError', message, errors: [FAULT, FAULT] }));
    expect([store.saved, idsIn(world)]).toEqual([['b'], ['a', 'c']]);
  });

  it.each([
    ['list', fail],
    ['list', async () => fail()],
    ['create', fail],
    ['save', fail],
    ['save', async () => fail()],
  ])('a failure of %s in a tick goes to the console (%#)', async (call, failure) => {
    const { world, store, focus, logged } = unheard();
    store[call] = failure;
    world.tick();
    focus.remove();
    world.tick();
    await settle();
    expect(logged[0]).toEqual([expect.stringContaining(`store.${call} failed`), FAULT]);
  });
});

describe('calls from the store and from listeners', () => {
  const records = () => ({ a: ballAt(2), b: ballAt(5), c: ballAt(8) });

  it('may notify the id that is being made, and others', () => {
    const { world, store, bins } = start({ a: ballAt(2) });
    store.put('child', ballAt(5), [9, 9, 9]);
    before(store, 'create', (id) => [id, 'child'].forEach((other) => bins.notify(other, middleOf(0))));
    tick(world, 3);
    expect([store.created, idsIn(world)]).toEqual(Array(2).fill(['a', 'child']));
  });

  it('may forget the id that is being made or saved, and others', () => {
    const { world, store, bins } = start({ ...records(), d: { position: [1, 1, 1] }, e: { position: [2, 2, 2] } });
    before(store, 'create', (id) => id === 'a' && ['a', 'b'].forEach((other) => bins.forget(other)));
    before(store, 'save', (id) => id === 'c' && bins.forget('d'));
    tick(world, 2);
    expect(idsIn(world)).toEqual(['c', 'd', 'e']);
    bins.flush();
    expect([store.saved, idsIn(world)]).toEqual([['c', 'e'], []]);
  });

  const ACTS = {
    flush: ({ bins }) => bins.flush(),
    'remove the focus': ({ focus }) => focus.remove(),
    'add a focus': ({ bins }) => bins.addFocus(middleOf(1), 0).remove(),
    'clear the world': ({ world }) => world.clear(),
    'dispose the world': ({ world }) => world.dispose(),
    'dispose the index': ({ bins }) => bins.dispose(),
  };
  const PLACES = ['list', 'create', 'save', 'load', 'unload', 'move'];

  it.each(PLACES.flatMap((place) => Object.keys(ACTS).map((act) => [place, act])))('in %s may %s', (place, act) => {
    const scene = start({ ...records(), runner: { position: [9.9, 2, 2], velocity: [6, 0, 0] } }, 1);
    const { world, store, bins, focus } = scene;
    let calls = 0;
    const hook = () => ++calls === 1 && ACTS[act](scene);
    if (place in store) before(store, place, hook);
    else bins.on(place, hook);
    for (let i = 0; i < 20 && !world.disposed; i++) {
      if (i === 10) focus.remove();
      world.tick();
      if (world.disposed || (calls > 0 && act === 'dispose the index')) continue;
      expect(idsIn(world)).toEqual(['a', 'b', 'c', 'runner'].filter((id) => bins.get(id)));
    }
    expect([calls > 0, bins.loadedBins, bins.get('a'), store.records.size]).toEqual([true, [], undefined, 4]);
  });

  it('finish the work if a listener throws, and then throw', () => {
    const { world, bins } = start(records());
    const stop = bins.on('load', fail);
    expect(() => world.tick()).toThrow(FAULT);
    expect(idsIn(world)).toEqual(['a', 'b', 'c']);
    stop();
    bins.on('unload', fail);
    expect(() => bins.flush()).toThrow(FAULT);
    expect(world.bodies).toEqual([]);
    world.tick();
    expect(idsIn(world)).toEqual(['a', 'b', 'c']);
  });

  it('allow clean-up after the world is disposed, and refuse the rest', async () => {
    const { world, store, bins, focus } = start(records());
    const slow = delayLists(store);
    world.tick();
    world.dispose();
    await slow.answerAll();
    for (const cleanUp of [() => bins.flush(), () => bins.forget('a'), () => focus.remove()]) cleanUp();
    expect(() => bins.notify('a', middleOf(0))).toThrow('The world of this BinIndex was disposed');
    bins.dispose();
    expect(() => bins.addFocus(middleOf(0), 1)).toThrow('This BinIndex was disposed');
    expect(store.created).toEqual([]);
  });
});
