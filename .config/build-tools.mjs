// Builds what the package ships beside the library: the command, and the JSON Schema of scenes.
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { build } from 'tsup';
import { linkEntries } from './link-entries.mjs';

const common = { config: false, silent: true, format: 'esm', target: 'node20', platform: 'node', removeNodeProtocol: false };

// Not index.js, which users could import as an entry.
await build({ ...common, entry: { main: 'src/cli/main.ts', 'env-child': 'src/cli/env/child.ts' }, outDir: 'dist/cli', esbuildPlugins: [linkEntries] });

await build({ ...common, entry: ['src/scene/schema/json-schema.ts'], outDir: 'temp/schema' });
const { sceneJsonSchema } = await import(pathToFileURL('temp/schema/json-schema.js').href);
writeFileSync('dist/scene.schema.json', `${JSON.stringify(sceneJsonSchema(), null, 2)}\n`);
