import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const STAMPS = 'temp/stamps';

/** Calls `build`, unless the files at `watched` are as they were when it last ended. `isIgnored(path)` leaves out a file or a folder. */
export function buildIfChanged(name, { watched, isIgnored = () => false }, build) {
  function filesAt(path) {
    if (!existsSync(path) || isIgnored(path)) return [];
    return statSync(path).isDirectory() ? readdirSync(path).flatMap((file) => filesAt(join(path, file))) : [path];
  }

  function fingerprint() {
    const hash = createHash('sha256');
    for (const file of watched.flatMap(filesAt).sort()) hash.update(file).update(readFileSync(file));
    return hash.digest('hex');
  }

  const stamp = join(STAMPS, name);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === fingerprint()) return;
  // Standard output belongs to the caller, which may be printing JSON.
  console.error(`Building the ${name}...`);
  build();
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(stamp, fingerprint());
}
