// Cross products, quaternions (x, y, z, w) and 3×3 matrices, on the vectors of ./vector.ts.
import { cosineOf, sineOf } from './functions';
import { allX, allY, allZ, highHalves, lowHalves, splatW, zipHigh, zipLow } from './lanes';
import { add, dot, greater, mul, scale, sub, vector, weighted, withoutW, withW, wOf, xOf, yOf, zero, zOf } from './vector';

// @inline
export function cycled(v: v128): v128 {
  return f32x4.shuffle(v, v, 1, 2, 0, 3);
}

// @inline
export function cross(a: v128, b: v128): v128 {
  return withoutW(cycled(sub(mul(a, cycled(b)), mul(cycled(a), b))));
}

/** A unit vector at a right angle to a unit vector. */
export function perpendicularTo(v: v128): v128 {
  const across = abs(xOf(v)) > 0.6 ? vector(yOf(v), -xOf(v), 0) : vector(0, zOf(v), -yOf(v));
  return scale(across, 1 / sqrt<f32>(dot(across, across)));
}

// @inline
export function rotate(q: v128, v: v128): v128 {
  const twice = scale(cross(q, v), 2);
  return add(add(v, mul(twice, splatW(q))), cross(q, twice));
}

// @inline
export function inverseOf(q: v128): v128 {
  return mul(q, f32x4(-1, -1, -1, 1));
}

/** The rotation by `b` and then by `a`. */
export function multiply(a: v128, b: v128): v128 {
  return withW(add(add(mul(a, splatW(b)), mul(b, splatW(a))), cross(a, b)), wOf(a) * wOf(b) - dot(a, b));
}

/** The same product, normalised. */
export function compose(a: v128, b: v128): v128 {
  return normalized(inline.always(multiply(a, b)));
}

// @inline
export function normalized(q: v128): v128 {
  return scale(q, 1 / sqrt<f32>(dot(q, q) + wOf(q) * wOf(q)));
}

/** A share of the way from `a` to `b` along the shorter arc, by normalised linear interpolation. */
// @inline
export function blendRotations(a: v128, b: v128, share: f32): v128 {
  return normalized(add(scale(a, 1 - share), scale(b, copysign<f32>(share, dot(a, b) + wOf(a) * wOf(b)))));
}

/** Cayley's quaternion for a rotation vector (axis × angle), not normalised. It falls short of the angle by a twelfth of its cube. */
// @inline
export function cayley(deltaRotation: v128): v128 {
  return withW(scale(deltaRotation, 0.5), 1);
}

/** Rotates `q` further by a rotation vector (axis × angle). It falls short of the angle by a 120th of its fifth power. */
export function integrateSmallRotation(q: v128, deltaRotation: v128): v128 {
  return compose(cayley(scale(deltaRotation, dot(deltaRotation, deltaRotation) / 12 + 1)), q);
}

/** The same, for any angle. */
export function integrateRotation(q: v128, deltaRotation: v128): v128 {
  const squared = dot(deltaRotation, deltaRotation) * 0.25;
  // Padé's form of tan(x) / x, for half the angle. Up to here it is exact in f32.
  if (squared < 0.04) return compose(cayley(scale(deltaRotation, (squared - 15) / (squared * 6 - 15))), q);
  const half = sqrt<f32>(squared);
  return compose(withW(scale(deltaRotation, (sineOf(half) as f32) / (half + half)), cosineOf(half) as f32), q);
}

/** The dot products of three vectors with one. */
// @inline
export function dots(a: v128, b: v128, c: v128, by: v128): v128 {
  const low = zipLow(mul(a, by), mul(b, by));
  const third = mul(c, by);
  const thirdLow = zipLow(third, zero());
  return add(add(lowHalves(low, thirdLow), highHalves(low, thirdLow)), lowHalves(zipHigh(mul(a, by), mul(b, by)), zipHigh(third, zero())));
}

/** A 3×3 matrix, as three columns. */
@unmanaged
export class Matrix {
  u: v128;
  v: v128;
  w: v128;

  @inline
  times(by: v128): v128 {
    return weighted(this.u, this.v, this.w, by);
  }

  @inline
  transposedTimes(by: v128): v128 {
    return dots(this.u, this.v, this.w, by);
  }

  @inline
  get trace(): f32 {
    return xOf(this.u) + yOf(this.v) + zOf(this.w);
  }

  @inline
  column(index: i32): v128 {
    return v128.load(changetype<usize>(this) + 16 * index);
  }

  @inline
  setColumn(index: i32, value: v128): void {
    v128.store(changetype<usize>(this) + 16 * index, value);
  }
}

// @inline
export function unitAxis(index: i32): v128 {
  return v128.and(i32x4.eq(i32x4.splat(index), i32x4(0, 1, 2, 3)), f32x4(1, 1, 1, 0));
}

/** One component of a vector, by an index that is not a constant. */
// @inline
export function componentOf(v: v128, index: i32): f32 {
  return xOf(i8x16.swizzle(v, i32x4.splat(0x03020100 + 0x04040404 * index)));
}

/** The index of the greatest component. */
// @inline
export function largestOf(v: v128): i32 {
  // Bit 0 is for x ≥ z, bit 1 for y ≥ x, and bit 2 for y ≥ z. No branch, since none could be predicted.
  const bits = i32x4.bitmask(f32x4.ge(f32x4.shuffle(v, v, 0, 1, 1, 3), f32x4.shuffle(v, v, 2, 0, 2, 3)));
  return select<i32>(1, 2 - 2 * (bits & 1), (bits & 6) == 6);
}

/** The greatest component. */
// @inline
export function mostOf(v: v128): f32 {
  return xOf(greater(greater(v, f32x4.shuffle(v, v, 1, 1, 1, 1)), f32x4.shuffle(v, v, 2, 2, 2, 2)));
}

/** Takes a symmetric tensor from a body's frame to the world's: R·tensor·Rᵀ. */
export function rotateTensor(tensor: Matrix, q: v128, into: Matrix): void {
  const u = rotate(q, vector(1, 0, 0));
  const v = rotate(q, vector(0, 1, 0));
  transformTensor(tensor, u, v, cross(u, v), into);
}

/** The same, given the body's axes. */
// @inline
export function transformTensor(tensor: Matrix, u: v128, v: v128, w: v128, into: Matrix): void {
  const first = weighted(u, v, w, tensor.u);
  const second = weighted(u, v, w, tensor.v);
  const third = weighted(u, v, w, tensor.w);
  into.u = weighted(first, second, third, allX(u, v, w, w));
  into.v = weighted(first, second, third, allY(u, v, w, w));
  into.w = weighted(first, second, third, allZ(u, v, w, w));
}

/** Inverts a symmetric matrix. Its entries are about `size`, and dividing by that keeps the determinant in range. */
export function invert(matrix: Matrix, into: Matrix, size: f32): void {
  const u = scale(matrix.u, 1 / size);
  const v = scale(matrix.v, 1 / size);
  const w = scale(matrix.w, 1 / size);
  const determinant = dot(u, cross(v, w));
  const factor: f32 = determinant > 0 ? 1 / (determinant * size) : (0 as f32);
  into.u = scale(cross(v, w), factor);
  into.v = scale(cross(w, u), factor);
  into.w = scale(cross(u, v), factor);
}
