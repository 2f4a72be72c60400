import { World } from 'tautline';
import { afterEach, describe, expect, it, vi } from 'vitest';

afterEach(() => vi.restoreAllMocks());

/** Towers of three boxes, far apart, and one particle in the air. */
function towers(count, options) {
  const world = new World({ ground: true, ...options });
  for (let i = 0; i < 3 * count; i++) world.addBody({ shape: { type: 'box', size: [1, 1, 1] }, position: [5 * Math.floor(i / 3), 0.5 + (i % 3), 0] });
  world.addParticle({ position: [0, 1000, 0] });
  return world;
}

describe('world.stats', () => {
  it('is all 0 before the first tick, and after clear', () => {
    const world = towers(1);
    const empty = {
      awake: 0,
      pairs: 0,
      contacts: 0,
      islands: 0,
      colors: 0,
      substeps: 0,
      time: { pairs: 0, contacts: 0, islands: 0, solve: 0, finish: 0, total: 0 },
    };
    expect(world.stats).toEqual(empty);
    world.tick();
    world.clear();
    expect(world.stats).toEqual(empty);
  });

  it('counts what the last tick worked on', () => {
    const world = towers(4, { substeps: 7 });
    world.tick();
    // The two contacts of a middle box need two colours.
    expect(world.stats).toMatchObject({ awake: 13, pairs: 12, contacts: 12, islands: 5, colors: 2, substeps: 7 });
  });

  it('counts a pair that is near but cannot touch as no contact', () => {
    const world = new World({ gravity: [0, 0, 0] });
    for (const x of [0, 0.8]) world.addBody({ shape: { type: 'sphere', radius: 0.5 }, position: [x, x, 0] });
    world.tick();
    expect(world.stats).toMatchObject({ pairs: 1, contacts: 0, islands: 2 });
  });

  it('leaves out what sleeps', () => {
    const world = towers(4);
    for (let tick = 0; tick < 120; tick++) world.tick();
    expect(world.stats).toMatchObject({ awake: 1, pairs: 0, contacts: 0, islands: 1, colors: 0 });
  });

  it('times each phase by the clock, which changes nothing else', () => {
    const [world, untimed] = [towers(2), towers(2)];
    untimed.tick();
    const readings = [100, 101, 103, 107, 115, 131];
    vi.spyOn(performance, 'now').mockImplementation(() => readings.shift());
    world.tick();
    expect(world.stats.time).toEqual({ pairs: 1, contacts: 2, islands: 4, solve: 8, finish: 16, total: 31 });
    expect(world.hash()).toBe(untimed.hash());
  });

  it('seldom reads the clock while nobody looks, and in every tick once somebody does', () => {
    const world = new World();
    const run = (ticks) => Array.from({ length: ticks }, () => world.tick());
    run(1024);
    let readings = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => readings++);
    run(300);
    expect(readings).toBe(2 * 6);
    expect(world.stats.time.total).toBe(5);
    run(10);
    expect(readings).toBe(12 * 6);
  });
});
