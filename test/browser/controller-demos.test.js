import { describe, expect, it } from 'vitest';
import { control, named, nextFrame, onScreen, PATIENCE, positionOf, runTicks, useGallery, VIEWPORT, visit } from './gallery.js';

useGallery();

const KEYS = { forward: 'ArrowUp', left: 'KeyA', right: 'ArrowRight', back: 'KeyS', jump: 'Space', crouch: 'KeyC', light: 'KeyB', heavy: 'Space' };
const PHONE = { viewport: { width: 375, height: 600 }, hasTouch: true, isMobile: true };

/** Real input, by the browser's own pipeline. Each gives a function that holds some actions for some ticks. */
const HANDS = {
  keys: (page) => async (actions, ticks) => {
    for (const action of actions) await page.keyboard.down(KEYS[action]);
    await runTicks(page, ticks);
    for (const action of actions) await page.keyboard.up(KEYS[action]);
  },
  touch: (page) => async (actions, ticks) => {
    const session = await page.context().newCDPSession(page);
    const boxes = await Promise.all(actions.map((name) => page.getByRole('button', { name, exact: true }).boundingBox()));
    const touchPoints = boxes.map(({ x, y, width, height }, id) => ({ x: x + width / 2, y: y + height / 2, id }));
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await runTicks(page, ticks);
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  },
};

describe.each([
  ['keys', { viewport: VIEWPORT }],
  ['touch', PHONE],
])('by %s', { timeout: PATIENCE }, (hand, device) => {
  it('the hero walks as the camera looks, stops, jumps and crouches', async () => {
    const page = await visit('obstacle-course/?paused', device);
    const [hold, hero] = [HANDS[hand](page), await named(page, 'hero')];
    await nextFrame(page);
    const start = await positionOf(hero);
    const view = await page.evaluate(() => ({ ...globalThis.viewer.controls.target.clone().sub(globalThis.viewer.camera.position).setY(0).normalize() }));

    // Half a second at 4 m/s, and no further.
    await hold(['forward'], 30);
    await runTicks(page, 30);
    const end = await positionOf(hero);
    expect(end.x - start.x).toBeCloseTo(2 * view.x, 1);
    expect(end.z - start.z).toBeCloseTo(2 * view.z, 1);

    await hold(['back', 'jump'], 30);
    const aloft = await positionOf(hero);
    expect(aloft.y).toBeCloseTo(5.5 * 0.5 - (9.81 * 0.5 ** 2) / 2, 1);
    expect(aloft.z).toBeCloseTo(start.z, 1);

    await hold(['crouch'], 60);
    expect(await hero.evaluate(({ currentHeight }) => currentHeight)).toBeCloseTo(1, 3);
  });

  it('the figure runs, stands up to a light ball, falls to a heavy one and gets up in its clothes', async () => {
    const page = await visit('knockdown/?paused', device);
    const [hold, hips] = [HANDS[hand](page), await named(page, 'hips')];
    /** The lowest that its hips get, and the furthest that its clothes are from them. */
    const watch = (ticks) =>
      page.evaluate((ticks) => {
        const { world } = globalThis.player;
        const seen = { lowest: Infinity, furthest: 0 };
        for (let tick = 0; tick < ticks; tick++) {
          world.tick();
          const { position } = world.find('hips');
          seen.lowest = Math.min(seen.lowest, position.y);
          seen.furthest = Math.max(seen.furthest, ...world.particles.map((particle) => particle.position.distanceTo(position)));
        }
        return seen;
      }, ticks);

    await hold(['right'], 60);
    expect((await positionOf(hips)).x).toBeGreaterThan(1.5);
    await runTicks(page, 60);
    await hold(['light'], 1);
    expect((await watch(90)).lowest).toBeGreaterThan(0.8);
    await hold(['heavy'], 1);
    const { lowest, furthest } = await watch(420);
    expect(lowest).toBeLessThan(0.3);
    expect(furthest).toBeLessThan(1.7);
    expect((await positionOf(hips)).y).toBeGreaterThan(0.9);
  });

  it('the car drives, turns left and reverses', async () => {
    const page = await visit('driving/?paused', device);
    const hold = HANDS[hand](page);
    const car = () => page.evaluate(() => globalThis.player.world.vehicles.map(({ speed, chassis }) => ({ speed, yaw: chassis.angularVelocity.y }))[0]);
    await hold(['forward', 'left'], 60);
    const { speed, yaw } = await car();
    expect(speed).toBeGreaterThan(2);
    expect(yaw).toBeGreaterThan(0.3);
    await hold(['back'], 120);
    expect((await car()).speed).toBeLessThan(-1);
  });
});

describe('the figure of knockdown', { timeout: PATIENCE }, () => {
  it('is dragged off its feet by its head', async () => {
    const page = await visit('knockdown/?paused');
    await control(page, 'tour').uncheck();
    await nextFrame(page);
    const { x, y } = await onScreen(page, { x: 0, y: 1.62, z: 0 });
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - 250, y);
    await runTicks(page, 60);
    await page.mouse.up();
    await expect.poll(() => control(page, 'doing').inputValue(), { timeout: 10_000 }).toBe('falling');
  });
});

describe('the obstacle course', { timeout: PATIENCE }, () => {
  it('is walked to its end by the tour, which takes every coin and never starts a station again', async () => {
    const page = await visit('obstacle-course/?paused');
    const lap = await page.evaluate(() => {
      const { world } = globalThis.player;
      const hero = world.find('hero');
      let [last, isUpsideDown] = [hero.position, false];
      // Only a teleport moves it by a metre in a tick.
      while (hero.position.distanceTo(last) < 1 && world.time < 200) {
        last = hero.position;
        isUpsideDown ||= hero.up.y < -0.99;
        world.tick();
      }
      const [light, heavy] = ['30 kg', '300 kg'].map((name) => world.find(name).position.x);
      return { isUpsideDown, backAt: hero.position.x, pushed: light - heavy };
    });
    expect(lap.isUpsideDown).toBe(true);
    expect(lap.backAt).toBeLessThan(2);
    expect(lap.pushed).toBeGreaterThan(1);
    await expect.poll(() => control(page, 'coins left').inputValue(), { timeout: PATIENCE }).toBe('0');
  });

  it('jumps to a station, and the camera follows', async () => {
    const page = await visit('obstacle-course/?paused');
    await control(page, 'station').selectOption('boat');
    await runTicks(page, 120);
    await nextFrame(page);
    const { x, isAfloat } = await page.evaluate(() => {
      const { position, ground } = globalThis.player.world.find('hero');
      return { x: position.x, isAfloat: ground.object.type === 'dynamic' };
    });
    expect(isAfloat).toBe(true);
    expect(await page.evaluate(() => globalThis.viewer.controls.target.x)).toBeCloseTo(x, 0);
  });
});
