// Deals a sheet's tetrahedra into blocks. The lanes of a block are a quarter of the mesh apart, so they seldom share a vertex.
import { cross } from '../math/rotation';
import { dot } from '../math/vector';
import { strideOf } from '../state/memory';
import { Cell, TetBlock } from '../state/plan';
import { Sheet } from '../state/sheet';
import { restBetween } from './mesh';
import { extendPlan } from './storage';

/** The square of the share that it is of a gradient at rest. */
const LEAST_GRADIENT: f32 = 0.01;

export function dealTets(sheet: Sheet, count: i32): void {
  const blocks = (sheet.tetBlocks = (count + 3) >> 2);
  sheet.tetsAt = extendPlan(sheet, blocks * strideOf<TetBlock>());
  // Neighbours in the list share vertices, and one block would wait for the last. A prime stride parts them.
  const stride: i64 = blocks % 13 == 0 ? (blocks % 17 == 0 ? 1 : 17) : 13;
  for (let index = 0; index < 4 * blocks; index++) {
    const first = ((stride * (index >> 2)) % blocks) as i32;
    const tet = first + (index & 3) * blocks;
    const lane = sheet.plan + sheet.tetsAt + (index >> 2) * strideOf<TetBlock>() + 4 * (index & 3);
    // An empty lane is at the spare vertex that follows the last.
    for (let corner = 0; corner < 4; corner++) store<i32>(lane + 16 * corner, (tet < count ? sheet.cellAt(sheet.facets + tet).corner(corner) : sheet.vertices) << 4);
    if (tet >= count) continue;
    const cell = sheet.cellAt(sheet.facets + tet);
    let sharers: f32 = 0;
    for (let other = first; other < count; other += blocks) sharers += f32(sharesVertex(cell, sheet.cellAt(sheet.facets + other)));
    store<f32>(lane, volumeAtRest(sheet, cell.a, cell.b, cell.c, cell.d), offsetof<TetBlock>('rest'));
    store<f32>(lane, 1 / sharers, offsetof<TetBlock>('share'));
    const face = cross(restBetween(sheet, cell.a, cell.b), restBetween(sheet, cell.a, cell.c));
    store<f32>(lane, dot(face, face) * LEAST_GRADIENT, offsetof<TetBlock>('leastGradient'));
  }
}

/** Six times the true one. */
export function volumeAtRest(sheet: Sheet, a: i32, b: i32, c: i32, d: i32): f32 {
  return dot(restBetween(sheet, a, b), cross(restBetween(sheet, a, c), restBetween(sheet, a, d)));
}

function sharesVertex(cell: Cell, other: Cell): bool {
  for (let corner = 0; corner < 4; corner++) if (v128.any_true(i32x4.eq(v128.load(changetype<usize>(cell)), i32x4.splat(other.corner(corner))))) return true;
  return false;
}
