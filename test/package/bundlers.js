// Each bundler as it comes: minifying, for the browser, with no plugin and no loader.
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import webpack from 'webpack';

const BUNDLERS = {
  vite: (root, input, outDir, entryFileNames) =>
    vite.build({ root, configFile: false, logLevel: 'error', build: { outDir, emptyOutDir: false, rolldownOptions: { input, output: { entryFileNames } } } }),

  async webpack(context, entry, path, filename) {
    const stats = await promisify(webpack)({ mode: 'production', context, entry, output: { path, filename } });
    if (stats.hasErrors()) throw new Error(stats.toString('errors-only'));
  },

  esbuild: (root, entry, folder, name, settings) =>
    esbuild.build({
      absWorkingDir: root,
      entryPoints: [entry],
      outfile: `${folder}/${name}`,
      bundle: true,
      minify: true,
      format: 'esm',
      logLevel: 'error',
      ...settings,
    }),
};

export const BUNDLER_NAMES = Object.keys(BUNDLERS);

/** Bundles one of the consumer's programs, and returns the bundle's path within the consumer. `settings` are for esbuild. */
export async function bundle(consumer, bundler, program, settings) {
  await BUNDLERS[bundler](consumer.folder, consumer.path(program), consumer.path(bundler), program, settings);
  return `${bundler}/${program}`;
}
