// Drives all the skins of a world through its frames and ticks, and keeps the kernel's copy of them. It holds no state of its own.
import { copyBlended, type Floats } from '../../bridge/copy';
import { NONE } from '../../bridge/kernel';
import { bytesOfSkin, FIRST_SKIN, SkinBlock } from '../../bridge/skins';
import type { Core } from '../core';
import type { ParticleEntry } from '../particles/entry';
import type { Skin } from './skin';
import { areEqual } from './timeline';

interface Laid {
  readonly skin: Skin;
  readonly block: SkinBlock;
  /** The vertex at which each drawn one is drawn, once that has been asked for. */
  drawn?: Int32Array;
}

export class Skins {
  private laid: Laid[] = [];
  private readonly bySkin = new Map<Skin, Laid>();
  private isStale = false;
  /** Seconds from the start of the next tick. In an object, so that passing them boxes no number. */
  private readonly frame = { start: 0, end: 0 };

  constructor(private readonly core: Core) {}

  get isEmpty(): boolean {
    return !this.isStale && this.laid.length === 0;
  }

  /** After a skin has come or gone, or its vertices or their ids have changed. */
  markStale(): void {
    this.isStale = true;
    this.laid.length = 0;
    this.bySkin.clear();
  }

  /** Assigns the poses given so far to a frame. */
  span(start: number, end: number): void {
    const { frame, all } = this;
    frame.start = start;
    frame.end = end;
    for (let i = 0; i < all.length; i++) all[i].skin.timeline.span(frame);
  }

  /** Assigns them to the next tick. */
  spanNextTick(): void {
    if (!this.isEmpty) this.span(0, this.core.clock.fixedDt);
  }

  /** The deformables have been cooked. */
  beforeTick(): void {
    const { all } = this;
    for (let i = 0; i < all.length; i++) {
      const { timeline, surface } = all[i].skin;
      const { previous, current, isTurning } = timeline;
      timeline.advance(this.core.clock);
      all[i].block.steer(previous, current, !areEqual(previous, current), isTurning, surface.fields);
    }
  }

  /** Writes where the vertices of a skin's surface are drawn. */
  draw(skin: Skin, out: Floats): void {
    const { kernel, clock, nodeOwners } = this.core;
    const { timeline, spare, surface } = skin;
    const { previous, current, given } = timeline;
    const behind = 1 - clock.alpha;
    for (let i = 0; i < spare.length; i++) spare[i] = current[i] - behind * (current[i] - previous[i]);
    if (areEqual(spare, given)) {
      copyBlended(kernel, surface.drawn, clock, out);
      return;
    }
    if (this.isStale) this.layOut();
    const laid = this.bySkin.get(skin) as Laid;
    laid.drawn ??= surface.drawn.ids.map((id) => (nodeOwners[id] as ParticleEntry | undefined)?.vertex ?? 0);
    laid.block.draw(spare, given, clock, laid.drawn, out);
  }

  private get all(): Laid[] {
    if (this.isStale) this.layOut();
    return this.laid;
  }

  private layOut(): void {
    const { kernel, surfaces } = this.core;
    const skins = surfaces.entries.flatMap(({ skin }) => skin ?? []);
    if (skins.length > 0) kernel.call.reserveSkins(skins.reduce((bytes, { rig }) => bytes + bytesOfSkin(rig), FIRST_SKIN));
    let offset = FIRST_SKIN;
    this.laid = skins.map((skin) => {
      const { surface, rig } = skin;
      const nodes = surface.vertices.map(({ id, isRemoved }) => (isRemoved ? NONE : id));
      const laid = { skin, block: new SkinBlock(kernel, offset, rig, surface.id, nodes) };
      offset += bytesOfSkin(rig);
      this.bySkin.set(skin, laid);
      return laid;
    });
    this.isStale = false;
  }
}
