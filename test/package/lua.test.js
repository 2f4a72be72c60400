import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { bundle, BUNDLER_NAMES } from './bundlers.js';
import { Consumer } from './consumer.js';

/** The script hangs after a second of falling, and the ball falls on for half a second. */
const OUTPUT = '9.81 true 2 -14.7';

let consumer;
beforeAll(() => {
  consumer = Consumer.ofTarball();
  consumer.write('by-import.js', "import * as main from 'tautline'; import * as lua from 'tautline/lua'; import run from './lua.cjs'; run(lua, main);");
  consumer.write('by-require.cjs', "require('./lua.cjs')(require('tautline/lua'), require('tautline'));");
  consumer.write('offline.cjs', 'delete globalThis.fetch;');
});
afterAll(() => consumer?.remove());

it.each(['by-import.js', 'by-require.cjs'])('runs a script in %s', (program) => {
  expect(consumer.node(program)).toBe(OUTPUT);
});

it.each(BUNDLER_NAMES)('runs a script from one file by %s, with no fetch', async (bundler) => {
  expect(consumer.node('--require', './offline.cjs', await bundle(consumer, bundler, 'by-import.js'))).toBe(OUTPUT);
});

it.each(['js', 'cjs'])('has the notices of Lua and wasmoon in its .%s file, and no address', (extension) => {
  const text = readFileSync(consumer.path(`node_modules/tautline/dist/lua/index.${extension}`), 'utf8');
  expect(text).toMatch(/Copyright.*wasmoon.*\nCopyright.*Lua\.org, PUC-Rio[^]*Permission is hereby granted/);
  expect(text).not.toMatch(/https?:\/\//);
});
