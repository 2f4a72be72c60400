// Vectors of four items at once, kept in memory. These calls are for code that runs once a tick, and should read plainly.
import { allW, allX, allY, allZ, dotLanes, highHalves, lowHalves, zipHigh, zipLow } from './lanes';
import { add, div, greater, lesser, mul, splat, sub } from './vector';

/** A vector for each of four lanes. */
@unmanaged
export class Vectors {
  x: v128;
  y: v128;
  z: v128;

  @inline
  set(x: v128, y: v128, z: v128): void {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  @inline
  dot(other: Vectors): v128 {
    return dotLanes(this.x, this.y, this.z, other.x, other.y, other.z);
  }

  /** Reads one v128 from each of four addresses, which are listed at `sources`, plus `offset`. Returns their fourth components. */
  gather(sources: usize, offset: usize): v128 {
    const v0 = v128.load(load<usize>(sources) + offset);
    const v1 = v128.load(load<usize>(sources, 4) + offset);
    const v2 = v128.load(load<usize>(sources, 8) + offset);
    const v3 = v128.load(load<usize>(sources, 12) + offset);
    this.set(allX(v0, v1, v2, v3), allY(v0, v1, v2, v3), allZ(v0, v1, v2, v3));
    return allW(v0, v1, v2, v3);
  }

  /** The reverse of `gather`, with `w` as the fourth components. */
  scatter(targets: usize, offset: usize, w: v128): void {
    const xyLow = zipLow(this.x, this.y);
    const xyHigh = zipHigh(this.x, this.y);
    const zwLow = zipLow(this.z, w);
    const zwHigh = zipHigh(this.z, w);
    v128.store(load<usize>(targets) + offset, lowHalves(xyLow, zwLow));
    v128.store(load<usize>(targets, 4) + offset, highHalves(xyLow, zwLow));
    v128.store(load<usize>(targets, 8) + offset, lowHalves(xyHigh, zwHigh));
    v128.store(load<usize>(targets, 12) + offset, highHalves(xyHigh, zwHigh));
  }

  setCross(a: Vectors, b: Vectors): this {
    this.set(sub(mul(a.y, b.z), mul(a.z, b.y)), sub(mul(a.z, b.x), mul(a.x, b.z)), sub(mul(a.x, b.y), mul(a.y, b.x)));
    return this;
  }

  setScaled(a: Vectors, factor: v128): this {
    this.set(mul(a.x, factor), mul(a.y, factor), mul(a.z, factor));
    return this;
  }

  clampLength(limit: v128): this {
    const squared = this.dot(this);
    if (i32x4.all_true(f32x4.le(squared, mul(limit, limit)))) return this;
    return this.setScaled(this, lesser(div(limit, greater(f32x4.sqrt(squared), splat(1e-18))), splat(1)));
  }

  addScaled(a: Vectors, factor: v128): this {
    this.set(add(this.x, mul(a.x, factor)), add(this.y, mul(a.y, factor)), add(this.z, mul(a.z, factor)));
    return this;
  }
}

/** An element of an array of Vectors. With index 0, it views any three consecutive v128 fields as Vectors. */
// @inline
export function vectorsAt(base: usize, index: i32): Vectors {
  return changetype<Vectors>(base + offsetof<Vectors>() * index);
}
