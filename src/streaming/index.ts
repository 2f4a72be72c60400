/**
 * Endless worlds: objects that load and unload around what matters.
 *
 * @packageDocumentation
 */
export type { BinCoordinates } from './bins/types';
export { Voxels, type VoxelsOptions } from './voxels/voxels';
