// The playground as a teacher uses it: nothing is spoilt by a click, and nothing is lost.
import { describe, expect, it } from 'vitest';
import { hash, nextFrame, PATIENCE, read, runTicks, untilTick } from './gallery.js';
import {
  button,
  downloadBy,
  editorText,
  enter,
  globalOf,
  open,
  pickFile,
  pointAt,
  rewindTo,
  soon,
  untilLoaded,
  usePlayground,
  valueOf,
  write,
} from './playground.js';

usePlayground();

const selected = (page) => page.evaluate(() => globalThis.player.selected?.thing.name);
const notice = (page) => page.locator('#notice span').textContent();
const bodyCount = (page) => page.evaluate(() => globalThis.player.world.bodies.length);
const optionsUnder = (page, group) => page.locator(`optgroup[label="${group}"] option`);

/** Runs the player with no ticks of its own, so that `runWhilePlaying` decides how many there are. */
const playByHand = (page) => page.evaluate(() => void Object.assign(globalThis.player, { paused: false, rate: 0 }));

async function runWhilePlaying(page, count) {
  await runTicks(page, count);
  await playByHand(page);
}

/** Presses at a point of the world, and returns a function that moves the pointer this many pixels to the right of it. */
async function pressAt(page, point) {
  await pointAt(page, point);
  const { x, y } = await page.evaluate((point) => globalThis.views.view.toPixels(point), point);
  const corner = await page.locator('#stage').boundingBox();
  await page.mouse.down();
  return (pixels) => page.mouse.move(corner.x + x + pixels, corner.y + y);
}

describe.each(['2d', '3d'])('a click in the %s view', { timeout: PATIENCE }, (view) => {
  it('selects a swinging bob and leaves it alone, until the pointer moves', async () => {
    const page = await open(`?example=pendulum&paused&view=${view}`);
    await runTicks(page, 30);
    const untouched = await hash(page);
    await untilLoaded(page, () => page.evaluate(() => globalThis.player.load(globalThis.player.timeline.source, globalThis.player.timeline.screen)));
    await playByHand(page);
    const slip = await pressAt(page, await valueOf(page, 'bob', 'position'));
    await runWhilePlaying(page, 15);
    await slip(2);
    await runWhilePlaying(page, 15);
    expect([await selected(page), await hash(page)]).toEqual(['bob', untouched]);

    // The bob has swung away from the pointer, and a drag fetches it back.
    expect((await valueOf(page, 'bob', 'position')).x).toBeGreaterThan(0.5);
    await slip(-6);
    await runWhilePlaying(page, 60);
    expect(Math.abs((await valueOf(page, 'bob', 'position')).x)).toBeLessThan(0.2);
    expect((await valueOf(page, 'bob', 'velocity')).x).toBeCloseTo(0, 2);
    await page.mouse.up();

    await rewindTo(page, 20);
    const rewound = await hash(page);
    const slipAgain = await pressAt(page, await valueOf(page, 'weight', 'position'));
    await slipAgain(1);
    await nextFrame(page);
    await page.mouse.up();
    expect([await selected(page), await hash(page), await page.evaluate(() => globalThis.player.timeline.end)]).toEqual(['weight', rewound, 90]);
  });
});

describe('what is added in the panel', { timeout: PATIENCE }, () => {
  async function openAndAdd() {
    const page = await open('?example=pendulum&paused');
    await runTicks(page, 10);
    await button(page, 'Add').click();
    return page;
  }

  async function expectKept(page) {
    const place = await optionsUnder(page, 'Changed worlds').first().getAttribute('value');
    await untilLoaded(page, () => page.locator('#open').selectOption(place));
    expect([await bodyCount(page), await valueOf(page, 'bob', 'mass')]).toEqual([1, 1]);
  }

  it('outlasts "Back to the start" during play, and is kept when Play drops it', async () => {
    const page = await openAndAdd();
    await button(page, 'Play').click();
    await untilTick(page, 12);
    await button(page, 'Back to the start').click();
    await button(page, 'Go to my last change').waitFor();
    expect([await read(page, 'tickCount'), await notice(page)]).toEqual([0, expect.stringContaining('Paused, because')]);
    await button(page, 'Go to my last change').click();
    await soon(() => bodyCount(page)).toBe(1);

    await rewindTo(page, 5);
    await button(page, 'Play').click();
    await untilTick(page, 12);
    expect([await bodyCount(page), await notice(page)]).toEqual([0, expect.stringContaining('The world with your changes is in the menu')]);
    await soon(() => page.locator('.chart figcaption').first().textContent()).toBe('Position of bob, m');
    await expectKept(page);
  });

  it.each([
    ['Run', (page) => button(page, 'Run').click()],
    ['another example', (page) => page.locator('#open').selectOption('example=grid')],
  ])('is kept after %s', async (_, leave) => {
    const page = await openAndAdd();
    await untilLoaded(page, () => leave(page));
    expect(await notice(page)).toContain('The world with your changes is in the menu');
    await expectKept(page);
  });

  it('is kept after a reload, which asks first', async () => {
    const page = await openAndAdd();
    const asked = [];
    page.on('dialog', (dialog) => asked.push(dialog.type()) && dialog.accept());
    await page.reload();
    await page.locator('#stage canvas').waitFor();
    await expectKept(page);
    await page.reload();
    await page.locator('#stage canvas').waitFor();
    expect([asked, await bodyCount(page)]).toEqual([['beforeunload'], 1]);
  });

  it('is kept as YAML if Lua cannot hold it, among the last ten', async () => {
    const page = await open('?new=script&paused');
    await page.evaluate(() => {
      for (let id = 0; id < 10; id++) localStorage[`tautline-world:${id}`] = JSON.stringify({ id: `${id}`, name: `${id}.yaml`, text: '', time: id });
    });
    await page.locator('#addition').selectOption('Rope');
    await button(page, 'Add').click();
    await runTicks(page, 1);
    const names = (await optionsUnder(page, 'Changed worlds').allTextContents()).map((label) => label.split(',')[0]);
    expect(names).toEqual(['script.yaml', ...[9, 8, 7, 6, 5, 4, 3, 2, 1].map((id) => `${id}.yaml`)]);
  });
});

describe('drafts', { timeout: PATIENCE }, () => {
  it('say when storage is full, and are stored once there is room', async () => {
    const page = await open();
    await page.evaluate(() => {
      const save = (text) => (localStorage['tautline-draft:big'] = JSON.stringify({ id: 'big', name: 'big.yaml', text, time: 0 }));
      save(`# ${'x'.repeat(1000)}`);
      for (let size = 2 ** 23, key = 0; size >= 1; key++) {
        try {
          localStorage[key] = 'x'.repeat(size);
        } catch {
          size /= 2;
        }
      }
    });
    await write(page, '# mine');
    expect(await notice(page)).toMatch(/^Your pendulum\.yaml is not stored/);
    await page.locator('#open').selectOption('draft=big');
    expect(await notice(page)).toMatch(/^Your pendulum\.yaml is not stored[^]*export it\.$/);
    const labels = () => optionsUnder(page, 'Drafts').allTextContents();
    expect(await labels()).toContain('pendulum.yaml, not stored');

    page.on('dialog', (dialog) => dialog.accept());
    await page.locator('#open').selectOption('delete');
    await page.reload();
    await soon(labels).toEqual([expect.stringMatching(/^pendulum\.yaml, \d/)]);
  });

  it('are listed although one is damaged, and kept although another tab has deleted one', async () => {
    const page = await open();
    await write(page, '# mine');
    await page.evaluate(() => {
      localStorage.clear();
      localStorage['tautline-draft:cut'] = '{"id":"cut';
    });
    await page.locator('#open').selectOption('example=grid');
    await page.locator('#open').selectOption(await optionsUnder(page, 'Drafts').getAttribute('value'));
    await soon(() => editorText(page)).toBe('# mine');
  });
});

describe('the graphs', { timeout: PATIENCE }, () => {
  it('keep the selection through Run, and show an edit at its own tick', async () => {
    const page = await open('?example=pendulum&paused');
    await page.locator('#list').selectOption({ label: 'weight' });
    await untilLoaded(page, () => button(page, 'Run').click());
    await rewindTo(page, 0);
    await soon(() => page.locator('.chart').nth(1).textContent()).toBe('Speed of weight, m/s 0');
    await enter(page, 'velocity, m/s y', 7);
    await soon(() => page.locator('.chart').nth(1).textContent()).toBe('Speed of weight, m/s 7');
    const rows = (await downloadBy(page, button(page, 'CSV'))).trim().split('\n');
    expect(rows.map((row) => row.split(',')[4])).toEqual(['"weight speed (m/s)"', '7']);
  });
});

describe('the keys', { timeout: PATIENCE }, () => {
  it('go to a game after Ctrl+Enter, and stay in the editor for any other text', async () => {
    const page = await open('?example=flappy&paused');
    await page.locator('.cm-content').click();
    await untilLoaded(page, () => page.keyboard.press('Control+Enter'));
    await page.locator('#stage:focus').waitFor();
    await playByHand(page);
    // The bird may have crashed by now, but the key still counts.
    await page.keyboard.down('a');
    await runTicks(page, 2);
    expect([await globalOf(page, 'AUTOPILOT'), await optionsUnder(page, 'Drafts').count()]).toEqual([true, 0]);
    await page.keyboard.up('a');

    await write(page, 'x = 1');
    await untilLoaded(page, () => page.keyboard.press('Control+Enter'));
    await nextFrame(page);
    await page.keyboard.type('0');
    expect(await editorText(page)).toBe('x = 10');
  });

  it('open a closed menu, and choose only at Enter', async () => {
    const page = await open('?example=ramp&paused&view=2d');
    await page.locator('#list').selectOption({ label: 'ball' });
    const [before, text] = [await hash(page), await editorText(page)];
    const isOpen = (menu) => menu.evaluate((menu) => menu.matches(':open'));
    const shape = page.getByLabel('shape', { exact: true });
    for (const menu of [page.locator('#open'), page.locator('#language'), page.locator('#link'), shape, page.getByLabel('type', { exact: true })]) {
      await menu.press('ArrowDown');
      await soon(() => isOpen(menu)).toBe(true);
      await page.keyboard.press('Escape');
      await soon(() => isOpen(menu)).toBe(false);
    }
    expect([await hash(page), await editorText(page), await page.locator('#name').textContent()]).toEqual([before, text, 'ramp.yaml']);

    await shape.press('ArrowDown');
    await soon(() => isOpen(shape)).toBe(true);
    for (const key of ['ArrowDown', 'ArrowDown']) await page.keyboard.press(key);
    expect(await hash(page)).toBe(before);
    await page.keyboard.press('Enter');
    await soon(async () => (await valueOf(page, 'ball', 'shape')).type).toBe('capsule');
  });
});

describe("a script's screen", { timeout: PATIENCE }, () => {
  it('has the shape of the view, follows a resize, and is rewound with the script', async () => {
    const page = await open('?paused', { viewport: { width: 1100, height: 900 } });
    await untilLoaded(page, () =>
      pickFile(page, 'screen.lua', 'first, sum = SCREEN_X, 0\nfunction update() sum = sum + SCREEN_X; if sum > 1500 then error("enough") end end'),
    );
    const widthOfView = () => page.locator('#stage').evaluate(({ clientWidth, clientHeight }) => (20 * clientWidth) / clientHeight);
    const state = () => Promise.all(['first', 'SCREEN_X', 'SCREEN_Y', 'sum'].map((name) => globalOf(page, name)));
    expect(await widthOfView()).toBeLessThan(20);
    await runTicks(page, 15);
    expect(await state()).toEqual([20, 20, 20, 300]);

    await page.setViewportSize({ width: 1600, height: 700 });
    await runTicks(page, 15);
    const [wide, resized] = [await widthOfView(), await state()];
    expect(wide).toBeGreaterThan(25);
    expect(resized[1]).toBeCloseTo(wide, 9);
    await nextFrame(page);
    const middle = await page.evaluate((x) => globalThis.views.view.toPixels({ x, y: -10 }).x, wide / 2);
    expect(middle).toBeCloseTo((await page.locator('#stage').boundingBox()).width / 2, -0.5);

    // The second time, the error makes the script start again.
    for (const more of [0, 60]) {
      await runTicks(page, more);
      await rewindTo(page, 15);
      expect(await state()).toEqual([20, 20, 20, 300]);
      await rewindTo(page, 30);
      expect(await state()).toEqual(resized);
    }
    await playByHand(page);
    await untilLoaded(page, () => button(page, 'Run').click());
    expect(await globalOf(page, 'first')).toBeCloseTo(wide, 9);

    await page.setViewportSize({ width: 1100, height: 900 });
    await runTicks(page, 1);
    await nextFrame(page);
    const right = await page.evaluate((x) => globalThis.views.view.toPixels({ x, y: 0 }).x, wide);
    expect([await globalOf(page, 'SCREEN_X'), right < (await page.locator('#stage').boundingBox()).width]).toEqual([20, true]);
  });
});
