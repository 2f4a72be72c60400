import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { bundle, BUNDLER_NAMES } from '../package/bundlers.js';
import { Consumer } from '../package/consumer.js';
import { launchChromium, openPage, serve } from './chromium.js';

let browser, consumer, hashInNode;
beforeAll(async () => {
  consumer = Consumer.ofTarball();
  hashInNode = consumer.node('import.js');
  browser = await launchChromium();
});
afterAll(async () => {
  await browser?.close();
  consumer?.remove();
});

/** The first line that a page with this script logs. Throws if an exception comes first. */
async function firstLog(script, headers) {
  consumer.write('index.html', '<!doctype html>');
  const server = await serve(consumer.folder, headers);
  const { page } = await openPage(browser, server.url);
  try {
    consumer.write('index.html', `<!doctype html><script type="module" src="${script}"></script>`);
    const logged = page.waitForEvent('console', { predicate: (message) => message.type() === 'log', timeout: 120_000 });
    const thrown = new Promise((_, reject) => page.on('pageerror', reject));
    const [message] = await Promise.all([Promise.race([logged, thrown]), page.reload({ waitUntil: 'commit' })]);
    return message.text();
  } finally {
    await page.close();
    await server.close();
  }
}

describe('the hash of a scene is that of Node', () => {
  it.each(BUNDLER_NAMES)('on a page minified by %s', async (bundler) => {
    expect(await firstLog(await bundle(consumer, bundler, 'import.js'))).toBe(hashInNode);
  });

  it('in a worker', async () => {
    consumer.write('start-worker.js', `new Worker('${await bundle(consumer, 'esbuild', 'import.js')}', { type: 'module' });`);
    expect(await firstLog('start-worker.js')).toBe(hashInNode);
  });
});

describe('under a Content-Security-Policy', () => {
  const under = async (policy) => firstLog(await bundle(consumer, 'esbuild', 'new-world.js'), { 'Content-Security-Policy': policy });

  it("imports with script-src 'self', and new World names what to add", async () => {
    expect(await under("script-src 'self'")).toMatch(/^imported, then: new World: .*'wasm-unsafe-eval'/);
  });

  it("runs with 'wasm-unsafe-eval'", async () => {
    expect(await under("script-src 'self' 'wasm-unsafe-eval'")).toBe('ran 1 tick');
  });
});

describe("Chromium's limit on live memories", () => {
  it('does not count disposed worlds', async () => {
    expect(await firstLog(await bundle(consumer, 'esbuild', 'disposed-worlds.js'))).toBe('made 400');
  });

  it('gives an error that mentions dispose, and one dispose makes room', async () => {
    expect(await firstLog(await bundle(consumer, 'esbuild', 'live-worlds.js'))).toMatch(/refusal: RangeError: new World: .*dispose/);
  });
});
