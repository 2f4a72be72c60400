// Runs frames and ticks, with the listeners between them.
import type { Core } from './core';
import { reportBreaks } from './events/breaks';
import { reportSleepers } from './events/sleepers';

export function step(core: Core, frameDt: number): number {
  assertIdle(core, 'step');
  core.kernel.checkThreads();
  const { clock } = core;
  const start = clock.leftover;
  if (frameDt === 0) {
    // Forces span no time at all, and targets wait for a frame that has some.
    core.kernel.call.beginFrame(start, start);
    core.kernel.call.endFrame(0);
    return 0;
  }
  const due = clock.accept(frameDt);
  // A call with a fraction in it may box that number, so these are made only when they have work.
  const hasInputs = core.kernel.hasInputs;
  // A frame with no tick is drawn too.
  if (hasInputs && due === 0) core.kernel.call.carryLoads();
  if (hasInputs) core.kernel.call.beginFrame(start, due * clock.fixedDt + clock.leftover);
  if (core.reels.size > 0) for (const reel of core.reels) reel.span(due * clock.fixedDt + clock.leftover);
  if (!core.winches.isIdle) core.winches.span(due * clock.fixedDt + clock.leftover);
  if (!core.skins.isEmpty) core.skins.span(start, due * clock.fixedDt + clock.leftover);
  let ticks = 0;
  core.isStepping = true;
  try {
    for (; ticks < due && !core.isDisposed; ticks++) {
      if (hasInputs) core.kernel.call.spendFrame(ticks === 0 ? clock.fixedDt - start : clock.fixedDt);
      runTick(core);
    }
  } finally {
    core.isStepping = false;
    if (hasInputs && !core.isDisposed) core.kernel.call.endFrame(due === 0 ? frameDt : clock.leftover);
  }
  core.events.rethrow();
  return ticks;
}

export function tick(core: Core): void {
  assertIdle(core, 'tick');
  core.kernel.checkThreads();
  core.clock.alpha = 1;
  core.isStepping = true;
  try {
    core.spanNextTick();
    runTick(core);
  } finally {
    core.isStepping = false;
  }
  core.events.rethrow();
}

/** After a removal: tells listeners of the touches that it ended, unless a tick or a build will get to that. */
export function deliverEvents(core: Core): void {
  if (core.isStepping || core.building) return;
  core.isStepping = true;
  core.events.deliver();
  core.isStepping = false;
  core.events.rethrow();
}

export function assertIdle(core: Core, call: string): void {
  core.assertAlive();
  if (core.building) throw new Error(`${call}: this cannot be done while addAssembly is building.`);
  if (core.isStepping) throw new Error(`${call}: a listener cannot advance or rewind the world that is calling it.`);
}

function runTick(core: Core): void {
  const { clock, events } = core;
  if (core.awaitsListeners) {
    core.awaitsListeners = false;
    core.listenersChanged();
  }
  if (events.has('beforeTick') || core.streams.list.length > 0) {
    events.emit('beforeTick', clock.fixedDt);
    events.deliver();
    core.streams.run('beforeTick');
    events.deliver();
    if (core.isDisposed) return;
    core.spanNextTick();
  }
  if (core.reels.size > 0) for (const reel of core.reels) reel.advance();
  if (!core.winches.isIdle) core.winches.beforeTick();
  for (let i = 0; i < core.characters.count; i++) core.characters.entries[i].followHeight();
  if (core.staleDeformables.size > 0) for (const deformable of core.staleDeformables) deformable.cook();
  if (!core.skins.isEmpty) core.skins.beforeTick();
  if (core.holds.size > 0) for (const hold of core.holds) hold.tune();
  const broken = core.kernel.call.tick();
  clock.tickCount++;
  if (!core.winches.isIdle) core.winches.afterTick();
  if (core.customs.failure) events.hold(core.customs.takeFailure());
  if (core.touches.isWatching) core.touches.afterTick();
  if (core.sleepers) reportSleepers(core, core.sleepers);
  if (broken > 0) reportBreaks(core, broken);
  events.deliver();
  core.streams.run('afterTick');
  if (events.has('afterTick')) events.emit('afterTick', clock.fixedDt);
  events.deliver();
  if (!core.isDisposed) core.spanNextTick();
}
