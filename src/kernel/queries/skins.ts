// Where to draw skinned cloth. The world is drawn between its last two ticks, but a character is drawn at the pose that was last given. So each vertex
// goes on from where it is drawn by as much as its skinned place does, and is then held outside the limbs, at their last targets.
import { compose, inverseOf } from '../math/rotation';
import { addScaled, narrowed, splat, withW } from '../math/vector';
import { Vectors } from '../math/wide';
import { releaseScratch, scratchTop, takeArray } from '../memory/scratch';
import { endOfTables, itemAt, NONE, strideOf } from '../memory/tables';
import { findLimbs, holdOutsideLimbs, Limb, placeLimb } from '../solver/cloth/limbs';
import { fillSkinLane, limitToSkin, setLane, SkinWork, startSkinWork } from '../solver/cloth/skin-quads';
import { Quad } from '../state/cooked';
import { inputAt, Stamp, stampAt } from '../state/input';
import { nodeAt, traitsAt } from '../state/node';
import { rigidOf } from '../state/rigid';
import { settings } from '../state/settings';
import { skinAt } from '../state/skin';

/** Returns the address of a Quad for each four vertices, from the origin of the skin's `drawnMotion`. It changes no state. */
export function drawSkin(offset: usize): usize {
  const skin = skinAt(offset);
  // Queries may have left a tree on the scratch stack.
  const top = max(scratchTop(), endOfTables());
  releaseScratch(top);
  const quads = (skin.vertices + 3) >> 2;
  const work = startSkinWork(skin, skin.drawnMotion, quads, takeArray<Quad>(quads));
  const behind = (1 - settings().alpha) as f32;
  for (let vertex = 0; vertex < skin.vertices; vertex++) {
    const binding = skin.bindingOf(vertex);
    if (binding.node == NONE) continue;
    const node = nodeAt(binding.node);
    const travel = fillSkinLane(work, vertex, binding, addScaled(work.motion.to(node), node.to(traitsAt(binding.node).previous), behind));
    setLane(work.predictions + strideOf<Quad>() * (vertex >> 2) + 4 * (vertex & 3), withW(travel, node.inverseMass));
  }
  work.share = 1;
  limitToSkin(work);
  findLimbs(work);
  for (let limb = changetype<Limb | null>(work.limbs); limb != null; limb = limb!.next) placeAtTarget(work, limb);
  holdOutsideLimbs(work);
  for (let i = 0; i < quads; i++) changetype<Vectors>(itemAt<Quad>(work.predictions, i)).addScaled(changetype<Vectors>(work.quadAt(i).start), splat(1));
  releaseScratch(top);
  return work.predictions;
}

function placeAtTarget(work: SkinWork, limb: Limb): void {
  const id = limb.collider.body;
  if (traitsAt(id).input == NONE) return;
  const input = inputAt(traitsAt(id).input);
  if (!input.hasTarget && input.lastStamp == NONE) return;
  // An Input begins with its target, in the form of a Stamp.
  const target = input.hasTarget ? changetype<Stamp>(input) : stampAt(input.lastStamp);
  const node = nodeAt(id);
  placeLimb(work, limb, narrowed(target.x - node.x, target.y - node.y, target.z - node.z), compose(target.rotation, inverseOf(rigidOf(id).rotation)));
}
