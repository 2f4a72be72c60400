// Keeps the volumes of tetrahedra, by XPBD. The volume has a sign, so one that is turned inside out is turned back.
import { allW, allX, allY, allZ } from '../../math/lanes';
import { add, div, greater, lesser, mul, splat, sub, zero } from '../../math/vector';
import { Vectors, vectorsAt } from '../../math/wide';
import { strideOf } from '../../state/memory';
import { TetBlock } from '../../state/plan';
import { gather, scatter } from '../gather';
import { Cloth } from './cloth';

/** Volumes at rest a second: the fastest that a volume is pushed back. One that was crushed would otherwise explode. */
export const MOST_SWELLING: f32 = 10;

/** The four corners, and then the gradient at each. */
const VECTORS = memory.data(8 * offsetof<Vectors>(), 16);

/** Loads one corner of each, less the first. Returns their inverse masses. */
// @inline
function loadCorner(starts: usize, moves: usize, block: usize, corner: i32): v128 {
  const vertices = block + 16 * corner;
  const p0 = add(gather(starts, vertices, 0), gather(moves, vertices, 0));
  const p1 = add(gather(starts, vertices, 1), gather(moves, vertices, 1));
  const p2 = add(gather(starts, vertices, 2), gather(moves, vertices, 2));
  const p3 = add(gather(starts, vertices, 3), gather(moves, vertices, 3));
  const first = vectorsAt(VECTORS, 0);
  if (corner == 0) first.set(allX(p0, p1, p2, p3), allY(p0, p1, p2, p3), allZ(p0, p1, p2, p3));
  else vectorsAt(VECTORS, corner).set(sub(allX(p0, p1, p2, p3), first.x), sub(allY(p0, p1, p2, p3), first.y), sub(allZ(p0, p1, p2, p3), first.z));
  return allW(p0, p1, p2, p3);
}

// @inline
function pushCorner(moves: usize, block: usize, corner: i32, lambda: v128): void {
  const gradient = vectorsAt(VECTORS, 4 + corner);
  scatter(moves, block + 16 * corner, mul(gradient.x, lambda), mul(gradient.y, lambda), mul(gradient.z, lambda), false);
}

export function solveTets(cloth: Cloth, h: f32, isFirst: bool): void {
  const sheet = cloth.sheet;
  const starts = cloth.starts;
  const moves = cloth.moves;
  // The energy is ½·K·V·(ΔV / V)², so with six times the volumes the compliance is 6·V / K.
  const softnessShare = splat(((6 * sheet.volumeCompliance) / (h * h)) as f32);
  const swelling = splat(MOST_SWELLING * h);
  const a = vectorsAt(VECTORS, 4);
  for (let at = sheet.plan + sheet.tetsAt, end = at + sheet.tetBlocks * strideOf<TetBlock>(); at < end; at += strideOf<TetBlock>()) {
    const block = changetype<TetBlock>(at);
    const weightA = loadCorner(starts, moves, at, 0);
    const weightB = loadCorner(starts, moves, at, 1);
    const weightC = loadCorner(starts, moves, at, 2);
    const weightD = loadCorner(starts, moves, at, 3);
    const b = inline.always(vectorsAt(VECTORS, 5).setCross(vectorsAt(VECTORS, 2), vectorsAt(VECTORS, 3)));
    const c = inline.always(vectorsAt(VECTORS, 6).setCross(vectorsAt(VECTORS, 3), vectorsAt(VECTORS, 1)));
    const d = inline.always(vectorsAt(VECTORS, 7).setCross(vectorsAt(VECTORS, 1), vectorsAt(VECTORS, 2)));
    // Minus the gradient at the first corner.
    a.set(add(add(b.x, c.x), d.x), add(add(b.y, c.y), d.y), add(add(b.z, c.z), d.z));
    const volume = b.dot(vectorsAt(VECTORS, 1));
    const weight = add(add(add(mul(weightA, a.dot(a)), mul(weightB, b.dot(b))), add(mul(weightC, c.dot(c)), mul(weightD, d.dot(d)))), splat(1e-30));
    const softness = v128.and(mul(block.rest, softnessShare), f32x4.gt(volume, zero()));
    const wanted = mul(sub(block.rest, volume), div(weight, add(weight, softness)));
    const room = add(isFirst ? zero() : greater(sub(block.last, volume), zero()), mul(block.rest, swelling));
    const change = mul(lesser(wanted, room), block.share);
    // Where the gradients all but vanish, as on a line, the straight model would throw the corners far.
    const lambda = div(change, greater(weight, mul(add(add(weightA, weightB), add(weightC, weightD)), block.leastGradient)));
    block.last = add(volume, change);
    pushCorner(moves, at, 0, f32x4.neg(lambda));
    pushCorner(moves, at, 1, lambda);
    pushCorner(moves, at, 2, lambda);
    pushCorner(moves, at, 3, lambda);
  }
}
