// Compiles src/kernel into the git-ignored modules of src/bridge/generated:
//   binary.ts          the release kernel, as text
//   binary-checked.ts  the same with assertions, for the tests (only with --checked)
//   layout.ts          record offsets and enums, read from the kernel's own declarations
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const sources = join(root, 'src/kernel');
const output = join(root, 'src/bridge/generated');

const SHARED_RECORDS = ['Table', 'Settings', 'Node', 'Traits', 'Link', 'Joint', 'Anchor', 'Collider', 'Rigid', 'Pose', 'Query', 'Hit'];
const SHARED_ENUMS = ['TableId', 'NodeFlag', 'LinkFlag', 'ShapeType', 'FrictionMix', 'Watch', 'MotorMode'];
const FLAGS = '-O3 --shrinkLevel 1 --enable simd --runtime stub --importMemory --use abort=src/kernel/host/failAssertion'.split(' ');
// These warn of 64-bit targets and of v128 in exports, and the kernel has neither.
const IGNORED_WARNINGS = ['--disableWarning', '112', '--disableWarning', '201'];
const ERROR_CATEGORY = 3;

function fingerprint() {
  const hash = createHash('sha256').update(readFileSync(fileURLToPath(import.meta.url)));
  for (const name of readdirSync(sources, { recursive: true }).sort()) {
    if (name.endsWith('.ts')) hash.update(name).update(readFileSync(join(sources, name)));
  }
  return `// Generated from src/kernel (${hash.digest('hex').slice(0, 16)}). Do not edit.\n`;
}

function describeLayout(program) {
  const declared = (name) => [...program.filesByName.values()].map((file) => file.name.startsWith('src/kernel') && file.exports?.get(name)).find(Boolean);
  const records = SHARED_RECORDS.map((name) => {
    const members = [...declared(name).instances.get('').members.values()];
    const fields = members.map((member) => member.instance).filter((field) => field?.memoryOffset >= 0);
    const entries = fields.map((field) => [field.name, [field.memoryOffset, field.type.toString()]]);
    return `export const ${name} = ${JSON.stringify(Object.fromEntries(entries))} as const;`;
  });
  const enums = SHARED_ENUMS.map((name) => {
    const values = declared(name).declaration.values.map((value, i) => `${value.name.text}: ${value.initializer?.range.toString() ?? i}`);
    return `export const ${name} = { ${values.join(', ')} } as const;`;
  });
  return [...records, ...enums].join('\n') + '\n';
}

// Linters cannot parse a decorator on a free function, so the sources write it as a comment.
function readSource(name, base) {
  const path = resolve(root, base, name);
  return existsSync(path) ? readFileSync(path, 'utf8').replace(/^\/\/ @(inline|external\(.*\))\r?$/gm, '@$1') : null;
}

// Base64 shifts repeated code to different characters, so it gzips a third larger than the bytes. Here a byte is
// always the same text: one digit if it is among the most frequent, and otherwise a page digit and a digit.
const DIGITS = Array.from({ length: 94 }, (_, i) => String.fromCharCode(33 + i)).filter((digit) => !'\'"`\\$</'.includes(digit));
const PAGES = 2;

function encode(bytes) {
  const counts = Array(256).fill(0);
  for (const byte of bytes) counts[byte]++;
  const byFrequency = [...counts.keys()].sort((a, b) => counts[b] - counts[a] || a - b);
  const codes = [...DIGITS.slice(PAGES), ...DIGITS.slice(0, PAGES).flatMap((page) => DIGITS.map((digit) => page + digit))];
  const codeOf = Object.fromEntries(byFrequency.map((byte, rank) => [byte, codes[rank]]));
  const text = (list) => `'${Array.from(list, (byte) => codeOf[byte]).join('')}'`;
  return [
    `/** The characters that start a code of two. */\nexport const pages: string = '${DIGITS.slice(0, PAGES).join('')}';`,
    `/** The code of each byte from 0 to 255. */\nexport const codes: string = ${text(counts.keys())};`,
    `export const binary: string = ${text(bytes)};\n`,
  ].join('\n');
}

async function compile(flags) {
  const { default: asc } = await import('assemblyscript/asc');
  let binary, layout;
  const { error, stderr } = await asc.main(['src/kernel/index.ts', '--baseDir', root, '--outFile', 'kernel.wasm', ...FLAGS, ...IGNORED_WARNINGS, ...flags], {
    readFile: readSource,
    writeFile: (_, contents) => (binary = contents),
    transforms: [
      class {
        afterCompile() {
          if (!this.program.diagnostics.some(({ category }) => category === ERROR_CATEGORY)) layout = describeLayout(this.program);
        }
      },
    ],
  });
  if (error || !layout) throw new Error(`The kernel did not compile.\n${stderr}`, { cause: error });
  return { binary: encode(binary), layout };
}

const header = fingerprint();
const isFresh = (name) => existsSync(join(output, name)) && readFileSync(join(output, name), 'utf8').startsWith(header);
const save = (name, text) => writeFileSync(join(output, name), header + text);

mkdirSync(output, { recursive: true });
// --names keeps function names, for a profiler.
const withNames = process.argv.includes('--names');
if (withNames || !isFresh('binary.ts') || !isFresh('layout.ts')) {
  const { binary, layout } = await compile(withNames ? ['--noAssert', '--debug'] : ['--noAssert']);
  save('layout.ts', layout);
  writeFileSync(join(output, 'binary.ts'), (withNames ? '' : header) + binary);
}
if (process.argv.includes('--checked') && !isFresh('binary-checked.ts')) save('binary-checked.ts', (await compile([])).binary);
