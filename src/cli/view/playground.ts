// The built playground, which the package ships beside the command.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { extname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Failure } from '../failure';

const TYPES: Record<string, string | undefined> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.txt': 'text/plain; charset=utf-8',
};

/** Its files by their addresses. They are all read now, so no request ever names a path on the disk. */
export function readPlayground(): Map<string, { type: string; bytes: Uint8Array }> {
  const folder = fileURLToPath(new URL('../playground', import.meta.url));
  if (!existsSync(join(folder, 'index.html'))) throw new Failure(`${folder}: the playground is missing. Install tautline again, or run "npm run build" in it.`);
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => statSync(join(folder, name)).isFile());
  return new Map(
    names.map((name) => [
      encodeURI(`/${name.replaceAll(sep, '/')}`),
      { type: TYPES[extname(name)] ?? 'application/octet-stream', bytes: readFileSync(join(folder, name)) },
    ]),
  );
}
