import { create as createWith } from './tautline.mjs';

export { hasVoxels } from './tautline.mjs';
export const create = (scene) => createWith(scene, { threads: 2 });
