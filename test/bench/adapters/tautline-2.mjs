import { create as createWith } from './tautline.mjs';

export { hasCloth, hasTowlines, hasVoxels } from './tautline.mjs';
export const create = (scene) => createWith(scene, { threads: 2 });
