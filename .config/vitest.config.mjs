import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { ENTRIES } from './entries.mjs';
import { notingSkips } from './vitest-skips.mjs';

const at = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

export default defineConfig({
  root: at(''),
  resolve: {
    alias: {
      ...Object.fromEntries(ENTRIES.map((name) => [`tautline/${name}`, at(`src/${name}/index.ts`)])),
      tautline: at('src/index.ts'),
      // The tests run on the kernel with assertions.
      './generated/binary': at('src/bridge/generated/binary-checked.ts'),
    },
  },
  test: {
    ...notingSkips,
    include: ['test/**/*.test.js'],
    exclude: ['**/node_modules/**', 'test/browser/**', 'test/mujoco/**', 'test/package/**'],
    // The STL parser imports files without their extensions, which only a bundler resolves.
    server: { deps: { inline: [/@amandaghassaei/] } },
    // No test is about time, so this only ends one that hangs.
    testTimeout: 600_000,
    // By default one core is left idle, which is half of a small machine.
    maxWorkers: '100%',
    // A worker loads the library and warms it up once, and not for each file. So a test must undo what it does to globals.
    isolate: false,
    restoreMocks: true,
    coverage: { include: ['src/**'], exclude: ['src/kernel/**', 'src/*/generated/**'] },
  },
});
