import { describe, expect, it } from 'vitest';
import { cards, demos } from '../../examples/demos.js';
import { control, enter, hash, named, nextFrame, onScreen, PATIENCE, press, read, runTicks, untilTick, urlOf, useGallery, VIEWPORT, visit } from './gallery.js';

useGallery();

const particleCount = (page) => page.evaluate(() => globalThis.player.world.particles.length);

/** The canvas alone, since the figures on the panel change too. Read in the frame that draws it, before WebGL discards it. */
function pixels(page) {
  return page.evaluate(async () => {
    const { document, requestAnimationFrame, crypto } = globalThis;
    await new Promise(requestAnimationFrame);
    const image = new TextEncoder().encode(document.querySelector('canvas').toDataURL());
    return new Uint8Array(await crypto.subtle.digest('SHA-1', image)).join();
  });
}

describe('the gallery', { timeout: PATIENCE }, () => {
  it('has a card with a picture for each demo', async () => {
    const page = await visit('');
    const shown = await page.locator('a.card').evaluateAll((links) =>
      Promise.all(
        links.map(async (link) => {
          await link.querySelector('img').decode();
          return [link.href, link.querySelector('h2').textContent];
        }),
      ),
    );
    expect(shown).toEqual(cards.map(({ address, title }) => [urlOf(address), title]));
  });

  it('leads to the playground, and back', async () => {
    const page = await visit('');
    await page.getByRole('link', { name: 'Lab: Flappy Bird' }).click();
    await page.waitForFunction(() => globalThis.player?.timeline?.run.script.name === 'flappy.lua');
    await page.getByRole('link', { name: 'Demos' }).click();
    await page.waitForURL(urlOf(''));
  });
});

describe.each(demos.map(({ folder }) => folder))('the %s demo', { timeout: PATIENCE }, (folder) => {
  it('moves until it is paused', async () => {
    const page = await visit(`${folder}/`);
    await untilTick(page, 1);
    const early = await pixels(page);
    await untilTick(page, (await read(page, 'tickCount')) + 5);
    expect(await pixels(page)).not.toBe(early);

    await press(page, 'pause');
    const paused = [await read(page, 'tickCount'), await pixels(page)];
    for (let i = 0; i < 3; i++) await nextFrame(page);
    expect([await read(page, 'tickCount'), await pixels(page)]).toEqual(paused);

    await press(page, 'pause');
    await untilTick(page, paused[0] + 1);
  });

  it('runs exactly one tick at a time, and resets to the start', async () => {
    const page = await visit(`${folder}/?paused`);
    const start = [await hash(page), await pixels(page)];
    for (const ticks of [1, 2]) {
      await press(page, 'single tick');
      await nextFrame(page);
      expect(await read(page, 'tickCount')).toBe(ticks);
    }
    expect(await pixels(page)).not.toBe(start[1]);
    expect(await control(page, 'tick time').inputValue()).toMatch(/^\d+\.\d+ ms$/);

    await press(page, 'reset');
    expect(await read(page, 'tickCount')).toBe(0);
    expect([await hash(page), await pixels(page)]).toEqual(start);
  });
});

describe('the panel of the sandbox', { timeout: PATIENCE }, () => {
  it('sets the number of spheres', async () => {
    const page = await visit('sandbox/?paused');
    const others = (await particleCount(page)) - Number(await control(page, 'count').inputValue());
    for (const count of [64, 10_000]) {
      await enter(page, 'count', count);
      await press(page, 'single tick');
      await nextFrame(page);
      expect(await particleCount(page)).toBe(others + count);
    }
  });

  it('shows the stats of the last tick', async () => {
    const page = await visit('sandbox/?paused');
    await runTicks(page, 60);
    const { awake, contacts } = await read(page, 'stats');
    expect(Math.min(awake, contacts)).toBeGreaterThan(0);
    await nextFrame(page);
    expect(await Promise.all(['awake objects', 'contacts'].map((name) => control(page, name).inputValue()))).toEqual([`${awake}`, `${contacts}`]);
    expect(await control(page, 'solving').inputValue()).toMatch(/^\d+\.\d ms$/);
  });

  it("changes the world's settings, and keeps them through a reset", async () => {
    const page = await visit('sandbox/?paused');
    await enter(page, 'gravity', 3);
    await enter(page, 'damping', 0.5);
    await control(page, 'substeps').selectOption('auto');
    await control(page, 'iterations').selectOption('2');
    const settings = () => Promise.all(['gravity', 'damping', 'substeps', 'iterations'].map((key) => read(page, key)));
    const expected = [{ x: 0, y: -3, z: 0 }, 0.5, 'auto', 2];
    expect(await settings()).toEqual(expected);
    await press(page, 'reset');
    expect(await settings()).toEqual(expected);
  });
});

const eye = (page) => page.evaluate(() => globalThis.viewer.camera.position.toArray().map((part) => part.toFixed(6)));
const stateOf = (handle) => handle.evaluate(({ position, velocity }) => ({ position, velocity }));

/** Real input, by the browser's own pipeline. Each has `down`, `move` and `up`. */
const POINTERS = {
  mouse: ({ mouse }) => ({
    down: ({ x, y }) => mouse.move(x, y).then(() => mouse.down()),
    move: ({ x, y }) => mouse.move(x, y),
    up: () => mouse.up(),
  }),
  async finger(page) {
    const session = await page.context().newCDPSession(page);
    const send = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
    return { down: (point) => send('touchStart', point), move: (point) => send('touchMove', point), up: () => send('touchEnd') };
  },
};

describe.each([
  ['mouse', { viewport: VIEWPORT }],
  ['finger', { viewport: { width: 375, height: 600 }, hasTouch: true, isMobile: true }],
])('a %s in a 3D scene', { timeout: PATIENCE }, (kind, device) => {
  async function open(folder) {
    const page = await visit(`${folder}/?paused`, device);
    await nextFrame(page);
    return { page, pointer: await POINTERS[kind](page) };
  }

  it('carries a body and throws it, while the camera stays', async () => {
    const { page, pointer } = await open('towers');
    const ball = await named(page, 'ball');
    const camera = await eye(page);
    const start = await onScreen(page, (await stateOf(ball)).position);
    const lifted = { x: start.x, y: start.y - 50 };

    await pointer.down(start);
    await pointer.move(lifted);
    await runTicks(page, 120);
    // It hangs from the point that was picked, by its radius, which is under 12 pixels.
    const held = await onScreen(page, (await stateOf(ball)).position);
    expect(Math.hypot(held.x - lifted.x, held.y - lifted.y)).toBeLessThan(15);

    await pointer.move({ x: lifted.x - 60, y: lifted.y });
    await runTicks(page, 6);
    await pointer.up();
    const thrown = (await stateOf(ball)).velocity;
    expect(thrown.x).toBeLessThan(-5);

    // In free flight, only gravity acts.
    await runTicks(page, 15);
    const { velocity } = await stateOf(ball);
    expect(velocity.x).toBeCloseTo(thrown.x, 3);
    expect(velocity.y).toBeCloseTo(thrown.y - 9.81 / 4, 3);
    expect(await eye(page)).toEqual(camera);
  });

  it('leaves a body alone when it is only clicked', async () => {
    const { page, pointer } = await open('wrecking-ball');
    await runTicks(page, 20);
    const untouched = await hash(page);
    await press(page, 'reset');
    const { x, y } = await onScreen(page, (await stateOf(await named(page, 'ball'))).position);
    await pointer.down({ x, y });
    await pointer.move({ x: x + 2, y });
    expect(await page.evaluate(() => globalThis.viewer.controls.enabled)).toBe(false);
    await runTicks(page, 20);
    await pointer.up();
    expect(await hash(page)).toBe(untouched);
  });

  it('takes a small particle from beside it', async () => {
    const { page, pointer } = await open('wrecking-ball');
    const link = await page.evaluateHandle(() => globalThis.player.world.particles[12]);
    const { position } = await stateOf(link);
    const { x, y } = await onScreen(page, position);
    await pointer.down({ x, y: y - 5 });
    await pointer.move({ x, y: y - 20 });
    await runTicks(page, 60);
    expect((await stateOf(link)).position.y).toBeGreaterThan(position.y);
  });

  it('orbits from where there is nothing to take', async () => {
    const { page, pointer } = await open('towers');
    const before = { camera: await eye(page), state: await hash(page) };
    await pointer.down({ x: 10, y: 120 });
    await pointer.move({ x: 90, y: 120 });
    await nextFrame(page);
    expect(await eye(page)).not.toEqual(before.camera);
    expect(await hash(page)).toBe(before.state);
  });

  it('survives a reset in the middle of a drag', async () => {
    const { page, pointer } = await open('wrecking-ball');
    const state = await hash(page);
    await pointer.down(await onScreen(page, (await stateOf(await named(page, 'ball'))).position));
    await press(page, 'reset');
    await pointer.move({ x: 100, y: 100 });
    await nextFrame(page);
    await pointer.up();
    expect(await hash(page)).toBe(state);
  });
});

describe('the 3D viewer', { timeout: PATIENCE }, () => {
  it('switches to debug lines and back', async () => {
    const page = await visit('wrecking-ball/?paused');
    const solids = await pixels(page);
    await control(page, 'debug lines').evaluate((box) => box.click());
    expect(await pixels(page)).not.toBe(solids);
    await control(page, 'debug lines').evaluate((box) => box.click());
    expect(await pixels(page)).toBe(solids);
  });

  it('shows whether a body sleeps', async () => {
    const page = await visit('towers/?paused');
    await runTicks(page, 600);
    const asleep = await pixels(page);
    await (await named(page, 'ball')).evaluate((ball) => ball.wake());
    expect(await pixels(page)).not.toBe(asleep);
  });
});

describe('the scenes of bodies', { timeout: PATIENCE }, () => {
  it('keep their towers and loads standing', async () => {
    const page = await visit('towers/?paused');
    const tops = await Promise.all(['top of 10', 'top of 20', 'top of 40', 'load of 100', 'load of 1000'].map((name) => named(page, name)));
    const before = await Promise.all(tops.map(stateOf));
    await runTicks(page, 600);
    for (const [i, top] of tops.entries()) expect(await top.evaluate((body, start) => body.position.distanceTo(start), before[i].position)).toBeLessThan(0.05);
  });

  it('break the wall, on a chain that keeps its length', async () => {
    const page = await visit('wrecking-ball/?paused');
    const fallen = () => page.evaluate(() => globalThis.player.world.bodies.filter(({ position }) => position.x > 1).length);
    await runTicks(page, 60);
    expect(await fallen()).toBe(0);
    await runTicks(page, 180);
    expect(await fallen()).toBeGreaterThan(20);
    expect(await page.evaluate(() => Math.max(...globalThis.player.world.constraints.map(({ strain }) => strain)))).toBeLessThan(0.001);
  });
});

describe('the 2D canvas', { timeout: PATIENCE }, () => {
  it('has a pixel for each of the screen, also after a resize', async () => {
    const page = await visit('pendulums/?paused', { deviceScaleFactor: 2 });
    for (const viewport of [VIEWPORT, { width: 375, height: 600 }]) {
      await page.setViewportSize(viewport);
      await nextFrame(page);
      const size = await page.locator('canvas').evaluate(({ width, height }) => [width, height]);
      expect(size).toEqual([2 * viewport.width, 2 * viewport.height]);
    }
  });

  it('lets the pointer drag a weight, and let it go', async () => {
    // The scene is 11.2 m by 6.3 m, so this shows it at 100 pixels a metre.
    const page = await visit('pendulums/?paused', { viewport: { width: 1120, height: 630 } });
    const pointAt = ({ x, y }) => page.mouse.move(100 * x, 630 - 100 * y);
    const tip = () => page.evaluate(() => globalThis.player.world.find('tip').position);
    const count = await particleCount(page);
    const target = { x: 4.5, y: 4.2 };

    await pointAt(await tip());
    await page.mouse.down();
    // A press alone adds no hand.
    expect(await particleCount(page)).toBe(count);
    await pointAt(target);
    await press(page, 'pause');
    await untilTick(page, 60);
    const { x, y } = await tip();
    // The grip is a spring, which sags by about 2 cm under both bobs.
    expect(Math.hypot(x - target.x, y - target.y)).toBeLessThan(0.1);

    await page.mouse.up();
    await expect.poll(() => particleCount(page), { timeout: PATIENCE }).toBe(count);
  });
});
