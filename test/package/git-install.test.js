import { cpSync, existsSync, readdirSync } from 'node:fs';
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { Consumer, ROOT, run } from './consumer.js';

/** Commits the working tree to a new repository, so that the test sees edits that are not committed yet. */
function commitSourcesTo(repository) {
  const files = run(ROOT, 'git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']).split('\0');
  for (const file of files) if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(repository, file));
  run(repository, 'git', ['init']);
  run(repository, 'git', ['add', '.']);
  run(repository, 'git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--no-gpg-sign', '-m', 'Sources']);
}

it('builds itself when installed from a git URL, and runs as the tarball does', () => {
  const [fromGit, fromTarball] = [new Consumer(), Consumer.ofTarball()];
  onTestFinished(() => [fromGit, fromTarball].forEach((consumer) => consumer.remove()));
  const repository = fromTarball.path('repository');
  commitSourcesTo(repository);
  fromGit.install(`git+${pathToFileURL(repository)}`);

  const hash = fromTarball.node('import.js');
  expect(fromGit.node('import.js')).toBe(hash);
  expect(fromGit.node('require.cjs')).toBe(hash);
  expect(existsSync(fromGit.path('node_modules/tautline/dist/index.d.ts'))).toBe(true);
  const playgroundOf = (consumer) => readdirSync(consumer.path('node_modules/tautline/dist/playground'), { recursive: true }).map(extname).sort();
  expect(playgroundOf(fromGit)).toContain('.html');
  expect(playgroundOf(fromGit)).toEqual(playgroundOf(fromTarball));
});
