// Builds the playground alone, as the package ships it.
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  base: './',
  mode: 'package',
  build: { outDir: '../../dist/playground', emptyOutDir: true, chunkSizeWarningLimit: 1200, license: { fileName: 'licenses.txt' } },
});
