import { type Box, emptyBox } from './box';
import type { Context } from './context';
import type { Bin } from './grid';
import { Hold } from './hold';
import { type Member, type ObjectProxy, REST_SPEED } from './proxy';
import { boundsOf, hasSensorShape } from './parts';
import type { Registry } from './registry';

/** Metres. It covers the gap at which things rest on each other. */
const CONTACT_MARGIN = 0.02;

/** In bins. A body's velocity can only be read by allocating, so that is left for those which come this near the edge. */
const CHECK_DISTANCE = 0.5;

/** In bins. A focus loads what its target needs, up to this far. Beyond it the target does not wait, since it would for ever. */
const MOST_LOOKAHEAD = 8;

/** Stops whatever could touch, in the coming tick, something that is not loaded. */
export class Edge<Id> {
  /** The metres by which objects are known to stick out of their bins, on each side. */
  readonly overhang: Box;
  private readonly cells = emptyBox();
  private dt = 0;
  private margin = 0;
  private groundHeight = -Infinity;

  constructor(
    private readonly context: Context<Id>,
    private readonly registry: Registry<Id>,
  ) {
    this.overhang = emptyBox().fill(context.settings.overhang);
  }

  /** Before each tick. */
  prepare(): void {
    const { fixedDt, gravity, ground } = this.context.world;
    this.dt = fixedDt;
    this.margin = CONTACT_MARGIN + Math.max(Math.abs(gravity.x), Math.abs(gravity.y), Math.abs(gravity.z)) * fixedDt * fixedDt;
    this.groundHeight = ground ? ground.height : -Infinity;
  }

  /** Notes how far a member sticks out of its bin. If that is by more than a bin, no neighbour would cover it, and it returns the bins that it reaches. */
  learn(member: Member): Box | null {
    member.followShapes();
    const { parts, bin, span, radius } = member;
    const hasSensors = parts.some(hasSensorShape);
    const { size } = this.context.settings;
    const outside = (bound: number, side: number): number => (side < 3 ? bin.at[side] * size - bound : bound - (bin.at[side - 3] + 1) * size);
    // Most are well inside, which the radius shows more cheaply.
    if (!hasSensors && parts.length === 1 && radius > 0 && span.every((bound, side) => outside(bound, side) + radius <= this.overhang[side])) return null;
    const isVast = (bounds: Box): boolean => bounds.some((bound, side) => outside(bound, side) > size);
    // Nothing rests on a sensor shape, so nothing need wait for one.
    const solid = boundsOf(parts, false);
    if (!isVast(solid)) solid.forEach((bound, side) => (this.overhang[side] = Math.max(this.overhang[side], outside(bound, side))));
    const all = hasSensors ? boundsOf(parts, true) : solid;
    return isVast(all) ? all.map((bound) => Math.floor(bound / size)) : null;
  }

  /**
   * Holds and releases.
   * A bin that loads can free all its neighbours at once, so of what lies still only `allowance` parts are released.
   */
  update(allowance: number): void {
    const { proxies } = this.registry;
    for (let i = proxies.length - 1; i >= 0; i--) {
      const proxy = proxies[i];
      if (!this.registry.review(proxy)) continue;
      if (proxy.hold) {
        proxy.followShapes();
        if (proxy.hold.freeze(proxy.parts)) proxy.measureVelocities();
        if (proxy.parts.length === 0 || ((allowance > 0 || !proxy.canWait) && this.mayRun(proxy))) {
          allowance -= proxy.parts.length;
          proxy.release();
          proxy.isNew = false;
        }
      } else if (proxy.isAsleep) {
        // It wakes at once if its support is unloaded.
        proxy.wasStill = true;
      } else this.judge(proxy);
      proxy.displacement = 0;
    }
  }

  /** The bins that may hold something which a proxy can touch in this tick. With `slack`, in metres, it goes by that and not by its velocities. */
  reachOf(proxy: ObjectProxy, slack = 0): Box {
    const { cells, overhang, dt } = this;
    const { span, velocities } = proxy;
    const { size } = this.context.settings;
    const extent = proxy.radius + this.margin;
    const most = proxy.followers > 0 ? MOST_LOOKAHEAD : Infinity;
    for (let axis = 0; axis < 3; axis++) {
      const top = axis + 3;
      let low = span[axis] - extent + (slack > 0 ? -slack : velocities[axis] * dt);
      const high = span[top] + extent + (slack > 0 ? slack : velocities[top] * dt);
      if (axis === 1) low = Math.max(low, Math.min(span[1], this.groundHeight));
      const first = Math.floor(span[axis] / size);
      const last = Math.floor(span[top] / size);
      // Overhang adds no more than the neighbours, so that what has all its neighbours runs.
      cells[axis] = Math.max(Math.min(Math.floor(low / size), Math.max(Math.floor((low - overhang[top]) / size), first - 1)), last - most);
      cells[top] = Math.min(Math.max(Math.floor(high / size), Math.min(Math.floor((high + overhang[axis]) / size), last + 1)), first + most);
    }
    return cells;
  }

  private judge(proxy: ObjectProxy): void {
    const { grid, settings } = this.context;
    proxy.followShapes();
    const isSteady = !proxy.isNew && !proxy.wasStill;
    if (isSteady && grid.covers(this.reachOf(proxy, Math.max(CHECK_DISTANCE * settings.size, 2 * proxy.displacement)), proxy.bin)) return;
    if (proxy.wasStill && !proxy.isNew) proxy.measureRadius();
    proxy.measureVelocities();
    if (this.mayRun(proxy)) {
      proxy.isNew = proxy.wasStill = false;
      return;
    }
    // After a teleport it has not run where it now is.
    proxy.isNew ||= proxy.displacement > 2 * Math.max(...proxy.velocities.map(Math.abs)) * this.dt + this.margin;
    proxy.hold = new Hold();
    proxy.hold.freeze(proxy.parts);
  }

  /** To start takes more than to go on: no neighbour may still be loading, in case something in it sticks out further than any before. */
  private mayRun(proxy: ObjectProxy): boolean {
    const { grid, settings } = this.context;
    const cells = this.reachOf(proxy);
    if (!grid.covers(cells, proxy.bin) && this.isBlocked(proxy, cells, true)) return false;
    if (!proxy.isNew && !proxy.hold) return true;
    for (let side = 0; side < 6; side++) {
      const own = Math.floor(proxy.span[side] / settings.size);
      cells[side] = side < 3 ? Math.max(own, cells[side]) - 1 : Math.min(own, cells[side]) + 1;
    }
    return grid.loading.size === 0 || !this.isBlocked(proxy, cells, false);
  }

  /** Whether a bin of a box makes it wait. Any that is not loaded may do so within its reach, and beyond that only one that is on its way. */
  private isBlocked(proxy: ObjectProxy, cells: Box, isInReach: boolean): boolean {
    const { grid } = this.context;
    for (let i = cells[0]; i <= cells[3]; i++) {
      for (let j = cells[1]; j <= cells[4]; j++) {
        for (let k = cells[2]; k <= cells[5]; k++) {
          const bin = grid.find(i, j, k);
          if (isInReach ? bin?.state !== 'loaded' && !(bin?.isStalled && this.isLeaving(proxy, bin)) : bin?.isLoading && !this.mayPass(proxy, bin)) return true;
        }
      }
    }
    return false;
  }

  /** A neighbour that is out of reach may never load. So two of these let it go: it has run here, it is leaving, and the store has stalled. */
  private mayPass(proxy: ObjectProxy, bin: Bin): boolean {
    return Number(!proxy.isNew) + Number(bin.isStalled) + Number(this.isLeaving(proxy, bin)) >= 2;
  }

  /** Whether, along some axis, it is to one side of a bin and moving away. */
  private isLeaving({ span, velocities }: ObjectProxy, { at }: Bin): boolean {
    const { size } = this.context.settings;
    for (let axis = 0; axis < 3; axis++) {
      const isFalling = velocities[axis] < -REST_SPEED;
      const isRising = velocities[axis + 3] > REST_SPEED;
      if (isFalling !== isRising && (isFalling ? at[axis] > Math.floor(span[axis + 3] / size) : at[axis] < Math.floor(span[axis] / size))) return true;
    }
    return false;
  }
}
