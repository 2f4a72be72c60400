import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { bundle, BUNDLER_NAMES } from '../package/bundlers.js';
import { Consumer } from '../package/consumer.js';
import { ISOLATED, launchChromium, openPage, serve } from './chromium.js';
import { openInFirefox } from './firefox.js';

let consumer, golden;
beforeAll(async () => {
  consumer = Consumer.ofTarball();
  const entryPoints = [fileURLToPath(new URL('../support/golden.js', import.meta.url))];
  await esbuild.build({ entryPoints, outfile: consumer.path('golden.js'), bundle: true, format: 'esm', packages: 'external' });
  consumer.write('print.js', "import { GOLDEN } from './golden.js'; console.log(GOLDEN);");
  golden = consumer.node('print.js');
});
afterAll(() => consumer?.remove());

const BROWSERS = {
  async Chromium(url, posted) {
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    await openPage(browser, url);
    return posted;
  },
  Firefox(url, posted) {
    const firefox = openInFirefox(url);
    onTestFinished(() => firefox.close());
    return Promise.race([posted, firefox.ended]);
  },
};

/** What `call` gives or throws in a page. It may use `playGolden`. */
async function inPage(browser, call, headers, bundler = 'esbuild') {
  const post = "(found) => fetch('/', { method: 'POST', body: JSON.stringify(found) })";
  consumer.write('page.js', `import { playGolden } from './golden.js'; ${call}.catch(String).then(${post});`);
  consumer.write('index.html', `<!doctype html><script type="module" src="${await bundle(consumer, bundler, 'page.js')}"></script>`);
  const server = await serve(consumer.folder, headers);
  onTestFinished(() => server.close());
  return JSON.parse(await BROWSERS[browser](server.url, server.posted));
}

describe.each([1, 2])('the golden hash on %i threads', (threads) => {
  const expected = () => ({ result: golden, wasShared: threads > 1 });

  it('in Node', () => {
    consumer.write('play.js', `import { playGolden } from './golden.js'; console.log(JSON.stringify(await playGolden(${threads})));`);
    expect(JSON.parse(consumer.node('play.js'))).toEqual(expected());
  });

  it.each(Object.keys(BROWSERS))('in %s', async (browser) => {
    expect(await inPage(browser, `playGolden(${threads})`, threads > 1 ? ISOLATED : {})).toEqual(expected());
  });
});

describe('a pool in a page', () => {
  it.each(BUNDLER_NAMES.filter((name) => name !== 'esbuild'))('runs when it is bundled by %s', async (bundler) => {
    expect(await inPage('Chromium', 'playGolden(2)', ISOLATED, bundler)).toEqual({ result: golden, wasShared: true });
  });

  it.each(Object.keys(BROWSERS))('names the headers that are missing, in %s', async (browser) => {
    expect(await inPage(browser, 'playGolden(2)')).toMatch(
      /createThreadPool: .*Cross-Origin-Opener-Policy: same-origin.*Cross-Origin-Embedder-Policy: require-corp/,
    );
  });

  it('names what a Content-Security-Policy lacks', async () => {
    const headers = { ...ISOLATED, 'Content-Security-Policy': "worker-src 'self'" };
    expect(await inPage('Chromium', 'playGolden(2)', headers)).toMatch(/createThreadPool: .*add blob: to its worker-src/);
  });
});
