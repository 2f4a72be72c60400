// A world position in f64, with which several records begin.
import { narrowedPairs, zOf } from '../math/vector';

/** A point in the world. */
@unmanaged
export class Place {
  x: f64;
  y: f64;
  z: f64;

  /** x and y are stored as one, since a load of both could not be forwarded from two stores. */
  @inline
  set(x: f64, y: f64, z: f64): void {
    v128.store(changetype<usize>(this), f64x2(x, y));
    this.z = z;
  }

  @inline
  get narrowed(): v128 {
    return narrowedPairs(v128.load(changetype<usize>(this)), v128.load64_zero(changetype<usize>(this), 16));
  }

  @inline
  widen(from: v128): void {
    v128.store(changetype<usize>(this), f64x2.promote_low_f32x4(from));
    this.z = zOf(from);
  }

  @inline
  shift(by: v128): void {
    v128.store(changetype<usize>(this), f64x2.add(v128.load(changetype<usize>(this)), f64x2.promote_low_f32x4(by)));
    this.z += zOf(by);
  }

  /** The vector to another: subtracted in f64, so it is as exact far from the origin as near it. */
  @inline
  to(other: Place): v128 {
    const from = changetype<usize>(this);
    const to = changetype<usize>(other);
    return narrowedPairs(f64x2.sub(v128.load(to), v128.load(from)), f64x2.sub(v128.load64_zero(to, 16), v128.load64_zero(from, 16)));
  }
}

/** Views any three f64 in a row as a Place. */
// @inline
export function placeAt(address: usize): Place {
  return changetype<Place>(address);
}
