// Takes a rope in and pays it out at its first end. The first link changes its length, and is split in two or merged
// with the next to stay between half and one and a half times as long as the others.
import { NONE } from '../../bridge/kernel';
import { limits } from '../../input/limits';
import { MOST_COMPLIANCE } from '../../input/quantities';
import { AXES } from '../../math/vec3';
import { BodyEntry } from '../bodies/entry';
import { ConstraintEntry } from '../constraints/entry';
import { setCollision } from '../constraints/exemptions';
import { dueOf, isSudden, spanOfWrite, steadyPartOf } from '../constraints/pace';
import { copyConstraint, copyParticle } from '../copies';
import type { ParticleEntry } from '../particles/entry';
import type { RopeEntry } from './entry';

/** What a reel starts from. */
export interface RopeMeasures {
  /** Metres: of the whole rope, and of each link that it pays out. */
  readonly length: number;
  readonly spacing: number;
  /** Kilograms, of each particle that it pays out. */
  readonly mass: number;
}

export interface SavedReel extends RopeMeasures {
  readonly target: number;
  readonly seconds: number;
  readonly steady: number;
}

export function measureRope(vertices: readonly ParticleEntry[], links: readonly ConstraintEntry[]): RopeMeasures {
  // Rounded, so that equal links add up to the length that they were cut from.
  const length = Number(links.reduce((sum, { handle }) => sum + handle.restLength, 0).toPrecision(12));
  return { length, spacing: length / links.length, mass: vertices[links.length > 1 ? 1 : 0].handle.mass };
}

export class Reel {
  /** Metres: the length that was asked for, and the length that it has. */
  target: number;
  private length: number;
  spacing: number;
  /** Seconds from the start of the next tick until it is to reach its target. Below 0 while no frame has said. */
  private seconds = 0;
  /** Metres by which it grew steadily in the last tick. */
  private steady = 0;
  private mass: number;
  /** It is merging links, which cuts nothing. */
  isTurning = false;

  constructor(
    readonly rope: RopeEntry,
    { length, spacing, mass }: RopeMeasures,
  ) {
    this.target = this.length = length;
    this.spacing = spacing;
    this.mass = mass;
  }

  aim(target: number): void {
    const { core, links } = this.rope;
    if (target === this.target) return;
    if (links.some(({ isRemoved }) => isRemoved) && target < this.length - this.intactLength + limits.leastSize) {
      throw new RangeError(`Rope: length must be above ${this.length - this.intactLength}, because the rope is broken there, got ${target}.`);
    }
    if (links[0].isRemoved) throw new RangeError('Rope: length cannot change, because the rope is broken at its first end.');
    const more = Math.ceil((target - this.length) / this.spacing);
    core.particles.assertRoom('Rope', more);
    core.constraints.assertRoom('Rope', more);
    this.start(target);
    if (!isSudden(target - this.length, core.clock.fixedDt)) return;
    this.turn(target - this.length, 0);
    if (this.rope.id !== NONE) this.rope.cook();
  }

  /** As `aim`, with no checks, and with nothing moved before the next tick. */
  start(target: number): void {
    this.target = target;
    this.seconds = spanOfWrite(this.rope.core);
    this.rope.core.reels.add(this);
  }

  /** A frame ends this many seconds after the start of the next tick. */
  span(seconds: number): void {
    if (this.seconds < 0) this.seconds = seconds;
  }

  /** Before each tick, for as long as it is among the world's reels. */
  advance(): void {
    const { core, links } = this.rope;
    const dt = core.clock.fixedDt;
    const change = dueOf(this.target - this.length, this.seconds, dt);
    this.seconds = Math.max(0, this.seconds - dt);
    if (change === 0 || links[0].isRemoved) this.stop();
    else this.turn(change, steadyPartOf(change, this.steady, dt));
  }

  stop(): void {
    const { core, links } = this.rope;
    if (!links[0].isRemoved && core.kernel.links.set(links[0].id, 'reeled', 0)) links[0].markDeformablesStale();
    this.steady = 0;
    core.reels.delete(this);
  }

  save(): SavedReel {
    const { target, length, spacing, mass, seconds, steady } = this;
    return { target, length, spacing, mass, seconds, steady };
  }

  load(saved: SavedReel): void {
    this.target = saved.target;
    this.length = saved.length;
    this.spacing = saved.spacing;
    this.mass = saved.mass;
    this.seconds = saved.seconds;
    this.steady = saved.steady;
  }

  private get intactLength(): number {
    const { links } = this.rope;
    const end = links.findIndex(({ isRemoved }) => isRemoved);
    return links.slice(0, end).reduce((sum, { handle }) => sum + handle.restLength, 0);
  }

  /** Of `change`, `steady` is spread over the next tick. */
  private turn(change: number, steady: number): void {
    const { rope, spacing } = this;
    const { links, vertices } = rope;
    const [first] = links;
    const count = links.length;
    const give = first.handle.compliance / Math.max(first.handle.restLength, limits.leastSize);
    let length = first.handle.restLength + change;
    this.isTurning = true;
    while (length < 0.5 * spacing && links.length > 1 && !links[1].isRemoved) {
      length += links[1].handle.restLength;
      first.moveEnd(vertices[1], vertices[2]);
      vertices.splice(1, 1)[0].remove();
      links.splice(1, 1);
    }
    this.isTurning = false;
    const room = Math.min(limits.particles - rope.core.particles.count, limits.constraints - rope.core.constraints.count);
    const more = Math.min(room, Math.ceil((length - Math.max(steady, 0)) / spacing - 1.5));
    if (more > 0) this.insert(more, length - steady, give);
    length = Math.max(length - Math.max(more, 0) * spacing, limits.leastSize);
    first.setLength(length, Math.min(steady, length));
    first.handle.compliance = Math.min(give * length, MOST_COMPLIANCE);
    this.length = change === this.target - this.length ? this.target : this.length + change;
    this.steady = steady;
    if (rope.links.length !== count) this.exempt(Math.max(more, 0));
  }

  /** New particles lie between the first two, in a zigzag if there is far more rope than that way is long. `length` is all that is to lie there. */
  private insert(count: number, length: number, give: number): void {
    const { rope, spacing } = this;
    const [start, end] = rope.vertices;
    const [first] = rope.links;
    const chord = start.position.sub(end.position);
    const taut = Math.min(1, chord.length() / length);
    const aside = chord.cross(AXES[Math.abs(chord.normalize().z) < 0.7 ? 2 : 0]);
    const bulge = (aside.length() > 0 ? aside.normalize() : AXES[0]).scale(length - chord.length() > 2 * spacing ? spacing * Math.sqrt(1 - taut * taut) : 0);
    const particles = Array.from({ length: count }, (_, i) => {
      const position = end.position.add(chord.scale(((count - i) * spacing) / length)).add(bulge.scale((count - i) % 2));
      return copyParticle(end, position, this.mass);
    });
    const links = particles.map((particle, i) => copyConstraint(first, particle, particles[i + 1] ?? end));
    for (const link of links) {
      link.setLength(spacing, 0);
      link.handle.compliance = Math.min(give * spacing, MOST_COMPLIANCE);
    }
    first.moveEnd(end, particles[0]);
    start.assembly?.placeAfter(start, particles);
    first.assembly?.placeAfter(first, links);
    rope.vertices = [start, ...particles, ...rope.vertices.slice(1)];
    rope.links = [first, ...links, ...rope.links.slice(1)];
  }

  /** What lies within reach of something that the first end is tied to passes through that, and what has been paid out no longer does. */
  private exempt(added: number): void {
    const { core, vertices } = this.rope;
    const [start] = vertices;
    for (const tie of start.ties) {
      const holder = tie.a === start ? tie.b : tie.a;
      if (!(tie instanceof ConstraintEntry) || tie.collides || !holder || holder === vertices[1]) continue;
      const depth = holder instanceof BodyEntry ? -holder.handle.distanceTo(start.position) : holder.handle.radius;
      const within = Math.ceil((Math.max(depth, 0) + start.handle.radius) / this.spacing + 1);
      vertices
        .slice(1, -1)
        .slice(0, within + added)
        .forEach((particle, i) => particle.isRemoved || setCollision(core, holder.handle, particle.handle, i >= within));
    }
  }
}
