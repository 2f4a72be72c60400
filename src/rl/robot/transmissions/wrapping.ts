// The way of a string from one point to another round a sphere or an endless cylinder. It lies in a plane: that of the two points and the sphere's
// centre, or the cylinder's cross-section, along whose axis the string then rises evenly. In that plane it is two tangents and an arc.
import { angleOf } from '../../../math/trig';
import { clamp } from '../../../math/clamp';
import { AXES } from '../../../math/vec3';
import type { Marker } from './carriers';
import { TINY, Vector } from './vector';

/** They find the point where a string touches a ring to a billionth of the ring. */
const BISECTIONS = 30;

const [normal, a, b, side, spare, nearest] = Array.from({ length: 6 }, () => new Vector());

export class Wrap {
  /** Where the string meets the surface and where it leaves it, in the world. Where it runs straight, both are its middle. */
  readonly entry = new Vector();
  readonly exit = new Vector();
  /** Its length between those. */
  arc = 0;

  /** A `side` within the shape makes it a ring, through which the string must pass. One outside chooses the way round. */
  constructor(
    readonly centre: Marker,
    private readonly radius: number,
    private readonly isCylinder: boolean,
    private readonly side: Marker | undefined,
  ) {}

  find(from: Vector, to: Vector): void {
    const { entry, exit, radius } = this;
    const { point: centre } = this.centre.measure();
    a.copy(from).add(centre, -1);
    b.copy(to).add(centre, -1);
    if (this.side) side.copy(this.side.measure().point).add(centre, -1);
    this.findNormal();
    const start = a.dot(normal);
    const rise = b.dot(normal) - start;
    a.add(normal, -start);
    b.add(normal, -start - rise);
    spare.copy(b).add(a, -1);
    nearest.copy(a).add(spare, clamp(-a.dot(spare) / (spare.dot(spare) + TINY * TINY), 0, 1));
    const isRing = this.side !== undefined && side.length < radius;
    this.arc = 0;
    if (Math.min(a.length, b.length) <= radius || !(isRing ? this.thread() : this.goRound())) {
      exit.copy(entry.copy(from).add(to).scale(0.5));
      return;
    }
    const before = spare.copy(entry).add(a, -1).length;
    const slope = rise / (before + this.arc + spare.copy(exit).add(b, -1).length);
    entry.add(centre).add(normal, start + slope * before);
    exit.add(centre).add(normal, start + slope * (before + this.arc));
    this.arc *= Math.sqrt(1 + slope * slope);
  }

  private findNormal(): void {
    if (this.isCylinder) this.centre.toWorld(normal.set(0, 0, 1));
    else normal.set(0, 0, 0).addCross(a, b);
    // With the centre in line, any plane will do.
    for (let i = 0; i < 3 && normal.length < TINY; i++) normal.addCross(a, AXES[i]);
    normal.normalize();
  }

  /** Returns false if it runs straight. */
  private goRound(): boolean {
    if (nearest.length > this.radius && (!this.side || side.dot(nearest) >= 0)) return false;
    const turn = this.merit(1) > this.merit(-1) ? 1 : -1;
    return this.merit(turn) > -Infinity;
  }

  /** Lays the string anticlockwise about the normal, or clockwise for a `turn` of −1. A way is better if it is nearer to the side, or else if it is shorter. */
  private merit(turn: number): number {
    const { entry, exit } = this;
    const between = angleOf(a.dot(b), turn * spare.set(0, 0, 0).addCross(a, b).dot(normal));
    const before = this.touch(a, turn, entry);
    const after = this.touch(b, -turn, exit);
    const left = (between < 0 ? between + 2 * Math.PI : between) - before - after;
    // Tangents that overshoot each other make a whole loop, which will do only if they end before they cross.
    if (left < 0 && -left <= 2 * Math.min(before, after)) return -Infinity;
    const angle = left < 0 ? left + 2 * Math.PI : left;
    this.arc = angle * this.radius;
    return this.side ? spare.copy(entry).add(exit).normalize().dot(side) : -angle;
  }

  /** Finds where a tangent from a point touches the circle. Returns the angle between the two. */
  private touch(point: Vector, turn: number, into: Vector): number {
    const { radius } = this;
    const squared = point.dot(point);
    const tangent = Math.sqrt(Math.max(squared - radius * radius, 0));
    into
      .copy(point)
      .scale(radius)
      .addCross(normal, point, turn * tangent)
      .scale(radius / squared);
    return angleOf(radius, tangent);
  }

  /** Finds the point of the circle through which the way is shortest, between the directions of the two ends. Returns false if it runs straight. */
  private thread(): boolean {
    if (nearest.length <= this.radius) return false;
    const { entry, exit } = this;
    let share = 0.5;
    for (let i = 0, step = 0.25; i < BISECTIONS; i++, step /= 2) {
      entry
        .copy(a)
        .scale(1 - share)
        .add(b, share)
        .normalize();
      const toward = exit.copy(b).add(entry, -entry.dot(b));
      entry.scale(this.radius);
      const pull = spare.copy(a).add(entry, -1).normalize().dot(toward) + spare.copy(b).add(entry, -1).normalize().dot(toward);
      share += pull > 0 ? step : -step;
    }
    exit.copy(entry);
    return true;
  }
}
