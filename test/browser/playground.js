// The playground as the package ships it, and ways to work its page.
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { PATIENCE, useSite, visit } from './gallery.js';

export const usePlayground = () => useSite(fileURLToPath(new URL('../../dist/playground', import.meta.url)));

/** `expect`, for a value that the page reaches in its own time. */
export const soon = (read) => expect.poll(read, { timeout: PATIENCE / 6, interval: 20 });

export async function open(address = '?paused', device = { viewport: { width: 1100, height: 700 } }) {
  const page = await visit(address, device);
  await page.locator('#stage canvas').waitFor();
  return page;
}

/** Calls `work`, and waits until it has started another run. */
export async function untilLoaded(page, work) {
  const before = await page.evaluateHandle(() => globalThis.player.timeline);
  await work();
  await page.waitForFunction((before) => globalThis.player.timeline !== before, before);
}

export const pickFile = (page, name, content) => page.locator('#file').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });

/** A paused page that has imported a file. */
export async function openWith(name, content) {
  const page = await open();
  await untilLoaded(page, () => pickFile(page, name, content));
  return page;
}

/** Types over all that the editor holds. */
export async function write(page, text) {
  await page.locator('.cm-content').click();
  await page.keyboard.press('Control+A');
  await page.keyboard.insertText(text);
}

/** Returns the text of the file that a click downloads. */
export async function downloadBy(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
  return readFile(await download.path(), 'utf8');
}

export async function exportAs(page, format) {
  await button(page, 'Export…').click();
  return downloadBy(page, page.locator(`[data-format="${format}"]`));
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const editorText = async (page) => (await page.locator('.cm-line').allTextContents()).join('\n');
export const markedLines = (page) => page.locator('.cm-line:has(.cm-lintRange-error, .cm-lintPoint-error)').allTextContents();
export const valueOf = (page, name, key) => page.evaluate(([name, key]) => globalThis.player.world.find(name)?.[key], [name, key]);
export const globalOf = (page, name) => page.evaluate((name) => globalThis.player.timeline.run.script.get(name), name);

export async function rewindTo(page, tick) {
  await soon(async () => Number(await page.locator('#timeline').getAttribute('max'))).toBeGreaterThanOrEqual(tick);
  await page.locator('#timeline').fill(String(tick));
  await page.waitForFunction((tick) => !globalThis.player.isSeeking && globalThis.player.timeline.tick === tick, tick);
}

export async function enter(page, label, value) {
  const input = page.getByLabel(label, { exact: true });
  await input.fill(String(value));
  await input.press('Enter');
}

/** Moves the mouse to a point of the world, in either view. */
export async function pointAt(page, point) {
  const { x, y } = await page.evaluate(async (point) => {
    await new Promise(globalThis.requestAnimationFrame);
    return globalThis.views.view.toPixels(point);
  }, point);
  const corner = await page.locator('#stage').boundingBox();
  await page.mouse.move(corner.x + x, corner.y + y);
}
