import { describe, expect, it } from 'vitest';
import { examples } from '../../examples/playground/examples.js';
import { hash, nextFrame, PATIENCE, read, runTicks, untilTick } from './gallery.js';
import {
  button,
  editorText,
  enter,
  globalOf,
  markedLines,
  open,
  openWith,
  pointAt,
  rewindTo,
  soon,
  untilLoaded,
  usePlayground,
  valueOf,
  write,
} from './playground.js';

usePlayground();

const FLOATING = `world: { gravity: [0, 0] }
bodies:
  - { name: crate, shape: { type: box, size: [1, 1, 1] }, position: [0, 0], mass: 2 }
  - { name: ball, shape: { type: sphere, radius: 0.5 }, position: [4, 3] }
`;
const runText = (page) => page.keyboard.press('Control+Enter');
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

describe('the editor', { timeout: PATIENCE }, () => {
  it('runs a script, and marks its errors on their lines', async () => {
    const page = await open('?new=script');
    await write(page, 'add_shape { shape = "circle", name = "dot", x = 3, y = 4, r = 1, status = "static" }\nprint("six is", 2 * 3)');
    await untilLoaded(page, () => runText(page));
    expect(await valueOf(page, 'dot', 'position')).toEqual({ x: 3, y: -4, z: 0 });
    await soon(() => page.locator('#console').textContent()).toBe('six is\t6');

    await write(page, 'a = 1\nb = = 2\nc = 3');
    await button(page, 'Run').click();
    await soon(() => markedLines(page)).toEqual(['b = = 2']);
    expect(await page.locator('#problem').textContent()).toMatch(/^script\.lua:2: /);
    await untilTick(page, (await read(page, 'tickCount')) + 2);
    expect(await valueOf(page, 'dot', 'type')).toBe('static');

    // It fails only after the user has put a line above the fault.
    await write(page, 'function update()\n  if key_down("x") then missing() end\nend');
    await untilLoaded(page, () => runText(page));
    await soon(() => markedLines(page)).toEqual([]);
    await page.locator('#stage:focus').waitFor();
    await page.locator('.cm-content').focus();
    await page.keyboard.press('Control+Home');
    await page.keyboard.type('-- x\n');
    await runTicks(page, 1);
    expect(await page.evaluate(() => globalThis.player.timeline.run.script.stopped)).toBe(false);
    await page.locator('#stage').focus();
    await page.keyboard.down('x');
    await runTicks(page, 1);
    await soon(() => markedLines(page)).toEqual(['  if key_down("x") then missing() end']);
  });

  it('marks a misspelt key of a scene, and never loses an edit', async () => {
    const page = await open();
    const start = await hash(page);
    const text = 'particles:\n  - position: [0, 1]\n    raduis: 2';
    await write(page, text);
    await button(page, 'Run').click();
    await button(page, 'Pause').click();
    await soon(() => markedLines(page)).toEqual(['    raduis: 2']);
    expect(await page.locator('#problem').textContent()).toContain('radius');
    await button(page, 'Back to the start').click();
    await soon(() => hash(page)).toBe(start);

    await page.reload();
    await soon(() => editorText(page)).toBe(text);
    await page.locator('#open').selectOption('example=grid');
    await soon(() => editorText(page)).toMatch(/^-- /);
    await page.locator('#open').selectOption(await page.locator('optgroup[label=Drafts] option').getAttribute('value'));
    await soon(() => editorText(page)).toBe(text);
  });

  it('keeps both versions of a draft that is edited in two tabs', async () => {
    const page = await open();
    await write(page, '# first');
    // This is what another tab at the same address does.
    await page.evaluate(() => Object.keys(localStorage).forEach((key) => (localStorage[key] = localStorage[key].replace('first', 'other'))));
    await page.keyboard.type('!');
    expect(
      await page.evaluate(() =>
        Object.values(localStorage)
          .map((draft) => JSON.parse(draft).text)
          .sort(),
      ),
    ).toEqual(['# first!', '# other']);
  });

  it('runs and draws every example of its menu', async () => {
    const page = await open('?new=scene&paused&view=2d');
    for (const { id, view } of examples) {
      await untilLoaded(page, () => page.locator('#open').selectOption(`example=${id}`));
      expect(page.url()).toContain(`?example=${id}`);
      await soon(() => page.locator('[data-view][aria-pressed=true]').getAttribute('data-view')).toBe(view);
      await runTicks(page, 120);
      if (view === '3d') await button(page, '2D').dispatchEvent('click');
      await nextFrame(page);
      expect([id, await read(page, 'tickCount'), await page.evaluate(() => globalThis.player.journal.failure?.error.message)]).toEqual([id, 120, undefined]);
    }
  });
});

describe.each(['2D', '3D'])('the %s view', { timeout: PATIENCE }, (name) => {
  it('lets the mouse carry a body while paused, and pull it while playing', async () => {
    const page = await openWith('floating.yaml', FLOATING);
    await button(page, name).click();
    await soon(() => button(page, name).getAttribute('aria-pressed')).toBe('true');
    await pointAt(page, { x: 0, y: 0, z: 0 });
    await page.mouse.down();
    await pointAt(page, { x: 0, y: 2, z: 0 });
    // In perspective, what is held is the near face, which moves a little less.
    await soon(async () => Math.abs((await valueOf(page, 'crate', 'position')).y - 2)).toBeLessThan(0.3);
    await page.mouse.up();
    expect(await read(page, 'tickCount')).toBe(0);
    await soon(() => page.getByLabel('name', { exact: true }).inputValue()).toBe('crate');

    await button(page, 'Play').click();
    const start = await valueOf(page, 'crate', 'position');
    const goal = { ...start, x: start.x + 2 };
    await pointAt(page, start);
    await page.mouse.down();
    await pointAt(page, goal);
    await runTicks(page, 60);
    // In 3D it swings about the point that is held, which is half a metre in front of its centre. In 2D it keeps to the plane.
    expect(distance(await valueOf(page, 'crate', 'position'), goal)).toBeLessThan(name === '2D' ? 0.05 : 1.3);
    expect(await valueOf(page, 'crate', 'lockRotation')).toEqual([false, false, false]);
    await page.mouse.up();

    await runTicks(page, 30);
    const [end, reached] = [await read(page, 'tickCount'), await hash(page)];
    await rewindTo(page, end - 50);
    await rewindTo(page, 0);
    expect(await valueOf(page, 'crate', 'position')).toEqual(start);
    await rewindTo(page, end);
    expect(await hash(page)).toBe(reached);
  });
});

describe('the panel', { timeout: PATIENCE }, () => {
  it('edits, adds and removes, refuses bad values, and writes the world as a new text', async () => {
    const page = await openWith('floating.yaml', FLOATING);
    await page.locator('#list').selectOption({ label: 'crate' });
    const before = await hash(page);
    for (const [label, value, message] of [
      ['mass, kg', -1, /mass.*-1/],
      ['position, m y', '1,5', /position.*1,5.*write 1\.5/],
      ['name', 'ball', /ball/],
    ]) {
      await enter(page, label, value);
      expect(await page.locator('#refusal').textContent()).toMatch(message);
    }
    expect([await hash(page), await page.locator('#edited').isVisible()]).toEqual([before, false]);

    await enter(page, 'mass, kg', 5);
    await enter(page, 'velocity, m/s x', 3);
    await runTicks(page, 20);
    expect((await valueOf(page, 'crate', 'position')).x).toBeCloseTo(3 * (20 / 60), 4);
    await page.locator('#list').selectOption({ label: 'ball' });
    await soon(() => page.getByLabel('name', { exact: true }).inputValue()).toBe('ball');
    await button(page, 'Remove').click();
    await page.locator('#addition').selectOption('Capsule');
    await button(page, 'Add').click();
    await enter(page, 'name', 'pill');
    const names = () => page.evaluate(() => globalThis.player.world.bodies.map(({ name }) => name));
    expect(await names()).toEqual(['crate', 'pill']);
    await rewindTo(page, 19);
    expect(await names()).toEqual(['crate', 'ball']);
    await rewindTo(page, 20);
    expect(await editorText(page)).toBe(FLOATING);

    await untilLoaded(page, () => button(page, 'Write the world as text').click());
    expect([await names(), await valueOf(page, 'crate', 'mass')]).toEqual([['crate', 'pill'], 5]);
    expect(await editorText(page)).toContain('pill');
    expect(await page.locator('optgroup[label=Drafts] option').count()).toBe(2);

    for (let i = 0; i < 2; i++) await button(page, 'Add').click();
    const [first, second] = await page.evaluate(() => globalThis.player.world.bodies.slice(-2).map(({ position }) => position));
    expect(distance(first, second)).toBeGreaterThan(1);
  });
});

describe('a script', { timeout: PATIENCE }, () => {
  const COUNTER = `ticks, taps, luck = 0, 0, 0
function update()
  ticks, luck = ticks + 1, luck + math.random()
  if key_pressed("space") then taps = taps + 1; print("tap at " .. ticks) end
  if mouse_down() then at = { MOUSE_X, MOUSE_Y } end
  if ticks == 100 then error("enough") end
end`;

  it('is rewound with its variables, its input and its console, also after an error', async () => {
    const page = await openWith('counter.lua', COUNTER);
    const state = () => Promise.all(['ticks', 'taps', 'luck'].map((name) => globalOf(page, name)));
    await page.locator('#stage').focus();
    await runTicks(page, 15);
    await page.keyboard.down('Space');
    await runTicks(page, 20);
    const early = await state();
    await page.keyboard.up('Space');
    await pointAt(page, { x: 5, y: -15, z: 0 });
    await page.mouse.down();
    await runTicks(page, 25);
    await page.mouse.up();
    const late = await state();
    expect(late.slice(0, 2)).toEqual([60, 1]);
    expect((await globalOf(page, 'at')).map(Math.round)).toEqual([5, 15]);

    await rewindTo(page, 35);
    expect(await state()).toEqual(early);
    await rewindTo(page, 60);
    expect(await state()).toEqual(late);

    await runTicks(page, 50);
    await page.locator('#problem').waitFor();
    await rewindTo(page, 35);
    expect(await state()).toEqual(early);
    await page.locator('#problem').waitFor({ state: 'hidden' });
    expect(await page.locator('#console').textContent()).toBe('tap at 16');

    // Playing on from before the tap drops it.
    await rewindTo(page, 10);
    await button(page, 'Play').click();
    await untilTick(page, 40);
    expect([await globalOf(page, 'taps'), await page.locator('#console').textContent()]).toEqual([0, '']);
  });

  it('flaps the bird by key, but not while the user types', async () => {
    const page = await open('?example=flappy&paused');
    const rise = async () => (await valueOf(page, 'bird', 'velocity')).y;
    await page.locator('.cm-content').focus();
    await page.keyboard.down('Space');
    await runTicks(page, 2);
    expect(await rise()).toBeLessThanOrEqual(0);
    await page.keyboard.up('Space');

    await page.locator('#stage').focus();
    await page.keyboard.down('Space');
    await runTicks(page, 2);
    expect(await rise()).toBeGreaterThan(1);
  });

  it('is stopped in an endless loop, and its world goes on', async () => {
    const page = await openWith('loop.lua', 'add_shape { shape = "circle", name = "ball", x = 1, y = 1, r = 1 }\nfunction update()\n  while true do end\nend');
    await runTicks(page, 60);
    await soon(() => markedLines(page)).toEqual(['  while true do end']);
    expect((await valueOf(page, 'ball', 'velocity')).y).toBeCloseTo(-9.81, 3);
  });
});

describe('on a phone', { timeout: PATIENCE }, () => {
  it('fits the width, flaps the bird by a touch, and shows the view after Run', async () => {
    const page = await open('?example=flappy&paused', { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
    await page.locator('.chart').first().waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    const { x, y } = await page.locator('#stage').boundingBox();
    const session = await page.context().newCDPSession(page);
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: x + 250, y: y + 150 }] });
    await runTicks(page, 2);
    expect((await valueOf(page, 'bird', 'velocity')).y).toBeGreaterThan(1);
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });

    await runTicks(page, 180);
    expect(await globalOf(page, 'GAME_OVER')).toBe(true);
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: x + 250, y: y + 150 }] });
    await runTicks(page, 1);
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    expect(await globalOf(page, 'GAME_OVER')).toBe(false);

    await page.locator('#add').scrollIntoViewIfNeeded();
    expect((await page.locator('#stage').boundingBox()).y).toBeLessThan(0);
    await button(page, 'Run').dispatchEvent('click');
    await soon(async () => (await page.locator('#stage').boundingBox()).y).toBeGreaterThanOrEqual(0);
  });
});
