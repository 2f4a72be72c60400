import { once } from 'node:events';
import { ragdoll, randomPile, sandbox, World } from 'tautline';
import { deserialize, loadScene, saveScene, serialize } from 'tautline/scene';
import { createThreadPool } from 'tautline/threads';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { claimOf, makeJobBoard, SLEEPERS } from '../../src/threads/job-board';
import { WorkerPool } from '../../src/threads/pool';

afterEach(() => vi.restoreAllMocks());

async function poolOf(size) {
  const pool = await createThreadPool(size);
  onTestFinished(() => pool.close());
  return pool;
}

function pour(world, count = 3000, seed = 1) {
  randomPile(world, { count, min: [0, 0.1, 0], max: [5, 3, 5], radius: [0.07, 0.12], seed });
  return world;
}

const pile = (threads, count, seed) => pour(new World({ ground: true, threads }), count, seed);

function run(world, ticks = 10) {
  for (let tick = 0; tick < ticks; tick++) world.tick();
  return world.hash();
}

describe('createThreadPool', () => {
  it.each([0, 1.5, 65, NaN, '2', undefined])('refuses a size of %s', async (size) => {
    await expect(createThreadPool(size)).rejects.toThrow(/^createThreadPool: size must be/);
  });

  it('of one starts no worker, and runs worlds', async () => {
    const started = vi.fn();
    process.on('worker', started);
    onTestFinished(() => process.off('worker', started));
    const pool = await poolOf(1);
    expect(run(pile(pool))).toBe(run(pile()));
    expect(started).not.toHaveBeenCalled();
  });
});

describe('a world with a pool', () => {
  it.each([2, {}, null, Promise.resolve()])('refuses %s in its place', (threads) => {
    expect(() => new World({ threads })).toThrow(/^new World: threads must be the result of await createThreadPool/);
  });

  it('stays on one thread while it is small', async () => {
    const fork = vi.spyOn(WorkerPool.prototype, 'fork');
    const world = loadScene(saveScene(sandbox().world), { threads: await poolOf(2) });
    run(world, 120);
    expect(fork).not.toHaveBeenCalled();
    run(pour(world), 1);
    expect(fork).toHaveBeenCalled();
  });

  it('keeps its result as its memory grows', async () => {
    const grow = (world) => [1, 2, 3].map((seed) => run(pour(world, 1500 * seed, seed), 4));
    expect(grow(new World({ ground: true, threads: await poolOf(3) }))).toEqual(grow(new World({ ground: true })));
  });

  it('shares it with other worlds, in turns', async () => {
    const inTurns = (threads) => {
      const worlds = [1, 2, 3].map((seed) => pile(threads, 2000, seed));
      return Array.from({ length: 8 }, () => worlds.map((world) => run(world, 1)));
    };
    expect(inTurns(await poolOf(2))).toEqual(inTurns());
  });

  it('keeps it when it is cleared', async () => {
    const world = pile(await poolOf(2));
    run(world);
    world.clear();
    const fork = vi.spyOn(WorkerPool.prototype, 'fork');
    expect(run(pour(world))).toBe(run(pile()));
    expect(fork).toHaveBeenCalled();
  });

  it('goes through bytes to a world without one, and back', async () => {
    const threads = await poolOf(2);
    const world = pile(threads);
    run(world);
    const alone = deserialize(serialize(world));
    expect(run(alone)).toBe(run(world));
    const shared = deserialize(serialize(alone), { threads });
    const fork = vi.spyOn(WorkerPool.prototype, 'fork');
    expect(run(shared)).toBe(run(alone));
    expect(fork).toHaveBeenCalled();
  });

  it('gives a crowd of jointed figures the same pairs and the same result, with their motors and breaks', async () => {
    const crash = (threads) => {
      const world = new World({ ground: true, threads });
      for (let i = 0; i < 96; i++) ragdoll(world, { position: [0.7 * (i % 6), 0.3 + 1.9 * Math.floor(i / 48), 0.3 * (Math.floor(i / 6) % 8)] });
      world.bodies.forEach((body, i) => (body.velocity = [(i % 5) - 2, -4, (i % 3) - 1]));
      const wheel = (i) => world.addBody({ shape: { type: 'sphere', radius: 0.2 }, position: [0.5 * i, 5, 0] });
      for (let i = 0; i < 16; i += 2)
        world.addJoint(wheel(i), wheel(i + 1), { type: 'hinge', breakForce: 300 * (i + 1), motor: { mode: 'velocity', target: 3, maxEffort: 1 } });
      return Array.from({ length: 8 }, () => [run(world, 5), world.stats.pairs, world.joints.length]);
    };
    expect(crash(await poolOf(3))).toEqual(crash());
  });

  it('wakes sleepers in the same order', async () => {
    const knock = (threads) => {
      const world = pile(threads, 1500);
      const shape = { type: 'box', size: [0.5, 0.5, 0.5] };
      const boxes = Array.from({ length: 40 }, (_, i) => world.addBody({ shape, position: [20 + 0.56 * (i % 20), 0.25 + 0.5 * Math.floor(i / 20), 0] }));
      run(world, 50);
      expect(boxes.every(({ sleeping }) => sleeping)).toBe(true);
      for (const side of [-1, 1]) world.addBody({ shape, position: [25.3 + 6.5 * side, 0.3, 0], velocity: [-15 * side, 0, 0], mass: 500 });
      const hash = run(world, 30);
      expect(boxes.filter(({ sleeping }) => !sleeping).length).toBeGreaterThan(10);
      return hash;
    };
    expect(knock(await poolOf(2))).toBe(knock());
  });
});

describe('a pool', () => {
  it('puts its workers to sleep when there is no work', async () => {
    const fork = vi.spyOn(WorkerPool.prototype, 'fork');
    run(pile(await poolOf(3)));
    await vi.waitFor(() => expect(Atomics.load(fork.mock.contexts[0].board, SLEEPERS)).toBe(2), 60_000);
  });

  it('that is closed leaves its worlds to go on alone, and takes no new one', async () => {
    const threads = await poolOf(2);
    const world = pile(threads);
    run(world);
    threads.close();
    threads.close();
    expect([threads.closed, threads.size]).toEqual([true, 2]);
    expect(run(world)).toBe(run(pile(), 20));
    world.clear();
    for (const open of [() => new World({ threads }), () => loadScene('{}', { threads }), () => deserialize(serialize(world), { threads })]) {
      expect(open).toThrow(/^(new World|loadScene|deserialize): threads must be a pool that is not closed/);
    }
  });

  it('whose worker dies between steps makes one step throw, which changes nothing', async () => {
    const started = once(process, 'worker');
    const threads = await poolOf(2);
    const world = pile(threads);
    run(world);
    await (await started)[0].terminate();
    expect(() => world.step(1 / 60)).toThrow(/a thread of the pool has died/);
    expect(threads.closed).toBe(true);
    expect(run(world)).toBe(run(pile(), 20));
  });
});

describe('a job', () => {
  function poolOfTwo() {
    const pool = new WorkerPool(makeJobBoard(2));
    const worker = { send() {}, end: vi.fn() };
    pool.workers.push(worker);
    return { pool, worker };
  }

  it('is done by the caller alone if no worker comes', () => {
    const parts = [];
    poolOfTwo().pool.fork(1, (_, part) => parts.push(part), 0, 7, 1);
    expect(parts.sort()).toEqual([0, 1, 2, 3, 4, 5, 6]);
  });

  it('throws, and does not hang, if a worker dies with a part in hand', () => {
    const { pool, worker } = poolOfTwo();
    let now = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => (now += 10));
    const takeTheOther = () => Atomics.store(pool.board, claimOf(1), 0);
    expect(() => pool.fork(1, takeTheOther, 0, 2, 1)).toThrow(/has not answered for 5 s/);
    expect(worker.end).toHaveBeenCalled();
    expect(pool.threads).toBe(1);
  });

  it('throws if a part fails', () => {
    const trap = () => {
      throw new WebAssembly.RuntimeError();
    };
    expect(() => poolOfTwo().pool.fork(1, trap, 0, 2, 1)).toThrow(/a thread of the pool has failed/);
  });
});
