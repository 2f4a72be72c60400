// The manual and the reference, as one site. `npm run site` adds the gallery.
import { readFileSync } from 'node:fs';
import { SOURCES } from './entries.mjs';

/** In the order of the README's table. */
const pages = [...readFileSync(new URL('../README.md', import.meta.url), 'utf8').matchAll(/^\| \[.+?\]\((docs\/.+?\.md)\)/gm)].map(([, path]) => `../${path}`);

export default {
  entryPoints: SOURCES.map((source) => `../${source}`),
  tsconfig: '../tsconfig.json',
  out: '../docs/site',
  readme: '../README.md',
  projectDocuments: [...pages, '../examples/README.md', '../test/bench/README.md'],
  plugin: ['./typedoc-site.mjs'],
  headings: { readme: false, document: false },
  sortEntryPoints: false,
  navigationLinks: { Demos: './gallery/', Playground: './gallery/playground/' },
  highlightLanguages: ['bash', 'javascript', 'json', 'lua', 'python', 'typescript', 'xml', 'yaml'],
  disableSources: true,
  excludeInternal: true,
  validation: { notDocumented: true, notExported: true, invalidLink: true },
  requiredToBeDocumented: ['Enum', 'EnumMember', 'Variable', 'Function', 'Class', 'Interface', 'Property', 'Method', 'GetSignature', 'TypeAlias'],
  treatWarningsAsErrors: true,
};
