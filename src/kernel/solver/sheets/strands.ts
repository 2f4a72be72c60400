// Solves the strands and tethers of a sheet, on its predictions. The maths is that of a link in ../links.ts.
import { dotLanes } from '../../math/lanes';
import { add, div, greater, mul, splat, sub, zero } from '../../math/vector';
import { strideOf } from '../../state/memory';
import { Quad, Strand } from '../../state/plan';
import { Batch } from '../batch';
import { Cloth } from './cloth';
import { solveTethers } from './tethers';

export function projectSheet(batch: Batch, cloth: Cloth): void {
  for (let pass = 0; pass < batch.iterations; pass++) {
    for (let rank = 0; cloth.tethers != 0 && rank < 2; rank++) solveTethers(batch, cloth, rank);
    runPass(cloth, batch.substep == 1 && pass == 0);
  }
}

function runPass(cloth: Cloth, isFirst: bool): void {
  const predictions = cloth.predictions;
  const kept = isFirst ? zero() : i32x4.splat(-1);
  const leastLength = splat(1e-12);
  for (let at = changetype<usize>(cloth.sheet.strandAt(0)), end = at + cloth.sheet.strands * strideOf<Strand>(); at < end; at += strideOf<Strand>()) {
    const strand = changetype<Strand>(at);
    const a = changetype<Quad>(predictions + strand.a);
    const b = changetype<Quad>(predictions + strand.b);
    const weightA = a.w;
    const weightB = b.w;
    const x = add(strand.x, sub(a.x, b.x));
    const y = add(strand.y, sub(a.y, b.y));
    const z = add(strand.z, sub(a.z, b.z));
    const length = f32x4.sqrt(dotLanes(x, y, z, x, y, z));
    const error = sub(length, strand.restLength);
    const lambda = mul(greater(error, mul(error, strand.push)), strand.mass);
    const factor = div(lambda, add(length, leastLength));
    strand.total = add(v128.and(strand.total, kept), lambda);
    const shareA = mul(factor, weightA);
    const shareB = mul(factor, weightB);
    // One after the other, since a shifted `b` overlaps its own next field, and may overlap `a`.
    a.x = sub(a.x, mul(x, shareA));
    a.y = sub(a.y, mul(y, shareA));
    a.z = sub(a.z, mul(z, shareA));
    b.x = add(b.x, mul(x, shareB));
    b.y = add(b.y, mul(y, shareB));
    b.z = add(b.z, mul(z, shareB));
  }
}
