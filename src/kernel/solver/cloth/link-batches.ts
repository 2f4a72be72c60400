// Solves the aligned link batches and the tethers of a deformable, on its predicted positions. The links follow XPBD, as in ../links/solve.ts.
import { dotLanes } from '../../math/lanes';
import { add, div, greater, mul, splat, sub, zero } from '../../math/vector';
import { strideOf } from '../../memory/tables';
import { LinkBatch, Quad } from '../../state/cooked';
import { Batch } from '../batch/batch';
import { Cloth } from './cloth';
import { solveTethers } from './tethers';

export function iterateDeformable(batch: Batch, cloth: Cloth): void {
  for (let pass = 0; pass < batch.iterations; pass++) {
    for (let rank = 0; cloth.tethers != 0 && rank < 2; rank++) solveTethers(batch, cloth, rank);
    runPass(cloth, batch.substep == 1 && pass == 0);
  }
}

function runPass(cloth: Cloth, isFirst: bool): void {
  const predictions = cloth.predictions;
  const kept = isFirst ? zero() : i32x4.splat(-1);
  const leastLength = splat(1e-12);
  for (
    let at = changetype<usize>(cloth.deformable.linkBatchAt(0)), end = at + cloth.deformable.linkBatches * strideOf<LinkBatch>();
    at < end;
    at += strideOf<LinkBatch>()
  ) {
    const linkBatch = changetype<LinkBatch>(at);
    const x = linkBatch.span(predictions, 0);
    const y = linkBatch.span(predictions, 1);
    const z = linkBatch.span(predictions, 2);
    const length = f32x4.sqrt(dotLanes(x, y, z, x, y, z));
    const error = sub(length, linkBatch.restLength);
    const lambda = mul(greater(error, mul(error, linkBatch.compressionShare)), linkBatch.mass);
    const factor = div(lambda, add(length, leastLength));
    moveEnds(changetype<Quad>(predictions + linkBatch.a), changetype<Quad>(predictions + linkBatch.b), x, y, z, factor);
    linkBatch.lambdaSum = add(v128.and(linkBatch.lambdaSum, kept), lambda);
  }
}

/** Draws the ends of four links together, by `factor` × their inverse masses × the vectors between them. */
// @inline
export function moveEnds(a: Quad, b: Quad, x: v128, y: v128, z: v128, factor: v128): void {
  const shareA = mul(factor, a.w);
  const shareB = mul(factor, b.w);
  // One after the other, since a shifted `b` overlaps its own next field, and may overlap `a`.
  a.x = sub(a.x, mul(x, shareA));
  a.y = sub(a.y, mul(y, shareA));
  a.z = sub(a.z, mul(z, shareA));
  b.x = add(b.x, mul(x, shareB));
  b.y = add(b.y, mul(y, shareB));
  b.z = add(b.z, mul(z, shareB));
}
