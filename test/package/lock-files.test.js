import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT, run } from './consumer.js';

it.each(run(ROOT, 'git', ['ls-files', '*package-lock.json']).split('\n'))('%s names no registry, so it installs from any', (file) => {
  const { packages } = JSON.parse(readFileSync(join(ROOT, file), 'utf8'));
  const tied = Object.keys(packages).filter((path) => packages[path].resolved?.includes('://'));
  expect(tied, 'Run npm install --omit-lockfile-registry-resolved').toEqual([]);
});
