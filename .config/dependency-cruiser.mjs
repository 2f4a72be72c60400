// The layers of src, which `npm run lint` checks. docs/architecture.md says what each is for.

/** What each part may import beside its own files. A name that ends in a slash is a whole folder, and any other is one module. */
const PARTS = {
  'index.ts': ['builders/', 'world/index', 'math/', 'input/'],
  'cli/': ['index', 'scene/index', 'lua/index', 'rl/index', 'math/', 'input/'],
  'lua/': ['index', 'inside/index', 'math/', 'input/'],
  'rl/': ['index', 'inside/index', 'workers/', 'geometry/', 'math/', 'input/'],
  'threads/': ['index', 'inside/index', 'workers/', 'input/'],
  'scene/': ['index', 'inside/index', 'math/', 'input/'],
  'streaming/': ['index', 'inside/index', 'math/', 'input/'],
  'workers/': [],
  'inside/': ['index', 'builders/', 'world/', 'bridge/', 'math/', 'input/'],
  'builders/': ['world/index', 'math/', 'input/'],
  'world/': ['bridge/', 'geometry/', 'math/', 'input/'],
  'bridge/': ['geometry/', 'math/', 'kernel/state/limits'],
  'geometry/': ['math/', 'input/'],
  'math/': ['input/'],
  'input/': ['kernel/state/limits'],
};

/** The packages that a part may import. */
const PACKAGES = {
  'cli/': ['commander', 'cli-progress', 'csv-stringify'],
  'rl/': ['@rgrove/parse-xml', '@amandaghassaei/stl-parser', 'obj-file-parser', 'fast-png', 'fflate'],
  'scene/': ['yaml', 'zod', 'fflate', 'crc-32', '@exodus/bytes'],
  'bridge/': ['@exodus/bytes'],
  'lua/': ['@exodus/bytes'],
  'input/': ['@exodus/bytes'],
};

/** Each imports only from itself and from those before it. A folder here does not include its subfolders. */
const KERNEL = [
  'math/',
  'memory/',
  'state/',
  'geometry/convex/',
  'geometry/trees/',
  'geometry/meshes/',
  'geometry/',
  'geometry/cooking/',
  'broadphase/',
  'narrowphase/convex/',
  'narrowphase/pairs/',
  'narrowphase/',
  'narrowphase/meshes/',
  'narrowphase/custom/',
  'narrowphase/deformables/',
  'islands/',
  'solver/batch/',
  'solver/contacts/',
  'solver/contacts/particles/',
  'solver/contacts/rigid/',
  'solver/links/',
  'solver/joints/',
  'solver/joint-space/',
  'solver/cloth/',
  'solver/direct/',
  'solver/articulations/',
  'solver/groups/',
  'solver/chains/',
  'controllers/vehicles/',
  'solver/',
  'queries/',
  'controllers/characters/',
  'edit/',
  '',
];

const inSources = (name) => `^src/${name.replace(/\.ts$/, '')}${name.endsWith('/') ? '' : '\\.ts$'}`;
const inKernel = (folder) => `^src/kernel/${folder}[^/]+$`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  // Whatever no row allows is an error, so a new folder needs a row.
  allowedSeverity: 'error',
  allowed: [
    ...Object.entries(PARTS).map(([part, others]) => ({ from: { path: inSources(part) }, to: { path: [part, ...others].map(inSources) } })),
    ...Object.entries(PACKAGES).map(([part, names]) => ({ from: { path: inSources(part) }, to: { path: names.map((name) => `node_modules/${name}/`) } })),
    { from: { path: inSources('cli/') }, to: { dependencyTypes: ['core'] } },
    ...KERNEL.map((folder, index) => ({ from: { path: inKernel(folder) }, to: { path: KERNEL.slice(0, index + 1).map(inKernel) } })),
  ],
  forbidden: [forbid('generated-is-private', { pathNot: inSources('bridge/') }, { path: inSources('bridge/generated/') })],
  options: {
    // Imports of types count too.
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'], mainFields: ['module', 'main'] },
  },
};
