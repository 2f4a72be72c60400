import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { loadScene, saveScene } from 'tautline/scene';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { compactJson } from '../../src/scene/write/json';
import { everyShape } from '../support/every-shape.js';
import { everything } from '../support/everything.js';
import { busyWorld } from '../support/history.js';
import { schema, schemaErrors } from '../support/scene-schema.js';

const at = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const filesIn = (folder, extension) =>
  (existsSync(at(folder)) ? readdirSync(at(folder)) : []).filter((name) => name.endsWith(extension)).map((name) => `${folder}/${name}`);
const read = (path) => readFileSync(at(path), 'utf8');

const documented = ['README.md', ...filesIn('docs', '.md')].flatMap((page) =>
  [...read(page).matchAll(/^```yaml\r?\n([^]*?)^```/gm)].map(([, text], i) => [`block ${i + 1} of ${page}`, text]),
);
const examples = filesIn('examples/scenes', '.yaml').map((path) => [path, read(path)]);

/** Every map in some data, but for those whose keys are the user's own. */
function* mapsIn(value) {
  if (typeof value !== 'object' || value === null) return;
  if (!Array.isArray(value)) yield value;
  for (const [key, inner] of Object.entries(value))
    if (key === 'shapes') yield* mapsIn(Object.values(inner));
    else if (!['userData', 'properties', 'labels', 'builtWith', 'templates'].includes(key)) yield* mapsIn(inner);
}

describe('the JSON Schema', () => {
  it.each([...documented, ...examples])('accepts %s, which loads', (_, text) => {
    expect(schemaErrors(parse(text, { merge: true }))).toEqual([]);
    expect(() => loadScene(text).tick()).not.toThrow();
  });

  it.each(['yaml', 'json'])('accepts what saveScene writes as %s', (format) => {
    for (const make of [everything, busyWorld, everyShape]) expect(schemaErrors(parse(saveScene(make(), { format })))).toEqual([]);
  });

  it('rejects a misspelt key in any map, as loadScene does', () => {
    const scenes = [saveScene(everything()), saveScene(everyShape()), ...documented.map(([, text]) => text)].map((text) =>
      JSON.parse(compactJson(parse(text, { merge: true }))),
    );
    const tried = new Set();
    for (const scene of scenes) {
      for (const map of mapsIn(scene)) {
        const keys = Object.keys(map).join();
        if (tried.has(keys)) continue;
        tried.add(keys);
        map.mispelt = 1;
        expect(schemaErrors(scene), keys).not.toEqual([]);
        expect(() => loadScene(JSON.stringify(scene)), keys).toThrow(/unknown key "mispelt"/);
        delete map.mispelt;
      }
    }
    expect(tried.size).toBeGreaterThan(40);
  });

  it.each([
    'particles: [{ mass: 1 }]',
    'particles: [{ position: [0] }]',
    'particles: [{ position: [0, 1], mass: "1,5" }]',
    'particles: [{ position: [0, 1], color: red }]',
    'bodies: [{ shape: { type: cube, size: [1, 1, 1] } }]',
    'bodies: [{ shape: { type: sphere, size: [1, 1, 1] } }]',
    'build: [{ builder: chain, columns: 2 }]',
    'world: { ground: maybe }',
  ])('rejects %s, as loadScene does', (text) => {
    expect(schemaErrors(parse(text))).not.toEqual([]);
    expect(() => loadScene(text)).toThrow(/^scene:1:/);
  });

  it('describes every option', () => {
    const optionMaps = [schema, ...Object.values(schema.definitions)].filter(({ properties }) => properties);
    expect(optionMaps.flatMap(({ properties }) => Object.keys(properties).filter((key) => !properties[key].description))).toEqual([]);
  });
});

describe("a scene's options", () => {
  const program = ts.createProgram([at('src/index.ts')], { target: ts.ScriptTarget.ES2022, moduleResolution: ts.ModuleResolutionKind.Bundler, types: [] });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(at('src/index.ts'))));
  const symbols = new Map(exported.map((symbol) => [symbol.name, symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol]));
  const keysOf = (name) => checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbols.get(name))).map((property) => property.name);
  const types = [...symbols.keys()].filter((name) => /^[A-Z]\w*(Options|Shape|Gains|Anchor)$/.test(name));

  /** A type's definition in the schema is its name without "Options" or "Shape", but for these. */
  const DEFINITIONS = { ShapeOptions: 'placedShape', JointFrameOptions: 'frame', PidGains: 'pid', VolumeOptions: 'surface' };
  const ONLY_EXTENDED = ['Builder', 'Contact', 'Fabric', 'Figure', 'Handle', 'Material', 'Mix', 'RopeMaterial', 'Traction'].map((name) => `${name}Options`);
  const NOT_STORED = [
    ...['Embed', 'Explosion', 'Fill', 'Grab', 'Overlap', 'Pose', 'Query', 'Ray', 'Sandbox', 'ShapeCast'].map((name) => `${name}Options`),
    'Shape',
    'CustomShape',
    'PairShape',
    'PlacedShape',
  ];

  it.each(types.filter((name) => ![...ONLY_EXTENDED, ...NOT_STORED].includes(name)))('cover %s', (name) => {
    const definition = DEFINITIONS[name] ?? name[0].toLowerCase() + name.slice(1).replace(/(Options|Shape)$/, '');
    expect(keysOf(name).length).toBeGreaterThan(0);
    // A pool belongs to the machine, and is given to loadScene.
    const stored = keysOf(name).filter((key) => key !== 'threads');
    expect(Object.keys(schema.definitions[definition].properties)).toEqual(expect.arrayContaining(stored));
  });
});
