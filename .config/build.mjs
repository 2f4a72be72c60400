// Builds dist/, unless it is already built from these sources: npm runs `prepare` at every install and pack.
import { execSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ENTRIES, FOREIGN_TYPES } from './entries.mjs';
import { buildIfChanged } from './stamp.mjs';

const BUNDLING = ['build-tools', 'entries', 'link-entries', 'property-names'].map((name) => `.config/${name}.mjs`);
// dist is among them so that an edited or deleted output is built again.
const WATCHED = ['src', 'dist', 'package.json', 'package-lock.json', 'tsconfig.json', 'tsup.config.ts', ...BUNDLING];
const isIgnored = (path) => path.endsWith('binary-checked.ts') || path === join('dist', 'playground');

/** tsup leaves an entry's types importing source files. */
function linkTypes(name, extension) {
  const file = `dist/${name}/index.d.${extension.replace('js', 'ts')}`;
  const built = (path) => path.replace(FOREIGN_TYPES, (_, entry) => `../${entry ? `${entry}/` : ''}index.${extension}`);
  writeFileSync(file, readFileSync(file, 'utf8').replace(/(?<=from ').*(?=';)/g, built));
}

await import('./build-lua.mjs');
await import('./build-worker.mjs');
await import('./build-kernel.mjs');
buildIfChanged('library', { watched: WATCHED, isIgnored }, () => {
  rmSync('dist', { recursive: true, force: true });
  execSync('tsup', { stdio: ['ignore', 'ignore', 'inherit'] });
  for (const name of ENTRIES) for (const extension of ['js', 'cjs']) linkTypes(name, extension);
  execSync('node .config/build-tools.mjs', { stdio: ['ignore', 'ignore', 'inherit'] });
});
