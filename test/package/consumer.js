// A user's project, outside the checkout, where nothing resolves unless it was installed.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Returns what the command printed. If it fails, throws with all of its output. */
export function run(cwd, command, args, timeout = 280_000) {
  const { status, stdout, stderr, error } = spawnSync(command, args, { cwd, timeout, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed. ${error?.message ?? ''}\n${stdout}\n${stderr}`);
  return stdout.trim();
}

/** Starts with the programs of ./programs in it. */
export class Consumer {
  folder = mkdtempSync(join(tmpdir(), 'tautline-consumer-'));

  constructor() {
    cpSync(join(ROOT, 'test/package/programs'), this.folder, { recursive: true });
    this.write('package.json', JSON.stringify({ name: 'consumer', private: true, type: 'module' }));
  }

  /** A project that has installed the tarball of `npm pack`. */
  static ofTarball() {
    const consumer = new Consumer();
    const tarball = run(ROOT, 'npm', ['pack', '--silent', '--pack-destination', consumer.folder]);
    consumer.install(`./${tarball}`);
    return consumer;
  }

  path(...names) {
    return join(this.folder, ...names);
  }

  write(name, text) {
    writeFileSync(this.path(name), text);
  }

  install(specifier) {
    run(this.folder, 'npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', specifier]);
  }

  node(...args) {
    return run(this.folder, process.execPath, args, 60_000);
  }

  remove() {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
