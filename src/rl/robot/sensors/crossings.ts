// Where a line crosses a primitive, in the frame of that. The world's rays would pass by a shape that they start in, and MuJoCo's do not.
import type { Primitive } from '../../mjcf/primitives';
import { Vector } from '../transmissions/vector';

/** The stretch of a line that is within a convex solid, and the outward normals at its ends. */
class Span {
  enter = -Infinity;
  leave = Infinity;
  readonly enterNormal = new Vector();
  readonly leaveNormal = new Vector();

  get isEmpty(): boolean {
    return !(this.enter <= this.leave);
  }

  whole(): this {
    this.enter = -Infinity;
    this.leave = Infinity;
    return this;
  }

  /** Keeps what is within (x/a)² + (y/b)² + ((z − middle)/c)² ≤ 1. With infinite radii, that is a cylinder or a slab. */
  clip(from: Vector, along: Vector, a: number, b: number, c: number, middle = 0): this {
    start.set(from.x / a, from.y / b, (from.z - middle) / c);
    step.set(along.x / a, along.y / b, along.z / c);
    const squared = step.dot(step);
    const nearest = squared > 0 ? -start.dot(step) / squared : 0;
    const room = 1 - start.add(step, nearest).dot(start);
    const half = Math.sqrt(room / squared);
    if (room < 0) this.enter = NaN;
    if (nearest - half > this.enter) {
      this.enter = nearest - half;
      this.enterNormal.set((start.x - half * step.x) / a, (start.y - half * step.y) / b, (start.z - half * step.z) / c);
    }
    if (nearest + half < this.leave) {
      this.leave = nearest + half;
      this.leaveNormal.set((start.x + half * step.x) / a, (start.y + half * step.y) / b, (start.z + half * step.z) / c);
    }
    return this;
  }

  /** Takes in another part of the same convex solid. */
  join(other: Span): void {
    if (other.isEmpty) return;
    const { isEmpty } = this;
    if (isEmpty || other.enter < this.enter) {
      this.enter = other.enter;
      this.enterNormal.copy(other.enterNormal);
    }
    if (isEmpty || other.leave > this.leave) {
      this.leave = other.leave;
      this.leaveNormal.copy(other.leaveNormal);
    }
  }
}

const [start, step] = [new Vector(), new Vector()];
const [span, cap] = [new Span(), new Span()];

/** The next call overwrites it. */
export function spanOf(type: Primitive, size: readonly number[], from: Vector, along: Vector): Span {
  const a = size[0];
  const b = size[1];
  span.whole();
  if (type === 'sphere') return span.clip(from, along, a, a, a);
  if (type === 'ellipsoid') return span.clip(from, along, a, b, size[2]);
  if (type === 'box')
    return span.clip(from, along, a, Infinity, Infinity).clip(from, along, Infinity, b, Infinity).clip(from, along, Infinity, Infinity, size[2]);
  span.clip(from, along, a, a, Infinity).clip(from, along, Infinity, Infinity, b);
  if (type === 'capsule') for (let end = -1; end <= 1; end += 2) span.join(cap.whole().clip(from, along, a, a, a, end * b));
  return span;
}
