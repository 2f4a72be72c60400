// The built gallery in a browser, and ways to work a demo's page.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium, serve } from './chromium.js';

const EXAMPLES = fileURLToPath(new URL('../../examples/', import.meta.url));
/** Milliseconds. Every wait is on a condition, so this only ends one that hangs. */
export const PATIENCE = 180_000;
/** Small, because software rendering pays for each pixel, but wide enough for the panel to start open. */
export const VIEWPORT = { width: 640, height: 400 };

let browser;
let server;

/** Builds and serves the gallery, and runs a browser, for the tests of the calling file. */
export function useGallery() {
  // Vitest sets NODE_ENV to 'test', which would give a development build.
  beforeAll(() => void execFileSync('npm', ['run', 'build'], { cwd: EXAMPLES, env: { ...process.env, NODE_ENV: 'production' } }), PATIENCE);
  useSite(`${EXAMPLES}dist`);
}

/** The same for a folder that is already built. */
export function useSite(folder) {
  beforeAll(async () => {
    server = await serve(folder);
    browser = await launchChromium();
  }, PATIENCE);

  afterAll(async () => {
    await browser?.close();
    await server?.close();
  }, PATIENCE);
}

export const urlOf = (path) => new URL(path, server.url).href;

/** Opens a page for one test. That test fails on a console error, a failed request, or a request to another server. */
export async function visit(path, options) {
  const page = await browser.newPage({ viewport: VIEWPORT, ...options });
  const problems = [];
  page.setDefaultTimeout(PATIENCE);
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(String(error)));
  page.on('request', (request) => new URL(request.url()).origin === new URL(urlOf(path)).origin || problems.push(`outside: ${request.url()}`));
  // A reload aborts what the page before it was still fetching.
  page.on('requestfailed', (request) => request.failure()?.errorText === 'net::ERR_ABORTED' || problems.push(`failed: ${request.url()}`));
  page.on('response', (response) => response.status() >= 400 && problems.push(`${response.status()}: ${response.url()}`));
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  }, PATIENCE);
  await page.goto(urlOf(path));
  return page;
}

export const nextFrame = (page) => page.evaluate(() => new Promise(globalThis.requestAnimationFrame));
export const read = (page, key) => page.evaluate((key) => globalThis.player.world[key], key);
export const hash = (page) => page.evaluate(() => globalThis.player.world.hash());
export const untilTick = (page, tick) => page.waitForFunction((tick) => globalThis.player.world.tickCount >= tick, tick);
export const control = (page, name) => page.locator('.lil-controller', { has: page.getByText(name, { exact: true }) }).locator('input, select, button');

/** Playwright's own click waits out several frames, which are slow here. */
export const press = (page, name) => control(page, name).dispatchEvent('click');

export async function enter(page, name, value) {
  await control(page, name).fill(String(value));
  await control(page, name).blur();
}

/** Where a point of the world is on the page, in pixels. */
export function onScreen(page, point) {
  return page.evaluate((point) => {
    const { viewer, innerWidth, innerHeight } = globalThis;
    const { x, y } = viewer.camera.position.clone().copy(point).project(viewer.camera);
    return { x: ((1 + x) * innerWidth) / 2, y: ((1 - y) * innerHeight) / 2 };
  }, point);
}

export const named = (page, name) => page.evaluateHandle((name) => globalThis.player.world.find(name), name);
export const positionOf = (handle) => handle.evaluate(({ position }) => position);

/** After a frame, in which the pointer is read. Whole ticks give the same result on a machine of any speed. */
export async function runTicks(page, count) {
  await nextFrame(page);
  await page.evaluate((count) => Array.from({ length: count }, () => globalThis.player.tick()), count);
}
