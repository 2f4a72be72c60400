import { create as createWith } from './physx.mjs';

export { hasTowlines, shippedFiles } from './physx.mjs';
export const create = (scene) => createWith(scene, { solver: 'eTGS' });
