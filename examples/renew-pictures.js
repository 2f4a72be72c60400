// Renews the picture of each demo, and the README's. Run it by `npm run pictures`, with Chromium on PATH.
// Folders, or the ids of the playground's examples, as arguments renew only those.
import { argv } from 'node:process';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { launchChromium, openPage, serve } from '../test/browser/chromium.js';
import { cards } from './demos.js';

const at = (path) => fileURLToPath(new URL(path, import.meta.url));

const pictures = cards.map((demo) => ({ demo, path: demo.picture, viewport: { width: 960, height: 540 } }));
pictures.push({ demo: cards.find(({ folder }) => folder === 'sandbox'), path: '../docs/images/sandbox.jpg', viewport: { width: 1600, height: 800 } });
const folders = argv.slice(2);
const chosen = pictures.filter(({ demo }) => folders.length === 0 || folders.includes(demo.id));

await build({ root: at('.'), logLevel: 'warn' });
const browser = await launchChromium();
const server = await serve(at('dist'));
try {
  for (const { demo, path, viewport } of chosen) {
    // A demo is shown without its panel. The playground is shown whole, as in a larger window.
    const [join, zoom, style] = demo.folder ? ['?', 1, 'body > :not(canvas) { display: none !important }'] : ['&', 0.75, '#focus-hint { display: none }'];
    const size = { width: viewport.width / zoom, height: viewport.height / zoom };
    const { page, errors } = await openPage(browser, `${server.url}${demo.address}${join}paused`, { viewport: size, deviceScaleFactor: zoom });
    await page.waitForFunction(() => globalThis.player?.world && globalThis.document.querySelector('#stage canvas, body > canvas'));
    if (demo.pictureKey) await page.keyboard.down(demo.pictureKey);
    if (demo.pictureButton) await page.getByText(demo.pictureButton, { exact: true }).dispatchEvent('click');
    await page.evaluate(advanceTo, demo.pictureTime);
    await page.screenshot({ path: at(path), quality: 85, style, timeout: 120_000 });
    await page.close();
    if (errors.length > 0) throw new Error(`${demo.id}: ${errors.join('\n')}`);
    console.log(path);
  }
} finally {
  await browser.close();
  await server.close();
}

/** Runs in the page. Whole ticks give the same picture on a machine of any speed. */
async function advanceTo(seconds) {
  const { player, requestAnimationFrame, setTimeout } = globalThis;
  while (player.world.time < seconds) player.tick();
  // The playground's graphs are not drawn at every frame.
  await new Promise((resolve) => setTimeout(resolve, 200));
  await new Promise(requestAnimationFrame);
}
