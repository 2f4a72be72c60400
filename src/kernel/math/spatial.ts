// Vectors, quaternions and spatial vectors in f64 (Featherstone, "Rigid Body Dynamics Algorithms", 2008, chapter 2). Each method reads all
// that it needs before it writes, so a result may replace an argument. Pairs are stored as one, since they are loaded as one.
import { both, plus, times } from './f64x2';

@unmanaged
export class Vector64 {
  x: f64;
  y: f64;
  z: f64;

  @inline
  set(x: f64, y: f64, z: f64): this {
    v128.store(changetype<usize>(this), f64x2(x, y));
    this.z = z;
    return this;
  }

  @inline
  widen(from: v128): this {
    return this.set(f32x4.extract_lane(from, 0), f32x4.extract_lane(from, 1), f32x4.extract_lane(from, 2));
  }

  @inline
  get narrowed(): v128 {
    return f32x4(this.x as f32, this.y as f32, this.z as f32, 0);
  }

  @inline
  dot(other: Vector64): f64 {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  @inline
  setScaled(a: Vector64, factor: f64): this {
    return this.set(a.x * factor, a.y * factor, a.z * factor);
  }

  /** a + b × factor. */
  @inline
  setSum(a: Vector64, b: Vector64, factor: f64): this {
    return this.set(a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor);
  }

  @inline
  setCross(a: Vector64, b: Vector64): this {
    return this.set(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
  }

  /** `sign` is −1 for the inverse rotation. */
  @inline
  setRotated(q: Rotation64, v: Vector64, sign: f64): this {
    const x = 2 * (q.y * v.z - q.z * v.y);
    const y = 2 * (q.z * v.x - q.x * v.z);
    const z = 2 * (q.x * v.y - q.y * v.x);
    const w = q.w * sign;
    return this.set(v.x + w * x + (q.y * z - q.z * y), v.y + w * y + (q.z * x - q.x * z), v.z + w * z + (q.x * y - q.y * x));
  }

  /** The x, y or z axis, turned by a rotation. */
  @inline
  setAxisOf(q: Rotation64, axis: i32): this {
    if (axis == 0) return this.set(1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.z * q.w), 2 * (q.x * q.z - q.y * q.w));
    if (axis == 1) return this.set(2 * (q.x * q.y - q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.x * q.w));
    return this.set(2 * (q.x * q.z + q.y * q.w), 2 * (q.y * q.z - q.x * q.w), 1 - 2 * (q.x * q.x + q.y * q.y));
  }

  @inline
  setUnit(axis: i32): this {
    return this.set(f64(axis == 0), f64(axis == 1), f64(axis == 2));
  }

  @inline
  at(axis: i32): f64 {
    return load<f64>(changetype<usize>(this) + 8 * axis);
  }
}

// @inline
export function vector64At(address: usize): Vector64 {
  return changetype<Vector64>(address);
}

@unmanaged
export class Rotation64 extends Vector64 {
  w: f64;

  @inline
  setParts(x: f64, y: f64, z: f64, w: f64): this {
    v128.store(changetype<usize>(this), f64x2(x, y));
    v128.store(changetype<usize>(this), f64x2(z, w), 16);
    return this;
  }

  @inline
  copy(q: Rotation64): this {
    return this.setParts(q.x, q.y, q.z, q.w);
  }

  /** a, or its inverse if `sign` is −1, and then a turn in its frame. */
  @inline
  setProduct(a: Rotation64, sign: f64, x: f64, y: f64, z: f64, w: f64): this {
    const aw = a.w * sign;
    return this.setParts(
      aw * x + a.x * w + (a.y * z - a.z * y),
      aw * y + a.y * w + (a.z * x - a.x * z),
      aw * z + a.z * w + (a.x * y - a.y * x),
      aw * w - (a.x * x + a.y * y + a.z * z),
    );
  }

  /** a, and then a turn in f32, or its inverse if `sign` is −1. */
  @inline
  setTurned(a: Rotation64, turn: v128, sign: f64): this {
    return this.setProduct(a, 1, f32x4.extract_lane(turn, 0), f32x4.extract_lane(turn, 1), f32x4.extract_lane(turn, 2), sign * f32x4.extract_lane(turn, 3));
  }

  @inline
  normalize(): this {
    const factor = 1 / sqrt(this.dot(this) + this.w * this.w);
    return this.setParts(this.x * factor, this.y * factor, this.z * factor, this.w * factor);
  }
}

/** A motion is an angular velocity, and the velocity at the origin. A force is a torque about the origin, and a force. */
@unmanaged
export class Spatial {
  ax: f64;
  ay: f64;
  az: f64;
  x: f64;
  y: f64;
  z: f64;

  @inline
  get angular(): Vector64 {
    return changetype<Vector64>(this);
  }

  @inline
  get linear(): Vector64 {
    return vector64At(changetype<usize>(this) + 24);
  }

  @inline
  pair(index: usize): v128 {
    return v128.load(changetype<usize>(this) + 16 * index);
  }

  @inline
  setPairs(first: v128, second: v128, third: v128): this {
    v128.store(changetype<usize>(this), first);
    v128.store(changetype<usize>(this), second, 16);
    v128.store(changetype<usize>(this), third, 32);
    return this;
  }

  @inline
  set(ax: f64, ay: f64, az: f64, x: f64, y: f64, z: f64): this {
    return this.setPairs(f64x2(ax, ay), f64x2(az, x), f64x2(y, z));
  }

  @inline
  clear(): this {
    return this.setPairs(both(0), both(0), both(0));
  }

  @inline
  copy(other: Spatial): this {
    return this.setPairs(other.pair(0), other.pair(1), other.pair(2));
  }

  @inline
  add(other: Spatial, factor: f64): this {
    const by = both(factor);
    return this.setPairs(
      plus(this.pair(0), times(other.pair(0), by)),
      plus(this.pair(1), times(other.pair(1), by)),
      plus(this.pair(2), times(other.pair(2), by)),
    );
  }

  @inline
  dot(other: Spatial): f64 {
    const sum = plus(plus(times(this.pair(0), other.pair(0)), times(this.pair(1), other.pair(1))), times(this.pair(2), other.pair(2)));
    return f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1);
  }

  /** The motion of turning about an axis through a point. */
  @inline
  setTurning(axis: Vector64, p: Vector64): this {
    return this.set(axis.x, axis.y, axis.z, p.y * axis.z - p.z * axis.y, p.z * axis.x - p.x * axis.z, p.x * axis.y - p.y * axis.x);
  }

  /** A force at a point. */
  @inline
  setPush(force: Vector64, p: Vector64): this {
    return this.set(p.y * force.z - p.z * force.y, p.z * force.x - p.x * force.z, p.x * force.y - p.y * force.x, force.x, force.y, force.z);
  }

  @inline
  setTorque(torque: Vector64): this {
    return this.set(torque.x, torque.y, torque.z, 0, 0, 0);
  }

  /** Adds the rate at which a motion `m` changes while the motion `v` carries it. */
  @inline
  addCarriedMotion(v: Spatial, m: Spatial): this {
    return this.set(
      this.ax + (v.ay * m.az - v.az * m.ay),
      this.ay + (v.az * m.ax - v.ax * m.az),
      this.az + (v.ax * m.ay - v.ay * m.ax),
      this.x + (v.ay * m.z - v.az * m.y) + (v.y * m.az - v.z * m.ay),
      this.y + (v.az * m.x - v.ax * m.z) + (v.z * m.ax - v.x * m.az),
      this.z + (v.ax * m.y - v.ay * m.x) + (v.x * m.ay - v.y * m.ax),
    );
  }

  /** The same for a force or a momentum. */
  @inline
  addCarriedForce(v: Spatial, f: Spatial): this {
    return this.set(
      this.ax + (v.ay * f.az - v.az * f.ay) + (v.y * f.z - v.z * f.y),
      this.ay + (v.az * f.ax - v.ax * f.az) + (v.z * f.x - v.x * f.z),
      this.az + (v.ax * f.ay - v.ay * f.ax) + (v.x * f.y - v.y * f.x),
      this.x + (v.ay * f.z - v.az * f.y),
      this.y + (v.az * f.x - v.ax * f.z),
      this.z + (v.ax * f.y - v.ay * f.x),
    );
  }

  @inline
  setMomentum(i: SpatialInertia, m: Spatial): this {
    return this.set(
      i.xx * m.ax + i.xy * m.ay + i.zx * m.az + (i.y * m.z - i.z * m.y),
      i.xy * m.ax + i.yy * m.ay + i.yz * m.az + (i.z * m.x - i.x * m.z),
      i.zx * m.ax + i.yz * m.ay + i.zz * m.az + (i.x * m.y - i.y * m.x),
      i.mass * m.x + (m.ay * i.z - m.az * i.y),
      i.mass * m.y + (m.az * i.x - m.ax * i.z),
      i.mass * m.z + (m.ax * i.y - m.ay * i.x),
    );
  }

  /** For a motion: writes the velocity at a point. */
  @inline
  velocityAt(p: Vector64, into: Vector64): Vector64 {
    return into.set(this.x + (this.ay * p.z - this.az * p.y), this.y + (this.az * p.x - this.ax * p.z), this.z + (this.ax * p.y - this.ay * p.x));
  }

  /** For a force: writes its torque about a point. */
  @inline
  torqueAbout(p: Vector64, into: Vector64): Vector64 {
    return into.set(this.ax + (this.y * p.z - this.z * p.y), this.ay + (this.z * p.x - this.x * p.z), this.az + (this.x * p.y - this.y * p.x));
  }
}

/** The inertia tensor about the origin, the mass × the centre of mass, and the mass. */
@unmanaged
export class SpatialInertia {
  xx: f64;
  yy: f64;
  zz: f64;
  xy: f64;
  yz: f64;
  zx: f64;
  x: f64;
  y: f64;
  z: f64;
  mass: f64;

  @inline
  setPair(index: usize, first: f64, second: f64): void {
    v128.store(changetype<usize>(this) + 16 * index, f64x2(first, second));
  }

  @inline
  copy(other: SpatialInertia): void {
    for (let at: usize = 0; at < offsetof<SpatialInertia>(); at += 16) v128.store(changetype<usize>(this) + at, v128.load(changetype<usize>(other) + at));
  }

  @inline
  add(other: SpatialInertia): void {
    for (let at: usize = 0; at < offsetof<SpatialInertia>(); at += 16) {
      v128.store(changetype<usize>(this) + at, plus(v128.load(changetype<usize>(this) + at), v128.load(changetype<usize>(other) + at)));
    }
  }
}
