import { describe, expect, it } from 'vitest';
import { control, enter, named, nextFrame, onScreen, PATIENCE, positionOf, press, runTicks, useGallery, visit } from './gallery.js';

useGallery();

/** Runs `count` ticks, and lists what `measure(world)` gives after each. It runs in the page, so it can use nothing from here. */
async function record(page, count, measure) {
  const inPage = await page.evaluateHandle(`(${measure})`);
  return inPage.evaluate((measure, count) => {
    const { world } = globalThis.player;
    return Array.from({ length: count }, () => {
      world.tick();
      return measure(world);
    });
  }, count);
}

const spread = (values) => Math.max(...values) - Math.min(...values);

describe('the flag', { timeout: PATIENCE }, () => {
  const fly = (world) => world.find('flag').at(30, 10).position;

  it('flies and waves in the wind, and hangs without it', async () => {
    const page = await visit('flag/?paused');
    await enter(page, 'wind, m/s', 8);
    const flying = await record(page, 120, fly);
    // It is 1.8 m long, and its middle row starts 2.7 m up.
    expect(Math.min(...flying.map(({ x }) => x))).toBeGreaterThan(1.2);
    expect(spread(flying.map(({ z }) => z))).toBeGreaterThan(0.3);

    await enter(page, 'wind, m/s', 0);
    const { x, y } = (await record(page, 240, fly)).at(-1);
    expect(x).toBeLessThan(0.9);
    expect(y).toBeLessThan(1.8);
  });
});

describe('the curtain', { timeout: PATIENCE }, () => {
  /** Of the mesh on screen: its number of vertices, and the uvs at the corners of its triangles. */
  async function drawn(page) {
    await nextFrame(page);
    return page.evaluate(() => {
      const { geometry } = globalThis.viewer.scene.getObjectsByProperty('isMesh', true).find(({ geometry }) => geometry.attributes.color);
      const { position, uv } = geometry.attributes;
      return { vertices: position.count, pattern: [...geometry.index.array].map((vertex) => [uv.getX(vertex), uv.getY(vertex)]).join() };
    });
  }

  it('tears under a drag, and each triangle that is drawn keeps its part of the pattern', async () => {
    const page = await visit('curtain/?paused');
    const whole = await drawn(page);
    await runTicks(page, 60);
    expect(await drawn(page)).toEqual(whole);

    const { x, y } = await onScreen(page, { x: 0, y: 1.5, z: 0 });
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 40, y + 150);
    await runTicks(page, 60);
    const torn = await drawn(page);
    expect(torn.vertices).toBeGreaterThan(whole.vertices);
    expect(torn.pattern).toBe(whole.pattern);
    await nextFrame(page);
    expect(await control(page, 'vertices').inputValue()).toBe(String(torn.vertices));
  });
});

describe('the cape', { timeout: PATIENCE }, () => {
  function inRunnersFrame(world) {
    const [runner, { particles }] = [world.find('runner'), world.find('cape')];
    const [collar, hem] = [particles[7], particles.at(-8)].map(({ position }) => runner.worldToLocal(position));
    return { collar, hem, clearance: Math.min(...particles.slice(15).map(({ position }) => runner.distanceTo(position))) };
  }

  it('streams behind the runner, and then falls against the back and not into it', async () => {
    const page = await visit('cape/?paused');
    const running = await record(page, 150, inRunnersFrame);
    await enter(page, 'speed, m/s', 0);
    const stopping = await record(page, 210, inRunnersFrame);
    expect(running.at(-1).hem.x).toBeLessThan(-0.9);
    expect(stopping.at(-1).hem.x).toBeGreaterThan(-0.5);
    expect(spread([...running, ...stopping].map(({ collar }) => collar.x))).toBeLessThan(0.01);
    expect(Math.min(...stopping.map(({ clearance }) => clearance))).toBeGreaterThan(0);
  });
});

describe('the jelly', { timeout: PATIENCE }, () => {
  it('is squashed as it lands on the ground, keeps its volume and springs back', async () => {
    const page = await visit('jelly/?paused');
    const states = await record(page, 60, ({ assemblies }) => {
      const { volume, particles } = assemblies.at(-1);
      const diagonals = [0, 4, 20, 24].map((corner) => particles[corner].position.distanceTo(particles[124 - corner].position));
      return { volume: volume / 0.3 ** 3, diagonal: Math.min(...diagonals) / (0.3 * Math.sqrt(3)) };
    });
    expect(Math.min(...states.map(({ diagonal }) => diagonal))).toBeLessThan(0.85);
    expect(Math.max(...states.slice(45).map(({ diagonal }) => diagonal))).toBeGreaterThan(0.9);
    expect(Math.min(...states.map(({ volume }) => volume))).toBeGreaterThan(0.85);
  });

  it('drops more cubes, and keeps eight beside the ring', async () => {
    const page = await visit('jelly/?paused');
    for (let i = 0; i < 4; i++) await press(page, 'drop another');
    await nextFrame(page);
    expect(await page.evaluate(() => globalThis.player.world.surfaces.length)).toBe(9);
  });
});

describe('the octopus', { timeout: PATIENCE }, () => {
  function shapeOf(world) {
    const octopus = world.find('octopus');
    const heights = octopus.readVertices().filter((_, i) => i % 3 === 1);
    return {
      volume: octopus.volume,
      lowest: Math.min(...heights),
      x: octopus.particles.reduce((sum, { position }) => sum + position.x, 0) / octopus.particles.length,
    };
  }

  it('lands on the mesh that is drawn, and keeps its volume', async () => {
    const states = await record(await visit('octopus/?paused'), 180, shapeOf);
    expect(spread(states.map(({ volume }) => volume)) / states[0].volume).toBeLessThan(0.1);
    // A cell is 8 cm.
    expect(Math.abs(states.at(-1).lowest)).toBeLessThan(0.02);
  });

  it('is lifted by its head, and thrown', async () => {
    const page = await visit('octopus/?paused');
    await nextFrame(page);
    const { x, y } = await onScreen(page, { x: -0.45, y: 1.3, z: 0.15 });
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x, y - 60);
    await runTicks(page, 90);
    const [held] = await record(page, 1, shapeOf);
    expect(held.lowest).toBeGreaterThan(0.3);

    for (let move = 1; move <= 5; move++) {
      await page.mouse.move(x - 25 * move, y - 60);
      await runTicks(page, 3);
    }
    await page.mouse.up();
    expect((await record(page, 60, shapeOf)).at(-1).x).toBeLessThan(held.x - 1);
  });
});

describe('the winch', { timeout: PATIENCE }, () => {
  it('lifts the load by what it reels in, bears its weight, and sets it down', async () => {
    const page = await visit('winch/?paused');
    const load = await named(page, 'load');
    const start = await positionOf(load);
    await enter(page, 'load, t', 5);
    await enter(page, 'reel in, m', 2);
    await runTicks(page, 420);
    expect(Math.abs((await positionOf(load)).y - start.y - 2)).toBeLessThan(0.05);
    await nextFrame(page);
    expect(Math.abs(parseFloat(await control(page, 'tension').inputValue()) / (5 * 9.81) - 1)).toBeLessThan(0.05);

    await enter(page, 'reel in, m', -0.2);
    await runTicks(page, 360);
    expect((await positionOf(load)).y).toBeCloseTo(start.y, 1);
  });
});

describe('the rope bridge', { timeout: PATIENCE }, () => {
  const boulder = (world) => world.find('boulder').position;

  it('sags under the boulder, and carries it across', async () => {
    const path = await record(await visit('rope-bridge/?paused'), 420, boulder);
    const sag = spread(path.map(({ y }) => y));
    expect(sag).toBeGreaterThan(0.5);
    expect(sag).toBeLessThan(1);
    expect(path.at(-1).x).toBeGreaterThan(4);
  });

  it('drops it when the ropes are cut', async () => {
    const page = await visit('rope-bridge/?paused');
    await runTicks(page, 150);
    for (let i = 0; i < 4; i++) await press(page, 'cut a rope');
    expect((await record(page, 120, boulder)).at(-1).y).toBeLessThan(1);
  });
});

describe('the goal', { timeout: PATIENCE }, () => {
  it('stops the fastest shots in a net that bulges', async () => {
    const page = await visit('goal/?paused');
    await enter(page, 'shot, km/h', 160);
    const deepest = Math.min(...(await record(page, 400, ({ bodies }) => Math.min(...bodies.map(({ position }) => position.z)))));
    // The back of the frame is at -1.8.
    expect(deepest).toBeLessThan(-2.1);
    expect(deepest).toBeGreaterThan(-3.3);
  });
});
