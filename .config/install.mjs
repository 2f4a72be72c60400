// Usage: node .config/install.mjs <folder>...
// Installs each folder's dependencies unless they are there already, so that a script works in a fresh clone.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function isInstalled(folder) {
  // npm writes this record last, so an interrupted install has none.
  const record = join(folder, 'node_modules/.package-lock.json');
  if (!existsSync(record)) return false;
  const installed = readJson(record).packages;
  const locked = Object.entries(readJson(join(folder, 'package-lock.json')).packages);
  const needed = locked.filter(([path, { optional, extraneous }]) => path.startsWith('node_modules/') && !optional && !extraneous);
  return needed.every(([path, { version }]) => path in installed && installed[path].version === version);
}

// npm hands its flags down to scripts, so those of `npm publish --dry-run` and `npm install --global` are undone.
const INSTALL = 'npm ci --include=dev --include=optional --no-dry-run --no-global --prefix . --ignore-scripts --no-audit --no-fund --loglevel=error';

for (const folder of process.argv.slice(2)) {
  if (isInstalled(folder)) continue;
  console.error(`Installing the dependencies of ${join(folder, 'package.json')}...`);
  // No dependency needs its install script, and our own `prepare` would build what the caller may not need.
  execSync(INSTALL, { cwd: folder, stdio: ['ignore', process.stderr, 'inherit'] });
}
