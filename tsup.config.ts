import { readFileSync } from 'node:fs';
import { defineConfig } from 'tsup';
import { findPropertyNames } from './.config/property-names.mjs';

const { hidden, used } = findPropertyNames('src/index.ts', (path: string) => path.includes('/generated/'));

/** Leaves out the fields of records that only the kernel reads. */
const trimLayout = (source: string) => source.replace(/"(\w+)":\[\d+,"\w+"\],?/g, (field, name: string) => (used.has(name) ? field : ''));

export default defineConfig({
  entry: ['src/index.ts'],
  format: ['esm', 'cjs'],
  target: 'es2022',
  platform: 'neutral',
  clean: true,
  // This puts the packed kernel first. Amid the code it would cost 2 kB more, by parting what gzip could match.
  inject: ['src/bridge/generated/binary.ts'],
  esbuildPlugins: [
    {
      name: 'trim-layout',
      setup: (build) => build.onLoad({ filter: /generated.layout\.ts$/ }, ({ path }) => ({ contents: trimLayout(readFileSync(path, 'utf8')), loader: 'ts' })),
    },
  ],
  // Without these two, each CommonJS entry would get its own copy of every class.
  splitting: true,
  treeshake: true,
  // Terser keeps the marks that let bundlers shake the code, and the names that a console shows.
  // It must not move a function into its one caller, which would make a closure at every call.
  // Lines stay short, because Node prints the whole line on which an uncaught error was made.
  minify: 'terser',
  terserOptions: {
    keep_classnames: true,
    mangle: {
      reserved: ['World', 'Particle', 'Constraint', 'Body', 'Joint', 'Motor', 'Surface', 'Rope', 'Assembly'],
      properties: { builtins: true, regex: new RegExp(`^(${hidden.join('|')})$`) },
    },
    compress: { reduce_funcs: false, passes: 2, ecma: 2020 },
    format: { preserve_annotations: true, semicolons: false, max_line_len: 400 },
  },
  sourcemap: true,
  dts: { compilerOptions: { ignoreDeprecations: '6.0' } },
});
