// Renews the picture of each demo, and the README's. Run it by `npm run pictures`, with Chromium on PATH.
// Folders as arguments renew only those demos.
import { argv } from 'node:process';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { launchChromium, openPage, serve } from '../test/browser/chromium.js';
import { demos } from './demos.js';

const at = (path) => fileURLToPath(new URL(path, import.meta.url));

const pictures = demos.map((demo) => ({ demo, path: `${demo.folder}/picture.jpg`, viewport: { width: 960, height: 540 } }));
pictures.push({ demo: demos.find(({ folder }) => folder === 'sandbox'), path: '../docs/images/sandbox.jpg', viewport: { width: 1600, height: 800 } });
const folders = argv.slice(2);
const chosen = pictures.filter(({ demo }) => folders.length === 0 || folders.includes(demo.folder));

await build({ root: at('.'), logLevel: 'warn' });
const browser = await launchChromium();
const server = await serve(at('dist'));
try {
  for (const { demo, path, viewport } of chosen) {
    const { page, errors } = await openPage(browser, `${server.url}${demo.folder}/?paused`, { viewport });
    if (demo.pictureButton) await page.getByText(demo.pictureButton, { exact: true }).dispatchEvent('click');
    await page.evaluate(advanceTo, demo.pictureTime);
    await page.screenshot({ path: at(path), quality: 85, style: 'body > :not(canvas) { display: none !important }', timeout: 120_000 });
    await page.close();
    if (errors.length > 0) throw new Error(`${demo.folder}: ${errors.join('\n')}`);
    console.log(path);
  }
} finally {
  await browser.close();
  await server.close();
}

/** Runs in the page. Whole ticks give the same picture on a machine of any speed. */
function advanceTo(seconds) {
  const { player, requestAnimationFrame } = globalThis;
  while (player.world.time < seconds) player.tick();
  return new Promise(requestAnimationFrame);
}
