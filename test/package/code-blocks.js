// Finds the programs in Markdown, and checks each as a user would meet it: against the installed package.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import ts from 'typescript';
import { launchChromium, openPage, serve } from '../browser/chromium.js';
import { Consumer, ROOT } from './consumer.js';

const FENCED = /^(?<indent>[ \t>]*)(?<fence>`{3,}|~{3,})[ \t]*(?<language>\w*).*\n(?<body>[^]*?)^[ \t>]*\k<fence>/gm;
// Every spelling, so that none is a way round the check.
const JAVASCRIPT = /^([cm]?jsx?|javascript)$/i;
const TYPESCRIPT = /^([cm]?tsx?|typescript)$/i;
const IMPORTS_PACKAGE = /(from |import\(|require\()['"]tautline['"/]/;
const NEEDS_PAGE = /from ['"]three['"/]|\bdocument\.\w|\brequestAnimationFrame\(/;
/** Enough for a game loop to run several ticks. */
const FRAMES = 20;

export function codeBlocks(markdown) {
  const programs = [...markdown.matchAll(FENCED)].filter(({ groups }) => JAVASCRIPT.test(groups.language) || TYPESCRIPT.test(groups.language));
  return programs.map(({ index, groups: { indent, language, body } }) => ({
    line: markdown.slice(0, index).split('\n').length,
    code: body.replace(new RegExp(`^.{0,${indent.length}}`, 'gm'), ''),
    isTypeScript: TYPESCRIPT.test(language),
  }));
}

export class BlockChecker {
  #consumer = Consumer.ofTarball();
  #browser;

  constructor() {
    for (const name of ['three', 'miniplex', '@types'])
      symlinkSync(join(ROOT, 'test/node_modules', name), this.#consumer.path('node_modules', name), 'junction');
  }

  /** Throws unless the block type-checks and runs. */
  async check({ code, isTypeScript }) {
    if (!IMPORTS_PACKAGE.test(code)) throw new Error("A block must be a whole program that imports 'tautline'.");
    const needsPage = NEEDS_PAGE.test(code);
    const kind = /\brequire\(/.test(code) ? 'c' : 'm';
    const file = `block.${kind}${isTypeScript ? 'ts' : 'js'}`;
    this.#consumer.write(file, code);
    this.#typeCheck(file, needsPage);
    if (needsPage) return this.#runInPage(file);
    this.#consumer.write(`compiled.${kind}js`, esbuild.transformSync(code, { loader: isTypeScript ? 'ts' : 'js', target: 'node20' }).code);
    this.#consumer.node(`compiled.${kind}js`);
  }

  async close() {
    await this.#browser?.close();
    this.#consumer.remove();
  }

  #typeCheck(file, needsPage) {
    const host = needsPage ? { lib: ['ES2022', 'DOM'], types: [] } : { lib: ['ES2022'], types: ['node'] };
    const settings = {
      ...host,
      target: 'ES2022',
      module: 'NodeNext',
      strict: true,
      allowJs: true,
      checkJs: true,
      skipLibCheck: true,
      noEmit: true,
      typeRoots: ['node_modules/@types'],
    };
    const { options } = ts.convertCompilerOptionsFromJson(settings, this.#consumer.folder);
    const problems = ts.getPreEmitDiagnostics(ts.createProgram([this.#consumer.path(file)], options));
    if (problems.length > 0) throw new Error(ts.formatDiagnostics(problems, ts.createCompilerHost(options)));
  }

  async #runInPage(file) {
    await esbuild.build({ entryPoints: [this.#consumer.path(file)], outfile: this.#consumer.path('page.js'), bundle: true, format: 'esm' });
    this.#consumer.write('index.html', '<!doctype html><body></body>');
    this.#browser ??= await launchChromium();
    const server = await serve(this.#consumer.folder);
    const { page, errors } = await openPage(this.#browser, server.url, { viewport: { width: 320, height: 240 } });
    try {
      await page.evaluate("import('./page.js').then(() => {})");
      for (let frame = 0; frame < FRAMES; frame++) await page.evaluate('new Promise(requestAnimationFrame)');
      if (errors.length > 0) throw new Error(errors.join('\n'));
    } finally {
      await page.close();
      await server.close();
    }
  }
}
