import type { Vec3 } from '../../index';
import { type Box, emptyBox, holds } from './box';
import type { Context } from './context';
import type { Edge } from './edge';
import { FocusState } from './focus';
import type { Bin } from './grid';
import type { Part } from './parts';
import type { Member, ObjectProxy } from './proxy';
import type { Registry } from './registry';

/** In bins. A focus that lacks a bin this near has lately started or jumped, or is outrunning the store. */
const URGENT_DISTANCE = 0.5;

const NONE: readonly FocusState[] = [];

const near = /* @__PURE__ */ emptyBox();

/** Decides which bins are wanted. */
export class Foci<Id> {
  readonly list: FocusState[] = [];
  /** Those that came from a file or bytes, until the first tick. `addFocus` gives one of them, where it would make its like. */
  unclaimed: readonly FocusState[] = NONE;
  /** The bins must be gone through again. */
  isStale = false;

  constructor(
    private readonly context: Context<Id>,
    private readonly registry: Registry<Id>,
    private readonly edge: Edge<Id>,
  ) {}

  /** Whether loading is behind, or there is nothing that a hitch could disturb. */
  get isUrgent(): boolean {
    const { grid, settings } = this.context;
    for (const { place, wanted, proxy } of this.list) {
      for (let axis = 0; axis < 3; axis++) {
        near[axis] = Math.max(Math.floor(place[axis] / settings.size - URGENT_DISTANCE), wanted[axis]);
        near[axis + 3] = Math.min(Math.floor(place[axis] / settings.size + URGENT_DISTANCE), wanted[axis + 3]);
      }
      if (proxy?.hold || !grid.covers(near, undefined)) return true;
    }
    return this.list.length === 0;
  }

  /** With no target, it stays at `position`. */
  add(target: Part | null, position: Vec3, radius: number): FocusState {
    const alike = this.unclaimed.filter((focus) => !focus.isRemoved && focus.target === target && (target !== null || !focus.awaited));
    const claimed = alike.find(({ place }) => position.equals(place.slice(0, 3))) ?? alike.at(0);
    const focus = claimed ?? new FocusState(radius);
    focus.radius = radius;
    if (!claimed || !target) focus.moveTo(position);
    focus.target = target;
    if (claimed) this.unclaimed = this.unclaimed.filter((other) => other !== claimed);
    else this.isStale = this.list.push(focus) > 0;
    return focus;
  }

  /** A member is about to be unloaded. Its followers take it up again when it is back. */
  expect(member: Member<Id>): void {
    for (const focus of this.list) {
      const part = focus.target ? member.parts.indexOf(focus.target) : -1;
      if (part >= 0) focus.awaited = { id: member.id, part };
    }
  }

  /** Follows the targets, and opens and closes bins if a focus has crossed a border. */
  update(): void {
    const { list } = this;
    this.unclaimed = NONE;
    for (let i = list.length - 1; i >= 0; i--) {
      const focus = list[i];
      this.follow(focus);
      if (!focus.isRemoved) this.frame(focus);
      else this.isStale = list.splice(i, 1).length > 0;
    }
    if (this.isStale) this.survey();
  }

  private follow(focus: FocusState): void {
    if (focus.isRemoved || focus.target?.removed) focus.target = null;
    const heir = focus.awaited && !focus.isRemoved && this.registry.get(focus.awaited.id as Id);
    if (focus.awaited && heir && this.registry.review(heir)) {
      focus.target = heir.parts.at(focus.awaited.part) ?? null;
      focus.awaited = null;
    }
    const proxy = focus.target && this.registry.proxyOf(focus.target);
    if (proxy !== focus.proxy) {
      if (focus.proxy) this.unfollow(focus.proxy);
      if (proxy) proxy.followers++;
      focus.proxy = proxy;
    }
    if (proxy) this.registry.review(proxy);
    if (focus.target) focus.moveTo(focus.target.position);
  }

  private unfollow(proxy: ObjectProxy): void {
    if (--proxy.followers > 0 || this.registry.isMember(proxy)) return;
    proxy.release();
    this.registry.drop(proxy);
  }

  /** It also wants what its target needs in order to move, or a small radius would trap it. */
  private frame({ place, radius, proxy, wanted, kept }: FocusState): void {
    const { size, hysteresis } = this.context.settings;
    proxy?.measureVelocities();
    const needed = proxy && this.edge.reachOf(proxy);
    for (let side = 0; side < 6; side++) {
      const out = side < 3 ? -1 : 1;
      const need = needed ? out * needed[side] : -Infinity;
      const want = out * Math.max(out * Math.floor(place[side] / size + out * radius), need);
      const keep = out * Math.max(out * Math.floor(place[side] / size + out * (radius + hysteresis)), need);
      if (want !== wanted[side] || keep !== kept[side]) this.isStale = true;
      wanted[side] = want;
      kept[side] = keep;
    }
  }

  private survey(): void {
    const { grid } = this.context;
    this.isStale = false;
    for (const { wanted } of this.list) this.open(wanted);
    for (const bin of grid.bins) {
      if (bin.state === 'closed') continue;
      if (this.keeps(bin)) grid.leaving.delete(bin);
      // One that is loaded stays so until the budget comes to it.
      else if (bin.state === 'loaded') grid.leaving.add(bin);
      else grid.close(bin);
    }
    for (const bin of grid.loading) bin.rank = this.rankOf(bin);
    grid.loading = new Set([...grid.loading].sort((a, b) => a.rank - b.rank));
  }

  private open(cells: Box): void {
    const { grid } = this.context;
    for (let i = cells[0]; i <= cells[3]; i++) {
      for (let j = cells[1]; j <= cells[4]; j++) {
        for (let k = cells[2]; k <= cells[5]; k++) {
          const bin = grid.obtain(i, j, k);
          if (bin.state !== 'closed') continue;
          this.context.announce(bin, false);
          grid.open(bin);
        }
      }
    }
  }

  private keeps({ at }: Bin): boolean {
    for (const { kept } of this.list) if (holds(kept, at)) return true;
    return false;
  }

  private rankOf({ at }: Bin): number {
    const { size } = this.context.settings;
    let least = Infinity;
    for (const { place } of this.list) {
      let sum = 0;
      for (let axis = 0; axis < 3; axis++) {
        const apart = at[axis] + 0.5 - place[axis] / size;
        sum += apart * apart;
      }
      least = Math.min(least, sum);
    }
    return least;
  }
}
