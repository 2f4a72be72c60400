// Rolling resistance, conveyors, one-way shapes, fluids and explosions as input and as state.
import { World } from 'tautline';
import { deserialize, loadScene, saveScene, serialize } from 'tautline/scene';
import { Voxels } from 'tautline/streaming';
import { createThreadPool } from 'tautline/threads';
import { describe, expect, it, onTestFinished } from 'vitest';
import { THINGS } from '../support/floors.js';
import { run } from '../support/scenes.js';
import { box } from '../support/shapes.js';

const OPTIONS = { rollingResistance: 0.1, surfaceVelocity: [1, 0, 0], oneWay: [0, 1, 0], fluid: { drag: 1 } };

/** A belt that things jump onto from below, and that drops them in a pool. */
function factory(threads) {
  const world = new World({ ground: { height: -4, rollingResistance: 0.05 }, impactSpeed: 0.5, threads });
  world.addBody({ type: 'static', shape: box(3, 0.1, 9), surfaceVelocity: [1.5, 0, 0], oneWay: [0, 1, 0], rollingResistance: 0.2 });
  world.addBody({ type: 'static', shape: box(20, 2, 20), position: [0, -3, 0], fluid: { velocity: [0, 0, 0.3] } });
  Object.values(THINGS).forEach((add, i) => add(world, { position: [0, -1, i - 2], velocity: [0, 6, 0], mass: 10 + 15 * i }));
  return world;
}

function ending(world) {
  const heard = [];
  const stop = world.on('impact', ({ speed, impulse }) => heard.push([speed, impulse]));
  run(world, 1).explode({ position: [0, -3, 0], radius: 9, impulse: 50 });
  run(world, 2);
  stop();
  return [world.hash(), heard];
}

describe('the options of surfaces', () => {
  it.each([0.2, 1.2, 2.5])('give the same future after a snapshot and from bytes, at %s s', (seconds) => {
    const world = run(factory(), seconds);
    const [snapshot, bytes] = [world.snapshot(), serialize(world)];
    const expected = ending(world);
    world.restore(snapshot);
    expect(ending(world)).toEqual(expected);
    expect(ending(deserialize(bytes))).toEqual(expected);
  });

  it('give the same future on two threads, in a crowd', async () => {
    const pool = await createThreadPool(2);
    onTestFinished(() => pool.close());
    const [shared, alone] = [pool, undefined].map((threads) => {
      const world = factory(threads);
      for (let i = 0; i < 900; i++)
        Object.values(THINGS)[i % 5](world, { position: [0.5 * (i % 5) - 1, 0.4 + 0.5 * Math.floor(i / 90), 0.5 * (i % 18) - 4.3], mass: 20 });
      return ending(world);
    });
    expect(shared).toEqual(alone);
  });

  it('give the same future from a scene file', () => {
    expect(ending(loadScene(saveScene(factory())))).toEqual(ending(factory()));
  });

  it('each change the hash and the debug lines that they have', () => {
    const worlds = [{}, ...Object.entries(OPTIONS).map(([key, value]) => ({ [key]: value }))].map((options) => {
      const world = new World();
      world.addBody({ type: 'static', shape: box(1), ...options });
      return world;
    });
    expect(new Set([...worlds, new World(), new World({ impactSpeed: 2 })].map((world) => world.hash())).size).toBe(7);
    const [plain, , belt, ledge, water] = worlds.map((world) => world.readDebugLines());
    expect([belt, ledge].map(({ positions }) => positions.length - plain.positions.length)).toEqual([6, 6]);
    expect(water.colors).not.toEqual(plain.colors);
  });

  const BLAST = { position: [0, 0, 0], radius: 1, impulse: 1 };
  it.each([
    [/rollingResistance must be at least 0/, (world, body) => (body.rollingResistance = -1)],
    [/surfaceVelocity.* must be a number/, (world, body) => (body.surfaceVelocity = [NaN, 0, 0])],
    [/oneWay must be a direction/, (world, body) => (body.oneWay = [0, 0, 0])],
    [/shapes\[0\].oneWay must be/, (world, body) => (body.shapes = [{ shape: box(1), oneWay: true }])],
    [/unknown option "fluid" in shapes\[0\]/, (world, body) => (body.shapes = [{ shape: box(1), fluid: {} }])],
    [/fluid.density must be above 0/, (world, body) => (body.fluid = { density: 0 })],
    [/fluid must be an object/, (world, body) => (body.fluid = true)],
    [/a fluid cannot have a custom shape/, (world) => world.addBody({ type: 'static', shape: new Voxels(), fluid: {} })],
    [/ground.rollingResistance must be a number/, (world) => (world.ground = { rollingResistance: '1' })],
    [/impactSpeed must be at least 0/, (world) => (world.impactSpeed = -1)],
    [/explode: radius must be above 0/, (world) => world.explode({ ...BLAST, radius: 0 })],
    [/explode: impulse is required/, (world) => world.explode({ ...BLAST, impulse: undefined })],
  ])('are refused with %s, and nothing changes', (message, write) => {
    const world = new World();
    const body = world.addBody({ shape: box(1) });
    const hash = world.hash();
    expect(() => write(world, body)).toThrow(message);
    expect(world.hash()).toBe(hash);
  });
});
