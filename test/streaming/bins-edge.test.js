import { gridCloth, Quat, ragdoll, softCube } from 'tautline';
import { describe, expect, it } from 'vitest';
import { BALL, before, CRATE, delayLists, middleOf, streamed, tick, tile } from '../support/streaming.js';

const FALLING = { world: {} };
const tiles = (from, to, options) => Object.fromEntries(Array.from({ length: to - from + 1 }, (_, n) => [`t${from + n}`, tile(from + n, options)]));
const crateAt = (x, y = 0.5) => ({ shape: CRATE, position: [x, y, 5] });

/** The lowest that the objects with these ids come in `ticks`. */
function lowest({ world, bins }, ids, ticks) {
  let least = Infinity;
  for (let i = 0; i < ticks; i++) {
    world.tick();
    for (const id of ids) least = Math.min(least, bins.get(id)?.position.y ?? Infinity);
  }
  return least;
}

/** A crate of 1 m that rests has its centre at 0.5, less a little overlap. */
const RESTING = 0.49;

describe('at the edge of what is loaded', () => {
  it('a rolling ball waits, and resumes with its velocity and spin', () => {
    const ball = { shape: BALL, position: [5, 0.5, 5], velocity: [8, 0, 0], angularVelocity: [0, 0, -16] };
    const scene = streamed({ ball, ...tiles(-1, 4) }, FALLING);
    const { world, bins } = scene;
    const focus = bins.addFocus(middleOf(0), 1);
    expect(lowest(scene, ['ball'], 240)).toBeGreaterThan(RESTING);
    const body = bins.get('ball');
    expect(bins.isWaiting('ball')).toBe(true);
    expect(body.position.x).toBeGreaterThan(19);
    expect(body.position.x).toBeLessThan(19.5);
    focus.moveTo(middleOf(2));
    tick(world, 30);
    expect([bins.isWaiting('ball'), body.type]).toEqual([false, 'dynamic']);
    expect(body.velocity.x).toBeCloseTo(8, 2);
    expect(body.angularVelocity.z).toBeCloseTo(-16, 2);
  });

  it.each([true, false])('save sees the true state of what waits, with enabled %s', (enabled) => {
    const motion = { position: [19, 5, 5], velocity: [3, 0, 1] };
    const { world, store, bins } = streamed({ body: { shape: BALL, ...motion, angularVelocity: [1, 2, 3] }, particle: { ...motion, position: [19, 2, 5] } });
    const focus = bins.addFocus(middleOf(0), 1);
    tick(world, 60);
    expect(['body', 'particle'].map((id) => [bins.isWaiting(id), bins.get(id).enabled])).toEqual(Array(2).fill([true, true]));
    bins.get('body').enabled = bins.get('particle').enabled = enabled;
    focus.remove();
    world.tick();
    expect(store.records.get('body')).toMatchObject({ type: 'dynamic', enabled, velocity: [3, 0, 1], angularVelocity: [1, 2, 3] });
    expect(store.records.get('particle')).toMatchObject({ pinned: false, enabled, velocity: [3, 0, 1] });
  });

  it('what lies still resumes within the budget, and what moves at once', () => {
    const still = Array.from({ length: 9 }, (_, n) => [`p${n}`, { position: [9.95, 1 + n, 5] }]);
    const { world, bins } = streamed({ moving: { position: [9.95, 5, 2], velocity: [1, 0, 0] }, ...Object.fromEntries(still) }, { budget: 2 });
    bins.addFocus(middleOf(0), 0);
    tick(world, 10);
    bins.addFocus(middleOf(1), 0);
    world.tick();
    expect([bins.isWaiting('moving'), still.filter(([id]) => bins.isWaiting(id)).length]).toEqual([false, 7]);
    tick(world, 4);
    expect(still.filter(([id]) => bins.isWaiting(id))).toEqual([]);
  });

  it('a change of type that was made while it waited is kept', () => {
    const { world, bins } = streamed({ crate: crateAt(19.8, 5) });
    const focus = bins.addFocus(middleOf(0), 1);
    world.tick();
    expect(bins.isWaiting('crate')).toBe(true);
    bins.get('crate').type = 'static';
    focus.moveTo(middleOf(1));
    tick(world, 5);
    expect([bins.isWaiting('crate'), bins.get('crate').type]).toEqual([false, 'static']);
  });

  it.each([
    ['in its own bin', { ...tile(0), position: [5, 0.5, 5] }, 1],
    ['in the bin below', tile(0), 0],
    ['in the next bin', { ...tile(1), shape: { type: 'box', size: [18, 1, 10] }, position: [11, -0.5, 5] }, 0],
  ])('nothing falls through ground %s that the budget has yet to make', (_, ground, top) => {
    const filler = Array.from({ length: 30 }, (_, n) => [`f${n}`, { position: [1, 2 + n / 4, 1], pinned: true }]);
    const scene = streamed({ crate: crateAt(5, top + 0.5), ...Object.fromEntries(filler), ground }, { ...FALLING, budget: 1 });
    scene.bins.addFocus(middleOf(0), 1);
    expect(lowest(scene, ['crate'], 120)).toBeGreaterThan(top + RESTING);
    expect([scene.store.created[0], scene.bins.isWaiting('crate')]).toEqual(['crate', false]);
  });

  it('nothing falls through ground that is listed late, or fails to be made', async () => {
    const scene = streamed({ crate: crateAt(5), ...tiles(0, 0) }, FALLING);
    const slow = delayLists(scene.store, ([, j]) => j < 0);
    let failures = 3;
    before(scene.store, 'create', (id) => {
      if (id === 't0' && failures-- > 0) throw new Error('not yet');
    });
    scene.bins.addFocus(middleOf(0), 1);
    expect(lowest(scene, ['crate'], 60)).toBe(0.5);
    await slow.answerAll();
    expect(lowest(scene, ['crate'], 120)).toBeGreaterThan(RESTING);
    expect([scene.events.error.length, scene.bins.get('crate').sleeping, scene.bins.isWaiting('crate')]).toEqual([3, true, false]);
  });

  it('nothing rolls off tiles that are centred on the corners of bins', () => {
    const ground = Object.fromEntries([0, 1, 2, 3].map((i) => [`t${i}`, tile(i, { position: [10 * i, -0.5, 5] })]));
    const scene = streamed({ ball: { shape: BALL, position: [5, 0.5, 5], velocity: [8, 0, 0] }, ...ground }, FALLING);
    scene.bins.addFocus(middleOf(0), 1);
    expect(lowest(scene, ['ball'], 240)).toBeGreaterThan(RESTING);
    expect(scene.bins.get('ball').position.x).toBeGreaterThan(14);
  });

  it.each([
    [4, true],
    [0, false],
  ])('with an overhang of %d, a crate on a ledge that was never loaded waits: %s', (overhang, waits) => {
    const { world, bins } = streamed({ crate: crateAt(17, 5), ledge: { type: 'static', shape: CRATE, position: [20.1, 4, 5] } }, { overhang });
    bins.addFocus(middleOf(0), 1);
    world.tick();
    expect(bins.isWaiting('crate')).toBe(waits);
  });

  it('a sleeping crate stays put when the ground is unloaded from under it', () => {
    const scene = streamed({ crate: crateAt(5), ...tiles(0, 0) }, FALLING);
    const focus = scene.bins.addFocus(middleOf(0), 1);
    tick(scene.world, 60);
    const { position, sleeping } = scene.bins.get('crate');
    focus.moveTo([5, 25, 5]);
    tick(scene.world, 60);
    expect([sleeping, scene.bins.get('t0'), scene.bins.get('crate').position]).toEqual([true, undefined, position]);
    focus.moveTo(middleOf(0));
    expect(lowest(scene, ['crate'], 60)).toBeGreaterThan(RESTING);
  });

  it.each([
    ['a box', { shape: { type: 'box', size: [200, 1, 10] } }],
    ['a turned box', { shape: { type: 'box', size: [10, 1, 200] }, quaternion: Quat.fromAxisAngle([0, 1, 0], Math.PI / 2) }],
    ['one of several shapes', { shapes: [{ shape: CRATE }, { shape: CRATE, position: [80, 0, 0] }] }],
    ['a custom shape', { shape: { type: 'custom', bounds: { min: [-Infinity, -Infinity, -5], max: [100, 1, 5] }, distance: (x, y) => y - 0.5 } }],
  ])('ground that is larger than the bins, as %s, stays until all that it reaches has unloaded', (_, options) => {
    const floor = { position: [5, -0.5, 5], build: (world) => world.addBody({ type: 'static', position: [5, -0.5, 5], ...options }) };
    const scene = streamed({ floor, crate: crateAt(85) }, FALLING);
    const focus = scene.bins.addFocus(middleOf(0), 1);
    scene.world.tick();
    focus.moveTo(middleOf(8));
    expect(lowest(scene, ['crate'], 60)).toBeCloseTo(0.5, 2);
    focus.moveTo(middleOf(20));
    tick(scene.world, 20);
    expect(scene.world.bodies).toEqual([]);
  });

  it('a stack stands while its base waits, or is unloaded', () => {
    const stack = Array.from({ length: 16 }, (_, n) => [`c${n}`, crateAt(5, 0.3 + n)]);
    const scene = streamed({ ...Object.fromEntries(stack), ground: tile(0, { position: [5, -0.7, 5] }) }, { ...FALLING, hysteresis: 0 });
    const { world, bins } = scene;
    const focus = bins.addFocus(middleOf(0), 1);
    for (const y of [5, 15, 25, 15, 5]) {
      focus.moveTo([5, y, 5]);
      tick(world, 90);
      expect([y, bins.isWaiting('c0'), bins.isWaiting('c15')]).toEqual([y, y === 15, false]);
      // Each of the contacts below it gives by about a millimetre.
      expect(Math.abs(bins.get('c15').position.y - 15.3)).toBeLessThan(0.03);
    }
  });

  it.each([50, 400, 3000])('a ball at %d m/s does not pass a wall that is yet to be loaded', (speed) => {
    const wall = { type: 'static', shape: { type: 'box', size: [0.2, 10, 10] }, position: [30.1, 5, 5] };
    const { world, bins } = streamed({ ball: { shape: BALL, position: middleOf(0) }, wall });
    const focus = bins.addFocus(middleOf(0), 2);
    tick(world, 60);
    bins.get('ball').velocity = [speed, 0, 0];
    tick(world, 60);
    expect(bins.isWaiting('ball')).toBe(true);
    focus.radius = 7;
    tick(world, 150);
    expect(bins.get('ball').position.x).toBeCloseTo(29.5, 1);
  });

  it('on the ground of the world, nothing waits for the bins below it', () => {
    const { world, bins } = streamed({ crate: crateAt(5, 3) }, { world: { ground: true } });
    bins.addFocus(middleOf(0), 0);
    tick(world, 120);
    expect([bins.get('crate').sleeping, bins.isWaiting('crate')]).toEqual([true, false]);
    expect(bins.get('crate').position.y).toBeCloseTo(0.5, 2);
  });

  it.each([
    ['ragdoll', (world) => ragdoll(world, { position: [15, 4, 5] })],
    ['cloth', (world) => gridCloth(world, { columns: 5, rows: 5, origin: [15, 5, 5], across: [1, 0, 0], down: [0, -1, 0], pinned: 'none' })],
    ['soft cube', (world) => softCube(world, { position: [15, 5, 5], divisions: 2 })],
  ])('a %s waits as one, and flies on whole', (_, make) => {
    const partsOf = (assembly) => [...assembly.bodies, ...assembly.particles];
    const { world, bins } = streamed({ thing: { position: [15, 5, 5], build: make } });
    const focus = bins.addFocus(middleOf(0), 1);
    world.tick();
    const parts = partsOf(bins.get('thing'));
    for (const part of parts) part.velocity = [6, 0, 0];
    tick(world, 90);
    const held = parts.map((part) => part.position);
    tick(world, 30);
    expect([bins.isWaiting('thing'), parts.map((part) => part.position)]).toEqual([true, held]);
    focus.moveTo(middleOf(2));
    tick(world, 30);
    for (const part of parts) expect(part.velocity.distanceTo([6, 0, 0])).toBeLessThan(1e-2);
  });

  it('what is not streamed and has no focus is left alone', () => {
    const { world, bins } = streamed();
    const ball = world.addBody({ shape: BALL, position: middleOf(0), velocity: [60, 0, 0] });
    bins.addFocus(middleOf(0), 1);
    tick(world, 60);
    expect(ball.position.x).toBeCloseTo(65, 3);
  });
});

describe('the target of a focus', () => {
  function hero(options, radius = 1) {
    const scene = streamed(tiles(-1, 12, { friction: 0 }), FALLING);
    const body = scene.world.addBody({ shape: BALL, position: [5, 0.5, 5], ...options });
    return { ...scene, body, focus: scene.bins.addFocus(body, radius) };
  }

  it('waits for its ground, at the start and after a teleport', async () => {
    const { world, store, body, focus } = hero({ velocity: [2, 0, 0] });
    const slow = delayLists(store);
    for (const x of [5, 105]) {
      body.position = [x, 0.5, 5];
      tick(world, 30);
      expect([focus.waiting, body.position.toArray()]).toEqual([true, [x, 0.5, 5]]);
      await slow.answerAll();
      tick(world, 30);
      expect(focus.waiting).toBe(false);
      expect(body.position.distanceTo([x + 1, 0.5, 5])).toBeLessThan(0.01);
    }
  });

  it('does not wait for bins that it is not near', async () => {
    const { world, store, body } = hero({ velocity: [6, 0, 0] });
    delayLists(store, ([i]) => i > 1);
    tick(world, 120);
    expect(body.position.x).toBeCloseTo(17, 2);
  });

  it.each([
    [0, 20],
    [1, 900],
  ])('is not trapped by a radius of %d at %d m/s', (radius, speed) => {
    const { world, body } = hero({ velocity: [speed, 0, 0] }, radius);
    for (let i = 0; i < 400 && body.position.x < 100; i++) world.tick();
    expect(body.position.x).toBeGreaterThan(100);
    expect(body.position.y).toBeGreaterThan(RESTING);
  });

  it('takes a velocity that it is given while it waits, and does not creep', async () => {
    const { world, store, body } = hero();
    const slow = delayLists(store);
    const stop = world.on('beforeTick', () => (body.velocity = [3, 0, 0]));
    tick(world, 60);
    expect(body.position.x).toBe(5);
    stop();
    await slow.answerAll();
    world.tick();
    expect(body.velocity.x).toBeCloseTo(3, 5);
  });

  it.each([
    ['its focus is removed', ({ focus, world }) => (focus.remove(), world.tick())],
    ['the index is flushed', ({ bins }) => bins.flush()],
    ['the index is disposed', ({ bins }) => bins.dispose()],
  ])('is let go when %s', (_, end) => {
    const scene = hero({ velocity: [2, 0, 0] });
    delayLists(scene.store);
    tick(scene.world, 5);
    end(scene);
    expect([scene.body.type, scene.body.velocity.x]).toEqual(['dynamic', 2]);
  });
});
