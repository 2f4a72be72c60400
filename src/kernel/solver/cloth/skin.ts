// Keeps skinned cloth within its freedom and outside its limbs. That comes last in each substep, so nothing else undoes it.
import { ALLOWED_STRAIN } from '../../islands/substeps';
import { decayOf } from '../../math/functions';
import { laneVector } from '../../math/lanes';
import { scale, sub, zero } from '../../math/vector';
import { Vectors } from '../../math/wide';
import { itemAt } from '../../memory/tables';
import { Quad } from '../../state/cooked';
import { nodeAt } from '../../state/node';
import { settings } from '../../state/settings';
import { skinAt } from '../../state/skin';
import { Batch } from '../batch/batch';
import { Cloth } from './cloth';
import { findLimbs, holdOutsideLimbs, Limb, moveLimb } from './limbs';
import { fillSkinQuads, limitToSkin, SkinWork, startSkinWork } from './skin-quads';
import { isOverstretched, limitStrain } from './strain-limit';

/** Of strain limiting, in an interval. A skin may ask for what no cloth can do, as when it draws two pins apart. */
const MOST_ROUNDS = 16;
/** Over the links. The skin and the limbs are then met again. */
const PASSES_IN_A_ROUND = 2;
/** What is left after those is worth more substeps only above this. */
const TOLERATED_STRAIN: f32 = 0.08;

/** Its predictions hold where its vertices start, from its leader. */
export function prepareSkin(batch: Batch, cloth: Cloth): void {
  const deformable = cloth.deformable;
  const skin = skinAt(deformable.skin);
  const work = startSkinWork(skin, skin.tickMotion, deformable.quads, cloth.predictions);
  fillSkinQuads(work, work.motion.to(nodeAt(deformable.leader)), deformable.quads, 1);
  if (skin.damping > 0) dampToSkin(batch, cloth, work);
  if (!skin.isTurning) findLimbs(work);
  cloth.skin = changetype<usize>(work);
}

function dampToSkin(batch: Batch, cloth: Cloth, work: SkinWork): void {
  const lost = (1 - decayOf(work.skin.damping * batch.seconds)) as f32;
  const rate = (1 / settings().fixedDt) as f32;
  for (let place = 0; place < 4 * work.count; place++) {
    const slot = load<usize>(cloth.slots + 4 * place);
    const travel = laneVector(changetype<usize>(work.quadAt(place >> 2).travel) + 4 * (place & 3), 0);
    if (batch.isFree(slot)) batch.addFiniteVelocity(slot, scale(sub(scale(travel, rate), batch.velocity(slot)), lost));
  }
}

/** Moves its predictions. `offsets` are quads of where the vertices began the substep, or 0 for no friction. */
export function holdToSkin(batch: Batch, cloth: Cloth, offsets: usize): void {
  const work = changetype<SkinWork>(cloth.skin);
  const time: f32 = batch.isProjecting ? 0 : (batch.substep as f32) * batch.h;
  work.share = ((settings().intervalStart + time) / settings().fixedDt) as f32;
  work.offsets = offsets;
  limitToSkin(work);
  for (let limb = changetype<Limb | null>(work.limbs); limb != null; limb = limb!.next) moveLimb(work, limb, time, batch.h);
  holdOutsideLimbs(work);
}

/**
 * After the substeps, whose last has left its predictions where the vertices are: takes the stretch out of cloth on a skin that moves, with no change
 * of velocity. Returns whether it has, so that the cloth needs no more substeps. It cannot while there are contacts that it might undo.
 */
export function limitSkinnedStrain(batch: Batch, cloth: Cloth): bool {
  const work = changetype<SkinWork>(cloth.skin);
  const deformable = cloth.deformable;
  if (!work.skin.isMoving || !deformable.isOutOfGrid || deformable.linkBatches == 0 || cloth.selfCollision != 0) return false;
  if (!isOverstretched(cloth, ALLOWED_STRAIN)) return true;
  work.offsets = 0;
  let isLimited: bool = false;
  for (let round = 0; !isLimited && round < MOST_ROUNDS; round++) {
    for (let pass = 0; pass < PASSES_IN_A_ROUND; pass++) limitStrain(cloth);
    limitToSkin(work);
    holdOutsideLimbs(work);
    isLimited = !isOverstretched(cloth, ALLOWED_STRAIN);
  }
  for (let quad = 0; quad < work.count; quad++) {
    changetype<Vectors>(itemAt<Quad>(cloth.predictions, quad)).scatter(cloth.slots + 16 * quad, batch.offsets, zero());
  }
  v128.store(batch.offsets, zero());
  return isLimited || !isOverstretched(cloth, TOLERATED_STRAIN);
}
