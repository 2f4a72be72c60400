import { type Check, isList, wrongType } from '../input/checks';
import { finite } from '../input/quantities';

/** A vector as input: an object that is read by name, so that three.js vectors work, or an array. A missing z is 0. */
export type Vec3Like =
  | {
      /** The first component. */
      x: number;
      /** The second component. */
      y: number;
      /** The third component. Default: 0. */
      z?: number;
    }
  | ArrayLike<number>;

/** An immutable vector. Its methods return new ones. */
export class Vec3 {
  /** Rightward. */
  readonly x: number;
  /** Upward. */
  readonly y: number;
  /** Toward the viewer. */
  readonly z: number;

  /** Each component defaults to 0. */
  constructor(x = 0, y = 0, z = 0) {
    if (typeof x !== 'number') throw wrongType('new Vec3', 'x', 'a number', x, 'To convert an object or an array, use Vec3.from.');
    if (typeof y !== 'number') throw wrongType('new Vec3', 'y', 'a number', y);
    if (typeof z !== 'number') throw wrongType('new Vec3', 'z', 'a number', z);
    this.x = x;
    this.y = y;
    this.z = z;
    Object.freeze(this);
  }

  /** Converts an object or an array. */
  static from(v: Vec3Like): Vec3 {
    return finiteVector(v, 'Vec3.from', 'v');
  }

  /** The sum of this and `v`. */
  add(v: Vec3Like): Vec3 {
    const { x, y, z } = operand(v, 'Vec3.add');
    return new Vec3(this.x + x, this.y + y, this.z + z);
  }

  /** This less `v`. */
  sub(v: Vec3Like): Vec3 {
    const { x, y, z } = operand(v, 'Vec3.sub');
    return new Vec3(this.x - x, this.y - y, this.z - z);
  }

  /** This times `s`. */
  scale(s: number): Vec3 {
    finite(s, 'Vec3.scale', 's');
    return new Vec3(this.x * s + 0, this.y * s + 0, this.z * s + 0);
  }

  /** The opposite vector. */
  negate(): Vec3 {
    return this.scale(-1);
  }

  /** The dot product. */
  dot(v: Vec3Like): number {
    const { x, y, z } = operand(v, 'Vec3.dot');
    return this.x * x + this.y * y + this.z * z;
  }

  /** The right-handed cross product, this × `v`. */
  cross(v: Vec3Like): Vec3 {
    const { x, y, z } = operand(v, 'Vec3.cross');
    return new Vec3(this.y * z - this.z * y + 0, this.z * x - this.x * z + 0, this.x * y - this.y * x + 0);
  }

  /** The Euclidean length. */
  length(): number {
    return Math.sqrt(this.lengthSquared());
  }

  /** The square of the length. */
  lengthSquared(): number {
    return this.dot(this);
  }

  /** The vector of length 1 in this direction. The zero vector stays zero. */
  normalize(): Vec3 {
    // Scaling first keeps the squares in range for the largest and smallest vectors.
    const largest = Math.max(Math.abs(this.x), Math.abs(this.y), Math.abs(this.z));
    if (largest === 0) return this;
    const scaled = new Vec3(this.x / largest, this.y / largest, this.z / largest);
    const length = scaled.length();
    return new Vec3(scaled.x / length, scaled.y / length, scaled.z / length);
  }

  /** The distance between two points. */
  distanceTo(v: Vec3Like): number {
    return this.sub(operand(v, 'Vec3.distanceTo')).length();
  }

  /** The point a share `t` of the way to `v`. It is not clamped. */
  lerp(v: Vec3Like, t: number): Vec3 {
    const { x, y, z } = operand(v, 'Vec3.lerp');
    const rest = 1 - finite(t, 'Vec3.lerp', 't');
    return new Vec3(this.x * rest + x * t, this.y * rest + y * t, this.z * rest + z * t);
  }

  /** Whether no component differs by more than `tolerance`. Default: 0. */
  equals(v: Vec3Like, tolerance = 0): boolean {
    const { x, y, z } = operand(v, 'Vec3.equals');
    finite(tolerance, 'Vec3.equals', 'tolerance');
    return Math.abs(this.x - x) <= tolerance && Math.abs(this.y - y) <= tolerance && Math.abs(this.z - z) <= tolerance;
  }

  /** `[x, y, z]`. */
  toArray(): [number, number, number] {
    return [this.x, this.y, this.z];
  }
}

export const ZERO = new Vec3();
export const AXES = [/* @__PURE__ */ new Vec3(1, 0, 0), /* @__PURE__ */ new Vec3(0, 1, 0), /* @__PURE__ */ new Vec3(0, 0, 1)];

/** Makes the check of a vector from that of its components. */
export function vectorOf(component: Check<number>): Check<Vec3> {
  return (value, call, field) => {
    const isNamed = typeof value === 'object' && value !== null && 'x' in value;
    if (!isNamed && !(isList(value) && (value.length === 2 || value.length === 3))) {
      throw wrongType(call, field, 'a vector, as { x, y, z } or [x, y, z]', value);
    }
    const parts = value as Record<string | number, unknown>;
    const z = isNamed ? parts.z : parts[2];
    return new Vec3(
      component(isNamed ? parts.x : parts[0], call, `${field}.x`),
      component(isNamed ? parts.y : parts[1], call, `${field}.y`),
      z === undefined ? 0 : component(z, call, `${field}.z`),
    );
  };
}

const finiteVector = vectorOf(finite);

function operand(v: Vec3Like, call: string): Vec3 {
  return v instanceof Vec3 ? v : finiteVector(v, call, 'v');
}
