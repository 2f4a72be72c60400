import { SOURCES } from './entries.mjs';

export default {
  entryPoints: SOURCES.map((source) => `../${source}`),
  tsconfig: '../tsconfig.json',
  out: '../docs/api',
  readme: 'none',
  disableSources: true,
  excludeInternal: true,
  validation: { notDocumented: true, notExported: true, invalidLink: true },
  requiredToBeDocumented: ['Enum', 'EnumMember', 'Variable', 'Function', 'Class', 'Interface', 'Property', 'Method', 'GetSignature', 'TypeAlias'],
  treatWarningsAsErrors: true,
};
