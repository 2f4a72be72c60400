// How src/inside reaches the private side of a world from another bundle. It is no part of the API.
import type { Core } from './core';
import type { ParticleEntry } from './particles/entry';
import type { RopeEntry } from './ropes/entry';
import type { SurfaceEntry } from './surfaces/entry';

export const DOOR = /* @__PURE__ */ Symbol.for('tautline');

export type Door = readonly [core: Core, particle: typeof ParticleEntry, surface: typeof SurfaceEntry, rope: typeof RopeEntry];
