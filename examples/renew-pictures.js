// Renews the picture of each demo, and those of the docs. Run it by `npm run pictures`, with Chromium on PATH.
// Folders, or the ids of the playground's examples, as arguments renew only those.
import { argv } from 'node:process';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { launchChromium, openPage, serve } from '../test/browser/chromium.js';
import { cards } from './demos.js';

const at = (path) => fileURLToPath(new URL(path, import.meta.url));

const DEMO_ALONE = 'body > :not(canvas) { display: none !important }';
/** Of the playground, a card has room only for the view, with the graphs beside it. */
const VIEW_AND_GRAPHS = `
  body { grid-template: 'scene graphs' minmax(0, 1fr) / minmax(0, 1fr) 320px !important; height: 100vh !important }
  header, #code, #objects, #view-tools, #transport, #graph-tools, #focus-hint { display: none !important }
  #scene { grid-template-rows: minmax(0, 1fr) !important }
  #caption { top: 12px !important }
  #charts { flex-flow: column nowrap !important }
  .chart { flex: 1 !important; min-height: 0 }`;

const cardOf = (wanted) => cards.find(({ id }) => id === wanted);
const pictures = [
  ...cards.map((demo) => ({ demo, path: demo.picture, viewport: { width: 960, height: 540 }, style: demo.folder ? DEMO_ALONE : VIEW_AND_GRAPHS })),
  { demo: cardOf('sandbox'), path: '../docs/images/sandbox.jpg', viewport: { width: 1600, height: 800 }, style: DEMO_ALONE },
  { demo: cardOf('soft'), path: '../docs/images/playground.jpg', viewport: { width: 1366, height: 768 }, style: '#gallery { display: none }' },
];
const folders = argv.slice(2);
const chosen = pictures.filter(({ demo }) => folders.length === 0 || folders.includes(demo.id));

await build({ root: at('.'), logLevel: 'warn' });
const browser = await launchChromium();
const server = await serve(at('dist'));
try {
  for (const { demo, path, viewport, style } of chosen) {
    const { page, errors } = await openPage(browser, `${server.url}${demo.address}${demo.folder ? '?' : '&'}paused`, { viewport });
    await page.waitForFunction(() => globalThis.player?.world && globalThis.document.querySelector('#stage canvas, body > canvas'));
    if (demo.pictureButton) await page.getByText(demo.pictureButton, { exact: true }).dispatchEvent('click');
    await page.addStyleTag({ content: style });
    if (!demo.folder) await page.evaluate(reopen);
    if (demo.pictureKey) await page.keyboard.down(demo.pictureKey);
    await page.evaluate(advanceTo, demo.pictureTime);
    await page.screenshot({ path: at(path), quality: 85, timeout: 120_000 });
    await page.close();
    if (errors.length > 0) throw new Error(`${demo.id}: ${errors.join('\n')}`);
    console.log(path);
  }
} finally {
  await browser.close();
  await server.close();
}

/** Runs in the playground, where a script lays itself out on the view that it starts in. */
async function reopen() {
  const { player, document, requestAnimationFrame } = globalThis;
  const { timeline } = player;
  document.getElementById('open').dispatchEvent(new Event('change'));
  while (player.timeline === timeline) await new Promise(requestAnimationFrame);
}

/** Runs in the page. Whole ticks give the same picture on a machine of any speed. */
async function advanceTo(seconds) {
  const { player, requestAnimationFrame, setTimeout } = globalThis;
  while (player.world.time < seconds) player.tick();
  // The playground's graphs are not drawn at every frame.
  await new Promise((resolve) => setTimeout(resolve, 200));
  await new Promise(requestAnimationFrame);
}
