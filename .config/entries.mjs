/** The entries beside the main one. Each is `src/<name>/index.ts`, is built into `dist/<name>/`, and is imported as `tautline/<name>`. */
export const ENTRIES = ['streaming', 'scene', 'lua', 'rl', 'threads'];

export const SOURCES = ['src/index.ts', ...ENTRIES.map((name) => `src/${name}/index.ts`)];

/** The imports whose types an entry takes from the main one, or from the entry that is captured. */
export const FOREIGN_TYPES = new RegExp(`^(?:\\.\\./)+(?:index|math/vec3|math/quat|(${ENTRIES.join('|')})(?:/index)?)$`);
