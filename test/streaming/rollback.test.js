import { Quat, ragdoll, World } from 'tautline';
import { BinIndex } from 'tautline/streaming';
import { describe, expect, it } from 'vitest';
import { BALL, before, CRATE, delayLists, idsIn, MemoryStore, middleOf, settle, SIZE, streamed, tick } from '../support/streaming.js';

const lopsided = (position) => ({ shape: CRATE, position, centerOfMass: [0.1, -0.2, 0.3], quaternion: Quat.fromAxisAngle([1, 2, 3], position[0]) });

/** Crates that tumble to the ground along a road, some of them into other bins. */
function road(options) {
  const crates = Array.from({ length: 24 }, (_, n) => [`c${n}`, { ...lopsided([3.7 * n + 1.3, 1.1, 7]), velocity: [(n % 5) - 2, 0, 0] }]);
  const scene = streamed({ ...Object.fromEntries(crates), mote: { position: [29, 4, 2], velocity: [9, 0, 0] } }, { world: { ground: true }, ...options });
  const player = scene.world.addBody({ shape: BALL, position: [0, 0.5, 4], userData: 'player' });
  const focus = scene.bins.addFocus(player, 1);
  const go = (count, speed = 30) =>
    Array.from({ length: count }, () => {
      player.velocity = [speed, 0, 0];
      scene.world.tick();
      return scene.world.hash();
    });
  return { ...scene, player, focus, go };
}

/** The store, in the form that a save leaves it in. */
function flushed({ bins, store }) {
  bins.flush();
  return [...store.records.keys()].map((id) => [id, store.homes.get(id), store.records.get(id).position.map((x) => x.toFixed(9))]);
}

describe('a streamed world that is restored', () => {
  it('matches a twin that never rewinds, after a short rollback of other inputs in every five ticks', () => {
    const [scene, twin] = [road(), road()];
    for (let round = 0; round < 30; round++) {
      const snapshot = scene.world.snapshot();
      scene.go(5, round % 2 ? 90 : -90);
      scene.world.restore(snapshot);
      expect(scene.go(5)).toEqual(twin.go(5));
    }
    expect(twin.store.saved.length).toBeGreaterThan(10);
    expect(flushed(scene)).toEqual(flushed(twin));
  });

  it('goes on bit for bit from a checkpoint, although the store has been overwritten since', () => {
    const [scene, twin] = [road(), road()];
    for (const { go } of [scene, twin]) go(5, 0);
    const checkpoint = scene.world.snapshot();
    scene.go(160);
    expect(scene.store.saved).toEqual(expect.arrayContaining(['c0', 'c12', 'mote']));
    scene.world.restore(checkpoint);
    expect(scene.store.homes.get('mote')).toBe('2,0,0');
    expect(scene.go(120, 20)).toEqual(twin.go(120, 20));
    expect([flushed(scene), scene.events.error]).toEqual([flushed(twin), []]);
  });

  it('goes back and forward between snapshots in any order', () => {
    const { world, go } = road();
    const moments = [30, 30, -30, 30].map((speed) => [world.snapshot(), speed, go(90, speed)]);
    for (const [snapshot, speed, hashes] of [0, 3, 1, 2, 0, 2].map((i) => moments[i])) {
      world.restore(snapshot);
      expect(go(90, speed)).toEqual(hashes);
    }
  });

  it('undoes the saves of an assembly', () => {
    const build = (world, { poses }) => {
      const doll = ragdoll(world, { position: [35, 3, 5] });
      poses?.forEach((pose, i) => Object.assign(doll.bodies[i], pose));
      return doll;
    };
    const { world, store, bins } = streamed({ doll: { position: [35, 3, 5], build } }, { world: { ground: true } });
    before(store, 'save', (id, doll) => (store.records.get(id).poses = doll.bodies.map(({ position, quaternion }) => ({ position, quaternion }))));
    const focus = bins.addFocus(middleOf(0), 1);
    const snapshot = world.snapshot();
    const visit = () => {
      focus.moveTo(middleOf(3));
      tick(world, 50);
      return bins.get('doll').bodies.map(({ position }) => position);
    };
    const first = visit();
    bins.flush();
    world.restore(snapshot);
    visit().forEach((position, i) => expect(position.distanceTo(first[i])).toBeLessThan(1e-3));
  });

  it('gets the answers of a slow store on the same ticks, in a replay that no promise can settle in', async () => {
    const { world, store, go } = road();
    const { waiting } = delayLists(store);
    go(1);
    const snapshot = world.snapshot();
    const hashes = [];
    for (let i = 0; i < 60; i++) {
      if (i % 7 === 3) waiting.splice(0).forEach(({ answer, reject }, n) => (n === 4 ? reject(new Error('lost')) : answer()));
      await settle();
      hashes.push(...go(1));
    }
    expect(store.created.length).toBeGreaterThan(6);
    world.restore(snapshot);
    expect(go(60)).toEqual(hashes);
  });

  it('does not create what a late answer names only because of a spawn that was undone', async () => {
    const { world, store, bins, events } = streamed();
    let answer;
    store.list = () => new Promise((resolve) => (answer = resolve));
    bins.addFocus(middleOf(0), 0);
    world.tick();
    const snapshot = world.snapshot();
    bins.notify('ghost', middleOf(0));
    answer(['ghost']);
    await settle();
    world.restore(snapshot);
    world.tick();
    expect([bins.loadedBins, events.error]).toEqual([[[0, 0, 0]], []]);
  });

  it.each(['create', 'save'])('loses nothing if %s fails while the store is written back', (call) => {
    const { world, store, bins, events } = streamed({ ball: { shape: BALL, position: [35, 5, 5] } });
    const focus = bins.addFocus(middleOf(0), 1);
    const snapshot = world.snapshot();
    const visit = () => (focus.moveTo(middleOf(3)), tick(world, 2), bins.get('ball'));
    visit().position = middleOf(20);
    world.tick();
    store[call] = () => {
      throw new Error('offline');
    };
    for (let i = 0; i < 2; i++) {
      world.restore(snapshot);
      if (i === 0) expect([events.error.map((event) => event.call), store.homes.get('ball')]).toEqual([[call], '20,0,0']);
      delete store[call];
      if (i === 0) expect(visit().position.toArray()).toEqual([35, 5, 5]);
    }
    expect([store.homes.get('ball'), store.records.get('ball').position]).toEqual(['3,0,0', [35, 5, 5]]);
  });

  it('gives flush what a restore failed to write back', () => {
    const { world, store, bins } = streamed({ ball: { shape: BALL, position: middleOf(0), velocity: [60, 0, 0] } });
    const snapshot = world.snapshot();
    bins.addFocus(middleOf(0), 2);
    tick(world, 15);
    bins.flush();
    store.save = () => {
      throw new Error('offline');
    };
    world.restore(snapshot);
    delete store.save;
    bins.flush();
    expect([store.homes.get('ball'), store.records.get('ball').position, world.bodies]).toEqual(['0,0,0', middleOf(0), []]);
  });

  it('tells its listeners what has changed, and those of the world nothing', () => {
    const { world, bins, events } = streamed({ a: { shape: BALL, position: middleOf(0) }, b: { shape: BALL, position: middleOf(5) } });
    const focus = bins.addFocus(middleOf(0), 0);
    world.tick();
    const [a, snapshot] = [bins.get('a'), world.snapshot()];
    focus.moveTo(middleOf(5));
    const later = bins.addFocus(middleOf(5), 0);
    world.tick();
    const heard = [];
    for (const name of ['unload', 'restore', 'load']) bins.on(name, (event) => heard.push([name, event]));
    for (const name of ['contactBegin', 'contactEnd', 'wake', 'sleep']) world.on(name, () => heard.push(name));
    world.restore(snapshot);
    expect(heard).toEqual([
      ['unload', { bin: [5, 0, 0] }],
      ['restore', { added: ['a'], removed: ['b'] }],
      ['load', { bin: [0, 0, 0] }],
    ]);
    expect([bins.get('a') === a, bins.ids, bins.foci, later.removed, events.error]).toEqual([true, ['a'], [focus], true, []]);
  });

  it('has what waited resume with its own motion, also if the index was disposed since', () => {
    const { world, bins } = streamed({ ball: { shape: BALL, position: [9, 5, 5], velocity: [3, 0, 0] } });
    bins.addFocus(middleOf(0), 0);
    tick(world, 30);
    const [ball, snapshot] = [bins.get('ball'), world.snapshot()];
    for (const free of [() => (bins.addFocus(middleOf(1), 0), world.tick()), () => (bins.dispose(), world.restore(snapshot))]) {
      world.restore(snapshot);
      expect(bins.isWaiting('ball')).toBe(true);
      free();
      expect([ball.type, ball.velocity.x]).toEqual(['dynamic', 3]);
    }
  });

  it('empties an index that is younger than the snapshot', () => {
    const world = new World();
    const store = new MemoryStore({ ball: { shape: BALL, position: middleOf(0) } });
    const [snapshot, hash] = [world.snapshot(), world.hash()];
    const bins = new BinIndex(world, { size: SIZE, store });
    bins.addFocus(middleOf(0), 1);
    tick(world, 20);
    bins.flush();
    world.restore(snapshot);
    expect([world.hash(), bins.foci, bins.loadedBins, idsIn(world), store.records.get('ball').position]).toEqual([hash, [], [], [], middleOf(0)]);
  });

  it('cannot be snapshotted from the store', () => {
    const { world, store, bins, events } = streamed({ ball: { shape: BALL, position: middleOf(0) } });
    before(store, 'create', () => world.snapshot());
    bins.addFocus(middleOf(0), 0);
    world.tick();
    expect(events.error[0].error.message).toBe('snapshot: this cannot be done while a BinIndex is calling its store.');
  });
});

describe('the hash of a streamed world', () => {
  it.each([
    ['a focus', ({ focus }) => focus.moveTo(middleOf(4))],
    ['a radius', ({ focus }) => (focus.radius = 2)],
    ['the budget', ({ bins }) => (bins.budget = 3)],
    ['the velocity that something waits with', ({ bins, world }) => ((bins.get('ball').velocity = [4, 0, 0]), world.tick())],
  ])('changes with %s', (_, change) => {
    const [scene, twin] = [0, 1].map(() => {
      const made = streamed({ ball: { shape: BALL, position: [9.9, 5, 5], velocity: [3, 0, 0] } });
      const focus = made.bins.addFocus(middleOf(0), 0);
      made.world.tick();
      return { ...made, focus };
    });
    expect(scene.world.hash()).toBe(twin.world.hash());
    change(scene);
    while (twin.world.tickCount < scene.world.tickCount) twin.world.tick();
    expect(scene.world.hash()).not.toBe(twin.world.hash());
  });

  it('does not depend on the order in which the store lists', () => {
    const [scene, twin] = [road(), road()];
    twin.store.list = (bin) => MemoryStore.prototype.list.call(twin.store, bin).reverse();
    expect(scene.go(30)).toEqual(twin.go(30));
  });
});
