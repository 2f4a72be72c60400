import { afterAll, beforeAll, expect, it } from 'vitest';
import { BlockChecker, codeBlocks } from './code-blocks.js';

const START = "import { World } from 'tautline';\nconst world = new World();\n";
const fenced = (language, code) => `\`\`\`${language}\n${code}\n\`\`\`\n`;

let checker;
beforeAll(() => {
  checker = new BlockChecker();
});
afterAll(() => checker?.close());

const check = (language, code) => checker.check(codeBlocks(fenced(language, code))[0]);

it('finds programs under any spelling or indent, and nothing else', () => {
  const markdown = `${fenced('sh', 'npm test')}${fenced('typescript title', 'a')}- Item\n  ~~~js\n  b\n  ~~~\n`;
  expect(codeBlocks(markdown)).toEqual([
    { line: 4, code: 'a\n', isTypeScript: true },
    { line: 8, code: 'b\n', isTypeScript: false },
  ]);
});

it.each([
  ['in Node', 'ts', `${START}const ticks: number = world.step(process.uptime());`],
  ['by require', 'js', "const { World } = require('tautline');\nnew World().tick();"],
  ['on a page', 'js', `import { WebGLRenderer } from 'three';\n${START}document.body.append(new WebGLRenderer().domElement);`],
])('accepts a program that runs %s', (_where, language, code) => check(language, code));

it.each([
  ['a fragment', 'js', 'world.tick();', /whole program/],
  ['a wrong type in TypeScript', 'ts', `${START}const hash: number = world.hash();`, /TS2322/],
  ['a loose type in JavaScript', 'js', `${START}world.find('a').name;`, /TS2532/],
  ['a throw in Node', 'js', `${START}world.step(NaN);`, /got NaN/],
  ['a throw in a later frame', 'js', `${START}requestAnimationFrame(() => requestAnimationFrame(() => world.step(NaN)));`, /got NaN/],
  ['a console error', 'js', `${START}console.error(document.title + 'broken');`, /broken/],
])('refuses %s', async (_what, language, code, message) => {
  await expect(check(language, code)).rejects.toThrow(message);
});
