// Compiles src/kernel into the git-ignored modules of src/bridge/generated:
//   binary.ts          the release kernel, as base64
//   binary-checked.ts  the same with assertions, for the tests (only with --checked)
//   layout.ts          record offsets and enums, read from the kernel's own declarations
//   records.ts         every field of the records that last from tick to tick
//   exports.ts         the types of its functions
//   sources.ts         a digest of all that decides how a world lies in memory, by which a stored cache is known
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describeExports, describeLayout, describeRecords } from './describe-kernel.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const output = join(root, 'src/bridge/generated');

const FLAGS = '--enable simd --runtime stub --importMemory --zeroFilledMemory --use abort=src/kernel/memory/host/failAssertion'.split(' ');
const RELEASE = '--optimizeLevel 3 --shrinkLevel 0 --noAssert'.split(' ');
const CHECKED = '--optimizeLevel 2 --shrinkLevel 0 --debug'.split(' ');
// These warn of 64-bit targets and of v128 in exports, and the kernel has neither.
const IGNORED_WARNINGS = ['--disableWarning', '112', '--disableWarning', '201'];
const ERROR_CATEGORY = 3;

function digestOf(files, folders) {
  const hash = createHash('sha256');
  const sourcesOf = (folder) =>
    readdirSync(join(root, folder), { recursive: true })
      .map((name) => `${folder}/${name.replaceAll('\\', '/')}`)
      .filter((path) => path.endsWith('.ts') && !path.includes('/generated/'));
  for (const path of [...files, ...folders.flatMap(sourcesOf).sort()]) hash.update(path).update(readFileSync(join(root, path)));
  return hash.digest('hex').slice(0, 16);
}

// Linters cannot parse a decorator on a free function, so the sources write it as a comment.
function readSource(name, base) {
  const path = resolve(root, base, name);
  return existsSync(path) ? readFileSync(path, 'utf8').replace(/^\/\/ @(inline|external\(.*\))\r?$/gm, '@$1') : null;
}

async function compile(flags, afterCompile) {
  const { default: asc } = await import('assemblyscript/asc');
  let binary;
  const { error, stderr } = await asc.main(['src/kernel/index.ts', '--baseDir', root, '--outFile', 'out.wasm', ...FLAGS, ...IGNORED_WARNINGS, ...flags], {
    readFile: readSource,
    writeFile: (_, contents) => (binary = contents),
    transforms: [
      class {
        afterCompile() {
          if (!this.program.diagnostics.some(({ category }) => category === ERROR_CATEGORY)) afterCompile?.(this.program);
        }
      },
    ],
  });
  if (error) throw new Error(`The kernel did not compile.\n${stderr}`, { cause: error });
  return `export const binary: string = '${Buffer.from(binary).toString('base64')}';\n`;
}

const TOOLS = ['.config/build-kernel.mjs', '.config/describe-kernel.mjs', 'package-lock.json'];
const header = `// Generated from src/kernel (${digestOf(TOOLS, ['src/kernel'])}). Do not edit.\n`;
const isFresh = (name) => existsSync(join(output, name)) && readFileSync(join(output, name), 'utf8').startsWith(header);
const save = (name, text) => writeFileSync(join(output, name), header + text);

function describe(program) {
  save('layout.ts', describeLayout(program));
  save('records.ts', describeRecords(program));
  save('exports.ts', describeExports(program));
}

mkdirSync(output, { recursive: true });
// --names keeps function names, for a profiler. Without the header, the next build replaces that kernel.
if (process.argv.includes('--names')) writeFileSync(join(output, 'binary.ts'), await compile([...RELEASE, '--debug'], describe));
else if (!['binary.ts', 'layout.ts', 'records.ts', 'exports.ts'].every(isFresh)) save('binary.ts', await compile(RELEASE, describe));
if (process.argv.includes('--checked') && !isFresh('binary-checked.ts')) save('binary-checked.ts', await compile(CHECKED));
save('sources.ts', `export const SOURCES = '${digestOf(TOOLS, ['src/kernel', 'src/bridge', 'src/world', 'src/inside'])}';\n`);
