// Keeps skinned cloth within its freedom and outside its limbs. That comes last in each substep, so nothing else undoes it.
import { decayOf } from '../../math/functions';
import { integrateRotation } from '../../math/rotation';
import { scale, sub } from '../../math/vector';
import { NONE } from '../../memory/tables';
import { pathOffset } from '../../state/input';
import { nodeAt } from '../../state/node';
import { rigidOf } from '../../state/rigid';
import { settings } from '../../state/settings';
import { skinAt } from '../../state/skin';
import { Batch } from '../batch/batch';
import { Cloth } from './cloth';
import { findLimbs, holdOutsideLimbs, Limb, placeLimb } from './limbs';
import { fillSkinLane, limitToSkin, SkinWork, startSkinWork } from './skin-quads';

/** Its quads are ready. */
export function prepareSkin(batch: Batch, cloth: Cloth): void {
  const deformable = cloth.deformable;
  const skin = skinAt(deformable.skin);
  const work = startSkinWork(skin, skin.tickMotion, deformable.quads, cloth.predictions);
  const lost = (1 - decayOf(skin.damping * batch.seconds)) as f32;
  const rate = (1 / settings().fixedDt) as f32;
  for (let vertex = 0; vertex < skin.vertices; vertex++) {
    const binding = skin.bindingOf(vertex);
    if (binding.node == NONE) continue;
    const node = nodeAt(binding.node);
    const travel = fillSkinLane(work, deformable.placeOf(vertex), binding, work.motion.to(node));
    if (node.isActive) batch.addFiniteVelocity(node.slot, scale(sub(scale(travel, rate), batch.velocity(node.slot)), lost));
  }
  if (!skin.isTurning) findLimbs(work);
  cloth.skin = changetype<usize>(work);
}

/** Moves its predictions. `offsets` are quads of where the vertices began the substep, or 0 for no friction. */
export function holdToSkin(batch: Batch, cloth: Cloth, offsets: usize): void {
  const work = changetype<SkinWork>(cloth.skin);
  const time: f32 = batch.isProjecting ? 0 : (batch.substep as f32) * batch.h;
  work.share = ((settings().intervalStart + time) / settings().fixedDt) as f32;
  work.offsets = offsets;
  limitToSkin(work);
  for (let limb = changetype<Limb | null>(work.limbs); limb != null; limb = limb!.next) {
    const body = limb.collider.body;
    const spin = rigidOf(body).angularVelocity;
    limb.rotation = scale(spin, batch.h);
    placeLimb(work, limb, pathOffset(body, time), integrateRotation(f32x4(0, 0, 0, 1), scale(spin, time)));
  }
  holdOutsideLimbs(work);
}
