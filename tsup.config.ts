import { readdirSync, readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { defineConfig, type Options } from 'tsup';
import { SOURCES } from './.config/entries.mjs';

/** esbuild renames a class that names itself, and a console would show `_Vec3`. The edit keeps the columns, for the source map. */
function keepClassNames(code: string): string {
  const names = [...code.matchAll(/^var (\w+) = class _\1\b/gm)].map(([, name]) => name);
  return names.reduce((text, name) => text.replace(new RegExp(`\\b_${name}\\b`, 'g'), ` ${name}`), code);
}

/** Only comments hold other characters. One is enough to make V8 keep the whole file in two bytes a character, and start later. */
const toAscii = (code: string): string => code.replace(/[\u0080-\uffff]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

/**
 * Some packages are bundled: the main entry imports nothing, and the parsers of meshes and images each come in only one format of module.
 * esbuild names each source in a comment.
 */
function addNotices(code: string): string {
  const packages = new Set(Array.from(code.matchAll(/^\/\/ (?:\S*\/)?node_modules\/((?:@[^/]+\/)?[^/]+)\//gm), ([, name]) => name));
  const notices = [...packages].map((name) => {
    const licence = readdirSync(`node_modules/${name}`).find((file) => file.startsWith('LICENSE')) as string;
    return `\n/*! This holds a part of ${name}.\n\n${readFileSync(`node_modules/${name}/${licence}`, 'utf8')}*/\n`;
  });
  return code + notices.join('');
}

/** The PNG decoder makes these as it loads, and a host need not have them. */
const textCodecs: NonNullable<Options['esbuildPlugins']>[number] = {
  name: 'text-codecs',
  setup: (build) =>
    build.onLoad({ filter: /node_modules[/\\](fast-png|iobuffer)[/\\].*text\.js$/ }, ({ path }) => ({
      contents: `import { TextDecoder, TextEncoder } from '@exodus/bytes/encoding-lite.js';${readFileSync(path, 'utf8')}`,
    })),
};

const finish = { name: 'finish', renderChunk: (code: string) => ({ code: toAscii(addNotices(keepClassNames(code))) }) };

/** Every entry at once. What they share goes into chunks, so each class exists once. */
const library: Options = {
  // As an entry, Quat gets a chunk with Vec3. A bundler can then drop the rest, whose top-level calls it must otherwise keep.
  entry: [...SOURCES, 'src/math/quat.ts'],
  format: ['esm', 'cjs'],
  target: 'es2022',
  platform: 'neutral',
  splitting: true,
  treeshake: true,
  sourcemap: true,
  dts: { entry: SOURCES, compilerOptions: { ignoreDeprecations: '6.0' } },
  // The STL parser imports this in a function that is not used, and so is dropped.
  external: ['fs'],
  esbuildPlugins: [textCodecs],
  esbuildOptions: (options) => void (options.mainFields = ['module', 'main']),
  plugins: [finish],
};

/** The name by which a user imports the entry at a path, if one is there. */
function entryName(path: string): string | undefined {
  const source = SOURCES.find((file) => [`${path}.ts`, resolve(path, 'index.ts')].includes(resolve(file)));
  return source && ['tautline', relative('src', dirname(source))].filter(Boolean).join('/');
}

// The command and the worker of tautline/rl import the library by name, as any program does. Only then does Vite's development server
// give the worker the copy whose CommonJS dependencies it has converted. None is an index.js, which users could import as an entry.
const program: Options = {
  format: 'esm',
  target: 'node20',
  platform: 'node',
  removeNodeProtocol: false,
  plugins: [finish],
  esbuildPlugins: [
    {
      name: 'entries-by-name',
      setup: (build) =>
        build.onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
          const name = entryName(resolve(resolveDir, path));
          return name ? { path: name, external: true } : undefined;
        }),
    },
  ],
};

/** Split, so that only `tautline env` loads tautline/rl. */
const command: Options = { ...program, entry: { main: 'src/cli/main.ts', 'env-child': 'src/cli/env/child.ts' }, outDir: 'dist/cli', splitting: true };
const worker: Options = { ...program, entry: ['src/rl/worker.ts'], outDir: 'dist/rl', splitting: false };

export default defineConfig([library, command, worker]);
