// An esbuild plugin for the entries beside the main one. They import each other as built, so that every class exists once.
import { readFileSync } from 'node:fs';
import { dirname, posix, relative, resolve, sep } from 'node:path';
import ts from 'typescript';
import { SOURCES } from './entries.mjs';

const parse = (path) => ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.ES2022, true);
const nameOf = (statement) => (ts.isVariableStatement(statement) ? statement.declarationList.declarations[0] : statement).name?.text;

/** By file, the values that the main entry exports from it. */
function publicValues(main) {
  const exports = parse(main).statements.filter(({ exportClause, isTypeOnly }) => exportClause && !isTypeOnly);
  return new Map(
    exports.map(({ moduleSpecifier, exportClause }) => [
      resolve(dirname(main), `${moduleSpecifier.text}.ts`),
      exportClause.elements.filter(({ isTypeOnly }) => !isTypeOnly).map(({ name }) => name.text),
    ]),
  );
}

/** A helper's file, with an import in place of each declaration that is public. Its lines stay, for the source map. */
function borrow(path, names, main) {
  const imported = (name) => `import { ${name} } from ${JSON.stringify(main.replace(/\.ts$/, ''))}; export { ${name} };`;
  const rewrite = (statement, text) => (names.includes(nameOf(statement)) ? text.replace(/.+/g, '') + imported(nameOf(statement)) : text);
  return parse(path)
    .statements.map((statement) => rewrite(statement, statement.getFullText()))
    .join('');
}

export const linkEntries = {
  name: 'link-entries',
  setup(build) {
    const extension = build.initialOptions.outExtension?.['.js'] ?? '.js';
    const entries = SOURCES.map((source) => resolve(source));
    const [main] = entries;
    const values = publicValues(main);

    build.onResolve({ filter: /./ }, ({ kind, path, resolveDir }) => {
      const isAt = (source) => [`${path}.ts`, `${path}/index.ts`].some((file) => resolve(resolveDir, file) === source);
      // The main entry exports all that the index of world/ does.
      const entry = isAt(resolve(dirname(main), 'world/index.ts')) ? main : entries.find(isAt);
      if (!entry || kind === 'entry-point') return undefined;
      return { path: posix.join('..', ...relative(dirname(main), entry).split(sep)).replace(/\.ts$/, extension), external: true };
    });
    build.onLoad({ filter: /\.ts$/ }, ({ path }) => (values.has(path) ? { contents: borrow(path, values.get(path), main), loader: 'ts' } : undefined));
  },
};
