import { wrongType } from '../../input/checks';
import type { Core } from '../core';
import type { Placement } from '../custom/customs';
import { assertIdle } from '../stepping';
import { keepObjects, type Kept, putBack } from './keeping';

/** A moment of one world, for {@link World.restore}. It lives in memory, and needs no freeing. */
export interface Snapshot {
  /** That of the world when it was taken. */
  readonly tickCount: number;
  /** The bytes of its copy of the kernel's memory, which is most of it. */
  readonly byteLength: number;
}

/** What a snapshot holds. */
export class Moment {
  readonly objects: Kept;
  readonly memory: Int32Array;
  readonly placements: Placement[];

  constructor(readonly core: Core) {
    this.memory = core.kernel.usedMemory.slice();
    this.objects = keepObjects(core);
    this.placements = [...core.customs.placements.values()];
  }
}

const moments = /* @__PURE__ */ new WeakMap<Snapshot, Moment>();

export function takeSnapshot(core: Core): Snapshot {
  if (core.building) assertIdle(core, 'snapshot');
  const moment = new Moment(core);
  const snapshot = Object.freeze({ tickCount: core.clock.tickCount, byteLength: moment.memory.byteLength });
  moments.set(snapshot, moment);
  return snapshot;
}

export function restore(core: Core, snapshot: Snapshot): void {
  assertIdle(core, 'restore');
  const moment = moments.get(snapshot);
  if (moment?.core !== core) throw wrongType('restore', 'snapshot', 'a snapshot of this world', snapshot);
  const { clock, customs } = core;
  const { leftover, alpha, fixedDt } = clock;
  customs.forget();
  for (const registry of core.registries) registry.abandon();
  putBack(moment.objects);
  Object.assign(clock, { leftover: leftover * (clock.fixedDt / fixedDt), alpha });
  core.kernel.usedMemory = moment.memory;
  // It was taken by a listener, whose forces span one tick.
  if (core.isStepping) core.kernel.call.spanNextTick();
  core.isStepping = false;
  for (const { body, collider, placed } of moment.placements) customs.place(body, collider, placed);
  core.listenersChanged();
}
