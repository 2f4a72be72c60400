import { type Box, emptyBox } from './box';
import type { Context } from './context';
import { Hold } from './hold';
import type { Member, Mover } from './mover';
import { boundsOf } from './parts';
import type { Roster } from './roster';

/** Metres. It covers the gap at which things rest on each other. */
const SKIN = 0.02;

/** In bins. A body's velocity can only be read by allocating, so that is left for those which come this near the edge. */
const WARY_DISTANCE = 0.5;

/** In bins. A focus loads what its target needs, up to this far. Beyond it the target does not wait, since it would for ever. */
const MOST_LOOKAHEAD = 8;

/** Stops whatever could touch, in the coming tick, something that is not loaded. */
export class Edge<Id> {
  /** The metres by which objects are known to stick out of their bins, on each side. */
  private readonly overhang: Box;
  private readonly cells = emptyBox();
  private dt = 0;
  private margin = 0;
  private groundHeight = -Infinity;

  constructor(
    private readonly context: Context<Id>,
    private readonly roster: Roster<Id>,
  ) {
    this.overhang = emptyBox().fill(context.settings.overhang);
  }

  /** Before each tick. */
  prepare(): void {
    const { fixedDt, gravity, ground } = this.context.world;
    this.dt = fixedDt;
    this.margin = SKIN + Math.max(Math.abs(gravity.x), Math.abs(gravity.y), Math.abs(gravity.z)) * fixedDt * fixedDt;
    this.groundHeight = ground ? ground.height : -Infinity;
  }

  /** Notes how far a member sticks out of its bin. If that is by more than a bin, no neighbour would cover it, and it returns the bins that it reaches. */
  learn({ parts, bin, span, radius }: Member): Box | null {
    const { size } = this.context.settings;
    const outside = (bound: number, side: number): number => (side < 3 ? bin.at[side] * size - bound : bound - (bin.at[side - 3] + 1) * size);
    // Most are well inside, which the radius shows more cheaply.
    if (parts.length === 1 && radius > 0 && span.every((bound, side) => outside(bound, side) + radius <= this.overhang[side])) return null;
    const bounds = boundsOf(parts);
    const beyond = bounds.map(outside);
    if (beyond.some((metres) => metres > size)) return bounds.map((bound) => Math.floor(bound / size));
    beyond.forEach((metres, side) => (this.overhang[side] = Math.max(this.overhang[side], metres)));
    return null;
  }

  /**
   * Holds and releases. Returns whether something that was held had been set moving.
   * A bin that loads can free all its neighbours at once, so of what lies still only `allowance` parts are released.
   */
  guard(allowance: number): boolean {
    const { movers } = this.roster;
    let wasDisturbed = false;
    for (let i = movers.length - 1; i >= 0; i--) {
      const mover = movers[i];
      if (!this.roster.review(mover)) continue;
      if (mover.hold) {
        if (mover.hold.seize(mover.parts)) {
          mover.measureVelocities();
          wasDisturbed = true;
        }
        if ((allowance > 0 || !mover.canLinger) && this.mayRun(mover)) {
          allowance -= mover.parts.length;
          mover.release();
          mover.isNew = false;
        }
      } else if (mover.isAsleep) {
        // It wakes at once if its support is unloaded.
        mover.wasStill = true;
      } else this.judge(mover);
      mover.stride = 0;
    }
    return wasDisturbed;
  }

  /** The bins that may hold something which a mover can touch in this tick. With `slack`, in metres, it goes by that and not by its velocities. */
  reachOf(mover: Mover, slack = 0): Box {
    const { cells, overhang, dt } = this;
    const { span, velocities } = mover;
    const { size } = this.context.settings;
    const girth = mover.radius + this.margin;
    const most = mover.followers > 0 ? MOST_LOOKAHEAD : Infinity;
    for (let axis = 0; axis < 3; axis++) {
      const top = axis + 3;
      let low = span[axis] - girth + (slack > 0 ? -slack : velocities[axis] * dt);
      const high = span[top] + girth + (slack > 0 ? slack : velocities[top] * dt);
      if (axis === 1) low = Math.max(low, Math.min(span[1], this.groundHeight));
      const first = Math.floor(span[axis] / size);
      const last = Math.floor(span[top] / size);
      // Overhang adds no more than the neighbours, so that what has all its neighbours runs.
      cells[axis] = Math.max(Math.min(Math.floor(low / size), Math.max(Math.floor((low - overhang[top]) / size), first - 1)), last - most);
      cells[top] = Math.min(Math.max(Math.floor(high / size), Math.min(Math.floor((high + overhang[axis]) / size), last + 1)), first + most);
    }
    return cells;
  }

  private judge(mover: Mover): void {
    const { grid, settings } = this.context;
    const isSteady = !mover.isNew && !mover.wasStill;
    if (isSteady && grid.covers(this.reachOf(mover, Math.max(WARY_DISTANCE * settings.size, 2 * mover.stride)), mover.bin)) return;
    if (mover.wasStill && !mover.isNew) mover.measureRadius();
    mover.measureVelocities();
    if (this.mayRun(mover)) {
      mover.isNew = mover.wasStill = false;
      return;
    }
    mover.hold = new Hold();
    mover.hold.seize(mover.parts);
  }

  /** To start takes more than to go on: no neighbour may still be loading, in case something in it sticks out further than any before. */
  private mayRun(mover: Mover): boolean {
    const { grid, settings } = this.context;
    const cells = this.reachOf(mover);
    if (!grid.covers(cells, mover.bin)) return false;
    if (!mover.isNew && !mover.hold) return true;
    for (let side = 0; side < 6; side++) {
      const own = Math.floor(mover.span[side] / settings.size);
      cells[side] = side < 3 ? Math.max(own, cells[side]) - 1 : Math.min(own, cells[side]) + 1;
    }
    return !grid.awaits(cells);
  }
}
