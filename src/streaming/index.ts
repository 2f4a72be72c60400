/**
 * Endless worlds: objects that load and unload around what matters.
 *
 * @packageDocumentation
 */
export { BinIndex } from './bins/bin-index';
export type { Focus } from './bins/focus';
export type {
  BinCoordinates,
  BinErrorEvent,
  BinEvent,
  BinIndexEvents,
  BinIndexOptions,
  BinMoveEvent,
  BinRestoreEvent,
  BinStore,
  StreamedObject,
} from './bins/types';
export { Voxels, type VoxelsOptions } from './voxels/voxels';
