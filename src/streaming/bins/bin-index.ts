import { Body, Particle, type Vec3Like, World } from '../../index';
import { wrongType } from '../../input/checks';
import { point } from '../../math/vectors';
import { isIn } from './factory';
import type { Focus } from './focus';
import { binDistance, budget, readSettings } from './options';
import { Streamer } from './streamer';
import type { BinCoordinates, BinIndexEvents, BinIndexOptions, BinStore, StreamedObject } from './types';

/**
 * Cuts space into cubic bins, and keeps in a world only the objects of those near a focus. It works as the world ticks,
 * and its state is part of the world's: in snapshots, the hash, files and bytes.
 * `Id` names an object in the store, and `Made` is what the store makes.
 */
export class BinIndex<Id = unknown, Made extends StreamedObject = StreamedObject> {
  readonly #streamer: Streamer<Id>;

  /**
   * Nothing loads until there is a focus, and the world ticks. On a world from `deserialize` or `loadScene` that was saved with an index,
   * it takes that one's place, with its objects and foci.
   */
  constructor(world: World, options: BinIndexOptions<Id, Made>) {
    if (!(world instanceof World)) throw wrongType('new BinIndex', 'world', 'a World', world);
    // As on a world, a tag keeps frameworks such as Vue from wrapping it in a proxy.
    Object.defineProperty(this, Symbol.toStringTag, { value: 'BinIndex' });
    this.#streamer = new Streamer(world, readSettings<Id>(options));
  }

  /** The edge of a bin, in metres. */
  get size(): number {
    return this.#streamer.context.settings.size;
  }

  /** The store that it was given. */
  get store(): BinStore<Id, Made> {
    return this.#streamer.context.settings.store as BinStore<Id, Made>;
  }

  /** The {@link BinIndexOptions.overhang} that it was given, in metres. */
  get overhang(): number {
    return this.#streamer.context.settings.overhang;
  }

  /** How far past the radius of a focus a bin stays loaded, in bins. */
  get hysteresis(): number {
    return this.#streamer.context.settings.hysteresis;
  }

  set hysteresis(value: number) {
    this.#live.context.settings.hysteresis = binDistance(value, 'BinIndex', 'hysteresis');
  }

  /** How many bodies and particles a tick may create, and how many it may save. See {@link BinIndexOptions.budget}. */
  get budget(): number | 'auto' {
    return this.#streamer.context.settings.budget;
  }

  set budget(value: number | 'auto') {
    this.#live.context.settings.budget = budget(value, 'BinIndex', 'budget');
  }

  /** The bins that have fired `'load'`, and not `'unload'` since. A list that you hold never changes. */
  get loadedBins(): readonly Readonly<BinCoordinates>[] {
    const { context } = this.#streamer;
    return context.isOver ? [] : context.loadedBins;
  }

  /** The ids of the objects that are in the world. Each read makes a new list. */
  get ids(): Id[] {
    const { registry } = this.#streamer;
    return [...registry.members.keys()].filter((id) => registry.get(id));
  }

  /** Its foci, oldest first. Each read makes a new list. */
  get foci(): Focus[] {
    return this.#streamer.foci.list.filter(({ isRemoved }) => !isRemoved).map(({ handle }) => handle);
  }

  /** Whether there is a new focus, or the last tick left something to list or to create. A loading screen can tick until it is false. */
  get loading(): boolean {
    const { context, foci } = this.#streamer;
    return !context.isOver && (context.grid.loading.size > 0 || (foci.isStale && foci.list.length > 0));
  }

  /**
   * Loads the bins within `radius` bins of a place, along each axis: 1 is a cube of 27, and the most is 32. It follows a body or particle,
   * and stays where it was if that is removed. A point is copied.
   * Until the first tick of a world that was opened with foci, it gives the one of those that has this target, or one with none for a point.
   */
  addFocus(target: Body | Particle | Vec3Like, radius: number): Focus {
    const { context, foci } = this.#live;
    const isPart = target instanceof Body || target instanceof Particle;
    if (isPart && target.removed) throw new RangeError('addFocus: target was removed.');
    if (isPart && !isIn(context.world, target)) throw new RangeError('addFocus: target is in another world.');
    if (!isPart && !looksLikePoint(target)) throw wrongType('addFocus', 'target', 'a Body, a Particle or a point', target);
    const position = isPart ? target.position : point(target, 'addFocus', 'target');
    return foci.add(isPart ? target : null, position, binDistance(radius, 'addFocus', 'radius')).handle;
  }

  /**
   * Says that the store now has an object at `position`, in metres. It is created at once if that bin is loaded, with the bin if that is loading,
   * and otherwise when `list` names it. An id that is in the world already is left alone.
   */
  notify(id: Id, position: Vec3Like): void {
    this.#live.notify(checkId(id, 'notify'), point(position, 'notify', 'position'));
  }

  /** Says that an object no longer exists. It leaves the world unsaved, and is not created if it was about to be. Delete it from the store too. */
  forget(id: Id): void {
    checkId(id, 'forget');
    if (!this.#streamer.context.isOver) this.#streamer.forget(id);
  }

  /** The object with this id, if it is in the world. */
  get(id: Id): Made | undefined {
    return this.#streamer.registry.get(id)?.object as Made | undefined;
  }

  /** The bin of an object that is in the world, as of the last tick. */
  binOf(id: Id): BinCoordinates | undefined {
    const member = this.#streamer.registry.get(id);
    return member && [...member.bin.at];
  }

  /** Whether an object is held at the edge of what is loaded. Until it resumes, its bodies are kinematic and its particles pinned. */
  isWaiting(id: Id): boolean {
    return this.#streamer.registry.get(id)?.hold?.isEmpty === false;
  }

  /**
   * Saves and unloads everything now, whatever the budget. An object that is tied to something outside itself is saved, but stays.
   * The foci remain, so the next tick starts to load again.
   *
   * @throws An `AggregateError`, after saving all that it can, if a save has failed and nothing listens to `'error'`.
   */
  flush(): void {
    if (!this.#streamer.context.isOver) this.#streamer.flush();
  }

  /** Stops streaming for good. What is in the world stays there, unsaved and free to move, so call {@link BinIndex.flush} first to save it. */
  dispose(): void {
    this.#streamer.dispose();
  }

  /**
   * Calls `listener` between ticks, where it may use the index and the world, and returns a function that unsubscribes it.
   * If it throws, the work is finished first, and the call that caused it then throws that error.
   */
  on<Name extends keyof BinIndexEvents<Id, Made>>(event: Name, listener: (event: BinIndexEvents<Id, Made>[Name]) => void): () => void {
    return this.#live.context.events.on(event, listener);
  }

  get #live(): Streamer<Id> {
    const { context } = this.#streamer;
    if (context.isOver) throw new Error(`${context.isDisposed ? 'This BinIndex' : 'The world of this BinIndex'} was disposed, and cannot be used.`);
    return this.#streamer;
  }
}

const looksLikePoint = (value: unknown): boolean => typeof value === 'object' && value !== null && ('x' in value || 0 in value);

function checkId<Id>(id: Id, call: string): Id {
  if (id === undefined || id === null) throw wrongType(call, 'id', 'the id of an object', id);
  return id;
}
