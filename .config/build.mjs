// Builds dist/, unless it is already built from these sources: npm runs `prepare` at every install and pack.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const STAMP = 'node_modules/.cache/tautline-build';
// dist is among them so that an edited or deleted output is built again.
const WATCHED = ['src', 'dist', 'package.json', 'package-lock.json', 'tsconfig.json', 'tsup.config.ts', '.config/property-names.mjs'];

function filesAt(path) {
  if (!existsSync(path) || path.endsWith('binary-checked.ts')) return [];
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesAt(join(path, name))) : [path];
}

function fingerprint() {
  const hash = createHash('sha256');
  for (const file of WATCHED.flatMap(filesAt).sort()) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

await import('./build-kernel.mjs');
if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== fingerprint()) {
  // Standard output belongs to the caller, which may be printing JSON.
  console.error('Building dist/...');
  execSync('tsup', { stdio: ['ignore', 'ignore', 'inherit'] });
  mkdirSync(dirname(STAMP), { recursive: true });
  writeFileSync(STAMP, fingerprint());
}
