// A vector that changes in place, for what is measured in every tick. Each method returns the vector.
interface Parts {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** Metres. Anything shorter has no direction. */
export const TINY = 1e-12;

export class Vector {
  x = 0;
  y = 0;
  z = 0;

  get length(): number {
    return Math.sqrt(this.dot(this));
  }

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  copy({ x, y, z }: Parts): this {
    return this.set(x, y, z);
  }

  add({ x, y, z }: Parts, factor = 1): this {
    return this.set(this.x + factor * x, this.y + factor * y, this.z + factor * z);
  }

  scale(factor: number): this {
    return this.set(factor * this.x, factor * this.y, factor * this.z);
  }

  /** Adds `factor` × (a × b). */
  addCross(a: Parts, b: Parts, factor = 1): this {
    return this.set(this.x + factor * (a.y * b.z - a.z * b.y), this.y + factor * (a.z * b.x - a.x * b.z), this.z + factor * (a.x * b.y - a.y * b.x));
  }

  /** One with no direction becomes x. */
  normalize(): this {
    const { length } = this;
    return length < TINY ? this.set(1, 0, 0) : this.scale(1 / length);
  }

  /** By the unit quaternion (`factor` × axis, w). */
  rotate(axis: Parts, w: number, factor = 1): this {
    TURNED.set(0, 0, 0).addCross(axis, this, 2 * factor);
    return this.add(TURNED, w).addCross(axis, TURNED, factor);
  }

  write(numbers: Float64Array, at: number): void {
    numbers[at] = this.x;
    numbers[at + 1] = this.y;
    numbers[at + 2] = this.z;
  }

  dot({ x, y, z }: Parts): number {
    return this.x * x + this.y * y + this.z * z;
  }
}

const TURNED = new Vector();
