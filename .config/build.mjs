// Builds dist/, unless it is already built from these sources: npm runs `prepare` at every install and pack.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ENTRIES, FOREIGN_TYPES } from './entries.mjs';

const STAMP = 'node_modules/.cache/tautline-build';
const BUNDLING = ['entries', 'link-entries', 'property-names'].map((name) => `.config/${name}.mjs`);
// dist is among them so that an edited or deleted output is built again.
const WATCHED = ['src', 'dist', 'package.json', 'package-lock.json', 'tsconfig.json', 'tsup.config.ts', ...BUNDLING];

function filesAt(path) {
  if (!existsSync(path) || path.endsWith('binary-checked.ts')) return [];
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesAt(join(path, name))) : [path];
}

function fingerprint() {
  const hash = createHash('sha256');
  for (const file of WATCHED.flatMap(filesAt).sort()) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

/** tsup leaves an entry's types importing source files. */
function linkTypes(name, extension) {
  const file = `dist/${name}/index.d.${extension.replace('js', 'ts')}`;
  const built = (path) => path.replace(FOREIGN_TYPES, (_, entry) => `../${entry ? `${entry}/` : ''}index.${extension}`);
  writeFileSync(file, readFileSync(file, 'utf8').replace(/(?<=from ').*(?=';)/g, built));
}

await import('./build-kernel.mjs');
if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== fingerprint()) {
  // Standard output belongs to the caller, which may be printing JSON.
  console.error('Building dist/...');
  rmSync('dist', { recursive: true, force: true });
  execSync('tsup', { stdio: ['ignore', 'ignore', 'inherit'] });
  for (const name of ENTRIES) for (const extension of ['js', 'cjs']) linkTypes(name, extension);
  mkdirSync(dirname(STAMP), { recursive: true });
  writeFileSync(STAMP, fingerprint());
}
