// Strain limiting (Provot, "Deformation Constraints in a Mass-Spring Model to Describe Rigid Cloth Behavior", 1995). Tethers cannot help a cape that is
// curled, so a whip or a kick would ask for several times the substeps. Passes over its aligned link batches alone cost far less.
import { dotLanes } from '../../math/lanes';
import { div, mul, splat, sub, zero } from '../../math/vector';
import { itemAt } from '../../memory/tables';
import { LinkBatch, LinkBatchCold, Quad } from '../../state/cooked';
import { Cloth } from './cloth';
import { moveEnds } from './link-batches';

/** A pass draws each rigid link in to this strain. Aiming below the limit makes the passes end. */
const AIMED_STRAIN: f32 = 0.025;
/** Successive over-relaxation. The passes change no velocity, so it cannot make the cloth shake. */
const RELAXATION: f32 = 1.7;

/** Whether its predictions stretch some rigid link by more than this share. */
export function isOverstretched(cloth: Cloth, strain: f32): bool {
  const deformable = cloth.deformable;
  const predictions = cloth.predictions;
  const batches = changetype<usize>(deformable.linkBatchAt(0));
  const colds = changetype<usize>(deformable.coldDataAt(0));
  const allowed = splat(1 + strain);
  for (let i = 0, count = deformable.linkBatches; i < count; i++) {
    const linkBatch = itemAt<LinkBatch>(batches, i);
    const cold = itemAt<LinkBatchCold>(colds, i);
    const x = linkBatch.span(predictions, 0);
    const y = linkBatch.span(predictions, 1);
    const z = linkBatch.span(predictions, 2);
    const limit = mul(cold.restLength, allowed);
    if (v128.any_true(v128.and(f32x4.gt(dotLanes(x, y, z, x, y, z), mul(limit, limit)), f32x4.eq(cold.compliance, zero())))) return true;
  }
  return false;
}

/** One pass, on its predictions. */
export function limitStrain(cloth: Cloth): void {
  const deformable = cloth.deformable;
  const predictions = cloth.predictions;
  const batches = changetype<usize>(deformable.linkBatchAt(0));
  const colds = changetype<usize>(deformable.coldDataAt(0));
  const aimed = splat(1 + AIMED_STRAIN);
  for (let i = 0, count = deformable.linkBatches; i < count; i++) {
    const linkBatch = itemAt<LinkBatch>(batches, i);
    const cold = itemAt<LinkBatchCold>(colds, i);
    const x = linkBatch.span(predictions, 0);
    const y = linkBatch.span(predictions, 1);
    const z = linkBatch.span(predictions, 2);
    const length = f32x4.sqrt(dotLanes(x, y, z, x, y, z));
    const excess = sub(length, mul(cold.restLength, aimed));
    const isLong = v128.and(f32x4.gt(excess, zero()), f32x4.eq(cold.compliance, zero()));
    moveEnds(
      changetype<Quad>(predictions + linkBatch.a),
      changetype<Quad>(predictions + linkBatch.b),
      x,
      y,
      z,
      v128.and(div(mul(mul(excess, linkBatch.mass), splat(RELAXATION)), length), isLong),
    );
  }
}
