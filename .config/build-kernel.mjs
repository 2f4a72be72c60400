// Compiles src/kernel into the git-ignored modules of src/bridge/generated:
//   binary.ts          the release kernel, as text
//   binary-checked.ts  the same with assertions, for the tests (only with --checked)
//   layout.ts          record offsets and enums, read from the kernel's own declarations
//   sources.ts         a digest of all that decides how a world lies in memory, by which a stored cache is known
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as rules from './late-code.mjs';
import { pack } from './packing/pack.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const sources = join(root, 'src/kernel');
const output = join(root, 'src/bridge/generated');

const SHARED_RECORDS = ['Table', 'Settings', 'Counts', 'Node', 'Traits', 'Link', 'Sheet', 'Joint', 'Anchor', 'Collider', 'Rigid', 'Pose', 'Query', 'Hit'];
const SHARED_ENUMS = ['TableId', 'NodeFlag', 'LinkFlag', 'SheetFlag', 'ShapeType', 'FrictionMix', 'Watch', 'Choice', 'MotorMode', 'Lap'];
/** Any other is read as an i32. Only fields of whole words are shared, so these fit below the offset. */
const FIELD_TYPES = { u32: 1, f32: 2, f64: 3 };
const FLAGS = '-O3 --shrinkLevel 1 --enable simd --runtime stub --importMemory --zeroFilledMemory'.split(' ');
// These warn of 64-bit targets and of v128 in exports, and the kernel has neither.
const IGNORED_WARNINGS = ['--disableWarning', '112', '--disableWarning', '201'];
const ERROR_CATEGORY = 3;

function fingerprint() {
  const hash = createHash('sha256');
  const packing = readdirSync(new URL('packing', import.meta.url)).map((name) => `packing/${name}`);
  for (const tool of ['build-kernel.mjs', 'late-code.mjs', ...packing.sort()]) hash.update(readFileSync(new URL(tool, import.meta.url)));
  for (const name of readdirSync(sources, { recursive: true }).sort()) {
    if (name.endsWith('.ts')) hash.update(name).update(readFileSync(join(sources, name)));
  }
  return `// Generated from src/kernel (${hash.digest('hex').slice(0, 16)}). Do not edit.\n`;
}

function describeLayout(program) {
  const declared = (name) => [...program.filesByName.values()].map((file) => file.name.startsWith('src/kernel') && file.exports?.get(name)).find(Boolean);
  const records = SHARED_RECORDS.map((name) => {
    const members = [...declared(name).instances.get('').members.values()];
    const fields = members.map((member) => member.instance).filter((field) => field?.memoryOffset >= 0 && field.type.size >= 32);
    const entries = fields.map((field) => [field.name, field.memoryOffset + (FIELD_TYPES[field.type.toString()] ?? 0)]);
    return `export const ${name} = ${JSON.stringify(Object.fromEntries(entries))} as const;`;
  });
  const enums = SHARED_ENUMS.map((name) => {
    const values = declared(name).declaration.values.map((value, i) => `${value.name.text}: ${value.initializer?.range.toString() ?? i}`);
    return `export const ${name} = { ${values.join(', ')} } as const;`;
  });
  return [...records, ...enums, `export const FieldType = ${JSON.stringify(FIELD_TYPES).replaceAll('"', '')} as const;`].join('\n') + '\n';
}

// Linters cannot parse a decorator on a free function, so the sources write it as a comment.
function readSource(name, base) {
  const path = resolve(root, base, name);
  return existsSync(path) ? readFileSync(path, 'utf8').replace(/^\/\/ @(inline|external\(.*\))\r?$/gm, '@$1') : null;
}

/** One more round of Binaryen, for size. It inlines nothing, and the speed stays. */
async function shrink(bytes, isKernel) {
  const { default: binaryen } = await import('assemblyscript/binaryen');
  const module = binaryen.readBinary(bytes);
  const { SIMD128, BulkMemory, BulkMemoryOpt, SignExt, NontrappingFPToInt, MutableGlobals } = binaryen.Features;
  module.setFeatures(SIMD128 | BulkMemory | BulkMemoryOpt | SignExt | NontrappingFPToInt | MutableGlobals);
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  binaryen.setLowMemoryUnused(true);
  binaryen.setTrapsNeverHappen(true);
  binaryen.setZeroFilledMemory(true);
  binaryen.setDebugInfo(isKernel);
  for (let round = 0; round < 2; round++) module.optimize();
  // Engines split locals this way in any case, and a new local packs smaller than one that is used again.
  if (isKernel) module.runPasses(['ssa-nomerge']);
  // The compiler shares this instance, and does not set this back.
  binaryen.setTrapsNeverHappen(false);
  return module.emitBinary();
}

async function compile(entry, flags, afterCompile) {
  const { default: asc } = await import('assemblyscript/asc');
  let binary;
  const { error, stderr } = await asc.main([entry, '--baseDir', root, '--outFile', 'out.wasm', ...FLAGS, ...IGNORED_WARNINGS, ...flags], {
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
  if (error) throw new Error(`${entry} did not compile.\n${stderr}`, { cause: error });
  return binary;
}

// --debug keeps the names of functions, by which the kernel is split.
const compileKernel = (flags, afterCompile) =>
  compile('src/kernel/index.ts', ['--debug', '--use', 'abort=src/kernel/host/failAssertion', ...flags], afterCompile);
let unpacker;

async function packed(binary, withNames) {
  // The lowest addresses stay spare: it reads and writes them where it has no local.
  unpacker ??= await shrink(await compile('src/kernel/unpacker/index.ts', ['--noAssert', '--noExportMemory', '--memoryBase', '1024']), false);
  return `export const packed = ${JSON.stringify(pack(binary, unpacker, { rules, withNames }))};\n`;
}

const header = fingerprint();
const isFresh = (name) => existsSync(join(output, name)) && readFileSync(join(output, name), 'utf8').startsWith(header);
const save = (name, text) => writeFileSync(join(output, name), header + text);

mkdirSync(output, { recursive: true });
// --names keeps function names, for a profiler.
const withNames = process.argv.includes('--names');
if (withNames || !isFresh('binary.ts') || !isFresh('layout.ts')) {
  const binary = await compileKernel(['--noAssert'], (program) => save('layout.ts', describeLayout(program)));
  writeFileSync(join(output, 'binary.ts'), (withNames ? '' : header) + (await packed(await shrink(binary, true), withNames)));
}
if (process.argv.includes('--checked') && !isFresh('binary-checked.ts')) save('binary-checked.ts', await packed(await compileKernel([])));

const digest = createHash('sha256').update(header);
for (const folder of ['src/bridge', 'src/world', 'src/inside']) {
  const names = readdirSync(join(root, folder), { recursive: true }).filter((name) => name.endsWith('.ts') && !name.startsWith('generated'));
  for (const name of names.sort()) digest.update(readFileSync(join(root, folder, name)));
}
for (const name of ['package-lock.json', '.config/property-names.mjs']) digest.update(readFileSync(join(root, name)));
save('sources.ts', `export const SOURCES = '${digest.digest('hex').slice(0, 16)}';\n`);
