// Sparse block Cholesky over a group, in the order of ./order.ts: A = L·D·Lᵀ, with 3×3 blocks.
// On a tree this is the linear-time elimination of Baraff, "Linear-Time Dynamics using Lagrange Multipliers", 1996.
// It uses triangular solves and never an inverse, which a stiffness 10¹³ times a mass would ruin.
import { most64 } from '../../math/scalar';
import { MatrixBlock, Group, Vertex } from './records';

export function factor(group: Group): void {
  for (let vertex = group.first; vertex != null; vertex = vertex!.next) {
    factorDiagonal(vertex);
    for (let matrixBlock = vertex.column; matrixBlock != null; matrixBlock = matrixBlock!.nextInColumn) reduce(vertex, matrixBlock);
    for (let fill = vertex.fills; fill != null; fill = fill!.next) {
      const isInOrder = fill.first.b == fill.target.a;
      subtractProduct(fill.target, vertex, isInOrder ? fill.first : fill.second, isInOrder ? fill.second : fill.first);
    }
  }
}

/** No pivot is truly below the vertex's mass, so that is the floor against rounding. */
// @inline
function factorDiagonal(v: Vertex): void {
  const first = 1 / most64(v.xx, v.mass);
  const yx = v.yx * first;
  const zx = v.zx * first;
  const second = 1 / most64(v.yy - yx * v.yx, v.mass);
  const reduced = v.zy - zx * v.yx;
  const zy = reduced * second;
  v.zz = 1 / most64(v.zz - zx * v.zx - zy * reduced, v.mass);
  v.xx = first;
  v.yy = second;
  v.yx = yx;
  v.zx = zx;
  v.zy = zy;
}

/** Turns a matrix block B into Y = L⁻¹·B, and takes Yᵀ·D⁻¹·Y from the diagonal block at its far end. */
// @inline
function reduce(v: Vertex, c: MatrixBlock): void {
  const xx = c.xx;
  const xy = c.xy;
  const xz = c.xz;
  const yx = (c.yx -= v.yx * xx);
  const yy = (c.yy -= v.yx * xy);
  const yz = (c.yz -= v.yx * xz);
  const zx = (c.zx -= v.zx * xx + v.zy * yx);
  const zy = (c.zy -= v.zx * xy + v.zy * yy);
  const zz = (c.zz -= v.zx * xz + v.zy * yz);
  const px = v.xx;
  const py = v.yy;
  const pz = v.zz;
  const far = c.b;
  far.xx -= xx * xx * px + yx * yx * py + zx * zx * pz;
  far.yx -= xy * xx * px + yy * yx * py + zy * zx * pz;
  far.yy -= xy * xy * px + yy * yy * py + zy * zy * pz;
  far.zx -= xz * xx * px + yz * yx * py + zz * zx * pz;
  far.zy -= xz * xy * px + yz * yy * py + zz * zy * pz;
  far.zz -= xz * xz * px + yz * yz * py + zz * zz * pz;
}

/** target −= leftᵀ·D⁻¹·right, one row at a time. */
function subtractProduct(target: MatrixBlock, v: Vertex, left: MatrixBlock, right: MatrixBlock): void {
  for (let row: usize = 0; row < 3; row++) {
    const column = changetype<usize>(left) + 8 * row;
    const x = load<f64>(column) * v.xx;
    const y = load<f64>(column, 24) * v.yy;
    const z = load<f64>(column, 48) * v.zz;
    const out = changetype<MatrixBlock>(changetype<usize>(target) + 24 * row);
    out.xx -= x * right.xx + y * right.yx + z * right.zx;
    out.xy -= x * right.xy + y * right.yy + z * right.zy;
    out.xz -= x * right.xz + y * right.yz + z * right.zz;
  }
}

/** Replaces the right-hand side in each vertex's `step` with the solution, and adds that to its displacement. */
export function substitute(group: Group): void {
  for (let v = group.first; v != null; v = v!.next) {
    v.stepY -= v.yx * v.stepX;
    v.stepZ -= v.zx * v.stepX + v.zy * v.stepY;
    const x = v.stepX * v.xx;
    const y = v.stepY * v.yy;
    const z = v.stepZ * v.zz;
    for (let c = v.column; c != null; c = c!.nextInColumn) {
      const far = c.b;
      far.stepX -= c.xx * x + c.yx * y + c.zx * z;
      far.stepY -= c.xy * x + c.yy * y + c.zy * z;
      far.stepZ -= c.xz * x + c.yz * y + c.zz * z;
    }
  }
  for (let v = group.last; v != null; v = v!.previous) {
    let x = v.stepX;
    let y = v.stepY;
    let z = v.stepZ;
    for (let c = v.column; c != null; c = c!.nextInColumn) {
      const far = c.b;
      x -= c.xx * far.stepX + c.xy * far.stepY + c.xz * far.stepZ;
      y -= c.yx * far.stepX + c.yy * far.stepY + c.yz * far.stepZ;
      z -= c.zx * far.stepX + c.zy * far.stepY + c.zz * far.stepZ;
    }
    z *= v.zz;
    y = y * v.yy - v.zy * z;
    x = x * v.xx - v.yx * y - v.zx * z;
    v.stepX = x;
    v.stepY = y;
    v.stepZ = z;
    v.moveX += x;
    v.moveY += y;
    v.moveZ += z;
  }
}
