// For test/package, test/browser and test/mujoco, which use the built package and so take no alias to the sources.
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { notingSkips } from './vitest-skips.mjs';

export default defineConfig({
  root: fileURLToPath(new URL('..', import.meta.url)),
  test: {
    ...notingSkips,
    include: ['test/{package,browser,mujoco}/*.test.js'],
    // Node loads the built package itself, as it does for a user. One test imports the sources, and so the STL parser, which needs a bundler.
    server: { deps: { external: [/\/dist\//], inline: [/@amandaghassaei/] } },
    // Each file keeps a browser or a compiler busy.
    fileParallelism: false,
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
