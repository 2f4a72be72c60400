import type { Assembly, Body, Particle, World } from '../../index';

/** A bin's place in the grid. Bin `[0, 0, 0]` spans 0 to `size` along each axis. */
export type BinCoordinates = [i: number, j: number, k: number];

/** What one id stands for in a world. Things that are joined together are one assembly. */
export type StreamedObject = Body | Particle | Assembly;

/** Where objects are kept while they are out of the world. `Id` is anything that can be the key of a `Map`. */
export interface BinStore<Id, Made extends StreamedObject = StreamedObject> {
  /** The ids that live in a bin that is being loaded. It must reflect every `save` that came before the call. Strings and numbers are created in sorted order. */
  list(bin: BinCoordinates): Iterable<Id> | PromiseLike<Iterable<Id>>;
  /** Adds one object to `world`, and returns it. If it throws, what it added is removed. */
  create(id: Id, world: World): Made;
  /**
   * Records an object just before it leaves the world, with the bin that it is now in. If it throws, the object stays.
   * To undo a save, `world.restore` calls `create`, makes the object what it was, and calls this again.
   */
  save(id: Id, object: Made, bin: BinCoordinates): void;
  /** For ids that are not strings or numbers: what stands for one in the hash, files and bytes. Give `idOf` with it. Default: the id itself. */
  keyOf?(id: Id): string | number;
  /** The id that `keyOf` gave this key for, or `undefined` if there is none any more. Default: the key itself. */
  idOf?(key: string | number): Id | undefined;
}

/** The options of {@link BinIndex}. */
export interface BinIndexOptions<Id, Made extends StreamedObject = StreamedObject> {
  /** The edge of a cubic bin, in metres. Make it at least as long as the largest object. */
  size: number;
  /** Lists, makes and saves the objects. */
  store: BinStore<Id, Made>;
  /** How far past the radius of a focus a bin stays loaded, in bins, from 0 to 32. Default: 1. */
  hysteresis?: number;
  /**
   * How many bodies and particles a tick may create, and how many it may save. An assembly is never split, and a bin counts as a quarter.
   * Default: `'auto'`, which starts at 6 and one more for every 512 objects in the world, and rises while work is left. It is at least 128 when a focus lacks the bins beside it.
   */
  budget?: number | 'auto';
  /** How far an object that was never loaded may stick out of its bin, in metres, up to `size`. The index learns this of those that it has seen. Default: 0. */
  overhang?: number;
}

/** A bin has loaded or unloaded. */
export interface BinEvent {
  /** Which one. */
  readonly bin: Readonly<BinCoordinates>;
}

/** An object has gone from one bin to another. */
export interface BinMoveEvent<Id, Made extends StreamedObject = StreamedObject> {
  /** Its id. */
  readonly id: Id;
  /** The object. If it went to a bin that is not loaded, it may have been saved and removed already. */
  readonly object: Made;
  /** The bin that it was in. */
  readonly from: Readonly<BinCoordinates>;
  /** The bin that it is in. */
  readonly to: Readonly<BinCoordinates>;
}

/** The world was restored. An id that has another object now is in both lists. */
export interface BinRestoreEvent<Id> {
  /** The ids whose objects are back in the world, without a call to `create`. */
  readonly added: readonly Id[];
  /** The ids whose objects have left it. */
  readonly removed: readonly Id[];
}

/** A call to the store has failed. */
export interface BinErrorEvent<Id> {
  /** What it threw, or its promise was rejected with. */
  readonly error: unknown;
  /** Which call. */
  readonly call: 'list' | 'create' | 'save';
  /** The object that it was about. For `list` there is none. */
  readonly id: Id | undefined;
  /** The bin that it was about. */
  readonly bin: Readonly<BinCoordinates>;
}

/** The events of a {@link BinIndex}, and what each passes to its listeners. */
export interface BinIndexEvents<Id, Made extends StreamedObject = StreamedObject> {
  /** All the objects of a bin are in the world. */
  load: BinEvent;
  /** A bin is no longer loaded. Those of its objects that could leave were saved first. */
  unload: BinEvent;
  /** An object has changed bins. */
  move: BinMoveEvent<Id, Made>;
  /** `world.restore` has replaced its objects. Bins that differ fire `unload` before this, and `load` after it. */
  restore: BinRestoreEvent<Id>;
  /**
   * The store has failed, or `list` has not answered in 300 ticks. A call that failed is tried again after 4 ticks, and then ever more rarely,
   * down to once in 128. With no listener, `flush` throws, and any other failure goes to `console.error`.
   */
  error: BinErrorEvent<Id>;
}
