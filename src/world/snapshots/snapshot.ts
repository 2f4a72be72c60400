import { wrongType } from '../../input/checks';
import type { Core } from '../core';
import { rewindShapes, saveShapeStates, type ShapeStates } from '../custom/rewind';
import { assertIdle } from '../stepping';
import type { SavedStreams } from '../streams/streams';
import type { JournalEntry } from './journal';
import { loadWorld, type SavedWorld, saveWorld } from './state';

/** A moment of one world, for {@link World.restore}. It lives in memory, and needs no freeing. */
export interface Snapshot {
  /** That of the world when it was taken. */
  readonly tickCount: number;
  /** The bytes of its copy of the kernel's memory, which is most of it. Hulls, meshes and height fields are not copied. */
  readonly byteLength: number;
}

interface Content {
  core: Core;
  saved: SavedWorld;
  shapes: ShapeStates;
  streams: SavedStreams;
  mark: JournalEntry;
}

const contents = /* @__PURE__ */ new WeakMap<Snapshot, Content>();

export function takeSnapshot(core: Core): Snapshot {
  if (core.building) assertIdle(core, 'snapshot');
  core.streams.assertAtRest('snapshot');
  const saved = saveWorld(core);
  const snapshot = Object.freeze({ tickCount: saved.clock.tickCount, byteLength: saved.memory.byteLength });
  contents.set(snapshot, { core, saved, shapes: saveShapeStates(core, 'snapshot'), streams: core.streams.save(), mark: core.journal.mark() });
  return snapshot;
}

export function restore(core: Core, snapshot: Snapshot): void {
  assertIdle(core, 'restore');
  const content = contents.get(snapshot);
  if (content?.core !== core) throw wrongType('restore', 'snapshot', 'a snapshot of this world', snapshot);
  core.streams.assertAtRest('restore');
  const { saved, streams } = content;
  rewindOutside(content);
  // The part of a frame that no tick has covered stays, as a share of a tick.
  const { leftover, alpha, fixedDt } = core.clock;
  loadWorld(core, { ...saved, clock: { ...saved.clock, leftover: leftover * (saved.clock.fixedDt / fixedDt), alpha } });
  core.streams.load(streams);
  core.streams.run('announce');
  core.events.rethrow();
}

/** This runs the user's code, which may change the world. Loading undoes that, so no listener may hear of it. */
function rewindOutside({ core, shapes, streams, mark }: Content): void {
  core.isStepping = true;
  try {
    core.events.muted(() => {
      rewindShapes(core, shapes, mark);
      core.streams.rewind(streams, mark);
    });
  } finally {
    core.isStepping = false;
  }
}
