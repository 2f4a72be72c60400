import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createServer } from 'vite';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { bundle, BUNDLER_NAMES } from '../package/bundlers.js';
import { Consumer } from '../package/consumer.js';
import { ISOLATED, launchChromium, openPage, serve } from './chromium.js';

// A page's own copy of vector.cjs, since Vite serves only modules.
const asModule = (code) => code.replace('module.exports =', 'export default');
const IMPORTS = "import * as rl from 'tautline/rl'; import run from './vector.js'; import falling from './falling-task.js';";
const OWN_WORKER = "new Worker(new URL('./own-worker.js', import.meta.url), { type: 'module' })";

let browser, consumer, inNode;
beforeAll(async () => {
  consumer = Consumer.ofTarball();
  consumer.write('vector.js', asModule(readFileSync(consumer.path('vector.cjs'), 'utf8')));
  consumer.write('own-worker.js', "import { serveEnvs } from 'tautline/rl'; import falling from './falling-task.js'; serveEnvs(falling);");
  consumer.write('in-node.js', `${IMPORTS} console.log(await run(rl, 'Quadruped'), await run(rl, falling));`);
  consumer.write(
    'page.js',
    `${IMPORTS} window.outcome = Promise.all([run(rl, 'Quadruped', { workers: 2 }), run(rl, falling, { workers: 2, startWorker: () => ${OWN_WORKER} })])
      .then((lines) => lines.join(' '));`,
  );
  inNode = consumer.node('in-node.js');
  browser = await launchChromium();
});
afterAll(async () => {
  await browser?.close();
  consumer?.remove();
});

const pageOf = (script) => `<!doctype html><script type="module" src="${script}"></script>`;

async function outcomeAt(url) {
  const { page } = await openPage(browser, url);
  onTestFinished(() => page.close());
  expect(await page.evaluate('crossOriginIsolated')).toBe(false);
  return page.evaluate('window.outcome');
}

async function outcomeOfBundle(bundler, program, settings) {
  await bundle(consumer, bundler, program, settings);
  consumer.write(join(bundler, 'index.html'), pageOf(program));
  const server = await serve(consumer.path(bundler));
  onTestFinished(() => server.close());
  return outcomeAt(server.url);
}

it.each(['vite', 'webpack'])("gives Node's results on workers that %s has bundled", async (bundler) => {
  expect(await outcomeOfBundle(bundler, 'page.js')).toBe(inNode);
});

it("gives them under Vite's development server", async () => {
  consumer.write('index.html', pageOf('/page.js'));
  const server = await createServer({ root: consumer.folder, configFile: false, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  await server.listen();
  expect(await outcomeAt(server.resolvedUrls.local[0])).toBe(inNode);
});

it.each(['esm', 'iife'])('says what to do where esbuild leaves the worker out of an %s bundle', async (format) => {
  consumer.write('no-worker.js', `${IMPORTS} window.outcome = run(rl, 'CartPole', { workers: 1 }).catch((error) => error.message);`);
  expect(await outcomeOfBundle('esbuild', 'no-worker.js', { format })).toMatch('pass startWorker: () => new Worker(');
});

it('works under esbuild once that advice is taken', async () => {
  await bundle(consumer, 'esbuild', 'own-worker.js');
  consumer.write('advised.js', `${IMPORTS} window.outcome = run(rl, 'Quadruped', { workers: 2, startWorker: () => ${OWN_WORKER} });`);
  expect(inNode).toContain(await outcomeOfBundle('esbuild', 'advised.js'));
});

it('rejects a call to a worker that was terminated, for which a browser has no event', async () => {
  consumer.write(
    'terminated.js',
    `${IMPORTS} let worker;
    window.outcome = rl.makeVectorEnv(falling, { count: 2, workers: 2, startWorker: () => (worker = ${OWN_WORKER}) })
      .then((envs) => (worker.terminate(), envs.reset()))
      .catch((error) => error.message);`,
  );
  expect(await outcomeOfBundle('vite', 'terminated.js')).toMatch('The worker of members 1 to 1 has died');
});

it.each(BUNDLER_NAMES)('a thread pool has no worker for %s to lose', async (bundler) => {
  consumer.write('pool.js', "import { createThreadPool } from 'tautline/threads'; window.outcome = createThreadPool(2).then((pool) => pool.closed);");
  await bundle(consumer, bundler, 'pool.js');
  consumer.write(join(bundler, 'index.html'), pageOf('pool.js'));
  const server = await serve(consumer.path(bundler), ISOLATED);
  onTestFinished(() => server.close());
  const { page } = await openPage(browser, server.url);
  onTestFinished(() => page.close());
  expect(await page.evaluate('window.outcome')).toBe(false);
});
