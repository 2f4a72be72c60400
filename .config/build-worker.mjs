// Bundles src/threads/worker.ts into the git-ignored src/threads/generated/worker-source.ts, as a string.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const folder = fileURLToPath(new URL('../src/threads', import.meta.url));
const file = join(folder, 'generated/worker-source.ts');

const [{ text }] = buildSync({ entryPoints: ['worker.ts'], absWorkingDir: folder, bundle: true, format: 'iife', target: 'es2022', write: false }).outputFiles;
const source = `// Generated from src/threads/worker.ts. Do not edit.\nexport const WORKER_SOURCE: string = ${JSON.stringify(text)};\n`;
mkdirSync(join(folder, 'generated'), { recursive: true });
if (!existsSync(file) || readFileSync(file, 'utf8') !== source) writeFileSync(file, source);
