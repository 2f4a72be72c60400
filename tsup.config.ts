import { readFileSync } from 'node:fs';
import { defineConfig, type Options } from 'tsup';
import { ENTRIES, FOREIGN_TYPES } from './.config/entries.mjs';
import { linkEntries } from './.config/link-entries.mjs';
import { findPropertyNames, LETTERS, renameInside } from './.config/property-names.mjs';

const { hidden, short, used } = findPropertyNames('src/index.ts', (path: string) => path.includes('/generated/'));
const inside = renameInside('src/inside/index.ts', short);

/** Leaves out the fields of records that only the kernel reads. */
const trimLayout = (source: string) => source.replace(/"(\w+)":\d+,?/g, (field, name: string) => (used.has(name) || inside.used.has(name) ? field : ''));

/** esbuild renames a class that names itself, and a console would show `_Vec3`. `let` is shorter. Each edit keeps the columns, for the source map. */
const respell = (code: string) => code.replace(/\b_(Vec3|Quat)\b/g, ' $1').replace(/(?<=^ +(?:for \()?)const /gm, 'let   ');

/** Terser would choose its letters by how common they are, and count those of the packed kernel. */
const nthName = (n: number): string => LETTERS[n % LETTERS.length] + (n < LETTERS.length ? '' : nthName(Math.floor(n / LETTERS.length) - 1));

const dts = { compilerOptions: { ignoreDeprecations: '6.0' } };
const common: Options = { format: ['esm', 'cjs'], target: 'es2022', platform: 'neutral', treeshake: true, sourcemap: true };

const main: Options = {
  ...common,
  entry: ['src/index.ts'],
  splitting: true,
  // This puts the packed kernel first. Amid the code it would cost 2 kB more, by parting what gzip could match.
  inject: ['src/bridge/generated/binary.ts'],
  esbuildOptions: (options) => Object.assign(options, { mangleProps: new RegExp(`^(${hidden.join('|')})$`), mangleQuoted: true, mangleCache: { ...short } }),
  esbuildPlugins: [
    {
      name: 'trim-layout',
      setup: (build) => build.onLoad({ filter: /generated.layout\.ts$/ }, ({ path }) => ({ contents: trimLayout(readFileSync(path, 'utf8')), loader: 'ts' })),
    },
  ],
  plugins: [{ name: 'respell', renderChunk: (code) => ({ code: respell(code) }) }],
  // Terser keeps the marks that let bundlers shake the code, and the names that a console shows.
  // It must not move a function into its one caller, which would make a closure at every call.
  // Plain ASCII is quicker to load.
  // Lines stay short, because Node prints the whole line on which an uncaught error was made.
  minify: 'terser',
  terserOptions: {
    keep_classnames: /^(?!_)/,
    mangle: {
      reserved: ['World', 'Particle', 'Constraint', 'Body', 'Joint', 'Motor', 'Surface', 'Rope', 'Assembly'],
      nth_identifier: { get: nthName },
    },
    compress: { reduce_funcs: false, passes: 2, lhs_constants: false, sequences: false, ecma: 2020 },
    format: { preserve_annotations: true, ascii_only: true, semicolons: false, max_line_len: 600 },
  },
};

// These are not minified, so no name changes that the main entry or a user might spell.
const other = (name: string): Options => ({
  ...common,
  entry: [`src/${name}/index.ts`],
  outDir: `dist/${name}`,
  splitting: false,
  esbuildPlugins: [
    linkEntries,
    { name: 'rename-inside', setup: (build) => build.onLoad({ filter: /src.inside./ }, ({ path }) => ({ contents: inside.files.get(path), loader: 'ts' })) },
  ],
});

const typesOf = (name: string): Options => ({ ...other(name), external: [FOREIGN_TYPES], dts: { ...dts, only: true } });

// Only as a module, which a CommonJS program can start too. It imports the entry by name, since only then does Vite's development
// server give it the copy whose CommonJS dependencies it has converted.
const worker: Options = {
  ...other('rl'),
  entry: ['src/rl/worker.ts'],
  format: 'esm',
  sourcemap: false,
  esbuildPlugins: [{ name: 'by-name', setup: (build) => build.onResolve({ filter: /^\.\/index$/ }, () => ({ path: 'tautline/rl', external: true })) }],
};

const mainTypes: Options = { ...common, entry: main.entry, dts: { ...dts, only: true } };

export default defineConfig([main, mainTypes, ...ENTRIES.map(other), worker, ...ENTRIES.map(typesOf)]);
