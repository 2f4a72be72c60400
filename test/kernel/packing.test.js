import binaryen from 'assemblyscript/binaryen';
import { describe, expect, it } from 'vitest';
import { pack } from '../../.config/packing/pack.mjs';
import { packed } from '../../src/bridge/generated/binary';
import { nameExports, readPlain, unpack } from '../../src/bridge/unpack';

const LOCALS = Array.from({ length: 200 }, (_, i) => i);
const PATHS = ['a/first', 'a/double', 'b/spread', 'b/many', 'c/count'];
const [FIRST, DOUBLE, SPREAD, MANY, COUNT] = PATHS.map((path) => `$src/kernel/${path}`);
/** A short function stays in the core. */
const PADDING = '(call $note)'.repeat(50);

// It has what a stub or a spelling could get wrong: data that changes, a vector as a parameter, a call through the table,
// more locals than one byte can number, and constants on both sides of each limit.
const SOURCE = `(module
  (import "env" "memory" (memory 1))
  (import "env" "note" (func $note))
  (type $unary (func (param i32) (result i32)))
  (table 2 2 funcref)
  (elem (i32.const 1) ${DOUBLE})
  (data (i32.const 1024) "\\07")
  (export "run" (func ${FIRST}))
  (export "count" (func ${COUNT}))
  (func ${COUNT} (result i32)
    ${PADDING}
    (i32.store (i32.const 1024) (i32.add (i32.load offset=1024 (i32.const 0)) (i32.const 1)))
    (i32.load offset=1021 (i32.const 3)))
  (func ${DOUBLE} (param i32) (result i32) ${PADDING} (i32.shl (local.get 0) (i32.const 1)))
  (func ${SPREAD} (param f64 v128) (result i32)
    (i32.add (call ${MANY} (i32x4.extract_lane 2 (local.get 1))) (i32.trunc_f64_s (local.get 0))))
  (func ${MANY} (param $x i32) (result i32) ${LOCALS.map((i) => `(local $l${i} i32)`).join(' ')}
    (call $note)
    ${LOCALS.map((i) => `(local.set $l${i} (i32.const ${9 * i - 100}))`).join(' ')}
    ${LOCALS.map((i) => `(local.set $x (i32.add (local.get $x) (local.get $l${i})))`).join(' ')}
    (local.get $x))
  (func ${FIRST} (param i32) (result i32)
    (i32.add (call ${COUNT}) (call ${SPREAD} (f64.const 5.5) (i32x4.splat (call_indirect (type $unary) (local.get 0) (i32.const 1)))))))`;

function compile(source) {
  const module = binaryen.parseText(source);
  module.setFeatures(binaryen.Features.SIMD128 | binaryen.Features.MutableGlobals);
  binaryen.setDebugInfo(true);
  return module.emitBinary();
}

const packSource = (source, guarded, withNames) => pack(compile(source), readPlain(packed.unpacker), { rules: { late: [], guarded }, withNames });

describe('a packed module', () => {
  const subsets = Array.from({ length: 1 << PATHS.length }, (_, bits) => [PATHS.filter((_, i) => bits & (1 << i))]);

  it.each(subsets)('computes the same with %j left out of its core', (late) => {
    const small = packSource(SOURCE, late);
    let whole;
    const env = {
      memory: new WebAssembly.Memory({ initial: 1 }),
      table: new WebAssembly.Table({ element: 'anyfunc', initial: small.tableSize }),
      note() {},
      loadRest: () => (whole ??= start(true)),
    };
    const start = (isWhole) => nameExports(small, new WebAssembly.Instance(new WebAssembly.Module(unpack(small, isWhole)), { env }));
    const core = start(false);
    const sum = LOCALS.reduce((total, i) => total + 9 * i - 100, 0);
    expect(core.count()).toBe(8);
    expect(core.run(21)).toBe(9 + 42 + sum + 5);
    expect(whole !== undefined).toBe(late.length > 0);
    expect(env.loadRest().run(1)).toBe(10 + 2 + sum + 5);
    expect(core.count()).toBe(11);
  });

  it.each([false, true])('has names only if they are asked for (whole: %s)', (isWhole) => {
    const sections = (withNames) => WebAssembly.Module.customSections(new WebAssembly.Module(unpack(packSource(SOURCE, ['b'], withNames), isWhole)), 'name');
    expect(Buffer.from(sections(true)[0]).toString()).toContain('src/kernel/b/spread');
    expect(sections(false)).toEqual([]);
  });

  it('is refused if it keeps state in a global', () => {
    expect(() => packSource('(module (global $g (mut i32) (i32.const 0)) (func $f (global.set $g (i32.const 1))))', [])).toThrow(/f sets a global/);
  });
});
