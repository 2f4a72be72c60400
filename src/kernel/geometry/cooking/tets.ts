// Packs a deformable's tetrahedra into blocks of four. The lanes of a block are a quarter of the mesh apart, so they seldom share a vertex.
import { cross } from '../../math/rotation';
import { most } from '../../math/scalar';
import { add, dot, zero } from '../../math/vector';
import { strideOf } from '../../memory/tables';
import { Cell, TetBlock } from '../../state/cooked';
import { Deformable, restBetween } from '../../state/deformable';
import { nodeAt } from '../../state/node';
import { extendCooked } from './storage';

/** The largest fraction of a tetrahedron's distortion that its force may undo in a substep. Beyond that it would overshoot. */
export const MOST_RESPONSE: f32 = 0.4;
/** Seconds: the shortest substep that a solid asks for. */
const LEAST_STEP: f32 = 1.0 / 1920;

export function packTets(deformable: Deformable, count: i32): void {
  deformable.shearResponse = 0;
  const blocks = (deformable.tetBlocks = (count + 3) >> 2);
  deformable.tetsAt = extendCooked(deformable, blocks * strideOf<TetBlock>());
  // Neighbours in the list share vertices, so each block would stall on the one before. A prime stride separates them.
  const stride: i64 = blocks % 13 == 0 ? (blocks % 17 == 0 ? 1 : 17) : 13;
  for (let index = 0; index < 4 * blocks; index++) {
    const first = ((stride * (index >> 2)) % blocks) as i32;
    const tet = first + (index & 3) * blocks;
    const lane = deformable.cooked + deformable.tetsAt + (index >> 2) * strideOf<TetBlock>() + 4 * (index & 3);
    // An empty lane refers to the spare vertex that follows the last.
    for (let corner = 0; corner < 4; corner++)
      store<i32>(lane + 16 * corner, (tet < count ? deformable.cellAt(deformable.triangles + tet).corner(corner) : deformable.vertices) << 4);
    if (tet >= count) continue;
    const cell = deformable.cellAt(deformable.triangles + tet);
    let sharers: f32 = 0;
    for (let other = first; other < count; other += blocks) sharers += f32(sharesVertex(cell, deformable.cellAt(deformable.triangles + other)));
    store<f32>(lane, 1 / sharers, offsetof<TetBlock>('splitFactor'));
    deformable.shearResponse = most(deformable.shearResponse, describeShape(deformable, cell, lane) * sharers);
  }
}

/** Seconds: the substep that its tetrahedra ask for, or 0. */
export function stepForTets(deformable: Deformable): f32 {
  const step = sqrt((MOST_RESPONSE * 6 * deformable.shearCompliance) / deformable.shearResponse) as f32;
  return step < Infinity ? most(step, LEAST_STEP) : 0;
}

/** Returns the sum over its corners of inverse mass × the diagonal of its shape matrix. */
function describeShape(deformable: Deformable, cell: Cell, lane: usize): f32 {
  const volume = volumeAtRest(deformable, cell.a, cell.b, cell.c, cell.d);
  let response: f32 = 0;
  let first = zero();
  for (let i = 0; i < 3; i++) {
    const gradient = gradientAt(deformable, cell, i);
    store<f32>(lane + 16 * i, dot(gradient, gradient) / volume, offsetof<TetBlock>('bb'));
    store<f32>(lane + 16 * i, dot(gradient, gradientAt(deformable, cell, i + 1)) / volume, offsetof<TetBlock>('bc'));
    response += dot(gradient, gradient) * nodeAt(deformable.nodeOf(cell.corner(i + 1))).inverseMass;
    first = add(first, gradient);
  }
  store<f32>(lane, volume, offsetof<TetBlock>('rest'));
  return (response + dot(first, first) * nodeAt(deformable.nodeOf(cell.a)).inverseMass) / volume;
}

/** The gradient of the rest volume with respect to one of the last three corners. */
function gradientAt(deformable: Deformable, cell: Cell, index: i32): v128 {
  return cross(restBetween(deformable, cell.a, cell.corner(1 + ((index + 1) % 3))), restBetween(deformable, cell.a, cell.corner(1 + ((index + 2) % 3))));
}

/** Six times the rest volume of a tetrahedron. */
export function volumeAtRest(deformable: Deformable, a: i32, b: i32, c: i32, d: i32): f32 {
  return dot(restBetween(deformable, a, b), cross(restBetween(deformable, a, c), restBetween(deformable, a, d)));
}

function sharesVertex(cell: Cell, other: Cell): bool {
  for (let corner = 0; corner < 4; corner++) if (v128.any_true(i32x4.eq(v128.load(changetype<usize>(cell)), i32x4.splat(other.corner(corner))))) return true;
  return false;
}
