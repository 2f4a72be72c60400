// No program here closes its workers, so each also shows that they let Node end.
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { bundle } from './bundlers.js';
import { Consumer } from './consumer.js';

const IMPORTS = "import * as rl from 'tautline/rl'; import run from './vector.cjs';";

let consumer, inOneThread;
function output(file, code) {
  consumer.write(file, code);
  return consumer.node(file);
}

beforeAll(() => {
  consumer = Consumer.ofTarball();
  inOneThread = output('alone.js', `${IMPORTS} console.log(await run(rl, 'Quadruped'));`);
  expect(new Set(inOneThread.split(' ').map(Number)).size).toBe(3);
});
afterAll(() => consumer?.remove());

const BY_IMPORT = `${IMPORTS} console.log(await run(rl, 'Quadruped', { workers: 2 }));`;

it.each([
  ['by-import.js', BY_IMPORT],
  ['by-require.cjs', "require('./vector.cjs')(require('tautline/rl'), 'Quadruped', { workers: 2 }).then(console.log);"],
  ['early-node-20.cjs', "delete process.getBuiltinModule; require('./vector.cjs')(require('tautline/rl'), 'Quadruped', { workers: 2 }).then(console.log);"],
])('two workers give the results of none in %s', (file, code) => {
  expect(output(file, code)).toBe(inOneThread);
});

it('starts workers from a program on the command line', () => {
  expect(consumer.node('--input-type=module', '--eval', BY_IMPORT)).toBe(inOneThread);
});

it("runs a task of one's own from the URL of its module", () => {
  const [byUrl, byFunction] = output(
    'own.js',
    `${IMPORTS} import falling from './falling-task.js';
    console.log(await run(rl, new URL('./falling-task.js', import.meta.url), { workers: 2 }));
    console.log(await run(rl, falling));`,
  ).split('\n');
  expect(byUrl).toBe(byFunction);
});

// webpack looks for the page's address as soon as it has seen a worker, even in code that is not used.
it.each(['vite', 'esbuild'])('a single environment needs no host once %s has bundled it', async (bundler) => {
  const unbundled = output('single.js', "import { makeEnv } from 'tautline/rl'; console.log(makeEnv('Stand').reset().observation.join());");
  expect(consumer.node('no-host.js', await bundle(consumer, bundler, 'single.js'))).toBe(unbundled);
});

describe.each([
  ['esbuild', 'module', { platform: 'node' }],
  ['esbuild', 'commonjs', { platform: 'node', format: 'cjs' }],
])('bundled for Node by %s as %s', (bundler, type, settings) => {
  async function build(name, code) {
    consumer.write(`${name}.js`, code);
    const path = await bundle(consumer, bundler, `${name}.js`, settings);
    consumer.write(`${bundler}/package.json`, JSON.stringify({ type }));
    return consumer.path(path);
  }
  const outputOfBundle = async (name, code) => consumer.node(await build(name, code));
  const printed = (options) => `${IMPORTS} run(rl, 'Quadruped', { workers: 2, ${options} }).then(console.log, (error) => console.log(error.message));`;

  it('says how to give startWorker, and works with it', async () => {
    expect(await outputOfBundle('lost', printed(''))).toMatch(/a worker did not start.*pass startWorker: \(\) => new Worker\(.*serveEnvs\(\)/s);
    const path = await build('env-worker', "import { serveEnvs } from 'tautline/rl'; serveEnvs();");
    const advised = `import { Worker } from 'node:worker_threads'; ${printed(`startWorker: () => new Worker(${JSON.stringify(path)})`)}`;
    expect(await outputOfBundle('advised', advised)).toBe(inOneThread);
  });

  it('a thread pool has no worker to lose', async () => {
    const code = "import { createThreadPool } from 'tautline/threads'; createThreadPool(2).then((pool) => console.log(pool.size, pool.closed));";
    expect(await outputOfBundle('pool', code)).toBe('2 false');
  });
});
