// The `tautline` command, as installed in a user's project.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';

export class Command {
  #children = [];

  constructor(consumer) {
    this.folder = consumer.folder;
    this.main = consumer.path('node_modules/tautline/dist/cli/main.js');
  }

  /** Runs it to its end. `node` holds arguments for Node itself. */
  run(args, { node = [], ...options } = {}) {
    return spawnSync(process.execPath, [...node, this.main, ...args], { cwd: this.folder, encoding: 'utf8', timeout: 60_000, maxBuffer: 2 ** 27, ...options });
  }

  /** `child.errors` gathers its standard error, and `child.ended` resolves to its exit code and signal. */
  start(args) {
    const child = spawn(process.execPath, [this.main, ...args], { cwd: this.folder });
    child.errors = '';
    child.stderr.on('data', (chunk) => (child.errors += chunk));
    child.ended = once(child, 'close');
    this.#children.push(child);
    return child;
  }

  stopAll() {
    for (const child of this.#children.splice(0)) child.kill();
  }
}
