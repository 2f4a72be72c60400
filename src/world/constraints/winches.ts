// Gives a load the speed at which its rigid constraint's rest length is written. Between ticks a link's `restLength` is the one that was
// asked for, and its `reeled` is how much of that is still to come. For a tick, the two say how far that tick goes.
import { NodeFlag } from '../../bridge/kernel';
import { limits } from '../../input/limits';
import type { ConstraintEntry } from './entry';
import { dueOf, isSudden, spanOfWrite, steadyPartOf, TICK_ROUNDING } from './pace';

/** What a constraint keeps from a write of its rest length until a frame passes with none. */
export interface Winch {
  /** Metres: the rest length that was asked for. */
  target: number;
  /** Seconds from the start of the next tick until it is to reach that. Below 0 while no frame has said. */
  seconds: number;
  /** Metres by which it grew steadily in the last tick. */
  steady: number;
  /** A tick has passed since its first write. Until then nothing shows that the length will keep changing. */
  isRunning: boolean;
}

/** A spring moves its load by its own force, and the links of cloth have a solver that cannot reel. */
function canReel({ handle, a, b, kernel: { nodes } }: ConstraintEntry): boolean {
  return handle.compliance === 0 && !(a && nodes.hasFlag(a.id, NodeFlag.Cloth) && nodes.hasFlag(b.id, NodeFlag.Cloth));
}

export class Winches {
  /** Every constraint that has a winch. One that has lost it, or was removed, stays until the next tick. */
  private readonly listed = new Set<ConstraintEntry>();

  get isIdle(): boolean {
    return this.listed.size === 0;
  }

  list(entry: ConstraintEntry): void {
    this.listed.add(entry);
  }

  clear(): void {
    this.listed.clear();
  }

  /** Gives a constraint the rest length that the user wrote. */
  aim(entry: ConstraintEntry, target: number): void {
    const { core, kernel, id, winch } = entry;
    const change = target - kernel.links.get(id, 'restLength');
    if (change === 0) return;
    const left = kernel.links.get(id, 'reeled') + change;
    const mayRun = canReel(entry) && !isSudden(change, core.clock.fixedDt);
    const isRunning = mayRun && winch?.isRunning === true;
    entry.setLength(target, isRunning ? left : 0);
    if (!mayRun) return;
    entry.winch = { target, seconds: spanOfWrite(core), steady: winch?.steady ?? 0, isRunning };
    this.list(entry);
  }

  /** A frame ends this many seconds after the start of the next tick. */
  span(seconds: number): void {
    for (const { winch } of this.listed) if (winch && winch.seconds < 0) winch.seconds = seconds;
  }

  beforeTick(): void {
    for (const entry of this.listed) if (entry.isRemoved || !entry.winch) this.listed.delete(entry);
    for (const entry of this.byId()) advance(entry, entry.winch as Winch);
  }

  afterTick(): void {
    for (const entry of this.byId()) {
      const { links } = entry.kernel;
      const { target } = entry.winch as Winch;
      // Cloth that hangs from it was cooked for this tick alone, without its tethers.
      if (links.set(entry.id, 'reeled', target - links.get(entry.id, 'restLength')) || links.get(entry.id, 'reeled') !== 0) entry.markDeformablesStale();
      links.set(entry.id, 'restLength', target);
    }
  }

  /** A restore does not bring back the order of listing, and deformables are cooked in the order in which they change. */
  private byId(): ConstraintEntry[] {
    return [...this.listed].filter(({ winch }) => winch).sort((a, b) => a.id - b.id);
  }
}

function advance(entry: ConstraintEntry, winch: Winch): void {
  const { links } = entry.kernel;
  const dt = entry.core.clock.fixedDt;
  const left = links.get(entry.id, 'reeled');
  if (left === 0 && winch.seconds >= 0 && winch.seconds < TICK_ROUNDING * dt) {
    entry.winch = null;
    return;
  }
  const change = dueOf(left, winch.seconds, dt);
  const length = winch.target - (left - change);
  // A link with no length has no direction to be reeled along.
  winch.steady = length < limits.leastSize ? 0 : Math.min(steadyPartOf(change, winch.steady, dt), length);
  winch.seconds = Math.max(0, winch.seconds - dt);
  winch.isRunning = true;
  if (left === 0) return;
  links.set(entry.id, 'restLength', Math.max(length, 0));
  links.set(entry.id, 'reeled', winch.steady);
  entry.changed();
}
