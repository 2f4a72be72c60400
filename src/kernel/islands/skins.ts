// Skinned cloth stays awake while its skin or a limb moves, however slowly.
import { deformableAt } from '../state/deformable';
import { traitsAt } from '../state/node';
import { Skin } from '../state/skin';
import { wakeDeformable } from './wake';

export function keepSkinAwake(skin: Skin): void {
  const deformable = deformableAt(skin.deformable);
  if (deformable.isAwake) traitsAt(deformable.leader).sleepTime = 0;
  else wakeDeformable(skin.deformable);
}
