import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { binary } from '../../src/bridge/generated/binary';
import { bundle, BUNDLER_NAMES } from './bundlers.js';
import { Consumer } from './consumer.js';

const EXPORTS =
  'Assembly Body Character Constraint Coupling Embedding Joint JointAxes JointAxis Motor Particle Quat Rope Surface Vec3 Vehicle Wheel World chain embed fillMesh gridCloth heavySpheres limits prepareShape quadruped ragdoll randomPile robotArm sandbox shapeBounds shapeMesh skeletonRagdoll softCube softMesh softSolid speedColor tensionColor';
const KERNEL_START = binary.slice(0, 200);

let consumer, hash;
beforeAll(() => {
  consumer = Consumer.ofTarball();
  hash = consumer.node('import.js');
  expect(hash).toMatch(/^[0-9a-f]{16}$/);
});
afterAll(() => consumer?.remove());

describe('the tarball', () => {
  it('has a main entry that imports no dependency', () => {
    const alone = new Consumer();
    onTestFinished(() => alone.remove());
    cpSync(consumer.path('node_modules/tautline'), alone.path('node_modules/tautline'), { recursive: true });
    expect([alone.node('import.js'), alone.node('require.cjs')]).toEqual([hash, hash]);
  });

  it('holds the build, the licence and the docs that npm shows', () => {
    expect(readdirSync(consumer.path('node_modules/tautline')).sort()).toEqual(['CHANGELOG.md', 'LICENSE', 'README.md', 'dist', 'package.json']);
  });

  it('carries the notice of @exodus/bytes in each file that holds its code', () => {
    const dist = consumer.path('node_modules/tautline/dist');
    const scripts = readdirSync(dist, { recursive: true }).filter((name) => /\.c?js$/.test(name) && !name.startsWith('playground'));
    const holders = scripts.map((name) => readFileSync(`${dist}/${name}`, 'utf8')).filter((code) => /function (fromBase64|legacyHookDecode)\(/.test(code));
    const licence = readFileSync(new URL('../../node_modules/@exodus/bytes/LICENSE', import.meta.url), 'utf8');
    expect(holders.length).toBeGreaterThanOrEqual(4);
    expect(holders.filter((code) => !code.includes(licence)).length).toBe(0);
  });

  it.each([
    ['module', "await import('tautline')"],
    ['commonjs', "require('tautline')"],
  ])('exports exactly the public names to a %s program', (type, load) => {
    expect(consumer.node(`--input-type=${type}`, '-e', `console.log(Object.keys(${load}).sort().join(' '))`)).toBe(EXPORTS);
  });
});

it('says that a world is out of memory, and goes on once enough is removed', () => {
  expect(consumer.node('out-of-memory.js')).toMatch(/^RangeError: The world is out of memory.*\ntrue$/);
});

describe('the hash of a scene is that of a plain import', () => {
  it('by require', () => {
    expect(consumer.node('require.cjs')).toBe(hash);
  });

  it('in a worker', () => {
    expect(consumer.node('node-worker.js')).toBe(hash);
  });

  it.each(BUNDLER_NAMES)('minified by %s, with no window or other host global', async (bundler) => {
    expect(consumer.node('no-host.js', await bundle(consumer, bundler, 'import.js'))).toBe(hash);
  });
});

it.each(BUNDLER_NAMES)('%s leaves the kernel out of a program that imports only Vec3', async (bundler) => {
  const read = (path) => readFileSync(consumer.path(path), 'utf8');
  expect(read(await bundle(consumer, bundler, 'import.js')).includes(KERNEL_START)).toBe(true);
  const small = await bundle(consumer, bundler, 'only-vec3.js');
  expect(read(small).includes(KERNEL_START)).toBe(false);
  // The input checks stay, because calls at the top of a module make them.
  expect(read(small).length).toBeLessThan(10_000);
  expect(consumer.node(small)).toBe('5');
});
