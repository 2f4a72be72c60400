import { readFileSync } from 'node:fs';
import { luaLimits } from 'tautline/lua';
import { expect, it } from 'vitest';
import { run } from '../support/lua.js';

const PAGE = readFileSync(new URL('../../docs/scripting.md', import.meta.url), 'utf8');

it.each([...PAGE.matchAll(/^```lua\n([^]*?)^```/gm)].map(([, code], i) => [i + 1, code]))(
  'script %i of the docs builds something and runs',
  async (_, code) => {
    const script = await run(code, 1, { onPrint() {} });
    script.input.keys.add(' ');
    script.input.mouse.down = true;
    for (let tick = 0; tick < 240; tick++) script.world.tick();
    expect([script.stopped, script.world.bodies.length > 0]).toEqual([false, true]);
  },
);

it('the docs state every limit', () => {
  for (const [name, value] of Object.entries(luaLimits)) expect(PAGE).toMatch(new RegExp(`\`${name}\` +\\| ${value.toLocaleString('en')} `));
});
