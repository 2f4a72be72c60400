// For test/package and test/browser, which use the built package and so take no alias to the sources.
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: fileURLToPath(new URL('..', import.meta.url)),
  test: {
    include: ['test/{package,browser}/*.test.js'],
    // Each file keeps a browser or a compiler busy.
    fileParallelism: false,
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
