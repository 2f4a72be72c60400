// Dense rows of f64, and symmetric matrices that keep their lower triangle in such rows. A row is padded to whole pairs, and spans are in bytes.
// A matrix is factored from its last row to its first, an order in which a tree has no fill-in (Featherstone, "Efficient Factorization of the
// Joint-Space Inertia Matrix for Branched Kinematic Trees", 2005). Zeros are skipped, so a contact between two branches needs no special case.
import { both, plus, times } from './f64x2';
import { most64 } from './scalar';

// @inline
export function addSpan(to: usize, row: usize, begin: usize, end: usize, factor: f64): void {
  const by = both(factor);
  for (let at = begin; at < end; at += 16) v128.store(to + at, plus(v128.load(to + at), times(v128.load(row + at), by)));
}

// @inline
export function dotSpan(a: usize, b: usize, begin: usize, end: usize): f64 {
  let sum = both(0);
  for (let at = begin; at < end; at += 16) sum = plus(sum, times(v128.load(a + at), v128.load(b + at)));
  return f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1);
}

// @inline
export function copySpan(to: usize, row: usize, end: usize): void {
  for (let at: usize = 0; at < end; at += 16) v128.store(to + at, v128.load(row + at));
}

/** A system of equations whose matrix is a mass matrix with more added to it. */
@unmanaged
export class DenseSystem {
  count: i32;
  /** Bytes in a row. */
  stride: usize;
  masses: usize;
  matrix: usize;
  pivots: usize;
  /** The right-hand side, and then the solution. */
  steps: usize;

  resetMatrix(): void {
    const stride = this.stride;
    for (let end: usize = 8, row: usize = 0; end <= ((8 * this.count) as usize); end += 8, row += stride) copySpan(this.matrix + row, this.masses + row, end);
  }

  /** Factors the matrix in place into Lᵀ·D·L. Each row is left as D·L, with 0 on the diagonal. */
  factor(): void {
    const stride = this.stride;
    const matrix = this.matrix;
    for (let index = this.count - 1; index >= 0; index--) {
      const diagonal: usize = 8 * index;
      const row = matrix + stride * index;
      // The floor keeps rounding from cancelling the whole pivot.
      const inverse = 1 / most64(load<f64>(row + diagonal), 1e-9 * load<f64>(this.masses + stride * index + diagonal));
      store<f64>(this.pivots + diagonal, inverse);
      store<f64>(row + diagonal, 0);
      for (let at: usize = 0, other = matrix; at < diagonal; at += 8, other += stride) {
        const entry = load<f64>(row + at);
        if (entry != 0) addSpan(other, row, 0, at + 8, -entry * inverse);
      }
    }
  }

  /** Replaces the right-hand side with the solution. */
  substitute(): void {
    const steps = this.steps;
    const stride = this.stride;
    const pivots = this.pivots;
    const end: usize = 8 * this.count;
    let row = this.matrix + stride * this.count;
    for (let diagonal = end; diagonal > 0;) {
      diagonal -= 8;
      row -= stride;
      addSpan(steps, row, 0, diagonal, -load<f64>(steps + diagonal) * load<f64>(pivots + diagonal));
    }
    for (let diagonal: usize = 0; diagonal < end; diagonal += 8, row += stride) {
      store<f64>(steps + diagonal, (load<f64>(steps + diagonal) - dotSpan(row, steps, 0, diagonal)) * load<f64>(pivots + diagonal));
    }
  }
}
