import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { demos } from './demos.js';

const at = (path) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  // Relative addresses let the built gallery be served from any folder.
  base: './',
  appType: 'mpa',
  build: {
    // three.js alone passes the default of 500 kB.
    chunkSizeWarningLimit: 800,
    rolldownOptions: { input: [at('index.html'), ...demos.map(({ folder }) => at(`${folder}/index.html`))] },
  },
});
