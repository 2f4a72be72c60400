import type { Body, Particle, Vec3Like } from '../../index';
import { point } from '../../math/vectors';
import { type Box, emptyBox } from './box';
import type { ObjectProxy } from './proxy';
import { binDistance } from './options';
import type { Part } from './parts';

/** Keeps the bins around a place loaded. Make one with {@link BinIndex.addFocus}. Changes take effect in the next tick. */
export interface Focus {
  /** How far it loads along each axis, in bins, from 0 to 32. */
  radius: number;
  /** The body or particle that it follows, or `null`. */
  readonly target: Body | Particle | null;
  /** Whether the body or particle that it follows is waiting for bins to load. */
  readonly waiting: boolean;
  /** Whether {@link Focus.remove} was called, or the world was restored to before it was added. */
  readonly removed: boolean;
  /** Puts it at a point, in metres. If it followed something, it no longer does. */
  moveTo(position: Vec3Like): void;
  /** Lets its bins unload. Removing twice is allowed. */
  remove(): void;
}

/** The private side of a focus. */
export class FocusState {
  /** What it follows. Once that is removed it stays where it was. */
  target: Part | null = null;
  /** What the target belongs to. */
  proxy: ObjectProxy | null = null;
  /** The streamed object that it followed until that was unloaded, and which of its parts. */
  awaited: { id: unknown; part: number } | null = null;
  /** In metres, as a box of no size. */
  readonly place: Box = emptyBox();
  /** The bins that it loads. */
  readonly wanted: Box = emptyBox();
  /** The bins that it keeps from unloading. */
  readonly kept: Box = emptyBox();
  isRemoved = false;
  readonly handle: Focus = handleOf(this);

  constructor(public radius: number) {}

  moveTo({ x, y, z }: { x: number; y: number; z: number }): void {
    const { place } = this;
    place[0] = place[3] = x;
    place[1] = place[4] = y;
    place[2] = place[5] = z;
  }
}

function handleOf(state: FocusState): Focus {
  function live(): FocusState {
    if (state.isRemoved) throw new Error('This Focus was removed, and cannot be used. Check its "removed" property first.');
    return state;
  }
  return {
    get radius() {
      return live().radius;
    },
    set radius(value) {
      live().radius = binDistance(value, 'Focus', 'radius');
    },
    get target() {
      return live().target?.removed === false ? state.target : null;
    },
    get waiting() {
      return live().target?.removed === false && state.proxy?.hold?.isEmpty === false;
    },
    get removed() {
      return state.isRemoved;
    },
    moveTo(position) {
      live().moveTo(point(position, 'moveTo', 'position'));
      state.target = state.awaited = null;
    },
    remove() {
      state.isRemoved = true;
    },
  };
}
