// Writes the git-ignored src/lua/generated/binary.ts: wasmoon's build of Lua 5.4, with a meter in it, as text.
//
// Lua's own instruction hook does not see inside a string pattern, a sort, a long copy or a __gc function. So every loop
// of the WebAssembly burns one unit of fuel a turn instead, and the interpreter's own loop turns once an instruction.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const OUTPUT = new URL('../src/lua/generated/binary.ts', import.meta.url);
const fromWasmoon = (path) => readFileSync(createRequire(import.meta.url).resolve(`wasmoon/${path}`));

/** Of 64 kB. They hold the stack of 1 MB and a small script. */
const FIRST_PAGES = 20;
/** A bulk copy burns one unit for every 2⁴ bytes, which take about as long as an instruction. */
const BYTES_SHIFT = 4;

const burn = (amount) => `
  (global.set $fuel (i32.sub (global.get $fuel) ${amount}))
  (if (i32.lt_s (global.get $fuel) (i32.const 0)) (then (call $spent)))`;

const metered = (operation) => `
  (func $${operation} (param i32 i32 i32)
    ${burn(`(i32.shr_u (local.get 2) (i32.const ${BYTES_SHIFT}))`)}
    (memory.${operation} (local.get 0) (local.get 1) (local.get 2)))`;

// Only a function that a module exports can go in its table, where Lua looks for C functions and hooks.
const IMPORTS = `
  (import "host" "spent" (func $spent))
  (import "host" "call" (func $call (param i32) (result i32)))
  (import "host" "hook" (func $hook (param i32 i32)))`;
const ADDITIONS = `
  (global $fuel (mut i32) (i32.const 0))
  (export "fuel" (global $fuel))
  (export "call" (func $call))
  (export "hook" (func $hook))
  ${metered('copy')}
  ${metered('fill')}`;

/**
 * This Lua raises the errors of an integer `%` or `//` by zero without first saving its place, so they name the line of some earlier
 * instruction. This adds the missing `savestate`: ci->savedpc = pc, and L->top = ci->top. The numbers are those of wasmoon 1.16.0.
 */
function savePlaceBeforeDivisionErrors(text) {
  const [L, ci, pc] = ['$0', '$7', '$3'].map((local) => `(local.get ${local})`);
  const saveState = `(i32.store offset=16 ${ci} ${pc}) (i32.store offset=12 ${L} (i32.load offset=4 ${ci})) `;
  // luaG_runerror with either message, within luaV_execute. Each operator has a form for a constant and one for a variable.
  const raise = /\(call \$246\s+\(local\.get \$0\)\s+\(i32\.const (?:3110|8806)\)/g;
  const [interpreter = ''] = /^ \(func \$548 [^]*?^ \)/m.exec(text) ?? [];
  if (interpreter.match(raise)?.length !== 4)
    throw new Error("This is not the build of Lua that was expected. See whether it still needs its division's errors mended.");
  return text.replace(interpreter, () => interpreter.replace(raise, (call) => saveState + call));
}

async function addMeter(bytes) {
  const { default: binaryen } = await import('assemblyscript/binaryen');
  const { BulkMemory, BulkMemoryOpt, SignExt, NontrappingFPToInt, MutableGlobals } = binaryen.Features;
  const features = BulkMemory | BulkMemoryOpt | SignExt | NontrappingFPToInt | MutableGlobals;
  const original = binaryen.readBinary(bytes);
  original.setFeatures(features);
  const text = savePlaceBeforeDivisionErrors(original.emitText())
    .replace(/^ +\(loop.*$/gm, (head) => head + burn('(i32.const 1)'))
    .replace(/^ +\(memory\.(copy|fill)$/gm, (_, operation) => `(call $${operation}`)
    .replace(/^ \(memory (\S+) \d+/m, (_, name) => `(memory ${name} ${FIRST_PAGES}`)
    .replace(/^ \(import /m, (first) => IMPORTS + first)
    .replace(/\)\s*$/, () => `${ADDITIONS})`);
  const module = binaryen.parseText(text);
  module.setFeatures(features);
  if (!module.validate()) throw new Error('The metered Lua is not a valid module.');
  binaryen.setDebugInfo(false);
  return module.emitBinary();
}

const wasm = fromWasmoon('dist/glue.wasm');
const hash = createHash('sha256').update(readFileSync(new URL(import.meta.url)));
const header = `// Generated from wasmoon (${hash.update(wasm).digest('hex').slice(0, 16)}). Do not edit.\n`;

if (!existsSync(OUTPUT) || !readFileSync(OUTPUT, 'utf8').startsWith(header)) {
  const licence = String(fromWasmoon('LICENSE')).replace(/^Copyright.*/m, '$& (wasmoon)\nCopyright (c) 1994-2023 Lua.org, PUC-Rio (Lua)');
  const text = Buffer.from(await addMeter(wasm)).toString('base64');
  mkdirSync(new URL('.', OUTPUT), { recursive: true });
  writeFileSync(OUTPUT, `${header}/*! This holds Lua 5.4, as wasmoon builds it.\n\n${licence}*/\nexport const binary: string = '${text}';\n`);
}
