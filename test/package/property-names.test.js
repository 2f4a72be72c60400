import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { findPropertyNames } from '../../.config/property-names.mjs';

function namesIn(source) {
  const folder = mkdtempSync(join(tmpdir(), 'tautline-names-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'index.ts'), source);
  return findPropertyNames(join(folder, 'index.ts'), () => false);
}

it('shortens only the members that nothing reaches by their spelling', () => {
  const { hidden } = namesIn(`
    interface Options { option: number }
    class Inner {
      constructor(readonly parameter: number) {}
      inner = 0; option = 0; literal = 0; quoted = 0; endA = 0; push = 0; inherited = 0; exports = 0;
      at(end: 'A') { return [this[\`end\${end}\`], this['quoted'], { literal: 1 }, new WebAssembly.Instance().exports]; }
    }
    interface KernelExports { generated(): void }
    class Base { inherited = 0; }
    export class Outer extends Base { shown = 0; private secret = new Inner(0); }`);
  expect(hidden).toEqual(['generated', 'inner', 'parameter', 'secret']);
});

it('counts a field as used however it is named', () => {
  const { used } = namesIn(`
    declare const layout: Record<string, number>;
    declare function get(name: 'quoted' | 'turnA' | 'turnB' | 'unused'): void;
    const { taken } = layout;
    export const read = (end: 'A' | 'B', local: number) => [layout.dotted, get('quoted'), get(\`turn\${end}\`), local];`);
  expect(['taken', 'dotted', 'quoted', 'turnA', 'turnB', 'local'].filter((name) => !used.has(name))).toEqual(['local']);
});

it('shortens no member of the published types', () => {
  const { hidden } = findPropertyNames('src/index.ts', () => false);
  const published = readFileSync('dist/index.d.ts', 'utf8').match(/(?<=^\s+(?:readonly |get |set |static )*)\w+(?=\??[:(<])/gm);
  expect(published).toContain('addBody');
  expect(hidden.filter((name) => published.includes(name))).toEqual([]);
});
