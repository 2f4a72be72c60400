// Builds examples/playground into dist/playground, from the built library. What it bundles belongs to examples/, so no user installs it.
import { execSync } from 'node:child_process';
import { resolve } from 'node:path';
import { buildIfChanged } from './stamp.mjs';

const watched = ['dist', 'package-lock.json', 'examples/package-lock.json', ...['playground', 'lib', 'labs', 'scenes'].map((name) => `examples/${name}`)];
const run = (command, cwd) => execSync(command, { cwd, env: { ...process.env, NODE_ENV: 'production' }, stdio: ['ignore', process.stderr, 'inherit'] });

// These link to the package, so an install in one runs our `prepare`, which must not start another there.
const isNested = ['examples', 'test/bench'].some((folder) => resolve(folder) === process.env.npm_config_local_prefix);

if (!isNested)
  buildIfChanged('playground', { watched }, () => {
    run('node .config/install.mjs examples');
    run('node node_modules/vite/bin/vite.js build --config playground/vite.config.js --logLevel warn', 'examples');
  });
