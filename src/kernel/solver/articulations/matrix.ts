// Builds an articulation's matrix, Σ Jᵀ·K·J over its masses and contacts.
import { both, dot64, minus, plus, times } from '../../math/f64x2';
import { xOf, yOf, zOf } from '../../math/vector';
import { Articulation, PAIR_BYTES } from '../direct/articulation-records';
import { Vertex } from '../direct/records';

/** The address of the first component of a Jacobian's column. Each next component is 16 bytes on. */
// @inline
export function columnOf(jacobian: usize, index: i32): usize {
  return jacobian + PAIR_BYTES * (index >> 1) + 8 * (index & 1);
}

/** Adds `sign` × the Jacobian of the point at the end of an arm, for the degrees of freedom before `end`. */
export function addCarried(into: usize, jacobian: usize, end: i32, arm: v128, sign: f64): void {
  const armX = both(xOf(arm));
  const armY = both(yOf(arm));
  const armZ = both(zOf(arm));
  for (let at = jacobian; end > 0; end -= 2, at += PAIR_BYTES, into += PAIR_BYTES) {
    const x = v128.load(at, 48);
    const y = v128.load(at, 64);
    const z = v128.load(at, 80);
    addAt(into, plus(v128.load(at), minus(times(y, armZ), times(z, armY))), sign);
    addAt(into + 16, plus(v128.load(at, 16), minus(times(z, armX), times(x, armZ))), sign);
    addAt(into + 32, plus(v128.load(at, 32), minus(times(x, armY), times(y, armX))), sign);
    addAt(into + 48, x, sign);
    addAt(into + 64, y, sign);
    addAt(into + 80, z, sign);
  }
}

// @inline
function addAt(at: usize, pair: v128, factor: f64): void {
  v128.store(at, plus(v128.load(at), times(pair, both(factor))));
}

/** Adds Jᵀ·K·J, where K is the diagonal block of a vertex. `jacobian` points at the translation components or at the rotation components. */
export function addProduct(articulation: Articulation, matrix: usize, jacobian: usize, end: i32, block: Vertex): void {
  for (let index = 0; index < end; index++, matrix += articulation.stride) {
    const column = columnOf(jacobian, index);
    const x = load<f64>(column);
    const y = load<f64>(column, 16);
    const z = load<f64>(column, 32);
    if (x == 0 && y == 0 && z == 0) continue;
    const kx = both(block.xx * x + block.yx * y + block.zx * z);
    const ky = both(block.yx * x + block.yy * y + block.zy * z);
    const kz = both(block.zx * x + block.zy * y + block.zz * z);
    for (let at = jacobian, to = matrix; at <= column; at += PAIR_BYTES, to += 16) {
      v128.store(to, plus(v128.load(to), dot64(kx, ky, kz, v128.load(at), v128.load(at, 16), v128.load(at, 32))));
    }
  }
}
