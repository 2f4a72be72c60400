import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { BlockChecker, codeBlocks } from './code-blocks.js';
import { ROOT } from './consumer.js';

const guides = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));
const pages = ['README.md', ...guides.map((name) => `docs/${name}`)];
const blocks = pages.flatMap((page) => codeBlocks(readFileSync(join(ROOT, page), 'utf8')).map((block) => [page, block.line, block]));

let checker;
beforeAll(() => {
  checker = new BlockChecker();
});
afterAll(() => checker?.close());

describe('the docs', () => {
  it('open with a program', () => {
    expect(blocks[0][0]).toBe('README.md');
  });

  it.each(blocks)('%s:%i type-checks and runs', (_page, _line, block) => checker.check(block));
});
